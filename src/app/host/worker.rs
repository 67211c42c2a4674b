//! An export in a browser. A second copy of the program does it in a worker, so that it can be watched and stopped.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::page;
use crate::export::{Delivery, Export, Order, Progress, Wanted, Whole};
use crate::figure::text::OwnFont;
use crate::lesson::{
    BadImage, Error, Fetch, FetchedImages, FontFiles, FontSource, Lesson, Saved, built_in,
};

/// An [`Order`] as text. Both ends are the same build, so this is no stored format.
#[derive(Serialize, Deserialize)]
struct Message {
    file: PathBuf,
    subject: Subject,
    /// Each different font file, in base 64.
    fonts: Vec<String>,
}

#[derive(Serialize, Deserialize)]
enum Subject {
    Figure {
        export: Export,
        lesson: Packed,
        scene: Box<Saved>,
    },
    Lessons {
        whole: Whole,
        lessons: Vec<Packed>,
    },
}

#[derive(Serialize, Deserialize)]
struct Packed {
    file: String,
    text: String,
    is_built_in: bool,
    saved: Option<Saved>,
    /// Each in base 64, or why it is missing.
    images: BTreeMap<String, Result<String, String>>,
    /// Each by its place among those of the message.
    fonts: BTreeMap<String, usize>,
}

impl Packed {
    /// Its fonts are added to `fonts`.
    fn of(lesson: &Lesson, fonts: &mut Vec<OwnFont>) -> Self {
        let mut images = BTreeMap::new();
        for (file, fetch) in lesson
            .fetched_images
            .iter()
            .flat_map(|it| it.files().clone())
        {
            let text = match fetch {
                Fetch::Here(bytes) => Ok(STANDARD.encode(bytes)),
                Fetch::Failed(why) => Err(why),
                Fetch::OnItsWay => Err(BadImage::OnItsWay.to_string()),
            };
            images.insert(file, text);
        }
        let place = |(file, font): (&String, &OwnFont)| {
            if !fonts.contains(font) {
                fonts.push(*font);
            }
            (
                file.clone(),
                fonts.iter().take_while(|it| *it != font).count(),
            )
        };
        Self {
            file: lesson.source.name.clone(),
            text: lesson.written.text.clone(),
            is_built_in: lesson.is_built_in(),
            saved: lesson.saved.clone(),
            images,
            fonts: lesson.fonts.files.iter().map(place).collect(),
        }
    }

    fn lesson(self, fonts: &[OwnFont]) -> Result<Lesson, Error> {
        let files: FontFiles = self
            .fonts
            .into_iter()
            .map(|(file, place)| (file, fonts[place]))
            .collect();
        let mut lesson = Lesson::parse_with(&self.file, &self.text, FontSource::Given(&files))?;
        let fetched = FetchedImages::default();
        for (file, text) in self.images {
            let bytes = text.and_then(|text| STANDARD.decode(text).map_err(|it| it.to_string()));
            fetched.files().insert(
                file,
                bytes.map_or_else(Fetch::Failed, |it| Fetch::Here(it.into())),
            );
        }
        lesson.fetched_images = Some(fetched);
        lesson.saved = self.saved;
        if self.is_built_in {
            lesson.origin = built_in(&lesson.id)
                .and_then(Result::ok)
                .map_or(lesson.origin, |it| it.origin);
        }
        Ok(lesson)
    }
}

impl Message {
    fn of(Order { wanted, file }: &Order) -> Self {
        let mut fonts = Vec::new();
        let subject = match wanted {
            Wanted::Figure {
                export,
                lesson,
                figure,
                scene,
            } => Subject::Figure {
                export: *export,
                lesson: Packed::of(lesson, &mut fonts),
                scene: Saved::new(lesson, *figure, scene, export.still.theme).into(),
            },
            Wanted::Lessons { whole, lessons } => Subject::Lessons {
                whole: whole.clone(),
                lessons: lessons
                    .iter()
                    .map(|it| Packed::of(it, &mut fonts))
                    .collect(),
            },
        };
        Self {
            file: file.clone(),
            subject,
            fonts: fonts.iter().map(|it| STANDARD.encode(it.bytes())).collect(),
        }
    }

    fn order(self) -> Result<Order, Error> {
        let font =
            |text| OwnFont::new(STANDARD.decode(text).map_err(Error::new)?).map_err(Error::new);
        let fonts: Vec<OwnFont> = self.fonts.into_iter().map(font).collect::<Result<_, _>>()?;
        let wanted = match self.subject {
            Subject::Figure {
                export,
                lesson,
                scene,
            } => {
                let whole = lesson.lesson(&fonts)?;
                let lesson = scene.into_lesson_with(whole.source.name.as_ref(), &whole.fonts)?;
                let scene = lesson.scene(0)?.into();
                Wanted::Figure {
                    export,
                    lesson: lesson.into(),
                    figure: 0,
                    scene,
                }
            }
            Subject::Lessons { whole, lessons } => {
                let lessons = lessons
                    .into_iter()
                    .map(|it| it.lesson(&fonts).map(Arc::new));
                Wanted::Lessons {
                    whole,
                    lessons: lessons.collect::<Result<_, _>>()?,
                }
            }
        };
        Ok(Order {
            wanted,
            file: self.file,
        })
    }
}

/// The page's end.
pub async fn run(order: &Order, progress: Arc<Progress>) -> Result<Delivery, Error> {
    let message = serde_json::to_string(&Message::of(order)).map_err(Error::new)?;
    let goes_on = Closure::<dyn Fn(f64, f64) -> bool>::new(move |done, total| {
        progress.follow([done as u64, total as u64])
    });
    let delivery = page::run_order(&message, goes_on.as_ref().unchecked_ref()).await;
    let json = delivery
        .map_err(page::error)?
        .as_string()
        .unwrap_or_default();
    serde_json::from_str(&json).map_err(Error::new)
}

/// The worker's end.
pub fn serve(message: &str) {
    let work = || {
        let progress =
            Progress::telling(|[done, total]| page::tell_progress(done as f64, total as f64));
        let message: Message = serde_json::from_str(message).map_err(Error::new)?;
        let save = |path: &std::path::Path, bytes: &[u8]| {
            page::save(path, bytes);
            Ok(())
        };
        serde_json::to_string(&message.order()?.carry_out(&progress, save)?).map_err(Error::new)
    };
    match work() {
        Ok(delivery) => page::deliver(&delivery),
        Err(error) => page::fail(error.message()),
    }
}
