//! What a TARGET on the command line names.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::address::Address;
use super::course;
use super::error::Error;
use super::model::Lesson;
use crate::script::suggest;

#[derive(Debug, thiserror::Error)]
enum BadTarget {
    #[error("`{0}` is a folder, and `#` picks a figure from one lesson")]
    FigureOfFolder(String),
    #[error("there is no lesson, file or folder called `{name}`; {advice}")]
    Unknown { name: String, advice: String },
    #[error(
        "this link names `{0}`, which is not a built-in lesson; press “Copy link” under a figure for a link that carries the figure with it"
    )]
    NotBuiltIn(String),
    #[error("there is no figure in that")]
    NoFigure,
    #[error("pick one figure, such as `{lesson}#{figure}`")]
    ManyFigures { lesson: String, figure: String },
    #[error("{first} and {second} both have the id `{id}`; rename one")]
    SameId {
        first: String,
        second: String,
        id: String,
    },
    #[error("{} holds no .md files", .0.display())]
    EmptyFolder(PathBuf),
    #[error("{} holds no .md files of its own; {below}", folder.display())]
    OnlySubfolders { folder: PathBuf, below: PassedOver },
    #[error("{} is a symbolic link to a file that is not there", .0.display())]
    BrokenLink(PathBuf),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extent {
    /// The whole course, or a whole folder.
    Collection,
    Lesson,
    Figure(usize),
}

/// The lessons in a folder's subfolders, which are not taken in with it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PassedOver(pub Vec<PathBuf>);

impl std::fmt::Display for PassedOver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        const MOST_NAMED: usize = 12;
        let named: Vec<_> = self
            .0
            .iter()
            .take(MOST_NAMED)
            .map(|it| it.to_string_lossy())
            .collect();
        write!(
            f,
            "lessons in subfolders are left out: {}",
            named.join(", ")
        )?;
        if self.0.len() > MOST_NAMED {
            write!(f, " and {} more", self.0.len() - MOST_NAMED)?;
        }
        f.write_str("; name a subfolder to use its lessons")
    }
}

pub struct Selection {
    pub passed_over: PassedOver,
    /// There is always at least one.
    pub lessons: Vec<Arc<Lesson>>,
    pub extent: Extent,
    pub is_built_in: bool,
    /// The file or folder that it was read from.
    pub path: Option<PathBuf>,
    /// What it was found by, if that was a link.
    pub address: Option<Address>,
}

impl Selection {
    /// A built-in lesson's id, a lesson file or a folder of them, perhaps with `#figure`; or a link. Nothing is the course.
    pub fn find(target: Option<&str>) -> Result<Self, Error> {
        let Some(target) = target else {
            return Ok(Self::of(course::course()?, Extent::Collection, true));
        };
        if let Some(address) = Address::in_link(target) {
            return Ok(Self {
                address: Some(address.clone()),
                ..Self::linked(&address)?
            });
        }
        let (place, figure) = match target.rsplit_once('#') {
            Some((place, figure)) if !Path::new(target).exists() => (place, Some(figure)),
            _ => (target, None),
        };
        let path = Path::new(place);
        let built_in = course::built_in(place);
        let is_built_in = built_in.is_some();
        let lesson = match built_in {
            Some(lesson) => lesson?,
            None if path.is_dir() && figure.is_some() => {
                return Err(Error::new(BadTarget::FigureOfFolder(place.into())));
            }
            None if path.is_dir() => {
                return Ok(Self {
                    path: Some(path.into()),
                    passed_over: passed_over(path),
                    ..Self::of(folder(path)?, Extent::Collection, false)
                });
            }
            None if path.exists() || path.extension().is_some() => Lesson::read(path)?,
            None => {
                let ids: Vec<String> = course::ids().collect();
                let advice = suggest(place, ids.iter().map(String::as_str));
                return Err(Error::new(BadTarget::Unknown {
                    name: place.into(),
                    advice,
                }));
            }
        };
        let extent = figure.map_or(Ok(Extent::Lesson), |name| {
            lesson.figure_index(name).map(Extent::Figure)
        })?;
        Ok(Self {
            path: (!is_built_in).then(|| path.into()),
            ..Self::of(vec![lesson], extent, is_built_in)
        })
    }

    /// The file or folder at `path`, even if it is named like a built-in lesson.
    pub fn at(path: &Path) -> Result<Self, Error> {
        Self::find(Some(&Path::new(".").join(path).to_string_lossy()))
    }

    /// Nothing is fetched: a link either carries its figure, or names a built-in lesson.
    fn linked(address: &Address) -> Result<Self, Error> {
        if let Some(saved) = address.saved()? {
            return Ok(Self::lesson(address.lesson_of(saved)?.into()));
        }
        if address.is_whole_course() {
            return Self::find(None);
        }
        let lesson = course::built_in(&address.lesson)
            .ok_or_else(|| Error::new(BadTarget::NotBuiltIn(address.lesson.clone())))??;
        let extent = address
            .figure_in(&lesson)?
            .map_or(Extent::Lesson, Extent::Figure);
        Ok(Self::of(vec![lesson], extent, true))
    }

