use glam::DVec3;

/// The share of a move at which it hits a plane from the front.
fn hit_share(p1: DVec3, p2: DVec3, normal: DVec3, d: f64) -> Option<f64> {
    let h1 = normal.dot(p1) + d;
    let h2 = normal.dot(p2) + d;
    if h2 >= h1 {
        return None; // parallel, or leaving
    }
    let u = h1 / (h1 - h2);
    (0.0..=1.0).contains(&u).then_some(u)
}

/// Whether p, which is in the plane of a face, is inside it.
fn is_inside(p: DVec3, corners: &[DVec3], normal: DVec3) -> bool {
    let mut turned = 0.0;
    for i in 0..corners.len() {
        let a = corners[i] - p;
        let b = corners[(i + 1) % corners.len()] - p;
        turned += normal.dot(a.cross(b)).atan2(a.dot(b)); // a signed angle
    }
    // They add to a whole turn either way, or to nothing.
    turned.abs() > std::f64::consts::PI
}
