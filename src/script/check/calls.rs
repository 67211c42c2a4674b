//! Matching the arguments of a call to the inputs of what it calls.

use std::sync::Arc;

use super::symbols::Binding;
use super::{Checker, Position};
use crate::script::error::CheckError;
use crate::script::program::{Call, Deferred, Extra, Form, Function, Passed};
use crate::script::syntax::{self, Argument, Name};
use crate::script::{BuiltinId, Fault, Kind, Span};

/// The arguments of a call, sorted by input.
struct Matched {
    /// One for each input.
    given: Vec<Option<syntax::Expr>>,
    /// Those that fit no input.
    spare: Vec<Argument>,
}

/// An argument with a name goes to the input of that name, and one without to the input at its position.
fn match_arguments(inputs: &[&str], arguments: Vec<Argument>) -> Result<Matched, Fault> {
    let mut given: Vec<Option<syntax::Expr>> = inputs.iter().map(|_| None).collect();
    let mut spare = Vec::new();
    let mut has_seen_name = false;
    for (position, argument) in arguments.into_iter().enumerate() {
        if let Some(name) = &argument.name {
            has_seen_name = true;
            match inputs.iter().position(|input| *input == name.text) {
                Some(index) if given[index].is_some() => {
                    let error = CheckError::GivenTwice(name.text.clone());
                    return Err(Fault::new(name.span, error));
                }
                Some(index) => given[index] = Some(argument.value),
                None => spare.push(argument),
            }
        } else if has_seen_name {
            let error = CheckError::PositionalAfterNamed;
            return Err(Fault::new(argument.value.span, error));
        } else if position < inputs.len() {
            given[position] = Some(argument.value);
        } else {
            spare.push(argument);
        }
    }
    Ok(Matched { given, spare })
}

