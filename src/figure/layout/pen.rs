//! Drawing in page coordinates within one frame.
//!
//! Outlines are cut down to the frame first, so a point dragged a light year away costs the rasteriser nothing.

use kurbo::{BezPath, Point, Rect};

use crate::figure::clip::{self, Side, lift, lower};
use crate::figure::{Color, Item};

#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub color: Color,
    pub width: f64,
    pub dashed: bool,
    /// Lit up, because the reader is pointing at its words.
    pub glows: bool,
}

impl Line {
    pub fn plain(color: Color, width: f64) -> Self {
        Self { color, width, dashed: false, glows: false }
    }

    pub fn items(self, path: BezPath) -> Vec<Item> {
        let glow = self.glows.then(|| Item::stroke(&path, self.color.faded(0.25), self.width + 9.0));
        let dash = self.dashed.then_some([3.0 + 1.5 * self.width, 2.5 + 1.75 * self.width]);
        glow.into_iter().chain([Item::Stroke { path, color: self.color, width: self.width, dash }]).collect()
    }
}

pub struct Pen {
    pub items: Vec<Item>,
    sides: Vec<Side>,
}

impl Pen {
    pub fn new(frame: Rect) -> Self {
        Self { items: vec![Item::Clip(frame)], sides: Side::of_rect(frame.inflate(16.0, 16.0)) }
    }

    pub fn finish(mut self) -> Vec<Item> {
        self.items.push(Item::Unclip);
        self.items
    }

    pub fn area(&mut self, points: &[Point], color: Color) {
        let kept = clip::polygon(&lifted(points), &self.sides);
        if kept.len() >= 3 && color.0[3] > 0 {
            self.items.push(Item::Fill(closed(kept.into_iter().map(lower)), color));
        }
    }

    pub fn line(&mut self, points: &[Point], line: Line) {
        let runs = clip::polyline(&lifted(points), &self.sides);
        let path: BezPath = runs.into_iter().flat_map(|run| open(run.into_iter().map(lower))).collect();
        if !path.is_empty() {
            self.items.extend(line.items(path));
        }
    }
}

fn lifted(points: &[Point]) -> Vec<glam::DVec3> {
    points.iter().filter(|point| point.is_finite()).copied().map(lift).collect()
}

pub fn open(points: impl IntoIterator<Item = Point>) -> BezPath {
    let mut path = BezPath::new();
    for point in points {
        if path.elements().is_empty() { path.move_to(point) } else { path.line_to(point) }
    }
    path
}

pub fn closed(points: impl IntoIterator<Item = Point>) -> BezPath {
    let mut path = open(points);
    path.close_path();
    path
}
