//! Copying a link to a figure, and opening one.

use super::*;

fn copy_link(window: &mut Window) -> String {
    click(window, "More");
    copied_by(window, "Copy link")
}

fn copied_by(window: &mut Window, button: &str) -> String {
    window.get_by_label(button).focus();
    window.run_steps(2);
    window.key_down(Key::Enter);
    window.step();
    let copied =
        window
            .output()
            .platform_output
            .commands
            .iter()
            .find_map(|command| match command {
                egui::OutputCommand::CopyText(text) => Some(text.clone()),
                _ => None,
            });
    copied.unwrap()
}

fn paste(window: &mut Window, text: &str) {
    window.event(Event::Paste(text.into()));
    window.run_steps(5);
}

#[test]
fn a_copied_link_opens_its_figure_in_its_lesson_as_it_was_left() {
    let mut first = window("closest-point#clamp");
    let at = find(&first, "Point p");
    drag(&mut first, at, vec2(-120.0, 60.0));
    let mut second = window(&copy_link(&mut first));
    assert_eq!(value(&second, 2, "p"), "(1, 1.5)");
    second.get_by_label(
        "Move the ball so that the closest point is a, and the ball is less than 1 m from it.",
    );
    click(&mut second, "Reset");
    assert_eq!(value(&second, 2, "p"), "(3, 2.5)");
}

#[test]
fn a_pasted_link_brings_its_own_figure_when_the_lesson_here_has_another() {
    let mut author = window_on(POINT);
    type_into(&mut author, "Radius value", "0.3");
    let link = copy_link(&mut author);
    let mut reader = window_on(&POINT.replace("max: 2", "max: 5"));
    paste(&mut reader, &link);
    assert_eq!(
        (reader.state().session.current(), value(&reader, 0, "r")),
        (1, "0.3".into())
    );
    paste(&mut reader, &link[..link.len() - 9]);
    reader.get_by_label_contains("Was all of it copied?");
    paste(&mut reader, "https://example.org/#tset");
    reader.get_by_label_contains("`test`");
}

#[test]
fn an_embedded_figure_leaves_the_readers_progress_as_it_was() {
    let mut window = window_on(
        "```figure f\np = point(0, 0)\n```\n```question q\nask(\"?\")\noption(\"Yes\", correct: true)\n```",
    );
    click(&mut window, "Yes");
    for (fragment, is_alone) in [("test/f?embed", true), ("test?embed", false)] {
        window
            .state_mut()
            .session
            .follow(&crate::lesson::Address::parse(fragment));
        window.run_steps(3);
        let session = &window.state().session;
        assert_eq!(session.embedded_figure().is_some(), is_alone);
        assert_eq!(
            session.progress.is_answered(session.reading().lesson(), 0),
            !is_alone
        );
    }
}

#[test]
fn a_code_block_is_copied_and_says_so_until_the_reader_leaves_it() {
    let mut window = window_on("# T\n\n```rust\nlet t = 1;\n```\n");
    assert_eq!(copied_by(&mut window, "Copy"), "let t = 1;\n");
    window.run_steps(3);
    window.get_by_label("✓");
    window.key_press(Key::Escape);
    window.run_steps(3);
    window.get_by_label("Copy");
}
