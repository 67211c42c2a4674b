//! `carom quiz`, read as Moodle's importer reads it.

use std::fs;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use roxmltree::{Document, Node};

use crate::{Ran, carom};

fn quiz(lesson: &str, options: &[&str]) -> (Ran, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.md"), lesson).unwrap();
    let ran = carom(
        folder.path(),
        &[&["quiz", "a.md", "-o", "a.xml"], options].concat(),
    );
    (
        ran,
        fs::read_to_string(folder.path().join("a.xml")).unwrap_or_default(),
    )
}

fn questions<'a>(xml: &'a Document<'_>, kind: &str) -> Vec<Node<'a, 'a>> {
    xml.descendants()
        .filter(|it| it.has_tag_name("question") && it.attribute("type") == Some(kind))
        .collect()
}

fn text<'a>(node: Node<'a, 'a>, path: &[&str]) -> &'a str {
    let child = |node: Node<'a, 'a>, name: &&str| {
        node.children().find(|it| it.has_tag_name(*name)).unwrap()
    };
    path.iter().fold(node, child).text().unwrap_or_default()
}

fn answers<'a>(question: Node<'a, 'a>) -> Vec<Node<'a, 'a>> {
    question
        .children()
        .filter(|it| it.has_tag_name("answer"))
        .collect()
}

#[test]
fn each_version_has_its_own_picture_answer_and_hint_in_one_category() {
    let lesson = "# A/B\n```figure f\nalt(\"A dot\")\nview(x: [0, 99], y: [-9, 9])\nx = vary(3, min: 2, max: 90)\nmarker((x, 0))\n```\n\
        ```question twice\nask(\"Double $x < 99$, which is `= x, 0`.\")\nanswer(2 * x, within: 0.5, unit: \"m\")\nhint(x, \"That is once.\")\n```\n";
    let (ran, xml) = quiz(lesson, &["--variants", "3"]);
    assert_eq!((ran.status, &*ran.err), (0, ""));
    let xml = Document::parse(&xml).unwrap();
    let [category] = questions(&xml, "category")[..] else {
        panic!()
    };
    assert_eq!(
        text(category, &["category", "text"]),
        "$course$/top/A//B/twice"
    );

    let mut pictures = Vec::new();
    for question in questions(&xml, "numerical") {
        let [right, slip] = answers(question)[..] else {
            panic!()
        };
        let x: f64 = text(slip, &["text"]).parse().unwrap();
        let words = text(question, &["questiontext", "text"]);
        assert!(
            words.contains(&format!(r"Double \(x &#60; 99\), which is {x}.")),
            "{words}"
        );
        assert!(words.contains(r#"<img src="@@PLUGINFILE@@/figure.png" alt="A dot""#));
        assert_eq!(text(right, &["text"]).parse(), Ok(2.0 * x));
        assert_eq!(
            (right.attribute("fraction"), text(right, &["tolerance"])),
            (Some("100"), "0.5")
        );
        assert_eq!(
            (
                slip.attribute("fraction"),
                text(slip, &["feedback", "text"])
            ),
            (Some("0"), "That is once.")
        );
        let png = STANDARD
            .decode(text(question, &["questiontext", "file"]))
            .unwrap();
        pictures.push(image::load_from_memory(&png).unwrap());
    }
    assert!(pictures.len() == 3 && pictures[0] != pictures[1]);
}

#[test]
fn parts_are_cloze_and_choices_are_multichoice_and_goals_are_named() {
    let lesson = "# T\n```figure f\np = point(0, 0)\n```\n\
        ```question parts\nask(\"Not {1:NUMERICAL:=7}.\")\nanswer((1, -2), within: 0.1)\nanswer(3, within: 0)\nhint(4, \"No ~ #1 }\")\n```\n\
        ```question pick\nask(\"Which?\")\noption(\"<b>\", why: \"No.\")\noption(\"$5 & $6\", correct: true)\n```\n\
        ```question go\nask(\"Go.\")\ngoal(p.x > 1)\nsolution(p: (2, 0))\n```\n";
    let (ran, xml) = quiz(lesson, &["--shuffle"]);
    assert!(
        ran.status == 0 && ran.err.contains("Left out a#go: it is a goal"),
        "{}",
        ran.err
    );
    let xml = Document::parse(&xml).unwrap();

    let words = text(questions(&xml, "cloze")[0], &["questiontext", "text"]);
    let blanks: Vec<&str> = words
        .split("{1:NUMERICAL:")
        .skip(1)
        .map(|it| it.split('}').next().unwrap())
        .collect();
    assert_eq!(blanks[..2], ["=1:0.1", "=-2:0.1"]);
    assert!(
        blanks.len() == 3 && blanks[2].starts_with("=3:0~") && blanks[2].matches('~').count() == 1,
        "{words}"
    );

    let choice = questions(&xml, "multichoice")[0];
    let options = answers(choice);
    assert_eq!(text(choice, &["shuffleanswers"]), "true");
    assert_eq!(
        (
            options[0].attribute("fraction"),
            text(options[0], &["text"])
        ),
        (Some("0"), "&#60;b&#62;")
    );
    assert_eq!(options[1].attribute("fraction"), Some("100"));
}

#[test]
fn a_lesson_with_nothing_for_moodle_writes_no_file() {
    let (ran, xml) = quiz("# T\n", &[]);
    assert!(ran.status == 2 && ran.err.contains("no question") && xml.is_empty());
}
