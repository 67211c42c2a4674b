//! Writing a lesson in the window, and showing it to a class.

use std::path::{Path, PathBuf};

use super::*;

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

fn drop_file(window: &mut Window, path: &Path) {
    window
        .input_mut()
        .dropped_files
        .push(Arc::new(Dropped(path.into())));
    window.step();
}

fn type_source(window: &mut Window, ending: &str) {
    click(window, "More");
    click(window, "Source");
    click(window, "Source of the figure");
    window.key_press_modifiers(Modifiers::CTRL, Key::End);
    window.event(Event::Text(ending.into()));
    window.run_steps(3);
}

#[test]
fn a_saved_file_is_read_again_with_its_place_and_handles_and_an_error_keeps_the_last_figure() {
    let folder = tempfile::tempdir().unwrap();
    let (file, lesson) = (
        folder.path().join("a.md"),
        format!("{POINT}{}", "\nMore.\n".repeat(60)),
    );
    std::fs::write(&file, &lesson).unwrap();
    let mut window = window(file.to_str().unwrap());
    window.key_press(Key::ArrowDown);
    window.run_steps(30);
    let start = find(&window, "Point p");
    drag(&mut window, start, vec2(-120.0, 0.0));
    let moved = find(&window, "Point p");

    std::fs::write(&file, lesson.replace("Radius", "Width")).unwrap();
    wait_for(&mut window, "Width");
    assert_eq!(
        (value(&window, 0, "p"), find(&window, "Point p")),
        ("(-1, 1)".into(), moved)
    );

    std::fs::write(&file, lesson.replace("q = point", "q = piont")).unwrap();
    wait_for(&mut window, "a.md:8:5");
    window.get_by_label("Point q");

    std::fs::write(&file, lesson.replace("Radius", "Mended")).unwrap();
    wait_for(&mut window, "Mended");
    assert!(
        window.query_by_label_contains("a.md:8:5").is_none() && value(&window, 0, "p") == "(-1, 1)"
    );
}

#[test]
fn a_figures_source_can_be_changed_and_saved_as_a_lesson() {
    let (mut window, folder) = (window_on(POINT), tempfile::tempdir().unwrap());
    type_source(&mut window, "\ntwice = 2 * p.x");
    assert_eq!(value(&window, 0, "twice"), "2");
    let saved = std::fs::read_to_string(save(&mut window, folder.path())).unwrap();
    assert_eq!(
        saved,
        POINT.replace("\")\n```", "\")\ntwice = 2 * p.x\n```")
    );
}

#[test]
fn a_dropped_png_opens_live_and_another_picture_gets_a_message() {
    let (mut window, project) = (window_on(POINT), Path::new(env!("CARGO_MANIFEST_DIR")));
    drop_file(&mut window, &project.join("docs/screenshot.png"));
    wait_for(&mut window, "holds no scene");
    drop_file(&mut window, &project.join("tests/formats/scene-1.png"));
    wait_for(&mut window, "Play");
    assert_eq!(value(&window, 0, "[g, time]"), "[4, 1]");
    click(&mut window, "Step ›");
    assert_eq!(value(&window, 0, "time"), "1.02");
}

#[test]
fn an_enlarged_figure_fills_the_window_and_the_arrows_step_through_its_stages() {
    let mut window =
        window_on(&POINT.replace("q = ", "stage(\"Two\")\nmarker(p)\nstage(\"Three\")\nq = "));
    click(&mut window, "Enlarge");
    window.run_steps(10);
    assert!(window.ctx.zoom_factor() > 1.4);
    for (key, stage) in [
        (Key::ArrowLeft, 2),
        (Key::PageUp, 1),
        (Key::ArrowLeft, 1),
        (Key::ArrowRight, 2),
    ] {
        window.key_press(key);
        window.run_steps(2);
        window.get_by_label(&format!("Stage {stage} of 3"));
    }
    window.key_press(Key::Escape);
    window.run_steps(5);
    assert!(window.ctx.zoom_factor() == 1.0 && window.query_by_label("Enlarge").is_some());
}

#[test]
fn a_long_jump_in_time_shows_its_progress_and_can_be_stopped() {
    let code = "motion(dt: 0.001)\nfor i in range(0, 20) { particle((i, 0)) }\nstate(\"late\", time: 2000)";
    let mut window = window_on(&format!("# T\n\n```figure f\n{code}\n```\n"));
    click(&mut window, "Late");
    window.get_by_label_contains("Working out 2000.00 s");
    click(&mut window, "Stop");
    let stopped = value(&window, 0, "time");
    window.run_steps(3);
    assert!(
        stopped == value(&window, 0, "time")
            && (0.001..2000.0).contains(&stopped.parse::<f64>().unwrap())
    );
}

#[test]
fn typing_in_the_source_outlasts_a_change_to_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.md");
    std::fs::write(&file, POINT).unwrap();
    let mut window = window(file.to_str().unwrap());
    type_source(&mut window, "\ntwice = 2 * p.x");
    click(&mut window, "Source");
    assert!(window.query_by_label("Source of the figure").is_none());
    std::fs::write(&file, POINT.replace("# T", "# Retitled")).unwrap();
    wait_for(&mut window, "Retitled");
    window.run_steps(3);
    assert_eq!(value(&window, 0, "twice"), "2");
    std::fs::write(&file, POINT.replace("Radius", "Width")).unwrap();
    wait_for(&mut window, "Width");
    window.run_steps(3);
    click(&mut window, "Bring back mine");
    assert_eq!(value(&window, 0, "twice"), "2");
}

