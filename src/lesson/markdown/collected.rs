//! What is gathered from a lesson's text, before any of it is compiled.

use crate::lesson::document::Block;
use crate::lesson::remark::Remark;
use crate::script::Span;

/// Where something stands in the document.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub section: usize,
    /// How many blocks come before it.
    pub block: usize,
}

/// The stretch of the document under one heading. Section 0 is the whole of it.
pub struct Section {
    pub parent: usize,
    pub level: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Maths,
    Value,
    Question,
}

pub struct Code {
    pub text: String,
    pub offset: usize,
    pub position: Position,
}

pub struct Fenced {
    pub name: String,
    pub fence: Span,
    pub is_exercise: bool,
    /// The code without the indents and quote marks that Markdown strips, or its last line end.
    pub plain: String,
    pub code: Code,
}

pub struct Address {
    pub text: String,
    pub span: Span,
    pub position: Position,
}

#[derive(Default)]
pub struct Document {
    pub blocks: Vec<Block>,
    pub sections: Vec<Section>,
    pub title: Option<String>,
    pub figures: Vec<Fenced>,
    pub questions: Vec<Fenced>,
    pub lives: Vec<(Language, Code)>,
    pub links: Vec<Address>,
    pub remarks: Vec<Remark>,
}

/// Adds an item to a list, and returns its index.
pub fn push<T>(list: &mut Vec<T>, item: T) -> usize {
    list.push(item);
    list.len() - 1
}
