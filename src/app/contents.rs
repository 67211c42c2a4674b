//! The list of lessons, with the sections of the one being read.

use egui::accesskit::Role as Part;
use egui::{Color32, CursorIcon, Margin, RichText, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use super::look::{Font, Look};
use super::page::Page;
use super::widgets::{self, Emphasis};
use crate::figure::Theme;
use crate::lesson::{Block, plain_text};

pub const WIDTH: f32 = 260.0;

/// A lesson, and perhaps a place in it.
pub struct Jump {
    pub page: usize,
    pub anchor: Option<String>,
}

pub fn show(ui: &mut Ui, pages: &[Page], current: usize) -> Option<Jump> {
    let look = Look::of(ui.ctx());
    let footer = egui::Frame::new().inner_margin(Margin::symmetric(22, 16));
    egui::Panel::bottom("theme").frame(footer).resizable(false).show_separator_line(false).show(ui, |ui| {
        let (text, other) = if look.theme == Theme::Dark {
            ("Light theme", egui::Theme::Light)
        } else {
            ("Dark theme", egui::Theme::Dark)
        };
        if widgets::button(ui, text, Emphasis::Plain).clicked() {
            ui.ctx().set_theme(other);
        }
    });
    let mut jump = None;
    ScrollArea::vertical().auto_shrink(false).content_margin(Margin::symmetric(14, 24)).show(ui, |ui| {
        egui::Frame::new().inner_margin(Margin::symmetric(10, 0)).show(ui, |ui| {
            ui.add(
                egui::Label::new(RichText::new("carom").font(Font::Bold.sized(20.0)).color(look.ink)).selectable(false),
            );
            ui.add_space(26.0);
            widgets::kicker(ui, "Lessons");
        });
        ui.add_space(7.0);
        for (index, page) in pages.iter().enumerate() {
            let (lesson, is_current) = (&page.lesson.lesson, index == current);
            if lesson.is_playground() && index > 0 && !pages[index - 1].lesson.lesson.is_playground() {
                ui.add_space(22.0);
                egui::Frame::new()
                    .inner_margin(Margin::symmetric(10, 0))
                    .show(ui, |ui| widgets::kicker(ui, "Playgrounds"));
                ui.add_space(7.0);
            }
            let title =
                if lesson.is_playground() { lesson.title.clone() } else { format!("{}  {}", index + 1, lesson.title) };
            let font = if is_current { Font::Bold } else { Font::Regular }.sized(14.0);
            let fill = if is_current { look.paper } else { Color32::TRANSPARENT };
            if entry(ui, &title, Entry { font, color: look.ink, fill, indent: 10.0, height: 32.0 }) {
                jump = Some(Jump { page: index, anchor: None });
            }
            for block in lesson.blocks.iter().filter(|_| is_current) {
                let Block::Heading { level: 2, anchor, text } = block else { continue };
                let (font, color) = if page.section.as_ref() == Some(anchor) {
                    (Font::Bold, look.ink)
                } else {
                    (Font::Regular, look.muted)
                };
                let style =
                    Entry { font: font.sized(13.0), color, fill: Color32::TRANSPARENT, indent: 28.0, height: 25.0 };
                if entry(ui, &plain_text(text), style) {
                    jump = Some(Jump { page: index, anchor: Some(anchor.clone()) });
                }
            }
        }
    });
    jump
}

struct Entry {
    font: egui::FontId,
    color: Color32,
    fill: Color32,
    indent: f32,
    height: f32,
}

/// Returns whether it was chosen.
fn entry(ui: &mut Ui, text: &str, style: Entry) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), style.height), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Part::Link, true, text));
    let is_hovered = response.hovered() && style.fill == Color32::TRANSPARENT;
    ui.painter().rect_filled(
        rect,
        6,
        if is_hovered { Look::of(ui.ctx()).paper.gamma_multiply(0.55) } else { style.fill },
    );
    let mut job = egui::text::LayoutJob::simple_singleline(text.to_owned(), style.font, style.color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width() - style.indent - 6.0);
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(rect.left_center() + vec2(style.indent, -galley.size().y / 2.0), galley, style.color);
    widgets::show_focus(ui, &response, rect, 6.0);
    response.on_hover_cursor(CursorIcon::PointingHand).clicked()
}
