//! The speed of an obstacle that is being moved by hand.
//!
//! A pointer moves in jerks, so its speed from one step to the next means little. This is the mean over
//! the last tenth of a second.

use std::collections::VecDeque;

use glam::DVec2;

use super::Obstacle;

/// In seconds.
const WINDOW: f64 = 0.1;

/// A shift of an obstacle's centre, and a turn about it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stroke {
    pub shift: DVec2,
    pub turn: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Gesture {
    /// Each with the time at which it was made.
    strokes: VecDeque<(f64, Stroke)>,
}

impl Stroke {
    /// The rigid motion that best takes one shape to the other, by least squares.
    pub fn between(old: &Obstacle, new: &Obstacle) -> Self {
        let old_center = old.center();
        let new_center = new.center();
        let mut sine = 0.0;
        let mut cosine = 0.0;
        for (&from, &to) in old.vertices().iter().zip(new.vertices()) {
            sine += (from - old_center).perp_dot(to - new_center);
            cosine += (from - old_center).dot(to - new_center);
        }
        Self {
            shift: new_center - old_center,
            turn: libm::atan2(sine, cosine),
        }
    }
}

/// The window, as a whole number of steps.
fn window(dt: f64) -> f64 {
    (WINDOW / dt).round().max(1.0) * dt
}

impl Gesture {
    pub fn add(&mut self, time: f64, stroke: Stroke) {
        self.strokes.push_back((time, stroke));
    }

    pub fn is_over(&self) -> bool {
        self.strokes.is_empty()
    }

    /// Forgets the strokes that are too old to count in the step that starts at `time`.
    pub fn age(&mut self, time: f64, dt: f64) {
        let oldest = time - window(dt) + dt / 2.0;
        self.strokes.retain(|&(made, _)| made > oldest);
    }

    /// What it would do in one second.
    pub fn rate(&self, dt: f64) -> Stroke {
        let mut rate = Stroke::default();
        for (_, stroke) in &self.strokes {
            rate.shift += stroke.shift / window(dt);
            rate.turn += stroke.turn / window(dt);
        }
        rate
    }
}
