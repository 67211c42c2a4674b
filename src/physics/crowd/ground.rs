//! What a crowd asks of the things that balls cannot move.

use std::fmt::Debug;

use super::path::Path;
use super::sphere::Sphere;
use super::vector::Vector;

/// What a ball is in contact with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Partner<S> {
    Ball(usize),
    Surface(S),
}

impl<S: Copy> Partner<S> {
    pub fn surface(&self) -> Option<S> {
        match *self {
            Self::Ball(_) => None,
            Self::Surface(surface) => Some(surface),
        }
    }
}

/// How far a ball is from its partner, and which way.
#[derive(Clone, Copy, Debug)]
pub struct Separation<V> {
    /// From the partner to the ball.
    pub normal: V,
    /// Negative in an overlap.
    pub gap: f64,
    /// Whether the nearest point is within a flat face.
    pub is_flat: bool,
    /// How the partner is moving there.
    pub velocity: V,
}

/// How a contact changes as the ball slides on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bending<V> {
    /// The rate of change of the normal.
    pub turning: V,
    /// The acceleration along the normal that keeps the gap as it is. On a still surface this is
    /// v² over the radius of the ball's path: positive in a bowl, and negative over a hump.
    pub acceleration: f64,
}

impl<V: Vector> Bending<V> {
    /// For a centre that keeps its `distance` from a point, which sees it move at `velocity`.
    pub fn round_a_point(normal: V, velocity: V, distance: f64) -> Self {
        let sliding = velocity.reject_from_normalized(normal);
        Self {
            turning: sliding / distance,
            acceleration: -sliding.length_squared() / distance,
        }
    }

    pub fn normal_after(&self, normal: V, seconds: f64) -> V {
        if self.turning == V::ZERO {
            return normal;
        }
        (normal + self.turning * seconds).normalize_or(normal)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Hit<S> {
    /// From the start of the path.
    pub time: f64,
    pub surface: S,
}

/// Walls, ramps and the like. They may move, so each question says at what `time` it is asked.
pub trait Ground {
    type Vector: Vector;
    /// Names one solid.
    type Surface: Copy + Debug + PartialEq;

    /// Reports each surface that could come within `gap` of a ball at `center` during `times`.
    /// It is measured at the first of those.
    fn near(
        &self,
        center: Self::Vector,
        sphere: Sphere,
        gap: f64,
        times: [f64; 2],
        found: impl FnMut(Self::Surface, Separation<Self::Vector>),
    );

    fn separation(
        &self,
        surface: Self::Surface,
        center: Self::Vector,
        sphere: Sphere,
        time: f64,
    ) -> Separation<Self::Vector>;

    /// For a ball at the start of `path`.
    fn bending(
        &self,
        surface: Self::Surface,
        path: &Path<Self::Vector>,
        sphere: Sphere,
        time: f64,
    ) -> Bending<Self::Vector>;

    /// The first surface that a ball on `path` hits within `horizon` seconds, other than those that
    /// it is following. It hits one that it already overlaps only by going deeper. It is safe to
    /// answer too early: the ball finds nothing there, and goes on.
    fn cast(
        &self,
        path: &Path<Self::Vector>,
        sphere: Sphere,
        time: f64,
        horizon: f64,
        followed: &[Self::Surface],
    ) -> Option<Hit<Self::Surface>>;

    /// A ball that meets the surface at a shallower angle than this follows it, and does not bounce.
    fn grazing_angle(&self, surface: Self::Surface, sphere: Sphere) -> f64;

    /// The most that any surface accelerates before `until`.
    fn top_acceleration(&self, _until: f64) -> f64 {
        0.0
    }

    /// Whether the solid lies wholly behind each of its tangents.
    fn is_convex(&self, _surface: Self::Surface) -> bool {
        true
    }

    /// Whether the surface stops for good any ball that hits it.
    fn catches(&self, _surface: Self::Surface) -> bool {
        false
    }

    /// The velocity with which a ball leaves, if the surface has a rule of its own for that. Both
    /// velocities are as the surface sees them.
    fn deflect(
        &self,
        _surface: Self::Surface,
        _center: Self::Vector,
        _incoming: Self::Vector,
        _time: f64,
    ) -> Option<Self::Vector> {
        None
    }
}
