//! One run of a student's program: all of its input goes in, and its answers are gathered until it stops.

use std::cmp::Ordering;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

use super::family::{Family, is_interrupted};
use super::json::{self, Line};
use crate::lesson::Shape;
use crate::script::Value;

/// How often the clock and the process are looked at.
const POLL: Duration = Duration::from_millis(20);
/// How long output may still come, after the last answer or the end of the process.
const GRACE: Duration = Duration::from_millis(300);
/// In bytes: a line, and all that one run may have passed on.
const LONGEST_LINE: u64 = 1 << 16;
const MOST_PASSED_ON: usize = 1 << 20;

/// Each ends a sentence that starts "your program".
#[derive(Clone, Debug, thiserror::Error)]
pub enum Trouble {
    #[error("crashed ({0})")]
    Crashed(ExitStatus),
    #[error(
        "ended without answering; it has to print {{\"answer\": …}} on a line for each line that it reads"
    )]
    Silent,
    #[error(
        "gave no answer in time; look for a loop that never ends, or raise --timeout if it is only slow"
    )]
    Hung,
    #[error("printed an answer that is not JSON: {0}")]
    Garbled(String),
    #[error("gave more than one answer")]
    Extra,
}

pub struct Run<'a> {
    pub command: &'a [OsString],
    pub shape: Shape,
    /// How long to wait for each answer.
    pub patience: Duration,
    /// When to give up, however well it is going.
    pub deadline: Option<Instant>,
    /// Whether what else it prints is passed on.
    pub is_heard: bool,
}

pub struct Ran {
    pub values: Vec<Value>,
    pub trouble: Option<Trouble>,
    /// The longest wait for an answer that came.
    pub slowest: Duration,
}

/// The answers so far. One that follows other words on its line may only be a part of some debugging.
#[derive(Default)]
struct Heard {
    on_own_lines: Vec<Value>,
    all: Vec<Value>,
}

/// The lines of `output`, as they come. A program that floods it is made to wait.
fn lines_of(output: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, receiver) = sync_channel(64);
    std::thread::spawn(move || {
        let mut output = BufReader::new(output);
        let mut line = Vec::new();
        while (&mut output)
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut line)
            .is_ok_and(|length| length > 0)
            && sender
                .send(String::from_utf8_lossy(&line).into_owned())
                .is_ok()
        {
            line.clear();
        }
    });
    receiver
}

impl Run<'_> {
    fn start(&self, input: String) -> io::Result<(Family, Receiver<String>)> {
        let mut command = Command::new(&self.command[0]);
        command
            .args(&self.command[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        command.stderr(if self.is_heard {
            Stdio::inherit()
        } else {
            Stdio::null()
        });
        // Python then prints each answer at once, even if the student has not asked it to.
        command.env("PYTHONUNBUFFERED", "1");
        let mut family = Family::start(&mut command)?;
        let pipes = family.parent.stdin.take().zip(family.parent.stdout.take());
        let (mut stdin, stdout) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        // A program need not read its input, so this may fail or never end.
        std::thread::spawn(move || stdin.write_all(input.as_bytes()));
        Ok((family, lines_of(stdout)))
    }

    /// With no questions, it waits for the program to end.
    pub fn ask(&self, questions: &[String]) -> io::Result<Ran> {
        let wanted = questions.len();
        let (mut family, lines) =
            self.start(questions.iter().flat_map(|it| [it, "\n"]).collect())?;
        let mut heard = Heard::default();
        let mut passed_on = 0;
        let mut slowest = Duration::ZERO;
        let mut last_event = Instant::now();
        let mut wait = self.patience;
        let mut exit = None;
        let mut garbled = None;
        let mut is_output_open = true;
        while (is_output_open || exit.is_none()) && !self.is_over(last_event + wait) {
            let line = lines.recv_timeout(POLL).unwrap_or_else(|error| {
                if error == RecvTimeoutError::Disconnected {
                    is_output_open = false;
                    std::thread::sleep(Duration::from_millis(1));
                }
                String::new()
            });
            let mut other_words = line.as_str();
            match json::read(&line, self.shape) {
                // A program that answers for ever is not waited for.
                Line::Answer { .. } if heard.all.len() > 2 * wanted => break,
                Line::Answer { before, value } => {
                    if before.is_empty() {
                        heard.on_own_lines.push(value.clone());
                        other_words = "";
                    }
                    heard.all.push(value);
                    slowest = slowest.max(last_event.elapsed());
                    last_event = Instant::now();
                    if heard.on_own_lines.len() >= wanted {
                        wait = GRACE;
                    }
                }
                Line::Garbled => {
                    garbled = garbled.or(Some(line.trim().chars().take(200).collect()))
                }
                Line::Other => {}
            }
            if self.is_heard && passed_on < MOST_PASSED_ON {
                passed_on += other_words.len();
                io::stderr().write_all(other_words.as_bytes()).ok();
            }
            // Something that it has started may keep its output open after it has gone.
            if exit.is_none()
                && let Some(status) = family.parent.try_wait()?
            {
                exit = Some(status);
                last_event = Instant::now();
                wait = GRACE;
            }
        }

        let is_plain = heard.on_own_lines.len() >= wanted || heard.all.len() > wanted;
        let values = if is_plain {
            heard.on_own_lines
        } else {
            heard.all
        };
        let trouble = match (values.len().cmp(&wanted), garbled, exit) {
            (Ordering::Equal, ..) => None,
            (Ordering::Greater, ..) => Some(Trouble::Extra),
            (_, Some(line), _) => Some(Trouble::Garbled(line)),
            (_, _, None) => Some(Trouble::Hung),
            (_, _, Some(status)) if status.success() => Some(Trouble::Silent),
            (_, _, Some(status)) => Some(Trouble::Crashed(status)),
        };
        Ok(Ran {
            values,
            trouble,
            slowest,
        })
    }

    fn is_over(&self, wait_until: Instant) -> bool {
        let end = self
            .deadline
            .map_or(wait_until, |deadline| deadline.min(wait_until));
        Instant::now() > end || is_interrupted()
    }
}
