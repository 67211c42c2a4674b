//! What a handout is to hold.

use crate::figure::Theme;
use crate::lesson::Versions;

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Handout {
    /// Whether each lesson is followed by its answers.
    pub key: bool,
    pub versions: Versions,
    /// Whether to leave out all but the questions and the figures that they are about.
    pub questions_only: bool,
    /// Whether figures go without their formulas and code, which can give an answer away.
    pub hides_working: bool,
    #[serde(with = "crate::export::theme_by_name")]
    pub theme: Theme,
}
