//! One ball touching one thing.

use super::body::Body;
use super::friction::Roller;
use super::ground::{Bending, Ground, Partner, Separation};
use super::solver::Row;
use super::vector::Vector;

/// A copy of a ball, to work on.
#[derive(Clone, Copy, Debug)]
pub struct Member<V> {
    /// Its place in the crowd.
    pub index: usize,
    pub body: Body<V>,
    pub roller: Option<Roller>,
}

impl<V: Vector> Member<V> {
    pub fn position(&self) -> V {
        self.body.path.position
    }

    pub fn velocity(&self) -> V {
        self.body.path.velocity
    }

    pub fn advance(&mut self, time: f64) {
        self.body.advance(time, self.roller.as_mut());
    }

    /// ½ m v² + ½ I ω².
    pub fn kinetic_energy(&self) -> f64 {
        let of_travel = self.velocity().length_squared() / 2.0;
        let of_spin = self.roller.map_or(0.0, |roller| roller.energy());
        self.body.mass * (of_travel + of_spin)
    }
}

/// Its balls are named by their places in a list of members.
#[derive(Clone, Copy, Debug)]
pub struct Contact<V, S> {
    pub member: usize,
    pub partner: Partner<S>,
    pub separation: Separation<V>,
    /// Whether another contact stands for the same surface, as at a seam. This one then does not push.
    pub is_shadowed: bool,
}

impl<V: Vector, S: Copy> Contact<V, S> {
    /// The member on the other side, unless that is the ground.
    pub fn other(&self) -> Option<usize> {
        match self.partner {
            Partner::Ball(other) => Some(other),
            Partner::Surface(_) => None,
        }
    }

    pub fn members(&self) -> impl Iterator<Item = usize> + use<V, S> {
        std::iter::once(self.member).chain(self.other())
    }

    /// Its partner, with a ball named by its place in the crowd.
    pub fn partner_in_crowd(&self, members: &[Member<V>]) -> Partner<S> {
        match self.partner {
            Partner::Ball(other) => Partner::Ball(members[other].index),
            surface => surface,
        }
    }

    pub fn partner_velocity(&self, velocities: &[V]) -> V {
        match self.partner {
            Partner::Ball(other) => velocities[other],
            Partner::Surface(_) => self.separation.velocity,
        }
    }

    /// The ball's velocity, as its partner sees it.
    pub fn relative_velocity(&self, velocities: &[V]) -> V {
        velocities[self.member] - self.partner_velocity(velocities)
    }

    /// Negative if they are parting.
    pub fn closing_speed(&self, velocities: &[V]) -> f64 {
        let normal = self.separation.normal;
        -normal.dot(self.relative_velocity(velocities))
    }

    pub fn row(&self, least: f64) -> Row<V> {
        Row {
            ball: self.member,
            other: self.other(),
            normal: self.separation.normal,
            least,
        }
    }

    /// The condition that it must not close.
    pub fn velocity_row(&self) -> Row<V> {
        let Separation {
            normal, velocity, ..
        } = self.separation;
        match self.partner {
            Partner::Ball(_) => self.row(0.0),
            Partner::Surface(_) => self.row(normal.dot(velocity)),
        }
    }

    /// The radius of its smaller ball.
    pub fn radius(&self, members: &[Member<V>]) -> f64 {
        let radii = self.members().map(|member| members[member].body.radius);
        radii.fold(f64::INFINITY, f64::min)
    }

    /// The separation, from where the members are now.
    pub fn measure<G>(&self, members: &[Member<V>], ground: &G) -> Separation<V>
    where
        G: Ground<Vector = V, Surface = S>,
    {
        let body = &members[self.member].body;
        match self.partner {
            Partner::Ball(other) => separation_of_balls(body, &members[other].body),
            Partner::Surface(surface) => {
                ground.separation(surface, body.path.position, body.sphere(), body.since)
            }
        }
    }

    pub fn bending<G>(&self, members: &[Member<V>], ground: &G) -> Bending<V>
    where
        G: Ground<Vector = V, Surface = S>,
    {
        let body = &members[self.member].body;
        match self.partner {
            Partner::Ball(other) => {
                let apart = body.path.relative_to(&members[other].body.path);
                let distance = apart.position.length().max(body.skin);
                Bending::round_a_point(self.separation.normal, apart.velocity, distance)
            }
            Partner::Surface(surface) => {
                ground.bending(surface, &body.path, body.sphere(), body.since)
            }
        }
    }
}

/// For two balls that have been brought to the same time.
pub fn separation_of_balls<V: Vector>(body: &Body<V>, other: &Body<V>) -> Separation<V> {
    let offset = body.path.position - other.path.position;
    Separation {
        normal: offset.normalize_or(V::UP),
        gap: offset.length() - body.radius - other.radius,
        is_flat: false,
        velocity: other.path.velocity,
    }
}
