use glam::DVec2;

/// One step of semi-implicit Euler. Returns the new position and velocity.
fn euler_step(
    position: DVec2, velocity: DVec2, force: DVec2, mass: f64, dt: f64,
) -> (DVec2, DVec2) {
    let acceleration = force / mass;
    let velocity = velocity + acceleration * dt; // the velocity first
    (position + velocity * dt, velocity)
}
