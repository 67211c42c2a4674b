use glam::DVec2;

// The move that frees a ball at p, if it touches.
// The corners must go anticlockwise round a convex polygon, with no repeats.
fn push_out(corners: &[DVec2], p: DVec2, radius: f64) -> Option<DVec2> {
    let edges = (0..corners.len()).map(|i| {
        let (a, b) = (corners[i], corners[(i + 1) % corners.len()]);
        let n = -(b - a).perp().normalize();
        ((p - a).dot(n), a, b, n)
    });
    let (largest, a, b, n) = edges.max_by(|x, y| x.0.total_cmp(&y.0))?;

    let (distance, normal) = if largest <= 0.0 {
        (largest, n) // inside
    } else if (p - a).dot(b - a) < 0.0 {
        (p.distance(a), (p - a).normalize()) // region A
    } else if (p - b).dot(a - b) < 0.0 {
        (p.distance(b), (p - b).normalize()) // region B
    } else {
        (largest, n) // region C
    };
    (distance <= radius).then(|| normal * (radius - distance))
}
