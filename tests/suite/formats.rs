//! Lessons, and what the editors save, from each version of the format.

use std::fs;

use carom::glam::{DVec3, dvec2, dvec3};

use crate::{carom, lesson_with, project};

#[test]
fn the_sample_lessons_open_whole() {
    let folder = project().join("tests/formats/lessons-1");
    let checked = carom(&folder, &["check", "."]);
    assert!(
        checked.status == 0 && checked.out.contains("0 faults in 7 lessons"),
        "{}",
        checked.out
    );
    for (target, options, claim) in [
        (
            "spring.md#hooke",
            ["--state", "squashed"],
            "force == (2, 0)",
        ),
        (
            "spring.md#swing",
            ["--time", "1"],
            "abs(bob.position.x - 3 * cos(2)) < 0.000001",
        ),
        (
            "level.md",
            ["--state", "solution"],
            "w.loop.verdict == \"loop\"",
        ),
        ("planet.md", ["--time", "1"], "h.r == 7 and h.grounded"),
    ] {
        let ran = carom(
            &folder,
            &[&["eval", claim, "--in", target][..], &options].concat(),
        );
        assert_eq!((&*ran.out, &*ran.err), ("true\n", ""), "{target}");
    }
}

#[test]
fn the_sample_track_takes_its_ball_over_every_piece_and_into_the_funnel() {
    // As `track.md` gives them.
    const FUNNEL: DVec3 = dvec3(-5.920576, 3.987167, -1.5);
    const RADIUS: f64 = 2.5;
    const DEPTH: f64 = 1.25;
    const HOLE: f64 = 0.55;
    const BALL_RADIUS: f64 = 0.35;

    let ran = carom(
        &project().join("tests/formats/lessons-1"),
        &[
            "trace",
            "track.md",
            "--time",
            "10",
            "b.position",
            "w.contacts[0].piece",
        ],
    );
    assert_eq!((ran.status, &*ran.err), (0, ""));
    let rows: Vec<Vec<&str>> = ran
        .out
        .lines()
        .skip(1)
        .map(|row| row.split(',').collect())
        .collect();

    // The piece's cell is empty while the ball is in the air.
    let mut touched: Vec<&str> = rows.iter().map(|row| row[4]).collect();
    touched.retain(|piece| !piece.is_empty());
    touched.dedup();
    assert_eq!(touched, ["0", "1", "2", "3", "4", "5"]);

    let last = rows.last().unwrap();
    let [time, x, y, z] = [0, 1, 2, 3].map(|column| last[column].parse::<f64>().unwrap());
    assert_eq!(time, 10.0);

    // In a plane through its axis, the cone is the segment from the hole's edge up to the rim.
    let offset = dvec3(x, y, z) - FUNNEL;
    let center = dvec2(offset.with_y(0.0).length(), offset.y);
    let bottom = dvec2(HOLE, -DEPTH);
    let slope = dvec2(RADIUS, 0.0) - bottom;
    let share = (center - bottom).dot(slope) / slope.length_squared();
    assert!((0.0..1.0).contains(&share), "{share} of the way up");

    // A ball on the cone has its centre one radius above it. This one is skimming it, 0.01 mm clear.
    let gap = (center - bottom).dot(slope.perp().normalize()) - BALL_RADIUS;
    assert!((-1e-9..1e-4).contains(&gap), "{gap} m above the cone");
}

#[test]
fn a_lesson_of_a_later_version_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let open = |front: &str| {
        fs::write(
            folder.path().join("a.md"),
            format!("---\n{front}\n---\n{}", lesson_with("marker((0, 0))")),
        )
        .unwrap();
        carom(folder.path(), &["list", "a.md"])
    };
    let later = open("title: A\ncarom: 2");
    assert!(
        later.status == 2 && later.err.contains("newer carom"),
        "{}",
        later.err
    );
    assert_eq!((open("carom: 1").status, open("version: 2").status), (0, 0));
}

#[test]
fn the_sample_of_kept_answers_is_read() {
    let folder = project().join("tests/formats/answers-1");
    let ran = carom(
        &folder,
        &[
            "snapshot",
            "test",
            "drop.md",
            "--dir=.",
            "--answers",
            "--case=drop/@answers",
        ],
    );
    assert_eq!((ran.status, &*ran.out), (0, "1 passed, 0 failed\n"));
}

#[test]
fn the_sample_link_with_a_macro_draws_as_its_lesson_does() {
    let folder = tempfile::tempdir().unwrap();
    let link = fs::read_to_string(project().join("tests/formats/links-1-macros.txt")).unwrap();
    let lesson = project().join("tests/formats/answers-1/drop.md");
    let drawn = |target: &str| {
        assert_eq!(
            carom(folder.path(), &["render", target, "-o", "a.svg"]).status,
            0
        );
        fs::read_to_string(folder.path().join("a.svg")).unwrap()
    };
    assert_eq!(drawn(link.trim()), drawn(lesson.to_str().unwrap()));
}

#[test]
fn a_link_from_an_engine_that_ran_it_otherwise_opens_and_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let link = fs::read_to_string(project().join("tests/formats/links-1-groove.txt")).unwrap();
    let ran = carom(
        folder.path(),
        &["eval", "round(b.velocity.y)", "--in", link.trim()],
    );
    assert_eq!((ran.status, ran.out.trim()), (0, "5"), "{}", ran.err);
    assert!(ran.err.contains("differently"), "{}", ran.err);
}

#[test]
fn the_sample_link_with_a_gesture_and_a_button_plays_as_it_did() {
    let folder = tempfile::tempdir().unwrap();
    let link = fs::read_to_string(project().join("tests/formats/links-1-game.txt")).unwrap();
    let wanted = "[round(b.velocity.x), presses.count]";
    let ran = carom(folder.path(), &["eval", wanted, "--in", link.trim()]);
    assert_eq!((ran.out.trim(), ran.err.as_str()), ("[6, 1]", ""));
}

#[test]
fn the_sample_link_with_a_push_and_a_force_at_a_point_plays_as_it_did() {
    let folder = tempfile::tempdir().unwrap();
    let link =
        std::fs::read_to_string(crate::project().join("tests/formats/links-1-rigid.txt")).unwrap();
    let wanted = "[round(12 * b.velocity.x), round(12 * b.velocity.y), round(100 * b.spin)]";
    let ran = carom(folder.path(), &["eval", wanted, "--in", link.trim()]);
    assert_eq!((ran.out.trim(), ran.err.as_str()), ("[6, 5, 101]", ""));
}

#[test]
fn the_sample_link_with_a_list_of_points_opens_at_its_case() {
    let link = fs::read_to_string(project().join("tests/formats/links-1-exercise.txt")).unwrap();
    let ran = carom(
        project(),
        &["eval", "[corners, p, mine, right]", "--in", link.trim()],
    );
    let expected = "[[(1, 0), (-1, 0), (0, 2)], (0, 1), false, true]";
    assert_eq!((ran.out.trim(), ran.err.as_str()), (expected, ""));
}
