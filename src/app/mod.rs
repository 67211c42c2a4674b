//! The notebook, in a window or in a browser. This is the only layer that reads a clock.

mod background;
mod card;
mod clipboard;
mod code_block;
mod code_field;
mod contents;
mod enlarged;
mod exercise;
mod export_dialog;
mod fingers;
mod help;
mod highlight;
mod host;
mod icons;
mod inbox;

mod levels;
mod look;
mod notebook;
mod page;

mod prose;
mod question;
mod remote;
mod reply;
mod saving;
mod source_editor;
mod swipe;
mod table;
mod tabs;
#[cfg(test)]
mod tests;
mod textures;
mod watch;
#[cfg(target_arch = "wasm32")]
mod web;
mod widgets;
#[cfg(not(target_arch = "wasm32"))]
mod window;

#[cfg(target_arch = "wasm32")]
pub use web::main;
#[cfg(not(target_arch = "wasm32"))]
pub use window::open;
