//! What makes each engine playable: its calls, fields, drawing, actions and tools.
//!
//! Each world has a folder here and a line in [`WORLDS`]. Nothing else in carom names it.

mod arena;
mod common;
mod motion;
mod planet;
mod rigid;
mod simulate;

#[cfg(test)]
mod tests;
#[cfg(test)]
mod toy;
mod track;

use std::sync::LazyLock;

use common::Folder;
pub use common::{Desk, Draft, Glance, Input, Tool, Touch, offer};

use crate::builtins::{self, Table};
use crate::scene::Language;

const WORLDS: &[Folder] = &[
    motion::FOLDER,
    arena::FOLDER,
    planet::FOLDER,
    track::FOLDER,
    rigid::FOLDER,
    simulate::FOLDER,
    #[cfg(test)]
    toy::FOLDER,
];

fn table<'a>(worlds: impl IntoIterator<Item = &'a Folder>) -> Table {
    let mut table = Table::default();
    builtins::register(&mut table);
    common::register(&mut table);
    for world in worlds {
        (world.register)(table.topic(world.title));
    }
    table
}

/// The figure language, with every built-in and every world.
pub fn language() -> &'static dyn Language {
    static TABLE: LazyLock<Table> = LazyLock::new(|| table(WORLDS));
    &*TABLE
}

/// A new set of every world's tools. Where two want the picture, the later one has it.
pub fn tools() -> Vec<Box<dyn Tool>> {
    WORLDS.iter().flat_map(|world| (world.tools)()).collect()
}
