//! Bar charts and histograms.

use std::sync::Arc;

use super::call::{Call, Outcome};
use super::table::Table;
use crate::figure::{Bars, Chart, Interval, Role, Scale, round_step};
use crate::scene::Effect;
use crate::script::Kind;

const MAX_BARS: usize = 200;

pub fn register(table: &mut Table) {
    table
        .add(
            Kind::Drawing,
            "bars(values, labels: none, label: none, role: none, x_label: none, y_label: none, y: none)",
            "A bar for each of up to 200 numbers, over its name in `labels`. `role` is one for all, or a list of one for \
             each. `y` fixes the range, which keeps live bars steady; a bar that goes past it gets a chevron. Another `bars` with the same `labels` stands \
             beside these, and `label` names it in the key.",
            "bars([3 + sin(time), 2], labels: [\"Kinetic\", \"Potential\"], y_label: \"Energy (J)\", y: [0, 5])",
        )
        .seeing_undefined()
        .runs(bars);
    table
        .add(
            Kind::Drawing,
            "histogram(values, bins: 10, x: none, label: none, role: none, x_label: none, y_label: none, y: none)",
            "Counts the numbers in each of up to 200 equal `bins` of the range `x`, or else in that many or fewer, with round edges, that take in them all. \
             A number on an edge goes in the bin above it. A `graph` that follows is drawn over it.",
            "histogram([random(i) + random(-i) for i in range(1, 200)], bins: 8, x: [0, 2])",
        )
        .seeing_undefined()
        .runs(histogram);
}

/// The chart keeps its place on the page while its data is undefined.
fn values(call: &mut Call<'_, '_>) -> Outcome<Vec<Option<f64>>> {
    Ok(call.get::<Option<_>>("values")?.unwrap_or_default())
}

fn bars(call: &mut Call<'_, '_>) -> Outcome {
    let mut heights = values(call)?;
    let numbers = || {
        (1..=heights.len().max(1))
            .map(|it| it.to_string().into())
            .collect()
    };
    let names: Vec<Arc<str>> = call.labels("labels")?.unwrap_or_else(numbers);
    if heights.is_empty() {
        heights.resize(names.len(), None);
    }
    if heights.len() > MAX_BARS {
        return Err(call.must_be("values", "a list of up to 200 numbers"));
    }
    if names.len() != heights.len() || names.is_empty() {
        return Err(call.must_be("labels", "a list with one name for each value"));
    }
    let span = Interval::new(0.0, heights.len() as f64);
    draw(call, heights, span, names)
}

fn histogram(call: &mut Call<'_, '_>) -> Outcome {
    let values: Vec<f64> = values(call)?.into_iter().flatten().collect();
    let bins = call.count("bins")? as usize;
    if !(1..=MAX_BARS).contains(&bins) {
        return Err(call.must_be("bins", "from 1 to 200"));
    }
    let (span, bins) = match call.interval("x")? {
        Some(span) => (span, bins),
        None => round_bins(&values, bins),
    };
    let mut counts = vec![0.0; bins];
    for value in values {
        let share = span.share(value);
        if (0.0..=1.0).contains(&share) {
            // The slack keeps 0.3 out of the bin that ends at 0.30000000000000004.
            let bin = (share * bins as f64 + 1e-9) as usize;
            counts[bin.min(bins - 1)] += 1.0;
        }
    }
    draw(
        call,
        counts.into_iter().map(Some).collect(),
        span,
        Vec::new(),
    )
}

/// A range that takes them all in, and how many bins it has. Those are no more than `most`, and have round edges.
fn round_bins(values: &[f64], most: usize) -> (Interval, usize) {
    let shown = || values.iter().copied().filter(|it| it.abs() < 1e100);
    let low = shown().reduce(f64::min).unwrap_or(0.0);
    let high = shown().reduce(f64::max).unwrap_or(1.0);
    if high - low <= 1e-9 * low.abs() + 1e-90 {
        let margin = (low.abs() / 2.0).max(0.5);
        return (Interval::new(low - margin, high + margin), most);
    }
    // The first edge may be up to one width below them, and then a width that looked enough is not.
    let mut width = round_step((high - low) / most as f64);
    loop {
        let first = low.min((low / width).floor() * width);
        let bins = ((high - first) / width).ceil();
        if bins <= most as f64 || most == 1 {
            return (
                Interval::new(first, high.max(first + bins * width)),
                most.min(bins as usize),
            );
        }
        width = round_step(1.5 * width);
    }
}

fn draw(
    call: &mut Call<'_, '_>,
    heights: Vec<Option<f64>>,
    span: Interval,
    names: Vec<Arc<str>>,
) -> Outcome {
    let bars = Bars {
        span,
        heights,
        roles: call.words("role", &Role::NAMED)?,
        label: call.label("label")?,
    };
    let x = Scale {
        label: call.label("x_label")?,
        range: Some(span),
        log: false,
    };
    let y = Scale {
        label: call.label("y_label")?,
        range: call.interval("y")?,
        log: false,
    };
    call.emit(Effect::Bars(Box::new(Chart {
        x,
        y,
        series: Vec::new(),
        bars: vec![bars],
        names,
    })))
}
