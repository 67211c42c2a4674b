//! A site written into its folder, and what the teacher should know of it.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::build::Site;
use super::folder::publish;
use crate::export::Progress;
use crate::lesson::{Destination, Error, Extent, Lesson, Selection};

const NO_RUNTIME: &str = "\
note: there is no runtime, so the figures are still pictures and answers are not checked.
A release archive has one, in the folder `runtime` beside the program. Run that carom, or give the folder to --runtime.
In a copy of carom's source, `cargo web` builds one.";

pub struct Published {
    /// What is wrong with each thing that is left out.
    pub problems: Vec<Error>,
    pub notes: Vec<String>,
}

impl Site<'_> {
    pub fn publish(&self, folder: &Path, progress: &Progress) -> Result<Published, Error> {
        let built = self.build(progress)?;
        publish(&built.files, folder)?;
        let loose = self
            .lessons
            .iter()
            .flat_map(|lesson| loose_ends(lesson, self.lessons, folder));
        let mut notes: Vec<String> = loose.collect();
        if self.runtime.is_none() {
            notes.push(NO_RUNTIME.into());
        }
        let problems = built.problems;
        Ok(Published { problems, notes })
    }
}

pub fn usual_title(selection: &Selection) -> String {
    let folder = selection
        .path
        .as_ref()
        .and_then(|it| it.canonicalize().ok());
    match (
        selection.extent,
        folder.as_deref().and_then(Path::file_name),
    ) {
        (Extent::Collection, Some(name)) => name.to_string_lossy().into(),
        (Extent::Collection, None) => "carom".into(),
        _ => selection.lessons[0].title.clone(),
    }
}

/// A note for each thing that the lesson links to, and the site lacks.
fn loose_ends(lesson: &Lesson, lessons: &[Arc<Lesson>], site: &Path) -> BTreeSet<String> {
    let name = &lesson.source.name;
    let note = |to: &Destination| match to {
        Destination::Place {
            lesson: Some(id), ..
        } if lessons.iter().all(|it| it.id != *id) => Some(format!(
            "note: {name} links to `{id}`, which is not on this site, so those words are not a link"
        )),
        // A lesson may come from a stranger, so it cannot have a file published by naming it.
        Destination::File(file) if !site.join("lessons").join(file).exists() => {
            let copy = site.join("lessons").join(file);
            Some(format!(
                "note: {name} links to the file {file}; to publish it, copy it to {}",
                copy.display()
            ))
        }
        _ => None,
    };
    lesson
        .links
        .iter()
        .filter_map(|link| note(&link.to))
        .collect()
}
