//! Paragraphs: words, maths, images and live values on one baseline, broken into lines.

mod images;
mod lines;
mod pieces;
mod setting;

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::accesskit::Role as Part;
use egui::{
    Color32, CursorIcon, FontId, Id, Pos2, Rect, Response, Sense, Stroke, Ui, WidgetInfo, vec2,
};
pub use images::Images;
use lines::break_lines;
use pieces::{Dress, Ink, Join, Piece, Pieces};
pub use setting::Setting;

use super::icons::tick_box;
use super::look::{Font, Look};
use super::textures::MathsTextures;
use super::widgets::show_focus;
use crate::figure::Role;
use crate::figure::text::{MATHS_SCALE, Markup};
use crate::lesson::{
    Content, Destination, Error, Height, Inline, OpenLesson, Query, Unshown, Words,
};

/// What prose remembers from one frame to the next.
#[derive(Default)]
pub struct Memory {
    pub maths: MathsTextures,
    /// The words that are highlighted.
    pub query: Query,
    images: Images,
    /// The widest that each live value has been. Its place never shrinks, so the words round it keep still.
    widths: BTreeMap<usize, f32>,
    /// The last colour of each link's mark, for while the mark is not drawn.
    roles: BTreeMap<usize, Role>,
}

/// What the reader is doing to the links.
#[derive(Default)]
pub struct Pointing {
    pub at: Option<usize>,
    pub clicked: Option<usize>,
}

pub struct Prose<'a> {
    pub lesson: &'a OpenLesson,
    pub memory: &'a mut Memory,
    pub pointing: &'a mut Pointing,
    /// Mistakes found on the way, for the caller to show.
    pub errors: &'a mut Vec<Error>,
}

/// A piece, and where on the screen its baseline starts.
#[derive(Clone, Copy)]
struct Placed<'a> {
    piece: &'a Piece,
    origin: Pos2,
}

impl Placed<'_> {
    fn rect(self, setting: Setting) -> Rect {
        let (above, below) = self.piece.reach().unwrap_or((setting.size, 6.0));
        Rect::from_min_max(
            self.origin - vec2(0.0, above),
            self.origin + vec2(self.piece.width, below),
        )
    }
}

