//! The program and the scripts that bring a site to life. `cargo web` builds them.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::files::{ASSETS, Files};
use crate::lesson::Error;
use crate::scene::digest;

const INDEX: &str = "runtime.json";
const PROGRAM: &str = "carom_bg.wasm";
const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Debug, thiserror::Error)]
enum BadRuntime {
    #[error("{} is not carom's runtime, since it has no {INDEX}; give the folder `runtime` of a release archive", .0.display())]
    NoIndex(PathBuf),
    #[error("the runtime in {} is for carom {version}, and this is carom {VERSION}; take both from one release archive", folder.display())]
    OtherVersion { folder: PathBuf, version: String },
    #[error("the runtime in {} is damaged; unpack it again", .0.display())]
    Damaged(PathBuf),
}

/// What `runtime.json` holds.
#[derive(Deserialize)]
struct Index {
    version: String,
    files: Vec<String>,
}

pub struct Runtime {
    files: Files,
}

/// Where a runtime is on a site.
pub struct Installed {
    pub folder: String,
    /// The names of its JavaScript files.
    pub scripts: Vec<String>,
}

impl Runtime {
    /// The folder that a release archive has it in, if there is one.
    pub fn beside_the_program() -> Option<PathBuf> {
        let program = std::env::current_exe().and_then(fs::canonicalize).ok()?;
        Some(program.with_file_name("runtime")).filter(|it| it.join(INDEX).exists())
    }

    pub fn read(folder: &Path) -> Result<Self, Error> {
        let damaged = || Error::new(BadRuntime::Damaged(folder.into()));
        let index = fs::read(folder.join(INDEX))
            .map_err(|_| Error::new(BadRuntime::NoIndex(folder.into())))?;
        let index: Index = serde_json::from_slice(&index).map_err(|_| damaged())?;
        if index.version != VERSION {
            return Err(Error::new(BadRuntime::OtherVersion {
                folder: folder.into(),
                version: index.version,
            }));
        }
        let mut files = Files::default();
        for name in index.files {
            let is_plain = Path::new(&name).file_name().is_some_and(|it| *it == *name);
            let bytes = is_plain
                .then(|| fs::read(folder.join(&name)).ok())
                .flatten();
            files.add(name, bytes.ok_or_else(damaged)?);
        }
        match files.0.get(PROGRAM) {
            Some(program) if program.starts_with(b"\0asm") => Ok(Self { files }),
            _ => Err(damaged()),
        }
    }

    /// Its scripts name one another, so it is their folder whose name comes from what they hold.
    pub(super) fn install(&self, site: &mut Files) -> Installed {
        let files = &self.files.0;
        let folder = format!(
            "{ASSETS}/runtime-{}",
            digest(files.values().flatten().copied())
        );
        for (name, bytes) in files {
            site.add(format!("{folder}/{name}"), &bytes[..]);
        }
        Installed {
            folder,
            scripts: files
                .keys()
                .filter(|it| it.ends_with(".js"))
                .cloned()
                .collect(),
        }
    }
}
