//! Calling the lesson's functions, and built-ins.

use std::sync::Arc;

use super::{Flow, Host, Machine};
use crate::script::arguments::{Argument, Arguments, ExtraArgument, Thunk};
use crate::script::program::{Call, Deferred, Function, Passed, Slot};
use crate::script::{Fault, Span, Value};

impl Machine {
    /// Calls a function that the lesson defined, with one value for each of its inputs.
    pub fn apply(
        &mut self,
        function: &Function,
        values: Vec<Value>,
        host: &mut dyn Host,
    ) -> Result<Value, Fault> {
        for (input, value) in function.inputs.iter().zip(values) {
            self.set(input.slot, value);
        }
        self.evaluate(&function.body, host)
    }

    pub(super) fn call_builtin(&mut self, call: &Call, span: Span, host: &mut dyn Host) -> Flow {
        // One unit for each input, and one for each variable that a thunk copies.
        let mut work = call.arguments.len() as u64;
        let mut inputs = Vec::with_capacity(call.arguments.len());
        for (passed, input) in call.arguments.iter().zip(&call.signature.inputs) {
            let argument = match passed {
                Passed::Absent => match &input.default {
                    Some(default) => Argument::Default(default.clone()),
                    None => Argument::Absent,
                },
                Passed::Now(expr) => Argument::Value(self.value_of(expr, host)?, expr.span),
                Passed::Later(code) => {
                    work += code.captures.len() as u64;
                    Argument::Thunk(self.capture(code))
                }
            };
            inputs.push(argument);
        }
        let mut extras = Vec::new();
        for extra in &call.extras {
            extras.push(ExtraArgument {
                name: extra.name.clone(),
                value: self.value_of(&extra.value, host)?,
            });
        }
        self.spend(work, span)?;
        let arguments = Arguments {
            signature: call.signature,
            span,
            inputs,
            extras,
        };
        Ok(host.call(call.id, arguments, self)?)
    }

    /// Copies the variables that `code` reads, since a loop or a call may overwrite them before it runs.
    fn capture(&self, code: &Arc<Deferred>) -> Thunk {
        Thunk {
            code: Arc::clone(code),
            captured: code.captures.iter().map(|&slot| self.get(slot)).collect(),
        }
    }

    /// Evaluates a deferred argument, with `supplied` as the names that its built-in defines.
    pub fn force(
        &mut self,
        thunk: &Thunk,
        supplied: &[Value],
        host: &mut dyn Host,
    ) -> Result<Value, Fault> {
        let code = &thunk.code;
        self.spend(code.captures.len() as u64, thunk.span())?;
        self.set_all(&code.captures, &thunk.captured);
        self.set_all(&code.inputs, supplied);
        self.evaluate(&code.body, host)
    }

    fn set_all(&mut self, slots: &[Slot], values: &[Value]) {
        for (&slot, value) in slots.iter().zip(values) {
            self.set(slot, value.clone());
        }
    }
}
