//! `carom site`: what it writes, and what it leaves alone. The browser's side is tested in `web/tests`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{Ran, carom, lesson_with, project};

const FIGURE: &str = "alt(\"A dot.\")\np = point(0, 0)";

/// A folder `term` with two lessons.
fn classroom() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("term")).unwrap();
    fs::write(folder.path().join("term/1-dots.md"), lesson_with(FIGURE)).unwrap();
    let sums = "# Sums\n\nSee [dots](1-dots.md#f), $x^2$ and ![A photo](photo.jpg).\n";
    fs::write(folder.path().join("term/2-sums.md"), sums).unwrap();
    fs::copy(
        project().join("tests/lessons/photo.jpg"),
        folder.path().join("term/photo.jpg"),
    )
    .unwrap();
    folder
}

fn build(folder: &Path, options: &[&str]) -> Ran {
    let words = [&["site", "term", "-o", "out"], options].concat();
    carom(folder, &words)
}

fn read(folder: &Path, file: &str) -> String {
    fs::read_to_string(folder.join("out").join(file)).unwrap()
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    let mut all: Vec<_> = paths
        .flat_map(|it| if it.is_dir() { files(&it) } else { vec![it] })
        .collect();
    all.sort();
    all
}

fn fake_runtime(folder: &Path, version: &str) {
    fs::create_dir_all(folder.join("rt")).unwrap();
    let index = serde_json::json!({ "version": version, "files": ["carom_bg.wasm", "page.js"] });
    fs::write(folder.join("rt/runtime.json"), index.to_string()).unwrap();
    fs::write(folder.join("rt/carom_bg.wasm"), b"\0asm").unwrap();
    fs::write(folder.join("rt/page.js"), "").unwrap();
}

#[test]
fn a_folder_becomes_pages_of_text_that_name_only_files_of_the_site() {
    let folder = classroom();
    let folder = folder.path();
    fake_runtime(folder, env!("CARGO_PKG_VERSION"));
    let ran = build(folder, &["--title", "Year <9>", "--runtime", "rt"]);
    assert_eq!((ran.status, &*ran.out, &*ran.err), (0, "out\n", ""));

    let sums = read(folder, "sums.html");
    for piece in [
        "<title>Sums – Year &lt;9&gt;</title>",
        "<msup><mi>x</mi><mn>2</mn></msup>",
        "href=\"./dots.html#f\"",
    ] {
        assert!(sums.contains(piece), "{piece}");
    }
    assert!(read(folder, "dots.html").contains("alt=\"A dot.\""));
    assert!(!read(folder, "index.html").contains("Euler"));
    for page in ["index.html", "dots.html", "sums.html"] {
        let html = read(folder, page);
        let addresses = ["href=\"", "src=\"", "srcset=\""]
            .into_iter()
            .flat_map(|it| html.split(it).skip(1));
        for address in addresses.filter_map(|it| it.split(['"', '#']).next()) {
            assert!(
                address.ends_with("early.js") || folder.join("out").join(address).exists(),
                "{address}"
            );
        }
    }
}

#[test]
fn no_file_of_a_site_says_where_its_lessons_were() {
    let folder = classroom();
    let secret = folder.path().to_str().unwrap();
    let ran = carom(
        folder.path(),
        &["site", &format!("{secret}/term"), "-o", "out"],
    );
    assert_eq!(ran.status, 0, "{}", ran.err);
    for file in files(&folder.path().join("out")) {
        assert!(
            !String::from_utf8_lossy(&fs::read(&file).unwrap()).contains(secret),
            "{file:?}"
        );
    }
}

#[test]
fn with_no_runtime_it_has_no_script_and_says_how_to_get_one() {
    let folder = classroom();
    let folder = folder.path();
    // A runtime may have been built beside the program under test.
    let alone = folder.join(Path::new(env!("CARGO_BIN_EXE_carom")).file_name().unwrap());
    let program = env!("CARGO_BIN_EXE_carom");
    fs::hard_link(program, &alone)
        .or_else(|_| fs::copy(program, &alone).map(drop))
        .unwrap();
    let mut command = assert_cmd::Command::new(alone);
    let output = command
        .current_dir(folder)
        .args(["site", "term", "-o", "out"])
        .output()
        .unwrap();
    assert!(
        output.status.success() && String::from_utf8_lossy(&output.stderr).contains("--runtime")
    );
    assert!(
        !read(folder, "dots.html").contains("<script")
            && read(folder, "dots.html").contains("<picture")
    );
}

