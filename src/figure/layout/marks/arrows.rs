//! Arrows. The shaft is a line in the world, and the head is drawn on the page, so it is the same size at any distance.

use glam::DVec3;
use kurbo::{Point, Vec2};

use super::painter::Painter;
use crate::figure::layout::outline::{closed, open};
use crate::figure::layout::spot::Spot;
use crate::figure::{Camera, Head, Item, Style};

/// The usual width of the shaft, in points.
const WIDTH: f64 = 2.2;
/// An arrow that leaves the frame stops this many points short of the edge, so that its head shows.
const FRAME_INSET: f64 = 3.0;
/// A distance on the page that is too small to see, in points.
const UNSEEN: f64 = 0.5;
/// The radius of the dot that stands for an arrow too short to see, in points.
const DOT_RADIUS: f64 = 2.5;
/// A head is this many points long, plus `HEAD_GROWTH` times the width of the shaft.
const HEAD_LENGTH: f64 = 8.5;
const HEAD_GROWTH: f64 = 1.6;
/// But it takes no more than this share of the arrow, so that some shaft is left.
const MAX_HEAD_SHARE: f64 = 0.7;

/// A point of a head, in head lengths: so far back from the tip, and so far to one side.
#[derive(Clone, Copy)]
struct HeadPoint {
    back: f64,
    aside: f64,
}

const fn point(back: f64, aside: f64) -> HeadPoint {
    HeadPoint { back, aside }
}

struct HeadShape {
    corners: &'static [HeadPoint],
    /// Where the shaft stops, so that its round end neither blunts the tip nor leaves a gap.
    neck: HeadPoint,
}

const PLAIN: HeadShape = HeadShape {
    corners: &[point(0.0, 0.0), point(1.0, 0.42), point(1.0, -0.42)],
    neck: point(0.8, 0.0),
};
const SLIM: HeadShape = HeadShape {
    corners: &[point(0.0, 0.0), point(1.15, 0.33), point(1.15, -0.33)],
    neck: point(0.9, 0.0),
};
const BARBED: HeadShape = HeadShape {
    corners: &[
        point(0.0, 0.0),
        point(1.15, 0.46),
        point(0.8, 0.0),
        point(1.15, -0.46),
    ],
    neck: point(0.7, 0.0),
};
const DIAMOND: HeadShape = HeadShape {
    corners: &[
        point(0.0, 0.0),
        point(0.8, 0.42),
        point(1.35, 0.0),
        point(0.8, -0.42),
    ],
    neck: point(1.0, 0.0),
};

const DOUBLE: HeadShape = HeadShape {
    corners: &[
        point(0.0, 0.0),
        point(0.7, 0.4),
        point(0.62, 0.1),
        point(1.25, 0.4),
        point(1.25, -0.4),
        point(0.62, -0.1),
        point(0.7, -0.4),
    ],
    neck: point(1.0, 0.0),
};
/// Left open, it says that the arrow goes on beyond the frame.
const CHEVRON: HeadShape = HeadShape {
    corners: &[point(0.8, 0.42), point(0.1, 0.0), point(0.8, -0.42)],
    neck: point(0.2, 0.0),
};

fn head_shape(style: Style) -> HeadShape {
    match style.head.unwrap_or(Head::of(style.role)) {
        Head::Plain => PLAIN,
        Head::Slim => SLIM,
        Head::Barbed => BARBED,
        Head::Diamond => DIAMOND,
        Head::Double => DOUBLE,
    }
}

/// Where a head is on the page.
struct PlacedHead {
    tip: Point,
    /// A unit vector.
    heading: Vec2,
    /// In points.
    length: f64,
}

impl PlacedHead {
    fn on_page(&self, point: HeadPoint) -> Point {
        let back = self.heading * (point.back * self.length);
        let aside = self.heading.turn_90() * (point.aside * self.length);
        self.tip - back + aside
    }
}

