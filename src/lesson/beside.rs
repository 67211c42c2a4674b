//! The files beside a lesson. It may come from a stranger, so it can have only its own images and fonts read.

use std::io::Read;
use std::path::{Component, Path};

pub const MAX_BYTES: u64 = 32 << 20;

#[derive(Debug, thiserror::Error)]
pub enum Unread {
    #[error("it must be a file inside the lesson's folder")]
    Outside,
    #[error("it did not come with the lesson")]
    NotFetched,
    #[error("it is larger than 32 MB")]
    TooLarge,
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// Refuses a way to a file that does not lead down from the lesson's folder.
pub fn check_way(file: &str) -> Result<(), Unread> {
    let mut parts = Path::new(file).components();
    let is_downward = parts.all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
    match is_downward && !file.contains(':') {
        true => Ok(()),
        false => Err(Unread::Outside),
    }
}

/// `lesson` is the path of the lesson's own file.
pub fn read(lesson: &str, file: &str) -> Result<Vec<u8>, Unread> {
    let folder = Path::new(".")
        .join(lesson)
        .with_file_name("")
        .canonicalize()?;
    // A link inside the folder can still lead out of it.
    let path = folder.join(file).canonicalize()?;
    if !path.starts_with(&folder) || !path.is_file() {
        return Err(Unread::Outside);
    }
    let mut bytes = Vec::new();
    std::fs::File::open(path)?
        .take(MAX_BYTES + 1)
        .read_to_end(&mut bytes)?;
    match bytes.len() as u64 > MAX_BYTES {
        true => Err(Unread::TooLarge),
        false => Ok(bytes),
    }
}
