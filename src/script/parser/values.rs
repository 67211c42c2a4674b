//! The rules for values. Each rule for something in brackets starts just after the opening one.

use super::{Parser, parse_string};
use crate::script::cursor::Newlines;
use crate::script::error::{Expected, SyntaxError};
use crate::script::rounding::Precision;
use crate::script::syntax::{Argument, Branch, Comprehension, Expr, Form, Name, RecordField};
use crate::script::token::{KEYWORDS, Token};
use crate::script::{Fault, Value};

/// An `f64` holds about this many decimal digits, so more would show only noise.
const MAX_DECIMALS: usize = 15;

impl Parser {
    pub(super) fn primary(&mut self) -> Result<Form, Fault> {
        if self.tokens.eat("(") {
            return self.enclosed(")", Newlines::Ignored, Self::parenthesised);
        }
        if self.tokens.eat("[") {
            return self.enclosed("]", Newlines::Ignored, Self::list);
        }
        if self.tokens.eat("{") {
            return self.record_or_block();
        }
        if self.tokens.eat("if") {
            return self.nested(Self::conditional);
        }
        if self.tokens.eat("true") {
            return Ok(Form::Literal(Value::Bool(true)));
        }
        if self.tokens.eat("false") {
            return Ok(Form::Literal(Value::Bool(false)));
        }
        if self.tokens.eat("undefined") {
            return Ok(Form::Literal(Value::NOTHING));
        }
        match self.tokens.peek().clone() {
            Token::Number(number) => {
                self.tokens.advance();
                Ok(Form::Literal(Value::Number(number)))
            }
            Token::Text(quoted) => {
                self.tokens.advance();
                parse_string(&quoted.text, |byte| quoted.offsets[byte], self.depth)
            }
            Token::Word(_) => self.name_or_call(),
            _ => Err(self.tokens.unexpected(Expected::Value)),
        }
    }

    pub(super) fn name(&mut self) -> Result<Name, Fault> {
        match self.tokens.peek().clone() {
            Token::Word(text) if !KEYWORDS.contains(&text.as_str()) => {
                let span = self.tokens.advance();
                Ok(Name { text, span })
            }
            _ => Err(self.tokens.unexpected(Expected::Name)),
        }
    }

    fn name_or_call(&mut self) -> Result<Form, Fault> {
        let name = self.name()?;
        if !self.tokens.eat("(") {
            return Ok(Form::Name(name.text));
        }
        Ok(Form::Call {
            callee: name,
            arguments: self.enclosed(")", Newlines::Ignored, Self::arguments)?,
        })
    }

    fn arguments(&mut self) -> Result<Vec<Argument>, Fault> {
        self.comma_separated(")", Self::argument)
    }

    fn argument(&mut self) -> Result<Argument, Fault> {
        let mut name = None;
        if self.tokens.sees_second(":") {
            name = Some(self.name()?);
            self.tokens.expect(":")?;
        }
        let value = self.expression()?;
        Ok(Argument { name, value })
    }

    fn parenthesised(&mut self) -> Result<Form, Fault> {
        let opening = self.tokens.previous;
        let mut parts = self.comma_separated(")", Self::expression)?;
        match parts.len() {
            // The brackets only group.
            1 => Ok(parts.remove(0).form),
            2 | 3 => Ok(Form::Vector(parts)),
            _ => {
                let span = opening.to(self.tokens.peek_span());
                Err(Fault::new(span, SyntaxError::VectorLength).help("a list is `[a, b]`"))
            }
        }
    }

    fn list(&mut self) -> Result<Form, Fault> {
        let mut items = self.comma_separated("]", Self::expression)?;
        if items.len() == 1 && self.tokens.eat("for") {
            return self.comprehension(items.remove(0));
        }
        Ok(Form::List(items))
    }

    /// What follows `[item for`.
    fn comprehension(&mut self, item: Expr) -> Result<Form, Fault> {
        let name = self.name()?;
        self.tokens.expect("in")?;
        let list = self.expression()?;
        let mut filter = None;
        if self.tokens.eat("if") {
            filter = Some(self.expression()?);
        }
        Ok(Form::Comprehension(Box::new(Comprehension {
            item,
            name,
            list,
            filter,
        })))
    }

    fn record_or_block(&mut self) -> Result<Form, Fault> {
        self.tokens.skip_newlines();
        // Only a record can start with `name:`.
        if self.tokens.sees_second(":") {
            return self.enclosed("}", Newlines::Ignored, Self::record);
        }
        let statements = self.enclosed("}", Newlines::EndStatements, Self::statements)?;
        Ok(Form::Block(statements))
    }

    fn record(&mut self) -> Result<Form, Fault> {
        let fields = self.comma_separated("}", Self::record_field)?;
        Ok(Form::Record(fields))
    }

    fn record_field(&mut self) -> Result<RecordField, Fault> {
        let name = self.name()?;
        self.tokens.expect(":")?;
        let value = self.expression()?;
        Ok(RecordField { name, value })
    }

    /// What follows an `if`, with every `else if` and the last `else`.
    fn conditional(&mut self) -> Result<Form, Fault> {
        let mut branches = Vec::new();
        let otherwise = loop {
            let condition = self.expression()?;
            let body = self.block()?;
            branches.push(Branch { condition, body });
            if !self.tokens.eat_across_lines("else") {
                break Vec::new();
            }
            if !self.tokens.eat("if") {
                break self.block()?;
            }
        };
        Ok(Form::If {
            branches,
            otherwise,
        })
    }

    /// The `3` of `\val{x, 3}`.
    pub(super) fn precision(&mut self) -> Result<Precision, Fault> {
        let limit = MAX_DECIMALS;
        let counts_figures = self.tokens.eat("sig");
        if counts_figures {
            self.tokens.expect(":")?;
        }
        let count = match *self.tokens.peek() {
            Token::Number(count) if count.fract() == 0.0 && count <= limit as f64 => {
                Some(count as usize)
            }
            _ => None,
        };
        let span = self.tokens.advance();
        match (count, counts_figures) {
            (Some(count @ 1..), true) => Ok(Precision::Figures(count)),
            (Some(count), false) => Ok(Precision::Decimals(count)),
            (_, true) => Err(Fault::new(span, SyntaxError::BadFigures { limit })),
            (_, false) => Err(Fault::new(span, SyntaxError::BadDecimals { limit })),
        }
    }
}
