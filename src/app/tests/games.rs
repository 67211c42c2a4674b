//! A figure's buttons, under keys, the mouse and fingers.

use egui::TouchPhase;

use super::fingers::touch;
use super::*;

const BUTTONS: &str =
    "west = button(\"West\", key: \"left\")\nfire = button(\"Fire\", key: \"space\")
dive = button(\"Dive\", key: \"down\")\nx = slider(0, min: -5, max: 5, label: \"Wind\")";
const STATE: &str = "[west, fire, dive]";

fn game(world: &str) -> Window {
    let more = "\nMore.\n".repeat(40);
    window_on(&format!(
        "# T\n\n```figure f\nview(x: [-6, 6], y: [-1, 1])\n{BUTTONS}\n{world}\n```\n{more}"
    ))
}

#[test]
fn keys_hold_several_buttons_at_once_and_do_nothing_else() {
    for world in [
        "arena(gravity: (0, 0))\nb = ball((0, 0))",
        "motion()\nb = particle((0, 0))",
    ] {
        let mut window = game(world);
        click(&mut window, "Fire");
        let place = find(&window, "West");
        for key in [Key::ArrowLeft, Key::Space, Key::ArrowDown] {
            window.key_down(key);
        }
        window.run_steps(20);
        assert_eq!(value(&window, 0, STATE), "[true, true, true]");
        window.key_up(Key::ArrowLeft);
        window.run_steps(3);
        assert_eq!(value(&window, 0, STATE), "[false, true, true]");
        assert_eq!(
            value(&window, 0, "[time > 0.3, b.velocity]"),
            "[true, (0, 0)]"
        );
        assert_eq!(find(&window, "West"), place);
    }
}

#[test]
fn a_game_that_has_no_use_for_space_is_paused_by_it() {
    let code = "go = button(\"Go\", key: \"g\")\narena()\nball((0, 0))";
    let mut window = window_on(&format!("# T\n\n```figure f\n{code}\n```\n"));
    click(&mut window, "Go");
    assert!(window.query_by_label("Shoot it").is_none());
    window.key_press(Key::Space);
    window.run_steps(3);
    assert!(window.query_by_label("Pause").is_none());
}

#[test]
fn an_enlarged_game_has_the_keys_at_once_and_keeps_them_after_a_click() {
    let mut window = game("motion()");
    for button in ["Enlarge", "Dive"] {
        click(&mut window, button);
        window.run_steps(5);
        window.key_down(Key::Space);
        window.run_steps(3);
        assert_eq!(value(&window, 0, STATE), "[false, true, false]", "{button}");
        window.key_up(Key::Space);
        window.run_steps(3);
    }
}

#[test]
fn a_slider_keeps_its_arrows() {
    let mut window = game("motion()");
    let slider = window.get_by_role_and_label(egui::accesskit::Role::Slider, "Wind");
    slider.focus();
    window.run_steps(3);
    window.key_down(Key::ArrowLeft);
    window.run_steps(3);
    assert_eq!(value(&window, 0, "[west, x < 0]"), "[false, true]");
}

#[test]
fn two_fingers_hold_two_buttons() {
    let mut window = game("motion()");
    let [west, dive] = ["West", "Dive"].map(|name| find(&window, name));
    touch(&mut window, 0, TouchPhase::Start, west);
    touch(&mut window, 1, TouchPhase::Start, dive);
    window.run_steps(90);
    assert_eq!(value(&window, 0, STATE), "[true, false, true]");
    touch(&mut window, 0, TouchPhase::End, west);
    window.run_steps(3);
    assert_eq!(value(&window, 0, STATE), "[false, false, true]");
}
