use std::path::PathBuf;

use super::arguments::select;
use super::output::{Status, print, tell};
use super::progress::with_bar;
use crate::lesson::{Error, Extent};
use crate::site::{self, Published, Runtime};

#[derive(Debug, thiserror::Error)]
#[error("a site is made of whole lessons, so leave out the `#` and what follows it")]
struct OneFigure;

#[derive(clap::Args)]
pub struct Site {
    /// A folder of lessons, a lesson file or a lesson's id
    target: Option<String>,
    /// The folder to write. Whatever else is in it is left alone
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The site's name [default: that of the folder or the lesson]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The folder with the program and scripts that make figures live [default: `runtime`, beside carom]
    #[arg(long, value_name = "DIR")]
    runtime: Option<PathBuf>,
}

impl Site {
    pub fn run(&self) -> Result<Status, Error> {
        let runtime = self.runtime.clone().or_else(Runtime::beside_the_program);
        let runtime = runtime.as_deref().map(Runtime::read).transpose()?;
        let selection = select(self.target.as_deref())?;
        if matches!(selection.extent, Extent::Figure(_)) {
            return Err(Error::new(OneFigure));
        }
        let title = self.title.clone().filter(|it| !it.trim().is_empty());
        let site = site::Site {
            title: title.unwrap_or_else(|| site::usual_title(&selection)),
            lessons: &selection.lessons,
            runtime,
            #[cfg(feature = "gui")]
            measure: crate::app::card_heights,
            #[cfg(not(feature = "gui"))]
            measure: |_, _| Vec::new(),
        };
        let Published { problems, notes } =
            with_bar(|progress| site.publish(&self.output, progress))?;
        problems.iter().for_each(tell);
        notes.iter().for_each(tell);
        print(self.output.display())?;
        Ok(match problems.is_empty() {
            true => Status::Fine,
            false => Status::BadInput,
        })
    }
}
