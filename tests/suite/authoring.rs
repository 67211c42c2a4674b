//! `new` and `handout`, and lessons as strangers might write them.

use std::fs;

use proptest::prelude::*;

use crate::{carom, project, seeded};

const TUTORIAL: &str = include_str!("../../docs/tutorial.md");

/// The file that a reader has at the end of the tutorial.
pub fn tutorial_lesson() -> String {
    let blocks = TUTORIAL.split("````markdown").skip(1);
    blocks
        .map(|part| part.split("````").next().unwrap())
        .collect()
}

#[test]
fn the_starter_and_the_tutorial_pass_the_checker_and_the_tutorials_commands_run() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("term")).unwrap();
    assert_eq!(
        carom(folder.path(), &["new", "term/1-springs"]).out,
        "term/1-springs.md\n"
    );
    assert_eq!(
        carom(folder.path(), &["check", "term"]).out,
        "0 faults in 1 lesson\n"
    );
    let file = folder.path().join("term/1-springs.md");
    fs::write(&file, tutorial_lesson()).unwrap();
    let again = carom(folder.path(), &["new", "term/1-springs.md"]);
    assert_eq!(
        (again.status, &*again.err),
        (
            2,
            "error: term/1-springs.md exists already, and has been left as it is\n"
        )
    );
    assert_eq!(fs::read_to_string(&file).unwrap(), tutorial_lesson());

    fs::create_dir(folder.path().join("handed-in")).unwrap();
    let hand_in = project().join("tests/formats/hand-in-1/zoe.json");
    fs::copy(hand_in, folder.path().join("handed-in/zoe.json")).unwrap();
    // The first block starts the lesson, and opens the window.
    for block in TUTORIAL.split("```sh\n").skip(2) {
        for command in block.lines().take_while(|line| *line != "```") {
            let words = command
                .split('"')
                .enumerate()
                .flat_map(|(index, part)| match index % 2 {
                    0 => part.split_whitespace().collect(),
                    _ => vec![part],
                });
            let ran = carom(folder.path(), &words.skip(1).collect::<Vec<_>>());
            assert_eq!(ran.status, 0, "{command}: {}{}", ran.out, ran.err);
        }
    }
    assert_eq!(
        carom(folder.path(), &["check", "term", "--strict"]).out,
        "0 faults in 1 lesson\n"
    );
    let stale = tutorial_lesson().replace("rest = (4, 0)", "rest = (5, 0)");
    fs::write(&file, stale).unwrap();
    let ran = carom(folder.path(), &["snapshot", "test", "term", "--answers"]);
    assert!(
        ran.status == 1 && ran.err.contains("`carom snapshot accept term --answers`"),
        "{}",
        ran.err
    );
    let read = |file: &str| fs::read(folder.path().join(file)).unwrap();
    for slide in ["slide-1.png", "slide-2.png", "slide-3.png"] {
        let slide = image::load_from_memory(&read(slide)).unwrap();
        assert_eq!((slide.width(), slide.height()), (1920, 1080));
    }
    // Three seconds at 25 frames a second, and the frame at the start.
    let swing = read("swing.gif");
    let frames = gif::DecodeOptions::new().read_info(&swing[..]).unwrap();
    assert_eq!(frames.into_iter().map(Result::unwrap).take(100).count(), 76);
    let strobe = String::from_utf8(read("strobe.svg")).unwrap();
    let strobe = roxmltree::Document::parse(&strobe).unwrap();
    assert!(strobe.root_element().has_tag_name("svg"));
    let worksheet = String::from_utf8(read("worksheet.html")).unwrap();
    assert!(worksheet.contains("Answer key"));
    assert!(
        String::from_utf8(read("marks.csv"))
            .unwrap()
            .contains("O'Neil, Zoë")
    );
}

/// The page for a lesson, or else the message.
fn handout(folder: &std::path::Path, lesson: &str, options: &[&str]) -> Result<String, String> {
    fs::write(folder.join("a.md"), lesson).unwrap();
    let ran = carom(
        folder,
        &[&["handout", "a.md", "-o", "a.html"], options].concat(),
    );
    if ran.status == 0 {
        Ok(fs::read_to_string(folder.join("a.html")).unwrap())
    } else {
        Err(ran.err)
    }
}

fn numbers_after(html: &str, words: &str) -> Vec<f64> {
    let number = |rest: &str| {
        rest.split(|c: char| !c.is_ascii_digit() && c != '.')
            .next()?
            .parse()
            .ok()
    };
    html.split(words).skip(1).filter_map(number).collect()
}

#[test]
fn each_version_of_a_worksheet_has_its_own_numbers_and_the_key_to_them() {
    let folder = tempfile::tempdir().unwrap();
    let lesson = "# T\n\nProse.\n\n```question q\nn = vary(3, min: 2, max: 900)\nask(\"Treble `= n, 0` now.\")\nanswer(3 * n)\n```\n";
    let page = |options: &[&str]| handout(folder.path(), lesson, options).unwrap();
    let plain = page(&[]);
    assert!(
        numbers_after(&plain, "Treble ") == [3.0]
            && plain.contains("Prose.")
            && !plain.contains("Answer key")
    );
    let versions = page(&[
        "--variants",
        "4",
        "--seed",
        "7",
        "--key",
        "--questions-only",
    ]);
    let asked = numbers_after(&versions, "Treble ");
    assert!(
        asked.len() == 4
            && asked.windows(2).all(|it| it[0] != it[1])
            && !versions.contains("Prose."),
        "{asked:?}"
    );
    assert_eq!(
        numbers_after(&versions, "<li><strong>"),
        asked.iter().map(|n| 3.0 * n).collect::<Vec<_>>()
    );
    assert_eq!(
        numbers_after(&page(&["--seed", "9"]), "Treble "),
        [asked[2]]
    );
}

