//! How a planet and its walkers look.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use glam::{DVec2, dvec2};

use crate::figure::{self, Interval, Mark, Role, Shape, Style};
use crate::geometry::rotate;
use crate::physics::planet::{Planet, PolarBox, Tile, Walker};
use crate::worlds::common::Look;

/// The colour of a tile that was built in play.
const BUILT: Role = Role::Accent;

/// The corners of the parts of a walker, in widths forwards and heights up.
const BODY: [(f64, f64); 6] = [
    (-0.5, 0.0),
    (0.5, 0.0),
    (0.5, 0.85),
    (0.3, 1.0),
    (-0.3, 1.0),
    (-0.5, 0.85),
];
const VISOR: [(f64, f64); 4] = [(0.0, 0.66), (0.5, 0.66), (0.5, 0.78), (0.0, 0.78)];

fn drawn(PolarBox { r, theta, .. }: PolarBox) -> figure::PolarBox {
    let [r, theta] = [r, theta].map(|[low, high]| Interval { low, high });
    figure::PolarBox { r, theta }
}

pub fn sector(bounds: PolarBox, style: Style) -> Mark {
    let figure::PolarBox { r, theta } = drawn(bounds);
    Mark::plain(
        Shape::Sector {
            center: DVec2::ZERO,
            r,
            theta,
        },
        style,
    )
}

pub fn core_mark(planet: &Planet, is_missing: bool) -> Mark {
    let disc = Shape::Sector {
        center: DVec2::ZERO,
        r: Interval {
            low: 0.0,
            high: planet.settings().core,
        },
        theta: Interval {
            low: 0.0,
            high: TAU,
        },
    };
    let style = Style {
        dashed: is_missing,
        hollow: is_missing,
        ..Style::of(Role::Muted)
    };
    Mark::plain(disc, style)
}

/// All the tiles of one colour make one mark.
pub fn draw_tiles(planet: &Planet, laid: &BTreeMap<Tile, Role>, marks: &mut Vec<Mark>) {
    let mut by_role = Role::NAMED.map(|(_, role)| (role, Vec::new()));
    for tile in planet.tiles() {
        let role = laid.get(&tile).copied().unwrap_or(BUILT);
        let (_, boxes) = &mut by_role[role as usize];
        boxes.push(drawn(planet.settings().bounds(tile)));
    }
    let used = by_role.into_iter().filter(|(_, boxes)| !boxes.is_empty());
    marks.extend(used.map(|(role, boxes)| Mark::plain(Shape::Tiles(boxes), Style::of(role))));
}

/// If angles wrap, it has a duplicate one lap away, on the other side of the seam.
pub fn draw_hitbox(hitbox: PolarBox, wraps: bool, marks: &mut Vec<Mark>) {
    marks.push(sector(hitbox, Style::of(Role::Result)));
    if !wraps {
        return;
    }
    let figure::PolarBox { r, theta } = drawn(hitbox);
    let lap = if theta.middle() > TAU / 2.0 {
        -TAU
    } else {
        TAU
    };
    let theta = Interval {
        low: theta.low + lap,
        high: theta.high + lap,
    };
    let duplicate = Shape::Duplicate(figure::PolarBox { r, theta });
    let style = Style {
        bold: true,
        ..Style::of(Role::Ghost)
    };
    marks.push(Mark::plain(duplicate, style));
}

pub fn draw_walker(walker: &Walker, faces_anticlockwise: bool, look: &Look, marks: &mut Vec<Mark>) {
    let side = if faces_anticlockwise { 1.0 } else { -1.0 };
    let place = |&(forwards, up): &(f64, f64)| {
        let at_angle_zero = dvec2(
            walker.r + up * walker.size.y,
            side * forwards * walker.size.x,
        );
        rotate(at_angle_zero, walker.theta).extend(0.0)
    };
    let part = |corners: &[(f64, f64)]| {
        let polygon = Shape::Polygon(corners.iter().map(place).collect());
        Shape::RoundOnly(Box::new(polygon))
    };
    marks.push(look.on(part(&BODY)).of_body());
    marks.push(Mark::plain(part(&VISOR), Style::of(look.role)));
}
