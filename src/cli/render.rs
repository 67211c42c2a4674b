use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::adjust::Adjustments;
use super::arguments::{one_of, select};
use super::output::{Status, print, tell};
use super::progress::with_bar;
use crate::export::{self, Export, Format, Progress, Still, Subject};
use crate::figure::Theme;
use crate::lesson::{Error, Lesson, Misread, parse_number};
use crate::render::PixelSize;
use crate::scene::{Edit, Scene};

/// Why the options do not suit each other, or the figures.
#[derive(Debug, thiserror::Error)]
enum RenderError {
    #[error(transparent)]
    Number(#[from] Misread),
    #[error("it must be from {low} to {high}")]
    OutOfRange { low: f64, high: f64 },
    #[error("there are no figures to render")]
    NoFigures,
    #[error("none of those figures has any motion to show")]
    NoMotion,
    #[error("this figure's last stage is {last}")]
    NoSuchStage { last: usize },
    #[error(
        "cannot write .{extension} files; use .png, .svg, .pdf or .gif, \
         or end a folder's name with /"
    )]
    UnknownExtension { extension: String },
    #[error("--format does not match .{extension}")]
    FormatMismatch { extension: String },
    #[error(
        "{count} figures do not fit in one file; name a folder, or pick one figure, \
         such as `#{first}`"
    )]
    TooManyFigures { count: usize, first: String },
}

#[derive(clap::Args)]
pub struct Render {
    /// A lesson's id, a lesson file, a folder, an exported PNG or a link. Add #name for one figure
    target: Option<String>,
    /// A .png, .svg, .pdf or .gif file for one figure, or a folder to fill with LESSON/FIGURE.png
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    /// The kind of file to fill a folder with [default: png]
    #[arg(long, value_parser = one_of(Format::ALL, Format::extension))]
    format: Option<Format>,
    /// The size in pixels [default: 1440 wide, or 720 for a GIF, and as tall as the figure needs]
    #[arg(long, value_name = "WxH")]
    size: Option<PixelSize>,
    /// Pixels to the inch, recorded in the file
    #[arg(long, value_name = "N", value_parser = |text: &str| within(text, 10.0, 4800.0))]
    dpi: Option<f64>,
    /// Print one unit of the figure as so many centimetres
    #[arg(long, value_name = "CM", value_parser = |text: &str| within(text.trim_end_matches("cm"), 1e-9, 1e9))]
    true_scale: Option<f64>,
    /// The colours [default: light, or those of an exported PNG]
    #[arg(long, value_parser = one_of(Theme::ALL, Theme::name))]
    theme: Option<Theme>,
    /// Leave the background clear
    #[arg(long)]
    transparent: bool,
    /// Leave out the rings of the points that can be dragged
    #[arg(long)]
    no_handles: bool,
    /// Leave out the plots
    #[arg(long)]
    no_plots: bool,
    /// Leave out the formulas and code
    #[arg(long)]
    no_formulas: bool,
    /// Leave out the grid. Numbered axes stay
    #[arg(long)]
    no_grid: bool,
    /// Take only this panel, counting from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    panel: Option<u32>,
    /// The size of a label on paper, in points. Lines grow with it [default: about 10]
    #[arg(long, value_name = "PT", value_parser = |text: &str| within(text.trim_end_matches("pt"), Still::TYPE_SIZES[0], Still::TYPE_SIZES[1]))]
    type_size: Option<f64>,
    /// Show the build-up as far as this stage, counting from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    stage: Option<u32>,
    /// Write a file for each stage, as NAME-1, NAME-2 and so on, all in the same frame
    #[arg(long, conflicts_with = "stage")]
    stages: bool,
    /// Leave out the title that --stage and --stages put over the picture
    #[arg(long)]
    no_titles: bool,
    /// Draw each moving body N times, from the start to --time
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=500))]
    strobe: Option<u32>,
    #[command(flatten)]
    adjustments: Adjustments,
}

fn within(text: &str, low: f64, high: f64) -> Result<f64, RenderError> {
    let number = parse_number(text)?;
    if (low..=high).contains(&number) {
        Ok(number)
    } else {
        Err(RenderError::OutOfRange { low, high })
    }
}

impl Render {
    /// A figure that fails does not stop the others.
    pub fn run(&self) -> Result<Status, Error> {
        let selection = select(self.target.as_deref())?;
        let figures: Vec<(&Lesson, usize)> = selection.figures().collect();
        let file_format = self.file_format(&figures)?;
        let scenes: Vec<Result<Scene, Error>> = figures
            .par_iter()
            .map(|(lesson, index)| lesson.scene(*index))
            .collect();
        let working: Vec<&Scene> = scenes.iter().flatten().collect();
        if !working.is_empty() {
            self.adjustments.check_names(&working)?;
        }
        let saved: Vec<Result<Vec<PathBuf>, Error>> = with_bar(|progress| {
            progress.add_work(figures.len() as u64);
            let save = |(&(lesson, figure), scene): (&(&Lesson, usize), Result<Scene, Error>)| {
                let saved = self.save(lesson, figure, scene?, file_format, progress);
                progress.advance().and(saved)
            };
            figures.par_iter().zip(scenes).map(save).collect()
        });
        for outcome in &saved {
            match outcome {
                Ok(paths) => paths.iter().try_for_each(|path| print(path.display()))?,
                Err(error) => tell(error),
            }
        }
        if saved
            .iter()
            .all(|outcome| outcome.as_ref().is_ok_and(Vec::is_empty))
        {
            return Err(Error::new(RenderError::NoMotion));
        }
        Ok(if saved.iter().all(Result::is_ok) {
            Status::Fine
        } else {
            Status::BadInput
        })
    }

