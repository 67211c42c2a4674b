//! Compiles a document's code, and works out which figure each name in the prose belongs to.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::path::Path;
use std::sync::Arc;

use super::decode::Written;
use super::document::{Block, Content, Destination, Link, decoded};
use super::equations::Equations;
use super::exercise::Exercise;
use super::fonts::OwnFonts;
use super::markdown::{Code, Document, Fenced, Language, Position, Section};
use super::model::{Bound, FigureBlock, Lesson, Origin, QuestionBlock, id_of};
use super::remark::{Oddity, Remark};
use crate::figure::text::Definitions;
use crate::scene::{Neighbours, Script, Snippet};
use crate::script::{Fault, Source, is_file_safe_name};
use crate::worlds;

/// What is wrong with the name of a figure or a question.
#[derive(Debug, thiserror::Error)]
enum BadName {
    #[error("this {0} has no name")]
    Absent(&'static str),
    #[error("this cannot name a {0}")]
    Unsafe(&'static str),
    #[error("there is already a {0} called `{1}`")]
    Taken(&'static str, String),
}

pub fn lesson(
    written: Written,
    source: Arc<Source>,
    mut document: Document,
    fonts: OwnFonts,
) -> Lesson {
    let mut definitions = Definitions::default();
    definitions.fonts = fonts.usable.clone();
    let mut equations = Equations::default();
    for (live, (language, code)) in document.lives.iter().enumerate() {
        if *language == Language::Maths {
            definitions.add_those_of(&code.text, code.offset);
            equations.add(live, &code.text);
        }
    }

    let id = id_of(Path::new(&source.name));
    let mut namesakes = BTreeMap::new();
    let mut taken = BTreeSet::new();
    let compile = |fenced: &Fenced| {
        let named = check_name(fenced, "figure", &mut taken);
        let Code { text, offset, .. } = &fenced.code;
        let read = || Exercise::read(fenced, &definitions).map(Arc::new);
        let exercise = fenced
            .is_exercise
            .then(|| named.clone().and_then(|()| read()));
        let script = named.and_then(|()| {
            if let Some(exercise) = exercise.clone() {
                return exercise?.opening_figure();
            }
            let mut script = Script::compile(worlds::language(), text, *offset)?;
            script.macros = definitions.used_by(text, *offset);
            Ok(script)
        });
        let code = match &exercise {
            Some(Ok(exercise)) => exercise.picture_span(),
            _ => (*offset..offset + text.len()).into(),
        };
        let count = namesakes.entry(fenced.name.clone()).or_insert(0);
        *count += 1;
        FigureBlock {
            key: match count {
                1 => fenced.name.clone(),
                _ => format!("{}#{count}", fenced.name),
            },
            text: fenced.plain.clone(),
            name: fenced.name.clone(),
            fence: fenced.fence,
            code,
            exercise,
            script: script.map(Arc::new),
        }
    };
    let figures: Vec<FigureBlock> = document.figures.iter().map(compile).collect();
    let positions = document
        .figures
        .iter()
        .map(|fenced| fenced.code.position)
        .collect();
    let by_name = figures
        .iter()
        .enumerate()
        .rev()
        .map(|(index, figure)| (figure.name.as_str(), index))
        .collect();
    let finder = Finder {
        figures: &figures,
        positions,
        sections: &document.sections,
        definitions: &definitions,
        by_name,
    };

    let mut taken = BTreeSet::new();
    let questions = document.questions.iter().map(|fenced| {
        let bound = finder.bind(Language::Question, &fenced.code);
        let code = Bound {
            snippet: check_name(fenced, "question", &mut taken).and(bound.snippet),
            ..bound
        };
        QuestionBlock {
            name: fenced.name.clone(),
            fence: fenced.fence,
            code,
        }
    });
    let questions = questions.collect();
    let lives: Vec<Bound> = document
        .lives
        .iter()
        .map(|(language, code)| finder.bind(*language, code))
        .collect();
    let links = document
        .links
        .iter()
        .map(|it| Link {
            to: finder.destination(&it.text, it.position),
            span: it.span,
        })
        .collect();
    document
        .remarks
        .extend(restore_code(&mut document.blocks, &lives, &document.lives));
    let title = document.title.unwrap_or_else(|| id.clone());
    Lesson {
        id,
        title,
        written,
        source,
        blocks: document.blocks,
        figures,
        questions,
        lives,
        links,
        equations,
        remarks: document.remarks,
        saved: None,
        fetched_images: None,
        fonts,
        origin: Origin::Outside,
    }
}

/// `=A1*2` and `=>` start as live values do. With no space after the sign, what does not compile is code.
fn restore_code(
    blocks: &mut [Block],
    lives: &[Bound],
    written: &[(Language, Code)],
) -> Vec<Remark> {
    let mut remarks = Vec::new();
    let mut restore = |content: &mut Content| {
        let Content::Value(live) = *content else {
            return;
        };
        let (_, Code { text, .. }) = &written[live];
        if let Err(fault) = &lives[live].snippet
            && !text.starts_with(char::is_whitespace)
        {
            *content = Content::Code(format!("={text}"));
            // Beside a figure, it may be a live value with a slip in it.
            if lives[live].home.is_some() && fault.help.is_some() {
                remarks.push(Oddity::NotAValue(fault.clone()).at(fault.span));
            }
        }
    };
    for block in blocks {
        block.change_words(&mut restore);
    }
    remarks
}

/// Names that differ only in case would share a file on some systems, so they count as the same.
fn check_name(
    fenced: &Fenced,
    kind: &'static str,
    taken: &mut BTreeSet<String>,
) -> Result<(), Fault> {
    let Fenced { name, fence, .. } = fenced;
    if name.is_empty() {
        Err(Fault::new(*fence, BadName::Absent(kind)).help(format!("write one after `{kind}`")))
    } else if !is_file_safe_name(name) || name.contains(' ') {
        Err(Fault::new(*fence, BadName::Unsafe(kind))
            .help("use up to 64 letters, digits, `_` and `-`"))
    } else if !taken.insert(name.to_lowercase()) {
        Err(Fault::new(*fence, BadName::Taken(kind, name.clone())))
    } else {
        Ok(())
    }
}

struct Finder<'a> {
    figures: &'a [FigureBlock],
    positions: Vec<Position>,
    sections: &'a [Section],
    definitions: &'a Definitions,
    by_name: BTreeMap<&'a str, usize>,
}

impl Finder<'_> {
    fn script(&self, figure: usize) -> Option<&Script> {
        // The code of an exercise's figure changes with the student's, so prose cannot be bound to it.
        let block = &self.figures[figure];
        block
            .script
            .as_deref()
            .ok()
            .filter(|_| block.exercise.is_none())
    }

    /// The section, then the one that it is part of, and so on out to the whole lesson.
    fn enclosing(&self, section: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(section), |&section| {
            (section != 0).then(|| self.sections[section].parent)
        })
    }

