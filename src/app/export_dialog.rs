//! The dialog that saves a figure as a PNG.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};

use egui::{Align, Context, Id, Modal, RichText, TextureHandle, TextureOptions, Ui, vec2};

use super::look::{Font, Look};
use super::textures::to_image;
use super::widgets::{self, Emphasis};
use crate::export::{self, Still};
use crate::figure::{Figure, Theme};
use crate::lesson::{Error, Lesson};
use crate::render::PixelSize;

const PREVIEW_HEIGHT: f32 = 280.0;
const CAPTION_WIDTH: f32 = 48.0;

pub struct ExportDialog {
    figure: Figure,
    still: Still,
    pub path: String,
    preview: Option<(Still, TextureHandle)>,
    /// How the last thing that the reader tried turned out.
    status: Option<Result<String, Error>>,
    /// The system's file picker runs on a thread of its own, so that the window keeps painting.
    picker: Option<Receiver<Option<PathBuf>>>,
}

impl ExportDialog {
    /// The figure is saved as it stands now, even if it goes on playing.
    pub fn new(lesson: &Lesson, index: usize, figure: Figure, theme: Theme) -> Self {
        let name = format!("{}-{}.png", lesson.id, lesson.figures[index].name);
        let path = std::env::current_dir().unwrap_or_default().join(name).display().to_string();
        Self { figure, still: Still { theme, ..Still::default() }, path, preview: None, status: None, picker: None }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, context: &Context) -> bool {
        if let Some(Ok(picked)) = self.picker.as_ref().map(Receiver::try_recv) {
            self.picker = None;
            self.path = picked.map_or(self.path.clone(), |path| path.display().to_string());
        }
        let frame = Look::of(context).card().inner_margin(20);
        let modal = Modal::new(Id::unique("export")).frame(frame).show(context, |ui| {
            ui.set_width(540.0_f32.min(context.content_rect().width() - 60.0));
            ui.spacing_mut().item_spacing.y = 12.0;
            ui.label(RichText::new("Export as PNG").font(Font::Bold.sized(18.0)));
            self.preview(ui);
            self.options(ui);
            self.actions(ui)
        });
        modal.inner && !modal.should_close()
    }

    fn preview(&mut self, ui: &mut Ui) {
        let height = PREVIEW_HEIGHT.min(ui.ctx().content_rect().height() - 340.0).max(40.0);
        let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), egui::Sense::hover());
        let look = Look::of(ui.ctx());
        ui.painter().rect_filled(area, 6, look.sidebar);
        let Ok(full) = self.still.pixel_size(&self.figure) else { return };
        let full = vec2(full.width() as f32, full.height() as f32);
        let shown = full * ((area.size() - vec2(16.0, 16.0)) / full).min_elem();
        let size = PixelSize::covering((shown.x.into(), shown.y.into()).into(), ui.pixels_per_point().into()).ok();
        let small = Still { size, ..self.still };
        if self.preview.as_ref().is_none_or(|(drawn, _)| *drawn != small) {
            let load = |pixels| ui.ctx().load_texture("preview", to_image(&pixels), TextureOptions::LINEAR);
            self.preview = small.draw(&self.figure).ok().map(|pixels| (small, load(pixels)));
        }
        if let Some((_, texture)) = &self.preview {
            egui::Image::new(texture).paint_at(ui, egui::Rect::from_center_size(area.center(), shown));
        }
    }

    fn options(&mut self, ui: &mut Ui) {
        let captioned = |ui: &mut Ui, caption: &str| {
            widgets::group(ui, CAPTION_WIDTH, |ui| {
                ui.set_min_width(CAPTION_WIDTH);
                widgets::caption(ui, caption);
            });
        };
        widgets::row(ui, |ui| {
            captioned(ui, "Size");
            for (name, size) in [("As on the page", None), ("Slide", PixelSize::new(1920, 1080).ok())] {
                if widgets::button(ui, name, Emphasis::chosen_if(self.still.size == size)).clicked() {
                    self.still.size = size;
                }
            }
            let shown = self.still.pixel_size(&self.figure).map(|size| size.to_string()).unwrap_or_default();
            match widgets::value_field(ui, Id::unique("export size"), "Size in pixels", &shown, 110.0)
                .map(|typed| typed.parse())
            {
                Some(Ok(size)) => (self.still.size, self.status) = (Some(size), None),
                Some(Err(problem)) => self.status = Some(Err(Error::new(problem))),
                None => {}
            }
        });
        widgets::row(ui, |ui| {
            captioned(ui, "Theme");
            for (name, theme) in [("Light", Theme::Light), ("Dark", Theme::Dark)] {
                if widgets::button(ui, name, Emphasis::chosen_if(self.still.theme == theme)).clicked() {
                    self.still.theme = theme;
                }
            }
        });
        widgets::row(ui, |ui| {
            captioned(ui, "File");
            let width = ui.available_size_before_wrap().x - widgets::button_width(ui, "Browse…") - 9.0;
            widgets::text_field(ui, Id::unique("export path"), "File", &mut self.path, width, Align::Min);
            if widgets::button(ui, "Browse…", Emphasis::enabled_if(self.picker.is_none())).clicked() {
                self.picker = Some(pick(self.file(), ui.ctx().clone()));
            }
        });
    }

    fn file(&self) -> PathBuf {
        let typed = self.path.trim();
        if typed.to_lowercase().ends_with(".png") { typed.into() } else { format!("{typed}.png").into() }
    }

    /// Returns whether the dialog stays open.
    fn actions(&mut self, ui: &mut Ui) -> bool {
        let file = self.file();
        widgets::status(ui, self.status.as_ref());
        widgets::row(ui, |ui| {
            widgets::align_right(ui, 2.0 * 80.0 + 8.0);
            let stays = !widgets::sized_button(ui, "Close", Emphasis::Plain, 80.0).clicked();
            let emphasis = if self.path.trim().is_empty() { Emphasis::Disabled } else { Emphasis::Primary };
            if widgets::sized_button(ui, if file.exists() { "Replace" } else { "Save" }, emphasis, 80.0).clicked() {
                let saved = export::png(&self.figure, self.still).and_then(|png| export::write_whole(&file, &png));
                self.status = Some(saved.map(|()| format!("Saved {}", file.display())));
            }
            stays
        })
    }
}

fn pick(suggested: PathBuf, context: Context) -> Receiver<Option<PathBuf>> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        let dialog = rfd::FileDialog::new()
            .add_filter("PNG", &["png"])
            .set_directory(suggested.parent().unwrap_or(Path::new(".")));
        let picked = dialog.set_file_name(suggested.file_name().unwrap_or_default().to_string_lossy()).save_file();
        // The dialog may have been closed in the meantime, and then nobody needs the answer.
        sender.send(picked).ok();
        context.request_repaint();
    });
    receiver
}
