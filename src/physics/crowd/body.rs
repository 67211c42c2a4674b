//! A ball, as a crowd sees it.

use super::aabb::Aabb;
use super::friction::Roller;
use super::path::Path;
use super::sphere::Sphere;
use super::vector::Vector;

/// A gap no wider than this many skins is touching.
const TOUCHING_SKINS: f64 = 10.0;
/// An overlap below this share of a ball's radius is no more than touching, too.
pub const SLOP: f64 = 1e-3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State<V> {
    Flying,
    /// In lasting contact, as a member of the island with this index.
    Held(usize),
    /// In a pile. Its path is only the straight line to where it will end the slice.
    Piled {
        end_velocity: V,
    },
    /// Stopped for good by the ground. It meets nothing more.
    Caught,
}

#[derive(Clone, Copy, Debug)]
pub struct Body<V> {
    /// Timed from `since`. A ball is brought up to date only when something happens to it.
    pub path: Path<V>,
    pub since: f64,
    /// Its acceleration when nothing holds it up.
    pub pull: V,
    pub radius: f64,
    pub skin: f64,
    pub mass: f64,
    pub restitution: f64,
    pub state: State<V>,
    /// The work that has been spent on it in this step. See `budget.rs`.
    pub cost: f64,
}

impl<V: Vector> Body<V> {
    /// A ball in free flight at time zero.
    pub fn new(path: Path<V>, sphere: Sphere, mass: f64, restitution: f64) -> Self {
        Self {
            path,
            since: 0.0,
            pull: path.acceleration,
            radius: sphere.radius,
            skin: sphere.skin,
            mass,
            restitution,
            state: State::Flying,
            cost: 0.0,
        }
    }

    pub fn sphere(&self) -> Sphere {
        Sphere {
            radius: self.radius,
            skin: self.skin,
        }
    }

    /// The widest gap that counts as touching.
    pub fn touching_gap(&self) -> f64 {
        TOUCHING_SKINS * self.skin
    }

    pub fn is_piled(&self) -> bool {
        matches!(self.state, State::Piled { .. })
    }

    /// The rest of its path, timed from `time`.
    pub fn path_from(&self, time: f64) -> Path<V> {
        self.path.after(time - self.since)
    }

    /// A box round all that it comes near in the next `horizon` seconds of its path.
    pub fn swept_aabb(&self, horizon: f64) -> Aabb<V> {
        /// In radii. A pile needs to know of a contact a little before it closes.
        const NEAR: f64 = 1.05;
        let reach = NEAR * self.radius + self.touching_gap();
        self.path.aabb(horizon).grown(reach)
    }

    /// Moves it along its path to `time`, and turns it if it can spin.
    pub fn advance(&mut self, time: f64, roller: Option<&mut Roller>) {
        if let Some(roller) = roller {
            roller.advance(time - self.since);
        }
        self.path = self.path_from(time);
        self.since = time;
    }

    /// Lets go of it, so that only its pull acts on it. If it has been caught, it stays so.
    pub fn set_flying(&mut self) {
        if self.state == State::Caught {
            self.path.acceleration = V::ZERO;
        } else {
            self.path.acceleration = self.pull;
            self.state = State::Flying;
        }
    }

    /// Sends it straight to where a pile leaves it, some `seconds` from now.
    pub fn head_for(&mut self, position: V, end_velocity: V, seconds: f64) {
        let shift = position - self.path.position;
        let velocity = if seconds > 0.0 {
            shift / seconds
        } else {
            V::ZERO
        };
        self.path = Path::straight(self.path.position, velocity);
        self.state = State::Piled { end_velocity };
    }
}
