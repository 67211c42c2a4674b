//! What several worlds share. Nothing here knows any of them.

mod actions;
mod balls;
mod building;
mod draft;
mod events;
pub mod exactness;
mod flat;
pub mod furniture;
mod hand;
mod look;
mod obstacles;
pub mod offer;
mod placing;
mod tool;
mod workload;

pub use actions::{Force, Grab, Place, Push, Release};
pub use building::{add_world, body_value, dt, latest, look, next_world};
pub use draft::Draft;
pub use events::schedule;
pub use flat::{bounds, refuse};
pub use hand::{Hand, left_held};
pub use look::{Look, OUTLINED};
pub use obstacles::offer_obstacles;
pub use placing::if_defined;
pub use tool::{Desk, Glance, Input, Tool, Touch, only_world, worlds_of};
pub use workload::Workload;

use crate::builtins::Table;

/// What the folder of a world hands to the list of worlds.
pub struct Folder {
    /// The heading of its calls in the reference.
    pub title: &'static str,
    pub register: fn(&mut Table),
    /// New tools for one figure.
    pub tools: fn() -> Vec<Box<dyn Tool>>,
}

pub fn register(table: &mut Table) {
    balls::register(table.topic("Balls and obstacles"));
    obstacles::register(table);
    events::register(table.topic("Events"));
    crate::builtins::register_rules(table);
}
