//! The language as it is written, before names are looked up.

use super::operators::{Binary, Unary};
use super::template::Template;
use super::{Span, Value};

#[derive(Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Debug)]
pub enum Statement {
    Define(Name, Expr),
    Function(Name, Vec<Name>, Expr),
    For(Name, Expr, Vec<Statement>),
    Expr(Expr),
}

#[derive(Debug)]
pub struct Expr {
    pub form: Form,
    pub span: Span,
}

#[derive(Debug)]
pub enum Form {
    Literal(Value),
    Template(Template<Expr>),
    Name(String),
    Vector(Vec<Expr>),
    List(Vec<Expr>),
    Record(Vec<(Name, Expr)>),
    Comprehension {
        item: Box<Expr>,
        name: Name,
        list: Box<Expr>,
        filter: Option<Box<Expr>>,
    },
    Unary(Unary, Box<Expr>),
    /// Operators applied left to right. A long sum stays flat, so its length costs no stack.
    Chain(Box<Expr>, Vec<(Binary, Expr)>),
    Field(Box<Expr>, Name),
    Index(Box<Expr>, Box<Expr>),
    Call(Name, Vec<Argument>),
    If {
        branches: Vec<(Expr, Vec<Statement>)>,
        otherwise: Vec<Statement>,
    },
}

#[derive(Debug)]
pub struct Argument {
    pub name: Option<Name>,
    pub value: Expr,
}
