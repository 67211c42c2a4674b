use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::adjust::Adjustments;
use super::{Status, print, tell};
use crate::export::{self, Still};
use crate::figure::Theme;
use crate::lesson::{Error, Lesson, Selection};
use crate::render::PixelSize;
use crate::scene::Scene;

#[derive(clap::Args)]
pub struct Render {
    /// A lesson's id, a lesson file or a folder. Add #name for one figure
    target: Option<String>,
    /// A .png file for one figure, or a folder to fill with LESSON/FIGURE.png
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,
    /// The size in pixels [default: 1440 wide, and as tall as the figure needs]
    #[arg(long, value_name = "WxH")]
    size: Option<PixelSize>,
    /// The colours
    #[arg(long, value_enum, default_value_t)]
    theme: Theme,
    #[command(flatten)]
    adjustments: Adjustments,
}

impl Render {
    /// A figure that fails does not stop the others.
    pub fn run(&self) -> Result<Status, Error> {
        let selection = Selection::find(self.target.as_deref())?;
        let figures: Vec<(&Lesson, usize)> = selection.figures().collect();
        let to_file = self.names_a_file(&figures)?;
        let scenes: Vec<Result<Scene, Error>> = figures.iter().map(|(lesson, index)| lesson.scene(*index)).collect();
        let working: Vec<&Scene> = scenes.iter().flatten().collect();
        if !working.is_empty() {
            self.adjustments.check_names(&working)?;
        }
        let save = |(&(lesson, index), scene): (&(&Lesson, usize), Result<Scene, Error>)| {
            let mut scene = scene?;
            self.adjustments.apply(&mut scene, lesson)?;
            let in_folder = || self.output.join(&lesson.id).join(format!("{}.png", lesson.figures[index].name));
            let path = if to_file { self.output.clone() } else { in_folder() };
            let still = Still { size: self.size, theme: self.theme, ..Still::default() };
            export::write_whole(&path, &export::png(scene.figure(), still)?).map(|()| path)
        };
        let saved: Vec<Result<PathBuf, Error>> = figures.par_iter().zip(scenes).map(save).collect();
        for outcome in &saved {
            match outcome {
                Ok(path) => print(path.display())?,
                Err(error) => tell(error),
            }
        }
        Ok(if saved.iter().all(Result::is_ok) { Status::Fine } else { Status::BadInput })
    }

    fn names_a_file(&self, figures: &[(&Lesson, usize)]) -> Result<bool, Error> {
        let Some(&(lesson, index)) = figures.first() else { return Err(Error::new("there are no figures to render")) };
        let is_folder = self.output.is_dir() || self.output.to_string_lossy().ends_with(std::path::is_separator);
        match extension(&self.output).filter(|_| !is_folder).as_deref() {
            None => Ok(false),
            Some("png") if figures.len() == 1 => Ok(true),
            Some("png") => Err(Error::new(format!(
                "{} figures do not fit in one file; name a folder, or pick one figure, such as `#{}`",
                figures.len(),
                lesson.figures[index].name
            ))),
            Some(other) => {
                Err(Error::new(format!("cannot write .{other} files; use .png, or end a folder's name with /")))
            }
        }
    }
}

fn extension(path: &Path) -> Option<String> {
    let extension = path.extension()?.to_string_lossy().to_lowercase();
    (extension.len() <= 4 && extension.chars().all(char::is_alphabetic)).then_some(extension)
}
