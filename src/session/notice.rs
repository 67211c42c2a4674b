//! What the reader is told, at the foot of the window.

use std::path::PathBuf;

use crate::lesson::{Error, PassedOver};

/// In each, `what` names a kept file as the reader thinks of it, such as "progress".
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Notice {
    #[error(transparent)]
    NotOpened(Error),
    #[error(transparent)]
    DeadLink(Error),
    #[error(transparent)]
    NoFont(Error),
    #[error("The work of {0} is open here now: their answers, ticks and code.")]
    Restored(String),
    #[error("Your work is saved as {}. Give that file to your teacher.", .0.display())]
    HandedIn(PathBuf),
    #[error("In this folder, {0}.")]
    PassedOver(PassedOver),
    #[error("That link leads to the file {0}. carom opens only lessons.")]
    LinkToFile(String),
    #[error("Your saved {what} could not be read. It has been set aside as {}.", aside.display())]
    SetAside { what: &'static str, aside: PathBuf },
    #[error("{} cannot be read or moved, so your {what} will not be saved.", file.display())]
    Stuck { what: &'static str, file: PathBuf },
    #[error("Your {what} is not being saved: {}.", error.headline())]
    NotKept { what: &'static str, error: Error },
    #[error(
        "Your unsaved changes to “{0}” are back. Under each changed figure is the way back to the original."
    )]
    WorkIsBack(String),
    #[error(
        "The file has changed the figure `{0}`, and so had you. Your version is kept under the figure."
    )]
    Clash(String),
    #[error(
        "The file no longer has the figure `{0}`, so your version of it is now a lesson of its own."
    )]
    Rescued(String),
}
