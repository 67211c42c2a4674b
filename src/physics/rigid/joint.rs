//! Springs, rods, ropes and hinges.

use glam::DVec2;

use super::part::Part;
use super::{Body, RigidError};
use crate::geometry::rotate;
use crate::physics::flat::{LARGEST, require};

/// In radians a second.
const FASTEST_MOTOR: f64 = 1e4;

/// What one end of a joint is fixed to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum End {
    /// A point of the ground.
    Fixed(DVec2),
    /// The centre of the body with this index.
    Center(usize),
    /// The point of the body with this index that is now at this place.
    On(usize, DVec2),
}

/// What a joint does between its two ends.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Link {
    /// It pulls with stiffness × stretch + damping × the speed of stretching.
    Spring {
        /// In N/m.
        stiffness: f64,
        /// At rest, in metres.
        length: f64,
        /// In N s/m.
        damping: f64,
    },
    /// The ends stay this many metres apart.
    Rod(f64),
    /// The ends get no more than this many metres apart.
    Rope(f64),
    /// The ends stay together, and the two bodies do not collide.
    Hinge {
        /// The least and the most that the first end may turn against the second, from the start.
        limits: Option<[f64; 2]>,
        /// What turns it.
        motor: Option<Motor>,
    },
}

/// What turns a hinge. With no speed it is a brake.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Motor {
    /// In radians a second, anticlockwise.
    pub speed: f64,
    /// The most that it may use, in N m. It may be infinite.
    pub torque: f64,
}

/// A point in a body's own frame, or else a point of the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Anchor {
    pub body: Option<usize>,
    pub local: DVec2,
}

/// A joint in a world.
#[derive(Clone, Debug)]
pub struct Joint {
    pub(super) anchors: [Anchor; 2],
    pub(super) link: Link,
    /// The first end's angle less the second's, when it was made.
    pub(super) first_angle: f64,
    /// The force of each of its constraints, for a warm start.
    pub(super) forces: [f64; 5],
    /// What it has done to its first end so far in this step.
    pub(super) impulse: DVec2,
    pub(super) angular_impulse: f64,
    /// How things stood at the end of the last step.
    pub(super) ends: [DVec2; 2],
    pub(super) angle: f64,
    pub(super) force: DVec2,
    pub(super) torque: f64,
}

impl Motor {
    /// One that aims for `speed`, with no more than `torque`.
    pub fn new(speed: f64, torque: f64) -> Self {
        Self { speed, torque }
    }

    pub(crate) fn check(&self) -> Result<(), RigidError> {
        let is_in_range = self.speed.abs() <= FASTEST_MOTOR;
        let range = "no faster than 10,000 radians a second";
        require(is_in_range, "motor", range)?;
        require(self.torque >= 0.0, "torque", "zero or more")
    }
}

impl Link {
    pub(super) fn check(&self) -> Result<(), RigidError> {
        let size =
            |value: f64, name| require((0.0..=LARGEST).contains(&value), name, "from 0 to 1e9");
        match *self {
            Self::Spring {
                stiffness,
                length,
                damping,
            } => {
                size(stiffness, "stiffness")?;
                size(length, "length")?;
                size(damping, "damping")
            }
            Self::Rod(length) | Self::Rope(length) => {
                let is_in_range = (1e-6..=LARGEST).contains(&length);
                require(is_in_range, "length", "from a millionth to 1e9")
            }
            Self::Hinge { limits, motor } => {
                let [least, most] = limits.unwrap_or_default();
                require(least <= most, "limits", "the least and then the most")?;
                let is_in_range = least.abs() <= LARGEST && most.abs() <= LARGEST;
                require(is_in_range, "limits", "no larger than 1e9")?;
                motor.as_ref().map_or(Ok(()), Motor::check)
            }
        }
    }
}

impl Anchor {
    pub fn point_on(&self, part: &Part) -> DVec2 {
        if self.local == DVec2::ZERO {
            return part.position;
        }
        part.position + rotate(self.local, part.angle)
    }
}

impl Joint {
    pub(super) fn new(anchors: [Anchor; 2], link: Link, bodies: &[Body]) -> Self {
        let mut joint = Self {
            anchors,
            link,
            first_angle: 0.0,
            forces: [0.0; 5],
            impulse: DVec2::ZERO,
            angular_impulse: 0.0,
            ends: [DVec2::ZERO; 2],
            angle: 0.0,
            force: DVec2::ZERO,
            torque: 0.0,
        };
        joint.follow(bodies);
        joint.first_angle = std::mem::take(&mut joint.angle);
        joint
    }

    /// What kind of joint it is.
    pub fn link(&self) -> Link {
        self.link
    }

    /// The index of the body at each end. The ground has none.
    pub fn bodies(&self) -> [Option<usize>; 2] {
        self.anchors.map(|anchor| anchor.body)
    }

    /// Where its ends are.
    pub fn ends(&self) -> [DVec2; 2] {
        self.ends
    }

    /// How far the first end has turned against the second since the joint was made, in radians.
    pub fn angle(&self) -> f64 {
        self.angle
    }

    /// Its mean force on the first end in the last step, in newtons. The second end got the opposite.
    pub fn force(&self) -> DVec2 {
        self.force
    }

    /// Likewise the torque of a hinge's motor and limits, in N m.
    pub fn torque(&self) -> f64 {
        self.torque
    }

    /// ½ k x² for a spring, in joules. Other joints store none.
    pub fn energy(&self) -> f64 {
        let Link::Spring {
            stiffness, length, ..
        } = self.link
        else {
            return 0.0;
        };
        let stretch = self.ends[0].distance(self.ends[1]) - length;
        stiffness * stretch * stretch / 2.0
    }

    pub(crate) fn has_anchors_of(&self, other: &Self) -> bool {
        self.anchors == other.anchors
    }

    pub(super) fn is_spring(&self) -> bool {
        matches!(self.link, Link::Spring { .. })
    }

    pub(super) fn parts(&self, ground: usize) -> [usize; 2] {
        self.anchors.map(|anchor| anchor.body.unwrap_or(ground))
    }

    /// Where its ends are, if its two parts stand like this.
    pub(super) fn points(&self, [a, b]: [&Part; 2]) -> [DVec2; 2] {
        [self.anchors[0].point_on(a), self.anchors[1].point_on(b)]
    }

    /// Catches up with its bodies.
    pub(super) fn follow(&mut self, bodies: &[Body]) {
        let part = |anchor: Anchor| anchor.body.map_or(Part::default(), |it| bodies[it].part());
        let [a, b] = self.anchors.map(part);
        self.ends = self.points([&a, &b]);
        self.angle = a.angle - b.angle - self.first_angle;
    }
}
