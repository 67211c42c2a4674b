//! Statements, and the rules for what may be changed.

use std::sync::Arc;

use super::symbols::Binding;
use super::{Checker, Frame, Position};
use crate::script::error::CheckError;
use crate::script::operators::Binary;
use crate::script::program::{Expr, Form, Function, FunctionInput, Operation, Slot, Statement};
use crate::script::syntax::{self, Name};
use crate::script::{Fault, Span, Value};

impl Checker<'_> {
    pub(super) fn block(
        &mut self,
        statements: Vec<syntax::Statement>,
    ) -> Result<Vec<Statement>, Fault> {
        self.symbols.open_block();
        let mut checked = Vec::new();
        for statement in statements {
            if let Some(statement) = self.statement(statement)? {
                checked.push(statement);
            }
        }
        self.symbols.close_block();
        Ok(checked)
    }

    /// Gives nothing for a function's definition, since its calls hold it.
    pub(super) fn statement(
        &mut self,
        statement: syntax::Statement,
    ) -> Result<Option<Statement>, Fault> {
        let checked = match statement {
            syntax::Statement::Define { name, value } => self.definition(name, value)?,
            syntax::Statement::Function { name, inputs, body } => {
                self.function(&name, inputs, body)?;
                return Ok(None);
            }
            syntax::Statement::For { name, list, body } => self.for_loop(&name, list, body)?,
            syntax::Statement::Var { name, value } => self.var(&name, value)?,
            syntax::Statement::Update {
                name,
                operator,
                value,
            } => self.update(&name, operator, value)?,
            syntax::Statement::While {
                keyword,
                condition,
                body,
            } => self.while_loop(keyword, condition, body)?,
            syntax::Statement::Return { keyword, value } => self.early_return(keyword, value)?,
            syntax::Statement::Expr(expr) => Statement::Expr(self.expr(expr)?),
        };
        Ok(Some(checked))
    }

    fn definition(&mut self, name: Name, value: syntax::Expr) -> Result<Statement, Fault> {
        if let Some(Binding::Variable(_)) = self.symbols.look_up(&name.text) {
            let slot = self.changeable(&name)?;
            let value = self.expr(value)?;
            return Ok(Statement::Assign { slot, value });
        }
        match self.symbols.refuse_second_definition(&name) {
            Err(fault) if self.frame.is_body => {
                return Err(fault.help(advice_on_changing(&name.text)));
            }
            outcome => outcome?,
        }
        let span = value.span;
        let value = match value.form {
            syntax::Form::Call { callee, arguments } if self.symbols.is_at_top_level() => {
                let form = self.call(&callee, arguments, span, Position::TopDefinition)?;
                Expr { form, span }
            }
            _ => self.expr(value)?,
        };
        // The name comes into scope only now, so nothing is defined in terms of itself.
        let slot = self.symbols.define(&name)?;
        let name = name.text.into();
        Ok(Statement::Define { name, slot, value })
    }

    fn function(
        &mut self,
        name: &Name,
        input_names: Vec<Name>,
        body: syntax::Expr,
    ) -> Result<(), Fault> {
        self.symbols.refuse_second_definition(name)?;
        // Its body cannot see its name, which is what rules out recursion.
        let function = self.function_of(input_names, body)?;
        self.symbols.bind(name, Binding::Function(function))
    }

    pub(super) fn function_of(
        &mut self,
        input_names: Vec<Name>,
        body: syntax::Expr,
    ) -> Result<Arc<Function>, Fault> {
        let tracking = self.start_tracking();
        let outer_frame = self.enter_frame(true);
        self.symbols.open_block();
        let mut inputs = Vec::new();
        for input in input_names {
            inputs.push(FunctionInput {
                slot: self.symbols.bind_value(&input)?,
                name: input.text,
            });
        }
        let body = self.expr(body)?;
        self.symbols.close_block();
        self.frame = outer_frame;
        let uses = self.finish_tracking(tracking);
        Ok(Arc::new(Function { inputs, body, uses }))
    }

    fn for_loop(
        &mut self,
        name: &Name,
        list: syntax::Expr,
        body: Vec<syntax::Statement>,
    ) -> Result<Statement, Fault> {
        let list = self.expr(list)?;
        let steerings = self.frame.steerings;
        self.depth += 1;
        self.symbols.open_block();
        let slot = self.symbols.bind_value(name)?;
        let body = self.block(body)?;
        self.symbols.close_block();
        self.depth -= 1;
        let steers = self.frame.steerings > steerings;
        Ok(Statement::For {
            slot,
            list,
            body,
            steers,
        })
    }
}

