//! The strip of panels: backdrop, marks, handles and labels.

use std::ops::Range;
use std::sync::Arc;

use kurbo::{Circle, Line, Point, Rect, Size};

use super::labels::{Label, LabelFault, Labeller};
use super::overlay::{HANDLE_RADIUS, Overlay};
use super::sketch::Sketch;
use super::strip::{COLUMN, RULE_WIDTH};
use super::{backdrop, marks};
use crate::figure::{Camera, Figure, Handle, Item, Mark, Panel, Picture, Shape, Theme};

/// The least height of the panels, in points, so that a wide view still has room for labels.
const MIN_HEIGHT: f64 = 200.0;
/// The most, in the reading column, so that a figure and its controls fit on a screen together.
const MAX_HEIGHT: f64 = 460.0;
/// In a figure with more handles and markers than this, arrows and labels no longer look for the rest.
const MAX_KNOBS: usize = 256;

pub struct Panels {
    pub picture: Picture,
    pub handles: Vec<PlacedHandle>,
    /// One for each panel.
    pub cameras: Vec<Camera>,
    pub faults: Vec<LabelFault>,
    /// Where each label was put, with its text.
    pub labels: Vec<(Rect, Arc<str>)>,
    pub movable: Vec<MovableLabel>,
}

/// A label that has a call to itself, and so can be pinned.
#[derive(Clone, Debug)]
pub struct MovableLabel {
    pub call: Range<usize>,
    pub text: Arc<str>,
    pub panel: usize,
    pub rect: Rect,
}

/// Where a handle was drawn. One that is out of the frame is held at its edge, so it can be pulled back.
#[derive(Clone, Debug)]
pub struct PlacedHandle {
    pub name: Arc<str>,
    pub panel: usize,
    pub at: Point,
}

/// Width over height for the whole row, if each panel has the shape that suits it.
pub(super) fn total_aspect(figure: &Figure) -> f64 {
    figure.panels.iter().map(|panel| panel.view.aspect()).sum()
}

/// The height that suits the panels at `width`.
pub fn panels_height(figure: &Figure, width: f64) -> f64 {
    if figure.panels.is_empty() {
        return 0.0;
    }
    let natural_height = width / total_aspect(figure);
    // A sheet that is wider than the column may be taller in proportion.
    let max_height = MAX_HEIGHT * (width / COLUMN).max(1.0);
    natural_height.clamp(MIN_HEIGHT, max_height).round()
}

/// The marks and handle called `lit` are lit up.
pub fn panels(figure: &Figure, size: Size, theme: Theme, lit: Option<&str>) -> Panels {
    let _fonts = figure.fonts.lend();
    let palette = theme.palette();
    let mut strip = Panels {
        picture: Picture::new(size, Some(palette.paper)),
        handles: Vec::new(),
        cameras: Vec::new(),
        faults: Vec::new(),
        labels: Vec::new(),
        movable: Vec::new(),
    };
    // The panels share the width in proportion to their aspects, and meet on whole points.
    let total_aspect = total_aspect(figure);
    let mut share_used = 0.0;
    for (index, panel) in figure.panels.iter().enumerate() {
        let left = (share_used * size.width).round();
        share_used += panel.view.aspect() / total_aspect;
        let right = (share_used * size.width).round();
        let rect = Rect::new(left, 0.0, right, size.height);
        let camera = Camera::new(&panel.view, rect, figure.scale);

        let is_first = index == 0;
        let notes: &[&str] = if is_first { &figure.notes } else { &[] };
        let mut sketch = Sketch::new(camera, palette);
        sketch.has_grid = !figure.hides_grid;
        strip.add_panel(panel, sketch, notes, lit);
        if !is_first {
            let divider = Rect::new(left, 0.0, left + RULE_WIDTH, size.height);
            strip
                .picture
                .items
                .push(Item::fill(divider, palette.border));
        }
    }
    // A call in a loop draws many labels, which would all be pinned to one place.
    strip.movable.sort_by_key(|label| label.call.start);
    let by_call = strip.movable.chunk_by(|a, b| a.call == b.call);
    strip.movable = by_call
        .filter(|it| it.len() == 1)
        .flatten()
        .cloned()
        .collect();
    strip
}

