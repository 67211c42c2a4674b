//! Label placement, by a greedy search over candidate positions.
//!
//! Each mark offers some [`Spot`]s, best first. The labels take turns, and each takes the first spot that is clear of
//! lines, earlier labels and the edge of the frame. If none is clear, it tries them all again further from the mark,
//! and settles for the least cost. No label is moved once it is placed.
//!
//! The best placement of all is NP-hard to find: see Christensen, Marks and Shieber, "An Empirical Study of Algorithms
//! for Point-Feature Label Placement", ACM Transactions on Graphics 14(3), 1995. A greedy search packs less well than
//! their methods, but it is quick, and has no chance and no memory in it. So a label keeps its side while it can, and
//! the same state always gives the same picture.

use std::rc::Rc;
use std::sync::Arc;

use kurbo::{Line, ParamCurveNearest, Point, Rect, Size};

use super::occupancy::Occupancy;
use super::spot::Spot;
use crate::figure::text::Typeset;
use crate::figure::{Camera, Color, Item, Palette, Pin};

/// A label's font size, in points, unless it has to shrink to fit the frame.
pub const FONT_SIZE: f64 = 13.5;
/// From a label to the edge of the frame, in points.
const FRAME_MARGIN: f64 = 4.0;
/// How much further from its mark a label is tried in each round, in points.
const EXTRA_GAPS: [f64; 5] = [0.0, 7.0, 16.0, 30.0, 48.0];
/// The room that a label wants between itself and a line, in points.
const CLEARANCE: f64 = 1.0;
/// The room that later labels leave round it, in points. There is more at the ends, so that two do not read as one.
const SPACING: Size = Size::new(2.5, 1.0);

// Costs. Only their ratios matter.
/// For each cell of a line that the label covers.
const LINE_COST: u32 = 2;
/// For each cell of text or of a handle, which it would make unreadable.
const RESERVED_COST: u32 = 12;
/// Once, for lying on a wall. That is better than touching any line.
const WALL_COST: f64 = 1.5;
/// Once, for seeming to name some other line. Any clear place close by is better.
const DOUBT_COST: f64 = 1.8;
/// An extra gap costs its square over this: 7 points cost less than one cell of a line, and 30 more than seven.
const GAP_COST_DIVISOR: f64 = 60.0;
/// For each point that the label is pushed to bring it inside the frame. It only breaks ties.
const SHIFT_COST: f64 = 0.05;
/// Over this, what is under a label makes it hard to read.
const LEGIBLE_COST: f64 = 4.0;

/// Something about a label that no choice of spot could put right.
#[derive(Clone, Debug, PartialEq)]
pub enum LabelFault {
    Overlap(Arc<str>, Arc<str>),
    OutOfFrame(Arc<str>),
    TooWide(Arc<str>),
}

/// What a label is the name of, as far as that decides what it could be mistaken for.
#[derive(Clone, Copy, PartialEq)]
pub enum Named {
    /// It must be plainly nearer to that line than to any other.
    Line,
    /// Close to any outline, it would seem to name that.
    Region,
    Other,
}

pub struct Label {
    pub names: Named,
    /// The text as it was written.
    pub source: Arc<str>,
    pub text: Rc<Typeset>,
    pub color: Color,
    /// Best first.
    pub spots: Vec<Spot>,
    /// Whether what it names is outside the frame.
    pub is_out_of_frame: bool,
    /// Whether it keeps off walls if it can. A wall's own label does not.
    pub avoids_walls: bool,
    pub pin: Pin,
}

impl Label {
    /// With only the one spot, if it is pinned.
    pub fn pinned(mut self, camera: &Camera) -> Self {
        if let Some(at) = self.pin.at.map(|at| camera.project(at)) {
            self.spots = vec![Spot::Centered(at)];
            self.is_out_of_frame = !is_in_frame(at, camera.frame);
        }
        self
    }
}

/// Whether a point is in the frame. One on the very edge is, whichever way it was rounded.
pub fn is_in_frame(point: Point, frame: Rect) -> bool {
    /// In points.
    const SLACK: f64 = 1.0;
    frame.inflate(SLACK, SLACK).contains(point)
}

/// Places the labels of one panel.
pub struct Labeller {
    frame: Rect,
    occupancy: Occupancy,
    /// The segments and arrows, on the page.
    lines: Vec<Line>,
    /// Where each piece of text was put.
    pub placed: Vec<(Rect, Arc<str>)>,
    pub faults: Vec<LabelFault>,
}

impl Labeller {
    /// `occupancy` holds all that has been drawn in `frame`.
    pub fn new(frame: Rect, occupancy: Occupancy, lines: Vec<Line>) -> Self {
        Self {
            frame,
            occupancy,
            lines,
            placed: Vec::new(),
            faults: Vec::new(),
        }
    }

    /// Keeps labels off `rect`.
    pub fn reserve(&mut self, rect: Rect) {
        self.occupancy.reserve(rect);
    }

