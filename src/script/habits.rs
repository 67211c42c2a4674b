//! Advice for someone who writes as they would in Python, C#, JavaScript or GDScript.

use super::error::Expected;
use super::token::Token;

const FUNCTION_WORDS: [&str; 7] = [
    "def", "function", "func", "fn", "public", "private", "static",
];
const DECLARING_WORDS: [&str; 11] = [
    "let", "const", "auto", "float", "double", "int", "bool", "Vector2", "Vector3", "vec2", "vec3",
];
const BLOCK_WORDS: [&str; 4] = ["if", "else", "for", "while"];

const CHOICE: &str = "write a choice as `if c { a } else { b }`";
const VECTOR: &str = "write a vector as `(x, y)`";

/// The place in a line at which the parser has given up.
pub struct Stumble<'a> {
    /// The line's tokens so far.
    pub before: &'a [&'a Token],
    pub found: &'a Token,
    pub expected: Expected,
}

impl Stumble<'_> {
    /// Whether the line's first token, not counting a closing brace, is one of `words`.
    fn starts_with(&self, words: &[&str]) -> bool {
        let mut tokens = self.before.iter().chain([&self.found]);
        let first = tokens.find(|token| !token.is("}"));
        first.is_some_and(|first| words.iter().any(|word| first.is(word)))
    }

    /// Whether `text` stands so many tokens back.
    fn follows(&self, back: usize, text: &str) -> bool {
        let token = self.before.iter().nth_back(back - 1);
        token.is_some_and(|token| token.is(text))
    }

    pub fn advice(&self) -> Option<&'static str> {
        let found = |text| self.found.is(text);
        let wants_newline = self.expected == Expected::Newline;
        let wants_block = self.expected == Expected::Exactly("{");
        let changes_a_part = self.follows(2, ".") || self.follows(1, "]");
        let assigns = ["=", "+=", "-=", "*=", "/="].into_iter().any(found);
        Some(if self.starts_with(&FUNCTION_WORDS) {
            "a function starts with its name, as in `twice(x) = {`, and ends with `}`"
        } else if self.starts_with(&DECLARING_WORDS) || (self.starts_with(&["var"]) && found(":")) {
            "write no type: `x = 1` names a value, and `var x = 1` names one that can change"
        } else if self.starts_with(&["elif"]) || found("elif") {
            "write `else if`"
        } else if found(":") && self.starts_with(&BLOCK_WORDS) {
            "write no colon: the lines of a block go between `{` and `}`"
        } else if found("=") && wants_block {
            "to ask whether two things are equal, write `==`; one `=` gives a value to a name"
        } else if assigns && wants_newline && changes_a_part {
            "one part cannot be changed by itself; make a new whole, as in `v = (2, v.y)`"
        } else if found("=") {
            "compare with `==`; name an argument with `:`"
        } else if found("/") && (self.follows(1, "/") || self.before.is_empty())
            || self.follows(1, "/") && self.follows(2, "/")
        {
            "a comment starts with `#`"
        } else if found("*") && self.follows(1, "*") {
            "write a power with `^`, as in `x^2`"
        } else if ["+", "-"]
            .iter()
            .any(|it| self.follows(1, it) && self.follows(2, it))
        {
            "write `i += 1` or `i -= 1`"
        } else if found("(") && self.follows(2, ".") {
            "a function has nothing in front of it: write `sqrt(x)`, `length(v)` or `dot(a, b)`"
        } else if found("(") && self.follows(1, "for") {
            "write `for i in range(0, n) {`"
        } else if found("{") && wants_newline && self.follows(1, ")") {
            "a function has `=` before its `{`"
        } else if found("if") && !self.before.is_empty() {
            CHOICE
        } else if found("is") {
            "write `defined(x)` to ask whether `x` has a value"
        } else if self.follows(1, "new") {
            VECTOR
        } else if wants_block {
            "what is to be done goes between `{` and `}`, even if it is one line"
        } else {
            return None;
        })
    }
}

/// What someone who typed `stray` probably meant.
pub fn advice_on_stray(stray: char) -> &'static str {
    match stray {
        '\'' | '‘' | '’' => "strings take double quotes",
        '&' => "write `and` as a word",
        '|' => "write `or` as a word; the size of `x` is `abs(x)`, and of a vector `length(v)`",
        '!' => "write `not` as a word",
        '?' => CHOICE,
        '²' | '³' => "write a power with `^`, as in `x^2`",
        '·' => "write a dot product as `dot(a, b)`",
        ';' => "write no semicolon: put each statement on a line of its own",
        '$' | '\\' => "LaTeX goes inside a string",
        _ => "remove it, or put it inside a string",
    }
}

/// For a name that means something in maths or in another language, and nothing here.
pub fn advice_on_name(name: &str) -> Option<&'static str> {
    Some(match name {
        "π" | "PI" => "write `pi`",
        "τ" | "TAU" => "write `tau`",
        "e" => "write `exp(x)` for e to the power x",
        "deg" => "write `30deg`, with no space",
        "True" => "write `true`",
        "False" => "write `false`",
        "None" | "none" | "null" | "nil" => "write `undefined`, and test for it with `defined(x)`",
        "Vector2" | "Vector3" | "Vec2" | "Vec3" | "vec2" | "vec3" => VECTOR,
        "math" | "Math" | "Mathf" => "leave this out: write `pi` or `sqrt(x)`",
        "float" | "int" => {
            "there is one sort of number, so leave this out; for infinity, use `1e9`"
        }
        "pow" => "write a power with `^`, as in `x^2`",
        "hypot" | "norm" | "magnitude" => "write `length(v)`",
        "inf" | "INF" | "Infinity" => "there is no infinity, so use a large number such as `1e9`",
        "break" | "continue" => "use `if` to skip the rest of a turn, or `return` to leave",
        "print" => "there is nowhere to print; to see a value, `return` it",
        _ => return None,
    })
}
