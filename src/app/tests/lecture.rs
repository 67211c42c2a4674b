//! Present.

use super::*;

const SPRINGS: &str = include_str!("../../../tests/formats/hand-in-1/springs.md");

fn press(window: &mut Window, key: Key, times: usize) {
    for _ in 0..times {
        window.key_press(key);
        window.run_steps(3);
    }
}

fn says(window: &Window, words: &str) -> bool {
    window.query_all_by_label_contains(words).next().is_some()
}

#[test]
fn a_clicker_steps_through_live_stages_and_each_question_comes_before_its_answer() {
    let mut window = window_on(SPRINGS);
    click(&mut window, "Present");
    press(&mut window, Key::PageDown, 1);
    assert!(says(&window, "Springs: A weight on a spring") && !says(&window, "F = "));

    // After a drag, the arrows are the lecture's again.
    let weight = find(&window, "Point weight");
    drag(&mut window, weight, vec2(-400.0, 0.0));
    let dragged = value(&window, 0, "weight");
    assert_ne!(dragged, "(6, 0)");
    press(&mut window, Key::ArrowRight, 2);
    assert!(says(&window, "Springs: Hooke's law") && says(&window, "= -k"));
    assert_eq!(value(&window, 0, "weight"), dragged);

    press(&mut window, Key::PageDown, 3);
    assert!(says(&window, "move fastest?") && !says(&window, "all its energy"));
    window.get_by_label("Next slide").click_accesskit();
    window.run_steps(3);
    assert!(says(&window, "all its energy"));

    // A goal's solution is shown, and then taken back. None of this is the lecturer's own answer.
    press(&mut window, Key::PageDown, 2);
    assert_eq!(value(&window, 1, "k"), "8");
    press(&mut window, Key::PageUp, 1);
    assert_eq!(value(&window, 1, "k"), "4");
    let session = &window.state().session;
    assert_eq!(session.reading().tally(&session.progress).done, 0);

    press(&mut window, Key::Escape, 1);
    window.run();
    assert_eq!(window.ctx.zoom_factor(), 1.0);
    find(&window, "Show a solution");
    press(&mut window, Key::F5, 1);
    assert!(says(&window, "one whole swing") && says(&window, "Next slide"));
}

#[test]
fn every_slide_of_a_lesson_fits_a_projector_and_a_phone() {
    for size in [vec2(1280.0, 720.0), vec2(375.0, 700.0)] {
        let mut window = window_of(Selection::find(Some("closest-point")).unwrap(), size);
        press(&mut window, Key::F5, 1);
        let count = window
            .state()
            .session
            .reading()
            .document()
            .open()
            .slides()
            .len();
        let mut figures = 0;
        for slide in 0..count {
            let foot = window.get_by_label("Next slide").rect().top();
            if let Some(reset) = window.query_by_label("Reset") {
                figures += 1;
                assert!(reset.rect().bottom() < foot, "slide {slide} at {size}");
            }
            press(&mut window, Key::PageDown, 1);
        }
        assert!(figures > 8, "{figures}");
    }
}
