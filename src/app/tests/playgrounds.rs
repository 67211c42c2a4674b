//! Playing and editing the four playgrounds.

use super::*;

fn best(window: &Window, level: usize) -> Option<u64> {
    let session = &window.state().session;
    session.reading().best(level, &session.progress)
}

#[test]
fn a_ball_can_be_picked_up_and_shot_and_that_undone() {
    let mut window = window_on(
        "```figure f\nview(x: [-6, 6], y: [-3, 3])\narena(gravity: (0, 0))\nb = ball((0, 0))\n```",
    );
    let middle = find(&window, "Field");
    window.hover_at(middle);
    window.drag_at(middle);
    window.hover_at(middle + vec2(120.0, 0.0));
    window.run_steps(40);
    window.drop_at(middle + vec2(120.0, 0.0));
    click(&mut window, "Shoot it");
    assert_eq!(value(&window, 0, "round(100 * b.position.x)"), "200");
    drag(&mut window, middle + vec2(120.0, 0.0), vec2(0.0, 60.0));
    assert_eq!(value(&window, 0, "round(100 * b.velocity.y)"), "400");
    click(&mut window, "Undo");
    assert_eq!(value(&window, 0, "round(100 * b.velocity.y)"), "0");
}

#[test]
fn a_crate_can_be_lifted_by_its_corner_and_that_undone() {
    let mut window = window_on(
        "```figure f\nview(x: [-6, 6], y: [-3, 3])\nrigid()\nwall((-6, -1), (6, -1))\nb = crate((0, -0.5), (2, 1))\n```",
    );
    // This is just outside its top right corner.
    let corner = find(&window, "Bodies") + vec2(64.0, -4.0);
    window.hover_at(corner);
    window.drag_at(corner);
    let hand = corner + vec2(116.0, -116.0);
    window.hover_at(hand);
    window.run_steps(400);
    // Its centre hangs √1.25 below the hand.
    let place = "[round(10 * b.position.x), round(10 * b.position.y)]";
    assert_eq!(value(&window, 0, place), "[30, 9]");
    window.drop_at(hand);
    window.run_steps(2);
    click(&mut window, "Undo");
    assert_eq!(value(&window, 0, "round(100 * b.angle)"), "0");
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
        (
            value(&window, 0, "w.loop.verdict").as_str(),
            best(&window, 0)
        ),
        ("\"loop\"", None)
    );
    click(&mut window, "Restart");
    drag(&mut window, field, vec2(-150.0, 40.0));
    window.run_steps(200);
    assert_eq!(best(&window, 0), Some(1));

    click(&mut window, "Next level");
    [[Key::ArrowLeft; 6].as_slice(), &[Key::Space]]
        .concat()
        .into_iter()
        .for_each(|key| window.key_press(key));
    window.run_steps(300);
    assert_eq!(best(&window, 1), Some(1));
}

#[test]
fn an_edited_level_is_saved_as_a_lesson_that_opens_and_replays() {
    let (mut window, folder) = (
        window("infinite-loop#level_1"),
        tempfile::tempdir().unwrap(),
    );
    click(&mut window, "Edit level");
    click(&mut window, "Hazard");
    let (middle, metre) = (
        window
            .get_by_role_and_label(egui::accesskit::Role::Canvas, "Level")
            .rect()
            .center(),
        720.0 / 19.0,
    );
    drag(
        &mut window,
        middle - vec2(0.0, 2.0 * metre),
        vec2(3.0 * metre, 5.5 * metre),
    );
    click(&mut window, "Try it");
    let field = find(&window, "Field");
    drag(&mut window, field, vec2(-150.0, 40.0));
    window.run_steps(200);
    let file = save(&mut window, folder.path());
    assert!(
        std::fs::read_to_string(&file)
            .unwrap()
            .contains("\nhazard((3, -3), 0.75)\n")
    );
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
        (turned, theta) = (
            turned + crate::geometry::wrap_angle(theta - now + 1.0) - 1.0,
            now,
        );
        if turned > std::f64::consts::TAU {
            break;
        }
    }
    window.key_up(Key::ArrowRight);
    assert!(
        turned > std::f64::consts::TAU,
        "it got {turned} radians round"
    );
    (0..16).for_each(|_| {
        hold(&mut window, Key::ArrowDown, 1);
        window.run_steps(25);
    });
    assert_eq!(
        value(&window, 0, "[h.r, h.grounded, h.walk, h.buried]"),
        "[3, true, 0, false]"
    );
}

