//! What expressions evaluate to. No value ever holds an infinity or a NaN.

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use glam::{DVec2, DVec3};

/// Why a value is undefined.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    /// The author wrote `undefined`, or an `if` had no branch to take. There is nothing to explain.
    Unstated,
    /// It depends on simulated state, and the worlds have not been built yet.
    Pending,
    Because(&'static str),
}

impl Reason {
    pub const TOO_LARGE: Self = Self::Because("a number is too large to work with");
}

/// A world, or a body in one. Its fields are simulated state, which only the host can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Object {
    pub world: usize,
    pub body: Option<usize>,
}

/// The type of a [`Value`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Number,
    Bool,
    Text,
    Vec2,
    Vec3,
    List,
    Record,
    World,
    Body,
    Undefined,
}

impl Type {
    /// The type as it would be named in a sentence.
    fn words(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::Bool => "true or false",
            Self::Text => "a string",
            Self::Vec2 => "a 2D vector",
            Self::Vec3 => "a 3D vector",
            Self::List => "a list",
            Self::Record => "a record",
            Self::World => "a world",
            Self::Body => "a body",
            Self::Undefined => "undefined",
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.words())
    }
}

pub type FieldName = Cow<'static, str>;

/// The items of a list or record. Sharing lets a short program build a vast value, so each knows its true size.
#[derive(Debug, PartialEq)]
pub struct Items<T> {
    items: Vec<T>,
    /// One for itself, and the weights of its items.
    weight: u64,
    /// One more than the depth of its deepest item.
    depth: usize,
}

impl<T> Items<T> {
    fn new(items: Vec<T>, value_of: impl Fn(&T) -> &Value) -> Arc<Self> {
        let mut weight: u64 = 1;
        let mut deepest = 0;
        for item in &items {
            let value = value_of(item);
            weight = weight.saturating_add(value.weight());
            deepest = deepest.max(value.depth());
        }
        Arc::new(Self {
            items,
            weight,
            depth: 1 + deepest,
        })
    }
}

impl<T> Deref for Items<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    Bool(bool),
    Text(Arc<str>),
    Vec2(DVec2),
    Vec3(DVec3),
    List(Arc<Items<Value>>),
    Record(Arc<Items<(FieldName, Value)>>),
    Object(Object),
    Undefined(Reason),
}

impl Value {
    /// The value of something that has none, such as a loop.
    pub const NOTHING: Self = Self::Undefined(Reason::Unstated);

    pub fn list(items: impl IntoIterator<Item = impl Into<Value>>) -> Self {
        let items = items.into_iter().map(Into::into).collect();
        Self::List(Items::new(items, |item| item))
    }

    pub fn record(fields: impl IntoIterator<Item = (impl Into<FieldName>, Value)>) -> Self {
        let fields = fields.into_iter().map(|(name, value)| (name.into(), value));
        Self::Record(Items::new(fields.collect(), |(_, value)| value))
    }

    /// The value, or else undefined for the given reason.
    pub fn or_because(value: Option<impl Into<Value>>, reason: &'static str) -> Self {
        match value {
            Some(value) => value.into(),
            None => Self::Undefined(Reason::Because(reason)),
        }
    }

    pub fn field(&self, name: &str) -> Option<Value> {
        match (self, name) {
            (Self::Vec2(v), "x") => Some(Self::Number(v.x)),
            (Self::Vec2(v), "y") => Some(Self::Number(v.y)),
            (Self::Vec3(v), "x") => Some(Self::Number(v.x)),
            (Self::Vec3(v), "y") => Some(Self::Number(v.y)),
            (Self::Vec3(v), "z") => Some(Self::Number(v.z)),
            (Self::Record(record), _) => {
                let (_, value) = record.iter().find(|(field, _)| field == name)?;
                Some(value.clone())
            }
            _ => None,
        }
    }

    pub fn field_names(&self) -> Vec<&str> {
        match self {
            Self::Vec2(_) => vec!["x", "y"],
            Self::Vec3(_) => vec!["x", "y", "z"],
            Self::Record(record) => record.iter().map(|(name, _)| &**name).collect(),
            _ => Vec::new(),
        }
    }

    pub(super) fn type_of(&self) -> Type {
        match self {
            Self::Number(_) => Type::Number,
            Self::Bool(_) => Type::Bool,
            Self::Text(_) => Type::Text,
            Self::Vec2(_) => Type::Vec2,
            Self::Vec3(_) => Type::Vec3,
            Self::List(_) => Type::List,
            Self::Record(_) => Type::Record,
            Self::Object(Object { body: None, .. }) => Type::World,
            Self::Object(_) => Type::Body,
            Self::Undefined(_) => Type::Undefined,
        }
    }

