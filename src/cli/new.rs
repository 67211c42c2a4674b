use std::path::{Path, PathBuf};

use super::output::{Status, print, tell};
use crate::export::write_whole;
use crate::lesson::Error;

const STARTER: &str = include_str!("starter.md");

#[derive(Debug, thiserror::Error)]
#[error("{} exists already, and has been left as it is", .0.display())]
struct AlreadyExists(PathBuf);

#[derive(clap::Args)]
pub struct New {
    /// The lesson to write. It must not exist yet
    #[arg(value_name = "FILE.md")]
    file: PathBuf,
}

pub fn write_new(file: &Path, text: &str) -> Result<(), Error> {
    if file.symlink_metadata().is_ok() {
        return Err(Error::new(AlreadyExists(file.into())));
    }
    write_whole(file, text.as_bytes())
}

impl New {
    pub fn run(&self) -> Result<Status, Error> {
        let is_markdown = self
            .file
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("md") || it.eq_ignore_ascii_case("markdown"));
        let file = if is_markdown {
            self.file.clone()
        } else {
            self.file.with_added_extension("md")
        };
        write_new(&file, STARTER)?;
        tell(&format!(
            "Open it with `carom {}`. The window follows the file as you save it.",
            file.display()
        ));
        print(file.display()).map(|()| Status::Fine)
    }
}
