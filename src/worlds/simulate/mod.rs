//! A world of the author's own, whose engine is written in the figure language.

mod calls;
mod world;

use super::common::Folder;

pub const FOLDER: Folder = Folder {
    title: "A world of your own",
    register: calls::register,
    tools: Vec::new,
};
