//! The Rust types that an argument can be read as.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use crate::scene::{Quantity, Space};
use crate::script::{Object, Value};

/// A vector of either size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub at: DVec3,
    pub space: Space,
}

/// A type that an argument can be read as.
pub trait Take: Sized {
    fn wanted() -> String;
    /// Fails with the part of `value` that does not fit.
    fn take(value: &Value) -> Result<Self, Value>;
}

macro_rules! take {
    ($($type:ty, $wanted:literal, $($pattern:pat => $taken:expr),+;)*) => {$(
        impl Take for $type {
            fn wanted() -> String {
                $wanted.into()
            }

            fn take(value: &Value) -> Result<Self, Value> {
                match value {
                    $($pattern => Ok($taken),)+
                    _ => Err(value.clone()),
                }
            }
        }
    )*};
}

take! {
    f64, "a number", Value::Number(number) => *number;
    bool, "true or false", Value::Bool(truth) => *truth;
    Arc<str>, "a string", Value::Text(text) => Arc::clone(text);
    DVec2, "a 2D vector", Value::Vec2(v) => *v;
    DVec3, "a vector", Value::Vec2(v) => v.extend(0.0), Value::Vec3(v) => *v;
    Quantity, "a number or a vector",
        Value::Number(number) => Quantity::from(*number),
        Value::Vec2(v) => Quantity(v.to_array().into()),
        Value::Vec3(v) => Quantity(v.to_array().into());
    Object, "a world or a body", Value::Object(object) => *object;
    Place, "a vector",
        Value::Vec2(v) => Place { at: v.extend(0.0), space: Space::Flat },
        Value::Vec3(v) => Place { at: *v, space: Space::Spatial };
}

impl Take for Value {
    fn wanted() -> String {
        "a value".into()
    }

    fn take(value: &Value) -> Result<Self, Value> {
        if matches!(value, Self::Undefined(_)) {
            Err(value.clone())
        } else {
            Ok(value.clone())
        }
    }
}

impl<T: Take> Take for Vec<T> {
    fn wanted() -> String {
        format!("a list (each item {})", T::wanted())
    }

    fn take(value: &Value) -> Result<Self, Value> {
        if let Value::List(list) = value {
            list.iter().map(T::take).collect()
        } else {
            Err(value.clone())
        }
    }
}

/// An item that may be undefined without spoiling its list.
impl<T: Take> Take for Option<T> {
    fn wanted() -> String {
        T::wanted()
    }

    fn take(value: &Value) -> Result<Self, Value> {
        if matches!(value, Value::Undefined(_)) {
            Ok(None)
        } else {
            T::take(value).map(Some)
        }
    }
}
