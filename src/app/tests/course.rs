//! Working through a lesson: questions, breaking cases, progress, search and the keyboard.

use super::*;

const QUIZ: &str = "# Quiz

```figure f
view(x: [-6, 6], y: [-1.5, 1.5])
p = point(1, 0, snap: 0.25)
require(p.x > -5)
breaks(p.x < -3.4)
state(\"far\", p: (4, 0))
```

```question far
ask(\"Go right.\")
goal(p.x > 2)
solution(p: (3, 0))
explain(\"Well moved.\")
```

```question root
ask(\"The sine of 45 degrees?\")
answer(sin(45deg), within: 0.005, unit: \"m\")
hint(sin(45), \"Those are radians.\")
```

```question pick
ask(\"Which?\")
option(\"This\", why: \"It is not.\")
option(\"That\", correct: true)
```
";

fn done(window: &Window) -> usize {
    let session = &window.state().session;
    session.reading().tally(&session.progress).done
}

fn press(window: &mut Window, key: Key) {
    window.key_press(key);
    window.run_steps(3);
}

fn write(window: &mut Window, text: &str) {
    window.event(Event::Text(text.into()));
    window.run_steps(4);
}

fn focused(window: &Window) -> String {
    use egui_kittest::kittest::NodeT;
    window
        .get_by(|node| node.is_focused())
        .accesskit_node()
        .label()
        .unwrap_or_default()
}

#[test]
fn each_kind_of_question_gives_its_hints_and_counts_only_the_readers_own_answers() {
    let mut window = window_on(QUIZ);
    click(&mut window, "Far");
    click(&mut window, "Show a solution");
    click(&mut window, "Show the answer");
    click(&mut window, "This");
    window.get_by_label("Not quite. It is not.");
    window.get_by_label_contains("The answer is 0.71 m.");
    assert_eq!(
        (value(&window, 0, "p").as_str(), done(&window)),
        ("(3, 0)", 0)
    );

    for (typed, reply) in [
        ("0.85", "Those are radians"),
        ("-0,707", "its sign"),
        ("nan", "Type a number"),
        ("sqrt(2)/2 m", "Right."),
    ] {
        click(&mut window, "Your answer");
        window.key_press_modifiers(Modifiers::COMMAND, Key::A);
        write(&mut window, typed);
        press(&mut window, Key::Enter);
        window.get_by_label_contains(reply);
    }
    click(&mut window, "That");
    click(&mut window, "Reset");
    let at = find(&window, "Point p");
    drag(&mut window, at, vec2(90.0, 0.0));
    window.get_by_label("You did it. Well moved.");
    assert_eq!(done(&window), 3);
}

#[test]
fn the_search_moves_the_handle_to_a_round_case_within_the_rules_and_one_undo_takes_it_back() {
    let mut window = window_on(QUIZ);
    click(&mut window, "Find a case that breaks it");
    window.run();
    assert_eq!(value(&window, 0, "[p.x, p.y % 1]"), "[-4, 0]");
    click(&mut window, "Undo");
    assert_eq!(value(&window, 0, "p"), "(1, 0)");
}

#[test]
fn answers_place_and_settings_outlast_the_run() {
    let folder = tempfile::tempdir().unwrap();
    let open = || {
        let host = at_home(folder.path());
        start(
            Harness::builder().with_size(vec2(1200.0, 1000.0)),
            Selection::find(None).unwrap(),
            host,
        )
    };
    let mut window = open();
    for label in ["4  Circle and polygon", "Three regions"] {
        click(&mut window, label);
    }
    click_below(&mut window, "No");
    ["Three regions", "Dark"]
        .into_iter()
        .for_each(|label| click(&mut window, label));
    let (heading, mut later) = (find(&window, "Point v0"), open());
    assert_eq!(
        (
            later.state().session.current(),
            done(&later),
            later.ctx.theme()
        ),
        (4, 1, egui::Theme::Dark)
    );
    assert_eq!(find(&later, "Point v0"), heading);
    ["Keys and settings", "Larger text"]
        .into_iter()
        .for_each(|label| click(&mut later, label));
    assert_eq!(open().ctx.zoom_factor(), 1.1);
}

#[test]
fn the_keyboard_alone_searches_turns_pages_and_reaches_every_control() {
    let mut window = window("euler");
    write(&mut window, "]");
    assert_eq!(window.state().session.current(), 2);
    write(&mut window, "/");
    write(&mut window, "three REGIONS");
    press(&mut window, Key::Enter);
    assert_eq!(window.state().session.current(), 4);
    press(&mut window, Key::Tab);
    assert_eq!(
        focused(&window),
        "distance",
        "Tab starts from what is being read"
    );

    let mut reached = Vec::new();
    while reached.len() < 200 && !focused(&window).starts_with("Next: ") {
        press(&mut window, Key::Tab);
        let rect = window.get_by(|node| node.is_focused()).rect();
        assert!(
            rect.center().y > 0.0 && rect.center().y < 1000.0,
            "{} is off the screen",
            focused(&window)
        );
        reached.push(focused(&window));
    }
    for wanted in [
        "Point p",
        "Radius",
        "No",
        "Your answer",
        "Find a case that breaks it",
        "Show the code",
    ] {
        assert!(
            reached.iter().any(|it| it == wanted),
            "{wanted} is not in {reached:?}"
        );
    }
    press(&mut window, Key::Enter);
    assert_eq!(window.state().session.current(), 5, "{reached:?}");
    write(&mut window, "?");
    window.get_by_label("Close");
}

#[test]
fn a_screen_reader_finds_the_alt_text_and_each_handles_value() {
    use egui_kittest::kittest::NodeT;
    let window = window("closest-point#clamp");
    assert!(
        window
            .query_all_by_role(egui::accesskit::Role::Image)
            .any(|it| it.accesskit_node().label().unwrap().contains("Clamping"))
    );
    assert!(
        window
            .query_all_by_label("Point p")
            .any(|it| it.value().as_deref() == Some("(3.00, 2.50)"))
    );
}

#[test]
fn a_figure_can_pause_at_each_contact_and_with_reduced_motion_plays_in_stills() {
    let figure = "```figure f\nplayback(pause_at_contacts: true)\nw = arena(gravity: (0, 0))\nwall((2, -1), (2, 1))\nball((0, 0), velocity: (2.1, 0))\n```";
    let mut window = window_on(figure);
    click(&mut window, "Play");
    window.run();
    assert_eq!(value(&window, 0, "round(60 * time)"), "43");

    ["Keys and settings", "Reduce motion", "Close", "Play"]
        .into_iter()
        .for_each(|label| {
            let at = window
                .query_all_by_label(label)
                .last()
                .unwrap()
                .rect()
                .center();
            drag(&mut window, at, Vec2::ZERO);
        });
    let times = (0..70).map(|_| {
        window.step();
        value(&window, 0, "time")
    });
    assert_eq!(times.collect::<std::collections::BTreeSet<_>>().len(), 3);
}
