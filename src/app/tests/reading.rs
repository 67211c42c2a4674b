//! Folds, links, highlights and marks of progress on the page.

use super::*;

fn highlights(window: &Window) -> usize {
    let color = look::Look::of(&window.ctx).highlight();
    let is_highlight = |it: &&egui::epaint::ClippedShape| matches!(&it.shape, egui::Shape::Rect(rect) if rect.fill == color);
    window.output().shapes.iter().filter(is_highlight).count()
}

#[test]
fn a_fold_opens_by_a_click_and_by_a_search_whose_match_is_highlighted() {
    let mut window =
        window_on("# T\n\n<details><summary>Answer</summary>\n\nIts centre.\n\n</details>\n");
    let summary = |window: &mut Window| {
        window
            .get_by_role_and_label(egui::accesskit::Role::Button, "Answer")
            .click();
        window.run();
    };
    for is_open in [true, false] {
        summary(&mut window);
        assert_eq!(window.query_by_label("Its centre.").is_some(), is_open);
    }
    type_into(&mut window, "Search", "center");
    window.get_by_label("Its centre.");
    assert_eq!(highlights(&window), 1);
    window.key_press(Key::Escape);
    window.run();
    assert_eq!(highlights(&window), 0);
}

#[test]
fn a_link_that_leads_nowhere_says_so() {
    let mut window = window_on("# T\n\nSee [that](lost.md) and [this](sheet.pdf).\n");
    click(&mut window, "that");
    window.get_by_label_contains("no lesson called `lost`");
    click(&mut window, "this");
    window.get_by_label_contains("the file sheet.pdf");
}

#[test]
fn lessons_with_one_title_are_told_apart() {
    let folder = tempfile::tempdir().unwrap();
    for file in ["monday.md", "friday.md"] {
        std::fs::write(folder.path().join(file), "# Homework\n").unwrap();
    }
    let mut window = window(folder.path().to_str().unwrap());
    window.get_by_label("1  Homework (friday)");
    click(&mut window, "Next: Homework (monday) ›");
    assert_eq!(window.state().session.reading().lesson().id, "monday");
}

#[test]
fn a_goal_that_was_met_in_an_earlier_run_does_not_ask_again() {
    let home = tempfile::tempdir().unwrap();
    let text = format!(
        "{POINT}\n```question g\nask(\"Go right.\")\ngoal(p.x > 2)\nsolution(p: (3, 0))\n```\n"
    );
    let open = || {
        let selection = Selection::lesson(Arc::new(Lesson::parse("t.md", &text).unwrap()));
        start(
            Harness::builder().with_size(vec2(1200.0, 1000.0)),
            selection,
            at_home(home.path()),
        )
    };
    let mut first = open();
    first.get_by_label_contains("Change the figure");
    let handle = find(&first, "Point p");
    drag(&mut first, handle, vec2(180.0, 0.0));
    first.get_by_label_contains("You did it.");
    drop(first);
    let later = open();
    later.get_by_label_contains("done this before");
    assert!(later.query_by_label_contains("Change the figure").is_none());
}

#[test]
fn a_chosen_tab_is_chosen_in_every_set_and_in_the_next_run_and_a_search_finds_a_hidden_one() {
    let home = tempfile::tempdir().unwrap();
    let text = include_str!("../../../tests/formats/lessons-1/tabs.md");
    let open = || {
        let selection = Selection::lesson(Arc::new(Lesson::parse("t.md", text).unwrap()));
        let builder = Harness::builder().with_size(vec2(1200.0, 1000.0));
        start(builder, selection, at_home(home.path()))
    };
    let shows = |window: &Window, code| window.query_by_label_contains(code).is_some();

    let mut first = open();
    assert!(shows(&first, "velocity.length()") && !shows(&first, "velocity.magnitude"));
    click(&mut first, "Unity");
    assert!(shows(&first, "velocity.magnitude") && shows(&first, "Vector2.Dot"));
    drop(first);

    let mut later = open();
    assert!(shows(&later, "velocity.magnitude") && !shows(&later, "a.dot(b)"));
    type_into(&mut later, "Search", "length");
    assert!(shows(&later, "speed = velocity.length()") && shows(&later, "Vector2.Dot"));
}
