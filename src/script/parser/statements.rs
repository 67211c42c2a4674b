//! The rules for statements.

use super::Parser;
use crate::script::Fault;
use crate::script::cursor::Newlines;
use crate::script::error::{Expected, SyntaxError};
use crate::script::operators::Binary;
use crate::script::syntax::{Argument, Form, Name, Statement};
use crate::script::token::{SOFT_KEYWORDS, Token};

const UPDATES: [(&str, Binary); 4] = [
    ("+=", Binary::Add),
    ("-=", Binary::Subtract),
    ("*=", Binary::Multiply),
    ("/=", Binary::Divide),
];

impl Parser {
    /// Up to the end of the text, or the `}` of the block that they are in.
    pub(super) fn statements(&mut self) -> Result<Vec<Statement>, Fault> {
        let taken_outside = self.taken_words.len();
        let mut statements = Vec::new();
        self.tokens.skip_newlines();
        while !self.is_at_close("}") {
            statements.push(self.statement()?);
            if !self.is_at_end_of_statement() {
                return Err(self.tokens.unexpected(Expected::Newline));
            }
            self.tokens.skip_newlines();
        }
        self.taken_words.truncate(taken_outside);
        Ok(statements)
    }

    fn is_at_end_of_statement(&mut self) -> bool {
        *self.tokens.peek() == Token::Newline || self.is_at_close("}")
    }

    pub(super) fn block(&mut self) -> Result<Vec<Statement>, Fault> {
        if !self.tokens.eat_across_lines("{") {
            return Err(self.tokens.unexpected(Expected::Exactly("{")));
        }
        self.enclosed("}", Newlines::EndStatements, Self::statements)
    }

    fn statement(&mut self) -> Result<Statement, Fault> {
        if self.tokens.eat("for") {
            return self.for_loop();
        }
        if self.tokens.sees_second("=") {
            let name = self.name()?;
            self.tokens.expect("=")?;
            let value = self.expression()?;
            self.take_word(&name);
            return Ok(Statement::Define { name, value });
        }
        for (symbol, operator) in UPDATES {
            if self.tokens.sees_second(symbol) {
                let name = self.name()?;
                self.tokens.expect(symbol)?;
                let value = self.expression()?;
                return Ok(Statement::Update {
                    name,
                    operator,
                    value,
                });
            }
        }
        if self.eat_soft_keyword("var") {
            let name = self.name()?;
            self.tokens.expect("=")?;
            let value = self.expression()?;
            self.take_word(&name);
            return Ok(Statement::Var { name, value });
        }
        if self.eat_soft_keyword("while") {
            return Ok(Statement::While {
                keyword: self.tokens.previous,
                condition: self.expression()?,
                body: self.block()?,
            });
        }
        if self.eat_soft_keyword("return") {
            let keyword = self.tokens.previous;
            let mut value = None;
            if !self.is_at_end_of_statement() {
                value = Some(self.expression()?);
            }
            return Ok(Statement::Return { keyword, value });
        }
        self.function_or_expression()
    }

    /// What follows a `for`.
    fn for_loop(&mut self) -> Result<Statement, Fault> {
        let name = self.name()?;
        self.tokens.expect("in")?;
        let list = self.expression()?;
        let taken_outside = self.taken_words.len();
        self.take_word(&name);
        let body = self.block()?;
        self.taken_words.truncate(taken_outside);
        Ok(Statement::For { name, list, body })
    }

    fn function_or_expression(&mut self) -> Result<Statement, Fault> {
        // `f(x) = …` looks like a call until its `=`, so it is read as one and then converted.
        let expr = self.expression()?;
        let (name, arguments) = match expr.form {
            Form::Call { callee, arguments } if self.tokens.eat("=") => (callee, arguments),
            _ => return Ok(Statement::Expr(expr)),
        };
        let inputs = input_names(arguments)?;
        let taken_outside = self.taken_words.len();
        for input in &inputs {
            self.take_word(input);
        }
        self.tokens.skip_newlines_before("{");
        let body = self.expression()?;
        self.taken_words.truncate(taken_outside);
        self.take_word(&name);
        Ok(Statement::Function { name, inputs, body })
    }

    /// Notes a definition, in case it is of a soft keyword.
    fn take_word(&mut self, name: &Name) {
        let word = SOFT_KEYWORDS.into_iter().find(|word| *word == name.text);
        if let Some(word) = word.filter(|word| !self.taken_words.contains(word)) {
            self.taken_words.push(word);
        }
    }

    fn eat_soft_keyword(&mut self, word: &'static str) -> bool {
        let is_keyword = self.tokens.sees(word)
            && !self.taken_words.contains(&word)
            // A figure may be called so too.
            && !self.tokens.sees_second(".")
            && !self.is_at_function();
        is_keyword && self.tokens.eat(word)
    }

    /// Whether what comes next is like `f(x, y) =`.
    fn is_at_function(&mut self) -> bool {
        let mut tokens = self.tokens.beyond();
        let is_input = |it: &&Token| matches!(it, Token::Word(_) | Token::Newline) || it.is(",");
        tokens.next().is_some_and(|it| it.is("("))
            && tokens.find(|it| !is_input(it)).is_some_and(|it| it.is(")"))
            && tokens.next().is_some_and(|it| it.is("="))
    }
}

/// The `x` and `y` of `f(x, y) = …`, which were read as the arguments of a call.
fn input_names(arguments: Vec<Argument>) -> Result<Vec<Name>, Fault> {
    let mut names = Vec::new();
    for Argument { name, value } in arguments {
        let span = value.span;
        match value.form {
            Form::Name(text) if name.is_none() => names.push(Name { text, span }),
            _ => return Err(Fault::new(span, SyntaxError::InputIsNotName)),
        }
    }
    Ok(names)
}
