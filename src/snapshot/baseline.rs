//! The folder of baselines: testing against it, writing to it and clearing out of it.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{BufReader, ErrorKind};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::case::Case;
use super::compare::{Verdict, compare};
use crate::export::write_whole;
use crate::lesson::{Error, Extent, Selection};
use crate::render::{Note, Pixels, decode_png, encode_png, read_note};

/// Marks a PNG as a baseline, so that no other file is ever pruned. Its text is the format's version, then whether
/// the lesson is built in.
const MARK: &str = "carom:snapshot";

pub struct Outcome {
    pub file: PathBuf,
    pub verdict: Verdict,
}

pub struct Baselines<'a> {
    folder: &'a Path,
    selection: &'a Selection,
    cases: Vec<Case<'a>>,
}

impl<'a> Baselines<'a> {
    pub fn new(folder: &'a Path, selection: &'a Selection) -> Self {
        Self { folder, selection, cases: Case::all(selection) }
    }

    /// Every case, then every orphan. Nothing is written.
    pub fn test(&self) -> Vec<Outcome> {
        let mut outcomes = self.each_case(|_, _| Ok(()));
        outcomes.extend(self.orphans().into_iter().map(|file| Outcome { file, verdict: Verdict::Orphaned }));
        outcomes
    }

    /// Writes the baselines that do not pass, and says how each case stood before.
    pub fn accept(&self) -> Vec<Outcome> {
        let note = Note { key: MARK, text: self.mark() };
        self.each_case(|file, pixels| write_whole(file, &encode_png(pixels, &[note], None).map_err(Error::new)?))
    }

    /// Removes the orphans, and returns them.
    pub fn prune(&self) -> Result<Vec<PathBuf>, Error> {
        let orphans = self.orphans();
        for file in &orphans {
            fs::remove_file(file).map_err(|error| Error::in_file("remove", file, error))?;
            // This fails, as it should, while anything else is in the folder.
            file.parent().map(fs::remove_dir);
        }
        Ok(orphans)
    }

    fn mark(&self) -> &'static str {
        if self.selection.is_built_in { "1 built-in" } else { "1 file" }
    }

    fn each_case(&self, on_difference: impl Fn(&Path, &Pixels) -> Result<(), Error> + Sync) -> Vec<Outcome> {
        let judge = |case: &Case<'_>, file: &Path| {
            let new = case.draw()?;
            let verdict = match fs::read(file) {
                Ok(bytes) => decode_png(&bytes).map_or_else(Verdict::Damaged, |old| compare(&old, &new)),
                Err(error) if error.kind() == ErrorKind::NotFound => Verdict::Missing,
                Err(error) => Verdict::Damaged(error.to_string()),
            };
            if !matches!(verdict, Verdict::Same) {
                on_difference(file, &new)?;
            }
            Ok(verdict)
        };
        let outcome = |case: &Case<'_>| {
            let file = self.folder.join(case.file());
            Outcome { verdict: judge(case, &file).unwrap_or_else(Verdict::Failed), file }
        };
        self.cases.par_iter().map(outcome).collect()
    }

    fn orphans(&self) -> Vec<PathBuf> {
        let wanted: BTreeSet<PathBuf> = self.cases.iter().map(|case| self.folder.join(case.file())).collect();
        let files = entries(self.folder).flat_map(|lesson| entries(&lesson));
        let mut orphans: Vec<PathBuf> = files.filter(|file| !wanted.contains(file) && self.is_ours(file)).collect();
        orphans.sort();
        orphans
    }

    /// Whether `file` is a baseline that falls within the selection.
    fn is_ours(&self, file: &Path) -> bool {
        let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let (lesson, file_name) = (name(file.parent().unwrap_or(file)), name(file));
        let figure = file_name.split('.').next().unwrap_or_default();
        if !file_name.ends_with(".png") || !file.is_file() {
            return false;
        }
        let Some(mark) = File::open(file).ok().and_then(|file| read_note(BufReader::new(file), MARK).ok()?) else {
            return false;
        };
        let case = self.cases.iter().find(|case| case.lesson.id == lesson && case.figure == figure);
        let is_selected_lesson = self.selection.lessons.iter().any(|selected| selected.id == lesson);
        match (case, self.selection.extent) {
            // The states of a figure that does not run are unknown, so its baselines stay.
            (Some(case), _) => case.scene.is_ok(),
            (None, Extent::Figure(_)) => false,
            (None, Extent::Lesson) => is_selected_lesson,
            (None, Extent::Collection) => is_selected_lesson || mark == self.mark(),
        }
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}
