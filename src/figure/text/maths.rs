//! LaTeX to outlines, through RaTeX.

use kurbo::{Affine, BezPath, Rect, Shape, Stroke, StrokeOpts};
use ratex_font::FontId;
use ratex_layout::LayoutOptions;
use ratex_parser::parse_node::ParseNode;
use ratex_types::display_item::DisplayItem;
use ratex_types::math_style::MathStyle;
use ratex_types::path_command::PathCommand;

use super::fonts::Font;
use super::line::{Ink, Numbered, Typeset};
use super::words_in_maths::Words;
use super::{Face, TypesetError};
use crate::figure::{Color, Role};

/// RaTeX knows only colours, so a role travels as this red and green, with its index as the blue.
/// The layout then does not depend on the theme.
const ROLE_PREFIX: [u8; 2] = [1, 2];
/// The widest or tallest that maths may be, in ems.
const MAX_EXTENT: f64 = 500.0;

pub fn set(latex: &str, display: bool) -> Result<Typeset, TypesetError> {
    /// Between a formula and its number, in ems, where there is no margin to put the number at.
    const NUMBER_GAP: f64 = 1.5;
    let mut words = Words::default();
    let latex = words.take_from(&with_roles(&mended(latex))?);
    let mut nodes = ratex_parser::parse(&latex).map_err(|it| TypesetError::Latex(it.message))?;
    let draw = |nodes: &[ParseNode]| lay_out(nodes, display, &words);

    let is_tag = |node: &ParseNode| matches!(node, ParseNode::Tag { .. });
    let (mut formula, mut numbers) = if let Some(tag) = nodes.iter().position(is_tag) {
        let tag = nodes.remove(tag);
        (draw(&nodes)?, draw(&[tag])?)
    } else if let [ParseNode::Array { tags: Some(_), .. }] = &nodes[..] {
        // The numbers of an `align` are what it has when it is drawn with them, and not without.
        let whole = draw(&nodes)?;
        if let [ParseNode::Array { tags, .. }] = &mut nodes[..] {
            *tags = None;
        }
        let formula = draw(&nodes)?;
        let numbers = whole.beyond(formula.width);
        (formula, numbers)
    } else {
        return draw(&nodes);
    };
    if numbers.parts.is_empty() {
        return Ok(formula);
    }
    formula.ascent = formula.ascent.max(numbers.ascent);
    formula.descent = formula.descent.max(numbers.descent);
    numbers.ascent = formula.ascent;
    numbers.descent = formula.descent;

    let mut whole = formula.clone();
    whole.width += NUMBER_GAP;
    whole.append(numbers.clone(), 1.0);
    whole.numbered = Some(Numbered {
        formula: formula.into(),
        numbers: numbers.into(),
    });
    Ok(whole)
}

fn lay_out(nodes: &[ParseNode], display: bool, words: &Words) -> Result<Typeset, TypesetError> {
    let style = if display {
        MathStyle::Display
    } else {
        MathStyle::Text
    };
    let [red, green] = ROLE_PREFIX.map(|byte| f32::from(byte) / 255.0);
    let color = ratex_types::color::Color::rgb(red, green, 1.0);
    let options = LayoutOptions {
        style,
        color,
        ..LayoutOptions::default()
    };
    let layout = ratex_layout::layout_with_fallback_metrics(nodes, &options, words.metrics());
    ratex_layout::validate_layout(&layout).map_err(TypesetError::Latex)?;
    let list = ratex_layout::to_display_list(&layout);
    let mut line = Typeset {
        width: list.width.max(0.0),
        ascent: list.height,
        descent: list.depth,
        ..Typeset::default()
    };
    let mut characters = String::new();
    for item in &list.items {
        let (path, color) = outline(item, words, &mut line.missing);
        line.add(Affine::translate((0.0, -list.height)) * path, ink(color));
        let DisplayItem::GlyphPath {
            y,
            scale,
            char_code,
            ..
        } = *item
        else {
            line.is_stacked = true;
            continue;
        };
        let character = char::from_u32(char_code).unwrap_or_default();
        let is_on_baseline = scale == 1.0 && (y - list.height).abs() < 1e-6;
        line.is_stacked |= !is_on_baseline || is_accent(character);
        match words.get(char_code) {
            Some(word) => characters.extend(word.as_plain_text()),
            None => characters.push(character),
        }
    }
    line.spell(&characters);
    let corners = line
        .parts
        .iter()
        .map(|(path, _)| path.control_box())
        .flat_map(|r| [r.x0, r.y0, r.x1, r.y1]);
    if !corners
        .chain([line.width, line.ascent, line.descent])
        .all(|extent| extent.abs() < MAX_EXTENT)
    {
        return Err(TypesetError::TooLarge);
    }
    Ok(line)
}

