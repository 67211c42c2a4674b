//! A chart's strip. On the page, egui_plot draws the data inside the same frame.
//!
//! A *position* is a data point as the axes measure it: on a log axis, its logarithm. Every other length is in points.

use glam::{DVec2, DVec3};
use kurbo::{Circle, Point, Rect, Size};

use super::bars::{bar, bars};
use super::caption::{Anchor, Caption, TICK_SIZE};
use super::outline::open;
use super::pen::LineStyle;
use super::strip::{MARGIN, rule};
use crate::figure::clip::{self, Side};
use crate::figure::text::{Face, Markup, typeset_or_source};
use crate::figure::{Axis, Chart, Item, Palette, Picture, Role, Series, Theme};

pub const CHART_HEIGHT: f64 = 196.0;
/// Above the data, for the heading.
const TOP_MARGIN: f64 = 38.0;
/// Below it, for the numbers and the name of the x axis.
const BOTTOM_MARGIN: f64 = 42.0;
/// To its right, for half of the last number.
const RIGHT_MARGIN: f64 = 26.0;
/// The least to its left. Most numbers fit in it, so that stacked charts line up.
const MIN_LEFT_MARGIN: f64 = 52.0;
/// The font size of the axes' names and of the key.
const TITLE_SIZE: f64 = 12.5;
const GRID_HALF_WIDTH: f64 = 0.5;
const SERIES_WIDTH: f64 = 2.0;
/// The radius of a point that is picked out.
const MARK_RADIUS: f64 = 4.5;

/// Everything of a chart but its lines.
pub struct ChartFrame {
    pub picture: Picture,
    /// Where the data goes.
    pub area: Rect,
    /// x, then y.
    pub axes: [Axis; 2],
}

impl ChartFrame {
    /// The unbroken runs of a series that are within the axes, as positions.
    pub fn visible_runs(&self, chart: &Chart, series: &Series) -> Vec<Vec<DVec2>> {
        // The line breaks at a point that is missing, or that a log axis cannot show.
        let mut positions = Vec::with_capacity(series.points.len());
        for point in &series.points {
            positions.push(point.and_then(|point| chart.position(point)));
        }
        let sides = self.sides();
        let mut runs = Vec::new();
        for unbroken in positions.split(Option::is_none) {
            let line: Vec<DVec3> = unbroken.iter().flatten().map(|at| at.extend(0.0)).collect();
            // It breaks again wherever it leaves the axes.
            for run in clip::polyline(&line, &sides) {
                runs.push(self.thinned(run));
            }
        }
        runs
    }

    /// The position of the point that a series picks out, if it is within the axes.
    pub fn visible_mark(&self, chart: &Chart, series: &Series) -> Option<DVec2> {
        let position = chart.position(series.mark?)?;
        let sides = self.sides();
        let is_inside = sides.iter().all(|side| side.contains(position.extend(0.0)));
        is_inside.then_some(position)
    }

    /// The sides of the box of positions that are shown.
    fn sides(&self) -> Vec<Side> {
        /// As a share of each axis. It keeps a line that runs along the very edge, whichever way that is rounded.
        const SLACK: f64 = 1e-9;
        let [x, y] = &self.axes;
        let corner = |share| DVec3::new(x.range.at(share), y.range.at(share), 0.0);
        Side::of_box([corner(-SLACK), corner(1.0 + SLACK)])
    }

    /// Points that fall together on the page give a line no direction, and egui's painter then makes a wedge of it.
    fn thinned(&self, run: Vec<DVec3>) -> Vec<DVec2> {
        const MIN_DISTANCE: f64 = 0.01;
        let mut run: Vec<DVec2> = run.into_iter().map(DVec3::truncate).collect();
        run.dedup_by(|next, kept| self.on_page(*next).distance(self.on_page(*kept)) < MIN_DISTANCE);
        run
    }

    fn on_page(&self, position: DVec2) -> Point {
        Point::new(self.page_x(position.x), self.page_y(position.y))
    }

    fn page_x(&self, position: f64) -> f64 {
        let [x, _] = &self.axes;
        self.area.x0 + x.range.share(position) * self.area.width()
    }

    fn page_y(&self, position: f64) -> f64 {
        let [_, y] = &self.axes;
        self.area.y1 - y.range.share(position) * self.area.height()
    }

