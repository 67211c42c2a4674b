//! Maths as outlines, which need no font. It carries its LaTeX for a screen reader.

use kurbo::{Point, Size};

use crate::figure::text::{MATHS_SCALE, Markup, Typeset, typeset_or_source, without_roles};
use crate::figure::{Picture, Role, Theme};
use crate::render::{Outlines, svg};

pub fn outlined(
    latex: &str,
    markup: Markup,
    role: Role,
    theme: Theme,
    shared: Option<&Outlines>,
) -> String {
    const SIZE: f64 = 20.0;
    let palette = theme.palette();
    let draw = |text: &Typeset, latex: &str, class: &str| {
        let size = Size::new(text.width.max(0.01), (text.ascent + text.descent).max(0.01));
        let origin = Point::new(0.0, text.ascent * SIZE);
        let picture = Picture {
            size: size * SIZE,
            background: None,
            items: text.items(origin, SIZE, palette.color(role), palette),
        };
        let width = size.width * MATHS_SCALE;
        let rise = -text.descent * MATHS_SCALE;
        let attributes =
            format!("class=\"{class}\" style=\"width: {width:.3}em; vertical-align: {rise:.3}em\"");
        svg(&picture, &attributes, &without_roles(latex), "", shared)
    };

    let text = typeset_or_source(latex, markup);
    match (markup, &text.numbered) {
        (Markup::DisplayMaths, Some(halves)) => format!(
            "<span class=\"numbered\">{}<span aria-hidden=\"true\">{}</span></span>",
            draw(&halves.formula, latex, "maths"),
            draw(&halves.numbers, "", "maths"),
        ),
        (Markup::DisplayMaths, None) => draw(&text, latex, "maths display"),
        _ => draw(&text, latex, "maths"),
    }
}
