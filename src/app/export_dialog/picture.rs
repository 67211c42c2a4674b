//! The choices for one figure, and its preview.

use std::sync::Arc;

use egui::{Context, Id, Label, Rect, TextureHandle, TextureOptions, Ui, vec2};

use super::fields::{chip, optional_count, optional_number, themes};
use crate::app::clipboard::Receipt;
use crate::app::host;
use crate::app::textures::to_image;
use crate::app::widgets::{self, Emphasis, captioned};
use crate::export::{Export, Format, Still, Subject, Wanted};
use crate::figure::Theme;
use crate::lesson::{Error, Lesson};
use crate::render::{PixelSize, rasterize};
use crate::scene::{Edit, Scene, Tick};

const FLASHES: u32 = 12;
/// How much motion to show of a figure that has not been played, and has no end.
const USUAL_SECONDS: f64 = 4.0;

pub struct PictureForm {
    pub export: Export,
    lesson: Arc<Lesson>,
    figure: usize,
    scene: Scene,
    /// The scene at the end of a GIF or a strobe. It has a time of its own.
    moved: Scene,
    preview: Option<(Export, Result<TextureHandle, Error>)>,
}

impl PictureForm {
    pub fn new(lesson: Arc<Lesson>, figure: usize, scene: Scene, theme: Theme) -> Self {
        let still = Still {
            theme,
            ..Still::default()
        };
        Self {
            export: Export {
                still,
                ..Export::default()
            },
            lesson,
            figure,
            moved: scene.detached(),
            scene,
            preview: None,
        }
    }

    /// What its file is usually called.
    pub fn stem(&self) -> String {
        format!(
            "{}-{}",
            self.lesson.id, self.lesson.figures[self.figure].name
        )
    }

    fn has_motion(&self) -> bool {
        self.export.format == Format::Gif || self.export.strobe.is_some()
    }

