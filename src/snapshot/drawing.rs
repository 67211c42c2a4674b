//! The facts of a figure: its marks, charts and working, and where its labels were put.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use kurbo::Size;

use super::facts::{BETWEEN_PARTS, Fact, Section};
use super::wording::{list, number, point, quoted, tuple};
use crate::figure::{
    Chart, Figure, Grid, Head, Interval, Mark, Panel, PolarBox, Role, Scale, Shape, Theme, View,
    layout,
};
use crate::scene::digest;

/// Of each panel. The rest share a hash.
const MOST_MARKS: usize = 200;

/// The named parts of one fact.
#[derive(Default)]
struct Parts(Vec<String>);

impl Parts {
    fn with(mut self, name: &str, value: impl std::fmt::Display) -> Self {
        self.0.push(format!("{name} {value}"));
        self
    }

    fn maybe(self, name: &str, value: Option<impl std::fmt::Display>) -> Self {
        value
            .into_iter()
            .fold(self, |parts, value| parts.with(name, value))
    }

    fn flag(self, name: &str, is_on: bool) -> Self {
        self.maybe(name, is_on.then_some("yes"))
    }

    fn text(self, name: &str, text: &Option<Arc<str>>) -> Self {
        self.maybe(name, text.as_deref().map(quoted))
    }

    fn colour(self, role: Role) -> Self {
        let [r, g, b, _] = Theme::default().palette().color(role).0;
        let name = role.name();
        self.with("colour", format!("{name} #{r:02x}{g:02x}{b:02x}"))
    }

    fn about(self, subject: String) -> Fact {
        Fact::new(Section::Drawing, subject, self.0.join(BETWEEN_PARTS))
    }
}

fn part(name: &str, value: impl std::fmt::Display) -> Parts {
    Parts::default().with(name, value)
}

fn flat(at: DVec2) -> String {
    tuple(&at.to_array())
}

fn points(points: &[DVec3]) -> String {
    list(points.iter().copied().map(point))
}

fn range(Interval { low, high }: Interval) -> String {
    list([low, high].map(number))
}

pub fn facts(figure: &Figure) -> Vec<Fact> {
    let numbered = |kind: &str, index: usize| format!("{kind} {}", index + 1);
    let mut facts = Vec::new();
    for (index, it) in figure.panels.iter().enumerate() {
        let place = if index == 0 {
            String::new()
        } else {
            format!(" in {}", numbered("panel", index))
        };
        facts.extend(panel(it).into_iter().map(|fact| Fact {
            subject: fact.subject + &place,
            ..fact
        }));
    }
    facts.extend(
        figure
            .charts
            .iter()
            .enumerate()
            .flat_map(|(index, it)| chart(it, &numbered("chart", index))),
    );
    facts.extend(
        figure
            .formulas
            .iter()
            .map(|latex| Fact::new(Section::Drawing, "formula", quoted(latex))),
    );
    for listing in &figure.listings {
        let line = |(index, line): (usize, &Arc<str>)| {
            part("text", quoted(line))
                .flag("lit", listing.active == Some(index))
                .about("line of code".into())
        };
        facts.extend(listing.lines.iter().enumerate().map(line));
    }
    facts.extend(
        figure
            .notes
            .iter()
            .map(|note| Fact::new(Section::Drawing, "note", quoted(note))),
    );
    let size = Size::new(
        layout::COLUMN,
        layout::panels_height(figure, layout::COLUMN),
    );
    let labels = layout::panels(figure, size, Theme::default(), None).labels;
    facts.extend(labels.iter().take(MOST_MARKS).map(|(rect, text)| {
        let subject = format!("label {}", quoted(text).replace(" = ", "\u{a0}=\u{a0}"));
        Fact::new(
            Section::Labels,
            subject,
            format!(
                "pixel {}",
                tuple(&[rect.center().x.round(), rect.center().y.round()])
            ),
        )
    }));
    facts
}

fn panel(
    Panel {
        view,
        title,
        marks,
        handles,
    }: &Panel,
) -> Vec<Fact> {
    let view = match *view {
        View::Flat { x, y, grid, turn } => {
            let grid = match grid {
                Grid::None => "none",
                Grid::Square => "square",
                Grid::Axes => "axes",
                Grid::Polar => "polar",
            };
            part("x", range(x))
                .with("y", range(y))
                .with("grid", grid)
                .maybe("turn", (turn != 0.0).then(|| number(turn)))
        }
        View::Unrolled { theta, r } => part("theta", range(theta)).with("r", range(r)),
        View::Space {
            low, high, orbit, ..
        } => part("box", points(&[low, high]))
            .with("yaw", number(orbit.yaw))
            .with("pitch", number(orbit.pitch)),
    };
    let mut facts = vec![view.text("title", title).about("view".into())];
    facts.extend(marks.iter().take(MOST_MARKS).map(mark));
    if let Some(rest) = marks.get(MOST_MARKS..).filter(|rest| !rest.is_empty()) {
        let hash = digest(
            rest.iter()
                .map(mark)
                .flat_map(|fact| (fact.subject + &fact.value).into_bytes()),
        );
        facts.push(
            part("count", rest.len())
                .with("hash", hash)
                .about("the other marks".into()),
        );
    }
    facts.extend(handles.iter().map(|it| {
        part("at", point(it.at))
            .colour(it.role)
            .text("label", &it.label)
            .about(format!("handle `{}`", it.name))
    }));
    facts
}

