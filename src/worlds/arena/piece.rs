//! The bodies of a level of the loop puzzle.

use glam::DVec2;

use crate::script::{Constant, Span, TopCall, Value};
use crate::worlds::common::Draft;

/// One body of a level.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece(TopCall);

impl Piece {
    /// Those that the code writes with plain numbers, in order.
    pub fn all(draft: &Draft) -> Vec<Self> {
        const BODIES: [&str; 5] = ["ball", "disc", "block", "triangle", "hazard"];
        let is_piece = |call: &TopCall| call.is_literal && BODIES.contains(&call.callee.as_str());
        draft
            .calls()
            .into_iter()
            .filter(is_piece)
            .map(Self)
            .collect()
    }

    /// Where its call is in the draft that it came from.
    pub fn span(&self) -> Span {
        self.0.span
    }

    fn get(&self, name: &str, position: usize) -> Option<&Value> {
        Some(&self.0.arguments[self.0.find(name, position)?].value)
    }

    fn with(mut self, name: &str, position: usize, value: Value) -> Self {
        match self.0.find(name, position) {
            Some(index) => self.0.arguments[index].value = value,
            None => self.0.arguments.push(Constant {
                name: Some(name.into()),
                position,
                value,
                span: Span::default(),
            }),
        }
        self
    }

    fn is_ball(&self) -> bool {
        self.0.callee == "ball"
    }

    pub fn is_round(&self) -> bool {
        !matches!(self.0.callee.as_str(), "block" | "triangle")
    }

    /// Whether nothing else in the figure can refer to it.
    pub fn is_removable(&self) -> bool {
        self.0.defines.is_none()
    }

    fn center_name(&self) -> &'static str {
        if self.is_ball() { "position" } else { "center" }
    }

    pub fn center(&self) -> DVec2 {
        if let Some(&Value::Vec2(center)) = self.get(self.center_name(), 0) {
            center
        } else {
            DVec2::ZERO
        }
    }

    /// Its full extent.
    pub fn size(&self) -> DVec2 {
        match self.get(if self.is_round() { "radius" } else { "size" }, 1) {
            Some(&Value::Vec2(size)) => size,
            Some(&Value::Number(radius)) => DVec2::splat(2.0 * radius),
            _ => DVec2::ONE,
        }
    }

    pub fn angle(&self) -> f64 {
        if let Some(&Value::Number(angle)) = self.get("angle", 2).filter(|_| !self.is_round()) {
            angle
        } else {
            0.0
        }
    }

    pub fn moved(self, center: DVec2) -> Self {
        let name = self.center_name();
        self.with(name, 0, center.into())
    }

    pub fn resized(self, size: DVec2) -> Self {
        if self.is_round() {
            self.with("radius", 1, (size.x / 2.0).into())
        } else {
            self.with("size", 1, size.into())
        }
    }

    pub fn turned(self, angle: f64) -> Self {
        self.with("angle", 2, angle.into())
    }

    /// How far `point` is outside its box. It is negative within.
    pub fn gap(&self, point: DVec2) -> f64 {
        (crate::geometry::rotate(point - self.center(), -self.angle()).abs() - self.size() / 2.0)
            .max_element()
    }

    pub fn written(&self) -> String {
        let argument = |Constant { name, value, .. }: &Constant| {
            let degrees = self.angle().to_degrees().round();
            let in_degrees = format!("{}deg", Value::from(degrees));
            let is_whole_degrees =
                name.as_deref() == Some("angle") && degrees.to_radians() == self.angle();
            let value = if is_whole_degrees {
                in_degrees
            } else {
                value.to_string()
            };
            name.as_ref()
                .map_or(value.clone(), |name| format!("{name}: {value}"))
        };
        format!(
            "{}({})",
            self.0.callee,
            self.0
                .arguments
                .iter()
                .map(argument)
                .collect::<Vec<_>>()
                .join(", ")
        )
    }
}
