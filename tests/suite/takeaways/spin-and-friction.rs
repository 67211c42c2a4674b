use glam::DVec2;

/// How much an impulse of 1 speeds a point up. perp_dot is the cross product.
fn give(mass: f64, inertia: f64, arm: DVec2, direction: DVec2) -> f64 {
    let lever = arm.perp_dot(direction);
    1.0 / mass + lever * lever / inertia
}

/// The size of a wall's impulse along its unit normal.
fn normal_impulse(
    velocity: DVec2, spin: f64, mass: f64, inertia: f64,
    arm: DVec2, normal: DVec2, restitution: f64,
) -> f64 {
    let closing = -(velocity + spin * arm.perp()).dot(normal);
    if closing <= 0.0 {
        return 0.0; // already leaving
    }
    (1.0 + restitution) * closing / give(mass, inertia, arm, normal)
}

/// The friction that follows an impulse of j along the normal.
fn friction_impulse(
    velocity: DVec2, spin: f64, mass: f64, inertia: f64,
    arm: DVec2, normal: DVec2, j: f64, mu: f64,
) -> DVec2 {
    let tangent = normal.perp();
    let slide = (velocity + spin * arm.perp()).dot(tangent);
    let wanted = -slide / give(mass, inertia, arm, tangent);
    wanted.clamp(-mu * j, mu * j) * tangent
}
