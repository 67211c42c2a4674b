//! The grid and axes behind a panel's marks.
//!
//! Each grid takes the smallest round step that leaves its lines a given distance apart on the page.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};
use kurbo::{Circle, Point, Rect, Vec2};

use super::caption::{Anchor, Caption, TICK_SIZE};
use super::outline::open;
use super::pen::LineStyle;
use super::sketch::Sketch;
use crate::figure::camera::Eye;
use crate::figure::ticks::{finer, label, multiples, round_step};
use crate::figure::{Camera, Color, Grid, Interval, Item, Role, View, clip};

/// The width of a grid line or an axis, in points.
const LINE_WIDTH: f64 = 1.0;
/// From the frame of an unrolled view to the text outside it, in points.
const OUTSIDE_GAP: f64 = 7.0;

/// Draws the backdrop, and returns the part of it that lies outside the camera's frame.
pub fn draw(sketch: &mut Sketch, view: &View) -> Vec<Item> {
    let mut outside = Vec::new();
    match *view {
        View::Flat { grid, .. } => match grid {
            Grid::Axes if !sketch.has_grid => numbered_axes(sketch),
            _ if !sketch.has_grid => {}
            Grid::None => {}
            Grid::Square => square_grid(sketch),
            Grid::Axes => {
                square_grid(sketch);
                numbered_axes(sketch);
            }
            Grid::Polar => polar_grid(sketch),
        },
        View::Unrolled { theta, r } => {
            angle_lines(sketch, theta, &mut outside);
            radius_lines(sketch, r, &mut outside);
            unrolled_axes(sketch, &mut outside);
        }
        View::Space { low, high, .. } => {
            if let Some(eye) = sketch.camera.eye() {
                ground(sketch, &eye, low, high);
                compass(sketch, &eye);
            }
        }
    }
    outside
}

/// A caption that labels keep clear of. It is left out if the frame would cut it.
fn annotate(sketch: &mut Sketch, words: &str, at: Point, anchor: Anchor) {
    /// In points.
    const FRAME_MARGIN: f64 = 2.0;
    let caption = Caption::new(words, at, anchor, TICK_SIZE, sketch.palette);
    let with_margin = caption.rect.inflate(FRAME_MARGIN, FRAME_MARGIN);
    if sketch.camera.frame.contains_rect(with_margin) {
        sketch.occupancy.reserve(caption.rect);
        sketch.pen.items.extend(caption.items);
    }
}

/// A line from the top of the frame to the bottom.
fn vertical_line(sketch: &mut Sketch, x: f64, color: Color) {
    let frame = sketch.camera.frame;
    let ends = [Point::new(x, frame.y0), Point::new(x, frame.y1)];
    sketch.pen.line(&ends, LineStyle::solid(color, LINE_WIDTH));
}

/// A line from the left of the frame to the right.
fn horizontal_line(sketch: &mut Sketch, y: f64, color: Color) {
    let frame = sketch.camera.frame;
    let ends = [Point::new(frame.x0, y), Point::new(frame.x1, y)];
    sketch.pen.line(&ends, LineStyle::solid(color, LINE_WIDTH));
}

/// The side of a square of the grid, in metres.
fn square_step(camera: &Camera) -> f64 {
    /// In points: room for a number under each line.
    const MIN_SPACING: f64 = 38.0;
    round_step(MIN_SPACING / camera.scale_at(DVec3::ZERO))
}

fn square_grid(sketch: &mut Sketch) {
    let camera = sketch.camera;
    let frame = camera.frame;
    let [low, high] = camera.bounds();
    let step = square_step(&camera);
    let half_width = LINE_WIDTH / 2.0;
    for value in multiples(Interval::new(low.x, high.x), step) {
        let x = camera.project(DVec3::X * value).x;
        let line = Rect::new(x - half_width, frame.y0, x + half_width, frame.y1);
        sketch.pen.fill(line, sketch.palette.grid);
    }
    for value in multiples(Interval::new(low.y, high.y), step) {
        let y = camera.project(DVec3::Y * value).y;
        let line = Rect::new(frame.x0, y - half_width, frame.x1, y + half_width);
        sketch.pen.fill(line, sketch.palette.grid);
    }
}