    /// The figures just before and after `position`, nearest first, from the innermost section that has either.
    /// The one after wins a tie, since prose usually introduces a figure, unless the code `looks_back`, as a question does.
    fn nearest(&self, position: Position, looks_back: bool) -> Vec<usize> {
        let split = self
            .positions
            .partition_point(|figure| figure.block < position.block);
        // The figure of an exercise is no part of the prose round it.
        let is_plain = |&figure: &usize| self.figures[figure].exercise.is_none();
        let next = (split..self.positions.len()).find(is_plain);
        let mut both: Vec<usize> = next.into_iter().chain((0..split).rfind(is_plain)).collect();
        both.sort_by_key(|&figure| {
            (
                self.positions[figure].block.abs_diff(position.block),
                looks_back && Some(figure) == next,
            )
        });
        let within = |section: usize| {
            let is_within = |&figure: &usize| {
                self.enclosing(self.positions[figure].section)
                    .any(|it| it == section)
            };
            both.iter().copied().filter(is_within).collect::<Vec<_>>()
        };
        self.enclosing(position.section)
            .map(within)
            .find(|figures| !figures.is_empty())
            .unwrap_or_default()
    }

    fn bind(&self, language: Language, code: &Code) -> Bound {
        let by_name = |name: &str| {
            self.by_name
                .get(name)
                .and_then(|&index| Some((index, self.script(index)?)))
        };
        let compile = match language {
            Language::Maths => Snippet::maths,
            Language::Value => Snippet::value,
            Language::Question => Snippet::question,
        };
        let span = (code.offset..code.offset + code.text.len()).into();
        let attempt = |home: Option<usize>| {
            let neighbours = Neighbours {
                language: worlds::language(),
                home: home.and_then(|figure| self.script(figure)),
                by_name: &by_name,
            };
            let mut snippet = compile(&code.text, code.offset, neighbours);
            if let Ok(snippet) = &mut snippet {
                snippet.macros = self.definitions.used_by(&code.text, code.offset);
            }
            Bound {
                home,
                snippet,
                span,
            }
        };
        if language == Language::Maths && !code.text.contains("\\val") {
            return attempt(None);
        }
        let nearest = self.nearest(code.position, language == Language::Question);
        let first = attempt(nearest.first().copied());
        match nearest
            .get(1)
            .filter(|_| first.snippet.is_err())
            .map(|&other| attempt(Some(other)))
        {
            Some(second) if second.snippet.is_ok() => second,
            _ => first,
        }
    }

    fn destination(&self, address: &str, position: Position) -> Destination {
        let lower = address.to_lowercase();
        if ["https://", "http://", "mailto:"]
            .iter()
            .any(|scheme| lower.starts_with(scheme))
        {
            return Destination::Web(address.to_owned());
        }
        let (file, anchor) = match address.split_once('#') {
            Some((file, anchor)) => (decoded(file), Some(decoded(anchor))),
            None => (decoded(address), None),
        };
        let anchor = anchor.as_deref();
        // A site builder turns a lesson into a page, so a link may call it either.
        let is_lesson = |kind: &OsStr| {
            ["md", "markdown", "html", "htm"]
                .iter()
                .any(|it| kind.eq_ignore_ascii_case(it))
        };
        if !Path::new(&file).extension().is_none_or(is_lesson) {
            return Destination::File(file);
        }
        if let Some(anchor) = anchor.filter(|_| file.is_empty()) {
            let (figures, name) = match anchor.split_once('.') {
                Some((figure, name)) => (
                    self.by_name.get(figure).copied().into_iter().collect(),
                    name,
                ),
                None => (self.nearest(position, false), anchor),
            };
            if let Some(figure) = figures
                .into_iter()
                .find(|&it| self.script(it).is_some_and(|script| script.defines(name)))
            {
                return Destination::Tie {
                    figure,
                    name: name.to_owned(),
                };
            }
        }
        Destination::Place {
            lesson: (!file.is_empty()).then(|| id_of(Path::new(&file))),
            anchor: anchor.map(str::to_owned),
        }
    }
}
