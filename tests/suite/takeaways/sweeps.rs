use glam::DVec2;

/// The share of its move at which a ball that starts clear first touches a wall.
fn first_touch(
    p1: DVec2, p2: DVec2, radius: f64, a: DVec2, b: DVec2,
) -> Option<f64> {
    let shares = [
        touch_face(p1, p2, radius, a, b),
        touch_end(p1, p2, radius, a),
        touch_end(p1, p2, radius, b),
    ];
    shares.into_iter().flatten().reduce(f64::min)
}

fn touch_face(
    p1: DVec2, p2: DVec2, radius: f64, a: DVec2, b: DVec2,
) -> Option<f64> {
    let wall = b - a;
    let mut n = wall.perp().try_normalize()?; // a wall with no length has no face
    if (p1 - a).dot(n) < 0.0 {
        n = -n; // towards the ball
    }
    let h1 = (p1 - a).dot(n);
    let h2 = (p2 - a).dot(n);
    if h1 < radius || h2 > radius || h1 == h2 {
        return None;
    }
    let u = (h1 - radius) / (h1 - h2);
    let t = (p1.lerp(p2, u) - a).dot(wall) / wall.length_squared();
    (0.0..=1.0).contains(&t).then_some(u)
}

fn touch_end(p1: DVec2, p2: DVec2, radius: f64, end: DVec2) -> Option<f64> {
    let m = p1 - end;
    let d = p2 - p1;
    // Solve a u² + 2 b u + c = 0.
    let a = d.dot(d);
    let b = m.dot(d);
    let c = m.dot(m) - radius * radius;
    if b >= 0.0 || b * b < a * c {
        return None; // it gets no closer, or passes by
    }
    let u = (-b - (b * b - a * c).sqrt()) / a;
    (u <= 1.0).then_some(u)
}
