//! A figure's code, open for editing. Only literal lines are rewritten, and the rest stays as it was.

use std::sync::Arc;

use crate::scene::{Control, Scene, Script, tidy};
use crate::script::{Constant, Fault, Span, TopCall, Value, parse_program, top_calls};

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    /// Every line has its end.
    text: String,
}

/// Code that does not parse has none.
fn calls(code: &str, offset: usize) -> Vec<TopCall> {
    top_calls(parse_program(code, offset).unwrap_or_default()).collect()
}

impl Draft {
    pub fn new(code: &str) -> Self {
        Self {
            text: format!("{code}\n"),
        }
    }

    pub fn code(&self) -> &str {
        self.text.strip_suffix('\n').unwrap_or(&self.text)
    }

    /// The figure as it would open, in the language of the scene `like`.
    pub fn scene(&self, like: &Scene) -> Result<Scene, Fault> {
        let mut script = Script::compile(like.script().language, &self.text, 0)?;
        script.macros = like.script().macros.clone();
        Scene::new(Arc::new(script), None)
    }

    /// Its top-level calls, in order. Their spans hold until the draft is changed before them.
    pub fn calls(&self) -> Vec<TopCall> {
        calls(&self.text, 0)
    }

    /// The top-level call that ran at `site` in `scene`, which must have been made from this code.
    pub fn call_at(&self, site: Span, scene: &Scene) -> Option<TopCall> {
        let Script { source, offset, .. } = scene.script();
        let index = calls(source, *offset)
            .iter()
            .position(|it| it.span == site)?;
        self.calls().into_iter().nth(index)
    }

    /// The call that declares the named state.
    pub fn state(&self, name: &str) -> Option<TopCall> {
        self.calls().into_iter().find(|call| {
            let given = call.find("name", 0).map(|it| &call.arguments[it].value);
            call.callee == "state"
                && matches!(given, Some(Value::Text(it)) if it.eq_ignore_ascii_case(name))
        })
    }

    pub fn first_call(&self, callee: &str) -> Option<TopCall> {
        self.calls().into_iter().find(|call| call.callee == callee)
    }

    /// The moves to aim for, if it is a level that says so with a plain number.
    pub fn par(&self) -> Option<Constant> {
        let mut arguments = self.first_call("puzzle")?.arguments.into_iter();
        arguments.find(|it| matches!(it.value, Value::Number(_)))
    }

    /// Adds an argument at the end of a call.
    pub fn add_argument(&mut self, call: Span, name: &str, value: &Value) {
        let inside = self.text[..call.end - 1].trim_end();
        let comma = if inside.ends_with(['(', ',']) {
            ""
        } else {
            ", "
        };
        self.text
            .insert_str(inside.len(), &format!("{comma}{name}: {value}"));
    }

    /// Takes out the argument whose value is at `span`, with its name and a comma.
    pub fn remove_argument(&mut self, span: Span) {
        let Some(before) = self.text[..span.start].rfind(['(', ',']) else {
            return;
        };
        if self.text[before..].starts_with(',') {
            return self.splice((before..span.end).into(), "");
        }
        let after = self.text[span.end..].trim_start_matches([',', ' ']);
        self.splice((before + 1..self.text.len() - after.len()).into(), "");
    }

    pub fn splice(&mut self, span: Span, new: &str) {
        self.text.replace_range(span.start..span.end, new);
    }

    /// A call that has a line to itself takes the line with it.
    pub fn remove_call(&mut self, span: Span) {
        let before = self.text[..span.start].trim_end_matches([' ', '\t']);
        let starts_line = before.is_empty() || before.ends_with('\n');
        let ends_line = self.text[span.end..].starts_with('\n');
        let line = (before.len()..span.end + 1).into();
        self.splice(if starts_line && ends_line { line } else { span }, "");
    }

    pub fn remove_calls(&mut self, is_unwanted: impl Fn(&TopCall) -> bool) {
        // From the last, so that the spans of the others hold.
        for call in self.calls().iter().rev().filter(|it| is_unwanted(it)) {
            self.remove_call(call.span);
        }
    }

    /// Adds a line after that of `call`, or else at the end.
    pub fn add_line(&mut self, call: Option<Span>, line: &str) {
        let after = |Span { end, .. }| Some(end + self.text[end..].find('\n')? + 1);
        let at = call.and_then(after).unwrap_or(self.text.len());
        self.text.insert_str(at, &format!("{line}\n"));
    }

    /// Gives a call new arguments, each found by its name or else by its position.
    pub fn set_arguments(&mut self, call: &TopCall, new: &[(&str, Value)]) {
        let mut changes = Vec::new();
        for (position, (name, value)) in new.iter().enumerate() {
            if let Some(index) = call.find(name, position) {
                changes.push((call.arguments[index].span, value));
            }
        }
        changes.sort_by_key(|&(span, _)| std::cmp::Reverse(span));
        for (span, value) in changes {
            self.splice(span, &value.to_string());
        }
    }

    /// Gives its first call this argument. Returns false, and changes nothing, if a formula gives that already.
    pub fn set_named(&mut self, name: &str, value: &Value) -> bool {
        let call = self.calls().into_iter().next();
        let Some(call) = call.filter(|it| it.formulas.iter().all(|it| it != name)) else {
            return false;
        };
        match call
            .arguments
            .iter()
            .find(|it| it.name.as_deref() == Some(name))
        {
            Some(argument) => self.splice(argument.span, &value.to_string()),
            None => self.add_argument(call.span, name, value),
        }
        true
    }

    /// Makes the values that the reader has given to sliders, toggles and points into their starting values,
    /// where those are written as constants.
    pub fn keep_parameters(&mut self, scene: &Scene) {
        for call in self.calls().iter().rev() {
            let parameter = call
                .defines
                .as_deref()
                .and_then(|name| scene.parameter(name));
            let Some(parameter) = parameter.filter(|it| it.value != it.default) else {
                continue;
            };
            let value = parameter.value.clone();
            let first = |name| call.find(name, 0).map(|index| &call.arguments[index]);
            let is_in_numbers = first("x").is_some_and(|it| matches!(it.value, Value::Number(_)));
            let is_in_degrees = first("value")
                .is_some_and(|it| self.code()[it.span.start..it.span.end].ends_with("deg"));
            let arguments = match &parameter.control {
                // As `point(1, 2)`, and not as `point((1, 2))`.
                Control::Point(_) if is_in_numbers => {
                    let part = |name| Some((name, value.field(name)?));
                    ["x", "y", "z"].into_iter().filter_map(part).collect()
                }
                Control::Point(_) => vec![("x", value)],
                Control::Points => vec![("list", value)],
                Control::Slider(slider) if slider.is_angle() || is_in_degrees => {
                    if let (Some(start), Value::Number(angle)) = (first("value"), value) {
                        self.splice(start.span, &format!("{}deg", tidy(angle.to_degrees())));
                    }
                    continue;
                }
                Control::Slider(_) | Control::Toggle => vec![("value", value)],
                Control::Choice(_) | Control::Button(_) => continue,
            };
            let mut places = arguments.iter().enumerate();
            if places.all(|(position, (name, _))| call.find(name, position).is_some()) {
                self.set_arguments(call, &arguments);
            }
        }
    }
}