impl Checker<'_> {
    /// A value does not hide a function of the same name, so `angle = 2` leaves `angle(a, b, c)` working.
    pub(super) fn call(
        &mut self,
        callee: &Name,
        arguments: Vec<Argument>,
        span: Span,
        position: Position,
    ) -> Result<Form, Fault> {
        if let Some(function) = self.symbols.look_up_function(&callee.text) {
            return self.call_function(callee, function, arguments, span);
        }
        let id = self.find_builtin(callee, position)?;
        self.call_builtin(id, arguments, span)
    }

    /// The built-in called `callee`, if it may be called here.
    fn find_builtin(&self, callee: &Name, position: Position) -> Result<BuiltinId, Fault> {
        let name = &callee.text;
        let Some(id) = self.library.find(name) else {
            if self.symbols.look_up(name).is_some() {
                return Err(not_function(callee));
            }
            return Err(self.unknown(name, callee.span));
        };
        let signature = self.library.signature(id);
        if signature.is_constant {
            return Err(not_function(callee));
        }
        if self.is_barred(name) {
            let fault = Fault::new(callee.span, CheckError::Barred(name.clone()));
            return Err(fault.help("work it out with arithmetic and the simpler functions"));
        }
        self.allow(signature.kind, callee)?;
        // Controls, links and `--set` all know a parameter by its name, so it must have just one.
        if signature.kind == Kind::Parameter && position != Position::TopDefinition {
            let fault = Fault::new(callee.span, CheckError::UnnamedParameter);
            return Err(fault.help(format!("write `p = {name}(…)` on a line by itself")));
        }
        Ok(id)
    }

    pub(super) fn is_barred(&self, name: &str) -> bool {
        let builtin = self.library.find(name);
        builtin.is_some_and(|id| (self.bars)(self.library.signature(id)))
    }

    /// Refuses a built-in that belongs in another sort of block.
    fn allow(&self, kind: Kind, callee: &Name) -> Result<(), Fault> {
        if self.allowed.contains(&kind) {
            return Ok(());
        }
        let name = callee.text.clone();
        let error = match kind {
            Kind::Question => CheckError::OnlyInQuestion(name),
            Kind::Variation | Kind::Requirement => CheckError::OnlyInBlock(name),
            _ => CheckError::OnlyInFigure(name),
        };
        Err(Fault::new(callee.span, error))
    }

    fn call_builtin(
        &mut self,
        id: BuiltinId,
        arguments: Vec<Argument>,
        span: Span,
    ) -> Result<Form, Fault> {
        let signature = self.library.signature(id);
        self.uses.kinds.insert(signature.kind);
        let callee = &signature.name;
        let inputs: Vec<&str> = signature.inputs.iter().map(|it| it.name.as_str()).collect();
        let Matched { given, spare } = match_arguments(&inputs, arguments)?;

        // Some built-ins, such as `min`, take any number of arguments.
        let mut extras = Vec::new();
        for argument in spare {
            let is_welcome = match argument.name {
                Some(_) => signature.takes_more_names,
                None => signature.takes_more_values,
            };
            if !is_welcome {
                return Err(unwanted(callee, &inputs, &signature.usage(), &argument));
            }
            extras.push(Extra {
                name: argument.name.map(|name| name.text.into()),
                value: self.expr(argument.value)?,
            });
        }

        let mut arguments = Vec::new();
        for (input, argument) in signature.inputs.iter().zip(given) {
            let passed = match argument {
                None if input.required => {
                    return Err(missing(callee, &input.name, &signature.usage(), span));
                }
                None => Passed::Absent,
                Some(argument) => match input.deferred {
                    None => Passed::Now(self.expr(argument)?),
                    Some(supplied) => {
                        let deferred = self.deferred(argument, supplied, input.is_body)?;
                        Passed::Later(Arc::new(deferred))
                    }
                },
            };
            arguments.push(passed);
        }
        Ok(Form::Builtin(Call {
            id,
            signature,
            arguments,
            extras,
        }))
    }

    /// A call of a function that the lesson defined. It has no defaults and takes no extras.
    fn call_function(
        &mut self,
        callee: &Name,
        function: Arc<Function>,
        arguments: Vec<Argument>,
        span: Span,
    ) -> Result<Form, Fault> {
        let inputs: Vec<&str> = function.inputs.iter().map(|it| it.name.as_str()).collect();
        let usage = || format!("{}({})", callee.text, inputs.join(", "));
        let Matched { given, spare } = match_arguments(&inputs, arguments)?;
        if let Some(argument) = spare.first() {
            return Err(unwanted(&callee.text, &inputs, &usage(), argument));
        }

        // Whatever the function does, its caller does. So a question cannot draw by calling a figure's function.
        for &kind in &function.uses.kinds {
            self.allow(kind, callee)?;
        }
        self.include(&function.uses, span)?;

        let mut arguments = Vec::new();
        for (input, argument) in inputs.iter().zip(given) {
            let Some(argument) = argument else {
                return Err(missing(&callee.text, input, &usage(), span));
            };
            arguments.push(self.expr(argument)?);
        }
        Ok(Form::Apply {
            function,
            arguments,
        })
    }

    /// An argument that the built-in will evaluate later. It is like a function of the `supplied` names.
    fn deferred(
        &mut self,
        body: syntax::Expr,
        supplied: &[&str],
        is_body: bool,
    ) -> Result<Deferred, Fault> {
        let span = body.span;
        let tracking = self.start_tracking();
        let outer_frame = self.enter_frame(is_body);
        self.symbols.open_block();
        let mut inputs = Vec::new();
        for &text in supplied {
            let slot = self.symbols.new_slot();
            inputs.push(slot);
            let binding = match is_body {
                true if self.symbols.has_value(text) => continue,
                true => Binding::Value(slot),
                false => Binding::Supplied(slot),
            };
            let text = text.to_owned();
            self.symbols.bind(&Name { text, span }, binding)?;
        }
        let body = self.expr(body)?;
        self.frame = outer_frame;
        self.symbols.close_block();
        let uses = self.finish_tracking(tracking);

        // Its free variables are read by the call, which captures them.
        self.include(&uses, span)?;
        Ok(Deferred {
            inputs,
            body,
            captures: uses.slots.into_iter().collect(),
        })
    }
}

/// Someone who writes `a(b + c)` with a value `a` is usually multiplying.
fn not_function(callee: &Name) -> Fault {
    let error = CheckError::NotFunction(callee.text.clone());
    Fault::new(callee.span, error).help("to multiply, write `*`")
}

/// The fault for an argument that fits none of the `inputs`.
fn unwanted(callee: &str, inputs: &[&str], usage: &str, argument: &Argument) -> Fault {
    let callee = callee.to_owned();
    let help = format!("it is called as {usage}");
    let Some(name) = &argument.name else {
        let error = CheckError::TooManyArguments { callee };
        return Fault::new(argument.value.span, error).help(help);
    };
    let error = CheckError::UnknownArgument {
        callee,
        name: name.text.clone(),
    };
    // A near miss among the inputs is better help than the usage, and takes its place.
    let fault = Fault::new(name.span, error).help(help);
    fault.suggesting(&name.text, inputs.iter().copied())
}

fn missing(callee: &str, input: &str, usage: &str, span: Span) -> Fault {
    let error = CheckError::MissingArgument {
        callee: callee.into(),
        input: input.into(),
    };
    Fault::new(span, error).help(format!("it is called as {usage}"))
}
