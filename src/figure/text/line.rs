//! A line of text once it has been set.

use std::rc::Rc;

use kurbo::{Affine, BezPath, Point, Shape, Size, TranslateScale};

use crate::figure::{Color, Item, Palette, Role, Run};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ink {
    /// The colour of whatever the text belongs to.
    Inherited,
    Role(Role),
    Fixed(Color),
}

/// One line of outlines, in ems, starting from the left end of its baseline.
#[derive(Clone, Debug, Default)]
pub struct Typeset {
    pub(super) parts: Vec<(BezPath, Ink)>,
    pub(super) runs: Vec<Run>,
    /// Whether it has a fraction, an index or the like, so that its characters alone do not say what it does.
    pub(super) is_stacked: bool,
    pub width: f64,
    pub ascent: f64,
    pub descent: f64,
    /// The characters that no font has.
    pub missing: Vec<char>,
    /// Its two halves, if it is a formula with numbers.
    pub numbered: Option<Numbered>,
}

/// They have the same height and baseline, so that a page can put the numbers at its margin.
#[derive(Clone, Debug)]
pub struct Numbered {
    pub formula: Rc<Typeset>,
    pub numbers: Rc<Typeset>,
}

impl Typeset {
    pub fn size(&self, font_size: f64) -> Size {
        Size::new(self.width, self.ascent + self.descent) * font_size
    }

    /// `font_size`, or less if that is what it takes to fit the line in `room`.
    pub fn fitted_size(&self, font_size: f64, room: f64) -> f64 {
        font_size.min(room / self.width)
    }

    /// The outlines with the start of their baseline at `origin`.
    pub fn items(
        &self,
        origin: Point,
        font_size: f64,
        color: Color,
        palette: &Palette,
    ) -> Vec<Item> {
        let place = Affine::translate(origin.to_vec2()) * Affine::scale(font_size);
        let color = |ink| match ink {
            Ink::Inherited => color,
            Ink::Role(role) => palette.color(role),
            Ink::Fixed(color) => color,
        };
        let parts = self.parts.iter();
        let outlines = parts.map(|(path, ink)| Item::Fill(place * path, color(*ink)));
        let place = TranslateScale::new(origin.to_vec2(), font_size);
        let words = self.runs.iter().map(|run| Item::Text(run.moved(place)));
        outlines.chain(words).collect()
    }

    /// Its characters, if plain text can say all that it does.
    pub fn as_plain_text(&self) -> Option<String> {
        (!self.is_stacked).then(|| self.runs.iter().map(|run| &*run.text).collect())
    }

    /// Says that the whole of it spells `text`.
    pub(super) fn spell(&mut self, text: &str) {
        self.runs = vec![Run {
            text: text.into(),
            origin: Point::ZERO,
            font_size: 1.0,
            width: self.width,
        }];
    }

    /// What lies to the right of `x`, as a line of its own.
    pub(super) fn beyond(mut self, x: f64) -> Self {
        self.parts.retain(|(path, _)| path.bounding_box().x0 > x);
        let lefts = self.parts.iter().map(|(path, _)| path.bounding_box().x0);
        let left = lefts.fold(self.width, f64::min);
        for (path, _) in &mut self.parts {
            path.apply_affine(Affine::translate((-left, 0.0)));
        }
        self.width -= left;
        self.runs.clear();
        self
    }

    pub(super) fn add(&mut self, path: BezPath, ink: Ink) {
        self.parts.push((path, ink));
    }

    pub(super) fn append(&mut self, other: Typeset, scale: f64) {
        let place = Affine::translate((self.width, 0.0)) * Affine::scale(scale);
        self.parts.extend(
            other
                .parts
                .into_iter()
                .map(|(path, ink)| (place * path, ink)),
        );
        let place = TranslateScale::new((self.width, 0.0).into(), scale);
        self.runs
            .extend(other.runs.iter().map(|run| run.moved(place)));
        self.is_stacked |= other.is_stacked;
        self.width += other.width * scale;
        self.missing.extend(other.missing);
        self.ascent = self.ascent.max(other.ascent * scale);
        self.descent = self.descent.max(other.descent * scale);
    }
}
