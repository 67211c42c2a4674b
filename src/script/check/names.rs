//! Resolving a name that is used as a value, and explaining one that cannot be.

use super::Checker;
use super::symbols::{Binding, TIME};
use crate::script::error::CheckError;
use crate::script::habits::advice_on_name;
use crate::script::program::{Call, Form, Slot};
use crate::script::syntax::{self, Name};
use crate::script::{Fault, Span};

impl Checker<'_> {
    /// The lesson's own names come first, then the clock, then the built-in constants.
    pub(super) fn variable(&mut self, name: &str, span: Span) -> Result<Form, Fault> {
        let slot = match self.symbols.look_up(name) {
            Some(&(Binding::Value(slot) | Binding::Variable(slot))) => slot,
            Some(&Binding::Supplied(slot)) => {
                // The author did not write this binding, and may well mean a value of their own.
                if self.top_names.contains(name) || self.symbols.has_value(name) {
                    let fault = Fault::new(span, CheckError::AmbiguousName(name.into()));
                    return Err(fault.help(format!("give the figure's `{name}` another name")));
                }
                slot
            }
            Some(Binding::Function(_)) => return Err(function_as_value(name, span)),
            None if name == TIME => return Ok(Form::Time),
            None => return self.builtin_constant(name, span),
        };
        self.uses.slots.insert(slot);
        Ok(Form::Variable(slot))
    }

    /// A constant such as `pi` is a call with no arguments.
    fn builtin_constant(&self, name: &str, span: Span) -> Result<Form, Fault> {
        let Some(id) = self.library.find(name) else {
            return Err(self.unknown(name, span));
        };
        let signature = self.library.signature(id);
        if signature.is_constant {
            return Ok(Form::Builtin(Call {
                id,
                signature,
                arguments: Vec::new(),
                extras: Vec::new(),
            }));
        }
        // If the figure defines the name further down, that is what was meant, not the built-in.
        if self.top_names.contains(name) {
            return Err(self.unknown(name, span));
        }
        Err(function_as_value(name, span))
    }

    /// The slot for `of.name`, if `of` is another figure of the lesson.
    pub(super) fn import(&mut self, of: &syntax::Expr, name: &Name) -> Result<Option<Slot>, Fault> {
        let syntax::Form::Name(figure_name) = &of.form else {
            return Ok(None);
        };
        let Some((figure, scope)) = (self.figures)(figure_name) else {
            return Ok(None);
        };
        // A figure often shares its name with one of its own values, and then the value comes first.
        if self.symbols.has_value(figure_name) {
            return Ok(None);
        }
        let Some(their_slot) = scope.slot(&name.text) else {
            let error = CheckError::NotInFigure {
                figure: figure_name.clone(),
                name: name.text.clone(),
            };
            return Err(Fault::new(name.span, error).offering(&name.text, scope.top_names()));
        };
        let slot = self.symbols.import(figure, their_slot);
        self.uses.slots.insert(slot);
        Ok(Some(slot))
    }

    /// The fault for a name that is not in scope, with the likeliest cause.
    pub(super) fn unknown(&self, name: &str, span: Span) -> Fault {
        if self.top_names.contains(name) {
            return Fault::new(span, CheckError::UsedBeforeDefined(name.into()))
                .help("define it on an earlier line; nothing can be defined in terms of itself");
        }
        let fault = Fault::new(span, CheckError::UnknownName(name.into()));
        if let Some(advice) = advice_on_name(name) {
            return fault.help(advice);
        }
        if self.symbols.was_defined(name) {
            return fault.help(format!(
                "`{name}` is defined inside a block, and ends with that block"
            ));
        }
        // Perhaps it is mistyped.
        let own_names = self.symbols.visible_names();
        let known = own_names
            .chain(self.library.names().filter(|it| !self.is_barred(it)))
            .chain([TIME]);
        fault.suggesting(name, known)
    }
}

fn function_as_value(name: &str, span: Span) -> Fault {
    let fault = Fault::new(span, CheckError::FunctionAsValue(name.into()));
    fault.help(format!("call it: `{name}(…)`"))
}