    fn subject(&self) -> Subject<'_> {
        Subject {
            lesson: &self.lesson,
            figure: self.figure,
            scene: if self.has_motion() {
                &self.moved
            } else {
                &self.scene
            },
        }
    }

    pub fn wanted(&self) -> Wanted {
        Wanted::Figure {
            export: self.export,
            lesson: Arc::clone(&self.lesson),
            figure: self.figure,
            scene: self.subject().scene.detached().into(),
        }
    }

    pub fn copy(&self, context: &Context) -> Result<Receipt, Error> {
        let sheet = self.export.sheet(self.subject())?;
        let picture = sheet.picture(&self.export.figure(self.subject())?);
        host::copy_picture(context, &sheet.rasterize(&picture))
    }

    fn draw(&self, ui: &Ui, area: Rect) -> Result<TextureHandle, Error> {
        let sheet = self.export.sheet(self.subject())?;
        let picture = sheet.picture(&self.export.figure(self.subject())?);
        let room = (area.size() - vec2(16.0, 16.0)) * ui.pixels_per_point();
        let scale =
            (f64::from(room.x) / picture.size.width).min(f64::from(room.y) / picture.size.height);
        let size = PixelSize::covering(picture.size, scale).map_err(Error::new)?;
        let image = to_image(&rasterize(&picture, size, scale));
        Ok(ui
            .ctx()
            .load_texture("preview", image, TextureOptions::LINEAR))
    }

    pub fn preview(&mut self, ui: &mut Ui, area: Rect) {
        if self
            .preview
            .as_ref()
            .is_none_or(|(drawn, _)| *drawn != self.export)
        {
            self.preview = Some((self.export, self.draw(ui, area)));
        }
        match &self.preview {
            Some((_, Ok(texture))) => {
                let shown = texture.resolution_vec2() / ui.pixels_per_point();
                egui::Image::new(texture)
                    .paint_at(ui, Rect::from_center_size(area.center(), shown));
            }
            Some((_, Err(error))) => {
                drop(ui.place(area.shrink(20.0), Label::new(error.headline()).wrap()))
            }
            None => {}
        }
    }

    /// Fills a row with the formats. Returns whether one was pressed.
    pub fn formats(&mut self, ui: &mut Ui, is_chosen: bool) -> bool {
        let runs = self.scene.clock().runs();
        let export = &mut self.export;
        let mut is_pressed = false;
        for format in Format::ALL
            .into_iter()
            .filter(|&it| runs || it != Format::Gif)
        {
            let emphasis = Emphasis::chosen_if(is_chosen && export.format == format);
            if widgets::button(ui, &format.extension().to_uppercase(), emphasis).clicked() {
                export.format = format;
                export.still.scale = if format == Format::Gif { 1.0 } else { 2.0 };
                is_pressed = true;
            }
        }
        if export.format == Format::Gif {
            export.strobe = None;
            export.still.transparent = false;
        }
        is_pressed
    }

    /// Fails if something that was typed has been refused.
    pub fn options(&mut self, ui: &mut Ui) -> Result<(), Error> {
        let Export { still, format, .. } = &mut self.export;
        captioned(ui, "Theme", |ui| {
            themes(ui, &mut still.theme, true);
            if *format != Format::Gif {
                chip(ui, "Clear background", &mut still.transparent);
            }
        });
        let size = captioned(ui, "Size", |ui| self.size(ui));
        let paper = captioned(ui, "Paper", |ui| self.paper(ui));
        captioned(ui, "Show", |ui| self.contents(ui));
        let count = self.scene.figure().panels.len();
        if count > 1 {
            captioned(ui, "Panel", |ui| {
                panels(ui, count, &mut self.export.still.panel)
            });
        }
        size.and(paper).and(self.motion(ui))
    }

    fn size(&mut self, ui: &mut Ui) -> Result<(), Error> {
        let sheet = self.export.sheet(self.subject());
        let shown = sheet.map(|it| it.pixels.to_string()).unwrap_or_default();
        let still = &mut self.export.still;
        for (name, size) in [
            ("As on the page", None),
            ("Slide", PixelSize::new(1920, 1080).ok()),
        ] {
            if widgets::button(ui, name, Emphasis::chosen_if(still.size == size)).clicked() {
                still.size = size;
            }
        }
        let typed = widgets::value_field(
            ui,
            Id::unique("export size"),
            "Size in pixels",
            &shown,
            100.0,
        );
        if let Some(typed) = typed {
            still.size = Some(typed.parse().map_err(Error::new)?);
        }
        Ok(())
    }

    /// How large things are once they are printed.
    fn paper(&mut self, ui: &mut Ui) -> Result<(), Error> {
        let sheet = self.export.sheet(self.subject());
        let usual_dpi = sheet.map(|it| it.dpi.to_string()).unwrap_or_default();
        let still = &mut self.export.still;
        let dpi = optional_number(ui, "dpi", &mut still.dpi, &usual_dpi, [10.0, 4800.0]);
        let scale = optional_number(ui, "cm a unit", &mut still.true_scale, "fit", [1e-6, 1e6]);
        let type_size = optional_number(
            ui,
            "pt type",
            &mut still.type_size,
            "fit",
            Still::TYPE_SIZES,
        );
        dpi.and(scale).and(type_size)
    }

    fn contents(&mut self, ui: &mut Ui) {
        let Export {
            still,
            format,
            strobe,
            each_stage,
            stage_title,
        } = &mut self.export;
        let figure = self.scene.figure();
        chip(ui, "Handles", &mut still.handles);
        chip(ui, "Grid", &mut still.grid);
        if !figure.charts.is_empty() {
            chip(ui, "Plots", &mut still.plots);
        }
        if !figure.formulas.is_empty() || !figure.listings.is_empty() {
            chip(ui, "Formulas", &mut still.working);
        }
        let can_strobe = self.scene.clock().runs() && *format != Format::Gif;
        if can_strobe
            && widgets::button(ui, "Strobe", Emphasis::chosen_if(strobe.is_some())).clicked()
        {
            *strobe = strobe.xor(Some(FLASHES));
        }
        if !self.scene.stages().is_empty() {
            let was_each = *each_stage;
            chip(ui, "A file for each stage", each_stage);
            *stage_title |= *each_stage && !was_each;
            chip(ui, "Stage title", stage_title);
        }
    }

    /// A GIF or a strobe runs from the start to the scene's time, which can be changed here.
    fn motion(&mut self, ui: &mut Ui) -> Result<(), Error> {
        if !self.has_motion() {
            return Ok(());
        }
        let Export { format, strobe, .. } = &mut self.export;
        let now = self.moved.tick().seconds();
        let mut seconds = (now > 0.0).then_some(now);
        let read = captioned(ui, "Motion", |ui| {
            let time = optional_number(ui, "seconds", &mut seconds, "", [0.001, 600.0]);
            if strobe.is_none() {
                return time;
            }
            let flashes = optional_count(ui, "flashes", strobe, "", [2, 500]);
            strobe.get_or_insert(FLASHES);
            time.and(flashes)
        });
        let finish = || {
            self.scene
                .clock()
                .finish()
                .map(Tick::seconds)
                .filter(|&it| it > 0.0)
        };
        let seconds = seconds.or_else(finish).unwrap_or(USUAL_SECONDS);
        if seconds != now {
            let tick = Tick::from_seconds(seconds).map_err(Error::new)?;
            if let Err(refusal) = self.moved.apply(Edit::Seek(tick)) {
                // Otherwise the same jump would be tried again in every frame.
                *format = Format::Png;
                *strobe = None;
                return Err(self.lesson.refusal(refusal));
            }
            self.preview = None;
            ui.ctx().request_repaint();
        }
        read
    }
}

fn panels(ui: &mut Ui, count: usize, chosen: &mut Option<usize>) {
    for panel in [None].into_iter().chain((0..count).map(Some)) {
        let name = panel.map_or("All panels".into(), |index| format!("Panel {}", index + 1));
        if widgets::button(ui, &name, Emphasis::chosen_if(*chosen == panel)).clicked() {
            *chosen = panel;
        }
    }
}
