//! The inputs that a reader can change, and the values that each will take.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::error::BadValue;
use super::key::Key;
use crate::figure::{Interval, Pin, Role};
use crate::geometry::{Cuboid, Plane, closest_on_segment, unit};
use crate::script::{Precision, Reason, Value, read_to, suggest};

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Arc<str>,
    pub label: Option<Arc<str>>,
    pub default: Value,
    pub value: Value,
    pub control: Control,
}

#[derive(Clone, Debug)]
pub enum Control {
    Point(Point),
    /// A list of flat points. Each has a parameter of its own too, which is what a drag sets.
    Points,
    Slider(Slider),
    Toggle,
    /// True while it is held.
    Button(Option<Key>),
    Choice(Vec<Arc<str>>),
}

/// Whether vectors were written with two parts or three. Flat ones are worked on with z = 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Space {
    Flat,
    Spatial,
}

impl Space {
    pub fn value(self, vector: DVec3) -> Value {
        if self == Self::Flat {
            vector.truncate().into()
        } else {
            vector.into()
        }
    }
}

#[derive(Clone, Debug)]
pub struct Point {
    pub space: Space,
    pub role: Role,
    pub snap: Option<f64>,
    pub on: Option<Constraint>,
    /// What the value is measured from. While that is undefined there is no handle.
    pub from: Option<DVec3>,
    pub pin: Pin,
}