fn numbered_axes(sketch: &mut Sketch) {
    let camera = sketch.camera;
    let origin = camera.project(DVec3::ZERO);
    horizontal_line(sketch, origin.y, sketch.palette.axis);
    vertical_line(sketch, origin.x, sketch.palette.axis);

    let mut placed = Vec::new();
    for is_upright in [false, true] {
        // A thin view may hold only one line of the grid, and one number gives no scale.
        let steps = std::iter::successors(Some(square_step(&camera)), |&step| Some(finer(step)));
        let mut tries = steps
            .take(3)
            .map(|step| axis_numbers(sketch, is_upright, step, &placed));
        let numbers = tries.find(|numbers| numbers.len() >= 2);
        placed.extend(numbers.unwrap_or_default());
    }
    for number in placed {
        sketch.occupancy.reserve(number.rect);
        sketch.pen.items.extend(number.items);
    }
}

/// The numbers that there is room for along one axis. If the axis is out of view, they go along the edge nearest to it.
fn axis_numbers(sketch: &Sketch, is_upright: bool, step: f64, others: &[Caption]) -> Vec<Caption> {
    /// All in points: from an axis to its numbers, from those to the frame, and between two of them.
    const GAP: f64 = 5.0;
    const FRAME_MARGIN: f64 = 2.0;
    const SPACING: f64 = 3.0;

    let camera = sketch.camera;
    let origin = camera.project(DVec3::ZERO);
    let inside = camera.frame.inset(-FRAME_MARGIN);
    let [low, high] = camera.bounds();
    let range = if is_upright {
        Interval::new(low.y, high.y)
    } else {
        Interval::new(low.x, high.x)
    };
    let mut numbers: Vec<Caption> = Vec::new();
    // Zero is left out, since the other axis would run through it.
    for value in multiples(range, step).filter(|&value| value != 0.0) {
        let on_page = camera.project(DVec3::new(value, value, 0.0));
        let (at, anchor) = if is_upright {
            (Point::new(origin.x - GAP, on_page.y), Anchor::RIGHT)
        } else {
            (Point::new(on_page.x, origin.y + GAP), Anchor::TOP)
        };
        let number = Caption::within(
            inside,
            &label(value, step),
            at,
            anchor,
            TICK_SIZE,
            sketch.palette,
        );

        // Moved along its axis, it would name the wrong line.
        let slip = number.rect.center() - on_page;
        let is_at_its_line = (if is_upright { slip.y } else { slip.x }).abs() < 0.01;
        let padded = number.rect.inflate(SPACING, 0.0);
        if is_at_its_line
            && !numbers
                .iter()
                .chain(others)
                .any(|it| it.rect.overlaps(padded))
        {
            numbers.push(number);
        }
    }
    numbers
}

fn polar_grid(sketch: &mut Sketch) {
    /// Between rings, in points.
    const MIN_SPACING: f64 = 26.0;
    /// In points. The rings are not cut to the frame, so round a centre further off they would be slow to draw.
    const MAX_ORIGIN_DISTANCE: f64 = 1e4;
    /// One every 30°.
    const SPOKES: u32 = 12;
    let camera = sketch.camera;
    let palette = sketch.palette;
    let origin = camera.project(DVec3::ZERO);
    let scale = camera.scale_at(DVec3::ZERO);
    let [low, high] = camera.bounds();
    let to_furthest_corner = low.abs().max(high.abs()).length();

    if origin.to_vec2().length() < MAX_ORIGIN_DISTANCE {
        let step = round_step(MIN_SPACING / scale);
        // The first multiple is zero, which is no ring.
        for radius in multiples(Interval::new(0.0, to_furthest_corner), step).skip(1) {
            let ring = Circle::new(origin, radius * scale);
            sketch
                .pen
                .items
                .push(Item::stroke(ring, palette.grid, LINE_WIDTH));
        }
    }
    for spoke in 0..SPOKES {
        let angle = f64::from(spoke) * TAU / f64::from(SPOKES);
        let end = DVec2::from_angle(angle) * to_furthest_corner;
        // Angles are measured from the first, so it is darker.
        let color = if spoke == 0 {
            palette.axis
        } else {
            palette.grid
        };
        let ends = [origin, camera.project(end.extend(0.0))];
        sketch.pen.line(&ends, LineStyle::solid(color, LINE_WIDTH));
    }
}

