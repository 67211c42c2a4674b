//! The state that a figure can read from a world or a body.
//!
//! A world declares each field once. Reading it in a figure, `carom trace`, the reference in the
//! docs, snapshots and the state hash all follow from that.

use crate::script::Value;

/// What a field holds whenever it is defined.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    Number,
    Truth,
    Vector,
    List,
    Record,
    /// Whatever the figure puts there.
    Any,
}

impl Type {
    pub(super) fn admits(self, value: &Value) -> bool {
        match value {
            _ if self == Self::Any => true,
            Value::Number(_) => self == Self::Number,
            Value::Bool(_) => self == Self::Truth,
            Value::Vec2(_) | Value::Vec3(_) => self == Self::Vector,
            Value::List(_) => self == Self::List,
            Value::Record(_) => self == Self::Record,
            Value::Undefined(_) => true,
            Value::Text(_) | Value::Object(_) => false,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Declaration {
    pub name: &'static str,
    pub holds: Type,

    pub doc: &'static str,
    /// Whether the state hash and snapshots record it. Stored hashes depend on this and on the
    /// order of such fields, so in a released world neither may change.
    pub is_recorded: bool,
}

/// A declaration, and the function `Read` that gives its value.
pub struct Field<Read> {
    pub(super) declaration: Declaration,
    pub(super) read: Read,
}

/// A field of the world `W` itself.
pub type WorldField<W> = Field<fn(&W) -> Value>;

/// A field of each body of `W`, read by the body's index.
pub type BodyField<W> = Field<fn(&W, usize) -> Value>;

impl<Read: Copy> Field<Read> {
    pub const fn new(name: &'static str, holds: Type, doc: &'static str, read: Read) -> Self {
        Self {
            declaration: Declaration {
                name,
                holds,
                doc,
                is_recorded: false,
            },
            read,
        }
    }

    /// For where a body is and how it moves.
    pub const fn recorded(mut self) -> Self {
        self.declaration.is_recorded = true;
        self
    }
}

pub fn declarations<Read>(fields: &[Field<Read>]) -> Vec<Declaration> {
    fields.iter().map(|field| field.declaration).collect()
}
