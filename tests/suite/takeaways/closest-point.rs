use glam::DVec2;

fn closest_point(a: DVec2, b: DVec2, p: DVec2) -> DVec2 {
    let wall = b - a;
    if wall.length_squared() == 0.0 {
        return a; // a wall with no length
    }
    let t = (p - a).dot(wall) / wall.length_squared();
    a + t.clamp(0.0, 1.0) * wall
}

// The move that frees a ball at p, if it touches. Reach is both radii together.
fn push_out(a: DVec2, b: DVec2, p: DVec2, reach: f64) -> Option<DVec2> {
    let offset = p - closest_point(a, b, p);
    if offset.length_squared() > reach * reach {
        return None;
    }
    let sideways = (b - a).perp().normalize_or(DVec2::Y);
    Some(offset.normalize_or(sideways) * (reach - offset.length()))
}
