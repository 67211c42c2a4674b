//! The commands. Results go to standard output, and messages to standard error.

mod adjust;
mod check;
mod eval;
mod handout;
mod list;
mod new;
mod progress;
mod render;
mod snapshot;
mod trace;

use std::io::Write;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::lesson::{Error, Selection};

const AFTER_HELP: &str = "\
A TARGET is a built-in lesson's id, a lesson file, a folder of lessons or a PNG that carom exported. Add #name to
pick one figure. With no TARGET, a command takes the built-in course.

Examples:
  carom                                       open the course
  carom render closest-point#clamp -o t.png   save one figure
  carom eval \"project((3, 4), (1, 0))\"        use the engine as a calculator

Exit status: 0 fine; 1 a check or comparison found something; 2 bad usage or unreadable input.";

/// An interactive notebook that teaches the maths of game collisions
#[derive(Parser)]
#[command(name = "carom", version, after_help = AFTER_HELP, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// What to open in the notebook
    target: Option<String>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// List lessons, figures and parameters
    List(list::List),
    /// Save one figure as a PNG, SVG, PDF or GIF, or many into a folder
    Render(render::Render),
    /// Print the value of an expression
    Eval(eval::Eval),
    /// Print values as CSV, with one row for each step
    Trace(trace::Trace),
    /// Write a page to print: a handout, a worksheet or its key
    Handout(handout::Handout),
    /// Write a starter lesson
    New(new::New),
    /// Report the faults in lessons
    Check(check::Check),
    /// Compare figures with their baseline pictures
    #[command(subcommand)]
    Snapshot(snapshot::Snapshot),
}

/// How a command ended.
#[derive(Clone, Copy, PartialEq)]
enum Status {
    Fine = 0,
    FoundSomething = 1,
    BadInput = 2,
}

/// Runs the command in the process's arguments.
pub fn main() -> ExitCode {
    let Arguments { target, command } = Arguments::parse();
    let status = match command {
        None => Selection::find(target.as_deref()).and_then(open).map(|()| Status::Fine),
        Some(Command::List(list)) => list.run(),
        Some(Command::Render(render)) => render.run(),
        Some(Command::Eval(eval)) => eval.run(),
        Some(Command::Trace(trace)) => trace.run(),
        Some(Command::Handout(handout)) => handout.run(),
        Some(Command::New(new)) => new.run(),
        Some(Command::Check(check)) => check.run(),
        Some(Command::Snapshot(snapshot)) => snapshot.run(),
    };
    ExitCode::from(status.inspect_err(tell).unwrap_or(Status::BadInput) as u8)
}

/// What a TARGET names, after passing on any warning about it.
fn select(target: Option<&str>) -> Result<Selection, Error> {
    let selection = Selection::find(target)?;
    selection
        .lessons
        .iter()
        .filter_map(|lesson| lesson.warning)
        .for_each(|warning| tell(&format!("warning: {warning}")));
    Ok(selection)
}

fn open(selection: Selection) -> Result<(), Error> {
    #[cfg(feature = "gui")]
    let opened = crate::app::open(selection);
    #[cfg(not(feature = "gui"))]
    let opened = Err("this build of carom has no window").inspect_err(|_| drop(selection));
    opened
        .map_err(|problem| Error::new(format!("{problem}\nFigures can be saved without one: carom render -o figures")))
}

/// Prints a result. A reader that has stopped listening, as `head` does, is no error.
fn print(line: impl std::fmt::Display) -> Result<(), Error> {
    match writeln!(std::io::stdout(), "{line}") {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot print: {error}")))
        }
        _ => Ok(()),
    }
}

/// Prints a message. If even that fails, there is nobody left to tell.
fn tell(message: &impl std::fmt::Display) {
    writeln!(std::io::stderr(), "{message}").ok();
}
