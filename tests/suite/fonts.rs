//! A lesson's own fonts. `strokes.ttf` has three Chinese numerals, made of rectangles.

use std::fs;

use tempfile::TempDir;

use crate::{carom, project};

fn folder(fonts: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(
        project().join("tests/lessons/strokes.ttf"),
        folder.path().join("strokes.ttf"),
    )
    .unwrap();
    fs::write(folder.path().join("bad.ttf"), "not a font").unwrap();
    let figure =
        "alt(\"A\")\nview(x: [-2, 2], y: [-1, 1], grid: \"none\")\ntext((0, 0), \"一一一\")";
    let lesson =
        format!("---\nlang: zh\nfonts: [{fonts}]\n---\n# 十二\n\n```figure f\n{figure}\n```\n");
    fs::write(folder.path().join("a.md"), lesson).unwrap();
    folder
}

#[test]
fn a_named_font_is_used_in_pictures_handouts_and_sites() {
    let folder = folder("strokes.ttf");
    let run = |command: &str| carom(folder.path(), &command.split(' ').collect::<Vec<_>>());
    let read = |file: &str| fs::read_to_string(folder.path().join(file)).unwrap();
    assert_eq!(run("check a.md").out, "0 faults in 1 lesson\n");

    // 一 is one level stroke, where a missing letter would be a box.
    run("render a.md#f -o a.png");
    let picture = image::open(folder.path().join("a.png"))
        .unwrap()
        .into_luma8();
    let inked: Vec<_> = picture
        .enumerate_pixels()
        .filter(|(.., it)| it.0[0] < 160)
        .collect();
    let (width, height) = (inked.iter().map(|it| it.0), inked.iter().map(|it| it.1));
    assert!(width.clone().max().unwrap() - width.min().unwrap() > 60);
    assert!(height.clone().max().unwrap() - height.min().unwrap() < 4);

    run("handout a.md -o a.html");
    assert!(
        read("a.html").contains("<html lang=\"zh\">")
            && read("a.html").contains("src: url(data:font/sfnt")
    );
    assert_eq!(run("site a.md -o site").status, 0);
    assert!(read("site/a.html").contains("<article lang=\"zh\""));
    assert_eq!(
        fs::read_dir(folder.path().join("site/carom/fonts"))
            .unwrap()
            .count(),
        1
    );
}

#[test]
fn a_font_that_cannot_be_used_is_named_with_the_cause() {
    for (fonts, cause) in [
        ("", "fonts: [my-font.ttf]"),
        ("gone.ttf", "gone.ttf"),
        ("bad.ttf", "not a TrueType or OpenType font"),
        ("../strokes.ttf", "inside the lesson's folder"),
    ] {
        let ran = carom(folder(fonts).path(), &["check", "a.md"]);
        assert!(
            ran.status == 1 && ran.out.contains(cause),
            "{fonts}: {}",
            ran.out
        );
    }
}
