//! The notebook as web pages: a second view of the session, in HTML.
//!
//! `carom site` writes the pages with a fresh session. In a browser the same code writes each [`Part`] again
//! as the reader's own session changes, and the script only swaps it in.

#![cfg_attr(
    not(target_arch = "wasm32"),
    allow(
        dead_code,
        reason = "only a browser follows an address or sends a form"
    )
)]

mod article;
#[cfg(not(target_arch = "wasm32"))]
mod build;
mod cards;
mod catalogue;
mod code;
mod contents;
mod deeds;
#[cfg(not(target_arch = "wasm32"))]
mod document;
mod exercise;
#[cfg(not(target_arch = "wasm32"))]
mod files;
#[cfg(not(target_arch = "wasm32"))]
mod folder;
mod hand_in;
#[cfg(not(target_arch = "wasm32"))]
mod look;
mod mathml;
mod medium;
mod part;
mod parts;
#[cfg(not(target_arch = "wasm32"))]
mod publishing;
mod question;
mod reply;
mod route;
#[cfg(not(target_arch = "wasm32"))]
mod runtime;
mod screen;
mod settings;
#[cfg(test)]
mod tests;
mod view;

pub use cards::Measure;
#[cfg(not(target_arch = "wasm32"))]
pub use {
    build::Site,
    publishing::{Published, usual_title},
    runtime::Runtime,
};
#[cfg(target_arch = "wasm32")]
pub use {
    cards::inline_still,
    catalogue::{Catalogue, Entry, Picture},
    contents::results,
    deeds::{Deed, obey},
    part::Part,
    parts::write,
    route::{Location, Route, Target, route},
    view::View,
};