fn mark(
    Mark {
        shape,
        style,
        label,
        name,
        ..
    }: &Mark,
) -> Fact {
    let (kind, parts) = geometry(shape);
    let parts = parts
        .colour(style.role)
        .flag("dashed", style.dashed)
        .flag("bold", style.bold)
        .flag("hollow", style.hollow)
        .maybe("head", style.head.map(|head| Head::NAMED[head as usize].0));
    parts.text("label", label).about(
        name.as_ref()
            .map_or(kind.into(), |name| format!("{kind} `{name}`")),
    )
}

fn geometry(shape: &Shape) -> (&'static str, Parts) {
    let ends = |a: &DVec3, b: &DVec3| part("start", point(*a)).with("end", point(*b));
    let polar = |PolarBox { r, theta }: &PolarBox| tuple(&[r.low, r.high, theta.low, theta.high]);
    match shape {
        Shape::Marker(at) => ("marker", part("at", point(*at))),
        Shape::Text(at) => ("text", part("at", point(*at))),
        Shape::Segment(a, b) => ("segment", ends(a, b)),
        Shape::Line(a, b) => ("line", ends(a, b)),
        Shape::Arrow(a, b) => ("arrow", ends(a, b)),
        Shape::Circle { center, radius } => (
            "circle",
            part("centre", point(*center)).with("radius", number(*radius)),
        ),
        Shape::Discs(discs) => (
            "discs",
            part(
                "each",
                list(discs.iter().map(|(at, r)| tuple(&[at.x, at.y, *r]))),
            ),
        ),
        Shape::Polygons(polygons) => {
            let corners = |it: &Vec<_>| list(it.iter().map(|at: &DVec2| tuple(&at.to_array())));
            ("polygons", part("each", list(polygons.iter().map(corners))))
        }
        Shape::Banner => ("banner", Parts::default()),
        Shape::Caveat => ("caveat", Parts::default()),
        Shape::Capsule { a, b, radius } => (
            "capsule",
            ends(&a.extend(0.0), &b.extend(0.0)).with("radius", number(*radius)),
        ),
        Shape::Polygon(corners) => ("polygon", part("corners", points(corners))),
        Shape::Branches { runs, dots, .. } => {
            let lengths = list(runs.iter().map(|run| run.len().to_string()));
            (
                "curve",
                part("points", points(&runs.concat()))
                    .with("runs", lengths)
                    .flag("dots", *dots),
            )
        }
        Shape::Curve { points: path, dots } => {
            ("curve", part("points", points(path)).flag("dots", *dots))
        }
        Shape::Angle {
            a,
            corner,
            b,
            radius,
        } => (
            "angle",
            ends(a, b)
                .with("corner", point(*corner))
                .maybe("radius", radius.map(number)),
        ),
        Shape::Sector { center, r, theta } => (
            "sector",
            part("centre", flat(*center))
                .with("r", range(*r))
                .with("theta", range(*theta)),
        ),
        Shape::Region(sides) => (
            "region",
            part(
                "sides",
                list(
                    sides
                        .iter()
                        .map(|it| format!("{} facing {}", flat(it.point), flat(it.normal))),
                ),
            ),
        ),
        Shape::Plane { normal, d } => (
            "plane",
            part("normal", point(*normal)).with("d", number(*d)),
        ),
        Shape::Solid(faces) => ("solid", part("corners", points(&faces.concat()))),
        Shape::Tiles(tiles) => ("tiles", part("each", list(tiles.iter().map(polar)))),
        Shape::Duplicate(tile) => ("duplicate", part("box", polar(tile))),
        Shape::RoundOnly(shape) => geometry(shape),
        Shape::Mesh { faces, .. } => ("mesh", part("corners", points(&faces.concat()))),
        Shape::Ball {
            center,
            radius,
            orientation,
        } => {
            let parts = part("centre", point(*center)).with("radius", number(*radius));
            (
                "ball",
                parts.with("orientation", tuple(&orientation.to_array())),
            )
        }
        Shape::Shadow(corners) => ("shadow", part("corners", points(corners))),
    }
}

fn chart(chart: &Chart, name: &str) -> Vec<Fact> {
    let series = chart.series.iter().map(|it| {
        let parts = part(
            "points",
            list(it.points.iter().map(|at| at.map_or("gap".into(), flat))),
        );
        let parts = parts
            .maybe("mark", it.mark.map(flat))
            .colour(it.role)
            .flag("dashed", it.dashed);
        parts
            .text("label", &it.label)
            .about(format!("series in {name}"))
    });
    let axis = |side: &str, scale: &Scale, shown| {
        part("range", range(shown))
            .flag("log", scale.log)
            .text("label", &scale.label)
            .about(format!("{side} axis of {name}"))
    };
    let [x, y] = chart.axes();
    let bars = chart.bars.iter().map(|it| {
        part(
            "heights",
            list(it.heights.iter().map(|it| it.map_or("gap".into(), number))),
        )
        .with("names", list(chart.names.iter().map(|it| quoted(it))))
        .with("roles", list(it.roles.iter().map(|it| it.name().into())))
        .text("label", &it.label)
        .about(format!("bars in {name}"))
    });
    series
        .chain(bars)
        .chain([axis("x", &chart.x, x.range), axis("y", &chart.y, y.range)])
        .collect()
}
