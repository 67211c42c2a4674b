use glam::DVec2;

const DT: f64 = 1.0 / 60.0;

struct Body {
    position: DVec2,
    velocity: DVec2,
    time_owed: f64,
}

// Call this once a frame, with the seconds since the last frame.
fn update(body: &mut Body, acceleration: DVec2, seconds: f64) {
    body.time_owed += seconds.min(0.25); // after a stall, do not try to catch up
    while body.time_owed >= DT {
        body.velocity += acceleration * DT; // the velocity first
        body.position += body.velocity * DT;
        body.time_owed -= DT;
    }
}
