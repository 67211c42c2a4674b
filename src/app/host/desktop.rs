//! Files, threads and the screen of a desktop.

use std::path::{Path, PathBuf};

use egui::{Context, ViewportCommand};

use crate::app::background::Job;
use crate::app::clipboard::Receipt;
use crate::app::textures::to_image;
use crate::export::{Delivery, HandIns, Order, Progress, write_whole};
use crate::lesson::{Address, Error};
use crate::render::Pixels;
use crate::session::HandIn;

/// Whether the reader's files have folders, and can be picked and replaced.
pub const HAS_FOLDERS: bool = true;

pub fn on_thread<T: Send + 'static>(
    context: &Context,
    work: impl FnOnce(&Progress) -> T + Send + 'static,
) -> Job<T> {
    let (job, progress, finish) = Job::pending(context);
    std::thread::spawn(move || finish(work(&progress)));
    job
}

pub fn export(context: &Context, order: Order) -> Job<Result<Delivery, Error>> {
    on_thread(context, move |progress| {
        order.carry_out(progress, write_whole)
    })
}

/// With no extension, it is a folder that is picked.
pub fn pick_file(context: &Context, suggested: PathBuf) -> Job<Option<PathBuf>> {
    on_thread(context, move |_| {
        let Some(extension) = suggested.extension().map(|it| it.to_string_lossy()) else {
            return rfd::FileDialog::new().pick_folder();
        };
        let dialog = rfd::FileDialog::new().add_filter(extension.to_uppercase(), &[&extension]);
        let dialog = dialog.set_directory(suggested.parent().unwrap_or(Path::new(".")));
        dialog
            .set_file_name(suggested.file_name().unwrap_or_default().to_string_lossy())
            .save_file()
    })
}

pub fn pick_hand_in(context: &Context) -> Job<Option<PathBuf>> {
    on_thread(context, |_| {
        rfd::FileDialog::new()
            .add_filter("Hand-in", &[HandIn::EXTENSION])
            .pick_file()
    })
}

pub fn pick_hand_ins(context: &Context) -> Job<Option<HandIns>> {
    on_thread(context, |_| {
        Some(HandIns::At(vec![rfd::FileDialog::new().pick_folder()?]))
    })
}

/// The address of the web build that links are to open.
pub fn site() -> Option<String> {
    std::env::var("CAROM_SITE")
        .ok()
        .filter(|site| Address::in_link(site).is_some())
}

fn copied() -> Receipt {
    let receipt = Receipt::default();
    receipt.answer(true);
    receipt
}

pub fn copy(context: &Context, text: String) -> Receipt {
    context.copy_text(text);
    copied()
}

pub fn copy_picture(context: &Context, pixels: &Pixels) -> Result<Receipt, Error> {
    context.copy_image(to_image(pixels));
    Ok(copied())
}

pub fn fill_screen(context: &Context, fills: bool) {
    context.send_viewport_cmd(ViewportCommand::Fullscreen(fills));
}
