//! What can go wrong at each stage of the language. A [`Fault`](super::Fault) adds the place.

use std::fmt;

use super::token::Token;
use super::value::{Type, Value};

/// The text is not in the language's grammar.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SyntaxError {
    #[error("`{}` has no meaning here", .0.escape_debug())]
    StrayCharacter(char),
    #[error("this number is too large")]
    NumberTooLarge,
    #[error("`{0}` is not a unit")]
    UnknownUnit(String),
    #[error("this string never ends")]
    UnclosedString,
    #[error("this live value never ends")]
    UnclosedLiveValue,
    #[error("this bracket is never closed")]
    UnclosedBracket,
    #[error("the number of decimals must be a whole number up to {limit}")]
    BadDecimals { limit: usize },
    #[error("the number of significant figures must be a whole number from 1 to {limit}")]
    BadFigures { limit: usize },
    #[error("expected {expected}, but found {found}")]
    Unexpected { expected: Expected, found: Token },
    #[error("this is nested more than {limit} deep")]
    TooDeep { limit: usize },
    #[error("a function's inputs must be plain names")]
    InputIsNotName,
    #[error("comparisons cannot be chained")]
    ChainedComparison,
    #[error("a vector has two or three parts")]
    VectorLength,
}

/// What the grammar allows next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Expected {
    /// This symbol or keyword.
    Exactly(&'static str),
    Name,
    Value,
    Newline,
    End,
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(text) => write!(f, "`{text}`"),
            Self::Name => f.write_str("a name"),
            Self::Value => f.write_str("a value"),
            Self::Newline => Token::Newline.fmt(f),
            Self::End => Token::End.fmt(f),
        }
    }
}

/// A name or a call makes no sense where it stands.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum CheckError {
    #[error("unknown name `{0}`")]
    UnknownName(String),
    #[error("`{0}` is used before it is defined")]
    UsedBeforeDefined(String),
    #[error("`{0}` is already defined")]
    AlreadyDefined(String),
    #[error("`time` is reserved for the clock")]
    TimeIsReserved,
    #[error("here `{0}` is the particle's own, but the figure defines it too")]
    AmbiguousName(String),
    #[error("figure `{figure}` has no value called `{name}`")]
    NotInFigure { figure: String, name: String },
    #[error("`{0}` is a function")]
    FunctionAsValue(String),
    #[error("`{0}` is not a function")]
    NotFunction(String),
    #[error("`{0}` can only be used in a figure block")]
    OnlyInFigure(String),
    #[error("`{0}` can only be used in a question block")]
    OnlyInQuestion(String),
    #[error("`{0}` can only be used in a figure block or a question block")]
    OnlyInBlock(String),
    #[error("a parameter needs a name of its own, outside any block")]
    UnnamedParameter,
    #[error("an argument with no name must come before the named ones")]
    PositionalAfterNamed,
    /// An argument of a call, or a field of a record.
    #[error("`{0}` is given twice")]
    GivenTwice(String),
    #[error("`{callee}` has no argument called `{name}`")]
    UnknownArgument { callee: String, name: String },
    #[error("`{callee}` is given too many arguments")]
    TooManyArguments { callee: String },
    #[error("`{callee}` needs its argument `{input}`")]
    MissingArgument { callee: String, input: String },
    #[error("`{0}` works only inside a function")]
    OnlyInFunction(&'static str),
    #[error("`{0}` cannot be changed")]
    NotVariable(String),
    #[error("`{0}` belongs to another function, so it cannot be changed here")]
    OuterVariable(String),
    #[error("`{0}` cannot be used in this exercise")]
    Barred(String),
    #[error("too many functions build on one another here")]
    TooManyFunctions,
}

/// An operator was given values of the wrong types.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum OperatorError {
    #[error("`-` needs a number or a vector, but this is {0}")]
    Minus(Type),
    #[error("`not` needs true or false, but this is {0}")]
    Not(Type),
    #[error("`*` cannot multiply two vectors: use `dot(a, b)` or `cross(a, b)`")]
    VectorProduct,
    #[error("`{symbol}` cannot combine {left} and {right}")]
    CannotCombine {
        symbol: &'static str,
        left: Type,
        right: Type,
    },
    #[error("a vector is made of numbers, not {0}")]
    VectorPart(Type),
}

impl OperatorError {
    pub fn advice(self) -> Option<&'static str> {
        let Self::CannotCombine {
            symbol,
            left,
            right,
        } = self
        else {
            return None;
        };
        let is_vector = |it| matches!(it, Type::Vec2 | Type::Vec3);
        let has_number = left == Type::Number || right == Type::Number;
        match symbol {
            _ if !is_vector(left) && !is_vector(right) => None,
            "+" | "-" if has_number => {
                Some("a number has no direction; multiply it by a vector first, as in `p + t * v`")
            }
            "/" => Some("nothing can be divided by a vector; did you mean its `length`?"),
            "^" => Some("the square of a vector's length is `dot(v, v)`"),
            "<" | "<=" | ">" | ">=" => {
                Some("only numbers are larger or smaller; compare `length(v)`, `v.x` or `v.y`")
            }
            "==" | "!=" if has_number => Some("a vector with no length is `(0, 0)`"),
            _ => None,
        }
    }
}

/// Checked code met a value that it cannot use, or passed a limit.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum RunError {
    #[error("expected {expected}, but this is {found}")]
    WrongType { expected: Type, found: Type },
    #[error("this is {of}, and has no field `{name}`")]
    UnknownField { of: Type, name: String },
    #[error("an index is a whole number, not {0}")]
    BadIndex(Value),
    #[error("this is too much work")]
    TooMuchWork,
    #[error("this loop goes on for too long")]
    EndlessLoop,
    #[error("this value holds more than {limit} items")]
    TooManyItems { limit: u64 },
    #[error("this value is nested more than {limit} deep")]
    TooDeep { limit: usize },
}
