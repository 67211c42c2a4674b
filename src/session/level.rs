//! The name under which the best score of a level is kept.

use crate::lesson::Lesson;
use crate::scene::digest;
use crate::worlds::Draft;

/// Calls that change nothing about how a level plays.
const TRIMMINGS: [&str; 4] = ["alt", "view", "state", "text"];

/// A teacher's lesson may have the same id as one of ours.
pub fn lesson_key(lesson: &Lesson) -> String {
    key_of_id(&lesson.id, lesson.is_built_in())
}

pub fn key_of_id(id: &str, is_built_in: bool) -> String {
    if is_built_in {
        id.into()
    } else {
        format!("file:{id}")
    }
}

/// The key of a question, or of a level as it is built in.
pub fn plain_key(lesson: &Lesson, name: &str) -> String {
    format!("{}#{name}", lesson_key(lesson))
}

/// It stays the same when only the comments, the spacing or the trimmings of the code change.
pub fn fingerprint(code: &str) -> String {
    let mut draft = Draft::new(code);
    draft.remove_calls(|call| TRIMMINGS.contains(&call.callee.as_str()));
    let lines = draft.code().lines();
    let statements = lines.flat_map(|line| line.bytes().take_while(|&byte| byte != b'#'));
    digest(statements.filter(|byte| !byte.is_ascii_whitespace()))
}

/// A score belongs to the layout that it was won on. Two files may have one name, and a level
/// can be edited, so any but a built-in level is also known by a fingerprint of its code.
pub fn level_key(original: &Lesson, lesson: &Lesson, figure: usize) -> String {
    let block = &lesson.figures[figure];
    let key = plain_key(lesson, &block.name);
    let own = fingerprint(&block.text);
    if original.is_built_in() && fingerprint(&original.figures[figure].text) == own {
        key
    } else {
        format!("{key}@{own}")
    }
}

/// What a level's key ends with, however the lesson came.
pub fn level_fingerprint(lesson: &Lesson, figure: usize) -> String {
    fingerprint(&lesson.figures[figure].text)
}

/// Where some levels have a par, one with none is a place to build in, and nothing to solve.
pub fn counted_levels(lesson: &Lesson) -> Vec<usize> {
    let has_par = |&figure: &usize| Draft::new(&lesson.figures[figure].text).par().is_some();
    let levels = (0..lesson.figures.len()).filter(|&it| lesson.is_level(it));
    let (with_par, without): (Vec<_>, Vec<_>) = levels.partition(has_par);
    if with_par.is_empty() {
        without
    } else {
        with_par
    }
}
