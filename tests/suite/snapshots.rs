//! The course against its baselines, and the `snapshot` command itself.

use std::fs;
use std::path::Path;

use crate::{carom, lesson_with, project};

const FALL: &str =
    "view(x: [-4, 4], y: [-6, 1])\nmotion()\nparticle((0, 0), acceleration: (0, -10))\nstate(\"later\", time: 1)";

#[test]
fn the_course_matches_its_baselines() {
    let ran = carom(project(), &["snapshot", "test"]);
    assert_eq!(ran.status, 0, "{}{}", ran.out, ran.err);
}

fn accepted(code: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), code);
    assert_eq!(carom(folder.path(), &["snapshot", "accept", "mine.md"]).status, 0);
    folder
}

fn write(folder: &Path, code: &str) {
    fs::write(folder.join("mine.md"), lesson_with(code)).unwrap();
}

#[test]
fn changed_physics_fails_the_later_state_until_it_is_accepted() {
    let folder = accepted(FALL);
    let (folder, baseline) = (folder.path(), folder.path().join("snapshots/mine/f.later.png"));
    assert_eq!(carom(folder, &["snapshot", "test", "mine.md"]).out, "2 passed, 0 failed\n");
    let before = fs::read(&baseline).unwrap();
    write(folder, &FALL.replace("-10", "-9.99"));
    let ran = carom(folder, &["snapshot", "test", "mine.md"]);
    assert!(
        ran.status == 1 && ran.out.contains("f.later.png: changed") && ran.out.contains("1 passed, 1 failed"),
        "{}",
        ran.out
    );
    assert!(fs::read(&baseline).unwrap() == before);
    assert!(carom(folder, &["snapshot", "accept", "mine.md"]).out.ends_with("1 written, 1 unchanged\n"));
    assert_eq!(carom(folder, &["snapshot", "test", "mine.md"]).status, 0);
}

#[test]
fn missing_damaged_and_resized_baselines_fail() {
    let folder = accepted(&format!("{FALL}\nstate(\"third\")"));
    let file = |name| folder.path().join("snapshots/mine").join(name);
    fs::remove_file(file("f.png")).unwrap();
    fs::write(file("f.later.png"), &fs::read(file("f.later.png")).unwrap()[..200]).unwrap();
    image::RgbImage::new(4, 4).save(file("f.third.png")).unwrap();
    let ran = carom(folder.path(), &["snapshot", "test", "mine.md"]);
    assert_eq!(ran.status, 1);
    for verdict in ["f.png: missing", "f.later.png: damaged", "f.third.png: resized"] {
        assert!(ran.out.contains(verdict), "{}", ran.out);
    }
}

#[test]
fn prune_removes_only_its_own_orphans_within_the_target() {
    let folder = accepted(FALL);
    let (folder, file) = (folder.path(), |name| folder.path().join("snapshots").join(name));
    assert_eq!(carom(folder, &["snapshot", "accept", "euler#step"]).status, 0);
    image::RgbImage::new(4, 4).save(file("mine/holiday.png")).unwrap();

    write(folder, "oops(");
    assert_eq!(carom(folder, &["snapshot", "prune", "mine.md"]).out, "0 removed\n");
    write(folder, &FALL.replace("later", "renamed"));
    assert!(carom(folder, &["snapshot", "test", "mine.md"]).out.contains("f.later.png: orphaned"));
    assert!(carom(folder, &["snapshot", "prune", "."]).out.ends_with("\n1 removed\n"));
    assert!(!file("mine/f.later.png").exists());
    assert!(["mine/f.png", "mine/holiday.png", "euler/step.png"].into_iter().all(|name| file(name).exists()));
}
