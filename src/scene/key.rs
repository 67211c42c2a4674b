//! The keys that a figure can be played with.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Left,
    Right,
    Up,
    Down,
    PageUp,
    PageDown,
    Space,
    Enter,
    Delete,
    /// In upper case, or a digit.
    Letter(char),
}

impl Key {
    /// Those that a `button` can have, besides letters and digits.
    pub const NAMED: [(&str, Self); 6] = [
        ("left", Self::Left),
        ("right", Self::Right),
        ("up", Self::Up),
        ("down", Self::Down),
        ("space", Self::Space),
        ("enter", Self::Enter),
    ];

    /// The key of a `button`. Case does not matter, and a browser's name for an arrow will do.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        match name.as_bytes() {
            b" " => return Some(Self::Space),
            &[letter] if letter.is_ascii_alphanumeric() => {
                return Some(Self::Letter(letter.to_ascii_uppercase().into()));
            }
            _ => {}
        }
        let name = name.trim_start_matches("arrow");
        let mut named = Self::NAMED.into_iter();
        named.find_map(|(known, key)| (known == name || key.label() == name).then_some(key))
    }

    /// What is written on it.
    pub fn label(self) -> String {
        let label = match self {
            Self::Letter(letter) => return letter.into(),
            Self::Left => "←",
            Self::Right => "→",
            Self::Up => "↑",
            Self::Down => "↓",
            Self::PageUp => "PgUp",
            Self::PageDown => "PgDn",
            Self::Space => "Space",
            Self::Enter => "Enter",
            Self::Delete => "Del",
        };
        label.into()
    }
}
