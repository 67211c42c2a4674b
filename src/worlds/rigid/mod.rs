//! Rigid bodies and joints, and the diagrams that show what the solver did to them.

mod bodies;
mod calls;
mod carrier;
mod diagrams;
mod drawing;
mod fields;
mod joints;
mod loads;
mod world;

use super::common::Folder;

pub const FOLDER: Folder = Folder {
    title: "Rigid bodies",
    register: calls::register,
    tools: || vec![Box::<carrier::Carrier>::default()],
};
