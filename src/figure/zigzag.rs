//! The shape of a spring.

use glam::DVec3;

/// The share of its length at each end that is straight.
const LEAD: f64 = 0.12;

/// The corners of a spring between two points, without those. Each turn swings out to `aside` and across.
pub fn zigzag(from: DVec3, to: DVec3, aside: DVec3, turns: u32) -> impl Iterator<Item = DVec3> {
    let start = from.lerp(to, LEAD);
    let end = from.lerp(to, 1.0 - LEAD);
    let corners = (0..2 * turns).map(move |corner| {
        let side = if corner % 2 == 0 { aside } else { -aside };
        start.lerp(end, (f64::from(corner) + 0.5) / f64::from(2 * turns)) + side
    });
    [start].into_iter().chain(corners).chain([end])
}
