//! Writing a site from the window.

use std::path::PathBuf;

use egui::Context;

use super::background::Job;
use super::host::on_thread;
use super::slot::card_heights;
use crate::export::Delivery;
use crate::lesson::{Error, Selection};
use crate::site::{Runtime, Site, usual_title};

pub fn publish(
    context: &Context,
    selection: Selection,
    folder: PathBuf,
) -> Job<Result<Delivery, Error>> {
    on_thread(context, move |progress| {
        let runtime = Runtime::beside_the_program();
        let site = Site {
            title: usual_title(&selection),
            lessons: &selection.lessons,
            runtime: runtime.as_deref().map(Runtime::read).transpose()?,
            measure: card_heights,
        };
        let published = site.publish(&folder, progress)?;
        let mut delivery = Delivery {
            files: vec![folder],
            remarks: Vec::new(),
        };
        delivery.tell(&published.problems, published.notes);
        Ok(delivery)
    })
}
