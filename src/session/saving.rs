//! Saving a document, or one figure of it, as a lesson file.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::player::Written;
use super::reading::{Reading, SavedCopy};
use super::storage::Files;
use super::text::Leftovers;
use crate::lesson::{Error, Lesson};
use crate::worlds::Draft;
use crate::worlds::offer::Keepsake;

/// What describes only the original of a built-in figure.
const OUTDATED: [&str; 4] = ["state", "alt", "playback", "breaks"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Portion {
    /// The level, planet or track. One of the built-in course is taken out into a lesson of its own.
    WhatWasMade,
    /// The whole lesson, with the figure's code as it stands in Source.
    Source,
}

#[derive(Clone, Debug)]
pub struct Saving {
    pub figure: usize,
    pub portion: Portion,
    pub file: PathBuf,
    /// Whether the reader has been told of a [`Doubt`], and still wants it done.
    pub is_confirmed: bool,
    /// Whether the figure is to start with its points and sliders as they are now.
    pub keeps_values: bool,
}

/// Why nothing has been written yet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doubt {
    /// The lesson's own file has changed since it was read. Going on keeps both sets of changes.
    MovedOn,
    /// Another file is there, or one that has changed since it was saved. Going on replaces it.
    Taken,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Saved {
        remarks: Vec<&'static str>,
    },
    Ask(Doubt),
    /// The file and the reader have changed the same lines. The file's version is now on show, with
    /// the reader's aside, and nothing has been written.
    Clash,
}

/// Nothing if there is no such file.
fn read(file: &Path) -> Result<Option<Vec<u8>>, Error> {
    match std::fs::read(file) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(Error::in_file("read", file, error)),
    }
}

/// A lesson with just the figure in it.
fn keepsake_text(keepsake: Keepsake, Written { mut draft, .. }: Written) -> String {
    let Keepsake {
        name,
        introduction,
        alt,
        ..
    } = keepsake;
    let kept = keepsake.kept_state.and_then(|name| draft.state(name));
    draft.remove_calls(|call| {
        OUTDATED.contains(&call.callee.as_str()) && Some(call) != kept.as_ref()
    });
    format!(
        "# My {name}\n\n{introduction}\n\n```figure {name}\nalt(\"{alt}\")\n{}\n```\n",
        draft.code()
    )
}

impl Reading {
    /// The lesson's own file, if it came from one that it can be saved over.
    fn own_file(&self) -> Option<&Path> {
        let original = self.document.original();
        (!original.is_built_in() && original.saved.is_none())
            .then(|| Path::new(&original.source.name))
    }

    fn keepsake(&self, figure: usize, portion: Portion) -> Option<Keepsake> {
        let offer = self.player(figure).offer(&self.document, figure);
        offer.keepsake.filter(|_| portion == Portion::WhatWasMade)
    }

    /// The file to offer.
    pub fn usual_file(&self, figure: usize, portion: Portion) -> PathBuf {
        let name = self
            .keepsake(figure, portion)
            .map_or(&*self.lesson().id, |it| it.name);
        self.own_file()
            .map_or_else(|| format!("my-{name}.md").into(), Path::to_owned)
    }

    /// If the file has moved on, `leftovers` is given what could not be carried over to it.
    pub(super) fn save(
        &mut self,
        saving: &Saving,
        files: Files,
        leftovers: &mut Leftovers,
    ) -> Result<Outcome, Error> {
        let Saving {
            figure,
            portion,
            ref file,
            is_confirmed,
            keeps_values,
        } = *saving;
        let key = self.document.key(figure).to_owned();
        let identity = files.identity(file);
        let is_on_disk = matches!(files, Files::OnDisk);
        let is_own = is_on_disk
            && self
                .own_file()
                .is_some_and(|own| files.identity(own) == identity);

        // Two levels are offered the same file, and one must not replace the other unasked.
        let is_taken_out = self.lesson().is_built_in() && self.keepsake(figure, portion).is_some();
        let alone = is_taken_out.then(|| key.clone());
        let known = if is_own {
            Some(self.document.original().written.bytes())
        } else {
            self.copies
                .get(&identity)
                .filter(|it| it.figure == alone)
                .map(|it| it.bytes.clone())
        };
        let found = if is_on_disk { read(file)? } else { None };
        if found.is_some() && found != known {
            if !is_confirmed {
                return Ok(Outcome::Ask(if is_own {
                    Doubt::MovedOn
                } else {
                    Doubt::Taken
                }));
            }
            if is_own {
                let name = &self.document.original().source.name;
                *leftovers = self.follow(Arc::new(Lesson::read(Path::new(name))?));
            }
        }
        // The file may have gained or lost figures.
        let figure = self.lesson().figures.iter().position(|it| it.key == key);
        let Some(figure) = figure.filter(|_| leftovers.clashes.is_empty()) else {
            return Ok(Outcome::Clash);
        };

        let left_as_written = keeps_values.then(|| self.keep_values(figure)).flatten();
        let keepsake = self.keepsake(figure, portion);
        let (bytes, mut remarks) = match keepsake.filter(|_| self.lesson().is_built_in()) {
            Some(keepsake) => {
                self.document.open().scene(figure).map_err(Error::clone)?;
                let written = self.player(figure).written(&self.document, figure);
                let remarks = written.remarks.clone();
                (keepsake_text(keepsake, written).into_bytes(), remarks)
            }
            None => {
                let has_play =
                    keepsake.is_some() || self.player(figure).holds_work(&self.document, figure);
                let remarks = self.write_play_into_code(has_play.then_some(figure))?;
                (self.lesson().written.bytes(), remarks)
            }
        };
        remarks.extend(left_as_written);
        files.write(file, &bytes)?;
        if is_own {
            self.follow(Arc::clone(self.lesson()));
        } else {
            self.copies.insert(
                identity,
                SavedCopy {
                    figure: alone,
                    bytes,
                },
            );
        }
        Ok(Outcome::Saved { remarks })
    }

    /// Writes the figure's values into its code. Returns a remark if some could not be.
    fn keep_values(&mut self, figure: usize) -> Option<&'static str> {
        let mut draft = Draft::new(self.document.code(figure));
        draft.keep_parameters(self.document.started(figure)?);
        self.document.retype(figure, draft.code());
        self.document.lift_the_hand(figure);
        let is_left = self.document.started(figure)?.is_adjusted();
        is_left.then_some(
            "A choice, or a starting value that a formula gives, has been left as it was written.",
        )
    }

    /// Brings the code of `wanted`, of every changed level and of all that tools have made up to date.
    fn write_play_into_code(&mut self, wanted: Option<usize>) -> Result<Vec<&'static str>, Error> {
        let mut remarks = Vec::new();
        for figure in 0..self.lesson().figures.len() {
            if let Some(problem) = self.document.problem(figure) {
                return Err(problem);
            }
            let unsaved = self.document.unsaved(figure);
            let is_changed_level = unsaved.is_changed() && self.lesson().is_level(figure);
            let is_made = wanted == Some(figure) || unsaved.code.is_by_a_tool() || is_changed_level;
            // Code with an error is saved as it stands.
            if !is_made || self.document.open().scene(figure).is_err() {
                continue;
            }
            let written = self.player(figure).written(&self.document, figure);
            self.document
                .rewrite(figure, written.draft.code())
                .map_err(Error::new)?;
            if !written.remarks.is_empty() && !unsaved.code.is_by_a_tool() {
                // Something that the reader may have typed has been left out.
                self.document.set_aside(figure, unsaved.code.text);
            }
            remarks.extend(written.remarks);
        }
        Ok(remarks)
    }
}
