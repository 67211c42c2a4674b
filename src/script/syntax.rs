//! The abstract syntax tree: the language as it is written, before names are looked up.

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
    /// `name = value`. If the name is that of a `var`, this changes it.
    Define {
        name: Name,
        value: Expr,
    },
    /// `var name = value`
    Var {
        name: Name,
        value: Expr,
    },
    /// `name += value`, and the like.
    Update {
        name: Name,
        operator: Binary,
        value: Expr,
    },
    /// `name(inputs) = body`
    Function {
        name: Name,
        inputs: Vec<Name>,
        body: Expr,
    },
    /// `for name in list { body }`
    For {
        name: Name,
        list: Expr,
        body: Vec<Statement>,
    },
    /// `while condition { body }`
    While {
        keyword: Span,
        condition: Expr,
        body: Vec<Statement>,
    },
    /// `return value`, or just `return`.
    Return {
        keyword: Span,
        value: Option<Expr>,
    },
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
    /// A string with live values in it.
    Template(Template<Expr>),
    Name(String),
    /// `(x, y)` or `(x, y, z)`
    Vector(Vec<Expr>),
    /// `[a, b]`
    List(Vec<Expr>),
    /// `{name: value}`
    Record(Vec<RecordField>),
    Comprehension(Box<Comprehension>),
    Unary(Unary, Box<Expr>),
    /// Operators applied left to right. A long sum stays flat, so its length costs no stack.
    Chain {
        first: Box<Expr>,
        rest: Vec<Operation>,
    },
    /// `of.name`
    Field {
        of: Box<Expr>,
        name: Name,
    },
    /// `list[index]`
    Index {
        list: Box<Expr>,
        index: Box<Expr>,
    },
    /// `callee(arguments)`
    Call {
        callee: Name,
        arguments: Vec<Argument>,
    },
    /// `{ statements }`, whose value is that of its last line.
    Block(Vec<Statement>),
    /// `if … { … } else if … { … } else { otherwise }`
    If {
        branches: Vec<Branch>,
        otherwise: Vec<Statement>,
    },
}

#[derive(Debug)]
pub struct RecordField {
    pub name: Name,
    pub value: Expr,
}

/// `[item for name in list if filter]`
#[derive(Debug)]
pub struct Comprehension {
    pub item: Expr,
    pub name: Name,
    pub list: Expr,
    pub filter: Option<Expr>,
}

/// One step of a chain, such as the `+ b` of `a + b - c`.
#[derive(Debug)]
pub struct Operation {
    pub operator: Binary,
    pub operand: Expr,
}

/// `value` or `name: value`
#[derive(Debug)]
pub struct Argument {
    pub name: Option<Name>,
    pub value: Expr,
}

/// `if condition { body }`
#[derive(Debug)]
pub struct Branch {
    pub condition: Expr,
    pub body: Vec<Statement>,
}
