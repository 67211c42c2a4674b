//! The lessons that a site was built from, and those that a teacher has since copied into it and listed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use js_sys::futures::spawn_local;

use crate::app::host::page;
use crate::figure::text::OwnFont;
use crate::lesson::{Error, Fetch, FetchedImages, FontFiles, Lesson, relative_url};
use crate::site::{Catalogue, Entry, Picture};

const LIST: &str = "list.txt";
/// How long to wait, in seconds. The notebook opens only once it has its lessons, but waits for no image.
const LESSON_PATIENCE: u32 = 15;
const IMAGE_PATIENCE: u32 = 120;

#[derive(Debug, thiserror::Error)]
#[error(
    "lessons/{second} is left out, since lessons/{first} has the same id, `{id}`; rename one of them"
)]
struct SameId {
    id: String,
    first: String,
    second: String,
}

#[derive(Debug, thiserror::Error)]
#[error("it must be inside the lessons folder")]
struct Outside;

fn url_of(file: &str) -> String {
    relative_url(&format!("lessons/{file}"))
}

/// The listed lessons, and what is wrong with any that could not be had.
pub async fn listed() -> (Vec<Lesson>, Vec<Error>) {
    let mut lessons = Vec::new();
    let mut problems = Vec::new();
    let list = page::fetch(&url_of(LIST), LESSON_PATIENCE);
    // A site with no list just has its own.
    let list = list
        .await
        .ok()
        .and_then(|bytes| Lesson::text_of(&bytes).ok());
    let list = list.unwrap_or_default();
    let files = list.lines().map(str::trim);
    let files = files.filter(|line| !line.is_empty() && !line.starts_with('#'));
    let requests: Vec<_> = files.map(|file| (file, fetch_listed(file))).collect();
    let mut files_by_id = BTreeMap::new();
    for (file, request) in requests {
        match request
            .await
            .and_then(|bytes| Lesson::from_bytes(file, &bytes))
        {
            Err(error) => problems.push(error),
            Ok(lesson) => match *files_by_id.entry(lesson.id.clone()).or_insert(file) {
                first if first == file => match with_listed_fonts(lesson).await {
                    Ok(lesson) => lessons.push(lesson),
                    Err(error) => problems.push(error),
                },
                first => problems.push(Error::new(SameId {
                    id: lesson.id,
                    first: first.into(),
                    second: file.into(),
                })),
            },
        }
    }
    (lessons, problems)
}

/// Those that can be had, by their addresses. A lesson says which of its own it lacks.
pub async fn fonts(urls: BTreeSet<String>) -> FontFiles {
    let requests: Vec<_> = urls
        .into_iter()
        .map(|url| (page::fetch(&url, IMAGE_PATIENCE), url))
        .collect();
    let mut fonts = FontFiles::new();
    for (request, url) in requests {
        let font = request
            .await
            .ok()
            .and_then(|bytes| OwnFont::new(bytes).ok());
        fonts.extend(font.map(|font| (url, font)));
    }
    fonts
}

async fn with_listed_fonts(lesson: Lesson) -> Result<Lesson, Error> {
    let named = lesson.fonts.named.iter().filter(|file| is_inside(file));
    let urls: BTreeMap<String, String> = named
        .map(|file| (file.clone(), url_of(&lesson.beside(file))))
        .collect();
    if urls.is_empty() {
        return Ok(lesson);
    }
    let fetched = fonts(urls.values().cloned().collect()).await;
    let own = urls
        .into_iter()
        .filter_map(|(file, url)| Some((file, *fetched.get(&url)?)));
    lesson.with_fonts(&own.collect())
}

fn is_inside(file: &str) -> bool {
    file.split('/').all(|part| !matches!(part, "" | ".."))
}

/// One that the site was built from.
pub fn built(entry: &Entry, fonts: &FontFiles) -> Result<Arc<Lesson>, Error> {
    let mut lesson = entry.lesson(fonts)?;
    lesson.fetched_images = Some(FetchedImages::default());
    Ok(lesson.into())
}

fn fetch_listed(file: &str) -> impl Future<Output = Result<Vec<u8>, Error>> {
    let request = is_inside(file).then(|| page::fetch(&url_of(file), LESSON_PATIENCE));
    async move {
        let path = format!("lessons/{file}");
        let request = request.ok_or_else(|| Error::in_file("fetch", path.as_ref(), Outside))?;
        let refused = |problem| Error::in_file("fetch", path.as_ref(), page::Refused(problem));
        request.await.map_err(refused)
    }
}

/// A listed lesson takes the place of one that the site was built from, if they have the same id.
pub fn add(lesson: Lesson, lessons: &mut Vec<Arc<Lesson>>, catalogue: &mut Catalogue) {
    let picture = |file: String| {
        let url = url_of(&lesson.beside(&file));
        (file, Picture { url, size: None })
    };
    let files = lesson.images().filter_map(|image| image.file().ok());
    let mut entry = Entry {
        id: lesson.id.clone(),
        images: files.map(picture).collect(),
        ..Entry::default()
    };
    match lessons.iter().position(|other| other.id == lesson.id) {
        Some(index) => {
            entry.has_page = catalogue.entries[index].has_page;
            catalogue.entries[index] = entry;
            lessons[index] = lesson.into();
        }
        None => {
            catalogue.entries.push(entry);
            lessons.push(lesson.into());
        }
    }
}

/// The page shows its images by itself. The program needs them only to present and to export.
pub fn fetch_images(lesson: &Lesson, entry: &Entry) {
    let Some(images) = &lesson.fetched_images else {
        return;
    };
    for (file, picture) in &entry.images {
        if images.files().contains_key(file) {
            continue;
        }
        images.files().insert(file.clone(), Fetch::OnItsWay);
        let request = page::fetch(&picture.url, IMAGE_PATIENCE);
        let (file, images) = (file.clone(), images.clone());
        spawn_local(async move {
            let fetched = request
                .await
                .map_or_else(Fetch::Failed, |bytes| Fetch::Here(bytes.into()));
            images.files().insert(file, fetched);
        });
    }
}