#[test]
fn a_planet_dug_and_built_by_pointer_is_saved_and_opens_again() {
    let (mut window, folder) = (window("round-planet#planet"), tempfile::tempdir().unwrap());
    click(&mut window, "The whole planet");
    let (count, canvas) = (
        number(&window, 0, "w.tile_count"),
        window.query_all_by_label("Planet").next().unwrap().rect(),
    );
    let metre = canvas.height() / 28.5;
    let above_centre =
        |r: f32| canvas.left_bottom() + vec2(14.0 * metre + 2.0, -(14.0 + r) * metre);
    drag(&mut window, above_centre(9.5), vec2(0.0, 2.0 * metre));
    click(&mut window, "Build");
    drag(&mut window, above_centre(10.5), Vec2::ZERO);
    assert_eq!(
        number(&window, 0, "w.tile_count"),
        count - 3.0,
        "a tile on the walker is refused"
    );
    drag(&mut window, above_centre(12.5), Vec2::ZERO);
    hold(&mut window, Key::ArrowRight, 10);
    window.run_steps(60);
    let played = value(&window, 0, "[w.tile_count, h.r, h.theta]");
    assert!(
        played.starts_with(&format!("[{}, 7, ", count - 2.0)),
        "{played}"
    );
    click(&mut window, "Save…");
    let file = save(&mut window, folder.path());
    assert_eq!(
        value(
            &self::window(file.to_str().unwrap()),
            0,
            "[w.tile_count, h.r, h.theta]"
        ),
        played
    );
}

#[test]
fn a_track_built_from_nothing_carries_the_ball_and_opens_again() {
    let (mut window, folder) = (window("ball-track#builder"), tempfile::tempdir().unwrap());
    let build = window
        .query_all_by_label("Build")
        .last()
        .unwrap()
        .rect()
        .center();
    drag(&mut window, build, Vec2::ZERO);
    for kind in [
        "Straight", "Straight", "Banked", "Straight", "Curved", "Ramp",
    ] {
        click(&mut window, kind);
        click(&mut window, "Add");
    }
    [
        Key::Z,
        Key::E,
        Key::N,
        Key::N,
        Key::N,
        Key::N,
        Key::N,
        Key::W,
        Key::A,
    ]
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
        (
            vec!["straig", "straig", "banked", "straig", "curved", "funnel"],
            false
        )
    );

    let mut track = Lesson::read(&file).unwrap().scene(0).unwrap();
    let mut touched = std::collections::BTreeSet::new();
    for _ in 0..1200 {
        track
            .apply(crate::scene::Edit::Seek(track.clock().beats_away(1)))
            .unwrap();
        let contacts = track.worlds()[0].field(None, "contacts");
        let Some(crate::script::Value::List(contacts)) = contacts else {
            panic!()
        };
        touched.extend(
            contacts
                .iter()
                .map(|it| it.field("piece").unwrap().to_string()),
        );
    }
    assert_eq!(touched, (0..6).map(|it: u8| it.to_string()).collect());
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
    click(&mut window, "Save file");
    let file = folder.path().join("mine.md");
    // A pull to the right from above rolls the piece about the view's up, so it dips, and its start stays joined.
    let turned = Lesson::read(&file).unwrap();
    let second = turned.figures[0].text.lines().last().unwrap();
    let code = format!("```figure f\ntrack()\np = {second}\n```");
    let ends = window_on(&code);
    assert_eq!(
        value(&ends, 0, "distance(p.start.point, (-2.5, 1, 0)) < 0.00001"),
        "true"
    );
    // The trackball has a radius of 110 points, and the pull was 45 across its top: about asin(45 / 110).
    let dip = number(&ends, 0, "degrees(asin(-p.finish.forward.y))");
    assert!(
        (dip - libm::asin(45.0 / 110.0).to_degrees()).abs() < 1.5,
        "{second}"
    );
    ["Undo", "Save file"]
        .into_iter()
        .for_each(|button| click(&mut window, button));
    assert_eq!(std::fs::read_to_string(&file).unwrap(), text);
}

#[test]
fn a_win_in_an_enlarged_level_is_recorded() {
    let mut window = window("infinite-loop#level_1");
    click(&mut window, "Enlarge");
    window.run_steps(10);
    let field = window.get_by_label("Field").rect().center() / window.ctx.zoom_factor();
    drag(&mut window, field, vec2(-150.0, 40.0));
    window.run_steps(200);
    for button in ["Restart", "Close"] {
        window.get_by_label(button).click_accesskit();
        window.run_steps(5);
    }
    window.get_by_label("Your best: 1");
}

#[test]
fn the_view_draws_the_tools_of_a_world_that_it_has_never_heard_of() {
    let mut window =
        window_on("```figure f\nview(x: [-6, 6], y: [-2, 2])\ntoy()\nb = ball((0, 0))\n```");
    click(&mut window, "Hop");
    let pond = find(&window, "Pond");
    drag(&mut window, pond + vec2(180.0, 0.0), Vec2::ZERO);
    hold(&mut window, Key::H, 1);
    window.get_by_label("Hops: 3");
    assert_eq!(value(&window, 0, "b.along"), "4");
}

#[test]
fn word_of_a_save_goes_once_the_planet_changes() {
    let (mut window, folder) = (window("round-planet#planet"), tempfile::tempdir().unwrap());
    click(&mut window, "Save…");
    save(&mut window, folder.path());
    window.get_by_label_contains("Saved.");
    click(&mut window, "Jump");
    assert!(window.query_by_label_contains("Saved.").is_none());
}
