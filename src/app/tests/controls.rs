//! Presses every control on every page, and those that pressing brings to light.

use std::collections::BTreeSet;

use egui::accesskit::{Action, ActionRequest, NodeId, Role};
use egui_kittest::kittest::NodeT;
use rayon::prelude::*;

use super::*;

/// These leave the page, or reach outside the test: to a dialog of the system, or to the folder
/// that it is run in. Other tests press them.
const OUTWARD: [&str; 7] = [
    "Choose folder…",
    "Open a hand-in…",
    "Browse…",
    "Save",
    "Save file",
    "Replace",
    "Close this lesson",
];
/// These put other controls away, so they wait, in this order, until there is nothing else.
const LATE: [&str; 13] = [
    "Close",
    "Present",
    "Enlarge",
    "Reset",
    "Back to the original",
    "Edit level",
    "Build",
    "Try it",
    "Arrange",
    "Leave",
    "Stop editing",
    "Next level",
    "Skip",
];
const DIALOGS: [&str; 4] = ["Export", "Teach", "Hand in your work", "Keys and settings"];
/// More than any page has.
const MOST: usize = 3000;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Control {
    name: String,
    id: NodeId,
}

/// Everything that can be pressed or slid, in the order of the page.
fn controls(window: &Window) -> Vec<(Control, Role)> {
    let nodes = window.query_all_by(|node| {
        let roles = [
            Role::Button,
            Role::CheckBox,
            Role::RadioButton,
            Role::Link,
            Role::Slider,
            Role::Canvas,
            Role::TextInput,
            Role::MultilineTextInput,
        ];
        roles.contains(&node.role()) && !node.is_disabled()
    });
    let control = |node: egui_kittest::Node<'_>| {
        let node = node.accesskit_node();
        (
            Control {
                name: node.label().unwrap_or_default(),
                id: node.locate().0,
            },
            node.role(),
        )
    };
    nodes.map(control).collect()
}

fn request(window: &mut Window, control: &Control, action: Action) {
    window.event(Event::AccessKitActionRequest(ActionRequest {
        action,
        target_node: control.id,
        target_tree: egui::accesskit::TreeId::ROOT,
        data: None,
    }));
    window.step();
}

/// As from the keyboard: it gets the focus, which scrolls to it, and then a key.
fn work(window: &mut Window, control: &Control, role: Role) {
    request(window, control, Action::Focus);
    let focused = window.ctx.memory(|memory| memory.focused());
    // The second line of a link is no stop for the keyboard.
    let is_reached = role == Role::Link || focused.is_none_or(|it| it.accesskit_id() == control.id);
    assert!(is_reached, "{} is out of reach", control.name);
    match role {
        Role::Slider | Role::Canvas => request(window, control, Action::Increment),
        Role::TextInput | Role::MultilineTextInput => window.event(Event::Text(" ".into())),
        _ => request(window, control, Action::Click),
    }
    window.step();
}

/// Works every control of a window that shows one lesson. Returns their names.
fn work_everything(mut window: Window) -> BTreeSet<String> {
    let page = window.state().session.current();
    let mut worked = BTreeSet::new();
    let mut behind = BTreeSet::new();
    for _ in 0..MOST {
        let mut fresh = controls(&window);
        // While a dialog is open, only what came with it can be reached.
        let is_title = |name: &str| window.query_by_role_and_label(Role::Label, name).is_some();
        let has_dialog = DIALOGS.into_iter().any(is_title);
        if has_dialog {
            fresh.retain(|(it, _)| !behind.contains(&it.id));
        } else {
            behind = fresh.iter().map(|(it, _)| it.id).collect();
        }
        fresh.retain(|(it, _)| {
            !OUTWARD.contains(&&*it.name) && (it.name == "Close" || !worked.contains(it))
        });
        // An enlarged figure has the controls that it has on the page, so they are worked there just once a lesson.
        let is_enlarged = !has_dialog && fresh.iter().any(|(it, _)| it.name == "Close");
        if is_enlarged
            && worked
                .iter()
                .filter(|it: &&Control| it.name == "Enlarge")
                .count()
                > 1
        {
            fresh.retain(|(it, _)| it.name == "Close");
        }
        let turn = |name: &str| match LATE.iter().position(|&it| it == name) {
            _ if name.starts_with("Level ") => Some(LATE.len()),
            position => position,
        };
        let Some((control, role)) = fresh.into_iter().min_by_key(|(it, _)| turn(&it.name)) else {
            return worked.into_iter().map(|it: Control| it.name).collect();
        };
        work(&mut window, &control, role);
        worked.insert(control);
        if window.state().session.current() != page {
            window.state_mut().session.turn_to(page, None);
            window.run_steps(2);
        }
    }
    panic!("the controls never ran out");
}

#[test]
fn every_control_on_every_page_can_be_pressed() {
    let course = Selection::find(None).unwrap().lessons;
    let check = |lesson: &Arc<Lesson>| {
        // A short window draws one figure at a time.
        let selection = Selection::lesson(Arc::clone(lesson));
        let worked = work_everything(window_of(selection, vec2(1100.0, 400.0)));
        let mut wanted = vec![
            "SVG",
            "Copy picture",
            "Enlarge",
            "Copy link",
            "Undo",
            "Back to the original",
            "Larger text",
            "Next slide",
            "Your name",
        ];
        if lesson.all_blocks().any(|it| !it.listings().is_empty()) {
            wanted.push("Copy");
        }
        for name in wanted {
            assert!(
                worked.contains(name),
                "{}: {name} is not among {worked:?}",
                lesson.id
            );
        }
        worked
    };
    let worked: BTreeSet<String> = course.par_iter().flat_map(check).collect();
    for name in [
        "Check",
        "Test",
        "GDScript",
        "Plunge",
        "Next hint",
        "My earlier code",
        "Next contact",
        "Hazard",
        "Arrange",
        "Walk left",
        "Save…",
        "Erase",
        "Clear",
        "Bring back mine",
        "Move labels",
        "Panel 2",
    ] {
        assert!(worked.contains(name), "{name} was never pressed");
    }
}
