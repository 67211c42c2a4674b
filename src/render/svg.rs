//! Pictures as SVG. Letters are outlines, so the file needs no fonts and looks the same everywhere.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::Write;

use kurbo::{BezPath, PathEl, Point, Shape, Vec2};

use crate::figure::{Color, Item, Picture};

/// Text that XML and HTML will take only as text. What neither allows is left out.
pub fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars().filter(|&c| {
        matches!(c, '\n' | '\t') || !(c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'))
    }) {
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
    let (origin, moves) = origin_and_moves(path);
    format!("M{} {}{moves}", short(origin.x), short(origin.y))
}

/// The moves are relative, so a letter has the same ones wherever it stands.
fn origin_and_moves(path: &BezPath) -> (Point, String) {
    let Some(&PathEl::MoveTo(origin)) = path.elements().first() else {
        return Default::default();
    };
    let mut text = String::new();
    // In whole hundredths from the origin, so that rounding does not add up along the path.
    let (mut pen, mut start) = (Vec2::ZERO, Vec2::ZERO);
    for element in &path.elements()[1..] {
        let (letter, points) = match *element {
            PathEl::MoveTo(a) => ('m', &[a][..]),
            PathEl::LineTo(a) => ('l', &[a][..]),
            PathEl::QuadTo(a, b) => ('q', &[a, b][..]),
            PathEl::CurveTo(a, b, c) => ('c', &[a, b, c][..]),
            PathEl::ClosePath => ('z', &[][..]),
        };
        text.push(letter);
        let from = std::mem::replace(&mut pen, start);
        for &point in points {
            pen = ((point - origin) * 100.0).round();
            _ = write!(
                text,
                "{} {} ",
                (pen.x - from.x) / 100.0 + 0.0,
                (pen.y - from.y) / 100.0 + 0.0
            );
        }
        start = if letter == 'm' { pen } else { start };
        text.truncate(text.trim_end().len());
    }
    (origin, text)
}

/// The filled shapes of all the pictures on a page, each written once. Most are letters, and most letters recur.
#[derive(Default)]
pub struct Outlines(RefCell<BTreeMap<String, usize>>);

impl Outlines {
    /// The start of an element that draws `path`. No lesson's id has a slash, so these ids are free.
    fn usage(&self, path: &BezPath) -> String {
        let ((origin, moves), mut known) = (origin_and_moves(path), self.0.borrow_mut());
        let next = known.len();
        let id = known.entry(moves).or_insert(next);
        format!(
            "<use href=\"#o/{id}\" x=\"{}\" y=\"{}\"",
            short(origin.x),
            short(origin.y)
        )
    }

    pub fn bytes(&self) -> usize {
        self.0.borrow().keys().map(String::len).sum()
    }

    /// An unseen element, which must be on the same page as the pictures.
    pub fn definitions(&self) -> String {
        let path = |(moves, id)| format!("<path id=\"o/{id}\" d=\"M0 0{moves}\"/>\n");
        let paths: String = self.0.take().into_iter().map(path).collect();
        format!("<svg style=\"display: none\" aria-hidden=\"true\"><defs>\n{paths}</defs></svg>\n")
    }
}

fn paint(part: &str, Color([r, g, b, a]): Color) -> String {
    let opacity = if a == 255 {
        String::new()
    } else {
        format!(" {part}-opacity=\"{:.3}\"", f64::from(a) / 255.0)
    };
    format!("{part}=\"#{r:02x}{g:02x}{b:02x}\"{opacity}")
}

/// An `svg` element with these `attributes`, which are trusted, and a `description`, which is not. Its ids start with
/// `prefix`, so that several can share a page. Without `shared` it stands alone.
pub fn svg(
    picture: &Picture,
    attributes: &str,
    description: &str,
    prefix: &str,
    shared: Option<&Outlines>,
) -> String {
    let (width, height, description) = (
        short(picture.size.width),
        short(picture.size.height),
        escaped(description),
    );
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" {attributes} role=\"img\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\"><title>{description}</title>\n"
    );
    let background = picture
        .background
        .map(|color| Item::fill(picture.size.to_rect().inflate(1.0, 1.0), color));
    for (index, item) in background.iter().chain(&picture.items).enumerate() {
        let clip = |path: &BezPath| {
            format!(
                "<clipPath id=\"{prefix}{index}\"><path d=\"{}\"/></clipPath><g clip-path=\"url(#{prefix}{index})\">\n",
                data(path)
            )
        };
        svg += &match item {
            Item::Fill(path, _) | Item::Stroke { path, .. }
                if path.is_empty() || !path.is_finite() =>
            {
                continue;
            }
            Item::Fill(path, color) => {
                let shape = shared.map_or_else(
                    || format!("<path d=\"{}\"", data(path)),
                    |it| it.usage(path),
                );
                format!("{shape} {}/>\n", paint("fill", *color))
            }
            Item::Stroke {
                path,
                color,
                width,
                dash,
            } => {
                let dash = dash.map_or(String::new(), |[on, off]| {
                    format!(" stroke-dasharray=\"{} {}\"", short(on), short(off))
                });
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
            Item::Text(_) => continue,
        };
    }
    svg + "</svg>"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_path_of_several_pieces_reads_back_without_drifting() {
        let mut path = BezPath::new();
        for step in (0..300).map(f64::from) {
            path.extend(kurbo::Circle::new((step * 1.2345, -step / 7.0), 3.333).path_elements(0.1));
            path.line_to((step / 3.0, 0.004));
        }
        let read = BezPath::from_svg(&data(&path)).unwrap();
        // Rounding decides whether a circle has a closing segment of no length.
        let curves = |path: &BezPath| -> Vec<_> {
            path.segments()
                .map(|it| it.to_cubic())
                .filter(|it| it.p0.distance(it.p3) > 1e-6)
                .collect()
        };
        assert_eq!((curves(&read).len(), curves(&path).len()), (1500, 1500));
        for (read, written) in curves(&read).into_iter().zip(curves(&path)) {
            assert!(read.p3.distance(written.p3) < 0.015 && read.p1.distance(written.p1) < 0.015);
        }
    }
}
