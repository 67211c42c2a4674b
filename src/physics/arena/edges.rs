//! What the bounds do to a ball, besides being walls.

use super::{Ball, Bounds, Edges, Fate};

/// A centre this near an edge, in radii, has no side of its own.
const ON_EDGE: f64 = 1e-6;

/// For a ball that was placed outside closed edges, or that they have shrunk past.
pub fn bring_within(ball: &mut Ball, Bounds { low, high, edges }: Bounds) {
    let closed_axes = match edges {
        Edges::Open => 0,
        Edges::Wrap => 1,
        Edges::Bounce => 2,
    };
    for axis in 0..closed_axes {
        let on_edge = ON_EDGE * ball.radius;
        let inside = low[axis] + on_edge..high[axis] - on_edge;
        if !inside.contains(&ball.position[axis]) {
            let margin = ball.radius.min((high[axis] - low[axis]) / 2.0);
            let not_too_high = ball.position[axis].min(high[axis] - margin);
            ball.position[axis] = not_too_high.max(low[axis] + margin);
        }
    }
}

/// For a ball that has gone wholly out of the bounds.
pub fn leave(ball: &mut Ball, Bounds { low, high, edges }: Bounds) {
    let low = low - ball.radius;
    let high = high + ball.radius;
    let is_outside = ball.position.clamp(low, high) != ball.position;
    match edges {
        Edges::Wrap if ball.position.y < low.y => {
            ball.position.y = low.y + (ball.position.y - low.y).rem_euclid(high.y - low.y);
        }
        Edges::Open if is_outside && ball.fate == Fate::InPlay => ball.fate = Fate::Escaped,
        _ => {}
    }
}
