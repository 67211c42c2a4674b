//! `list`, `render` and `eval`, as a user or a script runs them.

use std::fs;

use serde_json::{Value, json};

use crate::{carom, carom_with_input, lesson_with, project};

const EXAMPLE: &str = "tests/lessons/reflection.md";

fn example(figure: &str) -> String {
    format!("{}#{figure}", project().join(EXAMPLE).display())
}

#[test]
fn check_exits_with_one_for_a_fault_and_follows_links_to_the_lessons_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("01-first.md", include_str!("../lessons/reflection.md"));
    write(
        "second.md",
        "# Second\n\nSee [this](01-first.md#letting-it-run).",
    );
    let outcome = |target: &str| {
        let ran = carom(folder.path(), &["check", target]);
        (ran.status, ran.out)
    };
    assert_eq!(outcome("."), (0, "0 faults in 2 lessons\n".into()));
    assert_eq!(outcome("second.md").0, 0);
    write(
        "second.md",
        "# Second\n\nSee [this](01-first.md#letting-it-ran).",
    );
    let (status, out) = outcome("second.md");
    assert!(
        status == 1
            && out.contains("second.md:3:5")
            && out.contains("did you mean `letting-it-run`?"),
        "{out}"
    );
    assert_eq!(
        (outcome("01-first.md#split").0, outcome("third.md").0),
        (0, 2)
    );
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_so_and_names_render() {
    let ran = carom(project(), &[]);
    assert_eq!(ran.status, 2);
    let why = if cfg!(feature = "gui") {
        "there is no display to open the notebook on"
    } else {
        "this build of carom has no window"
    };
    assert_eq!(
        ran.err,
        format!("error: {why}\nFigures can be saved without one: carom render -o figures\n")
    );
}

#[test]
fn list_gives_the_course_in_order() {
    let lessons: Value = serde_json::from_str(&carom(project(), &["list", "--json"]).out).unwrap();
    let ids: Vec<&Value> = lessons
        .as_array()
        .unwrap()
        .iter()
        .map(|lesson| &lesson["id"])
        .collect();
    assert_eq!(
        ids,
        [
            "start",
            "euler",
            "dot-product",
            "closest-point",
            "circle-polygon",
            "polar-hitbox",
            "plane-line",
            "two-bodies",
            "sweeps",
            "platformer",
            "separating-axes",
            "spin-and-friction",
            "stacks-and-joints",
            "pinball",
            "balls-and-walls",
            "infinite-loop",
            "round-planet",
            "ball-track",
            "workbench"
        ]
    );
    assert_eq!(lessons[1]["figures"][0]["worlds"], json!(["motion"]));
    assert!(
        carom(project(), &["list", "closest-point"])
            .out
            .contains("closest-point#clamp")
    );
}

#[test]
fn list_describes_a_teachers_lesson() {
    let ran = carom(project(), &["list", EXAMPLE, "--json"]);
    let lesson = &serde_json::from_str::<Value>(&ran.out).unwrap()[0];
    assert_eq!(
        [&lesson["id"], &lesson["title"], &lesson["questions"]],
        [
            &json!("reflection"),
            &json!("Bouncing off a slope"),
            &json!(2)
        ]
    );
    let parameters = &lesson["figures"][0]["params"];
    assert_eq!(
        parameters[0],
        json!({ "name": "a", "kind": "point", "default": [-4, -1] })
    );
    assert_eq!(
        parameters[3],
        json!({ "name": "e", "kind": "slider", "default": 0.6 })
    );
}

