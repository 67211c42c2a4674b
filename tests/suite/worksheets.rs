//! The versions of a worksheet.

use std::collections::BTreeSet;
use std::fs;

use crate::{carom, project};

fn worksheet(lesson: &str, options: &str) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.md"), lesson).unwrap();
    let command = format!("handout a.md -o a.html --questions-only --key {options}");
    let ran = carom(
        folder.path(),
        &command.split_whitespace().collect::<Vec<_>>(),
    );
    fs::read_to_string(folder.path().join("a.html")).map_err(|_| ran.err)
}

fn each<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start)
        .skip(1)
        .map(|it| it.split(end).next().unwrap())
        .collect()
}

fn key(page: &str) -> Vec<&str> {
    each(
        page.split_once("Answer key").unwrap().1,
        "<strong>",
        "</strong>",
    )
}

/// Teachers have printed these.
#[test]
fn a_seed_gives_the_numbers_that_it_always_has() {
    let lesson = fs::read_to_string(project().join("tests/formats/lessons-1/spring.md")).unwrap();
    for shuffle in ["", "--shuffle"] {
        let page = worksheet(&lesson, &format!("--variants 4 --seed 7 {shuffle}")).unwrap();
        assert_eq!(key(&page), ["10 N", "8 N", "10 N", "18 N"]);
    }
}

#[test]
fn each_version_has_its_own_order_of_options_and_its_key_follows() {
    let lesson = "# T\n```question q\nask(\"?\")\noption(\"@x\", correct: true)\noption(\"@y\")\noption(\"@z\")\n```\n";
    let orders = |page: &str| -> Vec<String> {
        let sheets = page
            .split_once("<main>")
            .unwrap()
            .1
            .split_once("Answer key")
            .unwrap()
            .0;
        each(sheets, "@", "<")
            .chunks(3)
            .map(<[&str]>::concat)
            .collect()
    };
    assert_eq!(
        orders(&worksheet(lesson, "--variants 2").unwrap()),
        ["xyz", "xyz"]
    );

    let pinned = lesson.replace("\"@z\"", "\"@z\", stays: true");
    let pinned = orders(&worksheet(&pinned, "--variants 4 --shuffle").unwrap());
    assert_eq!(
        BTreeSet::from_iter(pinned),
        ["xyz".into(), "yxz".into()].into()
    );

    let page = worksheet(lesson, "--variants 6 --shuffle").unwrap();
    assert_eq!(BTreeSet::from_iter(orders(&page)).len(), 6);
    for (order, key) in orders(&page).iter().zip(key(&page)) {
        assert_eq!(
            key,
            format!("({}) @x", ["a", "b", "c"][order.find('x').unwrap()])
        );
    }
    assert_eq!(
        orders(&worksheet(lesson, "--seed 4 --shuffle").unwrap())[0],
        orders(&page)[3]
    );
}

#[test]
fn a_diagram_matches_its_numbers_and_a_require_rules_versions_out() {
    let lesson = "# T\n```figure f\nx = vary(3, min: 1, max: 6)\nrequire(x != 4, \"No.\")\nalt(\"@`= x, 0`@\")\nmarker((x, 0))\n```\n\
        ```question q\nrequire(x != 5, \"No.\")\nask(\"?\")\nanswer(x)\n```\n";
    let page = worksheet(lesson, "--variants 30").unwrap();
    assert_eq!(each(&page, "<title>@", "@"), key(&page));
    assert_eq!(BTreeSet::from_iter(key(&page)), ["1", "2", "3", "6"].into());

    let hopeless = "# T\n```question q\nx = vary(3, min: 5, max: 6)\nrequire(x < 4, \"No.\")\nask(\"?\")\nanswer(x)\n```\n";
    assert!(
        worksheet(hopeless, "--variants 2")
            .unwrap_err()
            .contains("rules out every version")
    );
}
