//! A parsed lesson: the one model that the page, the handout, search and the checker read.

use std::path::Path;
use std::sync::Arc;

use super::decode::Written;
use super::document::{Block, Inline, Link};
use super::equations::Equations;
use super::error::Error;
use super::exercise::Exercise;
use super::fetched::FetchedImages;
use super::fonts::OwnFonts;
use super::remark::Remark;
use super::saved::Saved;
use crate::scene::{Refusal, Scene, Script, Snippet};
use crate::script::{Fault, Kind, Source, Span, suggest};

#[derive(Debug, thiserror::Error)]
#[error("lesson `{lesson}` has no figure called `{name}`; {advice}")]
struct NoSuchFigure {
    lesson: String,
    name: String,
    advice: String,
}

#[derive(Debug, thiserror::Error)]
#[error("lesson `{lesson}` has no exercise called `{name}`; {advice}")]
struct NoSuchExercise {
    lesson: String,
    name: String,
    advice: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    One,
    Two,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// The first page of the built-in course.
    Start,
    /// One of its lessons.
    Course(Part),
    /// Built in too, and listed apart from the lessons.
    Playground,
    /// A file or a link.
    Outside,
}

#[derive(Debug)]
pub struct FigureBlock {
    pub name: String,
    /// Where its opening fence is, and its code.
    pub fence: Span,
    pub code: Span,
    /// Its name, made unique even where two figures wrongly share one. It outlasts edits to the file.
    pub key: String,
    /// Its code, without the indents or quote marks of the Markdown round it.
    pub text: String,
    pub script: Result<Arc<Script>, Fault>,
    /// Present if it is the figure of an exercise. Then its `code` is only a part of its fence.
    pub exercise: Option<Result<Arc<Exercise>, Fault>>,
}

impl FigureBlock {
    /// The figure of an exercise has its numbers from the cases.
    pub(super) fn varies(&self) -> bool {
        let uses_vary = self
            .script
            .as_ref()
            .is_ok_and(|it| it.uses(Kind::Variation));
        uses_vary && self.exercise.is_none()
    }
}

/// Code outside the figures, with the figure whose names it reads.
#[derive(Debug)]
pub struct Bound {
    pub home: Option<usize>,
    pub snippet: Result<Snippet, Fault>,
    pub span: Span,
}

#[derive(Debug)]
pub struct QuestionBlock {
    pub name: String,
    pub fence: Span,
    pub code: Bound,
}

impl QuestionBlock {
    pub(super) fn varies(&self) -> bool {
        self.code
            .snippet
            .as_ref()
            .is_ok_and(|code| code.uses(Kind::Variation))
    }

    /// Those that its answer may depend on.
    pub fn figures_read(&self) -> impl Iterator<Item = usize> {
        let imported = self.code.snippet.iter().flat_map(Snippet::imported_figures);
        let home = self.code.home.filter(|_| self.reads_figure());
        std::collections::BTreeSet::from_iter(imported.chain(home)).into_iter()
    }

    /// The figure to print beside it.
    pub fn diagram(&self) -> Option<usize> {
        self.figure().filter(|_| self.reads_figure())
    }

    pub fn reads_figure(&self) -> bool {
        self.code
            .snippet
            .as_ref()
            .is_ok_and(|code| code.reads_outside())
    }

    /// The figure that its goal is about: one that it names, or else the nearest.
    pub fn figure(&self) -> Option<usize> {
        self.code
            .snippet
            .as_ref()
            .ok()?
            .imported_figures()
            .next()
            .or(self.code.home)
    }
}

/// A parsed lesson. A mistake in one figure or live value is kept in its place, and the rest still works.
#[derive(Debug)]
pub struct Lesson {
    pub id: String,
    pub title: String,
    /// The file as it was saved, and its text as it is read.
    pub written: Written,
    pub source: Arc<Source>,
    pub blocks: Vec<Block>,
    pub figures: Vec<FigureBlock>,
    pub questions: Vec<QuestionBlock>,
    /// The maths and live values in the prose.
    pub lives: Vec<Bound>,
    pub links: Vec<Link>,
    pub equations: Equations,
    /// What seemed wrong as it was read.
    pub remarks: Vec<Remark>,
    /// The moment at which its one figure opens, if it came out of a PNG or a link.
    pub saved: Option<Saved>,
    /// Present when it has no folder to read its images from.
    pub fetched_images: Option<FetchedImages>,
    pub fonts: OwnFonts,
    pub origin: Origin,
}

impl Lesson {
    pub fn is_built_in(&self) -> bool {
        self.origin != Origin::Outside
    }

    /// Every block in reading order, with those that are inside lists and quotes.
    pub fn all_blocks(&self) -> impl Iterator<Item = &Block> {
        self.blocks.iter().flat_map(Block::with_inner)
    }

