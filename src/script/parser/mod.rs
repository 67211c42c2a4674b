//! Tokens to a syntax tree, by recursive descent.
//!
//! Each rule of the grammar is a method of [`Parser`] with the same name. It takes the tokens that belong to it, and
//! calls the methods of the rules that it mentions. Here `?` is "perhaps" and `*` is "any number of":
//!
//! ```text
//! statement   = "for" name "in" expression block
//!             | "while" expression block
//!             | "return" expression?
//!             | "var" name "=" expression
//!             | name ("=" | "+=" | "-=" | "*=" | "/=") expression
//!             | name "(" names ")" "=" expression
//!             | expression
//! block       = "{" statements, one a line "}"
//!
//! expression  = conjunction ("or" conjunction)*
//! conjunction = negation ("and" negation)*
//! negation    = "not" negation | comparison
//! comparison  = sum (("==" | "!=" | "<" | "<=" | ">" | ">=") sum)?
//! sum         = product (("+" | "-") product)*
//! product     = signed (("*" | "/" | "%") signed)*
//! signed      = ("-" | "+") signed | power
//! power       = postfix ("^" signed)?
//! postfix     = primary ("." name | "[" expression "]")*
//! primary     = number | string | "true" | "false" | "undefined" | name | name "(" arguments ")"
//!             | "(" parenthesised ")" | "[" list "]" | "{" record "}" | block | "if" conditional
//! ```
//!
//! The order of the rules gives the operators their precedence. A `sum` asks for whole `product`s, so by the time it
//! sees the `+` of `a * b + c`, the `*` has already been dealt with.
//!
//! Robert Nystrom's *Crafting Interpreters* teaches the method in its chapter "Parsing Expressions".

mod operators;
mod statements;
mod values;

use super::cursor::{Cursor, Newlines};
use super::error::SyntaxError;
use super::reading::Notation;
use super::rounding::Precision;
use super::syntax::{Expr, Form, Statement};
use super::template::{Hole, Template};
use super::token::SOFT_KEYWORDS;
use super::{Fault, MAX_NESTING, Span};

/// How many decimals a live value shows unless it says otherwise.
const DEFAULT_DECIMALS: usize = 2;

/// In each of these, `offset` is where `text` starts in its source.
pub fn parse_program(text: &str, offset: usize) -> Result<Vec<Statement>, Fault> {
    parse_program_within(text, offset, |_| false)
}

/// For code that can read the names of some figure.
pub fn parse_program_within(
    text: &str,
    offset: usize,
    is_defined: impl Fn(&str) -> bool,
) -> Result<Vec<Statement>, Fault> {
    let mut parser = Parser::new(Cursor::new(text, offset, Newlines::EndStatements)?, 0);
    let taken = SOFT_KEYWORDS.into_iter().filter(|word| is_defined(word));
    parser.taken_words.extend(taken);
    let statements = parser.statements()?;
    parser.tokens.expect_end()?;
    Ok(statements)
}

pub fn parse_expression(text: &str, offset: usize) -> Result<Expr, Fault> {
    let mut parser = Parser::new(Cursor::new(text, offset, Newlines::Ignored)?, 0);
    let expr = parser.expression()?;
    parser.tokens.expect_end()?;
    Ok(expr)
}

/// LaTeX in prose, with any `\val{…}` in it. It evaluates to a string.
pub fn parse_maths(text: &str, offset: usize) -> Result<Expr, Fault> {
    let mut form = parse_string(text, |byte| offset + byte, 0)?;
    if let Form::Template(template) = &mut form {
        template.is_prose = true;
    }
    Ok(Expr {
        form,
        span: Span::from(offset..offset + text.len()),
    })
}

/// What follows the `=` of a live value in prose. It evaluates to a string.
pub fn parse_value(text: &str, offset: usize) -> Result<Expr, Fault> {
    let hole = parse_hole(text, offset, Notation::Text, 0)?;
    Ok(Expr {
        form: Form::Template(Template::of(hole)),
        span: Span::from(offset..offset + text.len()),
    })
}

/// The inside of a string that stands `depth` levels deep. Each live value in it gets a parser of its own.
fn parse_string(
    text: &str,
    offset_of: impl Fn(usize) -> usize,
    depth: usize,
) -> Result<Form, Fault> {
    let template = Template::parse(text, offset_of, |code, code_offset, notation| {
        parse_hole(code, code_offset, notation, depth + 1)
    })?;
    if template.holes.is_empty() {
        return Ok(Form::Literal(text.into()));
    }
    Ok(Form::Template(template))
}

/// An expression, then perhaps a comma and either a number of decimals or `sig:` and a number of figures.
fn parse_hole(
    text: &str,
    offset: usize,
    notation: Notation,
    depth: usize,
) -> Result<Hole<Expr>, Fault> {
    let mut parser = Parser::new(Cursor::new(text, offset, Newlines::Ignored)?, depth);
    let value = parser.expression()?;
    let mut precision = Precision::Decimals(DEFAULT_DECIMALS);
    if parser.tokens.eat(",") {
        precision = parser.precision()?;
    }
    parser.tokens.expect_end()?;
    Ok(Hole {
        value,
        notation,
        precision,
    })
}

