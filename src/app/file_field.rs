//! The field in which a dialog is told where to save.

use std::path::{Path, PathBuf};

use egui::{Align, Response, Ui};

use super::background::Job;
use super::host;
use super::widgets::{self, Emphasis};

/// Those of the files that carom writes. Anything else after a dot is part of the name.
const EXTENSIONS: [&str; 9] = [
    "png", "svg", "pdf", "gif", "html", "pptx", "xml", "csv", "json",
];

pub struct FileField {
    pub path: String,
    /// The name that was last suggested.
    suggested: String,
    picker: Option<Job<Option<PathBuf>>>,
}

impl FileField {
    /// It starts in the working folder.
    pub fn named(name: &str) -> Self {
        let path = std::env::current_dir().unwrap_or_default().join(name);
        Self {
            path: path.display().to_string(),
            suggested: name.into(),
            picker: None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.path.trim().is_empty()
    }

    /// A name that the reader has chosen is left alone.
    pub fn suggest(&mut self, name: &str) {
        let path = Path::new(self.path.trim());
        if path
            .file_name()
            .is_some_and(|own| own == self.suggested.as_str())
        {
            self.path = path.with_file_name(name).display().to_string();
        }
        self.suggested = name.into();
    }

    pub fn with_extension(&self, extension: &str) -> PathBuf {
        let typed = Path::new(self.path.trim());
        let own = typed.extension().unwrap_or_default();
        match EXTENSIONS.iter().any(|it| own.eq_ignore_ascii_case(it)) {
            true => typed.with_extension(extension),
            false => typed.with_added_extension(extension),
        }
    }

    /// Fills the rest of a row. With no extension, it is for a folder.
    pub fn show(&mut self, ui: &mut Ui, name: &str, extension: &str) {
        const BROWSE: &str = "Browse…";
        if let Some(Some(picked)) = Job::take_result(&mut self.picker) {
            self.path = picked.display().to_string();
        }
        let mut width = ui.available_size_before_wrap().x - 1.0;
        if host::HAS_FOLDERS {
            width -= widgets::button_width(ui, BROWSE) + widgets::GAP;
        }
        widgets::text_field(
            ui,
            ui.make_persistent_id("where to save"),
            name,
            &mut self.path,
            width,
            Align::Min,
        );
        if host::HAS_FOLDERS
            && widgets::button(ui, BROWSE, Emphasis::enabled_if(self.picker.is_none())).clicked()
        {
            self.picker = Some(host::pick_file(ui.ctx(), self.with_extension(extension)));
        }
    }

    /// Its word says what will become of `file`.
    pub fn save_button(ui: &mut Ui, file: &Path, is_ready: bool) -> Response {
        let text = match host::HAS_FOLDERS {
            true if file.is_file() => "Replace",
            true => "Save",
            false => "Download",
        };
        let emphasis = if is_ready {
            Emphasis::Primary
        } else {
            Emphasis::Disabled
        };
        widgets::sized_button(ui, text, emphasis, 88.0)
    }
}
