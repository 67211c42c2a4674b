//! How bodies and joints look.

use glam::DVec2;

use crate::figure::{Mark, Role, Shape, Style};
use crate::geometry::{rotate, unit};
use crate::physics::rigid::{Body, Joint, Link, World};
use crate::worlds::common::furniture::polygon;
use crate::worlds::common::{Look, OUTLINED};

/// How many times a spring goes from side to side, and the share of it that is straight at each end.
const SPRING_TURNS: u32 = 7;
/// How many straight pieces a slack rope is drawn with.
const ROPE_PIECES: u32 = 24;

fn segment(a: DVec2, b: DVec2) -> Shape {
    Shape::Segment(a.extend(0.0), b.extend(0.0))
}

fn curve(points: impl Iterator<Item = DVec2>) -> Shape {
    Shape::Curve {
        points: points.map(|point| point.extend(0.0)).collect(),
        dots: false,
    }
}

pub fn draw_bodies(bodies: &[Body], looks: &[Look], marks: &mut Vec<Mark>) {
    let is_crowded = bodies.len() > OUTLINED;
    let (crowd, singled_out): (Vec<_>, Vec<_>) = bodies
        .iter()
        .zip(looks)
        .partition(|(_, look)| is_crowded && look.label.is_none() && look.name.is_none());
    for (_, role) in Role::NAMED {
        let of_role = crowd.iter().filter(|(_, look)| look.role == role);
        draw_crowd(of_role.map(|(body, _)| *body), role, marks);
    }
    for (body, look) in singled_out {
        draw_body(body, look, marks);
    }
}

fn draw_crowd<'a>(bodies: impl Iterator<Item = &'a Body>, role: Role, marks: &mut Vec<Mark>) {
    /// Half the width of a spoke at the rim, in radii.
    const SPOKE_WIDTH: f64 = 0.2;
    let mut polygons = Vec::new();
    let mut discs = Vec::new();
    let mut spokes = Vec::new();
    for body in bodies {
        if body.radius() == 0.0 {
            polygons.push(body.vertices().collect());
            continue;
        }
        discs.push((body.position, body.radius()));
        let spoke = rotate(DVec2::X, body.angle) * body.radius();
        let aside = spoke.perp() * SPOKE_WIDTH;
        let tip = body.position + spoke;
        spokes.push(vec![body.position, tip - aside, tip + aside]);
    }
    let mut add = |shape, role| marks.push(Mark::plain(shape, Style::of(role)).of_body());
    if !polygons.is_empty() {
        add(Shape::Polygons(polygons), role);
    }
    if !discs.is_empty() {
        add(Shape::Discs(discs), role);
        add(Shape::Polygons(spokes), Role::Ink);
    }
}

fn draw_body(body: &Body, look: &Look, marks: &mut Vec<Mark>) {
    let radius = body.radius();
    if radius == 0.0 {
        let corners = body.vertices().map(|corner| corner.extend(0.0));
        marks.push(look.on(Shape::Polygon(corners.collect())).of_body());
        return;
    }
    let center = body.position.extend(0.0);
    marks.push(look.on(Shape::Circle { center, radius }).of_body());
    // A circle looks the same however it has turned, so it has a spoke. That leaves room for a label.
    let spoke = rotate(DVec2::X, body.angle) * radius;
    let start = if look.label.is_some() { 0.6 } else { 0.0 };
    let spoke = segment(body.position + spoke * start, body.position + spoke);
    marks.push(Mark::plain(spoke, Style::of(look.role)).of_body());
}

