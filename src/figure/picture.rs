use std::sync::Arc;

use kurbo::{Affine, BezPath, Point, Rect, Shape, Size, TranslateScale, Vec2};

/// sRGB, with alpha not multiplied in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self([r, g, b, 255])
    }

    pub fn alpha(self) -> u8 {
        let [_, _, _, alpha] = self.0;
        alpha
    }

    /// With its opacity multiplied by `factor`.
    pub fn faded(self, factor: f64) -> Self {
        let [r, g, b, a] = self.0;
        Self([r, g, b, (f64::from(a) * factor).round() as u8])
    }

    /// `share` of the way to `other`, keeping this colour's opacity.
    pub fn mix(self, other: Self, share: f64) -> Self {
        let channel = |i: usize| {
            (f64::from(self.0[i]) * (1.0 - share) + f64::from(other.0[i]) * share).round() as u8
        };
        Self([channel(0), channel(1), channel(2), self.0[3]])
    }

    /// As CSS writes it, without its opacity.
    pub fn css(self) -> String {
        let Self([red, green, blue, _]) = self;
        format!("#{red:02x}{green:02x}{blue:02x}")
    }

    /// The contrast ratio that WCAG defines.
    #[cfg(test)]
    pub fn contrast(self, other: Self) -> f64 {
        let luminance = |color: Self| {
            let linear = color.0.map(|byte| f64::from(byte) / 255.0);
            let [r, g, b, _] = linear.map(|c| {
                if c <= 0.04045 {
                    c / 12.92
                } else {
                    libm::pow((c + 0.055) / 1.055, 2.4)
                }
            });
            0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05
        };
        luminance(self).max(luminance(other)) / luminance(self).min(luminance(other))
    }
}

/// The characters that some outlines spell, and where those are.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub text: Arc<str>,
    /// The left end of the baseline.
    pub origin: Point,
    pub font_size: f64,
    pub width: f64,
}

impl Run {
    pub fn moved(&self, place: TranslateScale) -> Self {
        Self {
            text: Arc::clone(&self.text),
            origin: place * self.origin,
            font_size: place.scale * self.font_size,
            width: place.scale * self.width,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Fill(BezPath, Color),
    /// With round ends and joins. A dash is the lengths drawn and skipped.
    Stroke {
        path: BezPath,
        color: Color,
        width: f64,
        dash: Option<[f64; 2]>,
    },
    /// Confines what follows, up to the matching `Unclip`.
    Clip(Rect),
    /// The same, to any outline.
    ClipTo(BezPath),
    Unclip,
    /// It is not drawn. A PDF keeps it, so that its words can be found.
    Text(Run),
}

impl Item {
    pub fn fill(shape: impl Shape, color: Color) -> Self {
        Self::Fill(shape.into_path(TOLERANCE), color)
    }

    pub fn stroke(shape: impl Shape, color: Color, width: f64) -> Self {
        Self::Stroke {
            path: shape.into_path(TOLERANCE),
            color,
            width,
            dash: None,
        }
    }

    fn move_by(&mut self, place: TranslateScale) {
        match self {
            Self::Fill(path, _) | Self::ClipTo(path) => path.apply_affine(Affine::from(place)),
            Self::Stroke {
                path, width, dash, ..
            } => {
                path.apply_affine(Affine::from(place));
                *width *= place.scale;
                *dash = dash.map(|lengths| lengths.map(|length| length * place.scale));
            }
            Self::Clip(rect) => *rect = place * *rect,
            Self::Text(run) => *run = run.moved(place),
            Self::Unclip => {}
        }
    }
}

/// How far a curve may stray from the true shape, in points.
pub(super) const TOLERANCE: f64 = 0.02;

/// Finished artwork, from back to front. Every output is made from this alone.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub size: Size,
    pub background: Option<Color>,
    pub items: Vec<Item>,
}

impl Picture {
    pub fn new(size: Size, background: Option<Color>) -> Self {
        Self {
            size,
            background,
            items: Vec::new(),
        }
    }

    /// Makes every colour the grey that is about as bright.
    pub fn drain_color(&mut self) {
        for item in &mut self.items {
            if let Item::Fill(_, Color([r, g, b, _]))
            | Item::Stroke {
                color: Color([r, g, b, _]),
                ..
            } = item
            {
                let grey =
                    ((54 * u32::from(*r) + 183 * u32::from(*g) + 19 * u32::from(*b)) / 256) as u8;
                (*r, *g, *b) = (grey, grey, grey);
            }
        }
    }

    /// Adds `other` with its top left corner at `offset`.
    pub fn paste(&mut self, other: Picture, offset: Vec2) {
        if let Some(background) = other
            .background
            .filter(|_| other.background != self.background)
        {
            self.items
                .push(Item::fill(other.size.to_rect() + offset, background));
        }
        for mut item in other.items {
            item.move_by(TranslateScale::translate(offset));
            self.items.push(item);
        }
    }

    /// So many times as large, lines and all.
    pub fn scaled(mut self, factor: f64) -> Self {
        self.size *= factor;
        for item in &mut self.items {
            item.move_by(TranslateScale::scale(factor));
        }
        self
    }
}
