//! Pictures as SVG. Letters are outlines, so the file needs no fonts and looks the same everywhere.

use std::fmt::Write;

use kurbo::{BezPath, PathEl, Shape};

use crate::figure::{Color, Item, Picture};

/// Text that XML and HTML will take only as text. What neither allows is left out.
pub fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in
        text.chars().filter(|&c| matches!(c, '\n' | '\t') || !(c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}')))
    {
        match c {
            '&' | '<' | '>' | '"' | '\'' => safe += &format!("&#{};", u32::from(c)),
            _ => safe.push(c),
        }
    }
    safe
}

fn short(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}

fn data(path: &BezPath) -> String {
    let mut text = String::new();
    for element in path.elements() {
        let (letter, points) = match *element {
            PathEl::MoveTo(a) => ('M', &[a][..]),
            PathEl::LineTo(a) => ('L', &[a][..]),
            PathEl::QuadTo(a, b) => ('Q', &[a, b][..]),
            PathEl::CurveTo(a, b, c) => ('C', &[a, b, c][..]),
            PathEl::ClosePath => ('Z', &[][..]),
        };
        text.push(letter);
        points.iter().for_each(|point| _ = write!(text, "{} {} ", short(point.x), short(point.y)));
        text.truncate(text.trim_end().len());
    }
    text
}

fn paint(part: &str, Color([r, g, b, a]): Color) -> String {
    let opacity = if a == 255 { String::new() } else { format!(" {part}-opacity=\"{:.3}\"", f64::from(a) / 255.0) };
    format!("{part}=\"#{r:02x}{g:02x}{b:02x}\"{opacity}")
}

/// An `svg` element with these `attributes`, which are trusted, and a `description`, which is not. Its ids start with
/// `prefix`, so that several can share a page.
pub fn svg(picture: &Picture, attributes: &str, description: &str, prefix: &str) -> String {
    let (width, height, description) = (short(picture.size.width), short(picture.size.height), escaped(description));
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" {attributes} role=\"img\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\"><title>{description}</title>\n"
    );
    let background = picture.background.map(|color| Item::fill(picture.size.to_rect().inflate(1.0, 1.0), color));
    for (index, item) in background.iter().chain(&picture.items).enumerate() {
        let clip = |path: &BezPath| {
            format!(
                "<clipPath id=\"{prefix}{index}\"><path d=\"{}\"/></clipPath><g clip-path=\"url(#{prefix}{index})\">\n",
                data(path)
            )
        };
        svg += &match item {
            Item::Fill(path, _) | Item::Stroke { path, .. } if path.is_empty() || !path.is_finite() => continue,
            Item::Fill(path, color) => format!("<path d=\"{}\" {}/>\n", data(path), paint("fill", *color)),
            Item::Stroke { path, color, width, dash } => {
                let dash = dash
                    .map_or(String::new(), |[on, off]| format!(" stroke-dasharray=\"{} {}\"", short(on), short(off)));
                format!(
                    "<path d=\"{}\" fill=\"none\" {} stroke-width=\"{}\"{dash}/>\n",
                    data(path),
                    paint("stroke", *color),
                    short(*width)
                )
            }
            Item::Clip(rect) => clip(&rect.to_path(0.0)),
            Item::ClipTo(path) => clip(path),
            Item::Unclip => "</g>\n".into(),
        };
    }
    svg + "</svg>"
}
