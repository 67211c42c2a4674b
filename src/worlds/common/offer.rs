//! What a tool offers the reader, as data. A view draws whatever it is given.

use std::fmt::Debug;

use crate::figure::View;
use crate::scene::Erased;
pub use crate::scene::Key;

/// Something that a tool can be told to do. A view hands it back without looking inside.
pub trait Command: Debug + PartialEq + Send + Sync + 'static {}

#[derive(Default)]
pub struct Offer {
    /// Present if the pointer and the keys work on the picture.
    pub surface: Option<Surface>,
    pub keys: Vec<Binding>,
    /// Rows of controls under the picture.
    pub bars: Vec<Vec<Control>>,
    /// Buttons for the bar over a level of a game.
    pub level_buttons: Vec<Button>,
    /// What the tool's world is to draw of the player's next move.
    pub preview: Option<Erased>,
    /// How fast time goes, if not at the speed that the reader has chosen.
    pub speed: Option<f64>,
    /// Whether other tools, and the Play button, are put away for now.
    pub is_alone: bool,
    /// Whether the reader is making something, and so should see where to save it.
    pub is_making: bool,
    /// What the figure is saved as, if the tool can save it.
    pub keepsake: Option<Keepsake>,
    /// For a small screen: a near view of the game, to show in place of the first panel and with no other.
    pub close_up: Option<View>,
}

/// How a figure of the built-in course becomes a lesson of its own.
#[derive(Clone, Copy)]
pub struct Keepsake {
    /// The new figure's name. Its file is offered as `my-NAME.md`.
    pub name: &'static str,
    pub introduction: &'static str,
    pub alt: &'static str,
    /// The one named state that still holds of it, if any does.
    pub kept_state: Option<&'static str>,
    /// Whether Reset also takes back what the tool has made.
    pub is_reset: bool,
}

pub struct Surface {
    /// What a screen reader calls the picture.
    pub name: &'static str,
    pub grip: Grip,
    /// For where the pointer was last.
    pub cursor: Option<Cursor>,
    /// Whether the last press has caught something. If not, a drag scrolls or turns the view.
    pub is_holding: bool,
    /// Whether a finger that came down where the pointer is would be for the tool, whichever way it set off.
    pub takes_finger: bool,
}

/// When a press on the picture begins.
#[derive(Clone, Copy, PartialEq)]
pub enum Grip {
    /// At once.
    Pull,
    /// At once, unless it is a finger that sets off up or down, to scroll the page.
    Paint,
    /// Once the pointer moves. If it never does, that is a click.
    Pick,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Cursor {
    Grab,
    Aim,
    Add,
}

pub struct Binding {
    pub key: Key,
    pub command: Erased,
    pub when: When,
}

#[derive(Clone, Copy, PartialEq)]
pub enum When {
    /// Once for each press, while the picture has the focus.
    Pressed,
    /// Once for each press, while the focus is anywhere in the figure's card.
    PressedInCard,
    /// For as long as it is down, while the picture has the focus.
    Held,
}

impl Offer {
    /// Whether the picture should get the keys back after a button is clicked. That is so where keys
    /// and buttons are used together, and otherwise the arrows are left to scroll the page.
    pub fn keys_follow_buttons(&self) -> bool {
        self.is_alone || self.keys.iter().any(|it| it.when != When::Pressed)
    }

    pub fn binds(&self, key: Key) -> bool {
        self.keys.iter().any(|it| it.key == key)
    }

    pub fn bind<C: Command>(&mut self, when: When, keys: impl IntoIterator<Item = (Key, C)>) {
        for (key, command) in keys {
            let command = Erased::new(command);
            self.keys.push(Binding { key, command, when });
        }
    }
}

pub enum Control {
    Button(Button),
    Held(Held),
    /// A field. Its command comes back with what was typed.
    Text {
        name: &'static str,
        value: String,
        command: Erased,
    },
    Switch {
        name: &'static str,
        is_on: bool,
        command: Erased,
    },
    /// A slider. Its command comes back with the new value.
    Measure {
        name: &'static str,
        value: f64,
        scale: Scale,
        command: Erased,
    },
    Caption(&'static str),
    /// How the game stands. It keeps its width as it changes.
    Status(String),
    /// The button that shows where to save the figure.
    Save,
    Gap,
    NewRow,
}

/// A button that acts for as long as it is down.
pub struct Held {
    pub text: &'static str,
    /// What a screen reader says.
    pub name: &'static str,
    pub thumb: Thumb,
    pub command: Erased,
}

/// Which thumb works a button, on a phone.
#[derive(Clone, Copy, PartialEq)]
pub enum Thumb {
    Left,
    Right,
}

pub struct Button {
    pub text: &'static str,
    pub emphasis: Emphasis,
    pub command: Erased,
}

impl Button {
    pub fn new(text: &'static str, emphasis: Emphasis, command: impl Command) -> Self {
        Self {
            text,
            emphasis,
            command: Erased::new(command),
        }
    }
}

impl Control {
    pub fn button(text: &'static str, emphasis: Emphasis, command: impl Command) -> Self {
        Self::Button(Button::new(text, emphasis, command))
    }

    pub fn held(
        text: &'static str,
        name: &'static str,
        thumb: Thumb,
        command: impl Command,
    ) -> Self {
        Self::Held(Held {
            text,
            name,
            thumb,
            command: Erased::new(command),
        })
    }

    pub fn text(name: &'static str, value: String, command: impl Command) -> Self {
        Self::Text {
            name,
            value,
            command: Erased::new(command),
        }
    }

    pub fn switch(name: &'static str, is_on: bool, command: impl Command) -> Self {
        Self::Switch {
            name,
            is_on,
            command: Erased::new(command),
        }
    }

    pub fn measure(name: &'static str, value: f64, scale: Scale, command: impl Command) -> Self {
        Self::Measure {
            name,
            value,
            scale,
            command: Erased::new(command),
        }
    }
}

/// The values that a slider can take.
#[derive(Clone, Copy)]
pub struct Scale {
    pub low: f64,
    pub high: f64,
    pub step: f64,
    pub unit: Unit,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Metres,
    Degrees,
    /// A whole number, where zero stands for none.
    Count,
}

impl Scale {
    pub const fn metres(low: f64, high: f64, step: f64) -> Self {
        Self {
            low,
            high,
            step,
            unit: Unit::Metres,
        }
    }

    pub const fn degrees(low: f64, high: f64, step: f64) -> Self {
        Self {
            low,
            high,
            step,
            unit: Unit::Degrees,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Emphasis {
    Plain,
    /// The main thing to do here.
    Primary,
    /// Switched on, or the current one of a set.
    Chosen,
    Disabled,
}

impl Emphasis {
    pub fn chosen_if(is_chosen: bool) -> Self {
        if is_chosen { Self::Chosen } else { Self::Plain }
    }

    pub fn enabled_if(is_enabled: bool) -> Self {
        if is_enabled {
            Self::Plain
        } else {
            Self::Disabled
        }
    }
}
