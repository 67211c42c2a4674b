//! Balls and obstacles in the plane, and the loop puzzle that is played with them.

mod calls;
mod level_editor;
mod particulars;
mod piece;
mod puzzle;
mod shooter;
mod shot;
mod solution;
mod world;

#[cfg(test)]
pub use shot::Shoot;

use super::common::Folder;

pub const FOLDER: Folder = Folder {
    title: "The arena",
    register: calls::register,
    tools: || {
        vec![
            Box::<shooter::Shooter>::default(),
            Box::<level_editor::LevelEditor>::default(),
        ]
    },
};