pub fn arrow(painter: &mut Painter<'_>, from: DVec3, to: DVec3) -> Vec<Spot> {
    /// The disc that labels take a head to be: its centre, and its radius in head lengths.
    const HEAD_MIDDLE: HeadPoint = point(0.55, 0.0);
    const HEAD_RADIUS: f64 = 0.45;
    let Some([tail, end]) = painter.visible_part([from, to], FRAME_INSET) else {
        return Vec::new();
    };
    if tail.distance(end) < UNSEEN {
        // It has no length, or it points at the eye.
        painter.sketch.dot(to, painter.dot(DOT_RADIUS));
        return painter.spots_around(end);
    }

    // The tip stops at the rim of any handle or marker, which would hide it.
    let style = painter.line_style(WIDTH);
    let heading = final_heading(painter, from, to).unwrap_or((end - tail).normalize());
    let tip = end - heading * painter.knob_radius(end).min(tail.distance(end) / 2.0);
    let full_length = HEAD_LENGTH + HEAD_GROWTH * style.width;
    let length = full_length.min(MAX_HEAD_SHARE * tail.distance(tip));
    let head = PlacedHead {
        tip,
        heading,
        length,
    };

    let leaves_frame = end.distance(painter.project(to)) > UNSEEN;
    let shape = if leaves_frame {
        CHEVRON
    } else {
        head_shape(painter.style)
    };
    let corners = shape.corners.iter().map(|&corner| head.on_page(corner));
    let artwork = if leaves_frame {
        Item::stroke(open(corners), style.color, style.width)
    } else {
        Item::Fill(closed(corners), style.color)
    };

    let sketch = &mut *painter.sketch;
    let neck = unproject_onto_segment(head.on_page(shape.neck), from, to, &sketch.camera);
    sketch.line(&[from, neck], style);
    sketch
        .occupancy
        .add_dot(head.on_page(HEAD_MIDDLE), HEAD_RADIUS * length);
    sketch.sprite(neck, 2.0 * length, vec![artwork]);
    spots(painter, tail, end, &head)
}

/// The direction on the page in which the arrow arrives. In an unrolled view its shaft is bent.
fn final_heading(painter: &Painter<'_>, from: DVec3, to: DVec3) -> Option<Vec2> {
    let runs = painter.sketch.project_line(&[from, to]);
    match *runs.last()?.as_slice() {
        [.., before, last] if before.distance(last) > 0.0 => Some((last - before).normalize()),
        _ => None,
    }
}

/// The point of the segment from `from` to `to` that is drawn at `on_page`.
fn unproject_onto_segment(on_page: Point, from: DVec3, to: DVec3, camera: &Camera) -> DVec3 {
    let start = camera.project(from);
    let page_share = start.distance(on_page) / start.distance(camera.project(to));

    // Perspective-correct interpolation. Half way on the page is not half way in the world, since the far half looks
    // shorter. Weighting each end by its scale, which goes as 1 / depth, puts that right.
    let from_weight = (1.0 - page_share) * camera.scale_at(from);
    let to_weight = page_share * camera.scale_at(to);
    from.lerp(to, to_weight / (to_weight + from_weight))
}

/// Beside the shaft, then straight ahead, and then all round the `end`.
fn spots(painter: &Painter<'_>, tail: Point, end: Point, head: &PlacedHead) -> Vec<Spot> {
    /// In points. A shorter arrow has no room for a label near its head or its tail.
    const LONG: f64 = 70.0;
    /// From the end, or the knob on it, to a label straight ahead, in points.
    const GAP: f64 = 4.0;
    let shares: &[f64] = if tail.distance(head.tip) < LONG {
        &[0.55, 0.3]
    } else {
        &[0.5, 0.65, 0.35, 0.8, 0.2]
    };
    let mut spots = Spot::along_line(tail, head.tip, shares);
    spots.push(Spot::Beside {
        at: end,
        toward: head.heading,
        gap: GAP + painter.knob_radius(end),
    });
    spots.extend(painter.spots_around(end));
    spots
}