/// The upright lines of an unrolled view. Their numbers are added to `outside`.
fn angle_lines(sketch: &mut Sketch, theta: Interval, outside: &mut Vec<Item>) {
    /// In points: room for "−180°".
    const MIN_SPACING: f64 = 44.0;
    /// What is kept at the right for the name of the axis, in points.
    const NAME_ROOM: f64 = 34.0;
    let camera = sketch.camera;
    let palette = sketch.palette;
    let frame = camera.frame;
    let x_of = |angle: f64| {
        let x = camera.at_shares(theta.share(angle), 0.0).x;
        x.clamp(frame.x0, frame.x1)
    };

    // Whatever is shown beyond one whole turn is a repeat, and is shaded.
    if theta.length() >= TAU {
        let before_seam = Rect::new(frame.x0, frame.y0, x_of(0.0), frame.y1);
        let after_seam = Rect::new(x_of(TAU), frame.y0, frame.x1, frame.y1);
        sketch.pen.fill(before_seam, palette.tint(Role::Muted));
        sketch.pen.fill(after_seam, palette.tint(Role::Muted));
    }

    let degrees = Interval::new(theta.low.to_degrees(), theta.high.to_degrees());
    let step = degree_step(degrees.length() * MIN_SPACING / frame.width());
    for angle in multiples(degrees, step) {
        let x = x_of(angle.to_radians());
        let is_seam = angle % 360.0 == 0.0;
        if is_seam || sketch.has_grid {
            vertical_line(sketch, x, if is_seam { palette.axis } else { palette.grid });
        }
        if x < frame.x1 - NAME_ROOM {
            let words = label(angle, step) + "°";
            let at = Point::new(x, frame.y1 + OUTSIDE_GAP);
            outside.extend(Caption::new(&words, at, Anchor::TOP, TICK_SIZE, palette).items);
        }
    }
}

/// A step of at least `least` degrees. Where it can, it divides a turn as a protractor does.
fn degree_step(least: f64) -> f64 {
    const FAMILIAR_STEPS: [f64; 6] = [10.0, 15.0, 30.0, 45.0, 90.0, 180.0];
    // Up to 5°, the ordinary round numbers divide a turn too.
    if least > 5.0 {
        for step in FAMILIAR_STEPS {
            if step >= least {
                return step;
            }
        }
    }
    round_step(least)
}

/// The level lines of an unrolled view. Their numbers are added to `outside`.
fn radius_lines(sketch: &mut Sketch, r: Interval, outside: &mut Vec<Item>) {
    /// In points.
    const MIN_SPACING: f64 = 30.0;
    /// What is kept at the top for the name of the axis, in points.
    const NAME_ROOM: f64 = 30.0;
    let palette = sketch.palette;
    let frame = sketch.camera.frame;
    let step = round_step(r.length() * MIN_SPACING / frame.height());
    for radius in multiples(r, step) {
        let y = sketch.camera.at_shares(0.0, r.share(radius)).y;
        if sketch.has_grid {
            horizontal_line(sketch, y, palette.grid);
        }
        if y > frame.y0 + NAME_ROOM {
            let words = label(radius, step);
            let at = Point::new(frame.x0 - OUTSIDE_GAP, y);
            outside.extend(Caption::new(&words, at, Anchor::RIGHT, TICK_SIZE, palette).items);
        }
    }
}

