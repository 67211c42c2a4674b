//! The calls that need no world: numbers, vectors, queries, marks, charts and questions.
//!
//! Each is entered in a [`Table`], to which the worlds add their own.

mod bars;
mod call;
mod charts;
mod contacts;
mod exercises;
mod lists;
mod marks;
mod misuse;
mod numbers;
mod page;
mod pairs;
mod parameters;
mod planes;
mod polar;
mod questions;
mod rules;
mod table;
mod take;
mod vectors;

pub use call::{Call, Outcome};
pub use exercises::ATTEMPT_WORK;
#[cfg(test)]
pub use marks::STYLE_INPUTS;
pub use misuse::Misuse;
pub use planes::{turn, turns};
pub use rules::register as register_rules;
pub use table::{Run, Table};
pub use take::{Place, Take};

pub fn register(table: &mut Table) {
    parameters::register(table.topic("Parameters"));
    page::register(table.topic("The figure"));
    marks::register(table.topic("Marks"));
    charts::register(table.topic("Plots"));
    numbers::register(table.topic("Numbers").elementary());
    lists::register(table.topic("Lists").elementary());
    vectors::register(table.topic("Vectors").elementary());
    contacts::register(table.topic("Segments, circles and polygons"));
    pairs::register(table.topic("Two bodies and sweeps"));
    polar::register(table.topic("Polar coordinates"));
    planes::register(table.topic("Planes and faces"));
    questions::register(table.topic("Questions"));
    exercises::register(table.topic("Exercises"));
}
