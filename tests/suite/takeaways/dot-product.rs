use glam::DVec2;

/// The normal may have any length but zero. The restitution is from 0 to 1.
fn rebound_velocity(velocity: DVec2, normal: DVec2, restitution: f64) -> DVec2 {
    let n = normal.normalize();
    let shadow = velocity.dot(n);
    if shadow >= 0.0 {
        return velocity; // already leaving
    }
    velocity - (1.0 + restitution) * shadow * n
}
