//! The strip of live formulas and code under a figure. Lengths are in points, unless they are said to be in ems.

use kurbo::{Point, Rect, Size};

use super::strip::{MARGIN, rule};
use crate::figure::text::{Face, Markup, Typeset, typeset, typeset_or_source};
use crate::figure::{Figure, Item, Listing, Picture, Role, Theme};

const FORMULA_SIZE: f64 = 17.0;
/// A formula that would have to shrink below this is broken into lines.
const MIN_FORMULA_SIZE: f64 = 13.0;
/// Above the first formula, and below the last.
const FORMULAS_PADDING: f64 = 7.0;
/// What parts two statements in one formula.
const STATEMENT_GAP: &str = "\\qquad";
/// What a line may start with, if one statement has to be broken.
const RELATIONS: [&str; 3] = ["=", "\\approx", "\\to"];

const CODE_SIZE: f64 = 12.8;
const CODE_ROW_HEIGHT: f64 = 22.0;
/// From the top of a row of code.
const CODE_BASELINE: f64 = 15.0;
/// Above the first row, counting the rule.
const CODE_TOP_PADDING: f64 = 9.0;
const CODE_BOTTOM_PADDING: f64 = 8.0;

/// It has no height if the figure has neither formulas nor code.
pub fn working(figure: &Figure, width: f64, theme: Theme) -> Picture {
    working_with_room(figure, width, theme, 0.0)
}

/// The code starts at least `formula_room` down.
pub(super) fn working_with_room(
    figure: &Figure,
    width: f64,
    theme: Theme,
    formula_room: f64,
) -> Picture {
    let _fonts = figure.fonts.lend();
    let mut picture = formulas(figure, width, theme);
    picture.size.height = picture.size.height.max(formula_room);
    for listing in &figure.listings {
        append_listing(&mut picture, listing, theme);
    }
    picture
}

pub(super) fn formulas(figure: &Figure, width: f64, theme: Theme) -> Picture {
    let _fonts = figure.fonts.lend();
    let mut picture = Picture::new(Size::new(width, 0.0), Some(theme.palette().paper));
    if figure.formulas.is_empty() {
        return picture;
    }
    picture.items.push(rule(0.0, width, theme));
    picture.size.height = FORMULAS_PADDING;
    for latex in &figure.formulas {
        for line in break_formula(latex, width) {
            append_formula(&mut picture, line, theme);
        }
    }
    picture.size.height += FORMULAS_PADDING;
    picture
}

/// A formula's lines. It breaks between statements if it can, and otherwise before a relation.
fn break_formula(latex: &str, width: f64) -> Vec<&str> {
    let fits = |line: &str| {
        let text = typeset_or_source(line, Markup::DisplayMaths);
        text.width * MIN_FORMULA_SIZE <= width - 2.0 * MARGIN
    };
    let mut lines = Vec::new();
    for statements in wrap(latex, &[STATEMENT_GAP], fits) {
        // The break itself now parts them from the line before.
        let statements = statements.trim_start_matches(STATEMENT_GAP);
        lines.extend(wrap(statements, &RELATIONS, fits));
    }
    // A break inside `\left…\right` or an environment leaves halves that cannot be set.
    let is_broken_badly = lines
        .iter()
        .any(|line| typeset(line, Markup::DisplayMaths).is_err());
    if is_broken_badly { vec![latex] } else { lines }
}

/// Greedy line breaking: each line takes all that fits, and each but the first starts with one of `signs`.
fn wrap<'a>(latex: &'a str, signs: &[&str], fits: impl Fn(&str) -> bool) -> Vec<&'a str> {
    if fits(latex) {
        return vec![latex];
    }
    let mut stops = break_points(latex, signs);
    stops.push(latex.len());

    // The line so far runs from `start` to `end`. It always takes one piece, even one that does not fit.
    let mut lines = Vec::new();
    let mut start = 0;
    let mut end = 0;
    for next_end in stops {
        if end > start && !fits(&latex[start..next_end]) {
            lines.push(&latex[start..end]);
            start = end;
        }
        end = next_end;
    }
    lines.push(&latex[start..]);
    lines
}

/// Where each of `signs` starts, outside any braces.
fn break_points(latex: &str, signs: &[&str]) -> Vec<usize> {
    /// Trying a break means typesetting a line, so only so many are tried.
    const MAX_BREAKS: usize = 12;
    let mut points = Vec::new();
    let mut depth = 0;
    for (at, letter) in latex.char_indices() {
        match letter {
            '{' => depth += 1,
            '}' => depth -= 1,
            _ => {}
        }
        if depth == 0 && at > 0 && signs.iter().any(|sign| latex[at..].starts_with(sign)) {
            points.push(at);
        }
    }
    points.truncate(MAX_BREAKS);
    points
}