#[test]
fn the_key_to_a_goal_shows_the_figure_with_the_goal_met() {
    let folder = tempfile::tempdir().unwrap();
    let key = |x: i32| {
        let goal = format!(
            "```question q\nask(\"Go right.\")\ngoal(p.x > 1)\nsolution(p: ({x}, 0))\n```\n"
        );
        let lesson = crate::lesson_with("view(x: [-4, 4], y: [-1, 1])\np = point(0, 0)") + &goal;
        let page = handout(folder.path(), &lesson, &["--key"]).unwrap();
        page.split_once("Answer key")
            .unwrap()
            .1
            .split_once("<figure>")
            .unwrap()
            .1
            .to_owned()
    };
    assert!(key(2).starts_with("<svg") && key(2) != key(3));
}

#[test]
fn a_handout_writes_a_recurring_letter_once() {
    let folder = tempfile::tempdir().unwrap();
    let page = handout(folder.path(), "# T\n\n$x$, then $y$, then $x$.\n", &[]).unwrap();
    let after = |start| {
        page.split(start)
            .skip(1)
            .map(|rest| rest.split_once('"').unwrap().0)
            .collect::<Vec<_>>()
    };
    assert_eq!(after("<use href=\"#"), ["o/0", "o/1", "o/0"]);
    let mut defined = after("<path id=\"");
    defined.sort_unstable();
    assert_eq!(defined, ["o/0", "o/1"]);
}

#[test]
fn a_handout_keeps_a_strangers_text_as_text_and_needs_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let lesson = "# <script>a</script>\n\n<script>b</script>\n\n<img src=x.png onerror=c> [d](javascript:e) `<script>` \
                  $\\text{\"><script>}$ [f](https://example.org/\"onclick=\"g)\n\n\
                  ```figure f\nalt(\"</title><script>h\")\nmarker((0, 0), label: \"<script>\")\n```\n\n\
                  ```question q\nask(\"<script>\")\nanswer(1, unit: \"<script>\")\n```\n";
    fs::copy(
        project().join("tests/lessons/dot.svg"),
        folder.path().join("x.png"),
    )
    .unwrap();
    let html = handout(folder.path(), lesson, &["--key"]).unwrap();
    assert!(html.contains("&#60;script&#62;b") && html.contains("&#60;script&#62;h"));
    for live in [
        "<script",
        "onerror",
        "x.png",
        "\"javascript:",
        "\"onclick",
        "<link",
        "@import",
    ] {
        assert!(!html.contains(live), "{live}");
    }
}

#[test]
fn a_lesson_reads_only_images_inside_its_folder() {
    let outer = tempfile::tempdir().unwrap();
    let (folder, outside) = (
        outer.path().join("lesson"),
        outer.path().join("outside.png"),
    );
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("notes.png"), "not a picture").unwrap();
    for file in [&outside, &folder.join("own.png")] {
        fs::copy(project().join("tests/formats/scene-1.png"), file).unwrap();
    }
    let page = |address: &str| handout(&folder, &format!("# T\n\n![A picture]({address})\n"), &[]);
    assert!(
        page("own.png")
            .unwrap()
            .contains("src=\"data:image/png;base64,")
    );
    assert!(page("notes.png").unwrap_err().contains("a.md:3"));
    let mut strays = vec![
        "../outside.png",
        outside.to_str().unwrap(),
        "https://example.org/a.png",
    ];
    #[cfg(unix)]
    strays
        .extend(std::os::unix::fs::symlink(&outside, folder.join("link.png")).map(|()| "link.png"));
    for address in strays {
        assert!(
            page(address)
                .unwrap_err()
                .contains("inside the lesson's folder"),
            "{address}"
        );
    }
}

const SCRAPS: [&str; 32] = [
    "\n",
    "\n\n```\n",
    "\n```figure x\n",
    "\n```question x\n",
    "`= ",
    "`",
    "$",
    "$$",
    "\\",
    "{",
    "}",
    "(",
    ")",
    "[",
    "](#",
    "\"",
    "\\val{",
    "\\frac",
    "é",
    "\u{202e}",
    "😀",
    "\n> ",
    "\n- ",
    "\n|a|b|\n|-|-|\n",
    "1e308",
    "-",
    "0",
    "undefined",
    "/0",
    "\t",
    "\r",
    "“",
];

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_mangled_lesson_draws_or_says_where_it_is_wrong(
        lesson in prop::sample::select(vec![include_str!("../lessons/reflection.md"), include_str!("../../src/cli/starter.md")]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4_usize, prop::sample::select(&SCRAPS[..])), 1..5),
    ) {
        let mut letters: Vec<char> = lesson.chars().collect();
        for (place, length, scrap) in edits {
            let start = place.index(letters.len());
            letters.splice(start..letters.len().min(start + length), scrap.chars());
        }
        let drawn: Vec<Result<_, carom::Error>> = match carom::Lesson::parse("a.md", &String::from_iter(letters)) {
            Ok(lesson) => {
                lesson.figure_names().map(|name| lesson.figure(name)?.render(120, 80, carom::Theme::Light)).collect()
            }
            Err(error) => vec![Err(error)],
        };
        for error in drawn.into_iter().filter_map(Result::err).map(|error| error.to_string()) {
            prop_assert!(error.contains("a.md") && !error.contains("NaN"), "{error}");
        }
    }
}
