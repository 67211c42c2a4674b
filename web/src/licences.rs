//! The licences of carom and of all that is built into it, as one text.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::cargo::{WASM, cargo, run};

/// Each crate in the program for this system or for the web, as its name and its version.
fn crates_in_use() -> Result<BTreeSet<String>> {
    let mut crates = BTreeSet::new();
    for target in [&[][..], &["--target", WASM]] {
        let options = [
            "--locked",
            "-p",
            "carom",
            "-e",
            "normal,no-proc-macro",
            "--prefix",
            "none",
        ];
        let tree = run(cargo().arg("tree").args(options).args(target))?;
        crates.extend(
            tree.lines()
                .map(|line| line.split(' ').take(2).collect::<Vec<_>>().join(" ")),
        );
    }
    Ok(crates)
}

/// The licence files of a crate, and those of any fonts that it holds.
fn texts(folder: &Path) -> Vec<String> {
    let is_licence = |name: &str| {
        ["licen", "copying", "notice"]
            .iter()
            .any(|it| name.to_lowercase().starts_with(it))
    };
    let files = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
    let own = files(folder).filter(|it| is_licence(&it.file_name().to_string_lossy()));
    let of_fonts = files(&folder.join("fonts"))
        .filter(|it| it.path().extension().is_some_and(|it| it == "txt"));
    own.chain(of_fonts)
        .filter_map(|it| fs::read_to_string(it.path()).ok())
        .collect()
}

/// Many crates have the very same text, which is then given once.
pub fn of_everything() -> Result<String> {
    let in_use = crates_in_use()?;
    let metadata: Value = serde_json::from_str(&run(cargo().args([
        "metadata",
        "--locked",
        "--format-version=1",
    ]))?)?;
    let mut list = BTreeSet::new();
    let mut crates_by_text = BTreeMap::<String, BTreeSet<String>>::new();
    for package in metadata["packages"]
        .as_array()
        .context("cargo listed no crates")?
    {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        if in_use.contains(&name) {
            list.insert(format!(
                "{name}: {}  {}\n",
                field("license"),
                field("repository")
            ));
            for text in texts(&Path::new(field("manifest_path")).with_file_name("")) {
                let text = text.replace('\r', "").trim().to_owned();
                crates_by_text.entry(text).or_default().insert(name.clone());
            }
        }
    }
    let mut whole = format!(
        "carom is made of these, under these licences.\n\n{}",
        String::from_iter(list)
    );
    for (text, crates) in crates_by_text {
        whole += &format!(
            "\n==== {} ====\n\n{text}\n",
            Vec::from_iter(crates).join(", ")
        );
    }
    Ok(whole)
}
