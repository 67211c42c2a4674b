//! The one file that a student hands in. It is a stored format.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::answers::{Given, MAX_TRIES, Record, merge};
use super::level::key_of_id;
use super::progress::Progress;
use super::workbook::Entry;
use crate::lesson::{Error, Lesson};

const KIND: &str = "hand-in";
const VERSION: u32 = 1;
const MAX_BYTES: usize = 16 << 20;
/// In characters.
const MAX_NAME: usize = 200;

#[derive(Debug, thiserror::Error)]
pub enum BadHandIn {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("a hand-in can be at most 16 MB")]
    TooLarge,
    #[error("it is not a file that “Hand in” saved")]
    OtherKind,
    #[error("it was saved by a newer carom, as version {0}; update carom to open it")]
    TooNew(u32),
    #[error("it is damaged: {0}")]
    Damaged(serde_json::Error),
    #[error(
        "it has been saved again in an encoding other than UTF-8; ask for the file as carom saved it"
    )]
    NotUtf8,
    #[error("it needs the student's name")]
    NoName,
}

/// What every version starts with.
#[derive(Deserialize)]
struct Heading {
    carom: Option<serde_json::Value>,
    version: Option<u32>,
}

/// All of a student's work, on every lesson. The keys are those of [`super::level::plain_key`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HandIn {
    carom: String,
    version: u32,
    pub name: String,
    /// A student's later files have higher numbers.
    pub number: u32,
    pub questions: BTreeMap<String, Record>,
    pub levels: BTreeMap<String, Record>,
    pub exercises: BTreeMap<String, Entry>,
}

/// On one line, with single spaces.
fn tidy(name: &str) -> String {
    let words = name.split(|c: char| c.is_whitespace() || c.is_control());
    let words: Vec<&str> = words.filter(|it| !it.is_empty()).collect();
    words.join(" ").chars().take(MAX_NAME).collect()
}

impl HandIn {
    pub const EXTENSION: &str = "json";

    pub fn is_one(file: &Path) -> bool {
        file.extension()
            .is_some_and(|it| it.eq_ignore_ascii_case(Self::EXTENSION))
    }

    /// The name is kept for the next time.
    pub(super) fn make(name: &str, progress: &mut Progress) -> Result<Self, BadHandIn> {
        let name = Some(tidy(name))
            .filter(|it| !it.is_empty())
            .ok_or(BadHandIn::NoName)?;
        progress.answers.change(|stored| {
            stored.name.clone_from(&name);
            stored.handed_in = stored.handed_in.saturating_add(1);
        });
        let stored = progress.answers.stored().clone();
        Ok(Self {
            carom: KIND.into(),
            version: VERSION,
            name,
            number: stored.handed_in,
            questions: stored.questions,
            levels: stored.levels,
            exercises: progress.workbook.all(),
        })
    }

    /// It has only the letters and digits of the name, which so cannot steer a path.
    pub fn file_name(name: &str) -> String {
        let words = name
            .split(|c: char| !c.is_alphanumeric())
            .filter(|it| !it.is_empty());
        let stem: String = ["hand-in"]
            .into_iter()
            .chain(words)
            .collect::<Vec<_>>()
            .join("-")
            .chars()
            .take(56)
            .collect();
        format!("{stem}.{}", Self::EXTENSION)
    }

    pub fn bytes(&self) -> Result<Vec<u8>, Error> {
        let bytes = serde_json::to_vec_pretty(self).map_err(Error::new)?;
        match bytes.len() > MAX_BYTES {
            true => Err(Error::new(BadHandIn::TooLarge)),
            false => Ok(bytes),
        }
    }

    pub fn read(file: &Path) -> Result<Self, BadHandIn> {
        let mut bytes = Vec::new();
        std::fs::File::open(file)?
            .take(MAX_BYTES as u64 + 1)
            .read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BadHandIn> {
        if bytes.len() > MAX_BYTES {
            return Err(BadHandIn::TooLarge);
        }
        let (text, _, is_garbled) = encoding_rs::UTF_8.decode(bytes);
        if !text.trim_start().starts_with('{') {
            return Err(BadHandIn::OtherKind);
        }
        if is_garbled {
            return Err(BadHandIn::NotUtf8);
        }
        let heading: Heading = serde_json::from_str(&text).map_err(BadHandIn::Damaged)?;
        match heading.version {
            _ if heading.carom != Some(KIND.into()) => return Err(BadHandIn::OtherKind),
            Some(later) if later > VERSION => return Err(BadHandIn::TooNew(later)),
            _ => {}
        }
        let mut hand_in: Self = serde_json::from_str(&text).map_err(BadHandIn::Damaged)?;
        hand_in.name = tidy(&hand_in.name);
        for record in hand_in
            .questions
            .values_mut()
            .chain(hand_in.levels.values_mut())
        {
            record
                .tries
                .drain(..record.tries.len().saturating_sub(MAX_TRIES));
        }
        match hand_in.name.is_empty() {
            true => Err(BadHandIn::NoName),
            false => Ok(hand_in),
        }
    }

    /// What the keys of its work on a lesson start with. The student may have had the built-in one, and the teacher its file.
    pub fn prefix(&self, lesson: &Lesson) -> String {
        let [own, other] = [true, false]
            .map(|is_own| format!("{}#", key_of_id(&lesson.id, is_own == lesson.is_built_in())));
        let has = |prefix: &str| self.keys().any(|key| key.starts_with(prefix));
        if !has(&own) && has(&other) {
            other
        } else {
            own
        }
    }

    pub fn keys(&self) -> impl Iterator<Item = &String> {
        self.questions
            .keys()
            .chain(self.levels.keys())
            .chain(self.exercises.keys())
    }

    /// Whether it is the same student's work, taken further or handed in again.
    pub fn follows(&self, earlier: &Self) -> bool {
        let has_all = |(key, record): (&String, &Record)| {
            let own = self.questions.get(key);
            own.is_some_and(|own| {
                own.attempts as usize > MAX_TRIES
                    || record.tries.iter().all(|it| own.tries.contains(it))
            })
        };
        let has_code = earlier
            .exercises
            .keys()
            .all(|key| self.exercises.contains_key(key));
        let is_later = self.number > earlier.number || self == earlier;
        is_later && has_code && earlier.questions.iter().all(has_all)
    }

    /// Adds its work to what is here. Nothing that is here is lost.
    pub(super) fn restore(self, progress: &mut Progress) {
        let done = self.questions.iter().filter(|(_, record)| record.is_done());
        progress.record_answers(done.map(|(key, _)| key.clone()).collect());
        for level in self.levels.values() {
            for tried in &level.tries {
                if let Given::Won { moves } = tried.answer {
                    progress.record_win(&level.fingerprint, moves);
                }
            }
        }
        progress.workbook.take_in(self.exercises);
        progress.answers.change(|stored| {
            stored.name = self.name;
            stored.handed_in = stored.handed_in.max(self.number);
            merge(&mut stored.questions, self.questions);
            merge(&mut stored.levels, self.levels);
        });
    }
}
