//! The dialog that saves a figure as a picture or an animation, or makes what a class needs from whole lessons.

mod fields;
mod hand_ins;
mod lessons;
mod picture;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Align2, Context, Id, Label, Modal, RichText, ScrollArea, Sense, Ui, vec2};
use lessons::{LessonsForm, Product, Settings};
use picture::PictureForm;

use super::background::Job;
use super::clipboard::Receipt;
use super::file_field::FileField;
use super::host;
use super::look::{Font, Look};
use super::widgets::{self, Emphasis, captioned};
use crate::export::{Delivery, Export, Order, Wanted};
use crate::figure::{Role, Theme};
use crate::lesson::{Error, Selection};
use crate::scene::Scene;
use crate::session::Session;

/// Starts writing a site into a folder.
pub type Publisher = fn(&Context, Selection, PathBuf) -> Job<Result<Delivery, Error>>;

pub struct ExportDialog {
    pub file: FileField,
    /// It is there if the dialog was opened from a figure.
    picture: Option<PictureForm>,
    lessons: LessonsForm,
    /// With none, the picture is what is made.
    product: Option<Product>,
    publisher: Option<Publisher>,
    /// How the last thing that the reader tried turned out, and what else they should know of it.
    status: Option<Result<String, Error>>,
    remarks: Vec<String>,
    /// Whether the press that is going on left a field with something in it that was refused.
    is_misread: bool,
    copying: Option<Receipt>,
    saving: Option<Job<Result<Delivery, Error>>>,
}

/// All that decides what is made.
#[derive(PartialEq)]
struct Choices(Option<Product>, Option<Export>, Settings);

impl ExportDialog {
    /// The scene is saved as it stands now, even if the figure goes on playing.
    pub fn of_figure(session: &Session, figure: usize, scene: Scene, theme: Theme) -> Self {
        let lesson = Arc::clone(session.reading().lesson());
        let mut dialog = Self {
            picture: Some(PictureForm::new(lesson, figure, scene, theme)),
            product: None,
            ..Self::of_lessons(session, None)
        };
        dialog.file = FileField::named(&dialog.usual_name());
        dialog
    }

    pub fn of_lessons(session: &Session, publisher: Option<Publisher>) -> Self {
        let all = session.readings().iter().map(|it| Arc::clone(it.lesson()));
        let lessons = LessonsForm::new(Arc::clone(session.reading().lesson()), all.collect());
        Self {
            file: FileField::named(&format!("{}.html", lessons.stem(Product::Handout))),
            picture: None,
            lessons,
            product: Some(Product::Handout),
            publisher,
            status: None,
            remarks: Vec::new(),
            is_misread: false,
            copying: None,
            saving: None,
        }
    }

    fn choices(&self) -> Choices {
        Choices(
            self.product,
            self.picture.as_ref().map(|it| it.export),
            self.lessons.settings,
        )
    }

    fn chosen_picture(&self) -> Option<&PictureForm> {
        self.picture.as_ref().filter(|_| self.product.is_none())
    }

