use glam::DVec2;

use super::bars;
use super::call::{Call, Outcome};
use super::table::Table;
use crate::figure::Scale;
use crate::scene::{Effect, Graph, Line, Plot};
use crate::script::{Kind, Value};

pub fn register(table: &mut Table) {
    table
        .add(
            Kind::Plot,
            "plot(value, label: none, role: none, dashed: false, y_label: none, y: none, log: false, x_label: none)",
            "Records a number against time. It shares the chart before it unless it has another `y_label`. `y` fixes \
             the range, and `x_label` takes the place of “Time (s)”.",
            "plot(sin(time), label: \"Height (m)\")",
        )
        .seeing_undefined()
        .runs(plot);
    table
        .add(
            Kind::Drawing,
            "graph(points, label: none, role: none, dashed: false, x_label: none, y_label: none, x: none, y: none, \
             log: false, mark: none)",
            "Charts a list of points, with a gap where one is undefined, and at a pole. It shares the chart before it unless it \
             labels the axes differently. `log` is `\"x\"`, `\"y\"`, or `true` for both. `mark` picks out a point, or \
             the place on the line with that x.",
            "graph([(x, x^2) for x in range(0, 5)], x_label: \"$x$\", y_label: \"$x^2$\", mark: 2)",
        )
        .seeing_undefined()
        .runs(graph);
    bars::register(table);
}

fn plot(call: &mut Call<'_, '_>) -> Outcome {
    let y = Scale {
        label: call.label("y_label")?,
        range: call.interval("y")?,
        log: call.get("log")?,
    };
    let plot = Plot {
        site: call.site(),
        value: call.get("value")?,
        x_label: call.label("x_label")?,
        y,
        line: line(call)?,
    };
    call.emit(Effect::Plot(Box::new(plot)))
}

/// With no points yet.
fn line(call: &mut Call<'_, '_>) -> Outcome<Line> {
    Ok(Line {
        points: Vec::new(),
        mark: None,
        has_poles: false,
        role: call.role()?,
        dashed: call.get("dashed")?,
        label: call.label("label")?,
    })
}

fn graph(call: &mut Call<'_, '_>) -> Outcome {
    let [log_x, log_y] = match call.raw("log") {
        Some(&Value::Bool(both)) => [both; 2],
        _ => call
            .word(
                "log",
                &[
                    ("x", [true, false]),
                    ("y", [false, true]),
                    ("xy", [true; 2]),
                ],
            )?
            .unwrap_or_default(),
    };
    let x = Scale {
        label: call.label("x_label")?,
        range: call.interval("x")?,
        log: log_x,
    };
    let y = Scale {
        label: call.label("y_label")?,
        range: call.interval("y")?,
        log: log_y,
    };
    // The chart keeps its place on the page while its data is undefined.
    let points: Vec<Option<DVec2>> = call.get::<Option<_>>("points")?.unwrap_or_default();
    let mut line = line(call)?.through(points.into_iter());
    line.mark = match call.raw("mark") {
        Some(&Value::Number(x)) => point_at(&line.points, x),
        _ => call.maybe::<Option<DVec2>>("mark")?.flatten(),
    };
    call.emit(Effect::Graph(Box::new(Graph {
        site: call.site(),
        x,
        y,
        line,
    })))
}

fn point_at(points: &[Option<DVec2>], x: f64) -> Option<DVec2> {
    points.windows(2).find_map(|pair| {
        let a = pair[0]?;
        let b = pair[1]?;
        let share = if a.x == x {
            0.0
        } else {
            (x - a.x) / (b.x - a.x)
        };
        (0.0..=1.0).contains(&share).then(|| a.lerp(b, share))
    })
}
