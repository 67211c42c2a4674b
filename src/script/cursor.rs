//! The parser's place among the tokens. This is where a line end either ends a statement or is passed over.

use super::error::{Expected, SyntaxError};
use super::habits::Stumble;
use super::lexer::{Lexeme, tokenize};
use super::token::Token;
use super::{Fault, Span};

/// What the end of a line means.
#[derive(Clone, Copy, PartialEq)]
pub enum Newlines {
    /// At the top level, and in a block.
    EndStatements,
    /// Inside the brackets of a call, a vector, a list or a record.
    Ignored,
}

pub struct Cursor {
    lexemes: Vec<Lexeme>,
    /// The index of the next token. It never passes the last, which is [`Token::End`].
    position: usize,
    /// Where the token that was last taken stands.
    pub previous: Span,
    pub newlines: Newlines,
}

impl Cursor {
    /// `offset` is where `text` starts in its source.
    pub fn new(text: &str, offset: usize, newlines: Newlines) -> Result<Self, Fault> {
        Ok(Self {
            lexemes: tokenize(text, offset)?,
            position: 0,
            previous: Span::default(),
            newlines,
        })
    }

    pub fn skip_newlines(&mut self) {
        while self.lexemes[self.position].token == Token::Newline {
            self.position += 1;
        }
    }

    fn skip_ignored(&mut self) {
        if self.newlines == Newlines::Ignored {
            self.skip_newlines();
        }
    }

    /// The next token, which is not taken.
    pub fn peek(&mut self) -> &Token {
        self.skip_ignored();
        &self.lexemes[self.position].token
    }

    /// Where the next token stands.
    pub fn peek_span(&mut self) -> Span {
        self.skip_ignored();
        self.lexemes[self.position].span
    }

    /// Takes the next token, and returns where it stands.
    pub fn advance(&mut self) -> Span {
        self.previous = self.peek_span();
        if !self.is_at_end() {
            self.position += 1;
        }
        self.previous
    }

    pub fn is_at_end(&mut self) -> bool {
        *self.peek() == Token::End
    }

    /// Whether the next token is the first of its line. Some token must have been taken already.
    pub fn is_at_line_start(&mut self) -> bool {
        self.skip_ignored();
        self.lexemes[self.position - 1].token == Token::Newline
    }

    /// How far in the line of the token that was last taken starts, and whether that token starts it.
    pub fn indent(&self) -> (usize, bool) {
        let taken = &self.lexemes[..self.position];
        // Looking no further back keeps one very long line quick.
        const MOST_TOKENS: usize = 100;
        let mut recent = (0..taken.len()).rev().take(MOST_TOKENS);
        let Some(newline) = recent.find(|&index| taken[index].token == Token::Newline) else {
            return (0, taken.len() == 1);
        };
        let indent = self.lexemes[newline + 1]
            .span
            .start
            .saturating_sub(taken[newline].span.end);
        (indent, newline + 2 == taken.len())
    }

    /// Whether the next token is the symbol or word `text`.
    pub fn sees(&mut self, text: &str) -> bool {
        self.peek().is(text)
    }

    /// Whether the token straight after the next is `text`. This tells `x = …` and `x: …` from an expression.
    pub fn sees_second(&mut self, text: &str) -> bool {
        self.skip_ignored();
        let second = self.lexemes.get(self.position + 1);
        second.is_some_and(|second| second.token.is(text))
    }

    /// The tokens that come after the next.
    pub fn beyond(&mut self) -> impl Iterator<Item = &Token> {
        self.skip_ignored();
        self.lexemes[self.position + 1..].iter().map(|it| &it.token)
    }

    /// The name in each `[… for name in …]`.
    pub fn names_of_items(&self) -> impl Iterator<Item = &Token> {
        self.lexemes.windows(3).filter_map(|three| {
            let [before, word, name] = [0, 1, 2].map(|index| &three[index].token);
            let starts_statement = *before == Token::Newline || before.is("{");
            (word.is("for") && !starts_statement).then_some(name)
        })
    }

    /// Takes the next token if it is `text`, and says whether it did.
    pub fn eat(&mut self, text: &str) -> bool {
        let is_seen = self.sees(text);
        if is_seen {
            self.advance();
        }
        is_seen
    }

    /// The same, but `text` may be on a later line. If it is not there, the line ends are left where they are.
    pub fn eat_across_lines(&mut self, text: &str) -> bool {
        self.skip_newlines_before(text);
        self.eat(text)
    }

    /// Passes over any line ends, if `text` comes after them.
    pub fn skip_newlines_before(&mut self, text: &str) {
        let start = self.position;
        self.skip_newlines();
        if !self.sees(text) {
            self.position = start;
        }
    }

    /// Takes the next token, which has to be `text`.
    pub fn expect(&mut self, text: &'static str) -> Result<(), Fault> {
        if !self.eat(text) {
            return Err(self.unexpected(Expected::Exactly(text)));
        }
        Ok(())
    }

    pub fn expect_end(&mut self) -> Result<(), Fault> {
        if !self.is_at_end() {
            return Err(self.unexpected(Expected::End));
        }
        Ok(())
    }

    /// The fault that the next token is not what the grammar allows.
    pub fn unexpected(&mut self, expected: Expected) -> Fault {
        let found = self.peek().clone();
        let taken = self.lexemes[..self.position].iter().map(|it| &it.token);
        let mut before: Vec<_> = taken
            .rev()
            .take_while(|it| **it != Token::Newline)
            .collect();
        before.reverse();
        let stumble = Stumble {
            before: &before,
            found: &found,
            expected,
        };
        let advice = stumble.advice();
        let error = SyntaxError::Unexpected { expected, found };
        Fault::new(self.peek_span(), error).maybe_help(advice)
    }
}
