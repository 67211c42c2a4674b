//! A tree-walking interpreter, which runs checked code within a budget of work.
//!
//! To evaluate an expression it evaluates the parts and combines their values. The budget makes sure that every
//! program ends, and soon: each step is charged for roughly the time that it takes.

mod calls;
mod expressions;
mod statements;

use std::sync::Arc;

use super::arguments::Arguments;
use super::error::RunError;
use super::program::Slot;
use super::value::Type;
use super::{BuiltinId, Fault, MAX_NESTING, Object, Reason, Span, Value};

/// The work that one run may do, in units of about one operator.
const BUDGET: u64 = 10_000_000;
/// The most items that a value may hold, counting those of the lists inside it.
const MAX_WEIGHT: u64 = 2_000_000;

/// Why a built-in gave no value.
#[derive(Debug)]
pub enum Stop {
    Undefined(Reason),
    Fault(Fault),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

/// Why code was left before its end.
enum Exit {
    /// It unwinds as far as the call of its function.
    Return(Value),
    Fault(Fault),
}

impl From<Fault> for Exit {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

type Flow<T = Value> = Result<T, Exit>;

/// What the body of a function has come to.
fn landed(flow: Flow) -> Result<Value, Fault> {
    match flow {
        Ok(value) | Err(Exit::Return(value)) => Ok(value),
        Err(Exit::Fault(fault)) => Err(fault),
    }
}

/// A part of the budget, to which some piece of code is held.
#[derive(Clone, Copy, Debug)]
struct Ration {
    size: u64,
    /// What will have been spent in all when it runs out.
    end: u64,
}

impl Default for Ration {
    fn default() -> Self {
        Self {
            size: BUDGET,
            end: BUDGET,
        }
    }
}

/// Everything outside the language: built-ins and simulated state.
pub trait Host {
    fn call(
        &mut self,
        id: BuiltinId,
        arguments: Arguments,
        machine: &mut Machine,
    ) -> Result<Value, Fault>;
    fn field(&mut self, object: Object, name: &str, span: Span) -> Result<Value, Fault>;
    fn time(&mut self) -> Value;
    /// Told when an undefined value hides something from the reader.
    fn explain(&mut self, reason: Reason);
}

#[derive(Clone, Debug, Default)]
pub struct Machine {
    /// The value of every variable, by [`Slot`].
    slots: Vec<Value>,
    /// How much of the budget has gone.
    spent: u64,
    ration: Ration,
    /// The name of the outermost definition being evaluated.
    pub defining: Option<Arc<str>>,
    /// Where a value first became undefined, for the latest reason that one did.
    pub spoiled_at: Option<(&'static str, Span)>,
    /// Stands in for the host's clock while an integrator looks inside a step.
    pub trial_time: Option<f64>,
}

impl Machine {
    pub fn get(&self, slot: Slot) -> Value {
        self.slots.get(slot.0).cloned().unwrap_or(Value::NOTHING)
    }

    pub fn set(&mut self, slot: Slot, value: Value) {
        if slot.0 >= self.slots.len() {
            self.slots.resize(slot.0 + 1, Value::NOTHING);
        }
        self.slots[slot.0] = value;
    }

    /// Starts a fresh budget, and returns what was spent of the last.
    pub fn refill(&mut self) -> u64 {
        std::mem::take(&mut self.spent)
    }

    /// Charges for `work`, and blames `span` if that passes the budget.
    pub fn spend(&mut self, work: u64, span: Span) -> Result<(), Fault> {
        self.spent = self.spent.saturating_add(work);
        let Ration { size, end } = self.ration;
        if self.spent > end {
            return Err(Fault::new(span, RunError::TooMuchWork).help(format!(
                "the limit is {size} operations; use shorter lists or fewer steps"
            )));
        }
        Ok(())
    }

    /// Lets `run` spend no more than `size`, so that the rest can go on if it fails.
    pub fn rationed<T>(&mut self, size: u64, run: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.ration;
        let end = outer.end.min(self.spent.saturating_add(size));
        self.ration = Ration { size, end };
        let outcome = run(self);
        self.ration = outer;
        // Work that was refused was never done.
        self.spent = self.spent.min(end);
        outcome
    }
}

/// Refuses a value that would take too long, or too much stack, to print or compare.
fn within_limits(value: Value, span: Span) -> Result<Value, Fault> {
    if value.weight() > MAX_WEIGHT {
        let error = RunError::TooManyItems { limit: MAX_WEIGHT };
        return Err(Fault::new(span, error));
    }
    if value.depth() > MAX_NESTING {
        let error = RunError::TooDeep { limit: MAX_NESTING };
        return Err(Fault::new(span, error));
    }
    Ok(value)
}

fn wrong_type(expected: Type, value: &Value, span: Span) -> Exit {
    let found = value.type_of();
    let advice = match (expected, found) {
        (Type::List, Type::Vec2 | Type::Vec3) => Some("the parts of a vector are `v.x` and `v.y`"),
        (Type::List, Type::Number) => Some("to count, write `range(0, n)`"),
        (Type::Bool, Type::Number) => Some("compare it with something, as in `x != 0`"),
        _ => None,
    };
    let fault = Fault::new(span, RunError::WrongType { expected, found });
    fault.maybe_help(advice).into()
}