    /// `file_format` is present when the output is one file, and not a folder.
    fn save(
        &self,
        lesson: &Lesson,
        figure: usize,
        mut scene: Scene,
        file_format: Option<Format>,
        progress: &Progress,
    ) -> Result<Vec<PathBuf>, Error> {
        let format = file_format.or(self.format).unwrap_or_default();
        let shows_motion = format == Format::Gif || self.strobe.is_some();
        self.adjustments.apply(&mut scene, lesson)?;
        let edit =
            |scene: &mut Scene, edit| scene.apply(edit).map_err(|refusal| lesson.refusal(refusal));
        if shows_motion
            && !self.adjustments.sets_time()
            && lesson.saved.is_none()
            && let Some(end) = scene.clock().finish()
        {
            edit(&mut scene, Edit::Seek(end))?;
        }
        if shows_motion
            && file_format.is_none()
            && (!scene.clock().runs() || scene.tick().seconds() == 0.0)
        {
            return Ok(Vec::new());
        }
        if let Some(stage) = self.stage.map(|stage| stage as usize - 1) {
            if stage > scene.stages().len() && file_format.is_some() {
                return Err(Error::new(RenderError::NoSuchStage {
                    last: scene.stages().len() + 1,
                }));
            }
            edit(&mut scene, Edit::Stage(Some(stage)))?;
        }
        let still = Still {
            size: self.size,
            scale: if format == Format::Gif { 1.0 } else { 2.0 },
            dpi: self.dpi,
            true_scale: self.true_scale,
            theme: self
                .theme
                .or(lesson.saved.as_ref().and_then(|saved| saved.theme()))
                .unwrap_or_default(),
            transparent: self.transparent,
            plots: !self.no_plots,
            working: !self.no_formulas,
            handles: !self.no_handles,
            grid: !self.no_grid,
            panel: self.panel.map(|number| number as usize - 1),
            type_size: self.type_size,
        };
        let in_folder = || {
            self.output.join(&lesson.id).join(format!(
                "{}.{}",
                lesson.figures[figure].name,
                format.extension()
            ))
        };
        let path = if file_format.is_some() {
            self.output.clone()
        } else {
            in_folder()
        };
        let stage_title = !self.no_titles && (self.stages || self.stage.is_some());
        let export = Export {
            still,
            format,
            strobe: self.strobe,
            each_stage: self.stages,
            stage_title,
        };
        let files = export
            .files(
                Subject {
                    lesson,
                    figure,
                    scene: &scene,
                },
                &path,
                progress,
            )
            .map_err(|error| match file_format {
                Some(_) => error,
                None => error.about(&format!("{}#{}", lesson.id, lesson.figures[figure].name)),
            })?;
        files
            .into_iter()
            .map(|(path, bytes)| export::write_whole(&path, &bytes).map(|()| path))
            .collect()
    }

    fn file_format(&self, figures: &[(&Lesson, usize)]) -> Result<Option<Format>, Error> {
        let Some(&(lesson, index)) = figures.first() else {
            return Err(Error::new(RenderError::NoFigures));
        };
        let is_folder = self.output.is_dir()
            || self
                .output
                .to_string_lossy()
                .ends_with(std::path::is_separator);
        let Some(extension) = extension(&self.output).filter(|_| !is_folder) else {
            return Ok(None);
        };
        match Format::ALL
            .into_iter()
            .find(|format| format.extension() == extension)
        {
            None => Err(Error::new(RenderError::UnknownExtension { extension })),
            Some(format) if self.format.is_some_and(|asked| asked != format) => {
                Err(Error::new(RenderError::FormatMismatch { extension }))
            }
            Some(_) if figures.len() > 1 => Err(Error::new(RenderError::TooManyFigures {
                count: figures.len(),
                first: lesson.figures[index].name.clone(),
            })),
            format => Ok(format),
        }
    }
}

fn extension(path: &Path) -> Option<String> {
    let extension = path.extension()?.to_string_lossy().to_lowercase();
    // A folder may well be called `v1.2` or `week.final`.
    let is_short_word = extension.len() <= 4 && extension.chars().all(char::is_alphabetic);
    let is_known =
        extension.contains(char::is_alphabetic) && !mime_guess::from_ext(&extension).is_empty();
    (is_short_word || is_known).then_some(extension)
}
