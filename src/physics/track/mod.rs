//! Balls on pieces of track, in 3D.
//!
//! A ball moves along exact parabolas, and the *sphere* is swept along each against faces, edges
//! and corners, so it passes through nothing at any speed. Where it touches, the surface pushes
//! just hard enough to hold it, and friction spins it up until it rolls. On a curved surface the
//! parabolas are short, and each is mended so that only gravity and friction change the ball's
//! energy.
//!
//! To read the source, start with `sweep.rs`, which finds a time of impact. The balls are moved by the
//! code in `physics/crowd`, which `step.rs` calls. [`Track::approximations`] says when a step has had
//! to be less than exact.
//!
//! ```
//! use carom::glam::{DQuat, DVec3, dvec3};
//! use carom::physics::track::{Ball, Form, Piece, Settings, Track};
//!
//! let mut track = Track::new(Settings::default())?;
//! let slope = DQuat::from_rotation_z(-30_f64.to_radians());
//! track.add_piece(Piece::new(Form::Ramp { size: dvec3(60.0, 1.0, 4.0) }, DVec3::ZERO, slope)?);
//! let mut ball = Ball::new(slope * dvec3(0.0, 0.75, 0.0), 0.25);
//! ball.friction = 1.0;
//! let ball = track.add_ball(ball)?;
//! for _ in 0..60 {
//!     track.step();
//! }
//! assert!((track.balls()[ball].velocity.length() - 5.0 / 7.0 * 9.81 / 2.0).abs() < 1e-9);
//! # Ok::<(), carom::physics::track::TrackError>(())
//! ```

mod ball;
mod bar;
mod depenetration;
mod error;
mod form;
mod ground;
mod mesh;
mod part;
mod piece;
mod profile;
mod settings;
pub mod shortcuts;
mod spine;
mod step;
mod sweep;
mod world;

pub use ball::{Ball, Contact, Partner};
pub use error::TrackError;
pub use form::{End, Form};
pub use piece::{Hit, Piece};
pub use settings::Settings;
pub use world::Track;
