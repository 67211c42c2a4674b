use std::path::Path;
use std::sync::Arc;

use super::decode::decode;
use super::model::id_of;
use super::{Block, Content, Destination, Lesson, OpenLesson, course};

use crate::figure::layout;
use crate::scene::{Edit, Tick};

const EXAMPLE: &str = include_str!("../../tests/lessons/reflection.md");

fn open(text: &str) -> OpenLesson {
    OpenLesson::new(Arc::new(Lesson::parse("test.md", text).unwrap()))
}

fn lives(open: &OpenLesson) -> Vec<String> {
    let shown = |live| {
        open.live_text(live)
            .map_or_else(|error| format!("{error:?}"), |text| text.to_string())
    };
    (0..open.lesson.lives.len()).map(shown).collect()
}

#[test]
fn every_lesson_file_is_in_the_course() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/lessons")).unwrap();
    let mut files: Vec<String> = folder
        .map(|entry| format!("lessons/{}", entry.unwrap().file_name().display()))
        .collect();
    files.sort();
    assert_eq!(
        files,
        course::FILES
            .iter()
            .map(|file| file.name)
            .collect::<Vec<_>>()
    );
}

#[test]
fn every_world_has_a_later_state() {
    for lesson in course::course().unwrap() {
        for (index, figure) in lesson.figures.iter().enumerate() {
            let mut scene = lesson.scene(index).unwrap();

            let states = scene.states().len();
            let has_world = !scene.worlds().is_empty();
            let is_later =
                |state| scene.apply(Edit::State(state)).is_ok() && scene.tick() > Tick::ZERO;
            assert!(!has_world || (0..states).any(is_later), "{}", figure.name);
        }
    }
}

#[test]
fn the_example_reads_the_same_however_it_was_saved() {
    let facts = |bytes: &[u8]| {
        let open = open(&decode(bytes).unwrap().text);
        let prompts =
            [0, 1].map(|question| std::mem::discriminant(&open.question(question).unwrap().task));
        let (figure, size) = (open.scene(0).unwrap().figure(), (720.0, 400.0).into());
        let picture = layout::whole(
            figure,
            size,
            layout::Room::of(figure, size),
            Default::default(),
        );
        (open.lesson.title.clone(), lives(&open), prompts, picture)
    };
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{EXAMPLE}")
            .encode_utf16()
            .flat_map(unit)
            .collect()
    };
    let processed = EXAMPLE
        .replace("(\"", "(“")
        .replace(" \"", " “")
        .replace('"', "”")
        .replace("(-", "(−")
        .replace("# ", "#\u{a0}")
        .replace("```figure ", "```figure\u{a0}")
        .replace(" = ", "\u{a0}= ");
    let variants: [Vec<u8>; 7] = [
        format!("\u{feff}{}", EXAMPLE.replace('\n', "\r\n")).into(),
        EXAMPLE.replace("\n  ", "\n\t").into(),
        format!("---\ntitle: Other\n# comment\n---\n{EXAMPLE}").into(),
        EXAMPLE
            .replace("```figure", "```Figure")
            .replace("```question", "``` QUESTION")
            .into(),
        processed.into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    let clean = facts(EXAMPLE.as_bytes());
    for (index, variant) in variants.iter().enumerate() {
        assert!(facts(variant) == clean, "variant {index}");
    }
    assert!(
        decode(b"# Caf\xe9")
            .unwrap_err()
            .to_string()
            .contains("encoding")
    );
    assert!(
        Lesson::parse("big.md", &"a".repeat(5 << 20))
            .unwrap_err()
            .to_string()
            .contains("4 MB")
    );
    assert!(
        Lesson::parse("deep.md", &">".repeat(1_000_000))
            .unwrap_err()
            .to_string()
            .contains("nested")
    );
}

