//! Evaluating expressions.

use super::statements::undecided;
use super::{Flow, Host, Machine, landed, within_limits, wrong_type};
use crate::script::error::RunError;
use crate::script::operators::vector;
use crate::script::program::{
    Branch, Comprehension, Expr, Form, Operation, RecordField, Statement,
};
use crate::script::template::Template;
use crate::script::value::Type;
use crate::script::{Fault, Reason, Span, Value};

/// The work of writing one item of a value as text, which is far slower than adding.
const FORMATTING_WORK: u64 = 20;

impl Machine {
    pub fn evaluate(&mut self, expr: &Expr, host: &mut dyn Host) -> Result<Value, Fault> {
        landed(self.value_of(expr, host))
    }

    pub(super) fn value_of(&mut self, expr: &Expr, host: &mut dyn Host) -> Flow {
        let span = expr.span;
        self.spend(1, span)?;
        match &expr.form {
            Form::Literal(value) => Ok(value.clone()),
            Form::Template(template) => self.template(template, span, host),
            Form::Variable(slot) => Ok(self.get(*slot)),
            Form::Time => match self.trial_time {
                Some(time) => Ok(Value::Number(time)),
                None => Ok(host.time()),
            },
            Form::Vector(parts) => {
                let parts = self.values_of(parts, host)?;
                Ok(vector(&parts).map_err(|error| Fault::new(span, error))?)
            }
            Form::List(items) => {
                let items = self.values_of(items, host)?;
                Ok(within_limits(Value::list(items), span)?)
            }
            Form::Record(fields) => {
                let record = self.record(fields, host)?;
                Ok(within_limits(record, span)?)
            }
            Form::Comprehension(comprehension) => {
                let list = self.comprehension(comprehension, host)?;
                Ok(within_limits(list, span)?)
            }
            Form::Unary(operator, operand) => {
                let operand = self.value_of(operand, host)?;
                let outcome = operator.apply(&operand);
                Ok(outcome.map_err(|error| Fault::new(span, error))?)
            }
            Form::Chain { first, rest } => {
                let value = self.chain(first, rest, host)?;
                Ok(self.noting_if_spoiled(value, span))
            }
            Form::Field {
                of,
                name,
                name_span,
            } => self.field(of, name, *name_span, span, host),
            Form::Index { list, index } => {
                let item = self.index(list, index, host)?;
                Ok(self.noting_if_spoiled(item, span))
            }
            Form::Apply {
                function,
                arguments,
            } => {
                // All are evaluated before any is stored: in `f(1, f(2, 3))` the inner call uses the same slots.
                let values = self.values_of(arguments, host)?;
                Ok(self.apply(function, values, host)?)
            }
            Form::Builtin(call) => {
                let result = self.call_builtin(call, span, host)?;
                Ok(self.noting_if_spoiled(within_limits(result, span)?, span))
            }
            Form::Block(statements) => self.block(statements, host),
            Form::If {
                branches,
                otherwise,
                steers,
            } => self.conditional(branches, otherwise, *steers, host),
        }
    }

    fn noting_if_spoiled(&mut self, value: Value, span: Span) -> Value {
        if let Value::Undefined(Reason::Because(why)) = value
            && self.spoiled_at.is_none_or(|(last, _)| last != why)
        {
            self.spoiled_at = Some((why, span));
        }
        value
    }

    pub(super) fn values_of(&mut self, exprs: &[Expr], host: &mut dyn Host) -> Flow<Vec<Value>> {
        let mut values = Vec::with_capacity(exprs.len());
        for expr in exprs {
            values.push(self.value_of(expr, host)?);
        }
        Ok(values)
    }

    fn template(&mut self, template: &Template<Expr>, span: Span, host: &mut dyn Host) -> Flow {
        let mut values = Vec::new();
        for hole in &template.holes {
            let value = self.value_of(&hole.value, host)?;
            match value {
                // The string will be made later, when the worlds exist.
                Value::Undefined(Reason::Pending) => return Ok(value),
                // Any other undefined value is shown as that word, and the rest of the string stands.
                Value::Undefined(reason) => host.explain(reason),
                _ => self.spend(FORMATTING_WORK * value.weight(), span)?,
            }
            values.push(value);
        }
        let text = template.fill(&values);
        self.spend(text.len() as u64, span)?;
        Ok(Value::Text(text.into()))
    }

    fn record(&mut self, fields: &[RecordField], host: &mut dyn Host) -> Flow {
        let mut values = Vec::with_capacity(fields.len());
        for field in fields {
            let value = self.value_of(&field.value, host)?;
            values.push((field.name.clone(), value));
        }
        Ok(Value::record(values))
    }

