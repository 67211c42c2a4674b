//! One figure to the bytes of its files. The command line and the dialog both come through here.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::error::ExportError;
use super::{Progress, Sheet, Still, motion};
use crate::figure::Figure;
use crate::lesson::{Error, Lesson, RECIPE_KEY, Saved};
use crate::render::{Note, PdfFacts, PdfPage, encode_png, pdf, svg};
use crate::scene::{Edit, Scene};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Format {
    #[default]
    Png,
    Svg,
    Pdf,
    Gif,
}

impl Format {
    pub const ALL: [Self; 4] = [Self::Png, Self::Svg, Self::Pdf, Self::Gif];

    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Svg => "svg",
            Self::Pdf => "pdf",
            Self::Gif => "gif",
        }
    }
}

/// A scene, and where its figure was written.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub lesson: &'a Lesson,
    pub figure: usize,
    pub scene: &'a Scene,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Export {
    pub still: Still,
    pub format: Format,
    /// How many times to draw each moving body.
    pub strobe: Option<u32>,
    /// Whether to write a file for each stage.
    pub each_stage: bool,
    /// Whether a still of a build-up is headed by the title of its stage.
    pub stage_title: bool,
}

impl Export {
    /// What a still of the scene shows.
    pub fn figure(&self, Subject { lesson, scene, .. }: Subject<'_>) -> Result<Figure, Error> {
        let figure = self.strobe.map_or_else(
            || Ok(scene.figure().clone()),
            |count| motion::strobe(scene, lesson, count),
        );
        Ok(self.titled(figure?, scene))
    }

    fn titled(&self, figure: Figure, scene: &Scene) -> Figure {
        let has_title =
            self.stage_title && self.format != Format::Gif && !scene.stages().is_empty();
        Figure {
            title: has_title.then(|| {
                scene
                    .stage_title(scene.stage())
                    .cloned()
                    .unwrap_or_default()
            }),
            ..figure
        }
    }

    /// Every stage is drawn on the sheet that the whole build-up needs, so that slides line up.
    pub fn sheet(&self, Subject { lesson, scene, .. }: Subject<'_>) -> Result<Sheet, Error> {
        let whole = match scene.stage() == scene.stages().len() {
            true => scene.figure().clone(),
            false => at_stage(scene, None, lesson)?.figure().clone(),
        };
        self.still.sheet(&self.titled(whole, scene))
    }

    /// Each file with where it goes. A file for each stage has `-1`, `-2` and so on after the name in `path`.
    pub fn files(
        &self,
        subject: Subject<'_>,
        path: &Path,
        progress: &Progress,
    ) -> Result<Vec<(PathBuf, Vec<u8>)>, Error> {
        if !self.each_stage {
            return Ok(vec![(path.into(), self.bytes(subject, progress)?)]);
        }
        let file = |stage: usize| {
            let scene = &at_stage(subject.scene, Some(stage), subject.lesson)?;
            Ok((
                self.stage_file(path, stage),
                self.bytes(Subject { scene, ..subject }, progress)?,
            ))
        };
        (0..=subject.scene.stages().len()).map(file).collect()
    }

    pub fn stage_file(&self, path: &Path, stage: usize) -> PathBuf {
        path.with_file_name(format!(
            "{}-{}.{}",
            path.file_stem().unwrap_or_default().display(),
            stage + 1,
            self.format.extension()
        ))
    }

    fn bytes(&self, subject: Subject<'_>, progress: &Progress) -> Result<Vec<u8>, Error> {
        let Subject {
            lesson,
            figure,
            scene,
        } = subject;
        match (self.format, self.strobe) {
            (Format::Gif, None) => return motion::gif(scene, lesson, self.still, progress),
            (Format::Gif, Some(_)) => {
                return Err(Error::new(ExportError::StrobeAsGif));
            }
            _ => progress.add_work(1),
        }
        let sheet = self.sheet(subject)?;
        let picture = sheet.picture(&self.figure(subject)?);
        let description = scene
            .figure()
            .alt
            .as_deref()
            .unwrap_or(&lesson.figures[figure].name);
        let is_physical = self.still.dpi.or(self.still.true_scale).is_some();
        progress.advance()?;
        match self.format {
            Format::Pdf => {
                let facts = PdfFacts {
                    inches: sheet.inches(),
                    title: description,
                    language: lesson.fonts.language(),
                };
                Ok(pdf(
                    &[PdfPage {
                        picture,
                        image: None,
                    }],
                    facts,
                ))
            }
            Format::Svg => {
                let (size, unit) = if is_physical {
                    (sheet.inches() * 25.4, "mm")
                } else {
                    (sheet.pixels.to_size(), "")
                };
                let [width, height] =
                    [size.width, size.height].map(|side| (side * 1e3).round() / 1e3);
                let attributes = format!("width=\"{width}{unit}\" height=\"{height}{unit}\"");
                Ok((svg(&picture, &attributes, description, "clip", None) + "\n").into())
            }
            _ => {
                let recipe = Saved::new(lesson, figure, scene, self.still.theme).packed()?;
                let notes = [
                    Note {
                        key: "Description",
                        text: description,
                    },
                    Note {
                        key: RECIPE_KEY,
                        text: &recipe,
                    },
                ];
                encode_png(
                    &sheet.rasterize(&picture),
                    &notes,
                    is_physical.then_some(sheet.dpi),
                )
                .map_err(Error::new)
            }
        }
    }
}

fn at_stage(scene: &Scene, stage: Option<usize>, lesson: &Lesson) -> Result<Scene, Error> {
    let mut scene = scene.detached();
    scene
        .apply(Edit::Stage(stage))
        .map_err(|refusal| lesson.refusal(refusal))?;
    Ok(scene)
}
