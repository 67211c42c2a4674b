//! From lessons to the files of a site.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::article;
use super::cards::{self, Card, Measure, STILL_WIDTHS, Stills, WIDTHS};
use super::catalogue::{Catalogue, Entry, FRONT, Picture, page_name};
use super::document::{Frame, document};
use super::files::{ASSETS, Files};
use super::look;
use super::runtime::Runtime;
use super::screen::Screen;
use super::view::View;
use crate::export::html::WebFonts;
use crate::export::{Handout, Progress};
use crate::figure::{Figure, Theme};
use crate::lesson::{Error, Lesson, OpenLesson, Selection, relative_url};
use crate::scene::digest;
use crate::session::{Host, Session};

/// The start of a still's name.
const STILL: &str = "stills/figure";

pub struct Site<'a> {
    pub title: String,
    pub lessons: &'a [Arc<Lesson>],
    pub runtime: Option<Runtime>,
    /// Gives each card's height at these widths. Only the notebook knows how a card is laid out.
    pub measure: fn(&Arc<Lesson>, &[u32]) -> Vec<Vec<Measure>>,
}

pub struct Built {
    pub files: Files,
    /// What is wrong with each image, figure or formula that is left out. The pages mark their places.
    pub problems: Vec<Error>,
}

/// All of a lesson that does not depend on the others.
struct Prepared {
    built: Built,
    entry: Entry,
    cards: Vec<Card>,
}

impl Site<'_> {
    pub fn build(&self, progress: &Progress) -> Result<Built, Error> {
        progress.add_work(self.lessons.iter().map(|it| it.figures.len() as u64).sum());
        let prepared = self.lessons.par_iter().map(|it| self.prepare(it, progress));
        let mut files = Files::default();
        let mut problems = Vec::new();
        let mut entries = Vec::new();
        let mut cards = Vec::new();
        for lesson in prepared.collect::<Result<Vec<_>, _>>()? {
            files.0.extend(lesson.built.files.0);
            problems.extend(lesson.built.problems);
            entries.push(lesson.entry);
            cards.push(lesson.cards);
        }

        let title = self.title.clone();
        let catalogue = Catalogue { title, entries };
        let json = serde_json::to_vec(&catalogue).map_err(Error::new)?;
        let frame = Frame {
            look: look::install(
                &mut files,
                WebFonts::of(self.lessons.iter().map(|it| &**it)),
            ),
            catalogue: files.add_asset("lessons", "json", json),
            runtime: self.runtime.as_ref().map(|it| it.install(&mut files)),
        };
        self.write_pages(&frame, &catalogue, &cards, &mut files)?;
        if let Some(runtime) = &frame.runtime {
            files.add("offline.js".into(), service_worker(&files, &runtime.folder));
        }
        Ok(Built { files, problems })
    }

    fn prepare(&self, lesson: &Arc<Lesson>, progress: &Progress) -> Result<Prepared, Error> {
        let mut files = Files::default();
        let mut cards = vec![Card::default(); lesson.figures.len()];
        for (figure, card) in cards.iter_mut().enumerate() {
            let scene = lesson.scene(figure).ok();
            card.stills = scene.map(|scene| stills(scene.figure(), &mut files));
            progress.advance()?;
        }
        if self.runtime.is_some() {
            for (card, heights) in cards.iter_mut().zip((self.measure)(lesson, &WIDTHS)) {
                card.heights = heights;
            }
        }
        let mut entry = Entry::of(lesson, images(lesson, &mut files));
        let mut font_urls = BTreeMap::new();
        for (name, &font) in &lesson.fonts.files {
            let url = look::add_font(font, &mut files);
            font_urls.insert(font, format!("../{url}"));
            entry.fonts.insert(name.clone(), url);
        }

        // The plain page meets every problem that the lesson's own page does.
        let handout = Handout {
            key: true,
            ..Handout::default()
        };
        let selection = Selection::lesson(Arc::clone(lesson));
        let mut problems =
            match handout.page_with(&selection, progress, |font| font_urls[&font].clone()) {
                Ok(page) => {
                    files.add(format!("handouts/{}.html", lesson.id), page.bytes);
                    page.problems
                }
                Err(error) => vec![error],
            };
        problems.extend(lesson.fonts.problems.iter().cloned());
        let built = Built { files, problems };
        Ok(Prepared {
            built,
            entry,
            cards,
        })
    }

    fn write_pages(
        &self,
        frame: &Frame,
        catalogue: &Catalogue,
        cards: &[Vec<Card>],
        files: &mut Files,
    ) -> Result<(), Error> {
        let mut session = Session::new(Selection::these(self.lessons.to_vec()), Host::default());
        let view = View {
            session: &session,
            catalogue,
            is_front: true,
        };
        files.add(
            format!("{FRONT}.html"),
            document(frame, view, article::front_page(view)),
        );

        for (index, lesson) in self.lessons.iter().enumerate() {
            session.turn_to(index, None);
            let view = View {
                session: &session,
                catalogue,
                is_front: false,
            };
            // A reader with no script cannot step through a figure, so each is at its last stage.
            let open = OpenLesson::new(Arc::clone(lesson));
            let article = article::lesson(&Screen::with(view, &open, &cards[index]))?;
            files.add(
                format!("{}.html", page_name(&lesson.id)),
                document(frame, view, article),
            );
        }
        Ok(())
    }
}

fn stills(figure: &Figure, files: &mut Files) -> Stills {
    let mut draw = |theme| {
        STILL_WIDTHS.map(|width| {
            let (svg, size) = cards::still(figure, width, theme);
            Picture {
                url: files.add_asset(STILL, "svg", svg),
                size: Some([size.width, size.height]),
            }
        })
    };
    Stills {
        light: draw(Theme::Light),
        dark: draw(Theme::Dark),
    }
}

/// Those that can be read.
fn images(lesson: &Lesson, files: &mut Files) -> BTreeMap<String, Picture> {
    let mut pictures = BTreeMap::new();
    for image in lesson.images() {
        let read = lesson
            .read_image(image)
            .ok()
            .filter(|it| it.check().is_ok());
        if let (Ok(name), Some(file)) = (image.file(), read) {
            let web = file.for_the_web();
            let picture = Picture {
                url: files.add_asset("images/image", web.extension, web.bytes),
                size: Some([file.size.width, file.size.height]),
            };
            pictures.insert(name, picture);
        }
    }
    pictures
}

/// A service worker can look after only its own folder, so this is at the top, and loads the runtime's.
///
/// Stills and plain pages are most of a site. They are kept only once they have been seen, since the program can draw them.
fn service_worker(files: &Files, runtime: &str) -> String {
    let is_needed = |path: &&String| {
        !path.starts_with("handouts/") && !path.starts_with(&format!("{ASSETS}/{STILL}"))
    };
    let needed = files
        .0
        .keys()
        .filter(is_needed)
        .map(|path| relative_url(path));
    let site = serde_json::json!({
        "version": digest(files.0.values().flatten().copied()),
        "files": needed.collect::<Vec<_>>(),
    });
    format!("self.caromSite = {site};\nimportScripts(\"{runtime}/offline.js\");\n")
}