// What only a function's body can hold.
impl Checker<'_> {
    /// Returns the frame to go back to.
    pub(super) fn enter_frame(&mut self, is_body: bool) -> Frame {
        let frame = Frame {
            is_body,
            first_slot: self.symbols.next_slot(),
            steerings: 0,
        };
        std::mem::replace(&mut self.frame, frame)
    }

    fn require_body(&self, keyword: &'static str, span: Span) -> Result<(), Fault> {
        if self.frame.is_body {
            return Ok(());
        }
        let fault = Fault::new(span, CheckError::OnlyInFunction(keyword));
        Err(fault.help("a function is written `name(x) = { … }`"))
    }

    fn var(&mut self, name: &Name, value: syntax::Expr) -> Result<Statement, Fault> {
        self.require_body("var", name.span)?;
        self.symbols
            .refuse_second_definition(name)
            .map_err(|fault| {
                fault
                    .help("give this one another name; to change a `var`, leave the word `var` out")
            })?;
        let value = self.expr(value)?;
        let slot = self.symbols.define_variable(name)?;
        Ok(Statement::Assign { slot, value })
    }

    /// The slot of a name that is to get a new value.
    fn changeable(&mut self, name: &Name) -> Result<Slot, Fault> {
        let Name { text, span } = name;
        match self.symbols.look_up(text) {
            Some(&Binding::Variable(slot)) if slot >= self.frame.first_slot => {
                self.frame.steerings += 1;
                Ok(slot)
            }
            Some(Binding::Variable(_)) => {
                let fault = Fault::new(*span, CheckError::OuterVariable(text.clone()));
                Err(fault.help("have this function `return` the new value"))
            }
            Some(_) => {
                let fault = Fault::new(*span, CheckError::NotVariable(text.clone()));
                Err(fault.help(advice_on_changing(text)))
            }
            None => Err(self.unknown(text, *span)),
        }
    }

    fn update(
        &mut self,
        name: &Name,
        operator: Binary,
        value: syntax::Expr,
    ) -> Result<Statement, Fault> {
        let slot = self.changeable(name)?;
        let first = Box::new(Expr {
            form: Form::Variable(slot),
            span: name.span,
        });
        let span = name.span.to(value.span);
        self.depth += 1;
        let operand = self.expr(value)?;
        self.depth -= 1;
        let rest = vec![Operation { operator, operand }];
        let form = Form::Chain { first, rest };
        let value = Expr { form, span };
        Ok(Statement::Assign { slot, value })
    }

    fn while_loop(
        &mut self,
        keyword: Span,
        condition: syntax::Expr,
        body: Vec<syntax::Statement>,
    ) -> Result<Statement, Fault> {
        self.require_body("while", keyword)?;
        // If its condition is undefined, the function ends.
        self.frame.steerings += 1;
        let head = keyword.to(condition.span);
        let condition = self.expr(condition)?;
        self.depth += 1;
        let body = self.block(body)?;
        self.depth -= 1;
        Ok(Statement::While {
            head,
            condition,
            body,
        })
    }

    fn early_return(
        &mut self,
        keyword: Span,
        value: Option<syntax::Expr>,
    ) -> Result<Statement, Fault> {
        self.require_body("return", keyword)?;
        self.frame.steerings += 1;
        let nothing = syntax::Expr {
            form: syntax::Form::Literal(Value::NOTHING),
            span: keyword,
        };
        Ok(Statement::Return(self.expr(value.unwrap_or(nothing))?))
    }
}

fn advice_on_changing(name: &str) -> String {
    format!(
        "only a `var` can change, inside a function: start it with `var {name} = …`, or copy an input, as in `var new_{name} = {name}`"
    )
}
