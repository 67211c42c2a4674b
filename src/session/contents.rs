//! The open lessons as a table of contents.

use super::reading::Tally;
use super::visit::Session;
use crate::lesson::{Origin, Part};

pub struct Listed<'a> {
    /// The name of the group that starts here, if one does.
    pub group: Option<&'static str>,
    pub number: Option<usize>,
    pub title: &'a str,
    /// What tells it from others with its title.
    pub aside: Option<&'a str>,
    pub tally: Tally,
}

/// What stands over the pages that have this origin. `is_first` if the list starts with them.
fn group_name(origin: Origin, is_first: bool) -> Option<&'static str> {
    Some(match origin {
        Origin::Start => return None,
        Origin::Course(Part::One) => "Part one: one ball",
        Origin::Course(Part::Two) => "Part two: whole games",
        Origin::Playground => "Playgrounds",
        Origin::Outside if is_first => "Lessons",
        Origin::Outside => "More lessons",
    })
}

/// One entry for each reading, in their order.
pub fn contents(session: &Session) -> Vec<Listed<'_>> {
    let readings = session.readings();
    let mut numbers = 1..;
    let mut entries = Vec::new();
    for (index, reading) in readings.iter().enumerate() {
        let lesson = reading.lesson();
        let starts_group = index == 0 || lesson.origin != readings[index - 1].lesson().origin;
        let is_numbered = match lesson.origin {
            Origin::Course(_) => true,
            Origin::Outside => !readings[0].lesson().is_built_in(),
            Origin::Start | Origin::Playground => false,
        };
        entries.push(Listed {
            group: group_name(lesson.origin, index == 0).filter(|_| starts_group),
            number: is_numbered.then(|| numbers.next()).flatten(),
            title: &lesson.title,
            aside: session.distinction(index),
            tally: reading.tally(&session.progress),
        });
    }
    entries
}
