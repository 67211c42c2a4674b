//! The maths of game collisions: the engine behind the carom notebook, and the calls that draw its figures.
//!
//! [`geometry`] has collision queries that show their working, and [`physics`] has the simulated worlds. A [`Lesson`]
//! gives live [`Figure`]s, which draw the same pixels on every machine with no display or GPU.
//!
//! ```
//! let mut figure = carom::Lesson::open("closest-point")?.figure("clamp")?;
//! assert!(figure.parameter_names().any(|name| name == "p"));
//! figure.set("p", "9, 0")?;
//! assert_eq!(figure.evaluate("near.t")?, "1");
//! let png = figure.render(1440, 720, carom::Theme::Dark)?.to_png()?;
//! assert!(png.starts_with(b"\x89PNG"));
//! # Ok::<(), carom::Error>(())
//! ```

#![cfg_attr(
    any(not(feature = "gui"), target_arch = "wasm32"),
    allow(
        dead_code,
        unused_imports,
        reason = "some code is only for the notebook, and some only for the commands"
    )
)]

mod api;
#[cfg(feature = "gui")]
mod app;
mod builtins;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod export;
mod figure;
pub mod geometry;
mod lesson;
pub mod physics;
mod render;
mod scene;
mod script;
mod session;
mod site;
mod snapshot;
mod worlds;

pub use api::{Figure, Image, Lesson, compare_snapshots};
// The program's way in. It is public only because the program is a crate of its own, and is no part of the API.
#[cfg(all(target_arch = "wasm32", feature = "gui"))]
#[doc(hidden)]
pub use app::main as __main;
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub use cli::main as __main;
pub use figure::Theme;
pub use glam;
pub use lesson::Error;
pub use snapshot::{Cause, Comparison, Outcome, Verdict};
