//! What is kept between runs: the best score on each level.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::export::write_whole;
use crate::lesson::Error;

const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    version: u32,
    /// By `lesson#figure`.
    best_shots: BTreeMap<String, u64>,
}

/// With no file, nothing outlasts the run.
#[derive(Default)]
pub struct Progress {
    file: Option<PathBuf>,
    stored: Stored,
    pub trouble: Option<Error>,
}

impl Progress {
    /// A file that is damaged, or from a later version, is set aside and never overwritten.
    pub fn load(file: PathBuf) -> Self {
        let read = std::fs::read(&file).ok().and_then(|bytes| serde_json::from_slice::<Stored>(&bytes).ok());
        let stored = read.filter(|stored| stored.version == VERSION);
        let aside =
            (1..).map(|number| file.with_extension(format!("unread-{number}.json"))).find(|path| !path.exists());
        let is_safe =
            stored.is_some() || !file.exists() || aside.is_some_and(|aside| std::fs::rename(&file, aside).is_ok());
        Self { file: is_safe.then_some(file), stored: stored.unwrap_or_default(), trouble: None }
    }

    pub fn best(&self, level: &str) -> Option<u64> {
        self.stored.best_shots.get(level).copied()
    }

    pub fn record_win(&mut self, level: &str, shots: u64) {
        if self.best(level).is_some_and(|best| best <= shots) {
            return;
        }
        self.stored.version = VERSION;
        self.stored.best_shots.insert(level.to_owned(), shots);
        let json = serde_json::to_vec_pretty(&self.stored).map_err(Error::new);
        self.trouble = self.file.as_ref().and_then(|file| json.and_then(|json| write_whole(file, &json)).err());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_score_outlasts_the_run_and_a_damaged_file_is_set_aside() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("progress.json");
        std::fs::write(&file, include_str!("../../tests/formats/progress-1.json")).unwrap();
        assert_eq!(Progress::load(file.clone()).best("infinite-loop#level_1"), Some(3));
        [2, 5].into_iter().for_each(|shots| Progress::load(file.clone()).record_win("infinite-loop#level_1", shots));
        assert_eq!(Progress::load(file.clone()).best("infinite-loop#level_1"), Some(2));

        std::fs::write(&file, "{oops").unwrap();
        Progress::load(file.clone()).record_win("a#b", 1);
        assert_eq!(std::fs::read_to_string(folder.path().join("progress.unread-1.json")).unwrap(), "{oops");
    }
}
