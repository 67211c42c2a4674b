//! `carom exercise`: the lessons' exercises, done in any language.

mod dialect;
mod family;
mod id;
mod json;
mod program;
mod report;
mod run;
mod starter;
mod wrap;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use serde_json::json;

use self::id::Found;
use self::program::Program;
use self::report::Report;
use self::starter::Language;
use super::arguments::select;
use super::link::site;
use super::new::write_new;
use super::output::{Status, print, tell};
use crate::lesson::{Error, parse_number};

#[derive(Debug, thiserror::Error)]
#[error("give a number of seconds, above 0 and up to a day")]
struct BadTimeout;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the exercises, with their inputs and tasks
    List {
        /// A lesson or a folder [default: the built-in course]
        target: Option<String>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Write a starter that runs, and print the command that tests it
    New {
        /// LESSON#NAME, as `carom exercise list` gives it
        id: String,
        /// What to write it in
        #[arg(long, ignore_case = true)]
        language: Language,
        /// The file to write. It must not exist yet
        #[arg(short, long, value_name = "PATH")]
        output: PathBuf,
    },
    /// Test a program. Exit status: 0 passed; 1 failed; 2 could not be run
    #[command(
        after_help = "The program reads one JSON object a line, and prints {\"answer\": …} on a line for each."
    )]
    Test(Test),
}

#[derive(clap::Args)]
pub struct Test {
    /// LESSON#NAME, as `carom exercise list` gives it
    id: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// How long to wait for an answer
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    /// The address of the web build, for the link [default: none, which gives a carom: link]
    #[arg(long, value_name = "URL", env = "CAROM_SITE", value_parser = site)]
    site: Option<String>,
    /// The program, and its arguments
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration, BadTimeout> {
    const DAY: f64 = 86_400.0;
    let seconds = parse_number(text).ok().filter(|&it| it > 0.0 && it <= DAY);
    seconds.map(Duration::from_secs_f64).ok_or(BadTimeout)
}

impl Command {
    pub fn run(&self) -> Result<Status, Error> {
        match self {
            Self::List { target, json } => list(target.as_deref(), *json),
            Self::New {
                id,
                language,
                output,
            } => {
                let found = Found::by(id)?;
                let command = language.test_command(id, output);
                write_new(output, &language.starter(&found.exercise, id, &command))?;
                let function = &found.exercise.function;
                tell(&format!(
                    "Write `{function}` in {}, and test it with:",
                    output.display()
                ));
                print(command).map(|()| Status::Fine)
            }
            Self::Test(test) => test.run(),
        }
    }
}

/// An exercise that cannot be read is left out, and its error is a message.
fn list(target: Option<&str>, as_json: bool) -> Result<Status, Error> {
    let mut listed = Vec::new();
    for found in Found::all_in(&select(target)?) {
        let Ok(found) = found.inspect_err(tell) else {
            continue;
        };
        let id = found.id();
        let inputs: Vec<&str> = found.exercise.inputs.iter().map(|it| &*it.name).collect();
        let task = &found.exercise.task;
        if as_json {
            listed.push(json!({ "id": id, "inputs": inputs, "task": task }));
        } else {
            print(format!(
                "{id} ({})\n{}",
                inputs.join(", "),
                wrap::wrapped(task, "  ")
            ))?;
        }
    }
    if as_json {
        print(format!("{:#}", json!(listed)))?;
    }
    Ok(Status::Fine)
}

impl Test {
    fn run(&self) -> Result<Status, Error> {
        let found = Found::by(&self.id)?;
        let mut program = Program::new(&found.exercise, &self.command, self.timeout);
        let verdict = found.exercise.examine(&mut program);
        let verdict = verdict.map_err(|fault| found.lesson.error(&fault))?;
        let caveat = program.finish(verdict.failure.as_ref())?;
        let failure = verdict.failure.as_ref();
        let link = failure.map(|it| report::link(&found, it, self.site.as_deref()));
        let report = Report {
            exercise: &found.exercise,
            verdict: &verdict,
            link: link.and_then(|link| link.inspect_err(tell).ok()),
            caveat,
        };
        if self.json {
            print(format!("{:#}", report.as_json()))?;
        } else {
            print(report.as_text())?;
        }
        Ok(failure.map_or(Status::Fine, |_| Status::FoundSomething))
    }
}
