//! Listings of which one is shown at a time.

use egui::Ui;

use super::code_block::{self, COPY_WIDTH};
use super::widgets::{self, Emphasis, GAP};
use crate::lesson::{Query, Tab};
use crate::session::Progress;

pub fn show(ui: &mut Ui, tabs: &[Tab], progress: &mut Progress, query: &Query) {
    let chosen = progress.chosen_tab(tabs);
    // A search shows a tab that has its words, until the reader picks one.
    let picked_id = ui.make_persistent_id("picked during");
    let has_picked = ui.data(|data| data.get_temp(picked_id)).as_ref() == Some(query);
    let is_found = |tab: &&Tab| !has_picked && query.touches(&tab.listing.code);
    let shown = [chosen].into_iter().chain(tabs).find(is_found);
    let shown = shown.unwrap_or(chosen);

    widgets::row(ui, |ui| {
        for tab in tabs {
            let emphasis = Emphasis::chosen_if(tab.label == shown.label);
            if widgets::button(ui, &tab.label, emphasis).clicked() {
                progress.choose_tab(tab);
                ui.data_mut(|data| data.insert_temp(picked_id, query.clone()));
                ui.ctx().request_repaint();
            }
        }
        widgets::align_right(ui, COPY_WIDTH);
        code_block::copy_button(ui, &shown.listing);
    });
    ui.add_space(GAP);
    code_block::text(ui, &shown.listing, query);
}
