use std::collections::BTreeSet;
use std::path::{Component, Path};
use std::sync::Arc;

use unicode_script::UnicodeScript;

use super::report::{Flaw, Report, is_written_in_carom};
use crate::figure::text::has_glyph;
use crate::lesson::document::Link;
use crate::lesson::{
    Block, Content, Destination, Image, Lesson, OpenLesson, Unshown, Words, course, target,
};
use crate::script::{Fault, Span};

pub(super) fn check(open: &OpenLesson, neighbours: &[Arc<Lesson>], report: &mut Report<'_>) {
    let lesson = report.lesson;
    report.file_name(&lesson.id, Span::default());
    for remark in &lesson.remarks {
        report.add(remark.level, &remark.fault);
    }

    let mut characters = BTreeSet::new();
    for listing in lesson.all_blocks().flat_map(Block::listings) {
        characters.extend(listing.code.chars());
    }
    for line in lesson.lines() {
        for (inline, words) in line.iter().zip(open.line(line)) {
            match words {
                Ok(Words::Text(text) | Words::Value { text, .. }) => {
                    characters.extend(text.chars())
                }
                Ok(Words::Code(code)) => characters.extend(code.chars()),
                Ok(Words::Maths { latex, markup, .. }) => {
                    if let Content::Maths {
                        live: Some(live), ..
                    } = inline.content
                    {
                        report.glyphs(&latex, markup, lesson.lives[live].span);
                    }
                }
                Err(Unshown::Own(error)) => report.error(error),
                _ => {}
            }
        }
    }
    missing_glyphs(characters, report);
    for it in lesson.images() {
        image(it, report);
    }

    let mut siblings = None;
    for link in &lesson.links {
        if let Some(fault) = dead(link, lesson, neighbours, &mut siblings) {
            report.fault(fault);
        }
    }
}

fn missing_glyphs(characters: BTreeSet<char>, report: &mut Report<'_>) {
    /// Scripts are all named, however many signs there are.
    const MOST_SIGNS: usize = 20;
    let whole: Span = (0..report.lesson.source.text.len()).into();
    let missing = characters.into_iter().filter(|&it| !has_glyph(it));
    let (signs, letters): (Vec<char>, Vec<char>) =
        missing.partition(|it| is_written_in_carom(it.script()));
    for glyph in letters
        .into_iter()
        .chain(signs.into_iter().take(MOST_SIGNS))
    {
        report.missing_glyph(glyph, whole);
    }
}

fn image(image: &Image, report: &mut Report<'_>) {
    if image.alt.trim().is_empty() {
        let fault = Fault::new(image.span, Flaw::ImageWithoutAlt);
        report.fault(fault.help("describe it between the square brackets, or with `alt=\"…\"`"));
    }
    if let Err(problem) = report
        .lesson
        .read_image(image)
        .and_then(|file| Ok(file.check()?))
    {
        report.fault(image.fault(problem));
    }
}

fn is_beside(lesson: &Lesson, file: &str) -> bool {
    let is_relative = Path::new(file)
        .components()
        .all(|it| !matches!(it, Component::Prefix(_) | Component::RootDir));
    is_relative && Path::new(&lesson.source.name).with_file_name(file).exists()
}

/// `siblings` are the lessons beside this one, which are read only if a link needs them.
fn dead(
    link: &Link,
    lesson: &Lesson,
    neighbours: &[Arc<Lesson>],
    siblings: &mut Option<Vec<Lesson>>,
) -> Option<Fault> {
    let (id, anchor) = match &link.to {
        Destination::Place { lesson, anchor } => (lesson, anchor),
        Destination::File(file) if !is_beside(lesson, file) => {
            return Some(Fault::new(link.span, Flaw::NoSuchFile(file.clone())));
        }
        _ => return None,
    };
    let target = match id {
        None => lesson,
        Some(id) => {
            let read = || match lesson.is_built_in() {
                true => course::course().unwrap_or_default(),
                false => target::readable_lessons(
                    Path::new(&lesson.source.name)
                        .parent()
                        .unwrap_or(Path::new("")),
                ),
            };
            let known = neighbours.iter().map(|it| &**it).find(|it| it.id == *id);
            let Some(target) = known.or_else(|| {
                siblings
                    .get_or_insert_with(read)
                    .iter()
                    .find(|it| it.id == *id)
            }) else {
                return Some(Fault::new(link.span, Flaw::NoSuchLesson(id.clone())));
            };
            target
        }
    };
    let anchor = anchor
        .as_deref()
        .filter(|anchor| !anchor.is_empty() && !target.has_anchor(anchor))?;
    // A figure that has an error has no names, and that is reported already.
    if id.is_none()
        && lesson.figures.iter().any(|it| {
            it.script.is_err() && lesson.source.text[it.code.start..it.code.end].contains(anchor)
        })
    {
        return None;
    }
    let flaw = match id {
        Some(id) => Flaw::NoSuchPlace {
            lesson: id.clone(),
            anchor: anchor.into(),
        },
        None => Flaw::NoSuchAnchor(anchor.into()),
    };
    let headings = target
        .blocks
        .iter()
        .filter_map(|block| target.anchor(block));
    let names = target
        .figures
        .iter()
        .filter_map(|it| it.script.as_deref().ok())
        .flat_map(|script| script.names());
    Some(
        Fault::new(link.span, flaw)
            .suggesting(anchor, headings.chain(names).filter(|name| *name != anchor)),
    )
}
