//! The lessons that are built into the program.

use std::path::Path;

use super::error::Error;
use super::model::{Lesson, Origin, id_of};

macro_rules! embedded {
    ($($file:literal),* $(,)?) => {
        [$((concat!("lessons/", $file), include_str!(concat!("../../lessons/", $file)))),*]
    };
}

const LESSONS: &[(&str, &str)] = &embedded![
    "01-euler.md",
    "02-dot-product.md",
    "03-closest-point.md",
    "04-circle-polygon.md",
    "05-polar-hitbox.md",
    "06-plane-line.md",
];

const PLAYGROUNDS: &[(&str, &str)] = &embedded![
    "07-balls-and-walls.md",
    "08-infinite-loop.md",
    "09-round-planet.md",
    "10-ball-track.md",
    "11-workbench.md",
];

/// Each file's name with its text.
pub(super) fn files() -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    LESSONS.iter().chain(PLAYGROUNDS)
}

pub fn course() -> Result<Vec<Lesson>, Error> {
    files().map(|(file, text)| parse(file, text)).collect()
}

pub(super) fn ids() -> impl Iterator<Item = String> {
    files().map(|(file, _)| id_of(Path::new(file)))
}

pub(super) fn built_in(id: &str) -> Option<Result<Lesson, Error>> {
    files()
        .find(|(file, _)| id_of(Path::new(file)) == id)
        .map(|(file, text)| parse(file, text))
}

fn parse(file: &str, text: &str) -> Result<Lesson, Error> {
    let is_lesson = LESSONS.iter().any(|(name, _)| *name == file);
    Ok(Lesson {
        origin: if is_lesson {
            Origin::Course
        } else {
            Origin::Playground
        },
        ..Lesson::parse(file, text)?
    })
}
