//! Reading a page and working its figures.

use rayon::prelude::*;

use super::*;

#[test]
fn every_handle_of_every_lesson_can_be_dragged_and_reset() {
    let course = Selection::find(None).unwrap();
    let figures: Vec<_> = course.figures().collect();
    figures.into_par_iter().for_each(|(lesson, index)| {
        let target = format!("{}#{}", lesson.id, lesson.figures[index].name);
        let scene = lesson.scene(index).unwrap();
        let handles: Vec<_> = scene
            .figure()
            .panels
            .iter()
            .flat_map(|it| &it.handles)
            .collect();
        if handles.is_empty() {
            return;
        }
        let mut window = window(&target);
        if lesson.figures[index].exercise.is_some() {
            // Its figure is under its code.
            (0..5).for_each(|_| window.key_press(Key::ArrowDown));
            window.run();
        }
        for handle in handles {
            let name = format!("Point {}", handle.name);
            for _ in scene.stages() {
                let is_off_screen =
                    |it: egui_kittest::Node<'_>| !(0.0..1000.0).contains(&it.rect().center().y);
                if window.query_all_by_label(&name).all(is_off_screen) {
                    click(&mut window, "Next stage ›");
                }
            }
            let value = |window: &Window| {
                let scene = window.state().session.reading().document().scene(index);
                scene
                    .unwrap()
                    .parameter(&handle.name)
                    .unwrap()
                    .value
                    .clone()
            };
            let (before, at) = (value(&window), find(&window, &name));
            // It may start at one end of its rail, or snap to whole tiles.
            for by in [vec2(24.0, -24.0), vec2(-24.0, 24.0), vec2(-60.0, 0.0)] {
                if value(&window) == before {
                    drag(&mut window, at, by);
                }
            }
            assert_ne!(value(&window), before, "{target}: {name}");
            let resets = window.query_all_by_label("Reset");
            let reset = resets
                .map(|it| it.rect().center())
                .find(|reset| reset.y > at.y)
                .unwrap();
            drag(&mut window, reset, Vec2::ZERO);
            assert_eq!(value(&window), before, "{target}: {name}");
        }
    });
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
    click(&mut window, "More");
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
    [Key::ArrowRight, Key::ArrowDown, Key::ArrowDown, Key::Enter]
        .into_iter()
        .for_each(|key| window.key_press(key));
    window.run_steps(3);
    assert_eq!(value(&window, 0, "p"), "(1.5, 0)");
    assert!(window.get_by_label("p x").is_focused());
}

#[test]
fn a_slider_can_be_dragged_or_typed_and_keeps_its_value_on_nonsense() {
    let mut window = window_on(POINT);
    let at = window
        .get_by_role_and_label(egui::accesskit::Role::Slider, "Radius")
        .rect()
        .center();
    drag(&mut window, at, vec2(300.0, 0.0));
    assert_eq!(value(&window, 0, "r"), "2");
    for (typed, expected) in [
        ("0,25", "0.25"),
        ("nan", "0.25"),
        ("9", "0.25"),
        ("1/2", "0.5"),
    ] {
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
    let (before, background) = (
        find(&window, "Point p1"),
        find(&window, "Turn the view") + vec2(-300.0, -150.0),
    );
    let value_before = value(&window, 2, "p1");
    drag(&mut window, background, vec2(80.0, 10.0));
    assert!(find(&window, "Point p1").distance(before) > 20.0);
    assert_eq!(value(&window, 2, "p1"), value_before);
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
    window.state_mut().export.as_mut().unwrap().file.path =
        folder.path().join("mine").display().to_string();
    click(&mut window, "Slide");
    click(&mut window, "Save");
    wait_for(&mut window, "Saved ");
    let saved =
        crate::render::decode_png(&std::fs::read(folder.path().join("mine.png")).unwrap()).unwrap();
    let still = crate::export::Still {
        size: "1920x1080".parse().ok(),
        theme: look::Look::of(&window.ctx).theme,
        ..Default::default()
    };
    assert!(
        saved
            == still
                .draw(
                    window
                        .state()
                        .session
                        .reading()
                        .document()
                        .scene(0)
                        .unwrap()
                        .figure()
                )
                .unwrap()
    );
}

#[test]
fn a_bad_figure_shows_its_error_and_the_page_still_works() {
    let mut window = window_on(&format!(
        "```figure bad\nmarkr((0, 0))\n```\n\n`= x` $\\frac{{1}}$\n\n{POINT}"
    ));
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
    assert_eq!(window.state().session.current(), 2);
    assert!(
        window
            .query_all_by_label("The shadow")
            .any(|heading| heading.rect().top() < 60.0)
    );

    let mut narrow = window_of(Selection::find(None).unwrap(), vec2(420.0, 1000.0));
    assert!(narrow.query_by_label("5  Polar hitboxes").is_none());
    click(&mut narrow, "Contents");
    click(&mut narrow, "5  Polar hitboxes");
    assert_eq!(narrow.state().session.current(), 5);
    assert!(
        narrow
            .query_all_by_label("Export…")
            .all(|button| button.rect().right() < 420.0)
    );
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
        click(&mut window, "Play from start");
        window.run_steps(rate as usize);
        let halfway: f64 = value(&window, 2, "time").parse().unwrap();
        assert!(
            (0.95..1.25).contains(&halfway),
            "{halfway} s after a second at {rate} Hz"
        );
        window.run_steps(3 * rate as usize);
        value(&window, 2, "[time, w.balls]")
    });
    assert!(
        slow.starts_with("[3, ") && slow == usual && usual == fast,
        "{slow}\n{usual}\n{fast}"
    );
}

#[test]
fn a_build_up_can_open_early_and_reset_returns_there() {
    let mut window = window_on(&POINT.replace(
        "q = ",
        "build_up(first: \"One\", opens_at: 1)\nstage(\"Two\")\nq = ",
    ));
    assert!(window.query_by_label("One").is_some() && window.query_by_label("Point q").is_none());
    assert!(window.query_by_label("Radius value").is_none());
    click(&mut window, "Next stage ›");
    window.get_by_label("Point q");
    click(&mut window, "Reset");
    window.get_by_label("Stage 1 of 2");
}

#[test]
fn play_says_when_it_will_go_back_to_the_start() {
    let mut window =
        window_on("# T\n\n```figure f\nplayback(start: 2)\nmotion()\nparticle((0, 0))\n```\n");
    click(&mut window, "Play from start");
    assert_eq!(value(&window, 0, "time < 1"), "true");
    click(&mut window, "Pause");
    window.get_by_label("Play");
}

#[test]
fn a_plot_whose_points_coincide_is_painted_with_real_corners() {
    let window = window_on(
        "# T\n\n```figure f\ngraph([(0, 0), (1, 1), (1, 1), (1, 1), (1, 1), (2, 0)])\n```\n",
    );
    for part in window.ctx.tessellate(window.output().shapes.clone(), 1.0) {
        let egui::epaint::Primitive::Mesh(mesh) = part.primitive else {
            continue;
        };
        assert!(mesh.vertices.iter().all(|vertex| vertex.pos.is_finite()));
    }
}
