//! The lessons that are built into the program.

use std::path::Path;

use super::error::Error;
use super::model::{Lesson, Origin, Part, id_of};

/// A page as it is built in.
pub(super) struct File {
    pub name: &'static str,
    text: &'static str,
    origin: Origin,
}

macro_rules! embedded {
    ($($origin:expr => [$($file:literal),* $(,)?]),* $(,)?) => {
        [$($(File {
            name: concat!("lessons/", $file),
            text: include_str!(concat!("../../lessons/", $file)),
            origin: $origin,
        },)*)*]
    };
}

pub(super) static FILES: &[File] = &embedded![
    Origin::Start => ["00-start.md"],
    Origin::Course(Part::One) => [
        "01-euler.md",
        "02-dot-product.md",
        "03-closest-point.md",
        "04-circle-polygon.md",
        "05-polar-hitbox.md",
        "06-plane-line.md",
    ],
    Origin::Course(Part::Two) => [
        "07-two-bodies.md",
        "08-sweeps.md",
        "09-platformer.md",
        "10-separating-axes.md",
        "11-spin-and-friction.md",
        "12-stacks-and-joints.md",
    ],
    Origin::Playground => [
        "13-pinball.md",
        "14-balls-and-walls.md",
        "15-infinite-loop.md",
        "16-round-planet.md",
        "17-ball-track.md",
        "18-workbench.md",
    ],
];

impl File {
    fn id(&self) -> String {
        id_of(Path::new(self.name))
    }

    fn parse(&self) -> Result<Lesson, Error> {
        Ok(Lesson {
            origin: self.origin,
            ..Lesson::parse(self.name, self.text)?
        })
    }
}

pub fn course() -> Result<Vec<Lesson>, Error> {
    FILES.iter().map(File::parse).collect()
}

pub(super) fn ids() -> impl Iterator<Item = String> {
    FILES.iter().map(File::id)
}

pub fn built_in(id: &str) -> Option<Result<Lesson, Error>> {
    FILES.iter().find(|file| file.id() == id).map(File::parse)
}
