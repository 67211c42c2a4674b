//! The notebook under a finger or two, and the planet on a phone.

use egui::{PointerButton, Rect, TouchDeviceId, TouchId, TouchPhase};

use super::*;

const UPRIGHT: Vec2 = vec2(391.0, 756.0);
const SIDEWAYS: Vec2 = vec2(756.0, 391.0);

/// A touch as a browser reports it. The first finger is the pointer too.
pub fn touch(window: &mut Window, finger: u64, phase: TouchPhase, pos: Pos2) {
    let button = |pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    let pointer = match phase {
        TouchPhase::Start => button(true),
        TouchPhase::Move => Event::PointerMoved(pos),
        _ => button(false),
    };
    let events = &mut window.input_mut().events;
    events.extend((finger == 0).then_some(pointer));
    events.push(Event::Touch {
        device_id: TouchDeviceId(0),
        id: TouchId(finger),
        phase,
        pos,
        force: None,
    });
    window.step();
}

pub fn swipe(window: &mut Window, from: Pos2, by: Vec2) {
    touch(window, 0, TouchPhase::Start, from);
    for step in 1..=10_u8 {
        touch(
            window,
            0,
            TouchPhase::Move,
            from + by * f32::from(step) / 10.0,
        );
    }
    touch(window, 0, TouchPhase::End, from + by);
    window.run_steps(240);
}

fn planet(size: Vec2) -> Window {
    window_of(Selection::find(Some("round-planet#planet")).unwrap(), size)
}

fn rect(window: &Window, label: &str) -> Rect {
    let rects = window.query_all_by_label(label).map(|node| node.rect());
    rects.min_by(|a, b| a.top().total_cmp(&b.top())).unwrap()
}

#[test]
fn the_first_swipe_scrolls() {
    let text = format!("# T\n{}", "\nMore.\n".repeat(60));
    let mut window = window_of(
        Selection::lesson(Arc::new(Lesson::parse("t.md", &text).unwrap())),
        UPRIGHT,
    );
    let before = rect(&window, "More.").top();
    swipe(&mut window, Pos2::new(200.0, 500.0), vec2(0.0, -200.0));
    assert!(rect(&window, "More.").top() < before - 150.0);
}

#[test]
fn a_walk_button_holds_for_as_long_as_the_mouse_does() {
    let mut window = window("round-planet#planet");
    let button = find(&window, "Walk left");
    window.hover_at(button);
    window.drag_at(button);
    window.run_steps(90);
    window.hover_at(button + vec2(9.0, 8.0));
    window.run_steps(90);
    assert_eq!(value(&window, 0, "h.walk"), "6");
    window.drop_at(button);
    window.run_steps(3);
    assert_eq!(value(&window, 0, "h.walk"), "0");
}

#[test]
fn one_thumb_walks_while_the_other_jumps() {
    for size in [UPRIGHT, SIDEWAYS, vec2(1200.0, 1000.0)] {
        let mut window = planet(size);
        let [left, right, jump] =
            ["Walk left", "Walk right", "Jump"].map(|it| rect(&window, it).center());
        touch(&mut window, 0, TouchPhase::Start, left);
        window.run_steps(90);
        touch(&mut window, 0, TouchPhase::Move, left + vec2(-6.0, -45.0));
        window.run_steps(90);
        assert_eq!(value(&window, 0, "[h.walk, h.grounded]"), "[6, true]");
        assert_eq!(
            rect(&window, "Jump").center(),
            jump,
            "the page has scrolled"
        );

        touch(&mut window, 1, TouchPhase::Start, jump);
        touch(&mut window, 1, TouchPhase::End, jump);
        window.run_steps(3);
        assert_eq!(value(&window, 0, "[h.walk, h.climb > 0]"), "[6, true]");

        touch(&mut window, 0, TouchPhase::Move, right);
        window.run_steps(3);
        assert_eq!(value(&window, 0, "h.walk"), "-6");
        touch(&mut window, 0, TouchPhase::End, right);
        window.run_steps(3);
        assert_eq!(value(&window, 0, "h.walk"), "0");
    }
}

#[test]
fn on_a_phone_the_planet_fits_with_its_buttons_and_a_finger_digs_the_ground() {
    for size in [UPRIGHT, SIDEWAYS] {
        let mut window = planet(size);
        let picture = rect(&window, "Planet");
        assert!(rect(&window, "Dig").bottom() - picture.top() < size.y - 60.0);
        assert!(
            picture.contains_rect(rect(&window, "Jump")) && rect(&window, "Jump").width() >= 48.0
        );

        // The walker's feet are just above the middle. A drag of 80 points crosses about three tiles.
        let tiles = |window: &Window| value(window, 0, "w.tile_count").parse::<i32>().unwrap();
        let before = tiles(&window);
        let ground = picture.center() + vec2(50.0, -10.0);
        touch(&mut window, 0, TouchPhase::Start, ground);
        window.run_steps(90);
        for phase in [TouchPhase::Move, TouchPhase::End] {
            touch(&mut window, 0, phase, ground + vec2(0.0, 80.0));
        }
        window.run_steps(3);
        assert!((2..=6).contains(&(before - tiles(&window))) && rect(&window, "Planet") == picture);

        click(&mut window, "Enlarge");
        let screen = Rect::from_min_size(Pos2::ZERO, size);
        assert!(
            rect(&window, "Planet").area() > 0.7 * screen.area()
                && screen.contains_rect(rect(&window, "Close")),
            "{size}: {}",
            rect(&window, "Planet")
        );
        click(&mut window, "Close");
        click(&mut window, "Zoom out");
        assert!(rect(&window, "Jump").top() > rect(&window, "Planet").bottom());
    }
}
