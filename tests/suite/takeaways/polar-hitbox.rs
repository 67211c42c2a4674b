use std::f64::consts::TAU;

// Half of the angle that a body covers, with its feet at distance r.
fn half_angle(width: f64, r: f64) -> f64 {
    (width / (2.0 * r)).atan()
}

// The columns of tiles that the hitbox reaches into, seam or no seam.
fn columns_under(r: f64, theta: f64, width: f64, columns: i64) -> Vec<i64> {
    let column_at = |angle: f64| (angle / TAU * columns as f64).floor() as i64;
    let alpha = half_angle(width, r);
    let (first, last) = (column_at(theta - alpha), column_at(theta + alpha));
    (first..=last).map(|column| column.rem_euclid(columns)).collect()
}
