//! Text to tokens. The characters that word processors put into code are read as their plain forms.
//!
//! The first character of a token says what sort it is, and the lexer then takes as much as belongs to that sort.

use super::error::SyntaxError;
use super::habits::advice_on_stray;
use super::token::{Quoted, Token};
use super::{Fault, Span};

/// The longer ones come first, so that `<=` is not read as `<` and then `=`.
const SYMBOLS: [&str; 26] = [
    "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "<", ">", "=", "+", "-", "*", "/", "%", "^",
    "(", ")", "[", "]", "{", "}", ",", ":", ".",
];

/// A token, and where it was written.
pub struct Lexeme {
    pub token: Token,
    pub span: Span,
}

/// The tokens of `text`, of which the last is always [`Token::End`]. `offset` is where `text` starts in its source.
pub fn tokenize(text: &str, offset: usize) -> Result<Vec<Lexeme>, Fault> {
    let mut lexer = Lexer {
        text,
        position: 0,
        offset,
    };
    let mut lexemes = Vec::new();
    lexer.skip_blanks();
    while let Some(first) = lexer.peek() {
        let start = lexer.position;
        let token = lexer.token(first)?;
        let span = lexer.span_from(start);
        lexemes.push(Lexeme { token, span });
        lexer.skip_blanks();
    }
    // A fault about the end should point just after the last thing written, not at a blank line.
    let end = offset + text.trim_end().len();
    lexemes.push(Lexeme {
        token: Token::End,
        span: Span::from(end..end),
    });
    Ok(lexemes)
}

/// The strings that some code holds, in order, but for those in the named arguments `skipped`. Code that cannot be read has none.
pub fn strings_in(code: &str, skipped: &[&str]) -> Vec<String> {
    let mut strings = Vec::new();
    let mut is_skipping = false;
    let lexemes = tokenize(code, 0).unwrap_or_default();
    for pair in lexemes.windows(2) {
        match &pair[0].token {
            Token::Word(name) if pair[1].token.is(":") => {
                is_skipping = skipped.contains(&name.as_str())
            }
            Token::Symbol("," | ")") | Token::Newline => is_skipping = false,
            Token::Text(quoted) if !is_skipping => strings.push(quoted.text.clone()),
            _ => {}
        }
    }
    strings
}

