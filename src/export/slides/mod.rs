//! A lecture as a deck at 16:9.

mod layout;
mod notes;
mod pptx;
mod questions;
mod still;
mod text_box;

use kurbo::Point;
pub use layout::{FOOT, Layout, SIZE};
use serde::{Deserialize, Serialize};
use still::StillSlide;

use super::{Made, Progress};
use crate::figure::text::{Face, Markup, typeset_or_source};
use crate::figure::{Item, Role, Theme};
use crate::lesson::{Error, Extent, Lesson, OpenLesson, Selection, Shows, Slide};
use crate::render::{PdfFacts, PdfPage, pdf};

const MAX_SLIDES: usize = 2000;

#[derive(Debug, thiserror::Error)]
#[error("that would be over {MAX_SLIDES} slides; ask for fewer lessons")]
struct TooMany;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum DeckFormat {
    #[default]
    Pdf,
    Pptx,
}

impl DeckFormat {
    pub const ALL: [Self; 2] = [Self::Pdf, Self::Pptx];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Pdf => "pdf",
            Self::Pptx => "pptx",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Deck {
    pub format: DeckFormat,
    #[serde(with = "crate::export::theme_by_name")]
    pub theme: Theme,
}

impl Deck {
    /// A slide that has an error says so, and the rest are sound.
    pub fn write(&self, selection: &Selection, progress: &Progress) -> Result<Made, Error> {
        let mut made = Made::default();
        let mut lectures = Vec::new();
        for lesson in &selection.lessons {
            let open = OpenLesson::new(lesson.clone());
            let mut slides = open.slides();
            slides.retain(|slide| is_chosen(slide, lesson, selection));
            // Each is drawn, and then written.
            progress.add_work(2 * slides.len() as u64);
            lectures.push((open, slides));
        }
        if lectures
            .iter()
            .map(|(_, slides)| slides.len())
            .sum::<usize>()
            > MAX_SLIDES
        {
            return Err(Error::new(TooMany));
        }
        let mut stills = Vec::new();
        for (open, slides) in &lectures {
            for slide in slides {
                let still = StillSlide::of(open, slide, self.theme);
                if let Some(problem) = &still.layout.problem {
                    made.leave_out(problem.clone());
                }
                stills.push(still);
                progress.advance()?;
            }
        }
        made.bytes = match self.format {
            DeckFormat::Pdf => self.pdf(stills, selection, progress)?,
            DeckFormat::Pptx => pptx::pptx(&stills, selection.title(), self.theme, progress)?,
        };
        Ok(made)
    }

    fn pdf(
        &self,
        stills: Vec<StillSlide>,
        selection: &Selection,
        progress: &Progress,
    ) -> Result<Vec<u8>, Error> {
        let mut pages = Vec::new();
        for (number, still) in (1..).zip(stills) {
            let _fonts = still.fonts.lend();
            let mut picture = still.layout.backdrop(self.theme);
            if let Some(figure) = still.figure {
                picture.paste(figure.content, figure.rect.origin().to_vec2());
            }
            picture
                .items
                .extend(still.foot.iter().flat_map(|it| it.items(self.theme)));
            picture
                .items
                .extend(slide_number(&number.to_string(), self.theme));
            if self.theme.palette().is_grey {
                picture.drain_color();
            }
            let image = still.image.map(|it| (it.rect, it.content));
            pages.push(PdfPage { picture, image });
            progress.advance()?;
        }
        let facts = PdfFacts {
            inches: SIZE / 96.0,
            title: selection.title(),
            language: selection.lessons[0].fonts.language(),
        };
        Ok(pdf(&pages, facts))
    }
}

/// With one figure chosen, only its own slides are, and those of its questions.
fn is_chosen(slide: &Slide, lesson: &Lesson, selection: &Selection) -> bool {
    let Extent::Figure(chosen) = selection.extent else {
        return true;
    };
    match slide.shows {
        Shows::Figure { figure, .. } | Shows::Exercise(figure) => figure == chosen,
        Shows::Question { question, .. } => selection.has_question(lesson, question),
        _ => false,
    }
}

/// In the bottom right corner.
fn slide_number(words: &str, theme: Theme) -> Vec<Item> {
    const FONT_SIZE: f64 = 15.0;
    const END: Point = Point::new(1232.0, 707.0);
    let palette = theme.palette();
    let text = typeset_or_source(words, Markup::Plain(Face::Regular));
    let origin = END - (text.width * FONT_SIZE, 0.0);
    text.items(origin, FONT_SIZE, palette.color(Role::Muted), palette)
}
