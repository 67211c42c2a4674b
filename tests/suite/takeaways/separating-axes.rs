use glam::DVec2;

/// The shortest move that takes a clear of b, or None if they are apart.
fn way_out(a: &[DVec2], b: &[DVec2]) -> Option<DVec2> {
    let mut best = DVec2::INFINITY;
    for shape in [a, b] {
        for i in 0..shape.len() {
            let edge = shape[(i + 1) % shape.len()] - shape[i];
            let n = edge.perp().normalize();
            let (a_low, a_high) = shadow(a, n);
            let (b_low, b_high) = shadow(b, n);
            let forwards = b_high - a_low;
            let backwards = a_high - b_low;
            if forwards <= 0.0 || backwards <= 0.0 {
                return None; // a gap
            }
            let push = if forwards <= backwards { forwards } else { -backwards };
            if push.abs() < best.length() {
                best = push * n;
            }
        }
    }
    Some(best)
}

/// The two ends of a shape's shadow on an axis.
fn shadow(shape: &[DVec2], n: DVec2) -> (f64, f64) {
    let along = shape.iter().map(|corner| corner.dot(n));
    let low = along.clone().fold(f64::INFINITY, f64::min);
    let high = along.fold(f64::NEG_INFINITY, f64::max);
    (low, high)
}
