//! Files for teachers.

mod error;
mod handout;
pub mod html;
mod job;
mod made;
mod marks;
mod motion;
mod order;
mod progress;
mod quiz;
pub mod slides;
mod still;
mod wording;

pub use crate::lesson::write_whole;
pub use handout::Handout;
pub use job::{Export, Format, Subject};
pub use made::Made;
pub use marks::{HandIns, HandedFile, marks};
pub use order::{Delivery, Order, Wanted, Whole};
pub use progress::Progress;
pub use quiz::Quiz;
pub use slides::{Deck, DeckFormat};
pub use still::{Sheet, Still};

/// Keeps serde out of what [`crate::figure::Theme`] promises in public.
mod theme_by_name {
    use serde::{Deserialize, Deserializer, Serializer};

    use crate::figure::Theme;

    pub fn serialize<S: Serializer>(theme: &Theme, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(theme.name())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Theme, D::Error> {
        Theme::named(&String::deserialize(deserializer)?)
            .ok_or_else(|| serde::de::Error::custom("no such theme"))
    }
}
