//! A level being edited. Only its literal body lines are rewritten, and the rest of the file stays as it was.

use glam::DVec2;

use super::{Error, Lesson};
use crate::scene::parse_number;
use crate::script::{LiteralCall, Span, Value, literal_calls, parse_program};

/// What an editor can add, each as its name and the call that makes it.
pub const PALETTE: [(&str, &str); 4] = [
    ("Circle", "disc(@, 1, bounce: \"reverse\")"),
    ("Rectangle", "block(@, (2, 1), bounce: \"flip\")"),
    ("Triangle", "triangle(@, (2, 2), bounce: \"normal\")"),
    ("Hazard", "hazard(@, 0.75)"),
];

/// One body of a level.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece(LiteralCall);

impl Piece {
    fn input(&self, name: &str, position: usize) -> Option<usize> {
        let arguments = &self.0.arguments;
        let named = arguments.iter().position(|(given, _)| given.as_deref() == Some(name));
        named.or(arguments.get(position).filter(|(given, _)| given.is_none()).map(|_| position))
    }

    fn get(&self, name: &str, position: usize) -> Option<&Value> {
        Some(&self.0.arguments[self.input(name, position)?].1)
    }

    fn with(mut self, name: &str, position: usize, value: Value) -> Self {
        match self.input(name, position) {
            Some(index) => self.0.arguments[index].1 = value,
            None => self.0.arguments.push((Some(name.into()), value)),
        }
        self
    }

    pub fn is_ball(&self) -> bool {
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
        if let Some(&Value::Vec2(center)) = self.get(self.center_name(), 0) { center } else { DVec2::ZERO }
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
        if let Some(&Value::Number(angle)) = self.get("angle", 2).filter(|_| !self.is_round()) { angle } else { 0.0 }
    }

    pub fn moved(self, center: DVec2) -> Self {
        let name = self.center_name();
        self.with(name, 0, center.into())
    }

    pub fn resized(self, size: DVec2) -> Self {
        if self.is_round() { self.with("radius", 1, (size.x / 2.0).into()) } else { self.with("size", 1, size.into()) }
    }

    pub fn turned(self, angle: f64) -> Self {
        self.with("angle", 2, angle.into())
    }

    /// How far `point` is outside its box. It is negative within.
    pub fn gap(&self, point: DVec2) -> f64 {
        (crate::geometry::rotate(point - self.center(), -self.angle()).abs() - self.size() / 2.0).max_element()
    }

    fn written(&self) -> String {
        let argument = |(name, value): &(Option<String>, Value)| {
            let in_degrees = format!("{}deg", Value::from(self.angle().to_degrees().round()));
            let is_whole_degrees = name.as_deref() == Some("angle") && parse_number(&in_degrees) == Ok(self.angle());
            let value = if is_whole_degrees { in_degrees } else { value.to_string() };
            name.as_ref().map_or(value.clone(), |name| format!("{name}: {value}"))
        };
        format!("{}({})", self.0.callee, self.0.arguments.iter().map(argument).collect::<Vec<_>>().join(", "))
    }
}

/// The text of a whole lesson, with one figure of it open for editing.
#[derive(Clone, Debug)]
pub struct Level {
    pub text: String,
    pub figure: usize,
    code: Span,
}

impl Level {
    /// A level of the built-in course is taken out into a lesson of its own, without its stored solution.
    pub fn of(lesson: &Lesson, figure: usize, standalone: bool) -> Self {
        let code = lesson.figures[figure].code;
        if !standalone {
            return Self { text: lesson.source.text.clone(), figure, code };
        }
        let lines = lesson.source.text[code.start..code.end]
            .lines()
            .filter(|line| !line.starts_with("state(") && !line.starts_with("alt("));
        let code: String = lines.map(|line| format!("{line}\n")).collect();
        let before = "# My level\n\nPull back and let go to shoot. Get the ball into a loop.\n\n```figure level\nalt(\"A level of the loop puzzle.\")\n";
        let start = before.find("alt(").unwrap_or(before.len());
        Self { text: format!("{before}{code}```\n"), figure: 0, code: (start..before.len() + code.len()).into() }
    }

    pub fn lesson(&self) -> Result<Lesson, Error> {
        Lesson::parse("level.md", &self.text)
    }

    pub fn pieces(&self) -> Vec<Piece> {
        let statements = parse_program(&self.text[self.code.start..self.code.end], self.code.start).unwrap_or_default();
        let is_body =
            |call: &LiteralCall| ["ball", "disc", "block", "triangle", "hazard"].contains(&call.callee.as_str());
        literal_calls(statements).filter(is_body).map(Piece).collect()
    }

    fn splice(&mut self, span: Span, new: &str) {
        self.text.replace_range(span.start..span.end, new);
        self.code.end = self.code.end + new.len() - (span.end - span.start);
    }

    /// `piece` must have come from the current [`Self::pieces`].
    pub fn replace(&mut self, piece: &Piece) {
        self.splice(piece.0.span, &piece.written());
    }

    pub fn remove(&mut self, piece: &Piece) {
        let Span { start, end } = piece.0.span;
        let is_whole_line = self.text[..start].ends_with('\n') && self.text[end..].starts_with('\n');
        self.splice((start..end + usize::from(is_whole_line)).into(), "");
    }

    /// Adds a line of the [`PALETTE`] after the last piece.
    pub fn add(&mut self, call: &str, center: DVec2) {
        let last = self.pieces().last().map(|piece| piece.0.span.end);
        let at = last.and_then(|end| Some(end + self.text[end..].find('\n')? + 1)).unwrap_or(self.code.end);
        self.splice((at..at).into(), &format!("{}\n", call.replace('@', &Value::from(center).to_string())));
    }

    /// The name of the ball, which a stored solution needs.
    pub fn ball_name(&self) -> Option<String> {
        self.pieces().into_iter().find(Piece::is_ball)?.0.defines
    }

    /// Stores a solution, unless the level already has one.
    pub fn add_solution(&mut self, shots: &[String], seconds: f64) {
        if !self.text[self.code.start..self.code.end].contains("state(\"solution\"") {
            let line = format!("state(\"solution\", time: {}, events: [{}])\n", seconds.ceil(), shots.join(", "));
            self.splice((self.code.end..self.code.end).into(), &line);
        }
    }
}
