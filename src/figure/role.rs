/// What a mark means. The theme decides how that looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Ink,
    Muted,
    Wall,
    Force,
    Velocity,
    Normal,
    Ghost,
    Result,
    Wrong,
    Accent,
    Accent2,
    Accent3,
}

impl Role {
    /// In the order of declaration, so a role can index it.
    pub const NAMED: [(&str, Self); 12] = [
        ("ink", Self::Ink),
        ("muted", Self::Muted),
        ("wall", Self::Wall),
        ("force", Self::Force),
        ("velocity", Self::Velocity),
        ("normal", Self::Normal),
        ("ghost", Self::Ghost),
        ("result", Self::Result),
        ("wrong", Self::Wrong),
        ("accent", Self::Accent),
        ("accent2", Self::Accent2),
        ("accent3", Self::Accent3),
    ];
}
