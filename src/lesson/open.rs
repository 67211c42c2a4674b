//! A lesson being read: its scenes, and the prose that depends on them.

use std::cell::OnceCell;
use std::sync::Arc;

use super::error::Error;
use super::model::{Bound, Lesson};
use super::question::Question;
use super::saved::Saved;
use super::seeds::{no_version, seeds};
use crate::scene::{Neighbours, QuestionPart, Scene, Snippet};
use crate::script::{Source, Value};

/// Why a live value, some maths or a question cannot be shown.
#[derive(Clone, Debug)]
pub enum Unshown {
    Own(Error),
    /// The figure that it reads has this error, which is shown in the figure's own place.
    Figure(Error),
}

impl Unshown {
    pub fn own(self) -> Option<Error> {
        match self {
            Self::Own(error) => Some(error),
            Self::Figure(_) => None,
        }
    }
}

impl From<Unshown> for Error {
    fn from((Unshown::Own(error) | Unshown::Figure(error)): Unshown) -> Self {
        error
    }
}

pub struct OpenLesson {
    pub lesson: Arc<Lesson>,
    /// Each starts when it is first needed.
    scenes: Vec<OnceCell<Result<Scene, Error>>>,
    is_interactive: bool,
    /// That of a worksheet, if `vary` is to draw numbers.
    pub(super) version: Option<u32>,
}

impl OpenLesson {
    pub fn new(lesson: Arc<Lesson>) -> Self {
        Self {
            scenes: lesson.figures.iter().map(|_| OnceCell::new()).collect(),
            lesson,
            is_interactive: false,
            version: None,
        }
    }

    /// For a window, which must never wait long: its scenes take a long jump in time a piece at a time.
    pub fn interactive(lesson: Arc<Lesson>) -> Self {
        Self {
            is_interactive: true,
            ..Self::new(lesson)
        }
    }

    pub fn scene(&self, figure: usize) -> Result<&Scene, &Error> {
        let start = || {
            if self.is_interactive {
                self.lesson.interactive_scene(figure)
            } else {
                self.lesson.scene(figure)
            }
        };
        self.scenes[figure].get_or_init(start).as_ref()
    }

    /// Has the figure come to this, or else start afresh when it is next needed.
    pub(super) fn replace(&mut self, figure: usize, scene: Option<Result<Scene, Error>>) {
        self.scenes[figure] = scene.map_or_else(OnceCell::new, OnceCell::from);
    }

    /// The scene of each figure that has started, with its index.
    pub fn into_scenes(self) -> impl Iterator<Item = (usize, Scene)> {
        self.scenes
            .into_iter()
            .enumerate()
            .filter_map(|(index, scene)| Some((index, scene.into_inner()?.ok()?)))
    }

    pub fn scene_mut(&mut self, figure: usize) -> Result<&mut Scene, Error> {
        self.scene(figure).ok();
        let started = self.scenes[figure]
            .get_mut()
            .expect("it has just been started");
        started.as_mut().map_err(|error| error.clone())
    }

    /// The figure's scene, if it has been needed and has no error.
    pub fn started(&self, figure: usize) -> Option<&Scene> {
        self.scenes[figure].get()?.as_ref().ok()
    }

    /// `scene` must have been made from the figure's code.
    pub fn put(&mut self, figure: usize, mut scene: Scene) {
        scene.move_to(self.lesson.figures[figure].code.start);
        self.scenes[figure] = Ok(scene).into();
    }

    /// The figure that was saved and its scene at that moment, if the lesson still has that very figure.
    pub fn restored(&self, saved: &Saved) -> Option<(usize, Scene)> {
        let figure = self.lesson.figure_index(&saved.figure).ok()?;
        let mut scene = self.lesson.interactive_scene(figure).ok()?;
        if scene.script().source != saved.scene.source
            || scene.script().macros.latex() != saved.macros
        {
            return None;
        }
        saved.scene.restore(&mut scene).ok()?;
        Some((figure, scene))
    }