    /// An upright grid line for each tick, with its number below.
    fn x_ticks(&self, palette: &Palette) -> Vec<Item> {
        /// From the data to a number, and the least between two numbers.
        const GAP: f64 = 6.0;
        let [x_axis, _] = &self.axes;
        let area = self.area;
        let mut items = Vec::new();
        let mut clear_from = f64::MIN;
        for tick in &x_axis.ticks {
            let x = self.page_x(tick.at);
            let line = Rect::new(x - GRID_HALF_WIDTH, area.y0, x + GRID_HALF_WIDTH, area.y1);
            items.push(Item::fill(line, palette.grid));

            // A number that would run into the one before is left out.
            let at = Point::new(x, area.y1 + GAP);
            let strip = self.picture.size.to_rect().inset(-2.0);
            let number = Caption::within(strip, &tick.label, at, Anchor::TOP, TICK_SIZE, palette);
            if number.rect.x0 >= clear_from {
                items.extend(number.items);
                clear_from = number.rect.x1 + GAP;
            }
        }
        items
    }

    /// The name under each bar. They shrink together until the widest fits its place.
    fn names(&self, palette: &Palette) -> Vec<Item> {
        /// From the bars to a name, and the least between two names.
        const GAP: f64 = 6.0;
        let [x_axis, _] = &self.axes;
        let room = (self.area.width() / x_axis.ticks.len() as f64 - GAP).max(1.0);
        let mut font_size = TITLE_SIZE;
        for tick in &x_axis.ticks {
            let name = typeset_or_source(&tick.label, Markup::Mixed(Face::Regular));
            font_size = name.fitted_size(font_size, room);
        }
        let mut items = Vec::new();
        for tick in &x_axis.ticks {
            let at = Point::new(self.page_x(tick.at), self.area.y1 + GAP + TITLE_SIZE / 2.0);
            items.extend(Caption::new(&tick.label, at, Anchor::CENTER, font_size, palette).items);
        }
        items
    }

    /// A level grid line for each tick, with its number to the left.
    fn y_ticks(&self, chart: &Chart, palette: &Palette) -> Vec<Item> {
        /// From the data to a number.
        const GAP: f64 = 8.0;
        let [_, y_axis] = &self.axes;
        let area = self.area;
        let mut items = Vec::new();
        for tick in &y_axis.ticks {
            let y = self.page_y(tick.at);
            // On a log axis the position 0 is the value 1, which is nothing special.
            let is_zero = tick.at == 0.0 && !chart.y.log;
            let color = if is_zero { palette.axis } else { palette.grid };
            let line = Rect::new(area.x0, y - GRID_HALF_WIDTH, area.x1, y + GRID_HALF_WIDTH);
            items.push(Item::fill(line, color));

            let at = Point::new(area.x0 - GAP, y);
            let number = Caption::new(&tick.label, at, Anchor::RIGHT, TICK_SIZE, palette);
            items.extend(number.items);
        }
        items
    }
}

pub fn chart_frame(chart: &Chart, width: f64, theme: Theme) -> ChartFrame {
    /// From the bottom of the strip to the middle of the x axis's name.
    const NAME_RISE: f64 = 14.0;
    let palette = theme.palette();
    let [x_axis, y_axis] = chart.axes();
    let left = left_margin(&y_axis, palette);
    // However narrow the strip, the data has some width.
    let right = (width - RIGHT_MARGIN).max(left + 1.0);
    let mut frame = ChartFrame {
        picture: Picture::new(Size::new(width, CHART_HEIGHT), Some(palette.paper)),
        area: Rect::new(left, TOP_MARGIN, right, CHART_HEIGHT - BOTTOM_MARGIN),
        axes: [x_axis, y_axis],
    };

    let mut items = vec![rule(0.0, width, theme)];
    items.extend(match chart.names.is_empty() {
        true => frame.x_ticks(palette),
        false => frame.names(palette),
    });
    items.extend(frame.y_ticks(chart, palette));
    items.extend(bars(chart, &frame.axes, frame.area, palette));
    if let Some(name) = &chart.x.label {
        let at = Point::new(frame.area.center().x, CHART_HEIGHT - NAME_RISE);
        items.extend(Caption::new(name, at, Anchor::CENTER, TITLE_SIZE, palette).items);
    }
    items.extend(heading(chart, width, palette));
    frame.picture.items = items;
    frame
}