struct Lexer<'a> {
    text: &'a str,
    /// How many bytes of `text` have been taken.
    position: usize,
    offset: usize,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.position..]
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    fn span_from(&self, start: usize) -> Span {
        Span::from(self.offset + start..self.offset + self.position)
    }

    fn fault_from(&self, start: usize, error: SyntaxError) -> Fault {
        Fault::new(self.span_from(start), error)
    }

    /// Takes the next character if it is wanted, and says whether it did.
    fn take(&mut self, is_wanted: impl Fn(char) -> bool) -> bool {
        match self.peek() {
            Some(next) if is_wanted(next) => {
                self.position += next.len_utf8();
                true
            }
            _ => false,
        }
    }

    fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !is_wanted(c)).unwrap_or(rest.len());
        self.position += length;
        &rest[..length]
    }

    fn take_digits(&mut self) -> &'a str {
        self.take_while(|c| c.is_ascii_digit())
    }

    /// Skips spaces and a comment, but not the end of the line, which ends a statement.
    fn skip_blanks(&mut self) {
        self.take_while(is_blank);
        if self.rest().starts_with('#') {
            self.take_while(|c| c != '\n');
        }
    }

    /// Takes the token that starts with `first`, the next character.
    fn token(&mut self, first: char) -> Result<Token, Fault> {
        if first.is_ascii_digit() || starts_fraction(self.rest()) {
            return self.number();
        }
        if first.is_alphabetic() || first == '_' {
            let word = self.take_while(is_word);
            return Ok(Token::Word(word.into()));
        }
        if is_quote(first) {
            return self.string(first);
        }
        for symbol in SYMBOLS {
            if self.rest().starts_with(symbol) {
                self.position += symbol.len();
                return Ok(Token::Symbol(symbol));
            }
        }

        // Whatever is left is one character long.
        let start = self.position;
        self.position += first.len_utf8();
        if first == '\n' {
            return Ok(Token::Newline);
        }
        if let Some(symbol) = plain_symbol(first) {
            return Ok(Token::Symbol(symbol));
        }
        let fault = self.fault_from(start, SyntaxError::StrayCharacter(first));
        Err(fault.help(advice_on_stray(first)))
    }

    /// Digits, then perhaps a fraction, an exponent and a unit: `12`, `.5`, `1e-3`, `30deg`.
    fn number(&mut self) -> Result<Token, Fault> {
        let start = self.position;
        self.take_digits();
        self.take_fraction();
        self.take_exponent();
        let digits = self.text[start..self.position].replace(is_minus, "-");
        let number = match digits.parse::<f64>() {
            Ok(number) if number.is_finite() => number,
            _ => return Err(self.fault_from(start, SyntaxError::NumberTooLarge)),
        };

        // The second of these is the ordinal sign, which some keyboards offer for degrees.
        if self.take(|c| matches!(c, '°' | 'º')) {
            return Ok(Token::Number(number.to_radians()));
        }
        match self.take_while(is_word) {
            "" => Ok(Token::Number(number)),
            "deg" => Ok(Token::Number(number.to_radians())),
            unit => {
                let fault = self.fault_from(start, SyntaxError::UnknownUnit(unit.into()));
                Err(fault.help(format!(
                    "the only unit is `deg`; to multiply, write `{digits} * {unit}`"
                )))
            }
        }
    }

    fn take_fraction(&mut self) {
        // A dot with a letter after it starts a field, and is no decimal point.
        if let Some(after_dot) = self.rest().strip_prefix('.')
            && !after_dot.starts_with(char::is_alphabetic)
        {
            self.position += 1;
            self.take_digits();
        }
    }

    fn take_exponent(&mut self) {
        let start = self.position;
        if !self.take(|c| matches!(c, 'e' | 'E')) {
            return;
        }
        self.take(|c| c == '+' || is_minus(c));
        if self.take_digits().is_empty() {
            // With no digits, the `e` began a word, as in `2em`.
            self.position = start;
        }
    }

    fn string(&mut self, opening: char) -> Result<Token, Fault> {
        // Curly quotes end only a string that a curly quote began, so a plain string can hold them.
        let closes = |c: char| match opening {
            '"' => c == '"',
            _ => is_quote(c),
        };
        let start = self.position;
        self.position += opening.len_utf8();
        let mut quoted = Quoted::default();
        loop {
            let from = self.offset + self.position;
            let run = self.take_while(|c| !closes(c) && c != '\n');
            quoted.text.push_str(run);
            // The last of these is that of the quote after the run.
            quoted.offsets.extend(from..=from + run.len());
            if !self.take(closes) {
                let fault = self.fault_from(start, SyntaxError::UnclosedString);
                return Err(fault.help("close it with `\"`"));
            }
            // Two quotes in a row stand for one, and the string goes on.
            if !self.take(closes) {
                return Ok(Token::Text(quoted));
            }
            quoted.text.push('"');
        }
    }
}

/// The symbol that a word processor's sign stands for.
fn plain_symbol(sign: char) -> Option<&'static str> {
    match sign {
        '×' => Some("*"),
        '÷' => Some("/"),
        '≤' => Some("<="),
        '≥' => Some(">="),
        '≠' => Some("!="),
        _ if is_minus(sign) => Some("-"),
        _ => None,
    }
}

/// Whether `text` starts as `.5` does.
fn starts_fraction(text: &str) -> bool {
    let Some(after_dot) = text.strip_prefix('.') else {
        return false;
    };
    after_dot.starts_with(|c: char| c.is_ascii_digit())
}

fn is_blank(c: char) -> bool {
    const ZERO_WIDTH_SPACE: char = '\u{200b}';
    const BYTE_ORDER_MARK: char = '\u{feff}';
    (c.is_whitespace() && c != '\n') || matches!(c, ZERO_WIDTH_SPACE | BYTE_ORDER_MARK)
}

fn is_word(c: char) -> bool {
    c.is_alphabetic() || c.is_ascii_digit() || c == '_'
}

fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”' | '„')
}

/// A hyphen, a true minus sign or an en dash.
fn is_minus(c: char) -> bool {
    matches!(c, '-' | '−' | '–')
}
