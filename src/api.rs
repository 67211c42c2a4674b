//! The public calls for loading a lesson and drawing its figures.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use crate::export::Still;
use crate::figure::Theme;
use crate::lesson::{self, Error, Extent, OpenLesson, Selection};
use crate::render::{PixelSize, Pixels, encode_png};
use crate::scene::{Edit, Tick};
use crate::script::Source;
use crate::snapshot::{Baselines, Comparison};

/// Compares every figure and named state with the baselines in `folder`, as `carom snapshot test` does. It writes nothing.
///
/// `target` is a lesson's id, a lesson file or a folder of them, perhaps with `#figure`. `None` is the built-in course.
/// It is an error only if the target cannot be read.
///
/// ```
/// let comparison = carom::compare_snapshots(Some("closest-point#clamp"), "snapshots")?;
/// assert!(comparison.passed(), "{comparison}");
/// # Ok::<(), carom::Error>(())
/// ```
pub fn compare_snapshots(
    target: Option<&str>,
    folder: impl AsRef<Path>,
) -> Result<Comparison, Error> {
    Ok(Baselines::new(folder.as_ref(), &Selection::find(target)?).test())
}

/// A parsed lesson.
#[derive(Clone, Debug)]
pub struct Lesson(Arc<lesson::Lesson>);

// Nothing in a lesson changes once it is parsed.
impl std::panic::UnwindSafe for Lesson {}
impl std::panic::RefUnwindSafe for Lesson {}

#[derive(Debug, thiserror::Error)]
#[error("`{0}` does not name one whole lesson")]
struct NotOneLesson(String);

impl Lesson {
    /// The built-in lessons, in order.
    pub fn course() -> Result<Vec<Self>, Error> {
        Ok(Selection::find(None)?
            .lessons
            .into_iter()
            .map(Self)
            .collect())
    }

    /// The built-in lesson with this id, or else the lesson file at this path.
    pub fn open(id_or_path: &str) -> Result<Self, Error> {
        match Selection::find(Some(id_or_path))? {
            Selection {
                extent: Extent::Lesson,
                mut lessons,
                ..
            } => Ok(Self(lessons.remove(0))),
            _ => Err(Error::new(NotOneLesson(id_or_path.into()))),
        }
    }

    /// A lesson from its text. `file_name` gives it its id, and names it in errors.
    pub fn parse(file_name: &str, markdown: &str) -> Result<Self, Error> {
        Ok(Self(Arc::new(lesson::Lesson::parse(file_name, markdown)?)))
    }

    /// Its file's name, without the number in front and the extension.
    pub fn id(&self) -> &str {
        &self.0.id
    }

    /// Its first heading.
    pub fn title(&self) -> &str {
        &self.0.title
    }

    /// The names of its figures, in order.
    pub fn figure_names(&self) -> impl Iterator<Item = &str> {
        self.0.figures.iter().map(|figure| figure.name.as_str())
    }

    /// Starts a figure, as it is when its page opens.
    pub fn figure(&self, name: &str) -> Result<Figure, Error> {
        let (lesson, index) = (
            OpenLesson::new(Arc::clone(&self.0)),
            self.0.figure_index(name)?,
        );
        lesson.scene(index).map_err(Error::clone)?;
        Ok(Figure { lesson, index })
    }

    /// Tests some code, in the figure language, against one of its exercises. Returns what a student would be
    /// told if it fails, in words that may change between versions. Code that does not compile is an error.
    ///
    /// ```
    /// let lesson = carom::Lesson::open("closest-point")?;
    /// assert!(lesson.test_exercise("closest", "closest(p, a, b) = a")?.is_some());
    /// # Ok::<(), carom::Error>(())
    /// ```
    pub fn test_exercise(&self, name: &str, code: &str) -> Result<Option<String>, Error> {
        let exercise = self.0.exercise_named(name)?;
        let source = Arc::new(Source {
            name: name.into(),
            text: code.into(),
        });
        let compiled = lesson::Student::compile(exercise, code, 0);
        let mut student = compiled.map_err(|fault| Error::at(&source, &fault))?;
        let verdict = exercise
            .examine(&mut student)
            .map_err(|fault| self.0.error(&fault))?;
        Ok(verdict.failure.map(|failure| exercise.explain(&failure)))
    }
}

/// A live figure. A change that is refused leaves it as it was.
pub struct Figure {
    lesson: OpenLesson,
    index: usize,
}

impl Figure {
    /// The names of its parameters, in order.
    pub fn parameter_names(&self) -> impl Iterator<Item = &str> {
        self.lesson
            .scene(self.index)
            .into_iter()
            .flat_map(|scene| scene.parameters())
            .map(|it| &*it.name)
    }

    /// Sets a parameter at the current time, to a value written as it would be typed: `0.5`, `30°` or `1, 2`.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let parameter = self.lesson.scene_mut(self.index)?.named_parameter(name);
        let value =
            lesson::parse_value(parameter.map_err(Error::new)?, value).map_err(Error::new)?;
        self.apply(Edit::Set([(name.into(), value)].into()))
    }

    /// Moves the clock to `seconds`, forwards or back.
    pub fn seek(&mut self, seconds: f64) -> Result<(), Error> {
        self.apply(Edit::Seek(Tick::from_seconds(seconds).map_err(Error::new)?))
    }

    fn apply(&mut self, edit: Edit) -> Result<(), Error> {
        self.lesson
            .scene_mut(self.index)?
            .apply(edit)
            .map_err(|refusal| self.lesson.lesson.refusal(refusal))
    }

    /// The value of an expression that may use the figure's names, written in the figure language.
    pub fn evaluate(&self, expression: &str) -> Result<String, Error> {
        let source = Source {
            name: "expression".into(),
            text: expression.into(),
        };
        Ok(self.lesson.evaluate(&source, Some(self.index))?.to_string())
    }

    /// Draws it with its plots and formulas, at a size in pixels.
    pub fn render(&self, width: u32, height: u32, theme: Theme) -> Result<Image, Error> {
        let still = Still {
            size: Some(PixelSize::new(width, height).map_err(Error::new)?),
            theme,
            ..Still::default()
        };
        still
            .draw(
                self.lesson
                    .scene(self.index)
                    .map_err(Error::clone)?
                    .figure(),
            )
            .map(Image)
    }
}

/// A drawn figure.
#[derive(Clone, PartialEq)]
pub struct Image(Pixels);

impl Image {
    /// In pixels.
    pub fn width(&self) -> u32 {
        self.0.size.width()
    }

    /// In pixels.
    pub fn height(&self) -> u32 {
        self.0.size.height()
    }

    /// Four sRGB bytes a pixel, row by row from the top.
    pub fn rgba(&self) -> &[u8] {
        &self.0.rgba
    }

    /// The bytes of a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>, Error> {
        encode_png(&self.0, &[], None).map_err(Error::new)
    }
}

impl fmt::Debug for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lesson = &self.lesson.lesson;
        f.debug_struct("Figure")
            .field("lesson", &lesson.id)
            .field("name", &lesson.figures[self.index].name)
            .finish()
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Image")
            .field("width", &self.width())
            .field("height", &self.height())
            .finish_non_exhaustive()
    }
}