#[test]
fn list_gives_an_angle_in_degrees_as_set_would_take_it() {
    let folder = tempfile::tempdir().unwrap();
    let code = "tilt = slider(30deg, min: 0, max: 90deg, unit: \"deg\")
heat = slider(30, min: 0, max: 90, unit: \"°\")";
    fs::write(folder.path().join("a.md"), lesson_with(code)).unwrap();
    let ran = carom(folder.path(), &["list", "a.md"]);
    assert_eq!(
        ran.out, "a: Test\n  a#f\n    slider tilt = 30°\n    slider heat = 30\n",
        "{}",
        ran.err
    );
}

#[test]
fn eval_prints_values_that_round_trip() {
    let eval = |arguments: &[&str]| {
        carom(project(), &[&["eval"], arguments].concat())
            .out
            .trim()
            .to_owned()
    };
    assert_eq!(eval(&["-2^2"]), "-4");
    assert_eq!(eval(&["0.1 + 0.2", "--json"]), "0.30000000000000004");
    assert_eq!(
        eval(&["--json", "[(1, 2), 1 / 0, -0, {a: \"b\"}]"]),
        r#"[[1,2],null,0,{"a":"b"}]"#
    );
    assert_eq!(
        eval(&["project((3, 4), (1, 0))"]),
        "{scalar: 3, vector: (3, 0), rejection: (0, 4)}"
    );
    assert_eq!(
        carom_with_input(project(), &["eval", "-"], "1 + 1\r\n\nsqrt(-1)\n").out,
        "2\nundefined\n"
    );
}

#[test]
fn eval_takes_set_state_and_time() {
    let eval = |expr, target: &str, options: &[&str]| {
        carom(
            project(),
            &[&["eval", expr, "--in", target], options].concat(),
        )
    };
    let split = example("split");
    assert_eq!(
        eval(
            "out",
            &split,
            &["--state", "level", "--set", "tail=(0, 2)", "--set", "e=0,5"]
        )
        .out,
        "(0, 1)\n"
    );
    assert_eq!(
        eval("tail", &split, &["--set", "tail=−1.23,4"]).out,
        "(-1.23, 4)\n"
    );
    assert_eq!(
        eval(
            "throw.w.time",
            "euler",
            &["--set", "dt=1/4", "--time", "1.1"]
        )
        .out,
        "1\n"
    );
    for (bad, word) in [
        ("e=nan", "not a number"),
        ("e=1e999", "too large"),
        ("e=7", "from 0 to 1"),
        ("tial=1,2", "`tail`"),
        ("a=1", "2D vector"),
    ] {
        let ran = eval("e", &split, &["--set", bad]);
        assert!(
            ran.status == 2 && ran.out.is_empty() && ran.err.contains(word),
            "{bad}: {}",
            ran.err
        );
    }
}

#[test]
fn an_error_gives_file_line_column_and_a_suggestion() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("typo.md"),
        lesson_with("p = point(1, 2)\nq = normalise(p)"),
    )
    .unwrap();
    let ran = carom(folder.path(), &["render", "typo.md", "-o", "f.png"]);
    assert_eq!(ran.status, 2);
    for part in [
        "typo.md:5:5",
        "q = normalise(p)",
        "did you mean `normalize`?",
    ] {
        assert!(ran.err.contains(part), "{}", ran.err);
    }
    assert!(!folder.path().join("f.png").exists());
    assert!(
        carom(project(), &["list", "euller"])
            .err
            .contains("did you mean `euler`?")
    );
    assert!(
        carom(project(), &["list", "euler#thorw"])
            .err
            .contains("did you mean `throw`?")
    );
}

#[test]
fn render_writes_the_pixels_that_the_library_draws() {
    let folder = tempfile::tempdir().unwrap();
    let options = [
        "-o",
        "out/split.png",
        "--size",
        "640x400",
        "--theme",
        "dark",
        "--set",
        "e=1",
    ];
    assert_eq!(
        carom(
            folder.path(),
            &[&["render", &example("split")][..], &options].concat()
        )
        .status,
        0
    );
    let written = image::open(folder.path().join("out/split.png"))
        .unwrap()
        .into_rgba8();
    let mut figure = carom::Lesson::open(project().join(EXAMPLE).to_str().unwrap())
        .unwrap()
        .figure("split")
        .unwrap();
    let unchanged = figure.render(640, 400, carom::Theme::Dark).unwrap();
    figure.set("e", "1").unwrap();
    assert!(written.as_raw() == figure.render(640, 400, carom::Theme::Dark).unwrap().rgba());
    assert!(written.as_raw() != unchanged.rgba());
}

#[test]
fn render_fills_a_folder_and_one_bad_figure_does_not_stop_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    let lesson = format!(
        "```figure bad\nmarker(\n```\n```figure ../up\n```\n{}",
        lesson_with("marker((0, 0))")
    );
    fs::write(folder.path().join("03-mine.md"), lesson).unwrap();
    let ran = carom(folder.path(), &["render", ".", "-o", "out"]);
    assert!(
        ran.status == 2
            && ran.err.contains("never closed")
            && ran.err.contains("cannot name a figure"),
        "{}",
        ran.err
    );
    assert!(
        folder.path().join("out/mine/f.png").exists() && !folder.path().join("out/up.png").exists()
    );
}