/// The part of a joint that is behind the bodies.
pub fn draw_link(joint: &Joint, look: &Look, engine: &World, marks: &mut Vec<Mark>) {
    let [a, b] = joint.ends();
    let down = unit(engine.settings().gravity).unwrap_or(-DVec2::Y);
    let bodies = joint
        .bodies()
        .map(|it| it.map(|index| &engine.bodies()[index]));
    let radii = bodies.into_iter().flatten().map(Body::outer_radius);
    let radius = radii.fold(f64::INFINITY, f64::min);
    let inner_radii = bodies.into_iter().flatten().map(Body::inner_radius);
    let thickness = inner_radii.fold(f64::INFINITY, f64::min);

    match joint.link() {
        Link::Spring { length, .. } => {
            // Its coils go between the two surfaces, and not inside the bodies.
            let from = bodies[0].map_or(a, |body| surface(body, a, b));
            let to = bodies[1].map_or(b, |body| surface(body, b, a));
            let width = (0.4 * radius).max(0.04 * length);
            let points = [a].into_iter().chain(zigzag(from, to, width)).chain([b]);
            marks.push(look.on(curve(points)).of_body());
        }
        Link::Rod(_) => {
            let mut rod = look.on(segment(a, b)).of_body();
            rod.style.bold = true;
            marks.push(rod);
        }
        Link::Rope(length) => marks.push(look.on(curve(hanging(a, b, length, down))).of_body()),
        Link::Hinge { .. } => {
            // A pin that is outside its body needs an arm to reach it.
            for (body, pin) in bodies.into_iter().zip([a, b]) {
                let nearest = body.map_or(pin, |body| body.nearest_point(pin));
                if nearest.distance(pin) > 0.01 * radius {
                    marks.push(Mark::plain(segment(nearest, pin), Style::of(look.role)).of_body());
                }
            }
        }
    }

    // A fixed end has a bracket, on the side that things hang from or stand on.
    for (body, point) in bodies.into_iter().zip([a, b]) {
        let height = match joint.link() {
            Link::Hinge { .. } => down * (3.0 * thickness).clamp(0.3 * radius, 0.6 * radius),
            Link::Spring { .. } => -down * (0.6 * radius),
            Link::Rod(length) | Link::Rope(length) => -down * (0.07 * length).max(0.6 * radius),
        };
        if body.is_none() {
            let across = height.perp() * 0.7;
            let bracket = polygon(&[point, point + height - across, point + height + across]);
            marks.push(Mark::plain(bracket, Style::of(Role::Wall)));
        }
    }
}

/// The part of a joint that is in front of the bodies.
pub fn draw_pin(joint: &Joint, look: &Look, marks: &mut Vec<Mark>) {
    if let Link::Hinge { .. } = joint.link() {
        let mut pin = look
            .on(Shape::Marker(joint.ends()[0].extend(0.0)))
            .of_body();
        pin.style.hollow = true;
        marks.push(pin);
    }
}

/// Where the line from a point of a body to a point `outside` it leaves the body, by bisection.
fn surface(body: &Body, mut inside: DVec2, mut outside: DVec2) -> DVec2 {
    for _ in 0..16 {
        let middle = inside.midpoint(outside);
        if body.nearest_point(middle).distance(middle) <= 1e-9 * body.outer_radius() {
            inside = middle;
        } else {
            outside = middle;
        }
    }
    inside
}

fn zigzag(from: DVec2, to: DVec2, width: f64) -> impl Iterator<Item = DVec2> {
    let aside = unit(to - from).unwrap_or(DVec2::X).perp() * width;
    let corners = crate::figure::zigzag(
        from.extend(0.0),
        to.extend(0.0),
        aside.extend(0.0),
        SPRING_TURNS,
    );
    corners.map(|corner| corner.truncate())
}

/// A parabola of about this length. The rope has no mass, so its sag is only for show.
fn hanging(a: DVec2, b: DVec2, length: f64, down: DVec2) -> impl Iterator<Item = DVec2> {
    // A shallow parabola is longer than its chord c by 8 s² / 3 c. With no chord, it hangs double.
    let chord = a.distance(b);
    let slack = (length - chord).max(0.0);
    let sag = (3.0 * chord * slack / 8.0 + slack * slack / 4.0).sqrt();

    // It bows across the chord, on the lower side.
    let across = unit(b - a).map_or(down, DVec2::perp);
    let across = if across.dot(down) < 0.0 {
        -across
    } else {
        across
    };
    let bow = unit(across * chord + down * slack).unwrap_or(down) * sag;
    (0..=ROPE_PIECES).map(move |piece| {
        let share = f64::from(piece) / f64::from(ROPE_PIECES);
        a.lerp(b, share) + bow * (4.0 * share * (1.0 - share))
    })
}

pub fn draw_hold([point, hand]: [DVec2; 2], marks: &mut Vec<Mark>) {
    let style = Style::of(Role::Accent);
    let dashed = Style {
        dashed: true,
        ..style
    };
    marks.push(Mark::plain(segment(point, hand), dashed));
    marks.push(Mark::plain(Shape::Marker(point.extend(0.0)), style));
}
