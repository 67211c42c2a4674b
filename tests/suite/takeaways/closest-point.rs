use glam::DVec2;

/// The point of the wall from a to b that is nearest to p.
fn closest(p: DVec2, a: DVec2, b: DVec2) -> DVec2 {
    let wall = b - a;
    if wall.length_squared() == 0.0 {
        return a; // a wall with no length
    }
    let t = (p - a).dot(wall) / wall.length_squared();
    a + t.clamp(0.0, 1.0) * wall
}

/// The nearest centre at which a ball at p is clear of the wall.
fn push_off(p: DVec2, radius: f64, a: DVec2, b: DVec2) -> DVec2 {
    let near = closest(p, a, b);
    let offset = p - near;
    if offset.length_squared() >= radius * radius {
        return p;
    }
    // A centre that is on the wall leaves along the wall's own normal.
    let away = if offset.length() > 1e-4 { offset } else { (b - a).perp() };
    near + radius * away.normalize_or(DVec2::Y)
}
