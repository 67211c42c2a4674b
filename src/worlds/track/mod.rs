//! Balls on pieces of track in 3D, and the builder of such tracks.

mod builder;
mod calls;
mod controls;
mod lines;
mod measures;
mod pointing;
mod site;
mod stock;
mod world;

#[cfg(test)]
pub use world::TrackWorld;

use super::common::Folder;

pub const FOLDER: Folder = Folder {
    title: "The track",
    register: calls::register,
    tools: || vec![Box::<builder::Builder>::default()],
};