impl Prose<'_> {
    /// The width of `inlines` on one line.
    pub fn measure(&mut self, ui: &Ui, inlines: &[Inline], setting: Setting) -> f32 {
        let errors = self.errors.len();
        let pieces = self.pieces(ui, inlines, setting, f32::INFINITY).list;
        self.errors.truncate(errors);
        let spaces = pieces
            .iter()
            .filter(|piece| piece.join == Join::Space)
            .count();
        let inked: f32 = pieces.iter().map(|piece| piece.width).sum();
        (inked + spaces as f32 * setting.space_width()).ceil()
    }

    pub fn paragraph(&mut self, ui: &mut Ui, inlines: &[Inline], setting: Setting) -> Response {
        self.set(ui, inlines, setting, ui.available_width())
    }

    /// The size of `inlines`, broken into lines no wider than `room`.
    pub fn extent(
        &mut self,
        ui: &Ui,
        inlines: &[Inline],
        setting: Setting,
        room: f32,
    ) -> egui::Vec2 {
        let width = room.min(self.measure(ui, inlines, setting));
        let pieces = self.pieces(ui, inlines, setting, width).list;
        vec2(width, break_lines(&pieces, setting, width).height)
    }

    /// Paints words on a widget that has its own name and place.
    pub fn paint(&mut self, ui: &Ui, inlines: &[Inline], setting: Setting, rect: Rect) {
        let pieces = self.pieces(ui, inlines, setting, rect.width()).list;
        if ui.is_rect_visible(rect) {
            let lines = break_lines(&pieces, setting, rect.width());
            self.paint_all(ui, &placed(&pieces, &lines.origins, rect.min), setting);
        }
    }

    pub fn set(
        &mut self,
        ui: &mut Ui,
        inlines: &[Inline],
        setting: Setting,
        room: f32,
    ) -> Response {
        let Pieces {
            list: pieces,
            spoken,
            ..
        } = self.pieces(ui, inlines, setting, room);
        let lines = break_lines(&pieces, setting, room);
        let (rect, response) = ui.allocate_exact_size(vec2(room, lines.height), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Part::Label, true, &spoken));

        let placed = placed(&pieces, &lines.origins, rect.min);
        if ui.is_rect_visible(rect) {
            self.paint_all(ui, &placed, setting);
        }
        for (index, it) in placed.iter().enumerate() {
            if let Ink::Image { image, .. } = &it.piece.ink {
                let picture = ui.interact(
                    it.rect(setting),
                    response.id.with(("image", index)),
                    Sense::hover(),
                );
                picture.widget_info(|| WidgetInfo::labeled(Part::Image, true, &image.alt));
            }
        }
        // Links are laid out even when they cannot be seen, so that Tab finds them.
        self.links(ui, &placed, setting, response.id);
        response
    }

    fn paint_all(&mut self, ui: &Ui, placed: &[Placed<'_>], setting: Setting) {
        let highlight = Look::of(ui.ctx()).highlight();
        for run in runs(placed, |piece| piece.is_found).filter(|run| run[0].piece.is_found) {
            ui.painter()
                .rect_filled(bounds(run, setting).expand2(vec2(2.0, 0.0)), 4, highlight);
        }
        for &it in placed {
            self.paint_piece(ui, it, setting);
        }
        for run in
            runs(placed, |piece| piece.dress.is_struck).filter(|run| run[0].piece.dress.is_struck)
        {
            let y = run[0].origin.y - 0.28 * setting.size;
            ui.painter().hline(
                bounds(run, setting).x_range(),
                y,
                Stroke::new(1.0, run[0].piece.dress.color),
            );
        }
    }

    fn paint_piece(&mut self, ui: &Ui, placed: Placed<'_>, setting: Setting) {
        let Piece {
            ink,
            dress,
            inset,
            width,
            ..
        } = placed.piece;
        let origin = placed.origin + vec2(*inset, -dress.rise);
        match ink {
            Ink::Maths { source, text, size } => {
                self.memory
                    .maths
                    .paint(ui, source, text, *size, dress.color, origin)
            }
            Ink::Words(galley) => {
                let row = galley.rows.first();
                let baseline = row.and_then(|row| Some(row.pos.y + row.glyphs.first()?.pos.y));
                ui.painter().galley(
                    origin - vec2(0.0, baseline.unwrap_or(0.0)),
                    Arc::clone(galley),
                    dress.color,
                );
            }
            Ink::Image { image, .. } => {
                self.memory
                    .images
                    .paint(ui, &self.lesson.lesson, image, placed.rect(setting))
            }
            Ink::Tick(is_done) => {
                let rect =
                    Rect::from_min_size(origin + vec2(0.0, 1.5 - width), vec2(*width, *width));
                tick_box(ui.painter(), rect, *is_done, &Look::of(ui.ctx()));
            }
        }
    }

    fn links(&mut self, ui: &Ui, placed: &[Placed<'_>], setting: Setting, id: Id) {
        let mut previous = None;
        for (index, run) in runs(placed, |piece| piece.dress.link).enumerate() {
            let Dress {
                link: Some(link),
                color,
                ..
            } = run[0].piece.dress
            else {
                continue;
            };
            let area = bounds(run, setting);
            // A link that runs over two lines is one stop for the Tab key.
            let is_continued = previous.replace(link) == Some(link);
            let sense = if is_continued {
                Sense::CLICK
            } else {
                Sense::click()
            };
            let words = ui
                .interact(area, id.with(index), sense)
                .on_hover_cursor(CursorIcon::PointingHand);
            words.widget_info(|| {
                let names: Vec<_> = run.iter().filter_map(|it| it.piece.name()).collect();
                WidgetInfo::labeled(Part::Link, true, names.join(" "))
            });
            if words.hovered() || words.has_focus() {
                self.pointing.at = Some(link);
                ui.painter().rect_filled(
                    area.expand2(vec2(2.0, 0.0)),
                    4,
                    color.gamma_multiply(0.1),
                );
            }
            if words.clicked() {
                self.pointing.clicked.get_or_insert(link);
            }
            let underline = run[0].origin.y + 4.5 - run[0].piece.dress.rise.max(0.0);
            ui.painter()
                .hline(area.x_range(), underline, Stroke::new(1.0, color));
            show_focus(ui, &words, area, 3.0);
        }
    }

    fn link_color(&mut self, link: usize, look: &Look) -> Color32 {
        let role = self.memory.roles.entry(link).or_default();
        *role = self.lesson.link_role(link).unwrap_or(*role);
        look.role(*role)
    }

    fn font(&self, inline: &Inline, setting: Setting) -> Font {
        let links = &self.lesson.lesson.links;
        let is_tie = inline
            .link
            .is_some_and(|link| matches!(links[link].to, Destination::Tie { .. }));
        match (inline.bold || setting.bold, inline.italic) {
            (true, true) => Font::BoldItalic,
            (true, false) => Font::Bold,
            (false, true) => Font::Italic,
            (false, false) if is_tie || matches!(inline.content, Content::Value(_)) => Font::Medium,
            (false, false) => Font::Regular,
        }
    }

    fn pieces<'u>(
        &mut self,
        ui: &'u Ui,
        inlines: &[Inline],
        setting: Setting,
        room: f32,
    ) -> Pieces<'u> {
        let look = Look::of(ui.ctx());
        let mut pieces = Pieces::new(ui, room, self.memory.query.clone());
        for (inline, words) in inlines.iter().zip(self.lesson.line(inlines)) {
            // Both are in ems.
            let (size, rise) = match inline.height {
                Height::Level => (1.0, 0.0),
                Height::Raised => (0.72, 0.38),
                Height::Lowered => (0.72, -0.18),
            };
            let ink = look.role(setting.role);
            pieces.dress = Dress {
                color: inline.link.map_or(ink, |link| self.link_color(link, &look)),
                link: inline.link,
                is_struck: inline.struck,
                rise: rise * setting.size,
            };
            let font = self.font(inline, setting).sized(size * setting.size);
            let Err(unshown) = words.and_then(|words| self.add(&mut pieces, words, &font)) else {
                continue;
            };
            self.errors.extend(unshown.own());
            pieces.dress.color = look.role(Role::Wrong);
            let stand_in = match &inline.content {
                Content::Maths { source, .. } => source,
                Content::Image(image) => &image.alt,
                _ => "?",
            };
            pieces.words(stand_in, &mono(&font));
        }
        pieces
    }

    fn add(
        &mut self,
        pieces: &mut Pieces<'_>,
        words: Words<'_>,
        font: &FontId,
    ) -> Result<(), Unshown> {
        match words {
            Words::Text(text) => pieces.words(&text, font),
            Words::Code(code) => pieces.code(code, &mono(font)),
            Words::Break => pieces.join = Join::NewLine,
            Words::Value { live, text } => {
                pieces.number(&text, font, self.memory.widths.entry(live).or_default())
            }
            Words::Maths { latex, markup, set } => pieces.maths(
                &latex,
                set,
                font.size * MATHS_SCALE as f32,
                markup == Markup::DisplayMaths,
            ),
            Words::Image(image) => {
                let column = pieces.room.min(crate::figure::layout::COLUMN as f32);
                match self
                    .memory
                    .images
                    .size(&self.lesson.lesson, image, column)
                    .map_err(Unshown::Own)?
                {
                    Some(size) => pieces.image(image, size),
                    None => pieces.words(
                        &format!("Loading the image “{}”…", image.alt),
                        &Font::Italic.sized(font.size),
                    ),
                }
            }
            Words::Tick(is_done) => pieces.tick(is_done, 0.94 * font.size),
            Words::Anchor(_) => {}
        }
        Ok(())
    }
}

/// The font of code among words of this font.
fn mono(font: &FontId) -> FontId {
    Font::Mono.sized(0.9 * font.size)
}

fn placed<'a>(pieces: &'a [Piece], origins: &[egui::Vec2], corner: Pos2) -> Vec<Placed<'a>> {
    let pairs = pieces.iter().zip(origins);
    pairs
        .map(|(piece, &origin)| Placed {
            piece,
            origin: corner + origin,
        })
        .collect()
}

/// The stretches of each line over which `quality` stays the same.
fn runs<'a, T: PartialEq>(
    placed: &'a [Placed<'a>],
    quality: impl Fn(&Piece) -> T,
) -> impl Iterator<Item = &'a [Placed<'a>]> {
    placed.chunk_by(move |a, b| quality(a.piece) == quality(b.piece) && a.origin.y == b.origin.y)
}

fn bounds(run: &[Placed<'_>], setting: Setting) -> Rect {
    run.iter()
        .fold(Rect::NOTHING, |all, it| all.union(it.rect(setting)))
}
