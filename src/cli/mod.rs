//! The commands. Results go to standard output, and messages to standard error.

mod adjust;
mod arguments;
mod check;
mod eval;
mod exercise;
mod link;
mod list;
mod new;
mod output;
mod progress;
mod render;
mod site;
mod snapshot;
mod teaching;
mod trace;

use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::output::{Status, print, tell};
use crate::lesson::{Error, Selection};
use crate::session::HandIn;

const AFTER_HELP: &str = "\
A TARGET is a built-in lesson's id, a lesson file, a folder of lessons, a PNG that carom exported or a link. Add
#name to pick one figure. With no TARGET, a command takes the built-in course.

Examples:
  carom                                       open the course
  carom render closest-point#clamp -o t.png   save one figure
  carom eval \"project((3, 4), (1, 0))\"        use the engine as a calculator

Exit status: 0 fine; 1 a check or comparison found something; 2 bad usage or unreadable input.";

/// An interactive notebook that teaches the maths of game collisions
#[derive(Parser)]
#[command(name = "carom", version, after_help = AFTER_HELP, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// What to open in the notebook: a TARGET, or a file that was handed in
    target: Option<String>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// List lessons, figures and parameters
    #[command(after_help = "Example:\n  carom list closest-point --json")]
    List(list::List),
    /// Save one figure as a PNG, SVG, PDF or GIF, or many into a folder
    #[command(
        after_help = "Examples:\n  carom render closest-point#clamp -o clamp.svg --set p=9,0\n  carom render euler#throw -o throw.gif --time 1"
    )]
    Render(render::Render),
    /// Print the value of an expression
    #[command(after_help = "Example:\n  carom eval near.t --in closest-point#clamp --set p=9,0")]
    Eval(eval::Eval),
    /// Print values as CSV, with one row for each step
    #[command(after_help = "Example:\n  carom trace euler#throw --time 1 w.time")]
    Trace(trace::Trace),
    /// Write a page to print: a handout, a worksheet or its key
    #[command(
        after_help = "Example:\n  carom handout dot-product -o sheet.html --questions-only --key"
    )]
    Handout(teaching::Handout),
    /// Write a lecture as a PDF or a PowerPoint deck
    #[command(after_help = "Example:\n  carom slides dot-product -o deck.pptx")]
    Slides(teaching::Slides),
    /// Write the questions as Moodle XML
    #[command(after_help = "Example:\n  carom quiz dot-product -o quiz.xml --variants 10")]
    Quiz(teaching::Quiz),
    /// Mark the files that students have handed in
    #[command(after_help = "Example:\n  carom marks dot-product handed-in -o marks.csv")]
    Marks(teaching::Marks),
    /// Write a web site, with a page for each lesson
    #[command(
        after_help = "Example:\n  carom site dot-product -o site --title \"Year 12 vectors\""
    )]
    Site(site::Site),
    /// Print a link that opens a figure in a state
    #[command(
        after_help = "Example:\n  carom link closest-point#clamp --set p=9,0 --site https://example.org/carom/"
    )]
    Link(link::Link),
    /// Write a starter lesson
    #[command(after_help = "Example:\n  carom new mine.md")]
    New(new::New),
    /// Do the exercises in a language of your own
    #[command(
        subcommand,
        after_help = "Examples:\n  carom exercise new closest-point#closest --language python -o closest.py\n  carom exercise test closest-point#closest -- python3 closest.py"
    )]
    Exercise(exercise::Command),
    /// Report the faults in lessons
    #[command(after_help = "Example:\n  carom check dot-product")]
    Check(check::Check),
    /// Compare figures with their baseline pictures
    #[command(
        subcommand,
        after_help = "Examples:\n  carom snapshot accept euler\n  carom snapshot test euler --report report.html"
    )]
    Snapshot(snapshot::Snapshot),
    /// Print a script that completes carom's commands in a shell
    #[command(after_help = "Example:\n  source <(carom completions bash)")]
    Completions { shell: clap_complete::Shell },
}

/// Runs the command in the process's arguments.
pub fn main() -> ExitCode {
    let Arguments { target, command } = Arguments::parse();
    let status = match command {
        None => notebook(target.as_deref()),
        Some(Command::List(list)) => list.run(),
        Some(Command::Render(render)) => render.run(),
        Some(Command::Eval(eval)) => eval.run(),
        Some(Command::Trace(trace)) => trace.run(),
        Some(Command::Handout(handout)) => handout.run(),
        Some(Command::Slides(slides)) => slides.run(),
        Some(Command::Quiz(quiz)) => quiz.run(),
        Some(Command::Marks(marks)) => marks.run(),
        Some(Command::Site(site)) => site.run(),
        Some(Command::Link(link)) => link.run(),
        Some(Command::New(new)) => new.run(),
        Some(Command::Exercise(exercise)) => exercise.run(),
        Some(Command::Check(check)) => check.run(),
        Some(Command::Snapshot(snapshot)) => snapshot.run(),
        Some(Command::Completions { shell }) => completions(shell),
    };
    ExitCode::from(status.inspect_err(tell).unwrap_or(Status::BadInput) as u8)
}

fn notebook(target: Option<&str>) -> Result<Status, Error> {
    let hand_in = target
        .map(Path::new)
        .filter(|it| HandIn::is_one(it) && it.is_file());
    let selection = Selection::find(target.filter(|_| hand_in.is_none()))?;
    open(selection, hand_in).map(|()| Status::Fine)
}

fn completions(shell: clap_complete::Shell) -> Result<Status, Error> {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "carom", &mut script);
    print(String::from_utf8_lossy(&script).trim_end()).map(|()| Status::Fine)
}

/// Why the notebook did not open, and what can be done without it.
#[derive(Debug, thiserror::Error)]
#[error("{0}\nFigures can be saved without one: carom render -o figures")]
struct NoWindow<Why>(Why);

#[cfg(feature = "gui")]
fn open(selection: Selection, hand_in: Option<&Path>) -> Result<(), Error> {
    crate::app::open(selection, hand_in).map_err(|why| Error::new(NoWindow(why)))
}

#[cfg(not(feature = "gui"))]
fn open(_: Selection, _: Option<&Path>) -> Result<(), Error> {
    #[derive(Debug, thiserror::Error)]
    #[error("this build of carom has no window")]
    struct Headless;

    Err(Error::new(NoWindow(Headless)))
}
