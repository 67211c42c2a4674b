//! Where a session reads and writes: the reader's own files, and what carom keeps between runs.

use std::io::{self, ErrorKind};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::notice::Notice;
use crate::lesson::{Error, write_whole};

/// Bytes by path: a disk, or a browser's local storage.
pub trait Storage {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Error>;
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;
}

pub struct Disk;

impl Storage for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        std::fs::read(path)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        write_whole(path, bytes)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        std::fs::rename(from, to)
    }
}

/// The folder of the files that carom keeps for itself.
#[derive(Clone)]
pub struct Home {
    pub storage: &'static dyn Storage,
    pub folder: PathBuf,
}

/// How the reader's own files are reached.
#[derive(Clone, Copy, Default)]
pub enum Files {
    /// They have paths, and can be read again and replaced.
    #[default]
    OnDisk,
    /// They come with only a name, and this hands one back.
    #[cfg_attr(
        not(any(test, target_arch = "wasm32")),
        allow(dead_code, reason = "for browsers")
    )]
    Downloaded(fn(&Path, &[u8])),
}

impl Files {
    pub fn write(self, file: &Path, bytes: &[u8]) -> Result<(), Error> {
        match self {
            Self::OnDisk => write_whole(file, bytes)?,
            Self::Downloaded(download) => download(file, bytes),
        }
        Ok(())
    }

    /// The same for every way of naming one file, so far as that can be told.
    pub fn identity(self, file: &Path) -> PathBuf {
        match self {
            Self::OnDisk => file
                .canonicalize()
                .or_else(|_| std::path::absolute(file))
                .unwrap_or_else(|_| file.into()),
            Self::Downloaded(_) => file.into(),
        }
    }
}

/// What a session runs on.
#[derive(Clone, Default)]
pub struct Host {
    /// With none, nothing outlasts the run.
    pub home: Option<Home>,
    pub files: Files,
}

/// A stored format.
pub trait Kept: Serialize + DeserializeOwned + Default {
    const FILE: &'static str;
    /// What the reader would call it.
    const WHAT: &'static str;
    const VERSION: u32;

    fn version(&mut self) -> &mut u32;
}

/// The file of one [`Kept`] format. Another window may be using it too.
pub struct Shelf<K> {
    home: Option<Home>,
    /// Anything that the reader has yet to be told about it.
    pub notices: Vec<Notice>,
    is_failing: bool,
    format: PhantomData<K>,
}

impl<K: Kept> Shelf<K> {
    pub fn new(home: Option<Home>) -> Self {
        Self {
            home,
            notices: Vec::new(),
            is_failing: false,
            format: PhantomData,
        }
    }

    /// What the file holds now. One that is damaged, or from a later version, is never overwritten:
    /// it is set aside, and if even that fails, nothing is saved.
    pub fn read(&mut self) -> K {
        let Some(Home { storage, folder }) = self.home.clone() else {
            return K::default();
        };
        let file = folder.join(K::FILE);
        let read = match storage.read(&file) {
            Err(error) if error.kind() == ErrorKind::NotFound => return K::default(),
            bytes => bytes
                .ok()
                .and_then(|it| serde_json::from_slice::<K>(&it).ok()),
        };
        if let Some(mut kept) = read
            && *kept.version() == K::VERSION
        {
            return kept;
        }

        let what = K::WHAT;
        let mut names =
            (1..1000).map(|number| file.with_extension(format!("unread-{number}.json")));
        let free = names.find(|name| storage.read(name).is_err());
        match free.filter(|aside| storage.rename(&file, aside).is_ok()) {
            Some(aside) => self.notices.push(Notice::SetAside { what, aside }),
            None => {
                self.notices.push(Notice::Stuck { what, file });
                self.home = None;
            }
        }
        K::default()
    }

    /// Returns false if that failed. The reader is told once, however often it does.
    pub fn write(&mut self, kept: &mut K) -> bool {
        let Some(Home { storage, folder }) = &self.home else {
            return true;
        };
        *kept.version() = K::VERSION;
        let json = serde_json::to_vec_pretty(kept).map_err(Error::new);
        let written = json.and_then(|json| storage.write(&folder.join(K::FILE), &json));
        let was_failing = std::mem::replace(&mut self.is_failing, written.is_err());
        if let Err(error) = written
            && !was_failing
        {
            self.notices.push(Notice::NotKept {
                what: K::WHAT,
                error,
            });
        }
        !self.is_failing
    }
}