    /// The sort of value this is, as it would be named in a sentence.
    pub fn kind(&self) -> &'static str {
        self.type_of().words()
    }

    /// Roughly the work of visiting all of it.
    pub fn weight(&self) -> u64 {
        /// A string counts as one item for each number that would fit in its place.
        const BYTES_PER_ITEM: u64 = 8;
        match self {
            Self::List(list) => list.weight,
            Self::Record(record) => record.weight,
            Self::Text(text) => 1 + text.len() as u64 / BYTES_PER_ITEM,
            _ => 1,
        }
    }

    /// Whether `test` holds of it, or of anything inside it.
    pub fn holds(&self, test: &impl Fn(&Value) -> bool) -> bool {
        test(self)
            || match self {
                Self::List(list) => list.iter().any(|item| item.holds(test)),
                Self::Record(record) => record.iter().any(|(_, item)| item.holds(test)),
                _ => false,
            }
    }

    /// Whether it could stand where `example` does. What is undefined can stand anywhere.
    pub fn is_like(&self, example: &Value) -> bool {
        match (self, example) {
            (Self::Undefined(_), _) | (_, Self::Undefined(_)) => true,
            (Self::List(list), Self::List(examples)) => {
                // Any items beyond those of the example are like its last.
                let examples = examples.iter().chain(examples.last().into_iter().cycle());
                list.iter()
                    .zip(examples)
                    .all(|(item, example)| item.is_like(example))
            }
            (Self::Record(_), Self::Record(examples)) => examples
                .iter()
                .all(|(name, example)| self.field(name).is_some_and(|it| it.is_like(example))),
            _ => self.type_of() == example.type_of(),
        }
    }

    /// How many lists or records deep it goes.
    pub(super) fn depth(&self) -> usize {
        match self {
            Self::List(list) => list.depth,
            Self::Record(record) => record.depth,
            _ => 0,
        }
    }

    pub fn to_json(&self) -> serde_json::Value {
        /// Safely below 2⁵³, up to which an `f64` holds every whole number.
        const MAX_WHOLE: f64 = 1e15;
        match self {
            // Whole numbers are written without a fraction, which also makes −0 plain 0.
            Self::Number(number) if number.fract() == 0.0 && number.abs() < MAX_WHOLE => {
                (*number as i64).into()
            }
            Self::Number(number) => (*number).into(),
            Self::Bool(truth) => (*truth).into(),
            Self::Text(text) => (**text).into(),
            Self::Vec2(v) => Self::list(v.to_array()).to_json(),
            Self::Vec3(v) => Self::list(v.to_array()).to_json(),
            Self::List(list) => list.iter().map(Self::to_json).collect(),
            Self::Record(record) => record
                .iter()
                .map(|(name, value)| (name.to_string(), value.to_json()))
                .collect(),
            Self::Object(_) | Self::Undefined(_) => serde_json::Value::Null,
        }
    }
}

/// The value as it would be written in the language, to full precision.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(_) | Self::Bool(_) => write!(f, "{}", self.to_json()),
            // A quote inside a string is written twice.
            Self::Text(text) => write!(f, "\"{}\"", text.replace('"', "\"\"")),
            Self::Vec2(v) => write!(f, "({})", joined(v.to_array().map(Self::Number))),
            Self::Vec3(v) => write!(f, "({})", joined(v.to_array().map(Self::Number))),
            Self::List(list) => write!(f, "[{}]", joined(list.iter())),
            Self::Record(record) => {
                let fields = record
                    .iter()
                    .map(|(name, value)| format!("{name}: {value}"));
                write!(f, "{{{}}}", joined(fields))
            }
            Self::Object(_) | Self::Undefined(_) => f.write_str(self.kind()),
        }
    }
}

/// The parts with commas between them.
fn joined(parts: impl IntoIterator<Item = impl ToString>) -> String {
    let parts: Vec<String> = parts.into_iter().map(|part| part.to_string()).collect();
    parts.join(", ")
}

// Every computed number comes in through these three, which is how infinities and NaNs are kept out.

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        if number.is_finite() {
            Self::Number(number)
        } else {
            Self::Undefined(Reason::TOO_LARGE)
        }
    }
}

impl From<DVec2> for Value {
    fn from(vector: DVec2) -> Self {
        if vector.is_finite() {
            Self::Vec2(vector)
        } else {
            Self::Undefined(Reason::TOO_LARGE)
        }
    }
}

impl From<DVec3> for Value {
    fn from(vector: DVec3) -> Self {
        if vector.is_finite() {
            Self::Vec3(vector)
        } else {
            Self::Undefined(Reason::TOO_LARGE)
        }
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Bool(truth)
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Number(count as f64)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}
