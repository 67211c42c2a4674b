//! The choices for what is made from whole lessons: a handout, slides, a quiz, marks or a site.

use std::sync::Arc;

use egui::Ui;

use super::fields::{chip, optional_count, themes};
use super::hand_ins::HandInsField;
use crate::app::widgets::{self, Emphasis, captioned};
use crate::export::{Deck, DeckFormat, Handout, Quiz, Whole};
use crate::lesson::{Error, Lesson, Selection, Versions};

#[derive(Clone, Copy, PartialEq)]
pub enum Product {
    Handout,
    Slides,
    Quiz,
    Marks,
    Site,
}

impl Product {
    pub const ALL: [Self; 5] = [
        Self::Handout,
        Self::Slides,
        Self::Quiz,
        Self::Marks,
        Self::Site,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Handout => "Handout",
            Self::Slides => "Slides",
            Self::Quiz => "Quiz",
            Self::Marks => "Marks",
            Self::Site => "Site",
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Settings {
    /// Its versions are the quiz's too.
    handout: Handout,
    deck: Deck,
    takes_all: bool,
}

pub struct LessonsForm {
    pub settings: Settings,
    current: Arc<Lesson>,
    all: Vec<Arc<Lesson>>,
    hand_ins: HandInsField,
}

impl LessonsForm {
    pub fn new(current: Arc<Lesson>, all: Vec<Arc<Lesson>>) -> Self {
        Self {
            settings: Settings::default(),
            current,
            all,
            hand_ins: HandInsField::default(),
        }
    }

    pub fn selection(&self) -> Selection {
        match self.settings.takes_all {
            true => Selection::these(self.all.clone()),
            false => Selection::lesson(Arc::clone(&self.current)),
        }
    }

    /// What its file is usually called.
    pub fn stem(&self, product: Product) -> String {
        let source = if self.settings.takes_all {
            "lessons"
        } else {
            &self.current.id
        };
        format!("{source}-{}", product.name().to_lowercase())
    }

    /// A site is a folder, and has none.
    pub fn extension(&self, product: Product) -> &'static str {
        match product {
            Product::Handout => "html",
            Product::Slides => self.settings.deck.format.extension(),
            Product::Quiz => "xml",
            Product::Marks => "csv",
            Product::Site => "",
        }
    }

    pub fn description(&self, product: Product) -> String {
        let source = match self.settings.takes_all {
            true => format!("all {} lessons", self.all.len()),
            false => format!("“{}”", self.current.title),
        };
        match product {
            Product::Handout => {
                format!("One web page of {source}, to share or to print from a browser.")
            }
            Product::Slides => format!("The slides that Present shows for {source}, at 16:9."),
            Product::Quiz => {
                format!("The questions of {source}, as Moodle XML to import into a question bank.")
            }
            Product::Marks => format!(
                "A table of marks for {source}, from the files that students have handed in."
            ),
            Product::Site => {
                format!("A web site of {source}, in a folder to copy to any web server.")
            }
        }
    }

    /// Nothing for a site, which is many files, or until there are hand-ins to mark.
    pub fn whole(&self, product: Product) -> Option<Whole> {
        let Settings { handout, deck, .. } = self.settings;
        match product {
            Product::Handout => Some(Whole::Handout(handout)),
            Product::Slides => Some(Whole::Slides(deck)),
            Product::Quiz => Some(Whole::Quiz(Quiz {
                versions: handout.versions,
            })),
            Product::Marks => self.hand_ins.chosen().map(Whole::Marks),
            Product::Site => None,
        }
    }

    pub fn is_complete(&self, product: Product) -> bool {
        product != Product::Marks || !self.hand_ins.is_empty()
    }

    /// Fails if something that was typed has been refused.
    pub fn options(&mut self, ui: &mut Ui, product: Product) -> Result<(), Error> {
        if self.all.len() > 1 {
            captioned(ui, "From", |ui| self.extent(ui));
        }
        let Settings { handout, deck, .. } = &mut self.settings;
        match product {
            Product::Handout => {
                captioned(ui, "Theme", |ui| themes(ui, &mut handout.theme, false));
                captioned(ui, "Show", |ui| {
                    chip(ui, "Only the questions", &mut handout.questions_only);
                    chip(ui, "Answer key", &mut handout.key);
                    chip(ui, "No formulas in figures", &mut handout.hides_working);
                });
            }
            Product::Slides => slides(ui, deck),
            Product::Marks => captioned(ui, "Work", |ui| self.hand_ins.show(ui)),
            Product::Quiz | Product::Site => {}
        }
        match product {
            Product::Handout | Product::Quiz => {
                captioned(ui, "Vary", |ui| versions(ui, &mut handout.versions))
            }
            _ => Ok(()),
        }
    }

    fn extent(&mut self, ui: &mut Ui) {
        for (name, takes_all) in [("This lesson", false), ("Every lesson", true)] {
            if widgets::button(
                ui,
                name,
                Emphasis::chosen_if(self.settings.takes_all == takes_all),
            )
            .clicked()
            {
                self.settings.takes_all = takes_all;
            }
        }
    }
}

fn slides(ui: &mut Ui, deck: &mut Deck) {
    captioned(ui, "Format", |ui| {
        for (format, name) in DeckFormat::ALL
            .into_iter()
            .zip(["PDF deck", "PowerPoint deck"])
        {
            if widgets::button(ui, name, Emphasis::chosen_if(deck.format == format)).clicked() {
                deck.format = format;
            }
        }
    });
    captioned(ui, "Theme", |ui| themes(ui, &mut deck.theme, true));
}

fn versions(ui: &mut Ui, versions: &mut Versions) -> Result<(), Error> {
    let mut count = Some(versions.count).filter(|&it| it > 0);
    let counted = optional_count(ui, "versions", &mut count, "1", [1, Versions::MAX]);
    versions.count = count.unwrap_or(0);
    let seeded = optional_count(ui, "seed", &mut versions.seed, "auto", [0, u32::MAX]);
    chip(ui, "Shuffle options", &mut versions.shuffles);
    counted.and(seeded)
}
