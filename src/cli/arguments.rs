//! Arguments that several commands read in the same way.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::output::tell;
use crate::lesson::{Error, Lesson, Saved, Selection};

#[derive(Debug, thiserror::Error)]
#[error("there is no such choice")]
struct NoSuchChoice;

/// Reads one of `all` by its name.
pub fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    all: [T; N],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.map(name)).try_map(move |typed| {
        all.into_iter()
            .find(|&it| name(it) == typed)
            .ok_or(NoSuchChoice)
    })
}

/// What a TARGET names, after passing on any warning about it.
pub fn select(target: Option<&str>) -> Result<Selection, Error> {
    let selection = Selection::find(target)?;
    if !selection.passed_over.0.is_empty() {
        tell(&format!("note: {}", selection.passed_over));
    }
    for problem in selection.lessons.iter().flat_map(|it| &it.fonts.problems) {
        tell(&format!("warning: {}", problem.message()));
    }
    let differs = |lesson: &Lesson| {
        lesson.saved.is_some()
            && lesson
                .scene(0)
                .is_ok_and(|it| crate::scene::StoredScene::has_diverged(&it))
    };
    if selection.lessons.iter().any(|lesson| differs(lesson)) {
        tell(&format!("warning: {}", Saved::DIFFERS));
    }
    Ok(selection)
}
