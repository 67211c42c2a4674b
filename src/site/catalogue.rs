//! What a site holds. The pages are written from it, and the program in the browser reads it.
//!
//! Both ends are the same version of carom, so this is no stored format.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::lesson::{Error, FontFiles, FontSource, Lesson, Saved, built_in, relative_url};

/// The name of the front page. A lesson that has it for its id is the front page.
pub const FRONT: &str = "index";

#[derive(Serialize, Deserialize)]
pub struct Catalogue {
    pub title: String,
    pub entries: Vec<Entry>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Entry {
    pub id: String,
    /// A built-in lesson has none.
    pub text: Option<Text>,
    /// By the way to each from the lesson's folder.
    pub images: BTreeMap<String, Picture>,
    /// The address of each of its own fonts, likewise.
    pub fonts: BTreeMap<String, String>,
    /// A lesson that was listed after the site was built has no page of its own.
    pub has_page: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Text {
    /// Without its folder, which is nobody else's business.
    file: String,
    markdown: String,
    saved: Option<Saved>,
}

/// An image file on the site.
#[derive(Clone, Serialize, Deserialize)]
pub struct Picture {
    pub url: String,
    /// Its width and height in points, if they are known before it loads.
    pub size: Option<[f64; 2]>,
}

#[derive(Debug, thiserror::Error)]
#[error("the site has a lesson, `{0}`, that its program lacks; build the site again")]
struct NotBuiltIn(String);

impl Entry {
    pub fn of(lesson: &Lesson, images: BTreeMap<String, Picture>) -> Self {
        let file = std::path::Path::new(&lesson.source.name).file_name();
        let text = (!lesson.is_built_in()).then(|| Text {
            file: file.unwrap_or_default().to_string_lossy().into(),
            markdown: lesson.written.text.clone(),
            saved: lesson.saved.clone(),
        });
        Self {
            id: lesson.id.clone(),
            text,
            images,
            fonts: BTreeMap::new(),
            has_page: true,
        }
    }

    /// `fonts` are those that have been fetched, by their addresses.
    pub fn lesson(&self, fonts: &FontFiles) -> Result<Lesson, Error> {
        let Some(text) = &self.text else {
            return built_in(&self.id).ok_or_else(|| Error::new(NotBuiltIn(self.id.clone())))?;
        };
        let own = self
            .fonts
            .iter()
            .filter_map(|(file, url)| Some((file.clone(), *fonts.get(url)?)));
        let own = own.collect();
        Ok(Lesson {
            saved: text.saved.clone(),
            ..Lesson::parse_with(&text.file, &text.markdown, FontSource::Given(&own))?
        })
    }
}

impl Catalogue {
    pub fn entry(&self, id: &str) -> Option<&Entry> {
        self.entries.iter().find(|it| it.id == id)
    }

    /// The lesson whose page has this name.
    pub fn on_page(&self, name: &str) -> Option<&Entry> {
        let mut entries = self.entries.iter();
        entries.find(|it| it.has_page && page_name(&it.id) == name)
    }
}

/// Some systems take `Index.html` for `index.html`, so here they all do.
pub fn page_name(id: &str) -> &str {
    if id.eq_ignore_ascii_case(FRONT) {
        FRONT
    } else {
        id
    }
}

pub fn page_url(id: &str) -> String {
    relative_url(&format!("{}.html", page_name(id)))
}