    /// Every paragraph, heading and cell.
    pub fn lines(&self) -> impl Iterator<Item = &[Inline]> {
        self.all_blocks().flat_map(Block::lines)
    }

    pub fn inlines(&self) -> impl Iterator<Item = &Inline> {
        self.lines().flatten()
    }

    /// What tells it from those of `all` that have its title, if any other does: its id, or else its file.
    pub fn distinction<'a>(&self, all: impl Iterator<Item = &'a Lesson>) -> Option<&str> {
        let twins: Vec<_> = all
            .filter(|it| it.title == self.title && !std::ptr::eq(*it, self))
            .collect();
        let shares_id = twins.iter().any(|it| it.id == self.id);
        (!twins.is_empty()).then_some(if shares_id {
            &self.source.name
        } else {
            &self.id
        })
    }

    /// Whether anything in it uses `vary`.
    pub fn has_versions(&self) -> bool {
        self.figures.iter().any(FigureBlock::varies)
            || self.questions.iter().any(QuestionBlock::varies)
    }

    /// Whether the question has other numbers in each version, of its own or from a figure.
    pub fn question_varies(&self, question: usize) -> bool {
        let block = &self.questions[question];
        block.varies() || block.figures_read().any(|it| self.figures[it].varies())
    }

    pub fn is_level(&self, figure: usize) -> bool {
        self.figures[figure]
            .script
            .as_ref()
            .is_ok_and(|script| script.is_level())
    }

    /// The exercise that this figure belongs to, if there is one and it has no error.
    pub fn exercise(&self, figure: usize) -> Option<&Arc<Exercise>> {
        self.figures[figure].exercise.as_ref()?.as_ref().ok()
    }

    pub fn exercise_named(&self, name: &str) -> Result<&Arc<Exercise>, Error> {
        let mut blocks = self.figures.iter().filter(|it| it.name == name);
        let Some(exercise) = blocks.find_map(|it| it.exercise.as_ref()) else {
            return Err(Error::new(NoSuchExercise {
                lesson: self.id.clone(),
                name: name.into(),
                advice: suggest(name, self.exercises().map(|it| &*self.figures[it].name)),
            }));
        };
        exercise.as_ref().map_err(|fault| self.error(fault))
    }

    /// The indices of the figures that belong to exercises.
    pub fn exercises(&self) -> impl Iterator<Item = usize> {
        (0..self.figures.len()).filter(|&figure| self.figures[figure].exercise.is_some())
    }

    pub fn figure_index(&self, name: &str) -> Result<usize, Error> {
        self.figures
            .iter()
            .position(|figure| figure.name == name)
            .ok_or_else(|| {
                let known = self.figures.iter().map(|figure| figure.name.as_str());
                Error::new(NoSuchFigure {
                    lesson: self.id.clone(),
                    name: name.into(),
                    advice: suggest(name, known),
                })
            })
    }

    /// The figure as it opens.
    pub fn scene(&self, figure: usize) -> Result<Scene, Error> {
        self.scene_with_patience(figure, None)
    }

    pub(super) fn interactive_scene(&self, figure: usize) -> Result<Scene, Error> {
        let mut scene = self.scene_with_patience(figure, Some(Scene::A_FRAMES_PATIENCE))?;
        if self.saved.is_none() {
            scene.hold_back_stages();
        }
        Ok(scene)
    }

    fn scene_with_patience(&self, figure: usize, patience: Option<u64>) -> Result<Scene, Error> {
        let mut scene = self.figures[figure]
            .script
            .clone()
            .and_then(|script| Scene::new(script, patience))
            .map_err(|fault| self.error(&fault))?;
        if let Some(saved) = &self.saved {
            saved
                .scene
                .restore(&mut scene)
                .map_err(|refusal| self.refusal(refusal))?;
            scene.open_as_it_is();
        }
        Ok(scene)
    }

    pub fn error(&self, fault: &Fault) -> Error {
        Error::at(&self.source, fault)
    }

    pub fn refusal(&self, refusal: Refusal) -> Error {
        match refusal {
            Refusal::Fault(fault) => self.error(&fault),
            other => Error::new(other),
        }
    }
}

/// The file's name without the number in front and the extension. It is safe to use as a folder's name.
pub fn id_of(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let after_number = stem.trim_start_matches(|c: char| c.is_ascii_digit());
    let name = after_number.trim_start_matches(['-', '_', '.', ' ']);
    let is_numbered =
        after_number.len() < stem.len() && name.len() < after_number.len() && !name.is_empty();
    let id = if is_numbered { name } else { &stem };
    if id.chars().all(|c| c == '.') {
        "lesson".into()
    } else {
        id.into()
    }
}