/// The method for one rule of the grammar.
type Rule<T> = fn(&mut Parser) -> Result<T, Fault>;

struct Parser {
    tokens: Cursor,
    /// How many levels deep the tree is here. Every later stage recurses over the tree, so this bounds their stacks too.
    depth: usize,
    /// Those of the soft keywords that are names here.
    taken_words: Vec<&'static str>,
    /// The first `{` whose `}` was less indented than itself. If one is never closed, it is probably this.
    suspect_brace: Option<Span>,
}

// What the rules share.
impl Parser {
    fn new(tokens: Cursor, depth: usize) -> Self {
        // A list's item is written before its name, so these are taken from the start.
        let names_an_item = |word: &&str| tokens.names_of_items().any(|name| name.is(word));
        Self {
            taken_words: SOFT_KEYWORDS.into_iter().filter(names_an_item).collect(),
            suspect_brace: None,
            tokens,
            depth,
        }
    }

    /// An expression that runs from `start` to the token that was last taken.
    fn expr_from(&self, start: Span, form: Form) -> Expr {
        let span = start.to(self.tokens.previous);
        Expr { form, span }
    }

    /// Whether the next token is `close`, or the text has run out without it.
    fn is_at_close(&mut self, close: &str) -> bool {
        self.tokens.sees(close) || self.tokens.is_at_end()
    }

    fn descend(&mut self) -> Result<(), Fault> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            let error = SyntaxError::TooDeep { limit: MAX_NESTING };
            return Err(Fault::new(self.tokens.peek_span(), error));
        }
        Ok(())
    }

    /// Follows `rule` one level deeper.
    fn nested<T>(&mut self, rule: Rule<T>) -> Result<T, Fault> {
        self.descend()?;
        let parsed = rule(self)?;
        self.depth -= 1;
        Ok(parsed)
    }

    /// Follows `rule` from just after an opening bracket, and then takes `close`.
    fn enclosed<T>(
        &mut self,
        close: &'static str,
        newlines: Newlines,
        rule: Rule<T>,
    ) -> Result<T, Fault> {
        let opening = self.tokens.previous;
        let indent = (close == "}").then(|| self.tokens.indent().0);
        let outer_newlines = self.tokens.newlines;
        self.tokens.newlines = newlines;
        let parsed = self.nested(rule)?;

        // A forgotten bracket shows only on a later line, which is not at fault. So point at the opening one.
        let has_run_on = self.tokens.is_at_end() || self.tokens.is_at_line_start();
        if has_run_on && !self.tokens.sees(close) {
            let culprit = indent.and(self.suspect_brace).unwrap_or(opening);
            let fault = Fault::new(culprit, SyntaxError::UnclosedBracket);
            return Err(fault.help(format!("add `{close}`")));
        }
        self.tokens.expect(close)?;
        if let Some(indent) = indent
            && matches!(self.tokens.indent(), (closing, true) if closing < indent)
        {
            self.suspect_brace.get_or_insert(opening);
        }
        self.tokens.newlines = outer_newlines;
        Ok(parsed)
    }

    /// Items up to `close`, which is not taken. The last may have a comma after it.
    fn comma_separated<T>(&mut self, close: &str, item_rule: Rule<T>) -> Result<Vec<T>, Fault> {
        let mut items = Vec::new();
        while !self.is_at_close(close) {
            items.push(item_rule(self)?);
            if !self.tokens.eat(",") {
                break;
            }
        }
        Ok(items)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::script::error::Expected;
    use crate::script::token::Token;

    #[test]
    fn a_fault_says_what_kind_it_is_and_where() {
        let unexpected = SyntaxError::Unexpected {
            expected: Expected::Value,
            found: Token::Symbol("*"),
        };
        for (code, culprit, kind) in [
            ("x = 1 + * 2", "*", unexpected),
            ("x = 3cm", "3cm", SyntaxError::UnknownUnit("cm".into())),
            ("x = [1, 2\ny = 3", "[", SyntaxError::UnclosedBracket),
            (
                "f() = {\n  if true { 1\n  2\n}",
                "{",
                SyntaxError::UnclosedBracket,
            ),
            ("x = 1 < 2 <= 3", "<=", SyntaxError::ChainedComparison),
            ("f(a, 2) = a", "2", SyntaxError::InputIsNotName),
        ] {
            let fault = parse_program(code, 0).unwrap_err();
            assert_eq!(fault.kind.downcast_ref(), Some(&kind), "{code}");
            assert_eq!(&code[fault.span.start..fault.span.end], culprit, "{code}");
            assert_eq!(code.rfind(culprit), Some(fault.span.start), "{code}");
        }
    }
}