/// Whether it is drawn over another character, as a hat is, or the stroke through ≠.
fn is_accent(character: char) -> bool {
    matches!(character, '^' | '~' | '¨' | '\u{2c6}'..='\u{36f}' | '\u{20d0}'..='\u{20ff}' | '\u{e000}'..='\u{f8ff}')
}

/// Undoes what a word processor does to typed maths.
pub fn mended(latex: &str) -> String {
    let mut plain = String::with_capacity(latex.len());
    for c in latex.chars() {
        match c {
            '−' | '–' => plain.push('-'),
            '‘' | '’' => plain.push('\''),
            '\u{a0}' | '\u{202f}' => plain.push(' '),
            '°' => plain.push_str("\\degree "),
            _ => plain.push(c),
        }
    }
    plain
}

fn with_roles(latex: &str) -> Result<String, TypesetError> {
    let mut pieces = latex.split("\\role{");
    let mut colored = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_once('}').ok_or(TypesetError::UnclosedRole)?;
        let Some(index) = Role::NAMED
            .iter()
            .position(|(known, _)| *known == name.trim())
        else {
            return Err(TypesetError::UnknownRole(name.into()));
        };
        let [red, green] = ROLE_PREFIX;
        colored.push_str(&format!(
            "\\textcolor{{#{red:02x}{green:02x}{index:02x}}}{rest}"
        ));
    }
    Ok(colored)
}

fn ink(color: &ratex_types::color::Color) -> Ink {
    let channels =
        [color.r, color.g, color.b, color.a].map(|channel| (channel * 255.0).round() as u8);
    if !channels.starts_with(&ROLE_PREFIX) {
        return Ink::Fixed(Color(channels));
    }
    Role::NAMED
        .get(usize::from(channels[2]))
        .map_or(Ink::Inherited, |(_, role)| Ink::Role(*role))
}

fn outline<'a>(
    item: &'a DisplayItem,
    words: &Words,
    missing: &mut Vec<char>,
) -> (BezPath, &'a ratex_types::color::Color) {
    match item {
        DisplayItem::GlyphPath {
            x,
            y,
            scale,
            font,
            char_code,
            color,
        } => {
            let place = Affine::translate((*x, *y)) * Affine::scale(*scale);
            if let Some(word) = words.get(*char_code) {
                missing.extend(&word.missing);
                let letters = word.parts.iter().flat_map(|(path, _)| place * path);
                return (letters.collect(), color);
            }
            let id = FontId::parse(font).unwrap_or(FontId::MainRegular);
            let character = ratex_font::katex_ttf_glyph_char(id, *char_code);
            let fonts = [
                Font::Maths(id.as_str()),
                Font::SYMBOLS,
                Font::Text(Face::Regular),
            ];
            let found = fonts
                .into_iter()
                .chain(Font::lent(Face::Regular))
                .find_map(|font| Some((font, font.find(character)?)));
            missing.extend((found.is_none() && !character.is_whitespace()).then_some(character));
            let (font, glyph) = found.unwrap_or((fonts[2], 0));
            (font.outline(glyph, place), color)
        }
        DisplayItem::Line {
            x,
            y,
            width,
            thickness,
            color,
            ..
        } => (
            Rect::new(*x, y - thickness / 2.0, x + width, y + thickness / 2.0).to_path(0.0),
            color,
        ),
        DisplayItem::Rect {
            x,
            y,
            width,
            height,
            color,
        } => (Rect::new(*x, *y, x + width, y + height).to_path(0.0), color),
        DisplayItem::Path {
            x,
            y,
            commands,
            fill,
            color,
        } => {
            let mut path = path(commands);
            if !fill {
                path = kurbo::stroke(path, &Stroke::new(0.046), &StrokeOpts::default(), 0.002);
            }
            (Affine::translate((*x, *y)) * path, color)
        }
    }
}

fn path(commands: &[PathCommand]) -> BezPath {
    let elements = commands.iter().map(|command| match *command {
        PathCommand::MoveTo { x, y } => kurbo::PathEl::MoveTo((x, y).into()),
        PathCommand::LineTo { x, y } => kurbo::PathEl::LineTo((x, y).into()),
        PathCommand::QuadTo { x1, y1, x, y } => {
            kurbo::PathEl::QuadTo((x1, y1).into(), (x, y).into())
        }
        PathCommand::CubicTo {
            x1,
            y1,
            x2,
            y2,
            x,
            y,
        } => kurbo::PathEl::CurveTo((x1, y1).into(), (x2, y2).into(), (x, y).into()),
        PathCommand::Close => kurbo::PathEl::ClosePath,
    });
    elements
        .skip_while(|element| !matches!(element, kurbo::PathEl::MoveTo(_)))
        .collect()
}
