//! A paragraph as the pieces that lines are made of: words, digits, formulas and images.

use std::rc::Rc;
use std::sync::Arc;

use egui::{Color32, FontId, Galley, Ui, Vec2};

use crate::figure::text::{Typeset, unbreakable_pieces};
use crate::lesson::{Image, Query};

pub enum Ink {
    Words(Arc<Galley>),
    /// `source` tells its texture from others.
    Maths {
        source: String,
        text: Rc<Typeset>,
        size: f32,
    },
    Image {
        image: Image,
        size: Vec2,
    },
    /// The box of a task, and whether it is ticked.
    Tick(bool),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Join {
    /// No break may come before it.
    Tight,
    /// A break may, though there is no space.
    Loose,
    Space,
    NewLine,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Position {
    InLine,
    /// Alone on its line, in the middle.
    Display,
    /// At the right end of a display's line, as an equation's number is.
    Margin,
}

/// What the pieces of one inline have in common.
#[derive(Clone, Copy, Default)]
pub struct Dress {
    pub color: Color32,
    pub link: Option<usize>,
    pub is_struck: bool,
    /// How far above the baseline it stands.
    pub rise: f32,
}

pub struct Piece {
    pub ink: Ink,
    /// Where the ink starts within the piece.
    pub inset: f32,
    pub width: f32,
    pub dress: Dress,
    pub join: Join,
    pub position: Position,
    /// Whether it holds a word that is being searched for.
    pub is_found: bool,
}

impl Piece {
    /// What a screen reader calls a link that it is in.
    pub fn name(&self) -> Option<&str> {
        match &self.ink {
            Ink::Words(galley) => Some(galley.text()),
            Ink::Image { image, .. } => Some(&image.alt),
            Ink::Maths { .. } | Ink::Tick(_) => None,
        }
    }

    /// How far a formula or an image reaches above the baseline, and below it.
    pub fn reach(&self) -> Option<(f32, f32)> {
        /// An image sits this much under the baseline, so that a small one looks level with the words.
        const SINK: f32 = 2.0;
        match &self.ink {
            Ink::Maths { text, size, .. } => {
                Some((text.ascent as f32 * size, text.descent as f32 * size))
            }
            Ink::Image { size, .. } => Some((size.y - SINK, SINK)),
            Ink::Words(_) | Ink::Tick(_) => None,
        }
    }
}

pub struct Pieces<'a> {
    ui: &'a Ui,
    query: Query,
    pub room: f32,
    pub list: Vec<Piece>,
    pub spoken: String,
    /// These two are for the next piece.
    pub join: Join,
    pub dress: Dress,
}

impl<'a> Pieces<'a> {
    pub fn new(ui: &'a Ui, room: f32, query: Query) -> Self {
        Self {
            ui,
            query,
            room,
            list: Vec::new(),
            spoken: String::new(),
            join: Join::NewLine,
            dress: Dress::default(),
        }
    }

    fn push(&mut self, ink: Ink, width: f32) -> &mut Piece {
        let join = std::mem::replace(&mut self.join, Join::Tight);
        self.list.push_mut(Piece {
            ink,
            inset: 0.0,
            width,
            dress: self.dress,
            join,
            position: Position::InLine,
            is_found: false,
        })
    }

    fn galley(&self, text: &str, font: &FontId) -> Arc<Galley> {
        self.ui
            .painter()
            .layout_no_wrap(text.to_owned(), font.clone(), Color32::PLACEHOLDER)
    }

    fn whole(&mut self, galley: Arc<Galley>) -> &mut Piece {
        let width = galley.size().x;
        self.push(Ink::Words(galley), width)
    }

    pub fn words(&mut self, text: &str, font: &FontId) {
        self.spoken.push_str(text);
        for (index, word) in text.split([' ', '\t']).enumerate() {
            if index > 0 && self.join != Join::NewLine {
                self.join = Join::Space;
            }
            let is_found = self.query.touches(word);
            for (index, piece) in unbreakable_pieces(word).into_iter().enumerate() {
                if index > 0 {
                    self.join = Join::Loose;
                }
                self.word(piece, font, is_found);
            }
        }
    }

    /// It is broken only if it is wider than the column.
    fn word(&mut self, word: &str, font: &FontId, is_found: bool) {
        let galley = self.galley(word, font);
        if galley.size().x > self.room {
            for letter in word.split_inclusive(|_| true) {
                self.whole(self.galley(letter, font)).is_found = is_found;
                self.join = Join::Loose;
            }
        } else if !word.is_empty() {
            self.whole(galley).is_found = is_found;
        }
    }

    /// Short code, such as a vector, is kept on one line.
    pub fn code(&mut self, code: &str, font: &FontId) {
        const MOST_UNBROKEN: usize = 28;
        let galley = self.galley(code, font);
        if code.chars().count() > MOST_UNBROKEN || galley.size().x > self.room {
            return self.words(code, font);
        }
        self.spoken.push_str(code);
        self.whole(galley).is_found = self.query.touches(code);
    }

    /// Every digit gets the same width, and the whole at least `widest`, which grows to fit.
    pub fn number(&mut self, text: &str, font: &FontId, widest: &mut f32) {
        self.spoken.push_str(text);
        let first = self.list.len();
        let cell = self.galley("0", font).size().x;
        for letter in text.split_inclusive(|_| true) {
            let piece = self.whole(self.galley(letter, font));
            if letter.starts_with(|c: char| c.is_ascii_digit()) {
                piece.inset = (cell - piece.width) / 2.0;
                piece.width = cell;
            }
        }
        let width: f32 = self.list[first..].iter().map(|piece| piece.width).sum();
        *widest = width.max(widest.min(width + 3.0 * cell));
        if let Some(piece) = self.list.get_mut(first) {
            piece.inset += *widest - width;
            piece.width += *widest - width;
        }
    }

    pub fn maths(&mut self, latex: &str, text: Rc<Typeset>, size: f32, is_display: bool) {
        self.spoken.push_str(latex);
        let size = size.min(self.room / text.width as f32);
        if !is_display {
            return self.formula(latex.into(), text, size, Position::InLine);
        }
        self.join = Join::NewLine;
        match &text.numbered {
            None => self.formula(latex.into(), Rc::clone(&text), size, Position::Display),
            Some(halves) => {
                self.formula(
                    latex.into(),
                    Rc::clone(&halves.formula),
                    size,
                    Position::Display,
                );
                self.formula(
                    format!("numbers of {latex}"),
                    Rc::clone(&halves.numbers),
                    size,
                    Position::Margin,
                );
            }
        }
        self.join = Join::NewLine;
    }

    fn formula(&mut self, source: String, text: Rc<Typeset>, size: f32, position: Position) {
        let is_found = position != Position::Margin && self.query.touches_maths(&source);
        let width = text.width as f32 * size;
        let piece = self.push(Ink::Maths { source, text, size }, width);
        piece.position = position;
        piece.is_found = is_found;
    }

    pub fn image(&mut self, image: &Image, size: Vec2) {
        if self.join == Join::Tight {
            self.join = Join::Loose;
        }
        self.push(
            Ink::Image {
                image: image.clone(),
                size,
            },
            size.x,
        );
        self.join = Join::Loose;
    }

    pub fn tick(&mut self, is_done: bool, side: f32) {
        self.spoken
            .push_str(if is_done { "Done: " } else { "To do: " });
        self.push(Ink::Tick(is_done), side);
        self.join = Join::Space;
    }
}
