//! The bars of a chart.

use kurbo::{BezPath, Point, Rect};

use crate::figure::{Axis, Chart, Item, Palette, Role};

/// Named bars stand apart, and fill this share of their places. Those of a histogram touch.
const NAMED_SHARE: f64 = 0.64;

/// `area` is where the axes are on the page.
pub fn bars(chart: &Chart, [x, y]: &[Axis; 2], area: Rect, palette: &Palette) -> Vec<Item> {
    let page_x = |at: f64| area.x0 + x.range.share(at).clamp(0.0, 1.0) * area.width();
    let page_y = |at: f64| area.y1 - y.range.share(at).clamp(0.0, 1.0) * area.height();
    let filled = if chart.names.is_empty() {
        1.0
    } else {
        NAMED_SHARE
    };
    let margin = (1.0 - filled) / 2.0;
    // Both are in places, as is each bar's left edge.
    let width = filled / chart.bars.len() as f64;

    let mut items = Vec::new();
    for (set, bars) in chart.bars.iter().enumerate() {
        let across = |places: f64| page_x(bars.span.at(places / bars.heights.len() as f64));
        let roles = bars.roles.iter().cycle();
        for (index, (height, &role)) in bars.heights.iter().zip(roles).enumerate() {
            let Some(height) = *height else { continue };
            let left = index as f64 + margin + set as f64 * width;
            let rect = Rect::new(
                across(left),
                page_y(height),
                across(left + width),
                page_y(0.0),
            );
            items.extend(bar(rect.abs(), role, palette));
            let share = y.range.share(height);
            if !(-1e-9..=1.0 + 1e-9).contains(&share) {
                items.push(chevron(rect, share > 1.0, role, palette));
            }
        }
    }
    items
}

/// Shows that a bar goes on past the axes. Its end is at `rect.y0`.
fn chevron(rect: Rect, is_up: bool, role: Role, palette: &Palette) -> Item {
    /// In points.
    const SIZE: f64 = 5.0;
    let inward = if is_up { SIZE } else { -SIZE };
    let reach = SIZE.min(rect.width().abs() / 2.0);
    let tip = Point::new(rect.center().x, rect.y0 + 0.6 * inward);
    let mut path = BezPath::new();
    path.move_to(tip + (-reach, inward));
    path.line_to(tip);
    path.line_to(tip + (reach, inward));
    Item::stroke(path, palette.line(role), 1.6)
}

pub fn bar(rect: Rect, role: Role, palette: &Palette) -> [Item; 2] {
    /// In points.
    const OUTLINE_WIDTH: f64 = 1.2;
    // Without colour, each role has a grey of its own.
    let strength = if palette.is_grey {
        0.08 + 0.16 * (role as usize % 4) as f64
    } else {
        0.4
    };
    let color = palette.line(role);
    [
        Item::fill(rect, palette.paper.mix(color, strength)),
        Item::stroke(rect, color, OUTLINE_WIDTH),
    ]
}
