//! The notebook in a window, and its cards in a browser. This is the only layer that reads a clock.

mod background;
mod card;
mod clipboard;
mod code_block;
mod code_field;
#[cfg(not(target_arch = "wasm32"))]
mod contents;
mod exercise;
mod export_dialog;
mod file_field;
mod fingers;
mod fitted;
#[cfg(not(target_arch = "wasm32"))]
mod hand_in;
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
mod present;
mod prose;
#[cfg(not(target_arch = "wasm32"))]
mod publisher;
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
mod whole_screen;
mod widgets;
#[cfg(not(target_arch = "wasm32"))]
mod window;

#[cfg(target_arch = "wasm32")]
pub use web::main;
#[cfg(not(target_arch = "wasm32"))]
pub use {slot::card_heights, window::open};