/// The room for one line of a formula.
struct Row {
    height: f64,
    /// From the middle of the row down to the baseline, in ems.
    baseline_drop: f64,
}

impl Row {
    /// Rows come in a few heights, so that the page does not shift when a bracket or a root appears.
    fn for_line(text: &Typeset) -> Self {
        /// The tallest line that goes in an ordinary row, in ems.
        const MAX_ORDINARY_EXTENT: f64 = 1.65;
        /// Its baseline keeps still, whatever is on it.
        const ORDINARY: Row = Row {
            height: 34.0,
            baseline_drop: 0.28,
        };
        /// A taller row is a whole number of these steps, and this padding.
        const HEIGHT_STEP: f64 = 18.0;
        const PADDING: f64 = 4.0;
        if text.ascent + text.descent <= MAX_ORDINARY_EXTENT {
            return ORDINARY;
        }
        let steps = (text.size(FORMULA_SIZE).height / HEIGHT_STEP).ceil();
        Self {
            height: steps * HEIGHT_STEP + PADDING,
            // This centres the line in the row.
            baseline_drop: (text.ascent - text.descent) / 2.0,
        }
    }
}

/// Adds a row to the bottom of `picture`, with one line of a formula in the middle of it.
fn append_formula(picture: &mut Picture, latex: &str, theme: Theme) {
    let palette = theme.palette();
    let width = picture.size.width;
    let top = picture.size.height;
    let text = typeset_or_source(latex, Markup::DisplayMaths);
    let row = Row::for_line(&text);
    let font_size = text.fitted_size(FORMULA_SIZE, width - 2.0 * MARGIN);

    let left = (width - text.width * font_size) / 2.0;
    let baseline = top + row.height / 2.0 + row.baseline_drop * font_size;
    let origin = Point::new(left, baseline);
    let letters = text.items(origin, font_size, palette.color(Role::Ink), palette);
    picture.items.extend(letters);
    picture.size.height += row.height;
}

/// Adds a shaded block of code to the bottom of `picture`.
fn append_listing(picture: &mut Picture, listing: &Listing, theme: Theme) {
    let palette = theme.palette();
    let width = picture.size.width;
    let top = picture.size.height;

    // All the lines shrink together, so that their columns stay in line.
    let mut lines = Vec::new();
    let mut font_size = CODE_SIZE;
    for line in &listing.lines {
        let text = typeset_or_source(line, Markup::Plain(Face::Mono));
        font_size = text.fitted_size(font_size, width - 2.0 * MARGIN);
        lines.push(text);
    }

    let rows_height = CODE_ROW_HEIGHT * lines.len() as f64;
    picture.size.height += CODE_TOP_PADDING + CODE_BOTTOM_PADDING + rows_height;
    let block = Rect::new(0.0, top, width, picture.size.height);
    picture.items.push(Item::fill(block, palette.shade));
    picture.items.push(rule(top, width, theme));

    for (index, line) in lines.iter().enumerate() {
        let row_top = top + CODE_TOP_PADDING + CODE_ROW_HEIGHT * index as f64;
        // The active line is highlighted, and the others step back from it.
        if listing.active == Some(index) {
            let row = Rect::new(0.0, row_top, width, row_top + CODE_ROW_HEIGHT);
            picture
                .items
                .push(Item::fill(row, palette.tint(Role::Ghost)));
        }
        let role = match listing.active {
            Some(active) if active != index => Role::Muted,
            _ => Role::Ink,
        };
        let origin = Point::new(MARGIN, row_top + CODE_BASELINE);
        let letters = line.items(origin, font_size, palette.color(role), palette);
        picture.items.extend(letters);
    }
}

#[cfg(test)]
mod tests {
    use super::break_formula;

    #[test]
    fn a_formula_breaks_only_where_it_must_and_never_inside_brackets() {
        let latex = r"a = \text{one = two = three} = 1234567890 \qquad b = 2";
        assert_eq!(break_formula(latex, 720.0), [latex]);
        assert_eq!(
            break_formula(latex, 200.0),
            [r"a = \text{one = two = three} ", "= 1234567890 ", " b = 2"]
        );
        let whole = r"\left( 1234567890 = 1234567890 \right)";
        assert_eq!(break_formula(whole, 100.0), [whole]);
    }
}
