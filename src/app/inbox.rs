//! What comes into the notebook from outside: files that are saved or dropped, and pasted links.

use std::path::PathBuf;

use egui::{Context, Event};

use super::background::Job;
use super::host;
use super::watch::Watch;
use crate::lesson::{Address, Error, Selection};
use crate::session::{BadHandIn, HandIn, Session};

/// A file that has been dropped on the window.
enum Dropped {
    Lessons(Result<Selection, Error>),
    Work(PathBuf, Result<HandIn, BadHandIn>),
}

impl Dropped {
    fn read(path: PathBuf) -> Self {
        if !HandIn::is_one(&path) {
            return Self::Lessons(Selection::at(&path));
        }
        let read = HandIn::read(&path);
        Self::Work(path, read)
    }
}

pub struct Inbox {
    /// The file or folder that is open, until a watch on it has been started.
    path: Option<PathBuf>,
    watch: Option<Watch>,
    /// What has been dropped on the window, while it is being read.
    opening: Option<Job<Vec<Dropped>>>,
}

impl Inbox {
    pub fn watching(path: Option<PathBuf>) -> Self {
        Self {
            path,
            watch: None,
            opening: None,
        }
    }

    pub fn is_opening(&self) -> bool {
        self.opening.is_some()
    }

    /// Returns whether anything was being opened.
    pub fn stop_opening(&mut self) -> bool {
        self.opening.take().is_some()
    }

    pub fn deliver(&mut self, context: &Context, session: &mut Session) {
        if let Some(path) = self.path.take() {
            self.watch = Some(Watch::start(path, context));
        }
        if let Some(watch) = self.watch.as_ref().filter(|watch| watch.take_change()) {
            session.follow_files(Selection::at(&watch.path));
        }

        let dropped = context.input(|input| input.raw.dropped_files.clone());
        if !dropped.is_empty() {
            let paths: Vec<PathBuf> = dropped.iter().map(|file| file.path().into()).collect();
            self.opening = Some(host::on_thread(context, |_| {
                paths.into_iter().map(Dropped::read).collect()
            }));
        }
        for dropped in Job::take_result(&mut self.opening).unwrap_or_default() {
            match dropped {
                Dropped::Lessons(read) => session.open(read),
                Dropped::Work(file, read) => session.open_hand_in(&file, read),
            }
        }

        let link = |event: &Event| match event {
            Event::Paste(text) => Address::in_link(text),
            _ => None,
        };
        if let Some(mut address) = context.input(|input| input.events.iter().find_map(link))
            && !context.text_edit_focused()
        {
            address.is_embedded = false;
            session.follow(&address);
        }
    }
}