#[test]
fn a_runtime_that_is_missing_or_of_another_version_is_refused() {
    let folder = classroom();
    let folder = folder.path();
    assert!(
        build(folder, &["--runtime", "term"])
            .err
            .contains("is not carom's runtime")
    );
    fake_runtime(folder, "0.0.1");
    let ran = build(folder, &["--runtime", "rt"]);
    assert!(
        ran.status == 2 && ran.err.contains("is for carom 0.0.1"),
        "{}",
        ran.err
    );
    assert!(!folder.join("out").exists());
}

#[test]
fn a_rebuild_removes_only_what_carom_wrote() {
    let folder = classroom();
    let folder = folder.path();
    build(folder, &[]);
    for own in [
        "CNAME",
        "carom/notes.txt",
        "lessons/list.txt",
        "handouts/dots.html",
    ] {
        fs::write(folder.join("out").join(own), "mine").unwrap();
    }
    fs::remove_file(folder.join("term/1-dots.md")).unwrap();
    let ran = build(folder, &[]);
    assert!(
        ran.status == 0
            && ran
                .err
                .contains("links to `dots`, which is not on this site"),
        "{}",
        ran.err
    );
    assert!(!folder.join("out/dots.html").exists() && !folder.join("out/carom/stills").exists());
    for own in [
        "CNAME",
        "carom/notes.txt",
        "lessons/list.txt",
        "handouts/dots.html",
    ] {
        assert_eq!(read(folder, own), "mine");
    }
}

#[test]
fn a_file_of_the_teachers_is_never_replaced() {
    let folder = classroom();
    let folder = folder.path();
    fs::create_dir(folder.join("out")).unwrap();
    fs::write(folder.join("out/sums.html"), "mine").unwrap();
    let ran = build(folder, &[]);
    assert!(
        ran.status == 2 && ran.err.contains("sums.html is not as carom wrote it"),
        "{}",
        ran.err
    );
    assert_eq!(files(&folder.join("out")), [folder.join("out/sums.html")]);
}

#[test]
fn a_record_cannot_lead_out_of_its_folder() {
    let folder = classroom();
    let folder = folder.path();
    build(folder, &[]);
    let record = read(folder, ".carom-site.json").replace("\"dots.html\"", "\"../dots.html\"");
    fs::write(folder.join("out/.carom-site.json"), record).unwrap();
    fs::rename(folder.join("out/dots.html"), folder.join("dots.html")).unwrap();
    assert_eq!(build(folder, &[]).status, 2);
    assert!(folder.join("dots.html").exists());
}

#[test]
fn a_site_of_each_earlier_kind_is_taken_over() {
    let folder = classroom();
    let folder = folder.path();
    let out = folder.join("out");
    fs::create_dir_all(out.join("handouts")).unwrap();
    for file in [
        "index.html",
        "carom.js",
        "carom_bg.wasm",
        "page.js",
        "handouts/dots.html",
    ] {
        fs::write(out.join(file), "all one canvas").unwrap();
    }
    assert_eq!(build(folder, &[]).status, 0);
    assert!(
        !out.join("carom_bg.wasm").exists()
            && read(folder, "handouts/dots.html").contains("A dot.")
    );

    fs::remove_dir_all(&out).unwrap();
    fs::create_dir(&out).unwrap();
    fs::copy(
        project().join("tests/formats/site-1.json"),
        out.join(".carom-site.json"),
    )
    .unwrap();
    for file in ["index.html", "gone.html"] {
        fs::write(out.join(file), "a").unwrap();
    }
    assert_eq!(build(folder, &[]).status, 0);
    assert!(!out.join("gone.html").exists() && read(folder, "index.html").contains("Sums"));
}

#[test]
fn a_bad_figure_is_named_and_the_rest_is_published() {
    let folder = classroom();
    let folder = folder.path();
    fs::write(
        folder.join("term/1-dots.md"),
        lesson_with("p = poynt(0, 0)"),
    )
    .unwrap();
    fs::write(
        folder.join("term/Index.md"),
        "# Welcome\n\nGet [the sheet](sheet.pdf).\n",
    )
    .unwrap();
    let ran = build(folder, &[]);
    assert!(
        ran.status == 2 && ran.err.contains("1-dots.md:4:5") && ran.err.contains("copy it to"),
        "{}",
        ran.err
    );
    assert!(
        read(folder, "dots.html").contains("has an error")
            && read(folder, "sums.html").contains("<img")
    );
    assert!(read(folder, "index.html").contains("href=\"./lessons/sheet.pdf\""));
}