    /// The lesson with what was done in these saved scenes done to its own figures, whatever code they were saved with.
    /// There is none if a figure will not take that, breaks a `require` by it, or would take too long.
    pub fn replayed(&self, scenes: &[Saved]) -> Option<Self> {
        /// A few seconds' work.
        const PATIENCE: u64 = 300_000_000;
        let mut replayed = Self::new(Arc::clone(&self.lesson));
        for saved in scenes {
            let figure = self.lesson.figure_index(&saved.figure).ok()?;
            let mut scene = self.scene(figure).ok()?.detached_with(PATIENCE);
            saved.scene.replay(&mut scene).ok()?;
            if scene.clock().bound_for().is_some() || scene.unmet().is_some() {
                return None;
            }
            replayed.put(figure, scene);
        }
        Some(replayed)
    }

    fn run(&self, bound: &Bound, seed: Option<f64>) -> Result<(Value, Vec<QuestionPart>), Unshown> {
        let home = bound.home.map(|figure| self.scene(figure));
        let ran = bound
            .snippet
            .as_ref()
            .map_err(Clone::clone)
            .and_then(|snippet| {
                snippet.evaluate_variant(
                    home.and_then(Result::ok),
                    |figure| self.scene(figure).ok(),
                    seed,
                )
            });
        ran.map_err(|fault| match home {
            Some(Err(error)) => Unshown::Figure(error.clone()),
            _ => Unshown::Own(self.lesson.error(&fault)),
        })
    }

    /// The text of a live value, or the LaTeX of some maths, with the current numbers. Those that
    /// were rounded are still marked so.
    pub(super) fn live_text(&self, live: usize) -> Result<String, Unshown> {
        match self.run(&self.lesson.lives[live], None)? {
            (Value::Text(text), _) => Ok(text.to_string()),
            (other, _) => Ok(other.to_string()),
        }
    }

    /// The question as it is in the notebook, or on the version of a worksheet that has been set.
    pub fn question(&self, question: usize) -> Result<Question, Unshown> {
        let Some(version) = self.version else {
            return self.drawn_question(question, None);
        };
        self.first_allowed(question, seeds(version, question))
    }

    /// The question with the first of these seeds whose numbers its `require` lines allow.
    pub(super) fn first_allowed(
        &self,
        question: usize,
        seeds: impl Iterator<Item = f64>,
    ) -> Result<Question, Unshown> {
        let block = &self.lesson.questions[question];
        let mut site = block.fence;
        for seed in seeds.take(if block.varies() { usize::MAX } else { 1 }) {
            let drawn = self.drawn_question(question, Some(seed))?;
            match &drawn.unmet {
                Some(unmet) => site = unmet.site,
                None => return Ok(drawn),
            }
        }
        Err(Unshown::Own(self.lesson.error(&no_version(site))))
    }

    fn drawn_question(&self, question: usize, seed: Option<f64>) -> Result<Question, Unshown> {
        let block = &self.lesson.questions[question];
        Question::from_parts(self.run(&block.code, seed)?.1, block.fence)
            .map_err(|fault| Unshown::Own(self.lesson.error(&fault)))
    }

    /// Evaluates an expression that is no part of the lesson, with the names of figure `home`.
    pub fn evaluate(&self, expression: &Source, home: Option<usize>) -> Result<Value, Error> {
        let figures = &self.lesson.figures;
        let script = |figure: usize| {
            let running = self.started(figure).map(Scene::script);
            running.or(figures[figure].script.as_deref().ok())
        };
        let by_name = |name: &str| {
            let index = figures.iter().position(|figure| figure.name == name)?;
            Some((index, script(index)?))
        };
        let scene = home
            .map(|figure| self.scene(figure))
            .transpose()
            .map_err(Error::clone)?;
        // Counting on from the lesson's end tells a fault in the expression from one in a function that it calls.
        let offset = self.lesson.source.text.len() + 1;
        let report = |mut fault: crate::script::Fault| match fault.span.start.checked_sub(offset) {
            Some(start) => {
                fault.span = (start..fault.span.end - offset).into();
                let source = Source {
                    name: expression.name.clone(),
                    text: expression.text.clone(),
                };
                Error::at(&Arc::new(source), &fault)
            }
            None => self.lesson.error(&fault),
        };
        let neighbours = Neighbours {
            language: crate::worlds::language(),
            home: home.and_then(script),
            by_name: &by_name,
        };
        let snippet = Snippet::expression(&expression.text, offset, neighbours).map_err(report)?;
        snippet
            .imported_figures()
            .try_for_each(|figure| self.scene(figure).map(drop).map_err(Error::clone))?;
        Ok(snippet
            .evaluate(scene, |figure| self.scene(figure).ok())
            .map_err(report)?
            .0)
    }
}
