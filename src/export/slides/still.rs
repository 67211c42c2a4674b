//! A slide with all its pictures drawn, ready for a file.

use kurbo::Rect;

use super::layout::{FOOT, FigurePlace, Layout, fitted};
use super::notes::notes;
use super::text_box::{Anchor, Paragraph, TextBox};
use crate::export::wording::settings;
use crate::export::{Export, Still, Subject};
use crate::figure::text::Fonts;
use crate::figure::{Picture, Role, Theme};
use crate::lesson::{Error, OpenLesson, Shows, Slide, Task};
use crate::render::{PixelSize, Pixels};
use crate::scene::{Edit, Scene};

/// Pixels for each point of a slide, which makes it 1920 across.
pub const RESOLUTION: f64 = 1.5;

/// A picture on a slide.
pub struct Art<T> {
    pub rect: Rect,
    pub content: T,
    pub alt: String,
}

pub struct StillSlide {
    pub layout: Layout,
    pub figure: Option<Art<Picture>>,
    pub image: Option<Art<Pixels>>,
    /// The figure's settings, which have no sliders here.
    pub foot: Option<TextBox>,
    pub notes: Vec<String>,
    pub fonts: Fonts,
}

impl StillSlide {
    pub fn of(open: &OpenLesson, slide: &Slide, theme: Theme) -> Self {
        let fonts = open.lesson.fonts.usable.clone();
        let _fonts = fonts.lend();
        let mut still = Self {
            layout: Layout::of(open, slide, theme),
            figure: None,
            image: None,
            foot: None,
            notes: notes(open, slide),
            fonts,
        };
        if let Err(problem) = still.draw(open, slide, theme) {
            still.layout.spoil(problem);
        }
        still
    }

    fn draw(&mut self, open: &OpenLesson, slide: &Slide, theme: Theme) -> Result<(), Error> {
        let lesson = &open.lesson;
        if let Some((image, rect)) = &self.layout.image {
            let pixels = lesson
                .read_image(image)
                .and_then(|file| Ok(file.pixels(rect.width() * RESOLUTION)?));
            self.image = Some(Art {
                rect: *rect,
                content: pixels.map_err(|problem| lesson.error(&image.fault(problem)))?,
                alt: image.alt.clone(),
            });
        }
        let Some(place) = self.layout.figure else {
            return Ok(());
        };
        let scene = &scene(open, slide, place)?;
        let is_asking = matches!(
            slide.shows,
            Shows::Question {
                is_answered: false,
                ..
            }
        );
        let still = Still {
            size: PixelSize::covering(place.rect.size(), RESOLUTION).ok(),
            theme,
            ..Still::default()
        };
        let export = Export {
            still,
            ..Export::default()
        };
        let figure = place.figure;
        let sheet = export.sheet(Subject {
            lesson,
            figure,
            scene,
        })?;
        let mut shown = scene.figure().clone();
        // The working would give the answer away. Its room is kept, so that nothing moves when it comes.
        shown.formulas.retain(|_| !is_asking);
        shown.listings.retain(|_| !is_asking);
        let picture = sheet.picture(&shown);
        let rect = fitted(picture.size, place.rect);
        let scale = rect.width() / picture.size.width;
        self.figure = Some(Art {
            rect,
            content: picture.scaled(scale),
            alt: shown
                .alt
                .as_deref()
                .unwrap_or(&lesson.figures[figure].name)
                .into(),
        });

        let settings = settings(scene);
        let foot = Paragraph::new(settings.join("  ·  "), 15.0, Role::Muted);
        self.foot =
            (!settings.is_empty()).then(|| TextBox::of(FOOT, Anchor::Middle, foot).fitted());
        Ok(())
    }
}

/// The figure as the slide has it.
fn scene(open: &OpenLesson, slide: &Slide, place: FigurePlace) -> Result<Scene, Error> {
    let mut scene = open.scene(place.figure).map_err(Error::clone)?.detached();
    let mut edits = vec![Edit::Stage(place.stage)];
    if let Shows::Question {
        question,
        is_answered: true,
        ..
    } = slide.shows
        && let Task::Reach {
            solution: Some(solution),
            ..
        } = open.question(question)?.task
    {
        edits.push(Edit::Show(solution));
    }
    for edit in edits {
        scene
            .apply(edit)
            .map_err(|refusal| open.lesson.refusal(refusal))?;
    }
    Ok(scene)
}
