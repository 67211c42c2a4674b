//! The simple solids that pieces are made of.

use glam::{DQuat, DVec3};

use super::bar::Bar;
use crate::geometry::{Cuboid, closest_on_cuboid};
use crate::physics::crowd::Separation;

/// A normal this near a face's, in radians, is the face's. So rounding leaves no edge at a joint.
const SAME_NORMAL: f64 = 1e-9;

#[derive(Clone, Copy, Debug)]
pub(super) enum Part {
    Block(Cuboid),
    Bar {
        /// In the piece's own axes.
        bar: Bar,
        center: DVec3,
        rotation: DQuat,
    },
}

impl Part {
    pub fn separation(&self, position: DVec3, radius: f64) -> Separation<DVec3> {
        match self {
            Self::Block(cuboid) => {
                let closest = closest_on_cuboid(position, cuboid);
                let local = (cuboid.rotation.inverse() * closest.normal).abs();
                let off_axis = local.element_sum() - local.max_element();
                Separation {
                    normal: closest.normal,
                    gap: closest.distance - radius,
                    is_flat: closest.on_face || off_axis < SAME_NORMAL,
                    velocity: DVec3::ZERO,
                }
            }
            Self::Bar {
                bar,
                center,
                rotation,
            } => {
                let local = rotation.inverse() * (position - center);
                let nearest = bar.nearest(local);
                Separation {
                    normal: *rotation * nearest.normal,
                    gap: nearest.distance - radius,
                    is_flat: false,
                    velocity: DVec3::ZERO,
                }
            }
        }
    }

    pub fn is_convex(&self) -> bool {
        matches!(self, Self::Block(_))
    }
}