    fn extension(&self) -> &'static str {
        match self.product {
            Some(product) => self.lessons.extension(product),
            None => self
                .picture
                .as_ref()
                .map_or("", |it| it.export.format.extension()),
        }
    }

    fn usual_name(&self) -> String {
        let stem = match self.product {
            Some(product) => self.lessons.stem(product),
            None => self
                .picture
                .as_ref()
                .map(PictureForm::stem)
                .unwrap_or_default(),
        };
        Path::new(&stem)
            .with_added_extension(self.extension())
            .display()
            .to_string()
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, context: &Context) -> bool {
        self.take_news();
        let before = self.choices();
        let had_status = self.status.as_ref().map(Result::is_ok);
        let frame = Look::of(context).card().inner_margin(20);
        let id = Id::unique("export");
        // Its top keeps still as rows come and go, so that no button moves from under the pointer.
        let top = (context.content_rect().height() / 2.0 - 360.0).max(12.0);
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, top));
        let modal = Modal::new(id).area(area).frame(frame).show(context, |ui| {
            ui.set_width(620.0_f32.min(context.content_rect().width() - 60.0));
            ui.spacing_mut().item_spacing.y = 10.0;
            let title = if self.picture.is_some() {
                "Export"
            } else {
                "Teach"
            };
            ui.label(RichText::new(title).font(Font::Bold.sized(18.0)));
            let room = context.content_rect().height() - 200.0;
            let area = ScrollArea::vertical()
                .max_height(room)
                .min_scrolled_height(room);
            area.show(ui, |ui| self.form(ui));
            self.actions(ui)
        });
        if self.choices() != before {
            self.file.suggest(&self.usual_name());
            self.file.path = self
                .file
                .with_extension(self.extension())
                .display()
                .to_string();
            self.status
                .take_if(|status| Some(status.is_ok()) == had_status);
            self.remarks.clear();
            context.request_repaint();
        }
        self.is_misread &= context.input(|input| input.pointer.any_down());
        // A stray click must not throw away long work. Stop and Close still do.
        modal.inner && (self.saving.is_some() || !modal.should_close())
    }

    fn take_news(&mut self) {
        if let Some(delivery) = Job::take_result(&mut self.saving) {
            self.status = Some(delivery.map(|Delivery { files, remarks }| {
                self.remarks = remarks;
                saved_message(&files)
            }));
        }
        if let Some(outcome) = self.copying.as_ref().and_then(Receipt::outcome) {
            self.status = Some(outcome);
            self.copying = None;
        }
    }

    fn form(&mut self, ui: &mut Ui) {
        self.preview(ui);
        if let Some(picture) = &mut self.picture
            && captioned(ui, "Figure", |ui| {
                picture.formats(ui, self.product.is_none())
            })
        {
            self.product = None;
        }
        captioned(ui, "Lesson", |ui| self.products(ui));
        let read = match (self.product, &mut self.picture) {
            (Some(product), _) => self.lessons.options(ui, product),
            (None, picture) => picture.as_mut().map_or(Ok(()), |it| it.options(ui)),
        };
        if let Err(error) = read {
            self.is_misread = true;
            self.status = Some(Err(error));
        }
        let extension = self.extension();
        let caption = if extension.is_empty() {
            "Folder"
        } else {
            "File"
        };
        captioned(ui, caption, |ui| self.file.show(ui, caption, extension));
    }

    /// What was left out of the last file takes its place.
    fn preview(&mut self, ui: &mut Ui) {
        let tallest = if self.picture.is_some() {
            260.0_f32
        } else {
            150.0
        };
        let height = tallest
            .min(ui.ctx().content_rect().height() - 560.0)
            .max(90.0);
        let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        let look = Look::of(ui.ctx());
        ui.painter().rect_filled(area, 6, look.border);
        match (self.product, &mut self.picture) {
            _ if !self.remarks.is_empty() => {
                let mut inside = ui.new_child(egui::UiBuilder::new().max_rect(area.shrink(12.0)));
                inside.spacing_mut().item_spacing.y = 4.0;
                ScrollArea::vertical()
                    .id_salt("remarks")
                    .auto_shrink(false)
                    .show(&mut inside, |ui| {
                        for remark in &self.remarks {
                            ui.add(
                                Label::new(RichText::new(remark).color(look.role(Role::Ink)))
                                    .wrap(),
                            );
                        }
                    });
            }
            (Some(product), _) => drop(ui.place(
                area.shrink(20.0),
                Label::new(self.lessons.description(product)).wrap(),
            )),
            (None, Some(picture)) => picture.preview(ui, area),
            (None, None) => {}
        }
    }

    fn products(&mut self, ui: &mut Ui) {
        for product in Product::ALL {
            let is_offered = product != Product::Site || self.publisher.is_some();
            let emphasis = Emphasis::chosen_if(self.product == Some(product));
            if is_offered && widgets::button(ui, product.name(), emphasis).clicked() {
                self.product = Some(product);
            }
        }
    }

    /// Returns whether the dialog stays open.
    fn actions(&mut self, ui: &mut Ui) -> bool {
        // An empty line keeps the buttons from moving when a message comes.
        widgets::status(ui, self.status.as_ref().or(Some(&Ok(" ".into()))));
        widgets::row(ui, |ui| {
            if let Some(job) = &self.saving {
                job.show(ui);
            } else if let Some(picture) = self.chosen_picture()
                && widgets::button(ui, "Copy picture", Emphasis::Plain).clicked()
                && !self.is_misread
            {
                match picture.copy(ui.ctx()) {
                    Ok(receipt) => self.copying = Some(receipt),
                    Err(error) => self.status = Some(Err(error)),
                }
                ui.ctx().request_repaint();
            }
            widgets::align_right(ui, 80.0 + widgets::GAP + 88.0);
            let stays = !widgets::sized_button(ui, "Close", Emphasis::Plain, 80.0).clicked();
            self.save_button(ui);
            stays
        })
    }

    fn save_button(&mut self, ui: &mut Ui) {
        let file = self.file.with_extension(self.extension());
        let first = match self.chosen_picture().map(|it| it.export) {
            Some(export) if export.each_stage => export.stage_file(&file, 0),
            _ => file.clone(),
        };
        let is_complete = self.product.is_none_or(|it| self.lessons.is_complete(it));
        let is_ready = is_complete && !self.file.is_empty() && self.saving.is_none();
        if FileField::save_button(ui, &first, is_ready).clicked() && !self.is_misread {
            self.saving = self.start(ui.ctx(), file);
            self.status = None;
            self.remarks.clear();
        }
    }

    fn start(&self, context: &Context, file: PathBuf) -> Option<Job<Result<Delivery, Error>>> {
        let selection = self.lessons.selection();
        let wanted = match self.product {
            None => self.picture.as_ref()?.wanted(),
            Some(Product::Site) => return Some(self.publisher?(context, selection, file)),
            Some(product) => Wanted::Lessons {
                whole: self.lessons.whole(product)?,
                lessons: selection.lessons,
            },
        };
        Some(host::export(context, Order { wanted, file }))
    }
}

fn saved_message(files: &[PathBuf]) -> String {
    let verb = if host::HAS_FOLDERS {
        "Saved"
    } else {
        "Downloaded"
    };
    match files {
        [] => String::new(),
        [only] => format!("{verb} {}", only.display()),
        [first, others @ ..] => format!("{verb} {} and {} more", first.display(), others.len()),
    }
}
