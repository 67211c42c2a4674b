//! A canvas is blank to a screen reader, and is one stop for the Tab key. So each of its widgets has an unseen HTML
//! control laid over it, made from what egui tells AccessKit.

use std::collections::BTreeMap;

use egui::accesskit::{Node, NodeId, Role, Toggled, TreeUpdate};
use maud::{Markup, html};

use crate::lesson::spoken_label;
use crate::script::read_as_text;

/// `zoom` is the number of CSS pixels in a point.
pub fn mirror(update: &TreeUpdate, zoom: f32) -> String {
    let nodes: BTreeMap<u64, &Node> = update.nodes.iter().map(|(id, node)| (id.0, node)).collect();
    let mut html = String::new();
    let mut waiting: Vec<NodeId> = update.tree.iter().map(|tree| tree.root).collect();
    while let Some(id) = waiting.pop() {
        if let Some(node) = nodes.get(&id.0) {
            html.extend(control(id, node, zoom.into()).map(Markup::into_string));
            waiting.extend(node.children().iter().rev());
        }
    }
    html
}

fn control(NodeId(id): NodeId, node: &Node, zoom: f64) -> Option<Markup> {
    let rect = node.bounds()?;
    let [left, top, width, height] =
        [rect.x0, rect.y0, rect.width(), rect.height()].map(|it| it * zoom);
    let style = format!("left:{left:.1}px;top:{top:.1}px;width:{width:.1}px;height:{height:.1}px");
    let name = node.label().or(node.value())?;
    let name = match node.role() {
        Role::Math | Role::Label => name.into(),
        _ => spoken_label(name),
    };
    let value = node.value().unwrap_or_default();
    let is_on = node.toggled().map(|it| it == Toggled::True);
    let order = if node.is_disabled() { -1 } else { 0 };
    Some(match node.role() {
        Role::Button | Role::RadioButton | Role::Link => html! {
            button type="button" data-widget=(id) style=(style) tabindex=(order)
                aria-disabled=(node.is_disabled()) aria-pressed=[is_on] { (name) }
        },
        Role::CheckBox => html! {
            button type="button" role="switch" data-widget=(id) style=(style) aria-checked=[is_on] { (name) }
        },
        Role::Slider => {
            let number = node.numeric_value().unwrap_or(0.0);
            let spoken = node
                .value()
                .map_or_else(|| read_as_text(&number.into(), 2), Into::into);
            html! {
                div role="slider" data-widget=(id) style=(style) tabindex="0"
                    aria-label=(name) aria-valuenow=(number) aria-valuetext=(spoken) {}
            }
        }
        Role::Canvas => html! {
            div role="application" data-widget=(id) style=(style) tabindex="0" aria-label=(name) {}
        },
        Role::TextInput => html! {
            input data-widget=(id) style=(style) aria-label=(name) value=(value) autocomplete="off" spellcheck="false";
        },
        Role::MultilineTextInput => html! {
            textarea data-widget=(id) style=(style) aria-label=(name) spellcheck="false" { "\n" (value) }
        },
        Role::Math => {
            html! { span role="math" data-widget=(id) style=(style) aria-label=(name) {} }
        }
        Role::Label => html! {
            span role=[node.live().map(|_| "alert")] data-widget=(id) style=(style) { (name) }
        },
        _ => return None,
    })
}
