//! Bars, histograms, sorting and stopping, and the choices for a picture on paper.

use std::fs;

use tempfile::TempDir;

use crate::{carom, lesson_with};

fn folder_with(code: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.md"), lesson_with(code)).unwrap();
    folder
}

fn run(folder: &TempDir, command: &str) -> String {
    let ran = carom(folder.path(), &command.split(' ').collect::<Vec<_>>());
    assert_eq!(ran.status, 0, "{command}: {}", ran.err);
    ran.out
}

#[test]
fn lists_are_sorted_stably_and_the_first_extreme_is_taken() {
    for (expression, wanted) in [
        ("sort([3, -1, 0, -0, 2])", "[-1, 0, 0, 2, 3]"),
        (
            "sort([(2, 1), (1, 1), (0, 0)], by: it.y)",
            "[(0, 0), (2, 1), (1, 1)]",
        ),
        ("min_by([(2, 1), (1, 1)], it.y)", "(2, 1)"),
        ("max_by([(2, 1), (1, 1), (9, 0)], it.y)", "(2, 1)"),
        ("defined(min_by([], it))", "false"),
        ("defined(sort([1, 0], by: 1 / it))", "false"),
    ] {
        assert_eq!(
            carom(".".as_ref(), &["eval", expression]).out.trim(),
            wanted,
            "{expression}"
        );
    }
}

#[test]
fn a_histogram_counts_each_value_once_and_bars_follow_the_run() {
    let folder = folder_with(
        "motion()\nbars([time, 5], labels: [\"a\", \"b\"])\n\
         histogram([8.2, 9, 10, 16.9], bins: 8)\n\
         histogram([0, 0.1, 0.3, 0.3, 0.39, 0.4, 7], bins: 4, x: [0, 0.4])\nstate(\"later\", time: 2)",
    );
    run(&folder, "snapshot accept a.md");
    let listed = fs::read_to_string(folder.path().join("snapshots/a/f.later.txt")).unwrap();
    // From 8 to 18, in twos.
    assert!(listed.contains("[2, 1, 0, 0, 1]"), "{listed}");
    assert!(
        listed.contains("[2, 5]") && listed.contains("[1, 1, 0, 4]"),
        "{listed}"
    );
}

#[test]
fn playing_stops_at_the_first_step_at_which_its_condition_holds() {
    // y = 5 − t², which is under 1 from the first step after t = 2.
    let folder = folder_with(
        "motion(dt: 0.04)\nb = particle((0, 5), acceleration: (0, -2), method: \"verlet\")\nplayback(stop_when: b.position.y < 0.99)",
    );
    run(&folder, "render a.md#f -o a.gif --size 100x100");
    let frames = gif::Decoder::new(fs::File::open(folder.path().join("a.gif")).unwrap()).unwrap();
    assert_eq!(frames.into_iter().count(), 52);
}

#[test]
fn a_picture_can_lose_its_grid_keep_one_panel_and_have_a_size_of_type() {
    let folder = folder_with(
        "view(x: [-2, 2], y: [-1, 1])\ncircle((0, 0), 0.5)\npanel(x: [-2, 2], y: [-1, 1])\ntext((0, 0), \"H\")",
    );
    let height_of_ink = |options: &str| {
        run(
            &folder,
            &format!("render a.md#f -o a.png --panel 2 --dpi 720 --size 1440x720 {options}"),
        );
        let picture = image::open(folder.path().join("a.png"))
            .unwrap()
            .into_luma8();
        picture
            .rows()
            .filter(|row| row.clone().any(|it| it.0[0] < 250))
            .count()
    };
    assert_eq!(height_of_ink("--type-size 10"), 720);
    // A capital of Inter is 0.727 of its size, and a point is ten pixels here.
    assert!(height_of_ink("--no-grid --type-size 10").abs_diff(73) <= 2);
    assert!(height_of_ink("--no-grid --type-size 20").abs_diff(145) <= 2);
    let ran = carom(
        folder.path(),
        &["render", "a.md#f", "-o", "b.png", "--panel", "3"],
    );
    assert!(ran.status == 2 && ran.err.contains('2'), "{}", ran.err);
}
