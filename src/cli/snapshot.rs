use std::path::PathBuf;

use super::arguments::select;
use super::output::{Status, print, tell};
use crate::export::write_whole;
use crate::lesson::Error;
use crate::snapshot::{Baselines, Outcome, Verdict};

const USUAL_DIR: &str = "snapshots";

#[derive(Debug, thiserror::Error)]
#[error("a report is a web page, so its name must end in .html")]
struct ReportNotHtml;

#[derive(clap::Subcommand)]
pub enum Snapshot {
    /// Compare every figure and named state with its baseline, and say why any differs
    Test(Test),
    /// Write the baselines that are missing or differ
    Accept(Accept),
    /// Remove the baselines of figures and states that are gone
    Prune(Place),
}

#[derive(clap::Args)]
pub struct Place {
    /// A lesson's id, a lesson file, a folder, an exported PNG or a link. Add #name for one figure
    target: Option<String>,
    /// The folder that holds LESSON/FIGURE.png and LESSON/FIGURE.STATE.png, each with a .txt
    #[arg(long, default_value = USUAL_DIR)]
    dir: PathBuf,
    /// Keep to this case, named LESSON/FIGURE or LESSON/FIGURE.STATE. Can be repeated
    #[arg(long = "case", value_name = "NAME")]
    cases: Vec<String>,
}

#[derive(clap::Args)]
pub struct Accept {
    #[command(flatten)]
    place: Place,
    /// Keep each lesson's answers and live values too, as the case LESSON/@answers
    #[arg(long)]
    answers: bool,
}

#[derive(clap::Args)]
pub struct Test {
    #[command(flatten)]
    place: Place,
    /// Compare each lesson's answers and live values too, as the case LESSON/@answers
    #[arg(long)]
    answers: bool,
    /// Write a page with the old and new picture of each failure
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Print every case as JSON
    #[arg(long)]
    json: bool,
}

impl Place {
    /// As the rest of a command, with a space before each word.
    fn as_typed(&self) -> String {
        let dir = self.dir.to_string_lossy();
        let mut words = Vec::from_iter(self.target.as_deref());
        if dir != USUAL_DIR {
            words.extend(["--dir", &dir]);
        }
        words.extend(self.cases.iter().flat_map(|case| ["--case", case]));
        let quoted = words
            .into_iter()
            .map(|word| shlex::try_quote(word).unwrap_or(word.into()));
        quoted.map(|word| format!(" {word}")).collect()
    }
}

impl Snapshot {
    pub fn run(&self) -> Result<Status, Error> {
        let (place, answers) = match self {
            Self::Test(Test { place, answers, .. }) | Self::Accept(Accept { place, answers }) => {
                (place, *answers)
            }
            Self::Prune(place) => (place, false),
        };
        let selection = select(place.target.as_deref())?;
        let baselines = Baselines::new(&place.dir, &selection)
            .with_answers(answers)
            .only(&place.cases)?;
        match self {
            Self::Test(test) => test.run(&baselines),
            Self::Accept(_) => accept(&baselines.accept()),
            Self::Prune(_) => {
                for name in baselines.doubtful_orphans() {
                    tell(&format!(
                        "kept {name}, whose lesson may be elsewhere; to remove it, add --case {name}"
                    ));
                }
                let removed = baselines.prune()?;
                removed
                    .iter()
                    .flatten()
                    .try_for_each(|file| print(format!("removed {}", file.display())))?;
                print(format!("{} removed", removed.len())).map(|()| Status::Fine)
            }
        }
    }
}

impl Test {
    fn run(&self, baselines: &Baselines<'_>) -> Result<Status, Error> {
        let is_page = |file: &PathBuf| {
            ["html", "htm"].iter().any(|it| {
                file.extension()
                    .is_some_and(|own| own.eq_ignore_ascii_case(it))
            })
        };
        if !self.report.iter().all(is_page) {
            return Err(Error::new(ReportNotHtml));
        }
        let comparison = baselines.test();
        if self.json {
            print(format!("{:#}", comparison.to_json()))
        } else {
            print(&comparison)
        }?;
        self.report
            .iter()
            .try_for_each(|file| write_whole(file, comparison.to_html().as_bytes()))?;
        if comparison.passed() {
            return Ok(Status::Fine);
        }
        if comparison.outcomes().is_empty() {
            return Ok(Status::FoundSomething);
        }
        let place = self.place.as_typed();
        let answers = if self.answers { " --answers" } else { "" };
        tell(&format!(
            "If these changes are meant, `carom snapshot accept{place}{answers}` writes baselines and `carom snapshot prune{place}` removes orphans."
        ));
        Ok(Status::FoundSomething)
    }
}

fn accept(outcomes: &[Outcome]) -> Result<Status, Error> {
    let mut written = 0;
    let mut unchanged = 0;
    for outcome in outcomes {
        match outcome.verdict() {
            Verdict::Same => unchanged += 1,
            Verdict::Failed => tell(&outcome.detail()),
            _ => written += print(format!("wrote {}", outcome.file.display())).map(|()| 1)?,
        }
    }
    print(format!("{written} written, {unchanged} unchanged"))?;
    Ok(if written + unchanged == outcomes.len() {
        Status::Fine
    } else {
        Status::BadInput
    })
}
