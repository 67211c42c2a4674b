use glam::DVec2;

/// Both velocities afterwards. The unit normal points towards the first body.
fn collide(
    v1: DVec2, m1: f64, v2: DVec2, m2: f64, normal: DVec2, restitution: f64,
) -> (DVec2, DVec2) {
    let closing = (v2 - v1).dot(normal);
    if closing <= 0.0 {
        return (v1, v2); // already parting
    }
    let j = (1.0 + restitution) * closing / (1.0 / m1 + 1.0 / m2);
    (v1 + j / m1 * normal, v2 - j / m2 * normal)
}
