//! The language after checking: every name is a slot, and every call has its arguments in order.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::operators::{Binary, Unary};
use super::template::Template;
use super::{BuiltinId, Kind, Signature, Span, Value};

/// Where a variable lives. Nothing recurses, so each variable has one fixed place and calls need no stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot(pub usize);

#[derive(Debug)]
pub struct Program {
    pub statements: Vec<TopStatement>,
}

/// A top-level statement with what it depends on, so that it can be run again by itself.
#[derive(Debug)]
pub struct TopStatement {
    pub(super) statement: Statement,
    pub uses: Uses,
}

impl TopStatement {
    pub fn defines(&self) -> Option<Slot> {
        match self.statement {
            Statement::Define { slot, .. } => Some(slot),
            _ => None,
        }
    }
}

/// What a piece of code needs from outside itself, counting the functions that it calls.
#[derive(Clone, Debug, Default)]
pub struct Uses {
    /// Its free variables: those that it reads but does not define.
    pub slots: BTreeSet<Slot>,
    /// The kinds of built-in that it calls.
    pub kinds: BTreeSet<Kind>,
    /// How many levels deep its evaluation goes.
    pub(super) depth: usize,
}

#[derive(Debug)]
pub enum Statement {
    Define {
        name: Arc<str>,
        slot: Slot,
        value: Expr,
    },
    /// Gives a `var` a value. `x += 1` has become `x = x + 1`.
    Assign {
        slot: Slot,
        value: Expr,
    },
    For {
        slot: Slot,
        list: Expr,
        body: Vec<Statement>,
        /// Whether it holds an assignment or a `return`, and so cannot just be passed over.
        steers: bool,
    },
    While {
        /// From the keyword to the end of the condition.
        head: Span,
        condition: Expr,
        body: Vec<Statement>,
    },
    Return(Expr),
    Expr(Expr),
}

#[derive(Debug)]
pub struct Expr {
    pub(super) form: Form,
    pub span: Span,
}

/// These mirror the forms in [`syntax`](super::syntax), which shows how each is written.
#[derive(Debug)]
pub enum Form {
    Literal(Value),
    Template(Template<Expr>),
    Variable(Slot),
    Time,
    Vector(Vec<Expr>),
    List(Vec<Expr>),
    Record(Vec<RecordField>),
    Comprehension(Box<Comprehension>),
    Unary(Unary, Box<Expr>),
    Chain {
        first: Box<Expr>,
        rest: Vec<Operation>,
    },
    Field {
        of: Box<Expr>,
        name: String,
        name_span: Span,
    },
    Index {
        list: Box<Expr>,
        index: Box<Expr>,
    },
    /// A call of a function that the lesson defined, with one argument for each input.
    Apply {
        function: Arc<Function>,
        arguments: Vec<Expr>,
    },
    Builtin(Call),
    Block(Vec<Statement>),
    If {
        branches: Vec<Branch>,
        otherwise: Vec<Statement>,
        /// As for a loop.
        steers: bool,
    },
}

#[derive(Debug)]
pub struct RecordField {
    pub name: String,
    pub value: Expr,
}

/// Each item of `list` is put in `slot` in turn, where `filter` and `item` read it.
#[derive(Debug)]
pub struct Comprehension {
    pub item: Expr,
    pub slot: Slot,
    pub list: Expr,
    pub filter: Option<Expr>,
}

#[derive(Debug)]
pub struct Operation {
    pub operator: Binary,
    pub operand: Expr,
}

#[derive(Debug)]
pub struct Branch {
    pub condition: Expr,
    pub body: Vec<Statement>,
}

#[derive(Debug)]
pub struct FunctionInput {
    pub name: String,
    pub slot: Slot,
}

/// A function that the lesson defined.
#[derive(Debug)]
pub struct Function {
    pub inputs: Vec<FunctionInput>,
    pub body: Expr,
    pub uses: Uses,
}

impl Function {
    /// Where its last line is, if that gives a value to a name and so leaves the function with none.
    pub fn loose_end(&self) -> Option<Span> {
        let Form::Block(statements) = &self.body.form else {
            return None;
        };
        match statements.last()? {
            Statement::Define { value, .. } | Statement::Assign { value, .. } => Some(value.span),
            _ => None,
        }
    }
}

/// A call of a built-in.
#[derive(Debug)]
pub struct Call {
    pub id: BuiltinId,
    pub signature: &'static Signature,
    /// One for each input of the signature.
    pub arguments: Vec<Passed>,
    pub extras: Vec<Extra>,
}

/// How one input of a built-in gets its value.
#[derive(Debug)]
pub enum Passed {
    Absent,
    /// Evaluated before the call.
    Now(Expr),
    /// Handed over unevaluated.
    Later(Arc<Deferred>),
}

/// An argument beyond the signature's inputs.
#[derive(Debug)]
pub struct Extra {
    pub name: Option<Arc<str>>,
    pub value: Expr,
}

/// An argument that the built-in evaluates when it chooses.
#[derive(Debug)]
pub struct Deferred {
    /// Where the values that the built-in supplies go.
    pub inputs: Vec<Slot>,
    pub body: Expr,
    /// Its free variables, whose values are copied at the call.
    pub captures: Vec<Slot>,
}
