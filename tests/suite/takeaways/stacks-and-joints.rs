use glam::DVec2;

/// The total impulse of each of two posts under a level plank.
fn two_contacts(
    mut velocity: f64, mut spin: f64, mass: f64, inertia: f64,
    left: f64, right: f64, passes: i32,
) -> [f64; 2] {
    let mut totals = [0.0_f64; 2]; // to warm start, keep and apply the last step's
    for _ in 0..passes {
        for (total, r) in totals.iter_mut().zip([left, right]) {
            let give = 1.0 / mass + r * r / inertia;
            let wanted = -(velocity + spin * r) / give;
            let j = (*total + wanted).max(0.0) - *total; // clamp the total
            *total += j;
            velocity += j / mass;
            spin += j * r / inertia;
        }
    }
    totals
}

/// The velocities of two balls, once a rod has had its say.
fn keep_rod(
    p1: DVec2, v1: DVec2, m1: f64, p2: DVec2, v2: DVec2, m2: f64,
) -> (DVec2, DVec2) {
    let n = (p1 - p2).normalize();
    let j = (v2 - v1).dot(n) / (1.0 / m1 + 1.0 / m2); // it may be negative
    (v1 + j / m1 * n, v2 - j / m2 * n)
}
