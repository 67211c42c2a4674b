//! Tests of the public API and the commands. They are one program, so that they link once.

mod arena;
mod authoring;
mod cases;
mod charts;
mod commands;
mod crowds;
#[cfg(unix)]
mod exercises;
mod exports;
mod folders;
mod fonts;
mod formats;
mod geometry;
mod images;
mod imports;
mod layers;
mod links;
mod locks;
mod marks;
mod motion;
mod paddles;
mod pairs;
mod planet;
mod quizzes;
mod rigid;
mod sites;
mod slides;
mod snapshots;
#[cfg(unix)]
mod starters;
mod takeaways;
mod track;
mod worksheets;

use std::path::Path;

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run, and no files left behind. `CAROM_THOROUGH=100` runs a hundred times as many.
fn seeded(cases: u32) -> Config {
    let cases = cases * std::env::var("CAROM_THOROUGH").map_or(1, |times| times.parse().unwrap());
    Config {
        cases,
        rng_seed: RngSeed::Fixed(0xca40),
        failure_persistence: None,
        max_global_rejects: cases,
        ..Config::default()
    }
}

/// What a run of the command left behind.
struct Ran {
    status: i32,
    out: String,
    err: String,
}

/// Runs `carom` in `folder` with no display.
fn carom_with_input(folder: &Path, arguments: &[&str], input: &str) -> Ran {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_carom"));
    command
        .current_dir(folder)
        .args(arguments)
        .write_stdin(input);
    let output = command
        .env_remove("CAROM_SITE")
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

fn carom(folder: &Path, arguments: &[&str]) -> Ran {
    carom_with_input(folder, arguments, "")
}

fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// A lesson with one figure, called `f`.
fn lesson_with(code: &str) -> String {
    format!("# Test\n\n```figure f\n{code}\n```\n")
}

/// Programs may rely on these, though no signature mentions them.
#[test]
fn public_types_keep_their_auto_traits() {
    fn shareable<T: Send + Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe>() {}
    fn sendable<T: Send>() {}
    shareable::<carom::Error>();
    shareable::<carom::Lesson>();
    shareable::<carom::Image>();
    shareable::<carom::Comparison>();
    sendable::<carom::Figure>();
}
