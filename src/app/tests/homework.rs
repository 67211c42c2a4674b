//! Hand in, and the dialog that makes a class's files.

use std::path::Path;

use super::*;

const LESSON: &str = "# T\n\n```question q\nask(\"Where?\")\nanswer((1, 2), label: \"Place\")\nanswer(3)\n```\n\
    ```figure f\np = point(0, 0, label: \"P\")\n```\n```question g\nask(\"Go.\")\ngoal(p.x > 1)\nsolution(p: (2, 0))\n```\n";

fn save_as(window: &mut Window, file: &Path) {
    window.state_mut().export.as_mut().unwrap().file.path = file.display().to_string();
    window.run_steps(2);
    click(window, "Save");
    wait_for(window, "Saved ");
    window.run_steps(2);
}

#[test]
fn work_is_handed_in_and_then_marked_without_leaving_the_window() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = window_on(LESSON);
    type_into(&mut window, "Your answer to (a) Place", "1, 2");
    type_into(&mut window, "Your answer to (b)", "4");
    click(&mut window, "Hand in");
    window.event(Event::Text("=1+1".into()));
    window.run_steps(2);
    let dialog = window.state_mut().hand_in.as_mut().unwrap();
    assert!(dialog.file.path.ends_with("hand-in-1-1.json"));
    dialog.file.path = folder.path().join("in/mine").display().to_string();
    click(&mut window, "Save");
    window.get_by_label_contains("Give that file to your teacher");

    click(&mut window, "Teach…");
    click(&mut window, "Marks");
    type_into(
        &mut window,
        "Folder of hand-ins",
        &folder.path().join("in").display().to_string(),
    );
    save_as(&mut window, &folder.path().join("marks"));
    window.get_by_label_contains("q: (b) Answered 4");
    let marks = std::fs::read_to_string(folder.path().join("marks.csv")).unwrap();
    assert!(marks.contains("\"'=1+1\",0.5,\"\",0.5,"), "{marks}");
}

#[test]
fn the_dialog_writes_decks_a_quiz_and_a_site_and_says_what_it_left_out() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = window_on(LESSON);
    click(&mut window, "Teach…");
    for (button, name, file, start) in [
        ("Slides", "a", "a.pdf", "%PDF"),
        ("PowerPoint deck", "a", "a.pptx", "PK"),
        ("Site", "site", "site/test.html", "<!DOCTYPE"),
        ("Quiz", "a", "a.xml", "<?xml"),
    ] {
        click(&mut window, button);
        save_as(&mut window, &folder.path().join(name));
        let bytes = std::fs::read(folder.path().join(file)).unwrap();
        assert!(bytes.starts_with(start.as_bytes()), "{file}");
    }
    window.get_by_label_contains("Left out test#g: it is a goal");
}

#[test]
fn a_label_is_moved_by_pointer_and_by_key() {
    let mut window = window_on(&POINT.replace("snap: 0.5", "label: \"P\""));
    click(&mut window, "More");
    click(&mut window, "Move labels");
    let start = find(&window, "Label P");
    drag(&mut window, start, vec2(-120.0, 60.0));
    assert!(find(&window, "Label P").distance(start + vec2(-120.0, 60.0)) < 2.0);
    window.key_press(Key::ArrowLeft);
    window.run_steps(3);
    assert!(find(&window, "Label P").distance(start + vec2(-124.0, 60.0)) < 2.5);
    assert!(
        window
            .state()
            .session
            .reading()
            .document()
            .code(0)
            .contains("label_at: (")
    );
    assert_eq!(value(&window, 0, "p"), "(1, 1)");
}
