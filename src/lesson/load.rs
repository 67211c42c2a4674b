//! Making a lesson from a file, from text, or from the scene in a PNG or a link.

use std::io::{BufRead, BufReader, Cursor, Seek};
use std::path::Path;
use std::sync::Arc;

use super::decode::{self, Cleaned, Written};
use super::error::Error;
use super::fetched::FetchedImages;
use super::fonts::{FontFiles, FontSource, OwnFonts};
use super::model::Lesson;
use super::saved::{BadScene, RECIPE_KEY, Saved};
use super::{markdown, resolve};
use crate::figure::Theme;
use crate::render::read_note;
use crate::scene::{Scene, StoredScene};
use crate::script::Source;

impl Lesson {
    /// Reads a lesson file, or the scene in an exported PNG.
    pub fn read(path: &Path) -> Result<Self, Error> {
        if decode::is_png(path) {
            let file =
                std::fs::File::open(path).map_err(|error| Error::in_file("read", path, error))?;
            return from_png(path, BufReader::new(file));
        }
        let written =
            decode::read(path).map_err(|problem| Error::in_file("read", path, problem))?;
        Self::of(&path.to_string_lossy(), written, FontSource::Folder)
    }

    /// The same for a file that is in memory, with no folder round it.
    pub fn from_bytes(file: &str, bytes: &[u8]) -> Result<Self, Error> {
        let path = Path::new(file);
        if bytes.starts_with(b"\x89PNG") || decode::is_png(path) {
            return from_png(path, Cursor::new(bytes));
        }
        let written = decode::check_kind(path, bytes)
            .and_then(|()| decode::decode(bytes))
            .map_err(|problem| Error::in_file("read", path, problem))?;
        Ok(Self {
            fetched_images: Some(FetchedImages::default()),
            ..Self::of(file, written, FontSource::Given(&FontFiles::new()))?
        })
    }

    /// A text file in any of the encodings that a lesson may have.
    #[cfg(target_arch = "wasm32")]
    pub fn text_of(bytes: &[u8]) -> Result<String, decode::Unreadable> {
        Ok(decode::clean(&decode::decode(bytes)?.text)?.text)
    }

    /// `file` names the lesson in messages, and gives it its id.
    pub fn parse(file: &str, text: &str) -> Result<Self, Error> {
        Self::parse_with(file, text, FontSource::Folder)
    }

    pub fn parse_with(file: &str, text: &str, fonts: FontSource<'_>) -> Result<Self, Error> {
        let written = Written {
            text: text.into(),
            encoding: encoding_rs::UTF_8,
        };
        Self::of(file, written, fonts)
    }

    /// The same lesson, now that its fonts have come.
    #[cfg(target_arch = "wasm32")]
    pub fn with_fonts(self, files: &FontFiles) -> Result<Self, Error> {
        Ok(Self {
            fetched_images: self.fetched_images,
            ..Self::of(&self.source.name, self.written, FontSource::Given(files))?
        })
    }

    pub(super) fn of(file: &str, written: Written, fonts: FontSource<'_>) -> Result<Self, Error> {
        let Cleaned {
            text,
            writing,
            remark,
        } = decode::clean(&written.text)
            .map_err(|problem| Error::in_file("read", Path::new(file), problem))?;
        let source = Arc::new(Source {
            name: file.to_owned(),
            text,
        });
        let mut document =
            markdown::parse(&source.text).map_err(|fault| Error::at(&source, &fault))?;
        document.remarks.extend(remark);
        let fonts = OwnFonts::load(writing, file, fonts, &mut document.remarks);
        Ok(resolve::lesson(written, source, document, fonts))
    }

    /// The text of a lesson that has a title and one figure.
    pub fn text_round(title: &str, figure: &str, code: &str) -> String {
        let mut heading = String::new();
        for c in title.chars().filter(|c| !c.is_control()) {
            if c.is_ascii_punctuation() {
                heading.push('\\');
            }
            heading.push(c);
        }
        // Nothing in the code can close a fence that is longer than any run of backticks in it.
        let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest.max(2) + 1);
        let code = code.trim_end_matches('\n');
        format!("# {heading}\n\n{fence}figure {figure}\n{code}\n{fence}\n")
    }
}

impl Saved {
    pub fn new(lesson: &Lesson, figure: usize, scene: &Scene, theme: Theme) -> Self {
        let title = lesson.title.clone();
        let macros = scene.script().macros.latex().into();
        let figure = lesson.figures[figure].name.clone();
        Self {
            title,
            macros,
            figure,
            theme: theme.name().into(),
            scene: StoredScene::of(scene),
        }
    }

    /// The saved figure as a lesson by itself.
    pub fn into_lesson(self, path: &Path) -> Result<Lesson, Error> {
        self.into_lesson_with(path, &OwnFonts::default())
    }

    /// The same, with the language and the fonts of the lesson that it came from.
    pub fn into_lesson_with(self, path: &Path, fonts: &OwnFonts) -> Result<Lesson, Error> {
        let mut text = fonts.front_matter()
            + &Lesson::text_round(&self.title, &self.figure, &self.scene.source);
        if !self.macros.is_empty() {
            text += &format!("\n$${}$$\n", self.macros);
        }
        let lesson = Lesson::parse_with(
            &path.to_string_lossy(),
            &text,
            FontSource::Given(&fonts.files),
        )?;
        if lesson.figures.len() != 1 {
            return Err(Error::in_file("open", path, BadScene::Damaged));
        }
        // A frame's worth of the run shows up most damage, and keeps nobody waiting.
        if let Err(refusal) = self.scene.restore(&mut lesson.interactive_scene(0)?) {
            return Err(Error::in_file(
                "open",
                path,
                BadScene::DoesNotRun(lesson.refusal(refusal)),
            ));
        }
        Ok(Lesson {
            saved: Some(self),
            ..lesson
        })
    }
}

fn from_png(path: &Path, png: impl BufRead + Seek) -> Result<Lesson, Error> {
    let saved = match read_note(png, RECIPE_KEY) {
        Ok(Some(text)) => Saved::unpacked(&text),
        Ok(None) => Err(BadScene::Absent),
        Err(problem) => Err(BadScene::DamagedPng(problem)),
    };
    let saved = saved.map_err(|problem| Error::in_file("open", path, problem))?;
    saved.into_lesson(path)
}
