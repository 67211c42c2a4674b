//! The ways in which a step can fall short of the textbook's answer.

/// Something that a step could not work out exactly. A step with none is exact, apart from rounding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Approximation {
    /// A ball slid or rolled on something curved or turning, and followed it in short parabolas.
    Curve,
    /// Friction changed its direction or its strength, and was taken to be steady for a while.
    Friction,
    /// Air resistance was applied between steps, and not all the time.
    Drag,
    /// An obstacle's speed was taken to change at a steady rate within a step, and it did not.
    Drive,
    /// Too many balls leant on one another, or met too often, and their contacts were made springs.
    Pile,
    /// A ball had no room, and was stopped or squashed.
    Squeeze,
    /// The step was taken by one of the shortcuts.
    Shortcut,
    /// Rigid bodies met or turned too fast for the step to be cut as finely as that needs.
    Haste,
    /// The solver of the rigid world ran out of passes before its impulses had settled.
    Unsettled,
    /// A spring was too stiff for the step, and was made softer.
    Spring,
}

/// A set of them, with one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Approximations(u16);

impl Approximations {
    const ALL: [Approximation; 10] = [
        Approximation::Curve,
        Approximation::Friction,
        Approximation::Drag,
        Approximation::Drive,
        Approximation::Pile,
        Approximation::Squeeze,
        Approximation::Shortcut,
        Approximation::Haste,
        Approximation::Unsettled,
        Approximation::Spring,
    ];

    pub fn insert(&mut self, approximation: Approximation) {
        self.0 |= 1 << approximation as u8;
    }

    pub fn iter(self) -> impl Iterator<Item = Approximation> {
        let is_in = move |approximation: &Approximation| self.0 & (1 << *approximation as u8) != 0;
        Self::ALL.into_iter().filter(is_in)
    }
}

impl Extend<Approximation> for Approximations {
    fn extend<I: IntoIterator<Item = Approximation>>(&mut self, approximations: I) {
        for approximation in approximations {
            self.insert(approximation);
        }
    }
}