impl Panels {
    fn add_panel(&mut self, panel: &Panel, mut sketch: Sketch, notes: &[&str], lit: Option<&str>) {
        let Sketch {
            camera, palette, ..
        } = sketch;
        // First what is in the world.
        let outside_frame = backdrop::draw(&mut sketch, &panel.view);
        for handle in &panel.handles {
            sketch.plumb_line(handle.at);
        }
        let mark_labels = draw_marks(&mut sketch, panel, lit);
        sketch.flush();

        // Then what lies over it. Whatever has a fixed place goes first, so that the labels can keep clear of it.
        let mut overlay = Overlay {
            camera,
            palette,
            pen: sketch.pen,
            labeller: Labeller::new(
                camera.frame,
                sketch.occupancy,
                straight_lines(panel, &camera),
            ),
        };
        let has_banner = panel.marks.iter().any(|mark| mark.shape == Shape::Banner);
        if let Some(title) = &panel.title
            && !(has_banner && overlay.is_narrow())
        {
            overlay.title(title);
        }
        overlay.notes(notes);
        let caveats = panel.marks.iter().filter(|it| it.shape == Shape::Caveat);
        let mut caveats: Vec<&str> = caveats.filter_map(|it| it.label.as_deref()).collect();
        caveats.sort_unstable();
        caveats.dedup();
        let is_top_taken = has_banner || (panel.title.is_some() && overlay.is_narrow());
        overlay.caveats(&caveats, is_top_taken);
        for mark in &panel.marks {
            if mark.shape == Shape::Banner {
                overlay.banner(mark);
            }
        }
        let mut labels = Vec::new();
        for handle in &panel.handles {
            let at = handle_position(handle, &camera);
            overlay.handle(at, handle.role, lit == Some(&handle.name));
            if let Some(label) = overlay.handle_label(handle, at) {
                labels.push(label);
            }
            self.handles.push(PlacedHandle {
                name: Arc::clone(&handle.name),
                panel: self.cameras.len(),
                at,
            });
        }
        // `text` and pinned labels stay where they were put. A handle's label says what can be dragged, so those choose next.
        let (fixed, free) = mark_labels
            .split_at(mark_labels.partition_point(|(freedom, _)| *freedom == Freedom::None));
        let [fixed, free] = [fixed, free].map(|labels| labels.iter().map(|(_, label)| label));
        labels.sort_by_key(|label| label.pin.at.is_none());
        for label in fixed.chain(&labels).chain(free) {
            if let (Some(rect), Some(call)) = (overlay.label(label), label.pin.call.clone()) {
                self.movable.push(MovableLabel {
                    call,
                    text: Arc::clone(&label.source),
                    panel: self.cameras.len(),
                    rect,
                });
            }
        }

        self.picture.items.extend(outside_frame);
        self.picture.items.extend(overlay.pen.finish());
        self.faults.extend(overlay.labeller.faults);
        self.labels.extend(overlay.labeller.placed);
        self.cameras.push(camera);
    }
}

fn handle_position(handle: &Handle, camera: &Camera) -> Point {
    camera.pin(camera.project(handle.at))
}

/// When a mark is drawn, from first to last.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Layer {
    /// Regions are washes of colour behind everything.
    Back,
    Middle,
    /// Markers are too small to survive being covered.
    Front,
}

impl Layer {
    fn of(shape: &Shape) -> Self {
        match shape {
            Shape::Region(_) => Self::Back,
            Shape::Marker(_) => Self::Front,
            _ => Self::Middle,
        }
    }
}

/// How much choice a mark's label has of where to go, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Freedom {
    None,
    Point,
    Line,
    Area,
}

impl Freedom {
    fn of(mark: &Mark) -> Self {
        match mark.shape {
            _ if mark.pin.at.is_some() => Self::None,
            Shape::Text(_) => Self::None,
            Shape::Marker(_) | Shape::Angle { .. } => Self::Point,
            Shape::Segment(..) | Shape::Arrow(..) => Self::Line,
            _ => Self::Area,
        }
    }
}

/// Draws the panel's marks, and returns their labels in the order in which they should be placed.
fn draw_marks(sketch: &mut Sketch, panel: &Panel, lit: Option<&str>) -> Vec<(Freedom, Label)> {
    let knobs = knobs(panel, &sketch.camera);
    // Both sorts are stable, so equals keep the lesson's order.
    let mut ordered: Vec<&Mark> = panel.marks.iter().collect();
    ordered.sort_by_key(|mark| Layer::of(&mark.shape));

    let mut labels = Vec::new();
    for mark in ordered {
        let is_lit = lit.is_some() && mark.name.as_deref() == lit;
        if let Some(label) = marks::draw(sketch, mark, is_lit, &knobs) {
            labels.push((Freedom::of(mark), label));
        }
    }
    // The most constrained choose first, while there is still room.
    labels.sort_by_key(|&(freedom, _)| freedom);
    labels
}

/// The discs of the handles and markers, which would hide an arrow's tip or a label.
fn knobs(panel: &Panel, camera: &Camera) -> Vec<Circle> {
    let mut knobs = Vec::new();
    for handle in &panel.handles {
        knobs.push(Circle::new(handle_position(handle, camera), HANDLE_RADIUS));
    }
    for mark in &panel.marks {
        if let Shape::Marker(at) = mark.shape {
            knobs.push(Circle::new(
                camera.project(at),
                marks::marker_radius(mark.style),
            ));
        }
    }
    knobs.truncate(MAX_KNOBS);
    knobs
}

/// The segments and arrows, any of which a label could seem to name.
fn straight_lines(panel: &Panel, camera: &Camera) -> Vec<Line> {
    let line = |mark: &Mark| match mark.shape {
        Shape::Segment(a, b) | Shape::Arrow(a, b) => {
            Some(Line::new(camera.project(a), camera.project(b)))
        }
        _ => None,
    };
    panel
        .marks
        .iter()
        .filter_map(line)
        .take(MAX_KNOBS)
        .collect()
}
