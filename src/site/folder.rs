//! Writes a site into a folder, and touches nothing there that carom did not write.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::files::Files;
use crate::lesson::{Error, write_whole};
use crate::scene::digest;

const RECORD: &str = ".carom-site.json";
const VERSION: u32 = 1;
/// It is the teacher's, so it is written only if it is not there.
const LIST: &str = "lessons/list.txt";
/// What a site had at its top when it was all one canvas, and kept no record.
const CANVAS_SITE: [&str; 8] = [
    "carom.js",
    "carom_bg.wasm",
    "page.js",
    "index.html",
    "clipboard.js",
    "icon.svg",
    "style.css",
    "worker.js",
];

#[derive(Debug, thiserror::Error)]
enum Unsafe {
    #[error("{} is not as carom wrote it, and the site would replace it; move it, or choose another folder", .0.display())]
    WouldReplace(PathBuf),
    #[error("{} is damaged or from a newer carom, so the site's own files cannot be told from yours; choose another folder", .0.display())]
    BadRecord(PathBuf),
}

/// What carom has written in the folder. It is a stored format.
#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    /// The digests that each file may have. It has two while it is being replaced.
    files: BTreeMap<String, Vec<String>>,
}

impl Record {
    fn of<'a>(files: impl Iterator<Item = (&'a String, &'a Vec<u8>)>) -> Self {
        let entry = |(path, bytes): (&String, &Vec<u8>)| {
            (path.clone(), vec![digest(bytes.iter().copied())])
        };
        Self {
            version: VERSION,
            files: files.map(entry).collect(),
        }
    }

    fn read(folder: &Path, site: &Files) -> Result<Self, Error> {
        let file = folder.join(RECORD);
        if !file.exists() {
            return Ok(Self::of(canvas_site(folder, site).iter()));
        }
        let bytes = fs::read(&file).map_err(|error| Error::in_file("read", &file, error))?;
        let record = serde_json::from_slice::<Self>(&bytes).ok();
        let record = record
            .filter(|it| it.version == VERSION && it.files.keys().all(|path| is_downward(path)));
        record.ok_or_else(|| Error::new(Unsafe::BadRecord(file)))
    }

    fn write(&self, folder: &Path) -> Result<(), Error> {
        let json = serde_json::to_vec_pretty(self).map_err(Error::new)?;
        write_whole(&folder.join(RECORD), &json)
    }

    fn has(&self, path: &str, bytes: &[u8]) -> bool {
        let digests = self.files.get(path);
        digests.is_some_and(|it| it.contains(&digest(bytes.iter().copied())))
    }
}

fn is_downward(path: &str) -> bool {
    Path::new(path)
        .components()
        .all(|it| matches!(it, Component::Normal(_)))
}

/// The files of such a site, if the folder holds one.
fn canvas_site(folder: &Path, site: &Files) -> BTreeMap<String, Vec<u8>> {
    let is_one = CANVAS_SITE[..3].iter().all(|it| folder.join(it).exists());
    let handouts = site
        .0
        .keys()
        .map(String::as_str)
        .filter(|it| it.starts_with("handouts/"));
    let paths = CANVAS_SITE.into_iter().chain(handouts).filter(|_| is_one);
    paths
        .filter_map(|path| Some((path.into(), fs::read(folder.join(path)).ok()?)))
        .collect()
}

pub fn publish(site: &Files, folder: &Path) -> Result<(), Error> {
    let old = Record::read(folder, site)?;
    let new = Record::of(site.0.iter());
    let mut changed = Vec::new();
    for (path, bytes) in &site.0 {
        let file = folder.join(path);
        match fs::read(&file) {
            Ok(there) if there == *bytes => {}
            Ok(there) if old.has(path, &there) => changed.push((file, bytes)),
            _ if file.symlink_metadata().is_ok() => {
                return Err(Error::new(Unsafe::WouldReplace(file)));
            }
            _ => changed.push((file, bytes)),
        }
    }

    // If this run is cut short, the next must know both the old files and the new for its own.
    let mut both = Record::of(site.0.iter());
    for (path, digests) in &old.files {
        both.files
            .entry(path.clone())
            .or_default()
            .extend(digests.clone());
    }
    both.write(folder)?;
    // A page goes after all that it needs, so a site that is being served is never broken.
    changed.sort_by_key(|(file, _)| file.parent() == Some(folder));
    for (file, bytes) in changed {
        write_whole(&file, bytes)?;
    }
    if !folder.join(LIST).exists() {
        write_whole(&folder.join(LIST), include_bytes!("look/list.txt"))?;
    }

    for path in old.files.keys().filter(|it| !site.0.contains_key(*it)) {
        // Where capitals do not count, a renamed lesson's old page is its new one.
        let is_renamed = site
            .0
            .keys()
            .any(|it| it.eq_ignore_ascii_case(path) && same_bytes(folder, it, path));
        if !is_renamed && fs::read(folder.join(path)).is_ok_and(|there| old.has(path, &there)) {
            remove(folder, Path::new(path))?;
        }
    }
    new.write(folder)
}

fn same_bytes(folder: &Path, one: &str, other: &str) -> bool {
    fs::read(folder.join(one)).ok() == fs::read(folder.join(other)).ok()
}

/// Any folder that this leaves empty goes too.
fn remove(folder: &Path, path: &Path) -> Result<(), Error> {
    let file = folder.join(path);
    fs::remove_file(&file).map_err(|error| Error::in_file("remove", &file, error))?;
    for inner in path.ancestors().skip(1).filter(|it| *it != Path::new("")) {
        fs::remove_dir(folder.join(inner)).ok();
    }
    Ok(())
}
