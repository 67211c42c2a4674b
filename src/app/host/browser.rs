//! Downloads, local storage and the clipboard of a web page.

use js_sys::Promise;
use std::io;
use std::path::{Path, PathBuf};

use egui::Context;
use js_sys::futures::spawn_local;

use super::{page, worker};
use crate::app::background::Job;
use crate::app::clipboard::Receipt;
use crate::export::{Delivery, HandIns, Order};
use crate::lesson::Error;
use crate::render::{Pixels, encode_png};
use crate::session::Storage;

pub const HAS_FOLDERS: bool = false;

/// Local storage, with a path as each key.
pub struct LocalStorage;

impl Storage for LocalStorage {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        // Where storage is switched off there is nothing to lose, and the first write says so.
        let text = page::recall(&path.to_string_lossy()).ok().flatten();
        text.map(String::into_bytes)
            .ok_or(io::ErrorKind::NotFound.into())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        page::keep(
            &path.to_string_lossy(),
            Some(&String::from_utf8_lossy(bytes)),
        )
        .map_err(page::error)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.write(to, &self.read(from)?)
            .map_err(io::Error::other)?;
        let removed = page::keep(&from.to_string_lossy(), None);
        removed.map_err(page::error).map_err(io::Error::other)
    }
}

fn when_done<T: 'static>(context: &Context, work: impl Future<Output = T> + 'static) -> Job<T> {
    let (job, _, finish) = Job::pending(context);
    spawn_local(async { finish(work.await) });
    job
}

pub fn export(context: &Context, order: Order) -> Job<Result<Delivery, Error>> {
    let (job, progress, finish) = Job::pending(context);
    spawn_local(async move { finish(worker::run(&order, progress).await) });
    job
}

/// The browser picks the folder.
pub fn pick_file(context: &Context, _suggested: PathBuf) -> Job<Option<PathBuf>> {
    when_done(context, async { None })
}

pub fn pick_hand_ins(context: &Context) -> Job<Option<HandIns>> {
    let choosing = page::choose_files();
    when_done(context, async {
        let json = choosing.await.ok()?.as_string()?;
        serde_json::from_str(&json).ok().map(HandIns::Read)
    })
}

pub fn site() -> Option<String> {
    Some(page::site())
}

fn receipt(context: &Context, is_copied: Promise) -> Receipt {
    let receipt = Receipt::default();
    let (answered, context) = (receipt.clone(), context.clone());
    spawn_local(async move {
        answered.answer(is_copied.await.is_ok_and(|it| it.is_truthy()));
        context.request_repaint();
    });
    receipt
}

pub fn copy(context: &Context, text: String) -> Receipt {
    receipt(context, page::copy(&text))
}

pub fn copy_picture(context: &Context, pixels: &Pixels) -> Result<Receipt, Error> {
    let png = encode_png(pixels, &[], None).map_err(Error::new)?;
    Ok(receipt(context, page::copy_picture(&png)))
}

pub fn fill_screen(_: &Context, fills: bool) {
    page::fill_screen(fills);
}
