//! What surrounds a card, which decides the buttons that it offers.

use egui::{Context, Id, Vec2};

use crate::figure::layout;

/// The widest that a card is: the reading column, and a border on each side.
pub const WIDTH: f32 = layout::COLUMN as f32 + 2.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Framing {
    Page,
    WithSource,
    Enlarged,
    /// Enlarged on a small screen, as a game with only its own buttons.
    Handheld,
    /// Alone in a frame on some other web page.
    Embedded,
    /// On a slide, whose clicker steps through the stages. The working is hidden while a question is asked.
    Presented {
        hides_working: bool,
    },
}

impl Framing {
    /// The same, with nothing hidden.
    pub fn whole(self) -> Self {
        match self {
            Self::Presented { .. } => Self::Presented {
                hides_working: false,
            },
            other => other,
        }
    }

    pub fn is_presented(self) -> bool {
        matches!(self, Self::Presented { .. })
    }

    /// Whether it has the rows in which its code is changed and saved.
    pub fn is_on_the_page(self) -> bool {
        matches!(self, Self::Page | Self::WithSource)
    }
}

/// The screen that a card is seen on.
#[derive(Clone, Copy)]
pub struct Screen {
    /// In points, at the usual zoom.
    size: Vec2,
    zoom: f32,
}

fn screen_key() -> Id {
    Id::unique("the screen round the canvas")
}

/// On a web page a card has a canvas of its own, whose size is not that of the screen.
pub fn set_screen(context: &Context, screen: Option<Screen>) {
    context.data_mut(|data| data.insert_temp(screen_key(), screen));
}

impl Screen {
    pub fn of_size(size: Vec2) -> Self {
        Self { size, zoom: 1.0 }
    }

    pub fn of(context: &Context) -> Self {
        let given: Option<Self> = context.data(|data| data.get_temp(screen_key())).flatten();
        given.unwrap_or_else(|| Self {
            size: context.content_rect().size() * context.zoom_factor(),
            zoom: context.zoom_factor(),
        })
    }

    /// In the card's own points.
    pub fn height(self) -> f32 {
        self.size.y / self.zoom
    }

    pub fn is_low(self) -> bool {
        self.size.y < 480.0
    }
}

/// Whether the screen is a phone's, held either way.
pub fn is_small_screen(context: &Context) -> bool {
    let screen = Screen::of(context);
    screen.size.x < 560.0 || screen.is_low()
}
