//! A figure to a picture. The result depends on the figure and the size alone.
//!
//! A figure is a stack of strips: its panels, then each chart, then its working. The page shows the strips one by
//! one, and [`whole`] stacks the same strips for an export.

mod backdrop;
mod chart;
mod depth;
mod knots;
mod labels;
mod marks;
mod panels;
mod pen;
mod sketch;
mod solids;
mod tiles;
mod working;

use chart::CHART_HEIGHT;
pub use chart::{ChartFrame, chart_frame};
use kurbo::{Rect, Size, Vec2};
pub use labels::LabelFault;
pub use panels::{Panels, PlacedHandle, panels, panels_height};
pub use working::working;

use super::{Figure, Item, Picture, Theme};

/// The width of the reading column, in points. Line widths and text sizes are chosen for it.
pub const COLUMN: f64 = 720.0;

/// The size at which the whole figure looks as it does on the page.
pub fn natural_size(figure: &Figure) -> Size {
    let working = working(figure, COLUMN, Theme::default()).size.height;
    Size::new(COLUMN, panels_height(figure, COLUMN) + CHART_HEIGHT * figure.charts.len() as f64 + working)
}

/// Every strip in one picture. The panels take whatever height the others leave.
pub fn whole(figure: &Figure, size: Size, theme: Theme) -> Picture {
    let palette = theme.palette();
    let mut strips: Vec<Picture> = figure.charts.iter().map(|chart| chart::chart(chart, size.width, theme)).collect();
    strips.push(working(figure, size.width, theme));
    let mut y = size.height - strips.iter().map(|strip| strip.size.height).sum::<f64>();
    let mut picture = panels(figure, Size::new(size.width, y), theme, None).picture;
    picture.size = size;
    picture.background = Some(palette.paper);
    for strip in strips {
        let height = strip.size.height;
        picture.paste(strip, Vec2::new(0.0, y));
        y += height;
    }
    picture
}

/// The line that parts a strip from the one above.
fn rule(y: f64, width: f64, theme: Theme) -> Item {
    Item::fill(Rect::new(0.0, y, width, y + 1.0), theme.palette().border)
}
