//! Present: a lesson slide by slide, with its figures still live.

mod backdrop;
mod strip;

use std::sync::{Arc, Weak};

use backdrop::Backdrop;
use egui::{Key, Ui};
use strip::Pressed;

use super::card::Framing;
use super::fitted::{FittedCard, obey_clicker};
use super::page::Page;
use crate::lesson::{Lesson, Shows, Slide, Task};
use crate::scene::{Edit, Scene};
use crate::session::{Act, Session, Way};

pub struct Present {
    slides: Vec<Slide>,
    current: usize,
    /// The version of the lesson that those are of.
    lesson: Weak<Lesson>,
    backdrop: Backdrop,
    card: Option<FittedCard>,
    /// The figure in which this slide has shown a goal's solution.
    solved: Option<usize>,
}

impl Present {
    /// It starts at the first slide of what the reader was reading.
    pub fn start(session: &mut Session) -> Self {
        let lesson = Arc::clone(session.reading().lesson());
        let mut present = Self {
            slides: session.reading().document().open().slides(),
            current: 0,
            lesson: Arc::downgrade(&lesson),
            backdrop: Backdrop::default(),
            card: None,
            solved: None,
        };
        let block = lesson.block_at(&session.progress.place(&lesson));
        let before = present
            .slides
            .iter()
            .map(|it| it.block)
            .filter(|&it| it <= block)
            .max();
        let first = present
            .slides
            .iter()
            .position(|it| Some(it.block) == before);
        present.go_to(first.unwrap_or(0), session);
        present
    }

    /// A solution that has been shown is taken back.
    pub fn end(&mut self, session: &mut Session) {
        let Some(figure) = self.solved.take() else {
            return;
        };
        if session
            .reading()
            .document()
            .scene(figure)
            .is_some_and(Scene::is_demonstration)
        {
            session.act(figure, Act::Go(Way::Undo));
        }
    }

    fn go_to(&mut self, index: usize, session: &mut Session) {
        self.end(session);
        self.current = index.min(self.slides.len() - 1);
        let slide = &self.slides[self.current];
        let lesson = Arc::clone(session.reading().lesson());
        session
            .progress
            .record_place(&lesson, lesson.place_of(slide.block));

        let (figure, stage) = match slide.shows {
            Shows::Figure { figure, stage } => (Some(figure), Some(stage)),
            Shows::Question {
                question, stage, ..
            } => (lesson.questions[question].diagram(), stage),
            _ => (None, None),
        };
        self.card.take_if(|card| Some(card.figure) != figure);
        let Some(figure) = figure else {
            return;
        };
        let card = self.card.get_or_insert_with(|| FittedCard::new(figure));
        let Some(mut remote) = card.remote(session) else {
            return;
        };
        let last = remote.scene().stages().len();
        remote.send(Act::Edit(Edit::Stage(stage.filter(|&it| it < last))));
        if let Shows::Question {
            question,
            is_answered: true,
            ..
        } = slide.shows
            && let Ok(question) = remote.document().open().question(question)
            && let Task::Reach {
                is_met: false,
                solution: Some(solution),
            } = question.task
        {
            remote.send(Act::Show(Edit::Show(solution)));
            self.solved = Some(figure);
        }
    }

    /// The file may be saved in the middle of a lecture.
    fn follow_lesson(&mut self, session: &mut Session) {
        let lesson = Arc::downgrade(session.reading().lesson());
        if self.lesson.ptr_eq(&lesson) {
            return;
        }
        self.lesson = lesson;
        self.backdrop = Backdrop::default();
        let slides = session.reading().document().open().slides();
        if slides != self.slides {
            self.slides = slides;
            self.solved = None;
            self.card = None;
            self.go_to(self.current, session);
        }
    }

    /// Returns whether it stays open.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        page: &mut Page,
        session: &mut Session,
        had_focus: bool,
    ) -> bool {
        self.follow_lesson(session);
        let (screen, foot) = strip::split(ui);
        let slide = &self.slides[self.current];
        let hole = self
            .backdrop
            .paint(ui, screen, session.reading().document().open(), slide);
        if let (Some(card), Some(hole)) = (&mut self.card, hole) {
            let hides_working = matches!(
                slide.shows,
                Shows::Question {
                    is_answered: false,
                    ..
                }
            );
            card.show(
                ui,
                hole,
                Framing::Presented { hides_working },
                page,
                session,
            );
        }

        let mut steps = self.keys(ui, session, had_focus);
        match strip::show(ui, foot, self.current, self.slides.len()) {
            Some(Pressed::Close) => return false,
            Some(Pressed::Step(by)) => steps += by,
            None => {}
        }
        let wanted = self
            .current
            .saturating_add_signed(steps)
            .min(self.slides.len() - 1);
        if wanted != self.current {
            self.go_to(wanted, session);
            ui.ctx().request_repaint();
        }
        true
    }

    /// How many slides on they ask to go.
    fn keys(&self, ui: &Ui, session: &mut Session, had_focus: bool) -> isize {
        let mut remote = self.card.as_ref().and_then(|card| card.remote(session));
        let mut steps = obey_clicker(ui, had_focus, remote.as_mut());
        let count = self.slides.len() as isize;
        let moves = [
            (Key::Space, 1),
            (Key::ArrowDown, 1),
            (Key::ArrowUp, -1),
            (Key::End, count),
            (Key::Home, -count),
        ];
        for (key, by) in moves.into_iter().filter(|_| !had_focus) {
            steps += by * ui.input(|input| input.num_presses(key)) as isize;
        }
        steps
    }
}
