//! What the builder can be told to do, and the keys and buttons that tell it.

use glam::DVec3;

use super::measures::Measures;
use super::stock::{STOCK, Stock};
use crate::physics::track::Piece;
use crate::worlds::common::offer::{self, Control, Emphasis, Key};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Open,
    Leave,
    Choose(&'static Stock),
    Add,
    SelectNext,
    Erase,
    Clear,
    /// In the X-Y plane, anticlockwise if positive.
    Turn(f64),
    /// In the view's own axes: right, up, and towards the reader.
    Move(DVec3),
    Dolly(f64),
    Pan(f64),
    Pause,
    ResetBall,
}

impl offer::Command for Command {}

pub const CARD_KEYS: [(Key, Command); 12] = [
    (Key::Letter('N'), Command::SelectNext),
    (Key::Letter('E'), Command::Erase),
    (Key::Delete, Command::Erase),
    (Key::Letter('Z'), Command::Turn(1.0)),
    (Key::Letter('X'), Command::Turn(-1.0)),
    (Key::Letter('W'), Command::Dolly(1.0)),
    (Key::Letter('S'), Command::Dolly(-1.0)),
    (Key::Letter('A'), Command::Pan(-1.0)),
    (Key::Letter('D'), Command::Pan(1.0)),
    (Key::Letter('P'), Command::Pause),
    (Key::Letter('R'), Command::ResetBall),
    (Key::Letter('Q'), Command::Leave),
];

pub const PICTURE_KEYS: [(Key, Command); 3] = [
    (Key::PageUp, Command::Move(DVec3::Y)),
    (Key::PageDown, Command::Move(DVec3::NEG_Y)),
    (Key::Enter, Command::Add),
];

/// With no piece selected, the arrows are left to turn the view.
pub const ARROWS: [(Key, Command); 4] = [
    (Key::Left, Command::Move(DVec3::NEG_X)),
    (Key::Right, Command::Move(DVec3::X)),
    (Key::Up, Command::Move(DVec3::NEG_Z)),
    (Key::Down, Command::Move(DVec3::Z)),
];

pub fn bars(
    chosen: &Stock,
    pieces: &[Piece],
    selection: Option<&Piece>,
    is_playing: bool,
) -> Vec<Vec<Control>> {
    let if_any = Emphasis::enabled_if(!pieces.is_empty());
    let if_selected = Emphasis::enabled_if(selection.is_some());
    let choice = |stock: &'static Stock| {
        Control::button(
            stock.name,
            Emphasis::chosen_if(stock == chosen),
            Command::Choose(stock),
        )
    };
    let mut stock: Vec<Control> = STOCK.iter().map(choice).collect();
    stock.extend([
        Control::Gap,
        Control::button("Add", Emphasis::Plain, Command::Add),
        Control::button("Clear", if_any, Command::Clear),
        Control::button("Leave", Emphasis::Plain, Command::Leave),
    ]);
    let pause = if is_playing { "Pause ball" } else { "Run ball" };
    let commands = vec![
        Control::button("Next piece", if_any, Command::SelectNext),
        Control::button("Tip left", if_selected, Command::Turn(1.0)),
        Control::button("Tip right", if_selected, Command::Turn(-1.0)),
        Control::button("Raise", if_selected, Command::Move(DVec3::Y)),
        Control::button("Lower", if_selected, Command::Move(DVec3::NEG_Y)),
        Control::button("Erase", if_selected, Command::Erase),
        Control::NewRow,
        Control::button("Forward", Emphasis::Plain, Command::Dolly(1.0)),
        Control::button("Back", Emphasis::Plain, Command::Dolly(-1.0)),
        Control::button("Pan left", Emphasis::Plain, Command::Pan(-1.0)),
        Control::button("Pan right", Emphasis::Plain, Command::Pan(1.0)),
        Control::button(pause, Emphasis::Plain, Command::Pause),
        Control::button("Reset ball", Emphasis::Plain, Command::ResetBall),
    ];
    let piece = match selection {
        Some(piece) => Measures::of(piece).controls(),
        None => vec![Control::Caption(
            "Click a green dot or an empty place to add a piece, or click a piece to select it.",
        )],
    };
    vec![stock, commands, piece]
}
