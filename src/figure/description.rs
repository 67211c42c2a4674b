//! A figure in world coordinates. Flat things have z = 0.

use std::ops::Range;
use std::sync::Arc;

use glam::{DQuat, DVec2, DVec3};

use super::text::Fonts;
use super::{Chart, Interval, Role, View};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Figure {
    pub alt: Option<Arc<str>>,
    /// Over the whole of an exported picture.
    pub title: Option<Arc<str>>,
    /// Side by side. There are none in a figure that is only charts and working.
    pub panels: Vec<Panel>,
    pub charts: Vec<Chart>,
    /// LaTeX, one line each.
    pub formulas: Vec<Arc<str>>,
    pub listings: Vec<Listing>,
    /// Why something that would be shown is undefined.
    pub notes: Vec<&'static str>,
    /// Points a unit in every flat view, in place of whatever fits.
    pub scale: Option<f64>,
    /// Whether its views go without their grids. They keep their numbered axes.
    pub hides_grid: bool,
    pub fonts: Fonts,
}

impl Figure {
    /// Every piece of text that is set as a label, in the panels and the charts.
    pub fn labels(&self) -> impl Iterator<Item = &Arc<str>> {
        let in_panels = self.panels.iter().flat_map(|panel| {
            panel
                .marks
                .iter()
                .map(|mark| &mark.label)
                .chain(panel.handles.iter().map(|handle| &handle.label))
                .chain([&panel.title])
        });
        let in_charts = self.charts.iter().flat_map(|chart| {
            chart
                .series
                .iter()
                .map(|series| &series.label)
                .chain(chart.bars.iter().map(|bars| &bars.label))
                .chain([&chart.x.label, &chart.y.label])
        });
        let under_bars = self.charts.iter().flat_map(|chart| &chart.names);
        in_panels.chain(in_charts).flatten().chain(under_bars)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Listing {
    pub lines: Vec<Arc<str>>,
    pub active: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Panel {
    pub view: View,
    pub title: Option<Arc<str>>,
    pub marks: Vec<Mark>,
    pub handles: Vec<Handle>,
}

/// A point that the reader can drag.
#[derive(Clone, Debug, PartialEq)]
pub struct Handle {
    /// The parameter that it sets.
    pub name: Arc<str>,
    pub at: DVec3,
    pub role: Role,
    pub label: Option<Arc<str>>,
    pub pin: Pin,
}

/// A lesson's say in where a label goes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pin {
    /// The middle of the label. With none, it finds a clear place by itself.
    pub at: Option<DVec3>,
    /// Where in the lesson the call is that could pin it.
    pub call: Option<Range<usize>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub shape: Shape,
    pub style: Style,
    /// Text, with maths between dollar signs.
    pub label: Option<Arc<str>>,
    pub pin: Pin,
    /// What the lesson calls it, for words that are tied to it.
    pub name: Option<Arc<str>>,
    /// Whether it is something that a world moves, of which a strobe picture makes copies.
    pub is_body: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Style {
    pub role: Role,
    pub dashed: bool,
    pub bold: bool,
    pub hollow: bool,
    /// That of an arrow. With none, its role decides.
    pub head: Option<Head>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Head {
    Plain,
    Slim,
    Barbed,
    Diamond,
    Double,
}

impl Head {
    /// In the order of declaration, so a head can index it.
    pub const NAMED: [(&str, Self); 5] = [
        ("plain", Self::Plain),
        ("slim", Self::Slim),
        ("barbed", Self::Barbed),
        ("diamond", Self::Diamond),
        ("double", Self::Double),
    ];

    /// Each role has its own, so that colour is not the only cue.
    pub fn of(role: Role) -> Self {
        match role {
            Role::Force => Self::Double,
            Role::Result => Self::Barbed,
            Role::Wrong => Self::Diamond,
            Role::Normal => Self::Slim,
            _ => Self::Plain,
        }
    }
}

impl Style {
    pub fn of(role: Role) -> Self {
        Self {
            role,
            ..Self::default()
        }
    }
}

impl Mark {
    pub fn plain(shape: Shape, style: Style) -> Self {
        Self {
            shape,
            style,
            label: None,
            pin: Pin::default(),
            name: None,
            is_body: false,
        }
    }

    pub fn of_body(self) -> Self {
        Self {
            is_body: true,
            ..self
        }
    }

    pub fn arrow(from: DVec2, along: DVec2, role: Role) -> Self {
        Self::plain(
            Shape::Arrow(from.extend(0.0), (from + along).extend(0.0)),
            Style::of(role),
        )
    }
}

/// A box in polar coordinates about the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PolarBox {
    pub r: Interval,
    pub theta: Interval,
}

/// The side of a line through `point` that `normal` points to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HalfPlane {
    pub point: DVec2,
    pub normal: DVec2,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Marker(DVec3),
    /// Only the mark's label.
    Text(DVec3),
    Segment(DVec3, DVec3),
    /// The endless line through two points.
    Line(DVec3, DVec3),
    Arrow(DVec3, DVec3),
    /// A sphere, in a 3D view.
    Circle {
        center: DVec3,
        radius: f64,
    },
    /// A crowd of plain discs, each a centre and a radius.
    Discs(Vec<(DVec2, f64)>),
    /// A crowd of plain convex polygons, each as its corners.
    Polygons(Vec<Vec<DVec2>>),
    /// Only the mark's label, as an announcement across the top of the panel.
    Banner,
    /// Only the mark's label, as small print in the top right corner of the panel.
    Caveat,
    Capsule {
        a: DVec2,
        b: DVec2,
        radius: f64,
    },
    Polygon(Vec<DVec3>),
    Curve {
        points: Vec<DVec3>,
        dots: bool,
    },
    /// A curve with gaps, or with points too far off for a frame to take in. `framed` are the others.
    Branches {
        runs: Vec<Vec<DVec3>>,
        framed: Vec<DVec3>,
        dots: bool,
    },
    /// The smaller angle at `corner`. With no radius, the arc has a handy size on the page.
    Angle {
        a: DVec3,
        corner: DVec3,
        b: DVec3,
        radius: Option<f64>,
    },
    /// A box in polar coordinates. An unrolled view draws it at the angles given, even beyond the seam.
    Sector {
        center: DVec2,
        r: Interval,
        theta: Interval,
    },
    Region(Vec<HalfPlane>),
    /// normal · x + d = 0, with a unit normal.
    Plane {
        normal: DVec3,
        d: f64,
    },
    /// Flat faces that close a volume.
    Solid(Vec<[DVec3; 4]>),
    /// A crowd of plain polar boxes.
    Tiles(Vec<PolarBox>),
    /// A box a whole turn from its original. Only an unrolled view can tell them apart, so only that shows it.
    Duplicate(PolarBox),
    /// Something that an unrolled view leaves out.
    RoundOnly(Box<Shape>),
    /// An opaque solid. Its faces are anticlockwise from outside, and the outlines in `plan` cast its shadow.
    Mesh {
        faces: Arc<[Vec<DVec3>]>,
        plan: Arc<[Vec<DVec3>]>,
    },
    /// A sphere with spots, which show how it has turned.
    Ball {
        center: DVec3,
        radius: f64,
        orientation: DQuat,
    },
    /// A patch of shade on a surface.
    Shadow(Vec<DVec3>),
}

impl Shape {
    /// Points that a frame must take in to show the shape. Endless shapes ask for little or nothing.
    pub fn extremes(&self) -> Vec<DVec3> {
        let around = |center: DVec3, radius: f64| {
            let reach = DVec3::new(radius, radius, if center.z == 0.0 { 0.0 } else { radius });
            vec![center - reach, center + reach]
        };
        match self {
            Self::Marker(p) | Self::Text(p) | Self::Angle { corner: p, .. } => vec![*p],
            Self::Segment(a, b) | Self::Line(a, b) | Self::Arrow(a, b) => vec![*a, *b],
            Self::Circle { center, radius } => around(*center, *radius),
            Self::Capsule { a, b, radius } => [
                around(a.extend(0.0), *radius),
                around(b.extend(0.0), *radius),
            ]
            .concat(),
            Self::Polygon(points)
            | Self::Curve { points, .. }
            | Self::Branches { framed: points, .. } => points.clone(),
            Self::Sector { center, r, .. } => {
                around(center.extend(0.0), r.high.abs().max(r.low.abs()))
            }
            Self::Region(_)
            | Self::Banner
            | Self::Caveat
            | Self::Duplicate(_)
            | Self::Shadow(_) => Vec::new(),
            Self::Tiles(boxes) => around(
                DVec3::ZERO,
                boxes.iter().map(|it| it.r.high).fold(0.0, f64::max),
            ),
            Self::RoundOnly(shape) => shape.extremes(),
            Self::Mesh { faces, .. } => faces.concat(),
            Self::Ball { center, radius, .. } => vec![center - radius, center + radius],
            Self::Discs(discs) => discs
                .iter()
                .flat_map(|(center, radius)| around(center.extend(0.0), *radius))
                .collect(),
            Self::Polygons(all) => all.iter().flatten().map(|it| it.extend(0.0)).collect(),
            Self::Plane { normal, d } => vec![*normal * -d],
            Self::Solid(faces) => faces.concat(),
        }
    }
}
