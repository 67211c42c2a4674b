//! The track itself: what is on it, and what can be done to it.

use std::sync::Arc;

use glam::DVec3;

use super::error::{MAX_BALLS, require_vector};
use super::ground::Surface;
use super::{Ball, Contact, Piece, Settings, TrackError};
use crate::physics::crowd::Crowd;
use crate::physics::{Approximation, Approximations};

/// A 3D world of balls and pieces. A clone goes on exactly as the original does.
#[derive(Clone, Debug)]
pub struct Track {
    pub(super) settings: Settings,
    pub(super) pieces: Arc<Vec<Piece>>,
    pub(super) balls: Vec<Ball>,
    pub(super) contacts: Vec<Contact>,
    pub(super) steps: u64,
    /// Whether anything has been added or moved since the last step.
    pub(super) is_disturbed: bool,
    pub(super) crowd: Crowd<DVec3, Surface>,
    pub(super) approximations: Approximations,
    /// Roughly how many parts the last step tested.
    pub(crate) work: u64,
}

impl Track {
    /// The most balls that it can hold.
    pub const MAX_BALLS: usize = MAX_BALLS;

    /// An empty track at time zero.
    pub fn new(settings: Settings) -> Result<Self, TrackError> {
        settings.check()?;
        Ok(Self {
            settings,
            pieces: Arc::default(),
            balls: Vec::new(),
            contacts: Vec::new(),
            steps: 0,
            is_disturbed: false,
            crowd: Crowd::default(),
            approximations: Approximations::default(),
            work: 0,
        })
    }

    /// Its gravity and step.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Changes gravity from now on.
    pub fn set_gravity(&mut self, gravity: DVec3) -> Result<(), TrackError> {
        require_vector(gravity, "gravity")?;
        self.settings.gravity = gravity;
        Ok(())
    }

    /// In seconds.
    pub fn time(&self) -> f64 {
        self.steps as f64 * self.settings.dt
    }

    /// In the order in which they were added.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// Returns the piece's index.
    pub fn add_piece(&mut self, piece: Piece) -> usize {
        Arc::make_mut(&mut self.pieces).push(piece);
        self.is_disturbed = true;
        self.pieces.len() - 1
    }

    /// Replaces a piece. It is not swept there, but a ball that it lands on is moved clear in the
    /// next step.
    pub fn set_piece(&mut self, index: usize, piece: Piece) -> Result<(), TrackError> {
        let old = self.pieces.get(index).ok_or(TrackError::NoSuchBody)?;
        if *old != piece {
            Arc::make_mut(&mut self.pieces)[index] = piece;
            self.is_disturbed = true;
        }
        Ok(())
    }

    /// In the order in which they were added.
    pub fn balls(&self) -> &[Ball] {
        &self.balls
    }

    /// Returns the ball's index. If it overlaps anything, stepping moves it clear without adding
    /// speed.
    pub fn add_ball(&mut self, ball: Ball) -> Result<usize, TrackError> {
        ball.check()?;
        if self.balls.len() >= Self::MAX_BALLS {
            return Err(TrackError::TooManyBalls);
        }
        self.balls.push(ball);
        self.is_disturbed = true;
        Ok(self.balls.len() - 1)
    }

    /// Replaces a ball. To change one field, copy the ball from [`Self::balls`] first.
    pub fn set_ball(&mut self, index: usize, ball: Ball) -> Result<(), TrackError> {
        ball.check()?;
        let old = self.balls.get_mut(index).ok_or(TrackError::NoSuchBody)?;
        if old.position != ball.position {
            self.crowd.uproot(index);
        }
        *old = ball;
        self.is_disturbed = true;
        Ok(())
    }

    /// The impacts of the last step, and what each ball touches at its end.
    pub fn contacts(&self) -> impl Iterator<Item = Contact> {
        self.contacts.iter().copied()
    }

    /// The ways in which the last step was less than exact.
    pub fn approximations(&self) -> impl Iterator<Item = Approximation> + use<> {
        self.approximations.iter()
    }

    /// Roughly the memory that a clone takes, in bytes.
    pub(crate) fn footprint(&self) -> usize {
        size_of_val(&self.balls[..]) + size_of_val(&self.contacts[..]) + self.crowd.footprint()
    }
}
