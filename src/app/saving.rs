//! The rows under a changed figure: where to save it, and the ways to its other versions.

use std::path::{Path, PathBuf};

use egui::{Align, Ui};

use super::host;
use super::remote::Remote;
use super::widgets::{self, Emphasis};
use crate::figure::Role;
use crate::lesson::Error;
use crate::scene::{Scene, Values};
use crate::session::{Act, Doubt, Outcome, Portion, Saving, Session};

#[derive(Default)]
pub struct SavingRow {
    /// The file, if the reader has typed one.
    typed: Option<String>,
    /// It is done once the page has been drawn, since it can bring a new version of the lesson.
    wanted: Option<Saving>,
    last: Option<Tried>,
    /// Whether the figure is to start with its points and sliders as they are.
    pub keeps_values: bool,
}

/// What came of the last try.
struct Tried {
    file: PathBuf,
    outcome: Result<Outcome, Error>,
    /// The figure just after. Once that changes, the outcome is old news.
    saved: Option<Stamp>,
}

/// What saving a figure depends on: its code, and what has been done in it.
#[derive(PartialEq)]
struct Stamp {
    code: String,
    start: Values,
    moves: usize,
}

impl Stamp {
    fn of(remote: &Remote<'_>) -> Self {
        let document = remote.document();
        let recipe = document.scene(remote.figure).map(|scene| scene.recipe());
        Self {
            code: document.code(remote.figure).into(),
            start: recipe.map(|it| it.start.clone()).unwrap_or_default(),
            moves: recipe.map_or(0, |it| it.log.len()),
        }
    }
}

fn file_name(file: &Path) -> std::ffi::os_str::Display<'_> {
    file.file_name().unwrap_or_default().display()
}

impl SavingRow {
    pub fn has_news(&self) -> bool {
        self.last.is_some()
    }

    /// Fills the rest of a row.
    pub fn show(&mut self, ui: &mut Ui, remote: &Remote<'_>, portion: Portion) {
        const START_HERE: &str = "Start with the points and sliders as they are now";
        let figure = remote.figure;
        let scene = remote.document().scene(figure);
        let is_adjusted =
            scene.is_some_and(Scene::is_adjusted) && remote.offer().keepsake.is_none();
        if is_adjusted {
            self.keeps_values ^= widgets::switch(ui, START_HERE, self.keeps_values).clicked();
            widgets::remark(ui, START_HERE, Role::Ink);
            ui.end_row();
        }
        let keeps_values = is_adjusted && self.keeps_values;
        let mut path = self.typed.clone().unwrap_or_else(|| {
            let usual = remote.session.reading().usual_file(figure, portion);
            std::path::absolute(&usual)
                .unwrap_or(usual)
                .display()
                .to_string()
        });
        let width = (ui.available_size_before_wrap().x - 110.0).max(120.0);
        let id = ui.make_persistent_id("path");
        if widgets::text_field(ui, id, "Lesson file", &mut path, width, Align::Min).changed() {
            self.typed = Some(path.clone());
            self.last = None;
        }
        let path = path.trim();
        let is_markdown = [".md", ".markdown"]
            .iter()
            .any(|it| path.to_lowercase().ends_with(it));
        let file = PathBuf::from(if is_markdown {
            path.into()
        } else {
            format!("{path}.md")
        });
        let saving = |is_confirmed| {
            Some(Saving {
                figure,
                portion,
                file: file.clone(),
                is_confirmed,
                keeps_values,
            })
        };
        if widgets::sized_button(
            ui,
            "Save file",
            Emphasis::enabled_if(!path.is_empty()),
            100.0,
        )
        .clicked()
        {
            self.wanted = saving(false);
        }

        self.last.take_if(|last| {
            *last.saved.get_or_insert_with(|| Stamp::of(remote)) != Stamp::of(remote)
        });
        let Some(Tried { file, outcome, .. }) = &self.last else {
            return;
        };
        ui.end_row();
        let name = file_name(file);
        match outcome {
            Ok(Outcome::Saved { remarks }) => {
                let saved = if host::HAS_FOLDERS {
                    format!("Saved. Open it with: carom {}", file.display())
                } else {
                    "Downloaded. To open it, drop it on this page.".into()
                };
                widgets::remark(ui, &saved, Role::Force);
                for remark in remarks {
                    widgets::remark(ui, remark, Role::Muted);
                }
            }
            Ok(Outcome::Ask(doubt)) => {
                let (words, button) = match doubt {
                    Doubt::MovedOn => (
                        format!("{name} has changed since it was opened."),
                        "Keep both changes",
                    ),
                    Doubt::Taken => (format!("{name} holds other work."), "Replace it"),
                };
                widgets::remark(ui, &words, Role::Ink);
                if widgets::button(ui, button, Emphasis::Primary).clicked() {
                    self.wanted = saving(true);
                }
                if widgets::button(ui, "Cancel", Emphasis::Plain).clicked() {
                    self.last = None;
                }
            }
            Ok(Outcome::Clash) => {
                let words = format!(
                    "Not saved: {name} has changed the same lines. Choose a version, and save again."
                );
                widgets::remark(ui, &words, Role::Wrong);
            }
            Err(error) => widgets::remark(
                ui,
                &format!("Not saved: {}.", error.headline()),
                Role::Wrong,
            ),
        }
    }

    /// Saves, if the reader has asked to. Returns whether they had.
    pub fn finish(&mut self, session: &mut Session) -> bool {
        let Some(saving) = self.wanted.take() else {
            return false;
        };
        self.last = Some(Tried {
            outcome: session.save(&saving),
            file: saving.file,
            saved: None,
        });
        true
    }
}

/// Says that a figure is not as its file has it, and offers its other versions.
pub fn work_row(ui: &mut Ui, remote: &mut Remote<'_>) {
    let work = remote.document().work(remote.figure);
    let mut act = None;
    if work.is_changed {
        widgets::remark(ui, "You have changed this figure.", Role::Muted);
        if widgets::button(ui, "Back to the original", Emphasis::Plain).clicked() {
            act = Some(Act::BackToTheOriginal);
        }
        if work.aside > 0 {
            ui.end_row();
        }
    }
    if work.aside > 0 {
        let words = match work.aside {
            1 => "Another version of yours is kept.".into(),
            count => format!("{count} other versions of yours are kept."),
        };
        widgets::remark(ui, &words, Role::Muted);
        if widgets::button(ui, "Bring back mine", Emphasis::Plain).clicked() {
            act = Some(Act::BringBack);
        }
        // It takes two presses, since this is the one thing that Undo cannot take back.
        let id = ui.make_persistent_id("discarding");
        let is_sure = ui.data(|data| data.get_temp(id)) == Some(work.aside);
        let discard = widgets::button(
            ui,
            if is_sure {
                "Discard it for good"
            } else {
                "Discard"
            },
            Emphasis::chosen_if(is_sure),
        );
        if discard.clicked() && !is_sure {
            ui.data_mut(|data| data.insert_temp(id, work.aside));
            ui.ctx().request_repaint();
        } else if discard.clicked() || (is_sure && discard.clicked_elsewhere()) {
            ui.data_mut(|data| data.remove::<usize>(id));
            act = discard.clicked().then_some(Act::Discard).or(act);
        }
    }
    if let Some(act) = act {
        remote.send(act);
        ui.ctx().request_repaint();
    }
}
