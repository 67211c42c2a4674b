//! The notebook in a window, and its cards in a browser. This is the only layer that reads a clock.

mod background;
mod card;
mod clipboard;
mod code_block;
mod code_field;
#[cfg(not(target_arch = "wasm32"))]
mod contents;
mod enlarged;
mod exercise;
mod export_dialog;
mod fingers;
#[cfg(not(target_arch = "wasm32"))]
mod help;
mod highlight;
mod host;
mod icons;
#[cfg(not(target_arch = "wasm32"))]
mod inbox;

mod levels;
mod look;
#[cfg(not(target_arch = "wasm32"))]
mod notebook;
mod page;

mod prose;
mod question;
mod remote;
mod reply;
mod saving;
mod slot;
mod source_editor;
mod swipe;
mod table;
mod tabs;
#[cfg(test)]
mod tests;
mod textures;
#[cfg(not(target_arch = "wasm32"))]
mod watch;
#[cfg(target_arch = "wasm32")]
mod web;
mod widgets;
#[cfg(not(target_arch = "wasm32"))]
mod window;

#[cfg(target_arch = "wasm32")]
pub use web::main;
#[cfg(not(target_arch = "wasm32"))]
pub use {slot::card_heights, window::open};
