//! Walkers on a round world of polar tiles.

mod actions;
mod calls;
mod drawing;
mod lines;
mod walking;
mod world;

#[cfg(test)]
pub use world::PlanetWorld;

use super::common::Folder;

pub const FOLDER: Folder = Folder {
    title: "The planet",
    register: calls::register,
    tools: || vec![Box::<walking::Walking>::default()],
};
