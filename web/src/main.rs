//! `cargo web` builds the course's site, and `cargo dist` a release archive.

mod archive;
mod cargo;
mod licences;
mod runtime;

use std::env;
use std::path::{Path, absolute};
use std::process::Command;

use anyhow::{Result, bail};

const USAGE: &str = "\
Usage: cargo web [FOLDER]    builds the course's site in FOLDER [default: site]
       cargo dist [FOLDER]   packs a release archive for this system in FOLDER [default: dist]

Both build the runtime first, into the folder `runtime` beside carom, where `carom site` finds it.

  CAROM_BINARY    a carom to use, in place of building one
  CAROM_WASM_BIN  a folder with a cargo and rustc that have the wasm32-unknown-unknown target";

fn main() -> Result<()> {
    let words: Vec<String> = env::args().skip(1).collect();
    let (job, folder) = match &words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [.., "--help" | "-h"] => {
            println!("{USAGE}");
            return Ok(());
        }
        &[job @ ("site" | "dist")] => (job, absolute(job)?),
        &[job @ ("site" | "dist"), folder] if !folder.starts_with('-') => (job, absolute(folder)?),
        _ => bail!(USAGE),
    };
    let module = cargo::build_module()?;
    let carom = cargo::build_carom()?;
    let runtime = carom.with_file_name("runtime");
    runtime::build(&module, &carom, &runtime)?;
    let made = match job {
        "site" => site(&carom, &folder).map(|()| folder)?,
        _ => archive::pack(&carom, &runtime, &folder)?,
    };
    println!("{}", made.display());
    Ok(())
}

fn site(carom: &Path, folder: &Path) -> Result<()> {
    cargo::run(Command::new(carom).args(["site", "-o"]).arg(folder)).map(drop)
}