impl Point {
    /// The points of a list that a reader could be given handles for.
    pub fn list_in(value: &Value) -> Option<Vec<DVec2>> {
        const MAX_POINTS: usize = 64;
        let flat = |item: &Value| match item {
            Value::Vec2(point) => Some(*point),
            _ => None,
        };
        match value {
            Value::List(items) if items.len() <= MAX_POINTS => items.iter().map(flat).collect(),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Slider {
    pub range: Interval,
    pub step: Option<f64>,
    /// Shown after the value. `deg` also shows radians as degrees.
    pub unit: Option<Arc<str>>,
}

impl Slider {
    pub fn is_angle(&self) -> bool {
        self.unit.as_deref() == Some("deg")
    }

    pub fn holds(&self, value: f64) -> bool {
        (self.range.at(-1e-9)..=self.range.at(1.0 + 1e-9)).contains(&value)
    }

    /// The gap between the values that dragging and the arrow keys give.
    pub fn stride(&self) -> f64 {
        let natural = if self.is_angle() {
            1_f64.to_radians()
        } else {
            crate::figure::round_step(self.range.length() / 200.0)
        };
        self.step.unwrap_or(natural)
    }

    /// `value` as its field shows it, with enough decimals to tell each step from the next.
    pub fn show(&self, value: f64) -> String {
        let (value, step, least) = if self.is_angle() {
            (value.to_degrees(), self.stride().to_degrees(), 0)
        } else {
            (
                value,
                self.stride(),
                if self.stride() >= 1.0 { 0 } else { 2 },
            )
        };
        let is_whole = |number: f64, decimals: usize| {
            let scaled = number * libm::exp10(decimals as f64);
            (scaled - scaled.round()).abs() < 1e-6
        };
        let decimals =
            (least..4).find(|&decimals| is_whole(step, decimals) && is_whole(value, decimals));
        // Steps that four decimals cannot tell apart are counted in significant figures.
        let precision = if step < 1e-4 && value != 0.0 {
            let figures =
                libm::log10(value.abs()).floor() - libm::log10(step * 1.001).floor() + 1.0;
            Precision::Figures(figures.clamp(1.0, 15.0) as usize)
        } else {
            Precision::Decimals(decimals.unwrap_or(4))
        };
        let digits = read_to(value, precision);
        match &self.unit {
            _ if self.is_angle() => digits + "°",
            Some(unit) => format!("{digits} {unit}"),
            None => digits,
        }
    }

    pub fn snapped(&self, value: f64) -> f64 {
        let origin = if self.step.is_some() {
            self.range.low
        } else {
            0.0
        };
        tidy(origin + snap(value - origin, self.stride())).clamp(self.range.low, self.range.high)
    }
}

/// The nearest multiple of `step`, or `value` itself if there is no step.
pub fn snap(value: f64, step: f64) -> f64 {
    let snapped = tidy((value / step).round() * step);
    if snapped.is_finite() { snapped } else { value }
}

/// Turns 0.30000000000000004 into 0.3, and leaves alone what is not within rounding of a short decimal.
pub fn tidy(value: f64) -> f64 {
    let short = (value * 1e9).round() / 1e9;
    if (short - value).abs() <= 1e-14 * value.abs().max(0.1) {
        short + 0.0
    } else {
        value
    }
}

/// A shape that a point must stay on.
#[derive(Clone, Copy, Debug)]
pub enum Constraint {
    Segment(DVec3, DVec3),
    Line(DVec3, DVec3),
    /// The rim of a circle, or the surface of a sphere.
    Circle {
        center: DVec3,
        radius: f64,
    },
    /// With a unit normal.
    Plane(Plane),
    /// Anywhere within it.
    Box(Cuboid),
}

impl Constraint {
    /// A point that is already on the shape is left exactly as it is.
    pub fn nearest(&self, p: DVec3) -> DVec3 {
        let nearest = match *self {
            Self::Segment(a, b) => closest_on_segment(a, b, p).point,
            Self::Line(a, b) => a + (b - a) * closest_on_segment(a, b, p).t_raw.unwrap_or(0.0),
            Self::Circle { center, radius } => {
                center + unit(p - center).unwrap_or(DVec3::X) * radius
            }
            Self::Plane(plane) => p - plane.normal * plane.height(p),
            Self::Box(Cuboid {
                center,
                size,
                rotation,
            }) => {
                center
                    + rotation
                        * (rotation.inverse() * (p - center))
                            .min(size / 2.0)
                            .max(-size / 2.0)
            }
        };
        if nearest.distance(p) <= 1e-14 * p.length() {
            p
        } else {
            nearest
        }
    }
}

impl Parameter {
    /// The name of the built-in that declares it.
    pub fn kind(&self) -> &'static str {
        match self.control {
            Control::Point(_) => "point",
            Control::Points => "points",
            Control::Slider(_) => "slider",
            Control::Toggle => "toggle",
            Control::Button(_) => "button",
            Control::Choice(_) => "choice",
        }
    }

    /// Where its handle is, if it has one.
    pub fn position(&self) -> Option<DVec3> {
        let Control::Point(Point {
            from: Some(from), ..
        }) = self.control
        else {
            return None;
        };
        match self.value {
            Value::Vec2(offset) => Some(from + offset.extend(0.0)),
            Value::Vec3(offset) => Some(from + offset),
            _ => None,
        }
    }

    pub fn is_point(&self) -> bool {
        matches!(self.control, Control::Point(_))
    }

    pub fn is_button(&self) -> bool {
        matches!(self.control, Control::Button(_))
    }

    /// Says what is wrong with `value`, if anything.
    pub fn accepts(&self, value: &Value) -> Result<(), BadValue> {
        let name = Arc::clone(&self.name);
        match (&self.control, value) {
            (_, &Value::Undefined(Reason::Because(why))) => Err(BadValue::Undefined { name, why }),
            _ if value.kind() != self.default.kind() => Err(BadValue::WrongKind {
                name,
                wanted: self.default.kind(),
                found: value.kind(),
            }),
            (Control::Slider(slider), Value::Number(number)) if !slider.holds(*number) => {
                let Interval { low, high } = slider.range;
                let [low, high, value] = if slider.is_angle() {
                    [
                        slider.show(low),
                        slider.show(high),
                        format!("{value} radians"),
                    ]
                } else {
                    [low, high, *number].map(|it| Value::Number(it).to_string())
                };
                Err(BadValue::OutOfRange {
                    name,
                    low,
                    high,
                    value,
                })
            }
            (Control::Points, _) if Point::list_in(value).is_none() => Err(BadValue::WrongKind {
                name,
                wanted: "a list of up to 64 points in 2D",
                found: "some other list",
            }),
            (Control::Choice(options), Value::Text(word)) if !options.contains(word) => {
                let advice = suggest(word, options.iter().map(|option| &**option));
                Err(BadValue::NoSuchOption {
                    name,
                    word: Arc::clone(word),
                    advice,
                })
            }
            _ => Ok(()),
        }
    }
}
