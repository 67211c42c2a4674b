//! What `LESSON#NAME` names.

use std::sync::Arc;

use crate::cli::arguments::select;
use crate::lesson::{Error, Exercise, Lesson, Selection};
use crate::script::suggest;

#[derive(Debug, thiserror::Error)]
enum BadId {
    #[error("`{0}` does not name an exercise; write LESSON#NAME, as `carom exercise list` does")]
    NoName(String),
    #[error("there is no exercise called `{name}` in `{target}`; {advice}")]
    Unknown {
        name: String,
        target: String,
        advice: String,
    },
    #[error("more than one lesson there has an exercise called `{0}`; name the lesson's file")]
    Ambiguous(String),
}

pub struct Found {
    pub lesson: Arc<Lesson>,
    pub figure: usize,
    pub exercise: Arc<Exercise>,
}

impl Found {
    /// Nothing if the figure belongs to no exercise.
    fn at(lesson: &Arc<Lesson>, figure: usize) -> Option<Result<Self, Error>> {
        Some(match lesson.figures[figure].exercise.clone()? {
            Ok(exercise) => Ok(Self {
                lesson: Arc::clone(lesson),
                figure,
                exercise,
            }),
            Err(fault) => Err(lesson.error(&fault)),
        })
    }

    pub fn all_in(selection: &Selection) -> impl Iterator<Item = Result<Self, Error>> {
        selection.lessons.iter().flat_map(|lesson| {
            selection
                .figures_of(lesson)
                .filter_map(|figure| Self::at(lesson, figure))
        })
    }

    pub fn by(id: &str) -> Result<Self, Error> {
        let no_name = || Error::new(BadId::NoName(id.into()));
        let (target, name) = id.rsplit_once('#').ok_or_else(no_name)?;
        let selection = select(Some(target).filter(|it| !it.is_empty()))?;
        let mut names = Vec::new();
        let mut found = Vec::new();
        for lesson in &selection.lessons {
            for figure in lesson.exercises() {
                names.push(lesson.figures[figure].name.as_str());
                if lesson.figures[figure].name == name {
                    found.extend(Self::at(lesson, figure));
                }
            }
        }
        if found.len() > 1 {
            return Err(Error::new(BadId::Ambiguous(name.into())));
        }
        found.pop().unwrap_or_else(|| {
            Err(Error::new(BadId::Unknown {
                name: name.into(),
                target: target.into(),
                advice: suggest(name, names),
            }))
        })
    }

    /// What [`Self::by`] would find it by, from the same folder.
    pub fn id(&self) -> String {
        let lesson = &self.lesson;
        let target = if lesson.is_built_in() {
            &lesson.id
        } else {
            &lesson.source.name
        };
        format!("{target}#{}", lesson.figures[self.figure].name)
    }
}
