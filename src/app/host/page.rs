//! The calls that `web/site/host.js` and `worker.js` give the program.

use js_sys::{Function, Promise, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::lesson::Error;

#[wasm_bindgen(js_namespace = caromHost)]
extern "C" {
    /// Present in a worker, whose one job it is.
    #[wasm_bindgen(js_name = takeOrder)]
    pub fn take_order() -> Option<String>;
    #[wasm_bindgen(js_name = tellProgress)]
    pub fn tell_progress(done: f64, total: f64);
    /// Hands a file to the reader.
    pub fn download(name: &str, bytes: &[u8]);
    pub fn fail(message: &str);
    /// Ends a worker's job, with its delivery as JSON.
    pub fn deliver(delivery: &str);

    /// The address of the site's front page.
    pub fn site() -> String;
    #[wasm_bindgen(js_name = fillScreen)]
    pub fn fill_screen(fills: bool);
    /// These two come to whether the browser did it.
    pub fn copy(text: &str) -> Promise;
    #[wasm_bindgen(js_name = copyPicture)]
    pub fn copy_picture(png: &[u8]) -> Promise;
    #[wasm_bindgen(catch)]
    pub fn recall(key: &str) -> Result<Option<String>, JsValue>;
    /// With no text, the key is removed.
    #[wasm_bindgen(catch)]
    pub fn keep(key: &str, text: Option<&str>) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = fetchFile)]
    fn fetch_file(url: &str, seconds: u32) -> Promise;
    /// Gives the name and the text of each file that the reader picks, as JSON.
    #[wasm_bindgen(js_name = chooseFiles)]
    pub fn choose_files() -> Promise;
    /// Gives a worker's delivery. It is stopped if `goes_on(done, total)` is false.
    #[wasm_bindgen(js_name = runOrder)]
    pub fn run_order(order: &str, goes_on: &Function) -> Promise;
}

/// Something that the browser would not do, in its own words.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Refused(pub String);

/// Hands a file to the reader. The browser picks the folder.
pub fn save(path: &std::path::Path, bytes: &[u8]) {
    download(
        &path.file_name().unwrap_or_default().to_string_lossy(),
        bytes,
    );
}

pub fn message(problem: &JsValue) -> String {
    let of_error = problem
        .dyn_ref::<js_sys::Error>()
        .map(|error| error.message().into());
    of_error
        .or_else(|| problem.as_string())
        .unwrap_or_else(|| "the browser gave no reason".into())
}

pub fn error(problem: JsValue) -> Error {
    Error::new(Refused(message(&problem)))
}

/// A file of the site, if it comes within so many seconds. The request is made at
/// once, so several can be on their way together.
pub fn fetch(url: &str, seconds: u32) -> impl Future<Output = Result<Vec<u8>, String>> + use<> {
    let request = fetch_file(url, seconds);
    async {
        request
            .await
            .map(|bytes| Uint8Array::new(&bytes).to_vec())
            .map_err(|problem| message(&problem))
    }
}
