//! Writing code in an exercise.

use egui_kittest::kittest::NodeT;

use super::*;

fn code(window: &Window) -> &str {
    &window.state().session.reading().sheet(0).unwrap().code
}

fn says(window: &Window, words: &str) -> bool {
    window.query_all_by_label_contains(words).next().is_some()
}

/// As a person does: a key at a time.
fn type_keys(window: &mut Window, text: &str) {
    for key in text.chars() {
        match key {
            '\n' => window.key_press(Key::Enter),
            '\t' => window.key_press(Key::Tab),
            _ => window.event(Event::Text(key.into())),
        }
        window.run_steps(2);
    }
}

fn with_code_selected() -> Window {
    let mut window = window_on(include_str!("../../../tests/formats/lessons-1/exercise.md"));
    click(&mut window, "Your code");
    window.key_press_modifiers(Modifiers::COMMAND, Key::A);
    window.run_steps(2);
    window
}

#[test]
fn code_is_indented_as_it_is_typed_and_is_tested_from_the_keyboard() {
    let mut window = with_code_selected();
    type_keys(&mut window, "middle(a, b) = {\na + b;");
    assert!(says(&window, "Line 2.") && says(&window, "no semicolon"));
    window.key_press(Key::Backspace);
    type_keys(&mut window, "\n}");
    assert_eq!(code(&window), "middle(a, b) = {\n  a + b\n}");

    window.key_press_modifiers(Modifiers::COMMAND, Key::Enter);
    window.run();
    assert!(says(&window, "when the sum is not halved"));
    assert_ne!(value(&window, 0, "a"), "(-2, 0)");

    type_keys(&mut window, " / 2");
    assert!(says(&window, "Before your change"));
    click(&mut window, "Test");
    assert!(says(&window, "It passes.") && says(&window, "DONE"));
}

#[test]
fn typing_that_arrives_all_in_one_frame_is_indented_too() {
    let mut window = with_code_selected();
    let enter = Event::Key {
        key: Key::Enter,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    for line in ["f() = {", "if a {", "b", "}"] {
        window
            .input_mut()
            .events
            .extend([Event::Text(line.into()), enter.clone()]);
    }
    window.run();
    assert_eq!(code(&window), "f() = {\n  if a {\n    b\n  }\n  ");
}

#[test]
fn tab_indents_only_while_the_editor_is_in_use_and_escape_leaves_it() {
    let mut window = with_code_selected();
    type_keys(&mut window, "\t");
    assert_eq!(code(&window), "  middle(a, b) = {\n    return a\n  }");
    window.key_press_modifiers(Modifiers::SHIFT, Key::Tab);
    window.key_press(Key::Escape);
    window.run();
    assert!(window.get_by_label("Test").accesskit_node().is_focused());

    window.key_press_modifiers(Modifiers::SHIFT, Key::Tab);
    window.run();
    assert!(
        window
            .get_by_label("Your code")
            .accesskit_node()
            .is_focused()
    );
    type_keys(&mut window, "\t");
    assert!(window.get_by_label("Test").accesskit_node().is_focused());
    assert_eq!(code(&window), "middle(a, b) = {\n  return a\n}");
}

#[test]
fn no_button_loses_the_code_and_hints_come_one_at_a_time() {
    let mut window = with_code_selected();
    type_keys(&mut window, "mine");
    for (button, is_mine) in [
        ("Solution", true),
        ("Start again", false),
        ("Undo", true),
        ("Redo", false),
        ("My earlier code", true),
    ] {
        click(&mut window, button);
        assert_eq!(code(&window) == "mine", is_mine, "{button}");
    }
    assert!(says(&window, "return (a + b) / 2") && !says(&window, "their average"));
    click(&mut window, "Hint");
    assert!(says(&window, "their average") && !says(&window, "two vectors"));
    click(&mut window, "Next hint");
    assert!(says(&window, "two vectors"));
    click(&mut window, "Language");
    assert!(says(&window, "normalize") && !says(&window, "lerp"));
}
