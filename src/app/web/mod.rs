//! The program behind a site's pages. The page is HTML, from [`crate::site`], and each live figure has a canvas.

mod input;
mod lessons;
mod mirror;
mod painter;
mod program;
mod stage;
mod visit;

use std::process::ExitCode;

use super::host::{page, worker};

/// In a worker, this does one export. In a page, the script goes on to open a [`program::Program`].
pub fn main() -> ExitCode {
    if let Some(order) = page::take_order() {
        worker::serve(&order);
    }
    ExitCode::SUCCESS
}
