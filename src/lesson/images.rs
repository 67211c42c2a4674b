//! A lesson's own images.

use kurbo::Size;

use super::beside::{self, MAX_BYTES, Unread};
use super::document::{Content, Image, Width, decoded};
use super::fetched::Fetch;
use super::model::Lesson;
use crate::render::ImageFile;
use crate::script::Fault;

#[derive(Debug, thiserror::Error)]
pub enum BadImage {
    #[error(transparent)]
    Unread(#[from] Unread),
    #[error("it is still loading")]
    OnItsWay,
    /// In the browser's words.
    #[error("{0}")]
    FetchFailed(String),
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
        beside::check_way(&file)?;
        Ok(file)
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
            Some(fetched) => match fetched.files().get(&file).ok_or(Unread::NotFetched)? {
                Fetch::OnItsWay => return Err(BadImage::OnItsWay),
                Fetch::Failed(why) => return Err(BadImage::FetchFailed(why.clone())),
                Fetch::Here(bytes) => bytes.to_vec(),
            },
            None if self.is_built_in() => return Err(Unread::Outside.into()),
            // A file may really have a percent sign in its name.
            None => beside::read(&self.source.name, &file).or_else(|problem| {
                beside::read(&self.source.name, &image.address).or(Err(problem))
            })?,
        };
        if bytes.len() as u64 > MAX_BYTES {
            return Err(Unread::TooLarge.into());
        }
        Ok(ImageFile::new(bytes)?)
    }
}
