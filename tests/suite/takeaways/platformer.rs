use glam::DVec2;

/// Touching is not overlapping, even after rounding.
const SKIN: f64 = 0.001;

/// A box's centre after a step of less than one tile. Tiles are 1 on a side.
fn move_box(position: DVec2, size: DVec2, step: DVec2, tiles: &[DVec2]) -> DVec2 {
    let reach = (size + 1.0) / 2.0;
    let mut p = position;
    // Across first, and then up or down.
    for axis in [0, 1] {
        p[axis] += step[axis];
        for &tile in tiles {
            if (p - tile).abs().cmplt(reach - SKIN).all() {
                p[axis] = tile[axis] - step[axis].signum() * reach[axis];
            }
        }
    }
    p
}

/// Whether feet that move from `before` to `after` land on a one-way ledge.
fn lands_on(
    before: DVec2, after: DVec2, width: f64, top: DVec2, span: f64,
) -> bool {
    let came_down = before.y >= top.y - SKIN && after.y <= top.y;
    let is_over = (after.x - top.x).abs() < (width + span) / 2.0;
    came_down && is_over
}