    fn comprehension(&mut self, code: &Comprehension, host: &mut dyn Host) -> Flow {
        let candidates = match self.value_of(&code.list, host)? {
            Value::List(candidates) => candidates,
            Value::Undefined(reason) => return Ok(Value::Undefined(reason)),
            other => return Err(wrong_type(Type::List, &other, code.list.span)),
        };
        let mut items = Vec::new();
        for candidate in candidates.iter() {
            self.set(code.slot, candidate.clone());
            if let Some(filter) = &code.filter {
                match self.value_of(filter, host)? {
                    Value::Bool(true) => {}
                    // Which items belong cannot be known yet, so neither can the list.
                    pending @ Value::Undefined(Reason::Pending) => return Ok(pending),
                    Value::Bool(false) | Value::Undefined(_) => continue,
                    other => return Err(wrong_type(Type::Bool, &other, filter.span)),
                }
            }
            items.push(self.value_of(&code.item, host)?);
        }
        Ok(Value::list(items))
    }

    fn chain(&mut self, first: &Expr, rest: &[Operation], host: &mut dyn Host) -> Flow {
        let mut left = self.value_of(first, host)?;
        for Operation { operator, operand } in rest {
            // A chain of `and` or `or` has no other operator in it, so all the rest can be skipped.
            if operator.short_circuits(&left) {
                break;
            }
            let right = self.value_of(operand, host)?;
            let span = first.span.to(operand.span);

            // Joining or comparing visits every item. One unit of each side was paid for when it was evaluated.
            self.spend(left.weight() + right.weight() - 2, span)?;
            let outcome = operator.apply(&left, &right);
            let result =
                outcome.map_err(|error| Fault::new(span, error).maybe_help(error.advice()))?;
            left = within_limits(result, span)?;
        }
        Ok(left)
    }

    fn field(
        &mut self,
        of: &Expr,
        name: &str,
        name_span: Span,
        span: Span,
        host: &mut dyn Host,
    ) -> Flow {
        match self.value_of(of, host)? {
            Value::Undefined(reason) => Ok(Value::Undefined(reason)),
            Value::Object(object) => {
                // The host builds the value afresh, and it may be long: a body's whole path, say.
                let value = host.field(object, name, name_span)?;
                self.spend(value.weight(), span)?;
                Ok(value)
            }
            owner => match owner.field(name) {
                Some(value) => Ok(value),
                None => Err(unknown_field(&owner, name, name_span).into()),
            },
        }
    }

    fn index(&mut self, list: &Expr, index: &Expr, host: &mut dyn Host) -> Flow {
        let list_value = self.value_of(list, host)?;
        let index_value = self.value_of(index, host)?;
        match (list_value, index_value) {
            (Value::Undefined(reason), _) | (_, Value::Undefined(reason)) => {
                Ok(Value::Undefined(reason))
            }
            (Value::List(items), Value::Number(position)) if position.fract() == 0.0 => {
                // The cast would turn a negative index into 0.
                let item = if position < 0.0 {
                    None
                } else {
                    items.get(position as usize).cloned()
                };
                Ok(Value::or_because(item, "a list has no item at that index"))
            }
            (Value::List(_), other) => {
                Err(Fault::new(index.span, RunError::BadIndex(other)).into())
            }
            (other, _) => Err(wrong_type(Type::List, &other, list.span)),
        }
    }

    fn conditional(
        &mut self,
        branches: &[Branch],
        otherwise: &[Statement],
        steers: bool,
        host: &mut dyn Host,
    ) -> Flow {
        for Branch { condition, body } in branches {
            match self.value_of(condition, host)? {
                Value::Bool(true) => return self.block(body, host),
                Value::Bool(false) => {}
                // It is neither true nor false, so no branch runs, not even `else`.
                Value::Undefined(reason) => return undecided(reason, steers, host),
                other => return Err(wrong_type(Type::Bool, &other, condition.span)),
            }
        }
        self.block(otherwise, host)
    }
}

fn unknown_field(owner: &Value, name: &str, span: Span) -> Fault {
    let error = RunError::UnknownField {
        of: owner.type_of(),
        name: name.into(),
    };
    let fault = Fault::new(span, error);
    match (owner, name) {
        (Value::List(_), "length" | "Length" | "Count" | "size") => fault.help("write `len(list)`"),
        (Value::Vec2(_) | Value::Vec3(_), "length" | "magnitude") => {
            fault.help("write `length(v)`")
        }
        (Value::Vec2(_) | Value::Vec3(_), "normalized") => fault.help("write `normalize(v)`"),
        _ => fault.offering(name, owner.field_names()),
    }
}
