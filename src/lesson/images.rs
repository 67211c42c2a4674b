//! A lesson's own images. They are the only files that a lesson can have read.

use std::io::Read;
use std::path::{Component, Path};

use super::{Image, Lesson};
use crate::render::image_kind;
use crate::script::Fault;

const MAX_BYTES: u64 = 32 << 20;

pub struct ImageFile {
    pub bytes: Vec<u8>,
    pub media_type: &'static str,
}

impl Lesson {
    pub fn read_image(&self, Image { address, span, .. }: &Image) -> Result<ImageFile, Fault> {
        self.image_at(&address.replace("%20", " "))
            .map_err(|problem| Fault::new(*span, format!("cannot show this image: {problem}")))
    }

    fn image_at(&self, address: &str) -> Result<ImageFile, String> {
        const OUTSIDE: &str = "it must be a file inside the lesson's folder";
        let is_downward =
            Path::new(address).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        if address.contains(':') || !is_downward || self.is_built_in() {
            return Err(OUTSIDE.into());
        }
        let folder =
            Path::new(".").join(&self.source.name).with_file_name("").canonicalize().map_err(|it| it.to_string())?;
        // A link inside the folder can still lead out of it.
        let path = folder.join(address).canonicalize().map_err(|it| it.to_string())?;
        if !path.starts_with(&folder) || !path.is_file() {
            return Err(OUTSIDE.into());
        }
        let mut bytes = Vec::new();
        if std::fs::File::open(path)
            .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|it| it.to_string())? as u64
            > MAX_BYTES
        {
            return Err("it is larger than 32 MB".into());
        }
        Ok(ImageFile { media_type: image_kind(&bytes)?, bytes })
    }
}
