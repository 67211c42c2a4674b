//! What a handout is to hold.

use crate::figure::Theme;

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Handout {
    /// Whether each lesson is followed by its answers.
    pub key: bool,
    /// How many versions of the worksheet to make, each with its own numbers. With none, the questions are as in the app.
    pub variants: u32,
    /// That of the first variant. Each later one has the next.
    pub seed: Option<u32>,
    /// Whether to leave out all but the questions and the figures that they are about.
    pub questions_only: bool,
    /// Whether figures go without their formulas and code, which can give an answer away.
    pub hides_working: bool,
    #[serde(with = "crate::export::theme_by_name")]
    pub theme: Theme,
}
