//! The commands that make one file from whole lessons: `handout`, `slides`, `quiz` and `marks`.

use std::path::{Path, PathBuf};

use super::arguments::{one_of, select};
use super::output::{Status, print, tell};
use super::progress::with_bar;
use crate::export::{self, Deck, DeckFormat, HandIns, Made, Whole, write_whole};
use crate::figure::Theme;
use crate::lesson::{self, Error, Selection};

#[derive(Debug, thiserror::Error)]
enum BadName {
    #[error("a handout is a web page, so its name must end in .html; print that to get a PDF")]
    Handout,
    #[error("the name of a deck must end in .pdf or .pptx")]
    Deck,
    #[error("a quiz is Moodle XML, so its name must end in .xml")]
    Quiz,
    #[error("the marks are a table, so their name must end in .csv")]
    Marks,
}

fn has_extension(file: &Path, wanted: &str) -> bool {
    file.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case(wanted))
}

fn check_name(file: &Path, extensions: &[&str], otherwise: BadName) -> Result<(), Error> {
    match extensions.iter().any(|it| has_extension(file, it)) {
        true => Ok(()),
        false => Err(Error::new(otherwise)),
    }
}

/// What had to be left out does not stop the rest being written, but the status says so.
fn write(whole: &Whole, selection: &Selection, file: &Path) -> Result<Status, Error> {
    let Made {
        bytes,
        remarks,
        problems,
    } = with_bar(|progress| whole.make(selection, progress))?;
    write_whole(file, &bytes)?;
    problems.iter().for_each(tell);
    remarks.iter().for_each(tell);
    print(file.display())?;
    Ok(if problems.is_empty() {
        Status::Fine
    } else {
        Status::BadInput
    })
}

#[derive(clap::Args)]
struct Versions {
    /// Make N versions, each with its own numbers wherever a question or a figure uses `vary`
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(lesson::Versions::MAX)))]
    variants: Option<u32>,
    /// The number of the first version, which always has the same numbers. With neither this nor --variants,
    /// which starts at 1, the numbers are the notebook's
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Give each version its own order of options
    #[arg(long)]
    shuffle: bool,
}

impl Versions {
    fn of(&self, selection: &Selection) -> lesson::Versions {
        let has_versions = selection.lessons.iter().any(|it| it.has_versions());
        if (self.variants.is_some() || self.seed.is_some()) && !has_versions {
            tell(&"note: no question uses `vary`, so every version has the same numbers");
        }
        lesson::Versions {
            count: self.variants.unwrap_or(0),
            seed: self.seed,
            shuffles: self.shuffle,
        }
    }
}

#[derive(clap::Args)]
pub struct Handout {
    /// A lesson's id, a lesson file, a folder, an exported PNG or a link. Add #name for one figure and its questions
    target: Option<String>,
    /// The page to write
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
    /// Add the answer key, on pages of its own at the end
    #[arg(long)]
    key: bool,
    #[command(flatten)]
    versions: Versions,
    /// Leave out all but the questions, each with its diagram beside it
    #[arg(long)]
    questions_only: bool,
    /// Leave the formulas and code out of the figures
    #[arg(long)]
    no_formulas: bool,
    /// The colours of figures and maths
    #[arg(long, default_value = "light", value_parser = one_of([Theme::Light, Theme::Print, Theme::Projector], Theme::name))]
    theme: Theme,
}

impl Handout {
    pub fn run(&self) -> Result<Status, Error> {
        check_name(&self.output, &["html", "htm"], BadName::Handout)?;
        let selection = select(self.target.as_deref())?;
        let handout = export::Handout {
            key: self.key,
            versions: self.versions.of(&selection),
            questions_only: self.questions_only,
            hides_working: self.no_formulas,
            theme: self.theme,
        };
        write(&Whole::Handout(handout), &selection, &self.output)
    }
}

#[derive(clap::Args)]
pub struct Slides {
    /// A lesson's id, a lesson file or a folder. Add #name for one figure and its questions
    target: Option<String>,
    /// The .pdf or .pptx file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The colours
    #[arg(long, default_value = "light", value_parser = one_of(Theme::ALL, Theme::name))]
    theme: Theme,
}

impl Slides {
    pub fn run(&self) -> Result<Status, Error> {
        let format = DeckFormat::ALL
            .into_iter()
            .find(|it| has_extension(&self.output, it.extension()));
        let deck = Deck {
            format: format.ok_or_else(|| Error::new(BadName::Deck))?,
            theme: self.theme,
        };
        write(
            &Whole::Slides(deck),
            &select(self.target.as_deref())?,
            &self.output,
        )
    }
}

#[derive(clap::Args)]
pub struct Quiz {
    /// A lesson's id, a lesson file or a folder. Add #name for the questions about one figure
    target: Option<String>,
    /// The file to write
    #[arg(short, long, value_name = "FILE.xml")]
    output: PathBuf,
    #[command(flatten)]
    versions: Versions,
}

impl Quiz {
    pub fn run(&self) -> Result<Status, Error> {
        check_name(&self.output, &["xml"], BadName::Quiz)?;
        let selection = select(self.target.as_deref())?;
        let versions = self.versions.of(&selection);
        write(
            &Whole::Quiz(export::Quiz { versions }),
            &selection,
            &self.output,
        )
    }
}

#[derive(clap::Args)]
pub struct Marks {
    /// A lesson's id, a lesson file or a folder of lessons
    target: String,
    /// The files that were handed in, or folders of them
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The table to write
    #[arg(short, long, value_name = "FILE.csv")]
    output: PathBuf,
}

impl Marks {
    pub fn run(&self) -> Result<Status, Error> {
        check_name(&self.output, &["csv"], BadName::Marks)?;
        let hand_ins = HandIns::At(self.files.clone());
        write(
            &Whole::Marks(hand_ins),
            &select(Some(&self.target))?,
            &self.output,
        )
    }
}
