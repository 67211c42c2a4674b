//! Plots. The page and the exports draw them from this one description, with the same axes.

use std::sync::Arc;

use glam::DVec2;

use super::samples::fair_heights;
use super::{Interval, Role, ticks};

/// A relative difference this small is only rounding error.
const SLACK: f64 = 1e-9;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chart {
    pub x: Scale,
    pub y: Scale,
    pub series: Vec<Series>,
    /// Several sets stand side by side in each place.
    pub bars: Vec<Bars>,
    /// Those of the places of its bars, if the x axis has no numbers.
    pub names: Vec<Arc<str>>,
}

/// Bars of one width, which rise or hang from zero.
#[derive(Clone, Debug, PartialEq)]
pub struct Bars {
    /// The part of the x axis that they share.
    pub span: Interval,
    pub heights: Vec<Option<f64>>,
    /// The bars take them in turn.
    pub roles: Vec<Role>,
    pub label: Option<Arc<str>>,
}

/// What a lesson asks of one axis.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scale {
    pub label: Option<Arc<str>>,
    /// Fitted to the data when absent.
    pub range: Option<Interval>,
    pub log: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    /// The line breaks where a point is missing.
    pub points: Vec<Option<DVec2>>,
    /// A point to pick out.
    pub mark: Option<DVec2>,
    /// Whether it is broken where it runs off to infinity.
    pub has_poles: bool,
    pub role: Role,
    pub dashed: bool,
    pub label: Option<Arc<str>>,
}

/// An axis ready to draw. On a log axis every position is a logarithm.
#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    pub range: Interval,
    pub ticks: Vec<Tick>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tick {
    pub at: f64,
    pub label: String,
}

impl Scale {
    /// Where `value` goes, if it can be shown.
    fn position(&self, value: f64) -> Option<f64> {
        /// Beyond this, clipping a line would overflow.
        const MAX_POSITION: f64 = 1e150;
        let position = if self.log { libm::log10(value) } else { value };
        (position.abs() < MAX_POSITION).then_some(position)
    }

    /// The positions that the lesson asks for, if it does and they can be shown.
    fn given_range(&self) -> Option<Interval> {
        let range = self.range?;
        Some(Interval::new(
            self.position(range.low)?,
            self.position(range.high)?,
        ))
    }

    /// With about `divisions` steps. If `rounded`, a fitted range grows to whole steps, which keeps it steady.
    fn axis(&self, positions: impl Iterator<Item = f64>, divisions: f64, rounded: bool) -> Axis {
        /// A log axis that spans fewer powers of ten than this needs ticks between them.
        const FEW_POWERS: f64 = 2.5;
        let given = self.given_range();
        let mut range = given.unwrap_or_else(|| fitted_range(positions));
        range = widened_if_constant(range, rounded);

        // On a log axis, a step is at least one power of ten.
        let least_step = if self.log { 1.0 } else { 0.0 };
        let mut step = ticks::round_step(range.length() / divisions).max(least_step);
        if rounded && given.is_none() {
            range.low = (range.low / step + SLACK).floor() * step;
            range.high = (range.high / step - SLACK).ceil() * step;
        }
        let has_length = range.high > range.low;
        if !has_length {
            range.high = range.low + step;
        }

        if self.log && range.length() < FEW_POWERS {
            let mut ticks = between_powers(range);
            if ticks.len() < 2 {
                ticks = evenly_valued(range, divisions);
            }
            return Axis { range, ticks };
        }
        // One number gives no scale.
        if ticks::multiples(range, step).count() < 2 {
            step = ticks::finer(step);
        }

        let mut ticks = Vec::new();
        for at in ticks::multiples(range, step) {
            let label = if self.log {
                power_of_ten(at.round())
            } else {
                ticks::label(at, step)
            };
            ticks.push(Tick { at, label });
        }
        Axis { range, ticks }
    }
}

/// From the least position to the greatest.
fn fitted_range(mut positions: impl Iterator<Item = f64>) -> Interval {
    let Some(first) = positions.next() else {
        return Interval::new(0.0, 1.0);
    };
    let mut range = Interval::new(first, first);
    for position in positions {
        range.low = range.low.min(position);
        range.high = range.high.max(position);
    }
    range
}

