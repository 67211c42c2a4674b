//! Words on a slide. Lengths are in the slide's points.

use kurbo::{Point, Rect};

use crate::export::wording::read_out;
use crate::figure::text::{Face, Markup, typeset_or_source, wrap};
use crate::figure::{Item, Role, Theme};

/// From one baseline to the next, in ems, unless some maths needs more.
pub const LINE_HEIGHT: f64 = 1.3;

#[derive(Clone)]
pub struct Paragraph {
    /// Words, with maths between dollar signs.
    pub label: String,
    pub size: f64,
    pub face: Face,
    pub role: Role,
    /// Above it, in ems.
    pub gap: f64,
}

impl Paragraph {
    pub fn new(label: impl Into<String>, size: f64, role: Role) -> Self {
        Self {
            label: label.into(),
            size,
            face: Face::Regular,
            role,
            gap: 0.7,
        }
    }

    pub fn bold(self) -> Self {
        Self {
            face: Face::Bold,
            ..self
        }
    }

    /// Its characters, if it has no maths that needs more.
    pub fn as_plain_text(&self) -> Option<String> {
        typeset_or_source(&self.label, Markup::Mixed(self.face)).as_plain_text()
    }

    pub fn read_out(&self) -> String {
        read_out(&self.label)
    }
}

/// Where in its box some text stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Anchor {
    Top,
    Middle,
    Bottom,
}

#[derive(Clone)]
pub struct TextBox {
    pub rect: Rect,
    pub anchor: Anchor,
    pub paragraphs: Vec<Paragraph>,
}

/// Some text as artwork, and its height.
struct Set {
    items: Vec<Item>,
    height: f64,
}

impl TextBox {
    pub fn of(rect: Rect, anchor: Anchor, paragraph: Paragraph) -> Self {
        let paragraphs = vec![paragraph];
        Self {
            rect,
            anchor,
            paragraphs,
        }
    }

    /// How much its type has to shrink to fit.
    pub fn fit(&self) -> f64 {
        let mut factors = std::iter::successors(Some(1.0), |factor| Some(factor * 0.92)).take(24);
        let fits = |&factor: &f64| {
            self.clone().shrunk(factor).set(0.0, Theme::Light).height <= self.rect.height()
        };
        factors.find(fits).unwrap_or(0.12)
    }

    pub fn shrunk(mut self, factor: f64) -> Self {
        self.paragraphs.iter_mut().for_each(|it| it.size *= factor);
        self
    }

    pub fn fitted(self) -> Self {
        let factor = self.fit();
        self.shrunk(factor)
    }

    pub fn items(&self, theme: Theme) -> Vec<Item> {
        let spare = self.rect.height() - self.set(0.0, theme).height;
        let drop = match self.anchor {
            Anchor::Top => 0.0,
            Anchor::Middle => spare / 2.0,
            Anchor::Bottom => spare,
        };
        self.set(self.rect.y0 + drop, theme).items
    }

    fn set(&self, top: f64, theme: Theme) -> Set {
        let palette = theme.palette();
        let width = self.rect.width();
        let mut items = Vec::new();
        let mut y = top;
        for (index, paragraph) in self.paragraphs.iter().enumerate() {
            let Paragraph {
                label,
                size,
                face,
                role,
                gap,
            } = paragraph;
            let typeset = |line: &str| typeset_or_source(line, Markup::Mixed(*face));
            y += if index > 0 { gap * size } else { 0.0 };
            for line in wrap(label, |line| typeset(line).width * size <= width) {
                let text = typeset(&line);
                let above = (text.ascent + 0.1).max(0.75 * LINE_HEIGHT);
                let below = (text.descent + 0.1).max(0.25 * LINE_HEIGHT);
                let origin = Point::new(self.rect.x0, y + above * size);
                items.extend(text.items(
                    origin,
                    text.fitted_size(*size, width),
                    palette.color(*role),
                    palette,
                ));
                y += (above + below) * size;
            }
        }
        Set {
            items,
            height: y - top,
        }
    }
}
