//! What stands in, on paper or on a slide, for the things that only the notebook can do.

use crate::figure::text::{Markup, typeset_or_source, without_roles};
use crate::lesson::{Content, Inline, label_inlines};
use crate::scene::{Control, Parameter, Preset, Scene};
use crate::script::{Value, read_as_text};

/// Text as a label, in which a dollar sign would start maths.
pub fn literally(text: &str) -> String {
    text.replace('$', "\\$")
}

/// A figure's settings and its time, as a label for each.
pub fn settings(scene: &Scene) -> Vec<String> {
    let setting = |it: &Parameter| {
        let value = match (&it.control, &it.value) {
            (Control::Point(_) | Control::Points | Control::Button(_), _) => return None,
            (Control::Slider(slider), Value::Number(number)) => slider.show(*number),
            (_, Value::Bool(is_on)) => if *is_on { "on" } else { "off" }.into(),
            (_, value) => read_as_text(value, 2).replace('_', " "),
        };
        let name = it.label.as_deref().unwrap_or(&it.name);
        Some(format!("{name}: {}", literally(&value)))
    };
    let mut settings: Vec<String> = scene
        .shown_parameters()
        .iter()
        .filter_map(setting)
        .collect();
    if scene.clock().runs() {
        settings.push(format!("Time: {:.2} s", scene.tick().seconds()));
    }
    settings
}

/// The answer to a goal, as plain text.
pub fn one_way(solution: Option<&Preset>) -> String {
    let Some(Preset {
        values,
        tick,
        events,
    }) = solution
    else {
        return "Answers vary.".into();
    };
    let values = values
        .iter()
        .map(|(name, value)| format!("{name} = {}", read_as_text(value, 2)));
    let time = tick.map(|tick| format!("at {:.2} s", tick.seconds()));
    let play = (!events.is_empty()).then(|| "with the moves that the notebook shows".into());
    let steps: Vec<String> = values.chain(time).chain(play).collect();
    format!("One way: {}", steps.join(", "))
}

/// A label as text. Maths that plain text cannot say stays as LaTeX, between dollar signs.
pub fn read_out(label: &str) -> String {
    let piece = |inline: Inline| match inline.content {
        Content::Maths { source, .. } => {
            let plain = typeset_or_source(&source, Markup::InlineMaths).as_plain_text();
            plain.unwrap_or_else(|| format!("${}$", without_roles(&source)))
        }
        Content::Text(text) => text,
        _ => String::new(),
    };
    label_inlines(label).into_iter().map(piece).collect()
}

/// What stands before the item with this index, in a list that may be numbered from `start`.
pub fn bullet(start: Option<u64>, index: u64) -> String {
    start.map_or("•".into(), |start| {
        format!("{}.", start.saturating_add(index))
    })
}
