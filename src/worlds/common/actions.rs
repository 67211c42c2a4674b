//! Actions that more than one world can take. They are a stored format.

use serde::{Deserialize, Serialize};

use crate::scene::{Action, Hold};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Push {
    pub impulse: [f64; 3],
    /// Whether the old velocity is thrown away.
    pub overwrite: bool,
    /// Where it acts, in a world whose bodies that would turn. With none, it acts at the centre.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub point: Option<[f64; 2]>,
}

impl Action for Push {
    const NAME: &'static str = "push";
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Force {
    pub force: [f64; 3],
    /// With none, it acts for ever.
    pub seconds: Option<f64>,
    /// Where it acts, in a world whose bodies that would turn. With none, it acts at the centre.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub point: Option<[f64; 2]>,
}

impl Action for Force {
    const NAME: &'static str = "force";
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub position: [f64; 3],
    pub velocity: [f64; 3],
}

impl Action for Place {
    const NAME: &'static str = "place";
    const BREAKS_TRAIL: bool = true;
}

/// Picks a body up, or moves the hand that holds it.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Grab {
    pub to: [f64; 2],
}

impl Action for Grab {
    const NAME: &'static str = "grab";
    const HOLD: Option<Hold> = Some(Hold::Begins);
}

/// Lets go of a body, or of the keys that steer one.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Release;

impl Action for Release {
    const NAME: &'static str = "release";
    const HOLD: Option<Hold> = Some(Hold::Ends);
}
