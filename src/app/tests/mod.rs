//! The notebook, driven by pointer and keys with no display.

mod controls;
mod course;
mod exercises;
mod figures;
mod fingers;
mod games;
mod homework;
mod keys;
mod lecture;
mod links;
mod pages;
mod playgrounds;
mod reading;
mod scrolling;
mod teaching;

use std::sync::Arc;

use egui::{Event, Key, Modifiers, Pos2, Vec2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::look;
use super::notebook::Notebook;
use crate::lesson::{Lesson, Selection};
use crate::script::Source;
use crate::session::{Disk, Home, Host};

type Window = Harness<'static, Notebook>;

fn start(
    builder: egui_kittest::HarnessBuilder<Notebook>,
    selection: Selection,
    host: Host,
) -> Window {
    let builder = builder
        .with_step_dt(1.0 / 60.0)
        .with_max_steps(90)
        .with_context_setup(look::install);
    let mut window = builder.build_ui_state(
        |ui, notebook: &mut Notebook| notebook.show(ui),
        Notebook::new(selection, host),
    );
    window.run();
    window
}

/// A host that keeps progress and drafts in `folder`.
fn at_home(folder: &std::path::Path) -> Host {
    Host {
        home: Some(Home {
            storage: &Disk,
            folder: folder.into(),
        }),
        ..Host::default()
    }
}

fn window_of(selection: Selection, size: Vec2) -> Window {
    start(
        Harness::builder().with_size(size),
        selection,
        Host::default(),
    )
}

fn window(target: &str) -> Window {
    window_of(Selection::find(Some(target)).unwrap(), vec2(1200.0, 1000.0))
}

fn window_on(markdown: &str) -> Window {
    window_of(
        Selection::lesson(Arc::new(Lesson::parse("test.md", markdown).unwrap())),
        vec2(1200.0, 1000.0),
    )
}

const POINT: &str = "# T\n\nThe [point](#p) is at `= p.x`.\n\n```figure f\nview(x: [-6, 6], y: [-3, 3])
p = point(1, 1, snap: 0.5)\nq = point(1.25, 1)\nr = slider(1, min: 0, max: 2, step: 0.1, label: \"Radius\")\n```\n";

fn value(window: &Window, figure: usize, expression: &str) -> String {
    let (notebook, source) = (
        window.state(),
        Source {
            name: "test".into(),
            text: expression.into(),
        },
    );
    notebook
        .session
        .reading()
        .document()
        .open()
        .evaluate(&source, Some(figure))
        .unwrap()
        .to_string()
}

/// The middle of the first widget with this name that is on the screen.
fn find(window: &Window, label: &str) -> Pos2 {
    let on_screen = window
        .query_all_by_label(label)
        .map(|node| node.rect().center())
        .find(|at| (0.0..1000.0).contains(&at.y));
    on_screen.unwrap_or_else(|| panic!("{label} is not on the screen"))
}

fn drag(window: &mut Window, from: Pos2, by: Vec2) {
    window.hover_at(from);
    window.drag_at(from);
    window.hover_at(from + by / 2.0);
    window.hover_at(from + by);
    window.drop_at(from + by);
    window.run_steps(3);
}

fn click(window: &mut Window, label: &str) {
    let at = find(window, label);
    drag(window, at, Vec2::ZERO);
}

/// Scrolls down to the next widget with this name, and clicks it.
fn click_below(window: &mut Window, label: &str) {
    let next = window
        .query_all_by_label(label)
        .map(|node| node.rect().top())
        .find(|&y| y > 0.0)
        .unwrap();
    (0..((next - 840.0) / 52.0).ceil() as i32).for_each(|_| window.key_press(Key::ArrowDown));
    window.run();
    click(window, label);
}

fn type_into(window: &mut Window, label: &str, text: &str) {
    click(window, label);
    window.event(Event::Text(text.into()));
    window.key_press(Key::Enter);
    window.run_steps(3);
}

/// Runs the window until another thread has brought these words onto it.
fn wait_for(window: &mut Window, words: &str) {
    for _ in 0..3000 {
        if window.query_all_by_label_contains(words).next().is_some() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
        window.step();
    }
    panic!("{words} never appeared");
}

/// Saves what is being edited into `folder`, and returns the file.
fn save(window: &mut Window, folder: &std::path::Path) -> std::path::PathBuf {
    let file = folder.join("mine.md");
    click(window, "Lesson file");
    window.key_press_modifiers(Modifiers::COMMAND, Key::A);
    window.event(Event::Text(file.display().to_string()));
    window.run_steps(2);
    click(window, "Save file");
    file
}
