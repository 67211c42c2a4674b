//! The files of a site, before they are written.

use std::collections::BTreeMap;

use crate::scene::digest;

/// A file in here never changes, since its name comes from what it holds. So a browser can keep it for good.
pub const ASSETS: &str = "carom";

/// By the way to each from the site's folder, with forward slashes.
#[derive(Default)]
pub struct Files(pub BTreeMap<String, Vec<u8>>);

impl Files {
    pub fn add(&mut self, path: String, bytes: impl Into<Vec<u8>>) {
        self.0.insert(path, bytes.into());
    }

    /// Returns its address. `kind` is the start of its name, and may have a folder.
    pub fn add_asset(&mut self, kind: &str, extension: &str, bytes: impl Into<Vec<u8>>) -> String {
        let bytes = bytes.into();
        let path = format!(
            "{ASSETS}/{kind}-{}.{extension}",
            digest(bytes.iter().copied())
        );
        self.0.insert(path.clone(), bytes);
        path
    }
}
