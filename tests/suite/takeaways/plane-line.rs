use glam::DVec3;

// The angle from a to b, which is negative if it turns clockwise about n.
fn signed_angle(a: DVec3, b: DVec3, n: DVec3) -> f64 {
    n.dot(a.cross(b)).atan2(a.dot(b))
}

// The share of the move from p1 to p2 at which it hits a flat face, if it does.
// The face's normal n must have length 1.
fn hit(p1: DVec3, p2: DVec3, n: DVec3, corners: &[DVec3]) -> Option<f64> {
    let d = -n.dot(corners[0]);
    let (h1, h2) = (n.dot(p1) + d, n.dot(p2) + d);
    if h1 <= h2 {
        return None; // parallel, or leaving
    }
    let u = h1 / (h1 - h2);
    if !(0.0..=1.0).contains(&u) {
        return None; // both ends are on the same side
    }

    let point = p1 + u * (p2 - p1);
    let angles = (0..corners.len()).map(|i| {
        let next = (i + 1) % corners.len();
        signed_angle(corners[i] - point, corners[next] - point, n)
    });
    // They add to a whole turn inside the face, and to nothing outside.
    (angles.sum::<f64>().abs() > std::f64::consts::PI).then_some(u)
}
