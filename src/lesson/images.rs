//! A lesson's own images. They are the only files that a lesson can have read.

use std::io::Read;
use std::path::{Component, Path};

use kurbo::Size;

use super::document::{Content, Image, Width, decoded};
use super::fetched::Fetch;
use super::model::Lesson;
use crate::render::ImageFile;
use crate::script::Fault;

const MAX_BYTES: u64 = 32 << 20;

#[derive(Debug, thiserror::Error)]
pub enum BadImage {
    #[error("it must be a file inside the lesson's folder")]
    Outside,
    #[error("it did not come with the lesson")]
    NotFetched,
    #[error("it is still loading")]
    OnItsWay,
    /// In the browser's words.
    #[error("{0}")]
    FetchFailed(String),
    #[error("it is larger than 32 MB")]
    TooLarge,
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Damaged(#[from] crate::render::BadImage),
}

#[derive(Debug, thiserror::Error)]
#[error("cannot show this image: {0}")]
struct CannotShow(BadImage);

impl Image {
    /// The way to it from the lesson's folder.
    pub fn file(&self) -> Result<String, BadImage> {
        let file = decoded(&self.address);
        let is_downward = Path::new(&file)
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        if is_downward && !file.contains(':') {
            Ok(file)
        } else {
            Err(BadImage::Outside)
        }
    }

    pub fn fault(&self, problem: BadImage) -> Fault {
        Fault::new(self.span, CannotShow(problem))
    }

    /// The width that the lesson asks for, in a column so wide.
    pub fn given_width(&self, column: f64) -> Option<f64> {
        Some(match self.width? {
            Width::Points(points) => points,
            Width::Share(share) => share * column,
        })
    }

    /// The size to show it at, if its file has the size `own` and the column is so wide.
    pub fn size(&self, own: Size, column: f64) -> Size {
        let by_height = self.height.map(|height| height * own.width / own.height);
        let width = self.given_width(column).or(by_height).unwrap_or(own.width);
        own * (width.min(column) / own.width)
    }
}

impl Lesson {
    pub fn images(&self) -> impl Iterator<Item = &Image> {
        self.inlines().filter_map(|inline| match &inline.content {
            Content::Image(image) => Some(image),
            _ => None,
        })
    }

    /// The way to a file beside it, from where its own name starts. It is for a site, so it has forward slashes.
    pub fn beside(&self, file: &str) -> String {
        match self.source.name.rsplit_once('/') {
            Some((folder, _)) => format!("{folder}/{file}"),
            None => file.into(),
        }
    }

    pub fn read_image(&self, image: &Image) -> Result<ImageFile, BadImage> {
        let file = image.file()?;
        let bytes = match &self.fetched_images {
            Some(fetched) => match fetched.files().get(&file).ok_or(BadImage::NotFetched)? {
                Fetch::OnItsWay => return Err(BadImage::OnItsWay),
                Fetch::Failed(why) => return Err(BadImage::FetchFailed(why.clone())),
                Fetch::Here(bytes) => bytes.to_vec(),
            },
            None if self.is_built_in() => return Err(BadImage::Outside),
            // A file may really have a percent sign in its name.
            None => self
                .read_beside(&file)
                .or_else(|problem| self.read_beside(&image.address).or(Err(problem)))?,
        };
        if bytes.len() as u64 > MAX_BYTES {
            return Err(BadImage::TooLarge);
        }
        Ok(ImageFile::new(bytes)?)
    }

    fn read_beside(&self, file: &str) -> Result<Vec<u8>, BadImage> {
        let folder = Path::new(".")
            .join(&self.source.name)
            .with_file_name("")
            .canonicalize()?;
        // A link inside the folder can still lead out of it.
        let path = folder.join(file).canonicalize()?;
        if !path.starts_with(&folder) || !path.is_file() {
            return Err(BadImage::Outside);
        }
        let mut bytes = Vec::new();
        std::fs::File::open(path)?
            .take(MAX_BYTES + 1)
            .read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}