    pub fn lesson(lesson: Arc<Lesson>) -> Self {
        let is_built_in = lesson.is_built_in();
        Self {
            lessons: vec![lesson],
            extent: Extent::Lesson,
            is_built_in,
            path: None,
            address: None,
            passed_over: PassedOver::default(),
        }
    }

    /// Just these, of which there is at least one. A session adds none of the course to them.
    pub fn these(lessons: Vec<Arc<Lesson>>) -> Self {
        Self {
            lessons,
            ..Self::of(Vec::new(), Extent::Collection, false)
        }
    }

    fn of(lessons: Vec<Lesson>, extent: Extent, is_built_in: bool) -> Self {
        Self {
            lessons: lessons.into_iter().map(Arc::new).collect(),
            extent,
            is_built_in,
            path: None,
            address: None,
            passed_over: PassedOver::default(),
        }
    }

    /// What a file of them all is called.
    pub fn title(&self) -> &str {
        match &self.lessons[..] {
            [only] => &only.title,
            _ => "Lessons",
        }
    }

    /// Whether a question is chosen. With one figure, only those about it are.
    pub fn has_question(&self, lesson: &Lesson, question: usize) -> bool {
        match self.extent {
            Extent::Figure(figure) => lesson.questions[question].figure() == Some(figure),
            _ => true,
        }
    }

    /// The indices of the chosen figures in one of the lessons.
    pub fn figures_of(&self, lesson: &Lesson) -> std::ops::Range<usize> {
        if let Extent::Figure(index) = self.extent {
            index..index + 1
        } else {
            0..lesson.figures.len()
        }
    }

    pub fn only_figure(&self) -> Result<(&Lesson, usize), Error> {
        match self.figures().take(2).collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            [] => Err(Error::new(BadTarget::NoFigure)),
            [(lesson, first), ..] => Err(Error::new(BadTarget::ManyFigures {
                lesson: lesson.id.clone(),
                figure: lesson.figures[first].name.clone(),
            })),
        }
    }

    pub fn figures(&self) -> impl Iterator<Item = (&Lesson, usize)> {
        self.lessons
            .iter()
            .flat_map(|lesson| self.figures_of(lesson).map(move |index| (&**lesson, index)))
    }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// A link that leads nowhere counts, so that it is not lost without a word.
fn is_lesson(path: &Path) -> bool {
    let is_markdown = path
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("md") || it.eq_ignore_ascii_case("markdown"));
    is_markdown && !is_hidden(path) && (path.is_file() || !path.exists())
}

fn passed_over(folder: &Path) -> PassedOver {
    /// The folder may be someone's home, which is not worth a long walk. The nearest go first.
    const MAX_FOLDERS: usize = 500;
    let subfolders = |folder: &Path| {
        let entries = std::fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        entries
            .filter(|path| path.is_dir() && !is_hidden(path) && !path.ends_with("node_modules"))
            .collect::<Vec<_>>()
    };
    let mut waiting = VecDeque::from(subfolders(folder));
    let mut lessons = Vec::new();
    for _ in 0..MAX_FOLDERS {
        let Some(next) = waiting.pop_front() else {
            break;
        };
        lessons.extend(files(&next).unwrap_or_default());
        // A link could lead round in a circle.
        if !next.is_symlink() {
            waiting.extend(subfolders(&next));
        }
    }
    lessons.sort();
    PassedOver(lessons)
}

/// The Markdown files directly in `folder`, in the order of the numbers in front of their names.
fn files(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let entries = std::fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(|error| Error::in_file("read", folder, error))?;
    let name = |path: &Path| {
        path.file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase()
    };
    paths.retain(|path| is_lesson(path));
    paths.sort_by_cached_key(|path| {
        let digits: String = name(path)
            .chars()
            .take_while(char::is_ascii_digit)
            .collect();
        (digits.parse().unwrap_or(u64::MAX), path.clone())
    });
    Ok(paths)
}

/// The lessons in a folder, passing over any that cannot be read.
pub(super) fn readable_lessons(folder: &Path) -> Vec<Lesson> {
    files(&Path::new(".").join(folder))
        .iter()
        .flatten()
        .filter_map(|path| Lesson::read(path).ok())
        .collect()
}

fn folder(folder: &Path) -> Result<Vec<Lesson>, Error> {
    let read = |path: &PathBuf| match path.exists() {
        true => Lesson::read(path),
        false => Err(Error::new(BadTarget::BrokenLink(path.clone()))),
    };
    let lessons = files(folder)?
        .iter()
        .map(read)
        .collect::<Result<Vec<_>, _>>()?;
    let mut files_by_id = std::collections::BTreeMap::new();
    for Lesson { id, source, .. } in &lessons {
        if let Some(other) = files_by_id.insert(id.to_lowercase(), &source.name) {
            return Err(Error::new(BadTarget::SameId {
                first: other.clone(),
                second: source.name.clone(),
                id: id.clone(),
            }));
        }
    }
    if !lessons.is_empty() {
        return Ok(lessons);
    }
    Err(Error::new(match passed_over(folder) {
        below if below.0.is_empty() => BadTarget::EmptyFolder(folder.into()),
        below => BadTarget::OnlySubfolders {
            folder: folder.into(),
            below,
        },
    }))
}
