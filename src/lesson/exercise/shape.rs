//! The sorts of value that an exercise can ask about. Every language has them, and so has JSON.

use crate::script::Value;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    Number,
    Truth,
    Vec2,
    Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    One(Item),
    List(Item),
}

impl Item {
    fn of(value: &Value) -> Option<Self> {
        match value {
            Value::Number(_) => Some(Self::Number),
            Value::Bool(_) => Some(Self::Truth),
            Value::Vec2(_) => Some(Self::Vec2),
            Value::Vec3(_) => Some(Self::Vec3),
            _ => None,
        }
    }

    pub fn zero(self) -> Value {
        match self {
            Self::Number => 0.0.into(),
            Self::Truth => false.into(),
            Self::Vec2 => glam::DVec2::ZERO.into(),
            Self::Vec3 => glam::DVec3::ZERO.into(),
        }
    }
}

impl Shape {
    /// An empty list has none.
    pub fn of(value: &Value) -> Option<Self> {
        let Value::List(items) = value else {
            return Item::of(value).map(Self::One);
        };
        let shape = Self::List(Item::of(items.first()?)?);
        shape.fits(value).then_some(shape)
    }

    pub fn fits(self, value: &Value) -> bool {
        match (self, value) {
            (Self::List(item), Value::List(items)) => {
                items.iter().all(|it| Item::of(it) == Some(item))
            }
            (Self::List(_), _) => false,
            (Self::One(item), _) => Item::of(value) == Some(item),
        }
    }

    pub fn example(self) -> Value {
        match self {
            Self::One(item) => item.zero(),
            Self::List(item) => Value::list([item.zero()]),
        }
    }
}

/// Every number in a value, in order.
pub fn numbers(value: &Value) -> Vec<f64> {
    match value {
        Value::Number(number) => vec![*number],
        Value::Vec2(v) => v.to_array().into(),
        Value::Vec3(v) => v.to_array().into(),
        Value::List(items) => items.iter().flat_map(numbers).collect(),
        _ => Vec::new(),
    }
}

/// The value with each number changed, in order. `change` is told its axis too, which is 0 for a plain number.
pub fn map_numbers(value: &Value, change: &mut dyn FnMut(f64, usize) -> f64) -> Value {
    match value {
        Value::Number(number) => change(*number, 0).into(),
        Value::Vec2(v) => glam::dvec2(change(v.x, 0), change(v.y, 1)).into(),
        Value::Vec3(v) => glam::dvec3(change(v.x, 0), change(v.y, 1), change(v.z, 2)).into(),
        Value::List(items) => Value::list(items.iter().map(|item| map_numbers(item, change))),
        _ => value.clone(),
    }
}

/// Such as "a list that starts with a number".
pub fn sort_of(value: &Value) -> String {
    match value {
        Value::List(items) if let Some(first) = items.first() => {
            format!("a list that starts with {}", first.kind())
        }
        _ => value.kind().into(),
    }
}

/// To four decimals, which tell apart any two answers that do not agree.
pub fn brief(value: &Value) -> String {
    let round = |number: f64| {
        if number.abs() < 1e9 {
            (number * 1e4).round() / 1e4
        } else {
            number
        }
    };
    map_numbers(value, &mut |number, _| round(number)).to_string()
}
