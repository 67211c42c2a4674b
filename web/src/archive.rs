//! A release archive: the program, its runtime, the docs and the licences, in one folder.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::cargo::{project, version};
use crate::runtime;

/// A file, and its name in the archive.
struct Member {
    file: PathBuf,
    name: String,
}

/// Returns the archive, which is in `folder`.
pub fn pack(carom: &Path, runtime: &Path, folder: &Path) -> Result<PathBuf> {
    let stem = format!("carom-{}-{ARCH}-{OS}", version(carom)?);
    let mut members = Vec::new();
    let mut add = |file: PathBuf, name: &str| {
        let name = format!("{stem}/{name}");
        members.push(Member { file, name });
    };
    add(carom.into(), &format!("carom{EXE_SUFFIX}"));
    for name in runtime::files(runtime)? {
        add(runtime.join(&name), &format!("runtime/{name}"));
    }
    for name in ["README.md", "LICENSE-MIT", "LICENSE-APACHE"] {
        add(project().join(name), name);
    }
    add(runtime.join("licences.txt"), "LICENSE-CRATES.txt");
    add(
        project().join("src/site/look/licences.txt"),
        "LICENSE-FONTS.txt",
    );
    // The docs point to the lessons as examples.
    for folder in ["docs", "lessons"] {
        for entry in fs::read_dir(project().join(folder))? {
            let entry = entry?;
            add(
                entry.path(),
                &format!("{folder}/{}", entry.file_name().display()),
            );
        }
    }
    members.sort_by(|a, b| a.name.cmp(&b.name));

    // Windows opens a zip by itself. Elsewhere a tar is what keeps the program's mode.
    let extension = if cfg!(windows) { "zip" } else { "tar.gz" };
    let archive = folder.join(format!("{stem}.{extension}"));
    let unfinished = archive.with_extension("part");
    fs::create_dir_all(folder)?;
    let write = if cfg!(windows) { write_zip } else { write_tar };
    write(&members, File::create(&unfinished)?)?;
    fs::rename(unfinished, &archive)?;
    Ok(archive)
}

fn write_tar(members: &[Member], file: File) -> Result<()> {
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(
        file,
        flate2::Compression::default(),
    ));
    tar.mode(tar::HeaderMode::Deterministic);
    for member in members {
        tar.append_path_with_name(&member.file, &member.name)?;
    }
    tar.into_inner()?.finish()?;
    Ok(())
}

fn write_zip(members: &[Member], file: File) -> Result<()> {
    let mut zip = zip::ZipWriter::new(file);
    for member in members {
        zip.start_file(&member.name, zip::write::SimpleFileOptions::default())?;
        std::io::copy(&mut File::open(&member.file)?, &mut zip)?;
    }
    zip.finish()?;
    Ok(())
}
