//! The figure language: text is parsed to [`syntax`], checked into a [`Program`], and run on a [`Machine`].
//!
//! ```text
//! text ─(lexer)─▶ tokens ─(parser)─▶ syntax ─(check)─▶ program ─(machine)─▶ values
//! ```
//!
//! The language knows no built-in by name. A [`Library`] gives the checker their signatures, and a [`Host`] runs them.
//! Each stage stops at its first [`Fault`].

mod arguments;
mod check;
mod colouring;
mod cursor;
mod error;
mod fault;
mod habits;
mod lexer;
mod library;
mod literal;
mod machine;
mod operators;
mod parser;
mod program;
mod reading;
mod rounding;
mod signs;
mod syntax;
mod template;
mod token;
mod value;

pub use arguments::{Argument, Arguments, Thunk};
pub use check::{Checker, Scope};
pub use colouring::{Sort, pieces};
pub use fault::{Fault, Source, Span, suggest};
pub use lexer::strings_in;
pub use library::{BuiltinId, Kind, Library, Signature};
pub use literal::{Constant, TopCall, top_calls};
pub use machine::{Host, Machine, Stop};
pub use operators::add;
pub use parser::{parse_expression, parse_maths, parse_program, parse_program_within, parse_value};
pub use program::{Expr, Function, Program, Slot, TopStatement};
pub use reading::{read_as_text, read_to};
pub use rounding::{NOISE, Precision};
pub use signs::{Stretch, Writing, settle_signs};
pub use syntax::Expr as Syntax;
pub use value::{Object, Reason, Value};

/// How deep brackets, blocks and lists may nest.
pub const MAX_NESTING: usize = 64;

/// Whether a name from a lesson can be part of a file's name without steering where the file goes.
pub fn is_file_safe_name(name: &str) -> bool {
    const MAX_CHARACTERS: usize = 64;
    let has_fit_length = (1..=MAX_CHARACTERS).contains(&name.chars().count());
    let is_trimmed = name.trim() == name;
    // With no dot or slash, it can name neither another folder nor another type of file.
    let is_plain = |c: char| c.is_alphanumeric() || matches!(c, ' ' | '_' | '-');
    has_fit_length && is_trimmed && name.chars().all(is_plain)
}
