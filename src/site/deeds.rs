//! What a reader does in a form, passed on to the session.

use serde::{Deserialize, Serialize};

use super::part::Part;
use crate::lesson::Block;
use crate::session::{Answer, HandIn, Session, Try};

/// A button has one for its name. A field has one in `data-typing`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Deed {
    Choose,
    Check,
    Edit,
    Reveal,
    Recall,
    Type,
    Test,
    Hint,
    StartAgain,
    BringBack,
    Tab,
    Dark,
    Smaller,
    Larger,
    ReduceMotion,
    Dismiss,
    Close,
    HandIn,
}

impl std::fmt::Display for Deed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

/// `text` is the button's value, or else what is in the form's fields, a line for each.
pub fn obey(session: &mut Session, part: Part, deed: Deed, text: &str) {
    let lesson = session.reading().lesson().clone();
    let number = text.parse::<usize>().ok();
    let mut preferences = session.progress.preferences();
    match (part, deed, number) {
        (Part::Question(index), Deed::Choose, Some(option)) => {
            session.answer(index, Answer::Choose(option))
        }
        (Part::Question(index), Deed::Check, _) => {
            session.answer(index, Answer::Check(text.lines().map(Into::into).collect()))
        }
        (Part::Question(index), Deed::Edit, _) => session.answer(index, Answer::Edit),
        (Part::Question(index), Deed::Reveal, _) => session.answer(index, Answer::Reveal),
        (Part::Question(index), Deed::Recall, _) => session.answer(index, Answer::Recall),
        (Part::Exercise(figure), Deed::Type, _) => session.work(figure, Try::Type(text)),
        (Part::Exercise(figure), Deed::Test, _) => session.work(figure, Try::Test),
        (Part::Exercise(figure), Deed::Hint, _) => session.work(figure, Try::NextHint),
        (Part::Exercise(figure), Deed::StartAgain, _) => session.work(figure, Try::StartAgain),
        (Part::Exercise(figure), Deed::BringBack, _) => session.work(figure, Try::BringBack),
        (Part::Tabs(block), Deed::Tab, Some(tab)) => {
            if let Some(Block::Tabs(tabs)) = lesson.all_blocks().nth(block)
                && let Some(tab) = tabs.get(tab)
            {
                session.progress.choose_tab(tab);
            }
        }
        (_, Deed::Dark, _) => preferences.dark = text.parse().ok(),
        (_, Deed::Smaller, _) => preferences.zoom_by(-0.1),
        (_, Deed::Larger, _) => preferences.zoom_by(0.1),
        (_, Deed::ReduceMotion, _) => preferences.reduced_motion ^= true,
        (_, Deed::Dismiss, _) => session.dismiss_notice(),
        (_, Deed::HandIn, _) => {
            if let Err(error) = session.hand_in(text, HandIn::file_name(text).as_ref()) {
                session.report(error);
            }
        }
        (_, Deed::Close, _) => session.close(),
        _ => {}
    }
    session.progress.set_preferences(preferences);
}