/// The left and bottom edges of an unrolled view, with a name at the end of each.
fn unrolled_axes(sketch: &Sketch, outside: &mut Vec<Item>) {
    /// All in points. The drops are from the end of an axis down to the top of its name.
    const NAME_SIZE: f64 = 13.0;
    const R_DROP: f64 = 10.0;
    const THETA_DROP: f64 = 6.0;
    let palette = sketch.palette;
    let Rect { x0, y0, x1, y1 } = sketch.camera.frame;
    let axes = open([Point::new(x0, y0), Point::new(x0, y1), Point::new(x1, y1)]);
    outside.push(Item::stroke(axes, palette.axis, LINE_WIDTH));

    let name = |words, at| Caption::new(words, at, Anchor::TOP_RIGHT, NAME_SIZE, palette).items;
    outside.extend(name("$r$", Point::new(x0 - OUTSIDE_GAP, y0 + R_DROP)));
    outside.extend(name(
        "$\\theta$",
        Point::new(x1 - OUTSIDE_GAP, y1 + THETA_DROP),
    ));
}

/// The floor of the box from `low` to `high`, with a grid on it.
fn ground(sketch: &mut Sketch, eye: &Eye, low: DVec3, high: DVec3) {
    /// The most squares along the longer side.
    const MAX_SQUARES: f64 = 14.0;
    const OPACITY: f64 = 0.45;
    let palette = sketch.palette;
    let on_floor = |x: f64, z: f64| DVec3::new(x, low.y, z);
    // Zoomed in, a part of the floor is behind the eye.
    let near_plane = [eye.front()];

    let corners = [
        on_floor(low.x, low.z),
        on_floor(high.x, low.z),
        on_floor(high.x, high.z),
        on_floor(low.x, high.z),
    ];
    let floor = sketch.project(&clip::polygon(&corners, &near_plane));
    sketch.pen.area(&floor, palette.grid.faded(OPACITY));
    if !sketch.has_grid {
        return;
    }

    let xs = Interval::new(low.x, high.x);
    let zs = Interval::new(low.z, high.z);
    let step = round_step(xs.length().max(zs.length()) / MAX_SQUARES);
    let along_z = multiples(xs, step).map(|x| [on_floor(x, low.z), on_floor(x, high.z)]);
    let along_x = multiples(zs, step).map(|z| [on_floor(low.x, z), on_floor(high.x, z)]);
    let style = LineStyle::solid(palette.border, LINE_WIDTH);
    for ends in along_z.chain(along_x) {
        if let Some(visible) = clip::segment(ends, &near_plane) {
            sketch.pen.line(&sketch.project(&visible), style);
        }
    }
}

/// Three small axes in the bottom right corner, which turn with the view.
fn compass(sketch: &mut Sketch, eye: &Eye) {
    /// All in points. The first is from where the axes meet to the corner of the frame.
    const INSET: Vec2 = Vec2::new(44.0, 36.0);
    const ARM_LENGTH: f64 = 20.0;
    const ARM_WIDTH: f64 = 1.1;
    const NAME_GAP: f64 = 7.0;
    /// An arm foreshortened to less than this share points at the eye, and its name would lie on the others.
    const MIN_NAMED_LENGTH: f64 = 0.25;
    let frame = sketch.camera.frame;
    let hub = Point::new(frame.x1, frame.y1) - INSET;
    let style = LineStyle::solid(sketch.palette.color(Role::Muted), ARM_WIDTH);
    for (axis, name) in DVec3::AXES.into_iter().zip(["$x$", "$y$", "$z$"]) {
        // An orthographic projection, with y turned down for the page.
        let arm = Vec2::new(axis.dot(eye.right), -axis.dot(eye.up));
        let tip = hub + arm * ARM_LENGTH;
        sketch.pen.line(&[hub, tip], style);
        if arm.length() > MIN_NAMED_LENGTH {
            annotate(
                sketch,
                name,
                tip + arm.normalize() * NAME_GAP,
                Anchor::CENTER,
            );
        }
    }
}
