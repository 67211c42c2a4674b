//! The top-level calls of a figure, as an editor sees them.

use super::operators::vector;
use super::syntax::{Expr, Form, Statement};
use super::{Span, Value};

/// A call that is a whole top-level statement, or the whole of a definition.
#[derive(Clone, Debug, PartialEq)]
pub struct TopCall {
    pub callee: String,
    /// The name that it is given, if it is a definition.
    pub defines: Option<String>,
    pub span: Span,
    /// Only those that are constants, or lists of them.
    pub arguments: Vec<Constant>,
    /// Whether every argument is a plain constant, so that an editor may rewrite it.
    pub is_literal: bool,
    /// The names of the named arguments that are worked out.
    pub formulas: Vec<String>,
}

/// An argument whose value is known without running anything.
#[derive(Clone, Debug, PartialEq)]
pub struct Constant {
    pub name: Option<String>,
    /// Among all the arguments, constant or not.
    pub position: usize,
    pub value: Value,
    pub span: Span,
}

impl TopCall {
    /// The index of the argument with this name, or else of an unnamed one at this position.
    pub fn find(&self, name: &str, position: usize) -> Option<usize> {
        for (index, argument) in self.arguments.iter().enumerate() {
            if argument.name.as_deref() == Some(name) {
                return Some(index);
            }
        }
        let is_there = |it: &Constant| it.name.is_none() && it.position == position;
        self.arguments.iter().position(is_there)
    }
}

pub fn top_calls(statements: Vec<Statement>) -> impl Iterator<Item = TopCall> {
    statements.into_iter().filter_map(top_call)
}

fn top_call(statement: Statement) -> Option<TopCall> {
    let (defines, expr) = match statement {
        Statement::Define { name, value } => (Some(name.text), value),
        Statement::Expr(expr) => (None, expr),
        _ => return None,
    };
    let Form::Call { callee, arguments } = expr.form else {
        return None;
    };
    let mut call = TopCall {
        callee: callee.text,
        defines,
        span: expr.span,
        arguments: Vec::new(),
        is_literal: true,
        formulas: Vec::new(),
    };
    for (position, argument) in arguments.into_iter().enumerate() {
        let name = argument.name.map(|name| name.text);
        let constant = fold_constant(&argument.value);
        call.is_literal &= constant.is_some();
        match constant.or_else(|| fold_list(&argument.value)) {
            Some(value) => call.arguments.push(Constant {
                name,
                position,
                value,
                span: argument.value.span,
            }),
            None => call.formulas.extend(name),
        }
    }
    Some(call)
}

/// A list of constants.
fn fold_list(expr: &Expr) -> Option<Value> {
    let Form::List(items) = &expr.form else {
        return None;
    };
    let values: Option<Vec<Value>> = items.iter().map(fold_constant).collect();
    values.map(Value::list)
}

/// Constant folding: the value of an expression made only of literals, operators and vectors, such as `(-1, 1 / 3)`.
pub(super) fn fold_constant(expr: &Expr) -> Option<Value> {
    match &expr.form {
        Form::Literal(value) => Some(value.clone()),
        Form::Unary(operator, operand) => {
            let operand = fold_constant(operand)?;
            operator.apply(&operand).ok()
        }
        Form::Chain { first, rest } => {
            let mut left = fold_constant(first)?;
            for operation in rest {
                let right = fold_constant(&operation.operand)?;
                left = operation.operator.apply(&left, &right).ok()?;
            }
            Some(left)
        }
        Form::Vector(parts) => {
            let mut values = Vec::new();
            for part in parts {
                values.push(fold_constant(part)?);
            }
            vector(&values).ok()
        }
        _ => None,
    }
}