/// Room for the widest number on the y axis.
fn left_margin(y_axis: &Axis, palette: &Palette) -> f64 {
    /// On the two sides of a number together.
    const PADDING: f64 = 22.0;
    let mut margin = MIN_LEFT_MARGIN;
    for tick in &y_axis.ticks {
        let number = Caption::new(
            &tick.label,
            Point::ZERO,
            Anchor::TOP_LEFT,
            TICK_SIZE,
            palette,
        );
        margin = margin.max(number.rect.width() + PADDING);
    }
    margin.round()
}

fn series_style(series: &Series, palette: &Palette) -> LineStyle {
    let color = palette.line(series.role);
    let style = if series.dashed {
        LineStyle::dashed(color, SERIES_WIDTH)
    } else {
        LineStyle::solid(color, SERIES_WIDTH + palette.extra_width(series.role))
    };
    style.with_pattern(palette.dash(series.role))
}

/// The name of the y axis on the left, and a key to the series on the right.
fn heading(chart: &Chart, width: f64, palette: &Palette) -> Vec<Item> {
    const BASELINE: f64 = 24.0;
    // An entry of the key is a gap, a sample of the line, and a name. These are in ems, and shrink with the text.
    const GAP: f64 = 1.1;
    const SAMPLE_LENGTH: f64 = 1.45;
    /// The sample, and the space after it.
    const SAMPLE_ROOM: f64 = 1.9;
    /// From the baseline up to the sample.
    const SAMPLE_RISE: f64 = 0.35;

    let typeset = |words: &str| typeset_or_source(words, Markup::Mixed(Face::Regular));
    let title = typeset(chart.y.label.as_deref().unwrap_or_default());
    let of_bars = chart.bars.iter().map(|it| (&it.label, it.roles[0], None));
    let of_lines = chart.series.iter().map(|it| (&it.label, it.role, Some(it)));
    let mut entries = Vec::new();
    let mut key_width = 0.0;
    for (label, role, line) in of_bars.chain(of_lines) {
        if let Some(label) = label {
            let name = typeset(label);
            key_width += GAP + SAMPLE_ROOM + name.width;
            entries.push((name, role, line));
        }
    }
    // The title and the key shrink together until they fit on one line.
    let room = width - (MARGIN + RIGHT_MARGIN);
    let font_size = TITLE_SIZE.min(room / (title.width + key_width));

    let origin = Point::new(MARGIN, BASELINE);
    let mut items = title.items(origin, font_size, palette.color(Role::Ink), palette);
    let sample_y = BASELINE - SAMPLE_RISE * font_size;
    let mut x = width - RIGHT_MARGIN - key_width * font_size;
    for (name, role, line) in entries {
        x += GAP * font_size;
        let sample_end = x + SAMPLE_LENGTH * font_size;
        let ends = [Point::new(x, sample_y), Point::new(sample_end, sample_y)];
        let patch = Rect::from_points(ends[0], ends[1]).inflate(0.0, SAMPLE_RISE * font_size);
        match line {
            Some(series) => series_style(series, palette).stroke(open(ends), &mut items),
            None => items.extend(bar(patch, role, palette)),
        }

        let origin = Point::new(x + SAMPLE_ROOM * font_size, BASELINE);
        items.extend(name.items(origin, font_size, palette.color(role), palette));
        x += (SAMPLE_ROOM + name.width) * font_size;
    }
    items
}

/// The whole strip, with its data.
pub fn chart(chart: &Chart, width: f64, theme: Theme) -> Picture {
    let frame = chart_frame(chart, width, theme);
    let mut lines = Vec::new();
    let mut marks = Vec::new();
    for series in &chart.series {
        let style = series_style(series, theme.palette());
        for run in frame.visible_runs(chart, series) {
            let path = open(run.into_iter().map(|position| frame.on_page(position)));
            style.stroke(path, &mut lines);
        }
        if let Some(position) = frame.visible_mark(chart, series) {
            let disc = Circle::new(frame.on_page(position), MARK_RADIUS);
            marks.push(Item::fill(disc, style.color));
        }
    }
    // The marks go last, so that no later series covers one.
    let mut picture = frame.picture;
    picture.items.extend(lines);
    picture.items.extend(marks);
    picture
}
