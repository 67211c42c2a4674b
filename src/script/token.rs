//! The words and signs that the lexer hands to the parser.

use std::fmt;

pub const KEYWORDS: [&str; 10] = [
    "if",
    "else",
    "for",
    "in",
    "and",
    "or",
    "not",
    "true",
    "false",
    "undefined",
];

/// These start a statement, except where the lesson has made them names of its own.
pub const SOFT_KEYWORDS: [&str; 3] = ["var", "while", "return"];

/// A string, without its quotes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Quoted {
    pub text: String,
    /// Where each byte of `text` is in the source, and then where it ends. They do not keep in step,
    /// since a curly quote takes three bytes, and two quotes in a row stand for one.
    pub offsets: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// An angle written in degrees is already in radians here.
    Number(f64),
    Text(Quoted),
    /// A name or a keyword.
    Word(String),
    Symbol(&'static str),
    Newline,
    End,
}

impl Token {
    /// Whether this is the symbol or the word `text`.
    pub fn is(&self, text: &str) -> bool {
        match self {
            Self::Symbol(symbol) => *symbol == text,
            Self::Word(word) => word == text,
            _ => false,
        }
    }
}

/// The token as it would be named in a sentence.
impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(_) => f.write_str("a number"),
            Self::Text(_) => f.write_str("a string"),
            Self::Word(word) => write!(f, "`{word}`"),
            Self::Symbol(symbol) => write!(f, "`{symbol}`"),
            Self::Newline => f.write_str("the end of the line"),
            Self::End => f.write_str("the end"),
        }
    }
}
