//! The shape of the program: imports run one way, and each world keeps to its own folder.

use crate::imports::{Graph, Sources, graph, read_sources, rings};
use crate::project;

/// A module may use only those in the rows above its own.
const ROWS: &[&[&str]] = &[
    &["geometry", "script", "figure"],
    &["physics", "render"],
    &["scene"],
    &["builtins"],
    &["worlds"],
    &["lesson"],
    &["session"],
    &["export"],
    &["snapshot", "site"],
    &["app", "api"],
    &["cli"],
    &["lib", "main"],
];

/// The one file that may name every world.
const LIST_OF_WORLDS: &str = "worlds/mod.rs";

fn module(file: &str) -> &str {
    file.split(['/', '.']).next().unwrap()
}

fn row(file: &str) -> usize {
    let row = ROWS.iter().position(|row| row.contains(&module(file)));
    row.unwrap_or_else(|| panic!("{file} has no row"))
}

/// The world that a file belongs to, as its engine or as its folder.
fn world(file: &str) -> Option<&str> {
    match file.split('/').collect::<Vec<_>>()[..] {
        ["worlds", "common" | "tests", ..] | ["physics", "crowd" | "flat", ..] => None,
        ["physics" | "worlds", name, _, ..] => Some(name),
        _ => None,
    }
}

fn is_test(file: &str) -> bool {
    file.contains("tests")
}

/// Each use that goes against the rows, or into another world.
fn breaches(graph: &Graph) -> Vec<String> {
    let mut found = Vec::new();
    for (file, used) in graph {
        for used in used {
            let is_downward = module(file) != module(used) && row(used) >= row(file);
            let is_in_another_world = world(used).is_some() && world(used) != world(file);
            let may_name_worlds =
                is_test(file) || (file == LIST_OF_WORLDS && module(used) == "worlds");
            if is_downward || (is_in_another_world && !may_name_worlds) {
                found.push(format!("{file} uses {used}"));
            }
        }
    }
    found
}

fn sources() -> Sources {
    read_sources(&project().join("src"))
}

#[test]
fn imports_run_one_way_and_never_into_another_world() {
    assert_eq!(breaches(&graph(&sources())), [""; 0]);
}

#[test]
fn no_files_form_a_ring() {
    let rings = rings(&graph(&sources()));
    assert!(rings.is_empty(), "{rings:#?}");
}

#[test]
fn only_a_worlds_own_files_have_its_name_and_only_the_views_have_egui() {
    let sources = sources();
    let worlds: Vec<&str> = sources.keys().filter_map(|file| world(file)).collect();
    assert!(worlds.contains(&"arena") && worlds.contains(&"toy"));
    for (file, code) in sources.iter().filter(|(file, _)| !is_test(file)) {
        let code = code.split("mod tests {").next().unwrap();
        for &name in worlds.iter().filter(|&&name| world(file) != Some(name)) {
            assert!(
                !code.contains(&format!("\"{name}\"")),
                "{file} names {name}"
            );
        }
        for view in ["egui::", "eframe::", "web_sys::"] {
            assert!(
                module(file) == "app" || !code.contains(view),
                "{file} uses {view}"
            );
        }
    }
}

#[test]
fn the_checks_see_each_way_of_going_wrong() {
    let with = |file: &str, code: &str| {
        let mut sources: Sources = [
            ("lib.rs", "pub use lesson::Error;"),
            ("lesson/mod.rs", "pub struct Error;"),
            ("physics/mod.rs", ""),
            ("physics/arena/mod.rs", "pub struct Arena;"),
            ("scene/mod.rs", "pub use live::Scene;"),
            ("scene/live.rs", "use super::log::Log;"),
            ("scene/log.rs", "pub struct Log;"),
        ]
        .map(|(file, code)| (file.into(), code.into()))
        .into();
        sources.insert(file.into(), code.into());
        graph(&sources)
    };
    let sound = with("lesson/mod.rs", "use crate::scene::Scene;");
    assert!(breaches(&sound).is_empty() && rings(&sound).is_empty());
    for code in [
        "use crate::{lesson::Error};",
        "use crate::Error;",
        "fn f() { super::super::lesson::open(); }",
        "fn f() { dbg!(crate::lesson::open()); }",
    ] {
        assert_eq!(
            breaches(&with("scene/log.rs", code)),
            ["scene/log.rs uses lesson/mod.rs"],
            "{code}"
        );
    }
    let engine = with("scene/log.rs", "use crate::physics::arena::Arena;");
    assert_eq!(
        breaches(&engine),
        ["scene/log.rs uses physics/arena/mod.rs"]
    );
    // The ring runs through a re-export.
    assert_eq!(rings(&with("scene/log.rs", "use super::Scene;")).len(), 1);
}
