use std::path::{Path, PathBuf};

use super::arguments::select;
use super::output::{Status, print, tell};
use super::progress::with_bar;
use crate::lesson::{Destination, Error, Extent, Lesson, Selection};
use crate::site::{self, Runtime};

const NO_RUNTIME: &str = "\
note: there is no runtime, so the figures are still pictures and answers are not checked.
A release archive has one, in the folder `runtime` beside the program. Run that carom, or give the folder to --runtime.
In a copy of carom's source, `cargo web` builds one.";

#[derive(Debug, thiserror::Error)]
#[error("a site is made of whole lessons, so leave out the `#` and what follows it")]
struct OneFigure;

#[derive(clap::Args)]
pub struct Site {
    /// A folder of lessons, a lesson file or a lesson's id
    target: Option<String>,
    /// The folder to write. Whatever else is in it is left alone
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The site's name [default: that of the folder or the lesson]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The folder with the program and scripts that make figures live [default: `runtime`, beside carom]
    #[arg(long, value_name = "DIR")]
    runtime: Option<PathBuf>,
}

impl Site {
    pub fn run(&self) -> Result<Status, Error> {
        let runtime = self.runtime.clone().or_else(Runtime::beside_the_program);
        let runtime = runtime.as_deref().map(Runtime::read).transpose()?;
        let selection = select(self.target.as_deref())?;
        if matches!(selection.extent, Extent::Figure(_)) {
            return Err(Error::new(OneFigure));
        }
        let title = self.title.clone().filter(|it| !it.trim().is_empty());
        let site = site::Site {
            title: title.unwrap_or_else(|| usual_title(&selection)),
            lessons: &selection.lessons,
            runtime,
            #[cfg(feature = "gui")]
            measure: crate::app::card_heights,
            #[cfg(not(feature = "gui"))]
            measure: |_, _| Vec::new(),
        };
        let built = with_bar(|progress| site.build(progress))?;
        site::publish(&built.files, &self.output)?;

        built.problems.iter().for_each(tell);
        for lesson in &selection.lessons {
            loose_ends(lesson, &selection, &self.output)
                .iter()
                .for_each(tell);
        }
        if site.runtime.is_none() {
            tell(&NO_RUNTIME);
        }
        print(self.output.display())?;
        Ok(match built.problems.is_empty() {
            true => Status::Fine,
            false => Status::BadInput,
        })
    }
}

fn usual_title(selection: &Selection) -> String {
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
fn loose_ends(
    lesson: &Lesson,
    selection: &Selection,
    site: &Path,
) -> std::collections::BTreeSet<String> {
    let name = &lesson.source.name;
    let note = |to: &Destination| match to {
        Destination::Place {
            lesson: Some(id), ..
        } if selection.lessons.iter().all(|it| it.id != *id) => Some(format!(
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
