//! A figure to a picture. The result depends on the figure and the size alone.
//!
//! A figure is a stack of strips: its panels, then each chart, then its working. The page shows the strips one by
//! one, and [`whole`] stacks the same strips for an export.
//!
//! Within a panel, each layer draws through the next:
//!
//! | layer | works with |
//! | --- | --- |
//! | [`marks`], [`backdrop`] | shapes, roles and grids |
//! | [`sketch`] | lines and faces in the world, which [`depth`] puts in order if the view is 3D |
//! | [`pen`] | outlines on the page |
//!
//! The [`overlay`] and the [`labels`] go on last, wherever the marks have left room.

mod backdrop;
mod bars;
mod bsp;
mod caption;
mod chart;
mod depth;
mod labels;
mod marks;
mod occlusion;
mod occupancy;
mod outline;
mod overlay;
mod panels;
mod pen;
mod primitive;
mod sketch;
mod spot;
mod strip;
mod working;

use chart::CHART_HEIGHT;
pub use chart::{ChartFrame, chart_frame};
use kurbo::{Point, Size, Vec2};
pub use labels::{FONT_SIZE as LABEL_SIZE, LabelFault};
use panels::total_aspect;
pub use panels::{MovableLabel, Panels, PlacedHandle, panels, panels_height};
pub use strip::COLUMN;
use strip::{MARGIN, RULE_WIDTH, rule};
pub use working::working;

use super::text::{Face, Markup, typeset_or_source};
use super::{Figure, Picture, Role, Theme, View};

/// The height of the strip that holds an export's title, in points.
const TITLE_HEIGHT: f64 = 40.0;
/// From the top of that strip, in points.
const TITLE_BASELINE: f64 = 26.0;
/// The title's font size in points, if it fits.
const TITLE_SIZE: f64 = 18.0;
/// The least room for the panels at a fixed scale, in points, so that a tiny view can still hold a label.
const MIN_PANELS_SIZE: Size = Size::new(120.0, 60.0);

fn title_height(figure: &Figure) -> f64 {
    if figure.title.is_some() {
        TITLE_HEIGHT
    } else {
        0.0
    }
}

fn charts_height(figure: &Figure) -> f64 {
    CHART_HEIGHT * figure.charts.len() as f64
}

/// The height of all but the panels.
fn strips_height(figure: &Figure, width: f64) -> f64 {
    // The theme changes only colours, so any will do for measuring.
    let working = working(figure, width, Theme::default());
    title_height(figure) + charts_height(figure) + working.size.height
}

/// The size at which the whole figure looks as it does on a page of this width.
pub fn natural_size(figure: &Figure, width: f64) -> Size {
    let height = panels_height(figure, width) + strips_height(figure, width);
    Size::new(width, height)
}

/// The size that shows each flat view, grown by its factor, at `scale` points a unit. A figure with no flat view has none.
pub fn size_at_scale(figure: &Figure, factors: &[f64], scale: f64) -> Option<Size> {
    let total_aspect = total_aspect(figure);
    let mut largest: Option<Size> = None;
    for (panel, factor) in figure.panels.iter().zip(factors) {
        let View::Flat { x, y, .. } = panel.view else {
            continue;
        };
        // The panel gets `aspect / total_aspect` of the width, so the whole row has to be this wide.
        let row_width = x.length() * total_aspect / panel.view.aspect();
        let needed = Size::new(row_width, y.length()) * (scale * factor);
        largest = Some(largest.map_or(needed, |largest| largest.max(needed)));
    }
    let panels = largest?.max(MIN_PANELS_SIZE);
    let height = panels.height + strips_height(figure, panels.width);
    Some(Size::new(panels.width, height))
}

/// The heights kept for a figure's strips, so that none moves when a later stage adds another.
#[derive(Clone, Copy)]
pub struct Room {
    pub panels: f64,
    charts: f64,
    formulas: f64,
}

impl Room {
    /// The panels get what the rest leave.
    pub fn of(figure: &Figure, size: Size) -> Self {
        let formulas = working::formulas(figure, size.width, Theme::default());
        Self {
            panels: size.height - strips_height(figure, size.width),
            charts: charts_height(figure),
            formulas: formulas.size.height,
        }
    }
}

/// Every strip in one picture.
pub fn whole(figure: &Figure, size: Size, room: Room, theme: Theme) -> Picture {
    let _fonts = figure.fonts.lend();
    let width = size.width;
    let panels = panels(figure, Size::new(width, room.panels), theme, None).picture;
    let mut picture = match &figure.title {
        None => Picture { size, ..panels },
        Some(title) => {
            let mut sheet = titled_sheet(title, size, theme);
            sheet.paste(panels, Vec2::new(0.0, TITLE_HEIGHT));
            sheet
        }
    };

    let charts_top = title_height(figure) + room.panels;
    let charts_bottom = charts_top + room.charts;
    let mut y = charts_top;
    for chart in &figure.charts {
        picture.paste(chart::chart(chart, width, theme), Vec2::new(0.0, y));
        y += CHART_HEIGHT;
    }

    // A strip draws the line above it, so room that is still empty needs its own.
    let awaits_chart = y + RULE_WIDTH < charts_bottom;
    let awaits_formulas = room.formulas > 0.0 && figure.formulas.is_empty();
    if awaits_chart || awaits_formulas {
        picture.items.push(rule(y, width, theme));
    }

    let working = working::working_with_room(figure, width, theme, room.formulas);
    picture.paste(working, Vec2::new(0.0, y.max(charts_bottom)));
    if theme.palette().is_grey {
        picture.drain_color();
    }
    picture
}

/// A sheet with only a title at its top.
fn titled_sheet(title: &str, size: Size, theme: Theme) -> Picture {
    let palette = theme.palette();
    let text = typeset_or_source(title, Markup::Mixed(Face::Bold));
    let font_size = text.fitted_size(TITLE_SIZE, size.width - 2.0 * MARGIN);
    let origin = Point::new(MARGIN, TITLE_BASELINE);
    let mut items = text.items(origin, font_size, palette.color(Role::Ink), palette);
    items.push(rule(TITLE_HEIGHT - RULE_WIDTH, size.width, theme));
    Picture {
        size,
        background: Some(palette.paper),
        items,
    }
}