#[test]
fn the_dialog_animates_a_figure_that_has_not_been_played() {
    let mut window = window_on(
        "# T\n\n```figure f\nplayback(until: 3)\nmotion()\nparticle((0, 0), velocity: (1, 0))\n```\n",
    );
    let folder = tempfile::tempdir().unwrap();
    click(&mut window, "Export…");
    window.state_mut().export.as_mut().unwrap().file.path =
        folder.path().join("mine").display().to_string();
    click(&mut window, "GIF");
    window.run_steps(5);
    assert_eq!(
        window
            .get_by_role_and_label(egui::accesskit::Role::TextInput, "seconds")
            .value()
            .unwrap(),
        "3"
    );
    click(&mut window, "Save");
    wait_for(&mut window, "Saved ");
    let frames =
        gif::Decoder::new(std::fs::File::open(folder.path().join("mine.gif")).unwrap()).unwrap();
    assert_eq!(frames.into_iter().count(), 76);
}

#[test]
fn space_plays_an_enlarged_figure() {
    let mut window =
        window_on("# T\n\n```figure f\nmotion()\nparticle((0, 0), velocity: (1, 0))\n```\n");
    click(&mut window, "Enlarge");
    window.run_steps(10);
    window.key_press(Key::Space);
    window.run_steps(30);
    assert!(value(&window, 0, "time > 0.4") == "true" && window.query_by_label("Pause").is_some());
}

#[test]
fn a_goal_stays_on_the_page_while_its_figure_has_an_error() {
    let goal = "```question g\nask(\"Go right.\")\ngoal(p.x > 2)\nsolution(p: (3, 0))\n```\n";
    let mut window = window_on(&format!("{POINT}\n{goal}"));
    type_source(&mut window, "\noops = (");
    window.get_by_label_contains("test.md:");
    window.get_by_label("Show a solution");
}

#[test]
fn the_rows_under_a_changed_figure_ask_before_anything_is_lost() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.md");
    std::fs::write(&file, POINT).unwrap();
    let mut window = window("euler");
    drop_file(&mut window, &file);
    wait_for(&mut window, "Close this lesson");
    type_source(&mut window, "\nmine = 1");

    let theirs = POINT.replace("# T", "# Theirs");
    std::fs::write(&file, &theirs).unwrap();
    for button in ["Save file", "Cancel", "Save file"] {
        click(&mut window, button);
        assert_eq!(std::fs::read_to_string(&file).unwrap(), theirs);
    }
    click(&mut window, "Keep both changes");
    assert_eq!(
        std::fs::read_to_string(&file).unwrap(),
        theirs.replace("\")\n```", "\")\nmine = 1\n```")
    );

    click(&mut window, "Source of the figure");
    window.event(Event::Text("2".into()));
    window.run_steps(3);
    for button in [
        "Back to the original",
        "Bring back mine",
        "Back to the original",
        "Discard",
        "Close this lesson",
        "Keep it open",
        "Discard",
        "Discard it for good",
        "Close this lesson",
    ] {
        click(&mut window, button);
    }
    assert_eq!(window.state().session.find("a"), None);
}

#[test]
fn a_dropped_svg_or_pdf_is_not_read_as_a_lesson() {
    let (mut window, folder) = (window_on(POINT), tempfile::tempdir().unwrap());
    for (name, text, kind) in [
        ("a.svg", "<svg/>", "kind SVG"),
        ("b", "%PDF-1.7", "kind PDF"),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
        drop_file(&mut window, &folder.path().join(name));
        wait_for(&mut window, kind);
    }
    assert_eq!(window.state().session.readings().len(), 1);
}

#[test]
fn an_error_in_the_source_is_on_the_screen() {
    let text = POINT.replace("y: [-3, 3]", "y: [-4, 4]") + &"\nMore.\n".repeat(30);
    let lesson = Arc::new(Lesson::parse("test.md", &text).unwrap());
    let mut window = window_of(Selection::lesson(lesson), vec2(1200.0, 800.0));
    type_source(&mut window, "\noops = (");
    window.run_steps(30);
    let message = window.get_by_label_contains("test.md:").rect();
    let editor = window.get_by_label("Source of the figure").rect();
    assert!(editor.top() > 0.0 && message.top() > editor.top() && message.bottom() < 800.0);
}

/// The dialog, open on a figure that moves, and set to save into `folder`.
fn export_dialog(seconds: u32, folder: &Path) -> Window {
    let mut window = window_on(&format!(
        "# T\n\n```figure f\nplayback(until: {seconds})\nmotion()\nparticle((0, 0), velocity: (1, 0))\n```\n"
    ));
    click(&mut window, "Export…");
    window.state_mut().export.as_mut().unwrap().file.path =
        folder.join("mine").display().to_string();
    window
}

#[test]
fn a_png_after_a_gif_has_the_figures_own_time() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = export_dialog(3, folder.path());
    for button in ["GIF", "PNG", "Save"] {
        click(&mut window, button);
    }
    wait_for(&mut window, "Saved ");
    let saved = Lesson::read(&folder.path().join("mine.png")).unwrap();
    assert_eq!(saved.scene(0).unwrap().tick().seconds(), 0.0);
}

#[test]
fn a_bad_size_is_named_and_nothing_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = export_dialog(3, folder.path());
    click(&mut window, "Size in pixels");
    window.event(Event::Text("big".into()));
    click(&mut window, "Save");
    window.run_steps(5);
    window.get_by_label_contains("error:");
    assert!(window.query_by_label("Stop").is_none() && !folder.path().join("mine.png").exists());
}

#[test]
fn a_click_outside_the_dialog_leaves_a_gif_running() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = export_dialog(200, folder.path());
    click(&mut window, "GIF");
    click(&mut window, "Save");
    drag(&mut window, Pos2::new(30.0, 900.0), Vec2::ZERO);
    click(&mut window, "Stop");
    wait_for(&mut window, "nothing was written");
}
