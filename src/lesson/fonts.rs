//! The language and the font files that a lesson names in its front matter.

use std::collections::BTreeMap;
use std::path::Path;

use super::beside::{self, Unread};
use super::error::Error;
use super::front_matter::Writing;
use super::remark::{Oddity, Remark};
use crate::figure::text::{Fonts, OwnFont};

const MAX_FONTS: usize = 8;
/// The last two are packed for browsers. They are tried so that the author is told why they will not do.
const FONT_FILES: [&str; 6] = ["ttf", "otf", "ttc", "otc", "woff", "woff2"];

#[derive(Debug, thiserror::Error)]
#[error("a lesson can have {MAX_FONTS} fonts")]
struct TooMany;

/// By the way to each from the lesson's folder.
pub type FontFiles = BTreeMap<String, OwnFont>;

#[derive(Clone, Copy)]
pub enum FontSource<'a> {
    Folder,
    /// For a lesson that has no folder, or whose fonts have been read already.
    Given(&'a FontFiles),
}

#[derive(Clone, Debug, Default)]
pub struct OwnFonts {
    pub usable: Fonts,
    /// The files that it names, and those of them that could be read.
    pub named: Vec<String>,
    pub files: FontFiles,
    pub problems: Vec<Error>,
}

fn is_language_tag(tag: &str) -> bool {
    let is_subtag =
        |it: &str| (1..=8).contains(&it.len()) && it.chars().all(|c| c.is_ascii_alphanumeric());
    let first = tag.split('-').next().unwrap_or_default();
    (2..=3).contains(&first.len()) && tag.split('-').all(is_subtag)
}

fn is_font_file(name: &str) -> bool {
    let extension = Path::new(name).extension().unwrap_or_default();
    FONT_FILES
        .iter()
        .any(|it| extension.eq_ignore_ascii_case(it))
}

impl FontSource<'_> {
    fn font(self, lesson: &str, file: &str) -> Result<OwnFont, Error> {
        const VERB: &str = "use the font";
        let path = Path::new(lesson).with_file_name(file);
        let unread = |problem| Error::in_file(VERB, &path, problem);
        beside::check_way(file).map_err(unread)?;
        match self {
            Self::Given(files) => files
                .get(file)
                .copied()
                .ok_or_else(|| unread(Unread::NotFetched)),
            Self::Folder => {
                let bytes = beside::read(lesson, file).map_err(unread)?;
                OwnFont::new(bytes).map_err(|problem| Error::in_file(VERB, &path, problem))
            }
        }
    }
}

impl OwnFonts {
    /// `lesson` is the path of its file. What is ignored is added to `remarks`.
    pub(super) fn load(
        writing: Writing,
        lesson: &str,
        source: FontSource<'_>,
        remarks: &mut Vec<Remark>,
    ) -> Self {
        let mut fonts = Self::default();
        match writing.language {
            Some(tag) if !is_language_tag(&tag) => remarks.push(Oddity::NotALanguage(tag).at(0..0)),
            tag => fonts.usable.language = tag.map(Into::into),
        }
        for name in writing.fonts {
            if !is_font_file(&name) {
                remarks.push(Oddity::NotAFontFile(name).at(0..0));
                continue;
            }
            if fonts.named.len() == MAX_FONTS {
                fonts.problems.push(Error::new(TooMany).about(lesson));
                break;
            }
            match source.font(lesson, &name) {
                Ok(font) => {
                    fonts.usable.files.push(font);
                    fonts.files.insert(name.clone(), font);
                }
                Err(error) => fonts.problems.push(error),
            }
            fonts.named.push(name);
        }
        fonts
    }

    /// What a lesson would start with to have these.
    pub(super) fn front_matter(&self) -> String {
        if self.usable == Fonts::NONE {
            return String::new();
        }
        let files = serde_json::Value::from_iter(self.files.keys().cloned());
        format!("---\nlang: {}\nfonts: {files}\n---\n", self.language())
    }

    /// The tag for a page or a file to carry.
    pub fn language(&self) -> &str {
        self.usable.language.as_deref().unwrap_or("en")
    }
}
