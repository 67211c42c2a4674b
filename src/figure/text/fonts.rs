//! The embedded fonts, and their glyphs as paths.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;

use kurbo::{Affine, BezPath, Point};
use skrifa::instance::Size;
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::own_fonts::{Fonts, OwnFont};

/// Inter, with weight and slant axes.
pub const SANS: &[u8] = ttf_inter::REGULAR;
pub const MONO: &[u8] = epaint_default_fonts::HACK_REGULAR;

/// The font for the signs that Inter lacks.
pub fn symbols() -> &'static [u8] {
    Font::SYMBOLS.bytes()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Face {
    Regular,
    Bold,
    Mono,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Font {
    Text(Face),
    /// One of KaTeX's, by name.
    Maths(&'static str),
    Own(OwnFont, Face),
}

impl Font {
    pub const SYMBOLS: Self = Self::Maths("Main-Regular");

    /// Those of the lesson whose text is being set.
    pub fn lent(face: Face) -> impl Iterator<Item = Self> {
        let files = Fonts::lent().files.into_iter();
        files.map(move |file| Self::Own(file, face))
    }

    pub fn bytes(self) -> &'static [u8] {
        match self {
            Self::Text(Face::Mono) => MONO,
            Self::Text(_) => SANS,
            Self::Own(file, _) => file.bytes(),
            Self::Maths(name) => match ratex_katex_fonts::ttf_bytes(&format!("KaTeX_{name}.ttf")) {
                Some(Cow::Borrowed(bytes)) => bytes,
                _ => SANS,
            },
        }
    }

    pub fn weight(self) -> f32 {
        if matches!(self, Self::Text(Face::Bold) | Self::Own(_, Face::Bold)) {
            650.0
        } else {
            400.0
        }
    }

    fn tables(self) -> Option<FontRef<'static>> {
        FontRef::from_index(self.bytes(), 0).ok()
    }

    pub fn find(self, character: char) -> Option<u32> {
        self.tables()?.charmap().map(character).map(GlyphId::to_u32)
    }

    /// The glyph's outline in ems, with y down, moved by `place`.
    pub fn outline(self, glyph: u32, place: Affine) -> BezPath {
        thread_local! {
            static CACHE: RefCell<BTreeMap<(Font, u32), BezPath>> = RefCell::default();
        }
        CACHE.with_borrow_mut(|cache| {
            place
                * &*cache
                    .entry((self, glyph))
                    .or_insert_with(|| self.trace(glyph).unwrap_or_default())
        })
    }

    fn trace(self, glyph: u32) -> Option<BezPath> {
        let tables = self.tables()?;
        let location = tables.axes().location([("wght", self.weight())]);
        let em = f64::from(tables.metrics(Size::unscaled(), &location).units_per_em);
        let mut tracer = Tracer(BezPath::new());
        let settings = DrawSettings::unhinted(Size::unscaled(), &location);
        tables
            .outline_glyphs()
            .get(GlyphId::new(glyph))?
            .draw(settings, &mut tracer)
            .ok()?;
        Some(Affine::scale_non_uniform(1.0 / em, -1.0 / em) * tracer.0)
    }
}

struct Tracer(BezPath);

fn at(x: f32, y: f32) -> Point {
    Point::new(x.into(), y.into())
}

impl OutlinePen for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(at(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(at(x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(at(x1, y1), at(x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.curve_to(at(x1, y1), at(x2, y2), at(x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
