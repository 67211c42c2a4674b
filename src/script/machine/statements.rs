//! Running statements.

use std::sync::Arc;

use super::{Exit, Flow, Host, Machine, landed, wrong_type};
use crate::script::error::RunError;
use crate::script::program::{Expr, Slot, Statement, TopStatement};
use crate::script::value::Type;
use crate::script::{Fault, Reason, Span, Value};

/// For an `if` or a loop that cannot tell what to do. If it `steers` its function, then nothing
/// after it can be trusted, and the whole call is undefined.
pub(super) fn undecided(reason: Reason, steers: bool, host: &mut dyn Host) -> Flow {
    if steers {
        return Err(Exit::Return(Value::Undefined(reason)));
    }
    host.explain(reason);
    Ok(Value::Undefined(reason))
}

impl Machine {
    pub fn run(&mut self, statement: &TopStatement, host: &mut dyn Host) -> Result<(), Fault> {
        landed(self.statement(&statement.statement, host))?;
        Ok(())
    }

    /// A block's value is that of its last statement.
    pub(super) fn block(&mut self, statements: &[Statement], host: &mut dyn Host) -> Flow {
        let mut last = Value::NOTHING;
        for statement in statements {
            last = self.statement(statement, host)?;
        }
        Ok(last)
    }

    fn statement(&mut self, statement: &Statement, host: &mut dyn Host) -> Flow {
        match statement {
            Statement::Expr(expr) => return self.value_of(expr, host),
            Statement::Return(expr) => return Err(Exit::Return(self.value_of(expr, host)?)),
            Statement::Define { name, slot, value } => self.define(name, *slot, value, host)?,
            Statement::Assign { slot, value } => {
                let value = self.value_of(value, host)?;
                self.set(*slot, value);
            }
            Statement::For {
                slot,
                list,
                body,
                steers,
            } => self.for_loop(*slot, list, body, *steers, host)?,
            Statement::While {
                head,
                condition,
                body,
            } => self.while_loop(*head, condition, body, host)?,
        }
        Ok(Value::NOTHING)
    }

    fn define(
        &mut self,
        name: &Arc<str>,
        slot: Slot,
        expr: &Expr,
        host: &mut dyn Host,
    ) -> Flow<()> {
        let outer = self.defining.clone();
        if outer.is_none() {
            self.defining = Some(Arc::clone(name));
        }
        let outcome = self.value_of(expr, host);
        // The machine outlives a fault, so this is put back first.
        self.defining = outer;
        self.set(slot, outcome?);
        Ok(())
    }

    fn for_loop(
        &mut self,
        slot: Slot,
        list: &Expr,
        body: &[Statement],
        steers: bool,
        host: &mut dyn Host,
    ) -> Flow<()> {
        match self.value_of(list, host)? {
            Value::List(items) => {
                // Even an empty body costs a turn of the loop.
                self.spend(items.len() as u64, list.span)?;
                for item in items.iter() {
                    self.set(slot, item.clone());
                    self.block(body, host)?;
                }
            }
            Value::Undefined(reason) => drop(undecided(reason, steers, host)?),
            other => return Err(wrong_type(Type::List, &other, list.span)),
        }
        Ok(())
    }

    fn while_loop(
        &mut self,
        head: Span,
        condition: &Expr,
        body: &[Statement],
        host: &mut dyn Host,
    ) -> Flow<()> {
        let start = self.spent;
        loop {
            let spent_on_turns = self.spent - start;
            match self.turn(condition, body, host) {
                Ok(true) => {}
                Ok(false) => return Ok(()),
                // The budget may run out anywhere. The loop to blame is the one whose turns have had most of it.
                Err(Exit::Fault(fault))
                    if fault.kind.downcast_ref() == Some(&RunError::TooMuchWork)
                        && spent_on_turns > self.ration.size / 2 =>
                {
                    let fault = Fault::new(head, RunError::EndlessLoop);
                    let help = "each turn must change something that brings its condition nearer to being false";
                    return Err(fault.help(help).into());
                }
                Err(exit) => return Err(exit),
            }
        }
    }

    /// Runs `body` if the condition holds, and says whether it did.
    fn turn(&mut self, condition: &Expr, body: &[Statement], host: &mut dyn Host) -> Flow<bool> {
        match self.value_of(condition, host)? {
            Value::Bool(true) => self.block(body, host).map(|_| true),
            Value::Bool(false) => Ok(false),
            Value::Undefined(reason) => undecided(reason, true, host).map(|_| false),
            other => Err(wrong_type(Type::Bool, &other, condition.span)),
        }
    }
}