#[test]
fn a_refused_render_leaves_the_old_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.png"), "precious").unwrap();
    for (options, words) in [
        (
            &["euler#throw", "--size", "9000x9000"][..],
            "9000x9000 is too large: the limit is 64 megapixels, and 32000 a side",
        ),
        (
            &["euler#throw", "--size", "0x5"],
            "at least one pixel each way",
        ),
        (&["euler#throw", "--dpi", "5"], "it must be from 10 to 4800"),
        (
            &["euler#throw", "--format", "svg"],
            "--format does not match .png",
        ),
        (
            &["euler#throw", "--true-scale", "1000", "--size", "30000x10"],
            "over 159 cm across",
        ),
        (
            &["euler"],
            "figures do not fit in one file; name a folder, or pick",
        ),
        (
            &["euler#throw", "--time", "-1"],
            "invalid value '-1' for '--time",
        ),
    ] {
        let ran = carom(
            folder.path(),
            &[&["render", "-o", "old.png"], options].concat(),
        );
        assert!(
            ran.status == 2 && ran.err.contains(words),
            "{options:?}: {}",
            ran.err
        );
    }
    assert_eq!(
        fs::read_to_string(folder.path().join("old.png")).unwrap(),
        "precious"
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn any_size_can_be_drawn() {
    let figure = carom::Lesson::open("polar-hitbox")
        .unwrap()
        .figure("hitbox")
        .unwrap();
    for (width, height) in [(1, 1), (3, 2000), (2000, 3), (333, 777)] {
        let image = figure.render(width, height, carom::Theme::Light).unwrap();
        assert_eq!(
            (image.width(), image.height(), image.rgba().len() as u32),
            (width, height, 4 * width * height)
        );
    }
}

#[test]
fn trace_prints_a_row_for_each_step() {
    let folder = tempfile::tempdir().unwrap();
    let code = "g = slider(1, max: 9)\nmotion(dt: 0.5)\nb = particle((0, 0), acceleration: (0, -g), method: \"verlet\")";
    fs::write(folder.path().join("fall.md"), lesson_with(code)).unwrap();
    let ran = carom(
        folder.path(),
        &[
            "trace",
            "fall.md",
            "--time",
            "1",
            "--set",
            "g=8",
            "b.position",
            "max(1 / time, 0)",
            "\"=a\"",
        ],
    );
    let expected = "time,b.position.x,b.position.y,\"max(1 / time, 0)\",\"\"\"=a\"\"\"\n0,0,0,,'=a\n0.5,0,-1,2,'=a\n1,0,-4,1,'=a\n";
    assert_eq!(ran.out, expected, "{}", ran.err);
    assert_eq!(
        carom(project(), &["trace", "euler", "--time", "1", "time"]).status,
        2
    );
    let ran = carom(
        project(),
        &["trace", &example("drop"), "--time", "2", "marble.position"],
    );
    let cells = |row: &str| row.split(',').map(|cell| cell.parse().unwrap()).collect();
    let rows: Vec<Vec<f64>> = ran.out.lines().skip(1).map(cells).collect();
    assert_eq!(rows.len(), 121);
    for (step, row) in (0..).zip(&rows) {
        let time = f64::from(step) / 60.0;
        assert!((row[0] - time).abs() < 1e-9, "{row:?}");
        // It falls freely from (-4, 4) until it meets the slope, just after 0.85 s.
        if time <= 0.85 {
            let height = 4.0 - 5.0 * time * time;
            assert!(row[1] == -4.0 && (row[2] - height).abs() < 1e-9, "{row:?}");
        }
    }
}

#[test]
fn every_commands_help_has_examples_that_run_and_the_shells_can_complete_it() {
    let folder = tempfile::tempdir().unwrap();
    let scripts =
        ["bash", "zsh", "fish"].map(|shell| carom(folder.path(), &["completions", shell]).out);
    for command in [
        "list", "render", "eval", "trace", "handout", "link", "new", "check", "snapshot",
    ] {
        let help = carom(folder.path(), &[command, "--help"]).out;
        let examples: Vec<&str> = help
            .lines()
            .filter_map(|line| line.strip_prefix("  carom "))
            .collect();
        assert!(
            !examples.is_empty() && scripts.iter().all(|script| script.contains(command)),
            "{command}"
        );
        for example in examples {
            let ran = carom(folder.path(), &example.split(' ').collect::<Vec<_>>());
            assert_eq!(ran.status, 0, "{example}: {}", ran.err);
        }
    }
}
