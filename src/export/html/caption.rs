//! What stands in for a figure's controls under a still picture.

use super::words::Prose;
use crate::export::wording::settings;
use crate::scene::Scene;

/// The figure's settings and its time. It is empty if there are none.
pub fn caption(writer: &impl Prose, scene: &Scene) -> String {
    let settings: Vec<String> = settings(scene).iter().map(|it| writer.label(it)).collect();
    match settings.is_empty() {
        true => String::new(),
        false => format!("<figcaption>{}.</figcaption>", settings.join(". ")),
    }
}
