//! The notebook, driven by pointer and keys with no display.

use std::sync::Arc;

use egui::{Event, Key, Modifiers, Pos2, Vec2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::look;
use super::notebook::Notebook;
use crate::lesson::{Extent, Lesson, Selection};
use crate::script::Source;

type Window = Harness<'static, Notebook>;

fn window_of(selection: Selection, size: Vec2) -> Window {
    let builder = Harness::builder()
        .with_size(size)
        .with_step_dt(1.0 / 60.0)
        .with_max_steps(60)
        .with_context_setup(look::install);
    let mut window = builder
        .build_ui_state(|ui, notebook: &mut Notebook| notebook.show(ui), Notebook::new(selection, Default::default()));
    window.run();
    window
}

fn window(target: &str) -> Window {
    window_of(Selection::find(Some(target)).unwrap(), vec2(1200.0, 1000.0))
}

fn window_on(markdown: &str) -> Window {
    let lessons = vec![Arc::new(Lesson::parse("test.md", markdown).unwrap())];
    window_of(Selection { lessons, extent: Extent::Lesson, is_built_in: false }, vec2(1200.0, 1000.0))
}

const POINT: &str = "# T\n\nThe [point](#p) is at `= p.x`.\n\n```figure f\nview(x: [-6, 6], y: [-3, 3])
p = point(1, 1, snap: 0.5)\nq = point(1.25, 1)\nr = slider(1, min: 0, max: 2, step: 0.1, label: \"Radius\")\n```\n";

fn value(window: &Window, figure: usize, expression: &str) -> String {
    let (notebook, source) = (window.state(), Source { name: "test".into(), text: expression.into() });
    notebook.pages[notebook.current].lesson.evaluate(&source, Some(figure)).unwrap().to_string()
}

/// The middle of the first widget with this name that is on the screen.
fn find(window: &Window, label: &str) -> Pos2 {
    let on_screen =
        window.query_all_by_label(label).map(|node| node.rect().center()).find(|at| (0.0..1000.0).contains(&at.y));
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

fn type_into(window: &mut Window, label: &str, text: &str) {
    click(window, label);
    window.event(Event::Text(text.into()));
    window.key_press(Key::Enter);
    window.run_steps(3);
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

#[test]
fn every_handle_of_every_lesson_can_be_dragged_and_reset() {
    for (lesson, index) in Selection::find(None).unwrap().figures() {
        let target = format!("{}#{}", lesson.id, lesson.figures[index].name);
        let (mut window, scene) = (window(&target), lesson.scene(index).unwrap());
        for handle in scene.figure().panels.iter().flat_map(|panel| &panel.handles) {
            let (before, at) = (value(&window, index, &handle.name), find(&window, &format!("Point {}", handle.name)));
            drag(&mut window, at, vec2(24.0, -24.0));
            assert_ne!(value(&window, index, &handle.name), before, "{target}: {}", handle.name);
            let reset =
                window.query_all_by_label("Reset").map(|it| it.rect().center()).find(|reset| reset.y > at.y).unwrap();
            drag(&mut window, reset, Vec2::ZERO);
            assert_eq!(value(&window, index, &handle.name), before, "{target}: {}", handle.name);
        }
    }
}

#[test]
fn a_drag_takes_the_nearest_handle_keeps_its_offset_and_updates_the_prose() {
    let mut window = window_on(POINT);
    let at = find(&window, "Point p");
    drag(&mut window, at + vec2(5.0, 16.0), vec2(-120.0, 60.0));
    assert_eq!(value(&window, 0, "[p, q]"), "[(-1, 0), (1.25, 1)]");
    window.get_by_label("The point is at −1.00.");
}

#[test]
fn a_handle_that_is_off_the_edge_can_be_pulled_back() {
    let mut window = window_on(POINT);
    click(&mut window, "Values…");
    type_into(&mut window, "p x", "500");
    assert_eq!(value(&window, 0, "p"), "(500, 1)");
    let at = find(&window, "Point p");
    drag(&mut window, at, vec2(-113.0, 0.0));
    assert_eq!(value(&window, 0, "p"), "(4, 1)");
}

#[test]
fn keys_move_a_handle_only_while_it_has_the_focus() {
    let mut window = window_on(POINT);
    window.key_press(Key::ArrowRight);
    window.run();
    assert_eq!(value(&window, 0, "p"), "(1, 1)");
    for _ in 0..10 {
        if !window.get_by_label("Point p").is_focused() {
            window.key_press(Key::Tab);
            window.run();
        }
    }
    [Key::ArrowRight, Key::ArrowDown, Key::ArrowDown, Key::Enter].into_iter().for_each(|key| window.key_press(key));
    window.run_steps(3);
    assert_eq!(value(&window, 0, "p"), "(1.5, 0)");
    assert!(window.get_by_label("p x").is_focused());
}

#[test]
fn a_slider_can_be_dragged_or_typed_and_keeps_its_value_on_nonsense() {
    let mut window = window_on(POINT);
    let at = window.get_by_role_and_label(egui::accesskit::Role::Slider, "Radius").rect().center();
    drag(&mut window, at, vec2(300.0, 0.0));
    assert_eq!(value(&window, 0, "r"), "2");
    for (typed, expected) in [("0,25", "0.25"), ("nan", "0.25"), ("9", "0.25"), ("1/2", "0.5")] {
        type_into(&mut window, "Radius value", typed);
        assert_eq!(value(&window, 0, "r"), expected, "{typed}");
    }
}

#[test]
fn play_pause_and_step_move_the_clock_and_a_paused_page_is_idle() {
    let mut window = window("euler#throw");
    click(&mut window, "Step ›");
    assert_eq!(value(&window, 0, "time"), "1.75");
    click(&mut window, "‹ Step");
    assert_eq!(value(&window, 0, "time"), "1.5");
    let scrub = find(&window, "Time");
    drag(&mut window, scrub, vec2(-400.0, 0.0));
    click(&mut window, "Play");
    window.run_steps(30);
    click(&mut window, "Pause");
    // This fails if the page keeps asking for frames.
    window.run();
    assert_eq!(value(&window, 0, "time"), "0.5");
    click(&mut window, "Play");
    window.run_steps(200);
    window.run();
    assert_eq!(value(&window, 0, "time"), "2");
}

#[test]
fn dragging_the_background_turns_a_3d_view() {
    let mut window = window("plane-line#crossing");
    let (before, background) = (find(&window, "Point p1"), find(&window, "Turn the view") + vec2(-300.0, -150.0));
    let value_before = value(&window, 0, "p1");
    drag(&mut window, background, vec2(80.0, 10.0));
    assert!(find(&window, "Point p1").distance(before) > 20.0);
    assert_eq!(value(&window, 0, "p1"), value_before);
}

#[test]
fn the_wheel_scrolls_the_page_over_figures_and_plots() {
    let mut window = window("dot-product#sign");
    for below_handle in [20.0, 240.0] {
        let before = find(&window, "Point facing");
        window.hover_at(before + vec2(0.0, below_handle));
        let (unit, phase) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move);
        window.event(Event::MouseWheel {
            unit,
            delta: vec2(0.0, -40.0),
            phase,
            modifiers: Modifiers::NONE,
            source: egui::MouseWheelSource::Trackpad,
        });
        window.run_steps(30);
        assert!((before.y - find(&window, "Point facing").y - 40.0).abs() < 1.5);
    }
}

#[test]
fn export_saves_the_figure_as_it_stands() {
    let (mut window, folder) = (window_on(POINT), tempfile::tempdir().unwrap());
    let at = find(&window, "Point p");
    drag(&mut window, at, vec2(-120.0, 0.0));
    click(&mut window, "Export…");
    window.state_mut().export.as_mut().unwrap().path = folder.path().join("mine").display().to_string();
    click(&mut window, "Slide");
    click(&mut window, "Save");
    let saved = crate::render::decode_png(&std::fs::read(folder.path().join("mine.png")).unwrap()).unwrap();
    let still =
        crate::export::Still { size: "1920x1080".parse().ok(), theme: look::Look::of(&window.ctx).theme, scale: 1.0 };
    assert!(saved == still.draw(window.state().pages[0].lesson.scene(0).unwrap().figure()).unwrap());
}

#[test]
fn a_bad_figure_shows_its_error_and_the_page_still_works() {
    let mut window = window_on(&format!("```figure bad\nmarkr((0, 0))\n```\n\n`= x` $\\frac{{1}}$\n\n{POINT}"));
    window.get_by_label_contains("did you mean `marker`?");
    window.get_by_label_contains("cannot be typeset");
    let at = find(&window, "Point p");
    drag(&mut window, at, vec2(-60.0, 0.0));
    assert_eq!(value(&window, 1, "p"), "(0, 1)");
}

#[test]
fn the_contents_and_links_lead_to_other_lessons_and_fold_away_when_narrow() {
    let mut window = window("closest-point");
    click(&mut window, "shadow");
    assert_eq!(window.state().current, 1);
    assert!(window.query_all_by_label("The shadow").any(|heading| heading.rect().top() < 60.0));

    let mut narrow = window_of(Selection::find(None).unwrap(), vec2(420.0, 1000.0));
    assert!(narrow.query_by_label("5  Polar hitboxes").is_none());
    click(&mut narrow, "Contents");
    click(&mut narrow, "5  Polar hitboxes");
    assert_eq!(narrow.state().current, 4);
    assert!(narrow.query_all_by_label("Export…").all(|button| button.rect().right() < 420.0));
}

#[test]
fn the_state_is_the_same_at_any_frame_rate() {
    let [slow, usual, fast] = [30.0, 60.0, 144.0].map(|rate: f32| {
        let selection = Selection::find(Some("balls-and-walls#pair")).unwrap();
        let builder = Harness::builder()
            .with_size(vec2(1200.0, 1000.0))
            .with_step_dt(1.0 / rate)
            .with_context_setup(look::install);
        let mut window = builder.build_ui_state(
            |ui, notebook: &mut Notebook| notebook.show(ui),
            Notebook::new(selection, Default::default()),
        );
        window.run_steps(4);
        click(&mut window, "Play");
        window.run_steps(rate as usize);
        let halfway: f64 = value(&window, 2, "time").parse().unwrap();
        assert!((0.95..1.25).contains(&halfway), "{halfway} s after a second at {rate} Hz");
        window.run_steps(3 * rate as usize);
        value(&window, 2, "[time, w.balls]")
    });
    assert!(slow.starts_with("[3, ") && slow == usual && usual == fast, "{slow}\n{usual}\n{fast}");
}

#[test]
fn a_ball_can_be_picked_up_and_shot_and_that_undone() {
    let mut window =
        window_on("```figure f\nview(x: [-6, 6], y: [-3, 3])\narena(gravity: (0, 0))\nb = ball((0, 0))\n```");
    let middle = find(&window, "Field");
    window.hover_at(middle);
    window.drag_at(middle);
    window.hover_at(middle + vec2(120.0, 0.0));
    window.run_steps(40);
    window.drop_at(middle + vec2(120.0, 0.0));
    click(&mut window, "Shoot");
    assert_eq!(value(&window, 0, "round(100 * b.position.x)"), "200");
    drag(&mut window, middle + vec2(120.0, 0.0), vec2(0.0, 60.0));
    assert_eq!(value(&window, 0, "round(100 * b.velocity.y)"), "400");
    click(&mut window, "Undo");
    assert_eq!(value(&window, 0, "round(100 * b.velocity.y)"), "0");
}

#[test]
fn a_level_is_won_by_pointer_or_keys_and_a_lost_ball_starts_it_again() {
    let mut window = window("infinite-loop#level_1");
    let field = find(&window, "Field");
    drag(&mut window, field, vec2(0.0, 150.0));
    window.run_steps(120);
    assert_eq!(value(&window, 0, "[time, b.position]"), "[0, (0, 0)]");
    click(&mut window, "Solution");
    assert_eq!(
        (value(&window, 0, "w.loop.verdict").as_str(), window.state().progress.best("infinite-loop#level_1")),
        ("\"loop\"", None)
    );
    click(&mut window, "Restart");
    drag(&mut window, field, vec2(-150.0, 40.0));
    window.run_steps(200);
    assert_eq!(window.state().progress.best("infinite-loop#level_1"), Some(1));

    click(&mut window, "Next level");
    click(&mut window, "Field");
    [[Key::ArrowLeft; 6].as_slice(), &[Key::Space]].concat().into_iter().for_each(|key| window.key_press(key));
    window.run_steps(300);
    assert_eq!(window.state().progress.best("infinite-loop#level_2"), Some(1));
}

#[test]
fn an_edited_level_is_saved_as_a_lesson_that_opens_and_replays() {
    let (mut window, folder) = (window("infinite-loop#level_1"), tempfile::tempdir().unwrap());
    click(&mut window, "Edit level");
    click(&mut window, "Hazard");
    let (middle, metre) =
        (window.get_by_role_and_label(egui::accesskit::Role::Canvas, "Level").rect().center(), 720.0 / 19.0);
    drag(&mut window, middle - vec2(0.0, 2.0 * metre), vec2(3.0 * metre, 5.5 * metre));
    click(&mut window, "Try it");
    let field = find(&window, "Field");
    drag(&mut window, field, vec2(-150.0, 40.0));
    window.run_steps(200);
    let file = save(&mut window, folder.path());
    assert!(std::fs::read_to_string(&file).unwrap().contains("\nhazard((3, -3), 0.75)\n"));
    let mut reopened = self::window(file.to_str().unwrap());
    click(&mut reopened, "Solution");
    assert_eq!(value(&reopened, 0, "w.loop.verdict"), "\"loop\"");
}

/// Holds a key down for so many frames.
fn hold(window: &mut Window, key: Key, frames: usize) {
    window.key_down(key);
    window.run_steps(frames);
    window.key_up(key);
    window.run_steps(2);
}

fn number(window: &Window, figure: usize, expression: &str) -> f64 {
    value(window, figure, expression).parse().unwrap()
}

#[test]
fn the_walker_goes_round_the_planet_and_digs_to_its_core() {
    let mut window = window("round-planet#planet");
    click(&mut window, "Jump");
    window.run_steps(10);
    assert_eq!(value(&window, 0, "[h.grounded, h.r > 11]"), "[false, true]");
    window.key_down(Key::ArrowRight);
    let (mut turned, mut theta) = (0.0, number(&window, 0, "h.theta"));
    for _ in 0..600 {
        // It jumps at walls, and at the lip of the shaft.
        if value(&window, 0, "h.wall or abs(h.theta - 280deg) < 2deg") == "true" {
            window.key_press(Key::Space);
        }
        window.run_steps(3);
        let now = number(&window, 0, "h.theta");
        (turned, theta) = (turned + crate::geometry::wrap_angle(theta - now + 1.0) - 1.0, now);
        if turned > std::f64::consts::TAU {
            break;
        }
    }
    window.key_up(Key::ArrowRight);
    assert!(turned > std::f64::consts::TAU, "it got {turned} radians round");
    (0..16).for_each(|_| {
        hold(&mut window, Key::ArrowDown, 1);
        window.run_steps(25);
    });
    assert_eq!(value(&window, 0, "[h.r, h.grounded, h.walk, h.buried]"), "[3, true, 0, false]");
}

#[test]
fn a_planet_dug_and_built_by_pointer_is_saved_and_opens_again() {
    let (mut window, folder) = (window("round-planet#planet"), tempfile::tempdir().unwrap());
    let (count, canvas) =
        (number(&window, 0, "w.tile_count"), window.query_all_by_label("Planet").next().unwrap().rect());
    let metre = canvas.height() / 28.5;
    let above_centre = |r: f32| canvas.left_bottom() + vec2(14.0 * metre + 2.0, -(14.0 + r) * metre);
    drag(&mut window, above_centre(9.5), vec2(0.0, 2.0 * metre));
    click(&mut window, "Build");
    drag(&mut window, above_centre(10.5), Vec2::ZERO);
    assert_eq!(number(&window, 0, "w.tile_count"), count - 3.0, "a tile on the walker is refused");
    drag(&mut window, above_centre(12.5), Vec2::ZERO);
    hold(&mut window, Key::ArrowRight, 10);
    window.run_steps(60);
    let played = value(&window, 0, "[w.tile_count, h.r, h.theta]");
    assert!(played.starts_with(&format!("[{}, 7, ", count - 2.0)), "{played}");
    click(&mut window, "Save…");
    let file = save(&mut window, folder.path());
    assert_eq!(value(&self::window(file.to_str().unwrap()), 0, "[w.tile_count, h.r, h.theta]"), played);
}

#[test]
fn a_track_built_from_nothing_carries_the_ball_and_opens_again() {
    let (mut window, folder) = (window("ball-track#builder"), tempfile::tempdir().unwrap());
    let build = window.query_all_by_label("Build").last().unwrap().rect().center();
    drag(&mut window, build, Vec2::ZERO);
    for kind in ["Straight", "Straight", "Banked", "Straight", "Curved", "Ramp"] {
        click(&mut window, kind);
        click(&mut window, "Add");
    }
    [Key::Z, Key::E, Key::N, Key::N, Key::N, Key::N, Key::N, Key::W, Key::A]
        .into_iter()
        .for_each(|key| hold(&mut window, key, 1));
    click(&mut window, "Funnel");
    hold(&mut window, Key::Enter, 1);
    let file = save(&mut window, folder.path());
    let text = std::fs::read_to_string(&file).unwrap();
    let kinds: Vec<&str> = text
        .lines()
        .filter(|line| line.contains(", radius: 2") || line.contains("length:"))
        .map(|line| &line[..6])
        .collect();
    assert_eq!(
        (kinds, text.contains("ramp(")),
        (vec!["straig", "straig", "banked", "straig", "curved", "funnel"], false)
    );

    let mut track = Lesson::read(&file).unwrap().scene(0).unwrap();
    let mut touched = std::collections::BTreeSet::new();
    for _ in 0..1200 {
        track.apply(crate::scene::Edit::Seek(track.beats_away(1))).unwrap();
        touched.extend(track.track().unwrap().track.contacts().iter().filter_map(|contact| contact.piece));
    }
    assert_eq!(touched, (0..6).collect());
}

#[test]
fn a_dragged_piece_snaps_to_an_end_and_the_right_button_turns_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = window_on(
        "```figure f\nview(x: [-6, 6], y: [0, 2], z: [-4, 4], yaw: 0, pitch: 80deg)\ntrack() # mine\nstraight((-4, 1, 0), length: 3)\nstraight((0, 1, 0), length: 3, heading: 20deg)\n```",
    );
    click(&mut window, "Build");
    let middle = find(&window, "Track");
    drag(&mut window, middle, vec2(-55.0, -15.0));
    let text = std::fs::read_to_string(save(&mut window, folder.path())).unwrap();
    assert!(
        text.contains("track() # mine\nstraight((-4, 1, 0), length: 3)\nstraight((-1, 1, 0), length: 3, width: 1)\n"),
        "{text}"
    );

    let (from, to) = (middle - vec2(45.0, 0.0), middle + vec2(0.0, 0.0));
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: egui::PointerButton::Secondary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    for event in [
        Event::PointerMoved(from),
        button(from, true),
        Event::PointerMoved(to),
        Event::PointerMoved(to),
        button(to, false),
    ] {
        window.event(event);
        window.step();
    }
    click(&mut window, "Replace file");
    let file = folder.path().join("mine.md");
    assert!(std::fs::read_to_string(&file).unwrap().contains("angle: -2"));
    ["Undo", "Replace file"].into_iter().for_each(|button| click(&mut window, button));
    assert_eq!(std::fs::read_to_string(&file).unwrap(), text);
}
