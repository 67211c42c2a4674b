//! Shaping a line of ordinary text.

use std::cell::RefCell;
use std::collections::BTreeMap;

use harfrust::{Buffer, Feature, ShapeOptions, ShaperFont, Tag};
use kurbo::{Affine, BezPath};

use super::fonts::{Face, Font};
use super::line::{Ink, Typeset};
use super::own_fonts::Fonts;

/// The same for all text, whatever its letters, so that labels line up and keep still.
const ASCENT: f64 = 0.76;
const DESCENT: f64 = 0.2;

/// Whether the page can draw a character. One that takes no room, such as a joiner, needs no glyph.
pub fn has_glyph(c: char) -> bool {
    let is_invisible = c.is_control()
        || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}');
    c.is_ascii() || is_invisible || fallbacks(Face::Regular).any(|font| font.find(c).is_some())
}

/// The fonts to look in, best first.
fn fallbacks(face: Face) -> impl Iterator<Item = Font> {
    let embedded = [
        Font::Text(face),
        Font::Text(Face::Regular),
        Font::SYMBOLS,
        Font::Text(Face::Mono),
    ];
    embedded.into_iter().chain(Font::lent(face))
}

/// A word in the pieces between which a line may break. Chinese and Japanese have no spaces to break at.
pub fn unbreakable_pieces(word: &str) -> Vec<&str> {
    let has_no_spaces = |c: char| matches!(c, '\u{2e80}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}');
    if !word.contains(has_no_spaces) {
        return vec![word];
    }
    let mut start = 0;
    let ends = unicode_linebreak::linebreaks(word).map(|(end, _)| end);
    ends.map(|end| &word[std::mem::replace(&mut start, end)..end])
        .collect()
}

pub fn set(text: &str, face: Face) -> Typeset {
    let mut line = Typeset::default();
    if text.is_empty() {
        return line;
    }
    let font_for = |c: char| {
        let found = fallbacks(face).find(|font| c.is_ascii() || font.find(c).is_some());
        found.unwrap_or(Font::Text(face))
    };
    let characters: Vec<(char, Font)> = text
        .chars()
        .map(|c| if c.is_control() { ' ' } else { c })
        .map(|c| (c, font_for(c)))
        .collect();
    let mut path = BezPath::new();
    for run in characters.chunk_by(|a, b| a.1 == b.1) {
        shape(
            &run.iter().map(|(c, _)| c).collect::<String>(),
            run[0].1,
            &mut path,
            &mut line.width,
        );
    }
    line.add(path, Ink::Inherited);
    line.spell(text);
    Typeset {
        ascent: ASCENT,
        descent: DESCENT,
        missing: text.chars().filter(|&c| !has_glyph(c)).collect(),
        ..line
    }
}

fn shape(text: &str, font: Font, path: &mut BezPath, x: &mut f64) {
    thread_local! {
        static SHAPERS: RefCell<BTreeMap<Font, Option<harfrust::Font>>> = RefCell::default();
    }
    let load = || {
        let builder = harfrust::Font::new(font.bytes(), 0)?.instance_builder();
        Some(builder.variations([("wght", font.weight())]).build())
    };
    let Some(shaper) =
        SHAPERS.with_borrow_mut(|shapers| shapers.entry(font).or_insert_with(load).clone())
    else {
        return;
    };
    let mut buffer = Buffer::new();
    buffer.push_str(text);
    if let (Font::Own(..), Some(tag)) = (font, Fonts::lent().language)
        && let Ok(language) = tag.parse()
    {
        buffer.set_language(Some(language));
    }
    buffer.guess_segment_properties();
    // Digits of one width keep a changing number still. Inter would also widen hyphens and the like to match.
    let digits = text.match_indices(|c: char| c.is_ascii_digit());
    let features: Vec<Feature> = digits
        .map(|(at, _)| Feature::new(Tag::new(b"tnum"), 1, at..=at + 1))
        .collect();
    if harfrust::shape(
        &ShaperFont::new(&shaper),
        &mut buffer,
        ShapeOptions::new().features(&features),
    )
    .is_err()
    {
        return;
    }
    let ems = |units: i32| f64::from(units) / f64::from(shaper.units_per_em());
    for (glyph, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
        let place = Affine::translate((*x + ems(position.x_offset), -ems(position.y_offset)));
        path.extend(font.outline(glyph.glyph_id, place));
        *x += ems(position.x_advance);
    }
}