    /// Records that `words` stand in `rect`, and the first earlier text that they run into.
    pub fn record(&mut self, rect: Rect, words: &Arc<str>) {
        /// Past this many, some must overlap, and that has been noted.
        const MAX_REMEMBERED: usize = 1000;
        /// In points. Boxes that overlap by less have letters that do not.
        const MIN_OVERLAP: f64 = 1.0;
        for (other_rect, other_words) in &self.placed {
            let overlap = other_rect.intersect(rect);
            if overlap.size().min_side() > MIN_OVERLAP {
                let fault = LabelFault::Overlap(Arc::clone(other_words), Arc::clone(words));
                self.faults.push(fault);
                break;
            }
        }
        if self.placed.len() < MAX_REMEMBERED {
            self.placed.push((rect, Arc::clone(words)));
        }
    }

    /// Adds `label` to `items` in its best spot, and keeps later labels off it. Returns where that is.
    pub fn place(
        &mut self,
        label: &Label,
        palette: &Palette,
        items: &mut Vec<Item>,
    ) -> Option<Rect> {
        let source = &label.source;
        if label.is_out_of_frame {
            self.faults.push(LabelFault::OutOfFrame(Arc::clone(source)));
        }
        let allowed = self.frame.inset(-FRAME_MARGIN);
        let font_size = label.text.fitted_size(FONT_SIZE, allowed.width());
        let rect = self.best_rect(label, label.text.size(font_size), allowed)?;
        if font_size < FONT_SIZE {
            self.faults.push(LabelFault::TooWide(Arc::clone(source)));
        }
        self.record(rect, source);

        if self.overlap_cost(rect, false) > LEGIBLE_COST {
            items.push(backing(rect, palette));
        }
        self.reserve(rect.inflate(SPACING.width, SPACING.height));
        let baseline = Point::new(rect.x0, rect.y0 + label.text.ascent * font_size);
        items.extend(label.text.items(baseline, font_size, label.color, palette));
        Some(rect)
    }

    /// The cheapest place within `allowed`, or the earliest of equals. There is none if no spot is in the frame.
    fn best_rect(&self, label: &Label, size: Size, allowed: Rect) -> Option<Rect> {
        let mut best = None;
        let mut least_cost = 0.0;
        for extra_gap in EXTRA_GAPS {
            for spot in &label.spots {
                if !is_in_frame(spot.anchor(), self.frame) {
                    continue;
                }
                let wanted = spot.rect(size, extra_gap);
                let rect = pushed_inside(wanted, size, allowed);
                let shift = rect.origin().distance(wanted.origin());
                let padded = rect.inflate(CLEARANCE, CLEARANCE);
                let cost = self.overlap_cost(padded, label.avoids_walls)
                    + extra_gap * extra_gap / GAP_COST_DIVISOR
                    + SHIFT_COST * shift
                    + self.doubt_cost(label.names, rect, spot.anchor());
                if best.is_none() || cost < least_cost {
                    best = Some(rect);
                    least_cost = cost;
                }
                if cost == 0.0 {
                    return best; // Nothing can beat it.
                }
            }
        }
        best
    }

    /// The cost of what else a label in `rect` could be taken to name. `anchor` is on its own mark.
    fn doubt_cost(&self, names: Named, rect: Rect, anchor: Point) -> f64 {
        /// In points. A label is about half as far from its own line.
        const NEAR: f64 = 12.0;
        let is_in_doubt = match names {
            Named::Line => {
                let distance = |line: &Line, point| line.nearest(point, 0.01).distance_sq.sqrt();
                let corners = [
                    (rect.x0, rect.y0),
                    (rect.x1, rect.y0),
                    (rect.x0, rect.y1),
                    (rect.x1, rect.y1),
                ];
                let mut others = self
                    .lines
                    .iter()
                    .filter(|line| distance(line, anchor) > 1.0);
                others.any(|line| {
                    corners
                        .iter()
                        .any(|&corner| distance(line, corner.into()) < NEAR)
                })
            }
            Named::Region => {
                self.occupancy
                    .under(rect.inflate(2.0 * NEAR, NEAR))
                    .line_cells
                    > 0
            }
            Named::Other => false,
        };
        if is_in_doubt { DOUBT_COST } else { 0.0 }
    }

    /// The cost of what a label in `rect` would cover.
    fn overlap_cost(&self, rect: Rect, avoids_walls: bool) -> f64 {
        let covered = self.occupancy.under(rect);
        let ink_cost = LINE_COST * covered.line_cells + RESERVED_COST * covered.reserved_cells;
        let mut cost = f64::from(ink_cost);
        if avoids_walls && covered.touches_wall {
            cost += WALL_COST;
        }
        cost
    }
}

/// `rect`, which has this `size`, moved as little as will bring it inside. If it cannot fit, its top left corner wins.
fn pushed_inside(rect: Rect, size: Size, allowed: Rect) -> Rect {
    let x = rect.x0.min(allowed.x1 - size.width).max(allowed.x0);
    let y = rect.y0.min(allowed.y1 - size.height).max(allowed.y0);
    rect.with_origin((x, y))
}

/// A patch of paper, which keeps a label readable when it has nowhere clear to go.
fn backing(rect: Rect, palette: &Palette) -> Item {
    /// Both in points.
    const PADDING: Size = Size::new(2.0, 1.5);
    const CORNER_RADIUS: f64 = 3.0;
    /// What is under it still shows faintly.
    const OPACITY: f64 = 0.85;
    let patch = rect.inflate(PADDING.width, PADDING.height);
    Item::fill(
        patch.to_rounded_rect(CORNER_RADIUS),
        palette.paper.faded(OPACITY),
    )
}
