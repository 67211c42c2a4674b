//! The notebook in a window on a desktop.

use std::path::Path;

use super::look;
use super::notebook::Notebook;
use crate::lesson::Selection;
use crate::session::{Disk, Files, HandIn, Home, Host};

#[derive(Debug, thiserror::Error)]
pub enum NoWindow {
    #[error("there is no display to open the notebook on")]
    NoDisplay,
    /// In eframe's words. Its own error cannot be sent between threads.
    #[error("cannot open a window on this display: {0}")]
    Refused(String),
}

struct Window(Notebook);

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut egui::Ui, _frame: &mut eframe::Frame) {
        self.0.show(ui);
    }

    /// What is worth keeping is kept by the session, which writes it as soon as it changes.
    fn persist_egui_memory(&self) -> bool {
        false
    }
}

/// Runs until the window is closed. The work in `hand_in` is taken in first.
pub fn open(selection: Selection, hand_in: Option<&Path>) -> Result<(), NoWindow> {
    let is_set = |name: &&str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let needs_server = cfg!(all(unix, not(target_os = "macos")));
    if needs_server
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
            .iter()
            .any(is_set)
    {
        return Err(NoWindow::NoDisplay);
    }
    let viewport = egui::ViewportBuilder::default()
        .with_inner_size([1200.0, 1000.0])
        .with_min_inner_size([360.0, 360.0]);
    let options = eframe::NativeOptions {
        viewport: viewport.with_app_id("carom"),
        ..Default::default()
    };
    let home = eframe::storage_dir("carom").map(|folder| Home {
        storage: &Disk,
        folder,
    });
    let host = Host {
        home,
        files: Files::OnDisk,
    };
    let start = Box::new(|creation: &eframe::CreationContext<'_>| {
        look::install(&creation.egui_ctx);
        let mut notebook = Notebook::new(selection, host);
        if let Some(file) = hand_in {
            notebook.session.open_hand_in(file, HandIn::read(file));
        }
        Ok(Box::new(Window(notebook)) as Box<dyn eframe::App>)
    });
    eframe::run_native("carom", options, start)
        .map_err(|error| NoWindow::Refused(error.to_string()))
}