/// A quantity that is constant but for rounding should look constant, so its axis must not zoom in on the noise.
fn widened_if_constant(range: Interval, rounded: bool) -> Interval {
    /// A number this small is taken for zero.
    const NEGLIGIBLE: f64 = 1e-100;
    let Interval { low, high } = range;
    let noise = SLACK * low.abs().max(high.abs()) + NEGLIGIBLE;
    if range.length() > noise {
        return range;
    }
    // This is an axis of time that has not started yet, and should not show times before zero.
    if !rounded && low == 0.0 {
        return Interval::new(0.0, 1.0);
    }
    let margin = if low.abs() > NEGLIGIBLE {
        low.abs() / 2.0
    } else {
        0.5
    };
    Interval::new(low - margin, high + margin)
}

/// Ticks at 1, 2 and 5 times each power of ten, for a log axis that is too short to have many powers.
fn between_powers(range: Interval) -> Vec<Tick> {
    /// So short an axis touches no more powers than this.
    const MAX_POWERS: u32 = 4;
    let mut ticks = Vec::new();
    for index in 0..MAX_POWERS {
        let power = libm::exp10(range.low.floor() + f64::from(index));
        for factor in [1.0, 2.0, 5.0] {
            let value = factor * power;
            let at = libm::log10(value);
            if (-SLACK..=1.0 + SLACK).contains(&range.share(at)) {
                let label = ticks::label(value, power);
                ticks.push(Tick { at, label });
            }
        }
    }
    ticks
}

/// Ticks at even steps of value, for a log axis that is so short that it is almost straight.
fn evenly_valued(range: Interval, divisions: f64) -> Vec<Tick> {
    let values = Interval::new(libm::exp10(range.low), libm::exp10(range.high));
    let mut step = ticks::round_step(values.length() / divisions);
    if ticks::multiples(values, step).count() < 2 {
        step = ticks::finer(step);
    }
    let tick = |value| Tick {
        at: libm::log10(value),
        label: ticks::label(value, step),
    };
    ticks::multiples(values, step).map(tick).collect()
}

/// The label for 10 to this power. From 0.001 to 1000 it is written out.
fn power_of_ten(power: f64) -> String {
    if power.abs() <= 3.0 {
        let value = libm::exp10(power);
        ticks::label(value, value)
    } else {
        format!("$10^{{{power}}}$")
    }
}

impl Chart {
    pub fn position(&self, point: DVec2) -> Option<DVec2> {
        Some(DVec2::new(
            self.x.position(point.x)?,
            self.y.position(point.y)?,
        ))
    }

    /// x, then y.
    pub fn axes(&self) -> [Axis; 2] {
        /// About how many steps each axis has. A chart is much wider than it is tall.
        const X_DIVISIONS: f64 = 10.0;
        const Y_DIVISIONS: f64 = 4.5;
        let mut xs = Vec::new();
        let mut ys = Vec::new();
        for series in &self.series {
            let points = series.points.iter().chain([&series.mark]).flatten();
            let positions: Vec<DVec2> = points.filter_map(|&point| self.position(point)).collect();
            let heights = positions.iter().map(|at| at.y);
            let fair = fair_heights(heights.clone().collect(), series.has_poles);
            xs.extend(positions.iter().map(|at| at.x));
            // A log axis has room for everything.
            ys.extend(heights.filter(|y| self.y.log || (fair.low..=fair.high).contains(y)));
        }
        for bars in &self.bars {
            xs.extend([bars.span.low, bars.span.high]);
            let heights = bars.heights.iter().flatten();
            ys.extend(heights.filter_map(|&height| self.y.position(height)));
            ys.push(0.0);
        }
        let mut x = self.x.axis(xs.into_iter(), X_DIVISIONS, false);
        if !self.names.is_empty() {
            let tick = |(index, name): (usize, &Arc<str>)| Tick {
                at: index as f64 + 0.5,
                label: name.to_string(),
            };
            x.ticks = self.names.iter().enumerate().map(tick).collect();
        }
        [x, self.y.axis(ys.into_iter(), Y_DIVISIONS, true)]
    }
}
