use glam::DVec2;

/// The nearest centre at which a ball is clear of a convex polygon.
fn push_out(center: DVec2, radius: f64, vertices: &[DVec2]) -> DVec2 {
    let count = vertices.len();
    let edges = (0..count).map(|i| (vertices[i], vertices[(i + 1) % count]));
    // perp_dot is the cross product. The sum is positive if perp points in.
    let winding: f64 = edges.clone().map(|(a, b)| a.perp_dot(b)).sum();

    let mut largest = f64::NEG_INFINITY; // the largest projection,
    let mut normal = DVec2::ZERO; // and the normal of its edge
    let mut nearest = vertices[0];
    for (a, b) in edges {
        let edge = b - a;
        let n = -winding.signum() * edge.perp().normalize();
        let projection = (center - a).dot(n);
        if projection > largest {
            largest = projection;
            normal = n;
        }
        let t = (center - a).dot(edge) / edge.length_squared();
        let closest = a + t.clamp(0.0, 1.0) * edge;
        if center.distance(closest) < center.distance(nearest) {
            nearest = closest;
        }
    }

    let gap = center.distance(nearest);
    if largest <= 0.0 || gap < 1e-4 {
        center + (radius - largest) * normal // inside, or on the outline
    } else if gap < radius {
        nearest + radius * (center - nearest) / gap
    } else {
        center // clear already
    }
}
