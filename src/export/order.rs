//! Everything that the window's dialog asks for, in a form that can be handed to another thread.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Deck, Export, HandIns, Handout, Made, Progress, Quiz, Subject, marks};
use crate::lesson::{Error, Lesson, Selection};
use crate::scene::Scene;

/// A file that is made from whole lessons.
#[derive(Clone, Serialize, Deserialize)]
pub enum Whole {
    Handout(Handout),
    Slides(Deck),
    Quiz(Quiz),
    Marks(HandIns),
}

impl Whole {
    pub fn make(&self, selection: &Selection, progress: &Progress) -> Result<Made, Error> {
        match self {
            Self::Handout(handout) => handout.page(selection, progress),
            Self::Slides(deck) => deck.write(selection, progress),
            Self::Quiz(quiz) => quiz.xml(selection, progress),
            Self::Marks(hand_ins) => marks(selection, hand_ins, progress),
        }
    }
}

pub enum Wanted {
    Figure {
        export: Export,
        lesson: Arc<Lesson>,
        figure: usize,
        scene: Box<Scene>,
    },
    Lessons {
        whole: Whole,
        lessons: Vec<Arc<Lesson>>,
    },
}

pub struct Order {
    pub wanted: Wanted,
    pub file: PathBuf,
}

/// What came of an order.
#[derive(Default, Serialize, Deserialize)]
pub struct Delivery {
    pub files: Vec<PathBuf>,
    /// What was left out, and anything else that the teacher should know.
    pub remarks: Vec<String>,
}

impl Delivery {
    pub fn tell(&mut self, problems: &[Error], remarks: Vec<String>) {
        let left_out = problems
            .iter()
            .map(|it| format!("Left out: {}", it.headline()));
        self.remarks.extend(left_out.chain(remarks));
    }
}

impl Order {
    /// Nothing is given to `save` until every file has been made.
    pub fn carry_out(
        &self,
        progress: &Progress,
        save: impl Fn(&Path, &[u8]) -> Result<(), Error>,
    ) -> Result<Delivery, Error> {
        let mut delivery = Delivery::default();
        let files = match &self.wanted {
            Wanted::Figure {
                export,
                lesson,
                figure,
                scene,
            } => {
                let subject = Subject {
                    lesson,
                    figure: *figure,
                    scene,
                };
                export.files(subject, &self.file, progress)?
            }
            Wanted::Lessons { whole, lessons } => {
                let made = whole.make(&Selection::these(lessons.clone()), progress)?;
                delivery.tell(&made.problems, made.remarks);
                vec![(self.file.clone(), made.bytes)]
            }
        };
        for (path, bytes) in files {
            save(&path, &bytes)?;
            delivery.files.push(path);
        }
        Ok(delivery)
    }
}
