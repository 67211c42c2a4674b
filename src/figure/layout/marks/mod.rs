//! How each shape is drawn, and where its label would like to go.
//!
//! The function for a shape draws it, and returns the spots for its label, best first.

mod areas;
mod arrows;
mod circles;
mod crowds;
mod lines;
mod painter;
mod solids;
mod tiles;

use glam::{DVec2, DVec3};
use kurbo::{Circle, Vec2};

use super::labels::{Label, Named, is_in_frame};
use super::outline::{closed, open};
use super::sketch::{Dot, Sketch};
use super::spot::Spot;
use crate::figure::text::{Face, Markup, typeset_or_source};
use crate::figure::{Camera, Item, Mark, Role, Shape, Style};
use painter::Painter;

/// Draws `mark`, and returns its label, which is still to be placed.
pub fn draw(sketch: &mut Sketch, mark: &Mark, is_lit: bool, knobs: &[Circle]) -> Option<Label> {
    let mut painter = Painter {
        sketch,
        knobs,
        style: mark.style,
        is_lit,
        has_label: mark.label.is_some(),
    };
    let spots = draw_shape(&mut painter, &mark.shape);

    let source = mark.label.clone()?;
    // Most shapes show `bold` in their lines. These have none, so their words show it.
    let has_no_lines = matches!(mark.shape, Shape::Text(_) | Shape::Region(_));
    let face = if mark.style.bold && has_no_lines {
        Face::Bold
    } else {
        Face::Regular
    };
    let label = Label {
        text: typeset_or_source(&source, Markup::Mixed(face)),
        source,
        color: sketch.palette.color(mark.style.role),
        is_out_of_frame: is_out_of_frame(&mark.shape, &spots, &sketch.camera),
        spots,
        names: match mark.shape {
            Shape::Segment(..) | Shape::Arrow(..) => Named::Line,
            Shape::Region(_) => Named::Region,
            _ => Named::Other,
        },
        // On a wall, the label of something so thin would seem to name the wall.
        avoids_walls: matches!(
            mark.shape,
            Shape::Marker(_) | Shape::Segment(..) | Shape::Arrow(..)
        ),
        pin: mark.pin.clone(),
    };
    Some(label.pinned(&sketch.camera))
}

/// Whether a label is lost because the shape that it names is outside the frame.
fn is_out_of_frame(shape: &Shape, spots: &[Spot], camera: &Camera) -> bool {
    // A sliver of a region goes without its label on purpose, and so does what this view leaves out.
    if matches!(
        shape,
        Shape::Region(_) | Shape::Banner | Shape::Caveat | Shape::RoundOnly(_)
    ) {
        return false;
    }
    if spots
        .iter()
        .any(|spot| is_in_frame(spot.anchor(), camera.frame))
    {
        return false;
    }
    // A shape in plain view may have no spots too, as an angle with no arms does.
    let is_outside = |point: DVec3| !is_in_frame(camera.project(point), camera.frame);
    shape.extremes().into_iter().any(is_outside)
}

fn draw_shape(painter: &mut Painter<'_>, shape: &Shape) -> Vec<Spot> {
    let is_unrolled = painter.sketch.is_unrolled();
    match shape {
        // Points and lines.
        Shape::Marker(at) => marker(painter, *at),
        Shape::Text(at) => vec![Spot::Centered(painter.project(*at))],
        Shape::Segment(a, b) => lines::segment(painter, *a, *b),
        Shape::Line(a, b) => lines::endless_line(painter, *a, *b),
        Shape::Branches { runs, dots, .. } => runs
            .iter()
            .flat_map(|run| lines::curve(painter, run, *dots))
            .collect(),
        Shape::Curve { points, dots } => lines::curve(painter, points, *dots),
        Shape::Angle {
            a,
            corner,
            b,
            radius,
        } => lines::angle(painter, *a, *corner, *b, *radius),
        Shape::Arrow(from, to) => arrows::arrow(painter, *from, *to),

        // Areas.
        Shape::Circle { center, radius } => circles::circle(painter, *center, *radius, None),
        Shape::Capsule { a, b, radius } => areas::capsule(painter, *a, *b, *radius),
        Shape::Polygon(points) => areas::polygon(painter, points),
        Shape::Sector { center, r, theta } => areas::sector(painter, *center, *r, *theta),
        Shape::Region(half_planes) => areas::region(painter, half_planes),

        // Things in 3D.
        Shape::Ball {
            center,
            radius,
            orientation,
        } => circles::circle(painter, *center, *radius, Some(*orientation)),
        Shape::Plane { normal, d } => solids::plane(painter, *normal, *d),
        Shape::Solid(faces) => solids::see_through_solid(painter, faces),
        Shape::Mesh { faces, plan } => solids::mesh(painter, faces, plan),

        // What only some views show.
        Shape::Duplicate(it) if is_unrolled => areas::sector(painter, DVec2::ZERO, it.r, it.theta),
        Shape::RoundOnly(shape) if !is_unrolled => draw_shape(painter, shape),
        Shape::Duplicate(_) | Shape::RoundOnly(_) => Vec::new(),

        // What has nowhere for a label.
        Shape::Discs(discs) => {
            crowds::discs(painter, discs);
            Vec::new()
        }
        Shape::Polygons(polygons) => {
            crowds::polygons(painter, polygons);
            Vec::new()
        }
        Shape::Tiles(boxes) => {
            tiles::tiles(painter, boxes);
            Vec::new()
        }
        Shape::Shadow(outline) => {
            solids::shadow_patch(painter, outline);
            Vec::new()
        }
        // The overlay draws it.
        Shape::Banner | Shape::Caveat => Vec::new(),
    }
}

/// In points.
pub fn marker_radius(style: Style) -> f64 {
    if style.bold { 6.0 } else { 4.0 }
}

fn marker(painter: &mut Painter<'_>, at: DVec3) -> Vec<Spot> {
    let dot = Dot {
        is_hollow: painter.style.hollow,
        ..painter.dot(marker_radius(painter.style))
    };
    // Without colour, the three roles that are most often set side by side have a shape each.
    match painter.style.role {
        Role::Wrong if painter.sketch.palette.is_grey => cross(painter, at, dot),
        Role::Velocity if painter.sketch.palette.is_grey => diamond(painter, at, dot),
        _ => painter.sketch.dot(at, dot),
    }
    painter.spots_around(painter.project(at))
}

/// In place of a dot.
fn cross(painter: &mut Painter<'_>, at: DVec3, dot: Dot) {
    const WIDTH: f64 = 2.2;
    let center = painter.project(at);
    let arms = [
        Vec2::new(dot.radius, dot.radius),
        Vec2::new(dot.radius, -dot.radius),
    ];
    let strokes =
        arms.map(|arm| Item::stroke(open([center - arm, center + arm]), dot.color, WIDTH));
    painter.sketch.occupancy.add_dot(center, dot.radius);
    painter.sketch.sprite(at, 2.0 * dot.radius, strokes.into());
}

/// In place of a dot, and of about its area.
fn diamond(painter: &mut Painter<'_>, at: DVec3, dot: Dot) {
    const RING_WIDTH: f64 = 1.5;
    let center = painter.project(at);
    let corners = [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)];
    let outline = closed(corners.map(|corner| center + Vec2::from(corner) * (1.4 * dot.radius)));
    let item = if dot.is_hollow {
        Item::stroke(outline, dot.color, RING_WIDTH)
    } else {
        Item::Fill(outline, dot.color)
    };
    painter.sketch.occupancy.add_dot(center, dot.radius);
    painter.sketch.sprite(at, 2.0 * dot.radius, vec![item]);
}
