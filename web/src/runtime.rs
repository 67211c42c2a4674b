//! The runtime: the program as WebAssembly, and the scripts that join it to a page.

use std::fs;
use std::path::Path;

use anyhow::Result;

use crate::cargo::{project, version};
use crate::licences;

pub fn build(module: &Path, carom: &Path, folder: &Path) -> Result<()> {
    let bound = folder.join("carom_bg.wasm");
    let changed = |file: &Path| fs::metadata(file).and_then(|it| it.modified()).ok();
    if changed(&bound) <= changed(module) {
        wasm_bindgen_cli_support::Bindgen::new()
            .input_path(module)
            .web(true)?
            .typescript(false)
            .remove_name_section(true)
            .remove_producers_section(true)
            .generate(folder)?;
    }
    // A site hands the program to its readers, so the licences go with it.
    fs::write(folder.join("licences.txt"), licences::of_everything()?)?;

    let mut files = ["carom.js", "carom_bg.wasm", "licences.txt"]
        .map(String::from)
        .to_vec();
    for entry in fs::read_dir(project().join("web/site"))? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if name.ends_with(".js") {
            fs::copy(project().join("web/site").join(&name), folder.join(&name))?;
            files.push(name);
        }
    }
    files.sort();
    let index = serde_json::json!({ "version": version(carom)?, "files": files });
    Ok(fs::write(
        folder.join("runtime.json"),
        format!("{index:#}\n"),
    )?)
}

/// The names of its files.
pub fn files(folder: &Path) -> Result<Vec<String>> {
    let mut index: serde_json::Value =
        serde_json::from_slice(&fs::read(folder.join("runtime.json"))?)?;
    let mut files: Vec<String> = serde_json::from_value(index["files"].take())?;
    files.push("runtime.json".into());
    Ok(files)
}
