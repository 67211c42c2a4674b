//! Moves a ball out of anything that it was put in, without changing its velocity.

use glam::DVec3;

use super::ground::Pieces;
use crate::physics::crowd::{Ground, SLOP, Separation, Sphere};

/// An overlap no deeper than this many skins is only what a sweep leaves.
const CLEAR_SKINS: f64 = 4.0;
/// How many pushes a ball gets before it is taken to be hemmed in.
const MAX_PUSHES: u32 = 40;
/// How many rises it gets after that.
const MAX_RISES: u32 = 160;
/// The first rise, in radii.
const FIRST_RISE: f64 = 0.25;
/// Each is this many times the last, so that they clear a piece of any size.
const RISE_GROWTH: f64 = 1.2;

/// Where the centre ends. If the ball is hemmed in, it goes `up`.
pub(super) fn depenetrate(
    pieces: &Pieces<'_>,
    mut center: DVec3,
    sphere: Sphere,
    up: DVec3,
) -> DVec3 {
    for _ in 0..MAX_PUSHES {
        let Some(overlap) = deepest_overlap(pieces, center, sphere) else {
            return center;
        };
        center -= overlap.normal * overlap.gap;
    }

    let mut rise = FIRST_RISE * sphere.radius;
    for _ in 0..MAX_RISES {
        let overlap = deepest_overlap(pieces, center, sphere);
        if overlap.is_none_or(|overlap| overlap.gap > -SLOP * sphere.radius) {
            break;
        }
        center += up * rise;
        rise *= RISE_GROWTH;
    }
    center
}

pub(super) fn deepest_overlap(
    pieces: &Pieces<'_>,
    center: DVec3,
    sphere: Sphere,
) -> Option<Separation<DVec3>> {
    let mut deepest: Option<Separation<DVec3>> = None;
    pieces.near(
        center,
        sphere,
        -CLEAR_SKINS * sphere.skin,
        [0.0; 2],
        |_, separation| {
            if deepest.is_none_or(|deepest| separation.gap < deepest.gap) {
                deepest = Some(separation);
            }
        },
    );
    deepest
}
