/// The angle that two arcs share. Each has a centre and a whole width.
fn shared_angle(center: f64, width: f64, other: f64, other_width: f64) -> f64 {
    let mut most = 0.0_f64;
    // The arc, and its duplicates a turn away.
    for lap in [-360.0, 0.0, 360.0] {
        let low = (center + lap - width / 2.0).max(other - other_width / 2.0);
        let high = (center + lap + width / 2.0).min(other + other_width / 2.0);
        most = most.max(high - low);
    }
    most
}

/// The columns that a body reaches into, with its feet at (r, theta).
fn columns_under(r: f64, theta: f64, width: f64, columns: i32) -> Vec<i32> {
    let column_at = |angle: f64| (angle / 360.0 * columns as f64).floor() as i32;
    let half = (width / (2.0 * r)).atan().to_degrees();
    let reached = column_at(theta - half)..=column_at(theta + half);
    reached.map(|column| column.rem_euclid(columns)).collect()
}
