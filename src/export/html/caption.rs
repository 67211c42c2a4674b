//! What stands in for a figure's controls under a still picture.

use super::words::Prose;
use crate::render::escaped;
use crate::scene::{Control, Parameter, Scene};
use crate::script::{Value, read_as_text};

/// The figure's settings and its time. It is empty if there are none.
pub fn caption(writer: &impl Prose, scene: &Scene) -> String {
    let setting = |it: &Parameter| {
        let value = match (&it.control, &it.value) {
            (Control::Point(_) | Control::Points, _) => return None,
            (Control::Slider(slider), Value::Number(number)) => slider.show(*number),
            (_, Value::Bool(is_on)) => if *is_on { "on" } else { "off" }.into(),
            (_, value) => read_as_text(value, 2).replace('_', " "),
        };
        let name = writer.label(it.label.as_deref().unwrap_or(&it.name));
        Some(format!("{name}: {}", escaped(&value)))
    };
    let mut settings: Vec<String> = scene.parameters().iter().filter_map(setting).collect();
    if scene.clock().runs() {
        settings.push(format!("Time: {:.2} s", scene.tick().seconds()));
    }
    match settings.is_empty() {
        true => String::new(),
        false => format!("<figcaption>{}.</figcaption>", settings.join(". ")),
    }
}
