//! The buttons that every figure has, and those for its named states.

use egui::Ui;

use super::controls::spoken;
use super::framing::{Framing, is_small_screen};
use crate::app::icons::Icon;
use crate::app::remote::Remote;
use crate::app::widgets::{self, Emphasis, GAP, HEIGHT};
use crate::scene::{Edit, Parameter};
use crate::session::{Act, Way};

/// What is for the page round the card to do.
#[derive(Clone, Copy)]
pub enum Request {
    Export,
    /// To fill the screen, or to stop doing so.
    Enlarge,
    /// To show the source, or to hide it.
    Source,
    OpenNotebook,
}

/// The buttons that put the figure in some state.
pub fn states(ui: &mut Ui, remote: &mut Remote<'_>) {
    const FIND: &str = "Find a case that breaks it";
    let mut act = None;
    if remote.scene().breaks().is_some() {
        let text = if remote.player().breaking.is_searching() {
            "Searching… Stop"
        } else {
            FIND
        };
        if widgets::sized_button(ui, text, Emphasis::Primary, widgets::button_width(ui, FIND))
            .clicked()
        {
            act = Some(Act::Search);
        }
    }
    for (index, state) in remote.scene().states().iter().enumerate() {
        if index == 0 {
            widgets::caption(ui, "Try");
        }
        if widgets::button(ui, &spoken(&state.name), Emphasis::Plain).clicked() {
            act = Some(Act::Show(Edit::State(index)));
        }
    }
    if let Some(act) = act {
        remote.send(act);
    }
}

pub fn usual(
    ui: &mut Ui,
    remote: &mut Remote<'_>,
    shows_more: &mut bool,
    framing: Framing,
) -> Option<Request> {
    let larger = match framing {
        // Its own row has the button.
        Framing::Page | Framing::WithSource
            if remote.offer().close_up.is_some() && is_small_screen(ui.ctx()) =>
        {
            None
        }
        // On a phone the figure is as wide as the screen already, and the row has no room.
        Framing::Page | Framing::WithSource if ui.max_rect().width() < 360.0 => None,
        Framing::Page | Framing::WithSource => Some(("Enlarge", Request::Enlarge)),
        Framing::Enlarged | Framing::Handheld => Some(("Close", Request::Enlarge)),
        Framing::Embedded => Some(("Open", Request::OpenNotebook)),
        Framing::Presented { .. } => {
            widgets::align_right(ui, widgets::button_width(ui, "Reset"));
            reset(ui, remote);
            return None;
        }
    };
    let requests: Vec<_> = larger
        .into_iter()
        .chain([("Export…", Request::Export)])
        .collect();
    let texts = requests.iter().map(|&(text, _)| text).chain(["Reset"]);
    let words: f32 = texts
        .map(|text| widgets::button_width(ui, text) + GAP)
        .sum();
    widgets::align_right(ui, words + 3.0 * HEIGHT + 2.0 * GAP);

    for (icon, way) in [(Icon::Undo, Way::Undo), (Icon::Redo, Way::Redo)] {
        let is_possible = remote.document().can_go(remote.figure, way);
        if widgets::icon_button(ui, icon, Emphasis::enabled_if(is_possible)).clicked() {
            remote.send(Act::Go(way));
        }
    }
    reset(ui, remote);
    let mut pressed = None;
    for (text, request) in requests {
        if widgets::button(ui, text, Emphasis::Plain).clicked() {
            pressed = Some(request);
        }
    }
    *shows_more ^= widgets::icon_button(ui, Icon::More, Emphasis::chosen_if(*shows_more)).clicked();
    pressed
}

fn reset(ui: &mut Ui, remote: &mut Remote<'_>) {
    let can_reset = !remote.scene().is_as_opened()
        || remote
            .player()
            .resets_code(remote.document(), remote.figure);
    if widgets::button(ui, "Reset", Emphasis::enabled_if(can_reset)).clicked() {
        remote.send(Act::Reset);
    }
}

/// The ways to see a game on a small screen.
pub fn pocket(ui: &mut Ui, shows_whole: &mut bool, framing: Framing) -> Option<Request> {
    if framing != Framing::Handheld {
        *shows_whole ^=
            widgets::button(ui, "Zoom out", Emphasis::chosen_if(*shows_whole)).clicked();
    }
    let text = match framing {
        Framing::Page | Framing::WithSource => "Enlarge",
        Framing::Handheld => {
            widgets::align_right(ui, widgets::button_width(ui, "Close"));
            "Close"
        }
        Framing::Enlarged | Framing::Embedded | Framing::Presented { .. } => return None,
    };
    widgets::button(ui, text, Emphasis::Plain)
        .clicked()
        .then_some(Request::Enlarge)
}

/// Which of a card's extras the reader has asked for.
#[derive(Default)]
pub struct Extras {
    pub values: bool,
    pub moves_labels: bool,
    pub saving: bool,
}

/// Those that are wanted less often.
pub fn more(
    ui: &mut Ui,
    remote: &Remote<'_>,
    extras: &mut Extras,
    has_labels: bool,
    framing: Framing,
) -> Option<Request> {
    let mut toggle = |text, is_possible: bool, is_on: &mut bool| {
        let emphasis = if is_possible {
            Emphasis::chosen_if(*is_on)
        } else {
            Emphasis::Disabled
        };
        *is_on ^= widgets::button(ui, text, emphasis).clicked();
    };
    let has_points = remote.scene().parameters().iter().any(Parameter::is_point);
    toggle("Values…", has_points, &mut extras.values);
    let is_exercise = remote.document().lesson().figures[remote.figure]
        .exercise
        .is_some();
    if is_exercise || !framing.is_on_the_page() {
        return None;
    }
    toggle(
        "Move labels",
        has_labels || extras.moves_labels,
        &mut extras.moves_labels,
    );
    // What can be made in a figure has its own button, and Source has its own row.
    if remote.offer().keepsake.is_none() {
        toggle("Save…", framing == Framing::Page, &mut extras.saving);
    }
    let source = widgets::button(
        ui,
        "Source",
        Emphasis::chosen_if(framing == Framing::WithSource),
    );
    source.clicked().then_some(Request::Source)
}
