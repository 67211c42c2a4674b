use std::path::PathBuf;

use super::{Status, print, tell};
use crate::lesson::{Error, Selection};
use crate::snapshot::{Baselines, Outcome, Verdict};

#[derive(clap::Subcommand)]
pub enum Snapshot {
    /// Compare every figure and named state with its baseline
    Test(Place),
    /// Write the baselines that are missing or differ
    Accept(Place),
    /// Remove the baselines of figures and states that are gone
    Prune(Place),
}

#[derive(clap::Args)]
pub struct Place {
    /// A lesson's id, a lesson file or a folder. Add #name for one figure
    target: Option<String>,
    /// The folder that holds LESSON/FIGURE.png and LESSON/FIGURE.STATE.png
    #[arg(long, default_value = "snapshots")]
    dir: PathBuf,
}

impl Snapshot {
    pub fn run(&self) -> Result<Status, Error> {
        let (Self::Test(place) | Self::Accept(place) | Self::Prune(place)) = self;
        let selection = Selection::find(place.target.as_deref())?;
        let baselines = Baselines::new(&place.dir, &selection);
        match self {
            Self::Test(_) => test(&baselines.test()),
            Self::Accept(_) => accept(&baselines.accept()),
            Self::Prune(_) => {
                let removed = baselines.prune()?;
                removed.iter().try_for_each(|file| print(format!("removed {}", file.display())))?;
                print(format!("{} removed", removed.len())).map(|()| Status::Fine)
            }
        }
    }
}

fn differences(outcomes: &[Outcome]) -> Vec<&Outcome> {
    outcomes.iter().filter(|outcome| !matches!(outcome.verdict, Verdict::Same)).collect()
}

fn test(outcomes: &[Outcome]) -> Result<Status, Error> {
    let failures = differences(outcomes);
    failures.iter().try_for_each(|Outcome { file, verdict }| print(format!("{}: {verdict}", file.display())))?;
    print(format!("{} passed, {} failed", outcomes.len() - failures.len(), failures.len()))?;
    if failures.is_empty() {
        return Ok(Status::Fine);
    }
    tell(
        &"If these changes are meant, `carom snapshot accept` writes baselines and `carom snapshot prune` removes orphans.",
    );
    Ok(Status::FoundSomething)
}

fn accept(outcomes: &[Outcome]) -> Result<Status, Error> {
    let (differences, mut failed) = (differences(outcomes), 0);
    for Outcome { file, verdict } in &differences {
        if let Verdict::Failed(error) = verdict {
            tell(error);
            failed += 1;
        } else {
            print(format!("wrote {}", file.display()))?;
        }
    }
    print(format!("{} written, {} unchanged", differences.len() - failed, outcomes.len() - differences.len()))?;
    Ok(if failed == 0 { Status::Fine } else { Status::BadInput })
}