#[test]
fn prose_finds_the_nearest_figure_of_its_section_then_the_others() {
    let figure =
        |name: &str, x: u32| format!("\n```figure {name}\nx = slider({x})\n{name}_only = 9\n```\n");
    let text = format!(
        "# T\n## A\n`= x`{}`= x` `= a_only`{}text\n\n`= x`\n## B\n`= x` `= a.x` $\\val{{7}}$\n\ntext\n\ntext{}",
        figure("a", 1),
        figure("b", 2),
        figure("c", 3)
    );
    let mut open = open(&text);
    assert_eq!(
        lives(&open),
        ["1.00", "2.00", "9.00", "2.00", "3.00", "1.00", "{7.00}"]
    );
    open.scene_mut(0)
        .unwrap()
        .apply(Edit::Set([("x".into(), 0.5.into())].into()))
        .unwrap();
    assert_eq!(lives(&open)[5], "0.50");
}

#[test]
fn links_are_ties_where_they_name_a_mark_and_never_run_anything() {
    let open = open(
        "[a](#dot) [b](#else) [c](https://example.org) [d](file:///x)\n```figure f\ndot = marker((0, 0))\n```",
    );
    let [tie, heading, web, other] = open
        .lesson
        .links
        .iter()
        .map(|link| &link.to)
        .collect::<Vec<_>>()[..]
    else {
        panic!()
    };
    assert_eq!(
        *tie,
        Destination::Tie {
            figure: 0,
            name: "dot".into()
        }
    );
    assert_eq!(
        *heading,
        Destination::Place {
            lesson: None,
            anchor: Some("else".into())
        }
    );
    assert!(matches!(
        (web, other),
        (Destination::Web(_), Destination::Place { .. })
    ));
}

#[test]
fn errors_keep_their_place_inside_lists_and_after_front_matter() {
    let open = open(
        "---\na: b\n---\n- item\n\n  ```figure f\n  x = 1\n  y = nope\n  ```\n\nSee `= 1 +* 2` and `== 3`.\n```figure g\n```",
    );
    assert!(
        open.scene(0)
            .unwrap_err()
            .to_string()
            .contains("test.md:8:7")
    );
    assert!(lives(&open)[0].contains("test.md:11:11"));
    let Block::Paragraph(inlines) = &open.lesson.blocks[1] else {
        panic!()
    };
    assert_eq!(inlines[3].content, Content::Code("== 3".into()));
}

#[test]
fn a_question_must_be_of_one_kind() {
    for (code, words) in [
        ("answer(1)", "starts with `ask"),
        ("ask(\"?\")", "some `answer` lines"),
        ("ask(\"?\")\nanswer(1)\ngoal(true)", "some `answer` lines"),
        ("ask(\"?\")\noption(\"a\")", "correct"),
        ("ask(\"?\")\ngoal(true)\nhint(1, \"h\")", "`hint` goes with"),
        ("ask(\"?\")\nmarker((0, 0))", "figure block"),
    ] {
        let error = open(&format!("```question q\n{code}\n```"))
            .question(0)
            .unwrap_err()
            .own()
            .unwrap();
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn ids_drop_the_number_in_front() {
    for (file, id) in [
        ("a/04-circle-polygon.md", "circle-polygon"),
        ("1. Intro.md", "Intro"),
        ("3d.md", "3d"),
        ("12.md", "12"),
        ("...md", "lesson"),
    ] {
        assert_eq!(id_of(Path::new(file)), id);
    }
}

#[test]
fn every_level_starts_unsolved_and_its_stored_solution_wins_within_par() {
    let lesson = course::built_in("infinite-loop").unwrap().unwrap();
    let levels: Vec<usize> = (0..lesson.figures.len())
        .filter(|&figure| lesson.is_level(figure))
        .collect();
    assert!(levels.len() >= 10);
    for figure in levels {
        let mut scene = lesson.scene(figure).unwrap();
        scene
            .apply(Edit::Seek(Tick::from_seconds(5.0).unwrap()))
            .unwrap();
        assert_eq!(
            scene.standing().unwrap().outcome,
            crate::scene::Outcome::Playing
        );
        scene.apply(Edit::State(0)).unwrap();
        let standing = scene.standing().unwrap();
        let is_won = matches!(standing.outcome, crate::scene::Outcome::Won);
        assert!(
            is_won && standing.par.is_none_or(|par| standing.moves <= par),
            "{}: {standing:?}",
            lesson.figures[figure].name
        );
    }
}
