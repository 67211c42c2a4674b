//! The scenery's answers to the questions that a crowd asks.

use glam::DVec2;

use super::Bounce;
use super::cast::{time_to_solid, time_to_turning_solid};
use super::scenery::Scenery;
use crate::geometry::rotate;
use crate::physics::crowd::{
    Aabb, Bending, Ground, Hit, Path, Separation, Sphere, grazing_angle_at,
};

/// A wall is short enough to be part of a curve if it is no longer than this many radii of a ball.
const SHORT_WALL: f64 = 4.0;

impl Ground for Scenery {
    type Vector = DVec2;
    /// The index of a solid.
    type Surface = usize;

    fn near(
        &self,
        center: DVec2,
        sphere: Sphere,
        gap: f64,
        [from, to]: [f64; 2],
        mut found: impl FnMut(usize, Separation<DVec2>),
    ) {
        for solid in self.tree.query(Aabb::around(center, sphere.radius + gap)) {
            let separation = self.separation(solid, center, sphere, from);
            let top_speed = self
                .motion(solid)
                .map_or(0.0, |it| it.top_speed(&self.solids[solid], to));
            if separation.gap <= gap + top_speed * (to - from) {
                found(solid, separation);
            }
        }
    }

    fn separation(
        &self,
        solid: usize,
        center: DVec2,
        sphere: Sphere,
        time: f64,
    ) -> Separation<DVec2> {
        let obstacle = &self.solids[solid];
        let frame = self.motion(solid).map(|motion| motion.at(time));
        let found = obstacle.closest_point(frame.map_or(center, |it| it.carry_back(center)));
        let mut separation = Separation {
            normal: found.normal,
            gap: found.distance - obstacle.radius() - sphere.radius,
            is_flat: found.is_flat,
            velocity: DVec2::ZERO,
        };
        if let Some(frame) = frame {
            separation.normal = rotate(found.normal, frame.angle);
            let on_surface = center - separation.normal * (sphere.radius + separation.gap);
            separation.velocity = frame.velocity_at(on_surface);
        }
        separation
    }

    fn bending(
        &self,
        solid: usize,
        path: &Path<DVec2>,
        sphere: Sphere,
        time: f64,
    ) -> Bending<DVec2> {
        let Separation {
            normal,
            gap,
            is_flat,
            ..
        } = self.separation(solid, path.position, sphere, time);
        let frame = self.motion(solid).map(|motion| motion.at(time));
        let sliding = path.velocity - frame.map_or(DVec2::ZERO, |it| it.velocity_at(path.position));

        let mut bending = Bending::default();
        if !is_flat {
            let to_corner = gap + sphere.radius + self.solids[solid].radius();
            bending = Bending::round_a_point(normal, sliding, to_corner.max(sphere.skin));
        }
        if let Some(frame) = frame {
            let of_frame = frame.bending(path.position, sliding, normal);
            bending.turning += of_frame.turning;
            bending.acceleration += of_frame.acceleration;
        }
        bending
    }

    fn cast(
        &self,
        path: &Path<DVec2>,
        sphere: Sphere,
        time: f64,
        horizon: f64,
        followed: &[usize],
    ) -> Option<Hit<usize>> {
        let mut first: Option<Hit<usize>> = None;
        for solid in self.tree.query(path.aabb(horizon).grown(sphere.radius)) {
            if followed.contains(&solid) || self.passable.contains(&solid) {
                continue;
            }
            let obstacle = &self.solids[solid];
            let hit_time = match self.motion(solid) {
                None => time_to_solid(obstacle, path, sphere, horizon),
                Some(motion) if motion.turns() => {
                    time_to_turning_solid(obstacle, motion, path, sphere, time, horizon)
                }
                Some(motion) => {
                    let frame = motion.at(time);
                    let as_seen = Path {
                        position: frame.carry_back(path.position),
                        ..path.relative_to(&frame.pivot)
                    };
                    time_to_solid(obstacle, &as_seen, sphere, horizon)
                }
            };
            if let Some(time) = hit_time
                && first.is_none_or(|first| time < first.time)
            {
                first = Some(Hit {
                    time,
                    surface: solid,
                });
            }
        }
        first
    }

    fn grazing_angle(&self, solid: usize, sphere: Sphere) -> f64 {
        let wall = &self.solids[solid];
        let &[a, b] = wall.vertices() else {
            return 0.0;
        };
        if a.distance(b) > SHORT_WALL * sphere.radius || wall.bounce() != Bounce::Mirror {
            return 0.0;
        }
        let mut steepest: f64 = 0.0;
        for other in self.joined_to(solid, a).chain(self.joined_to(solid, b)) {
            if let &[c, d] = self.solids[other].vertices() {
                // For a small angle, the sine is the angle.
                let sine = (b - a)
                    .normalize_or_zero()
                    .perp_dot((d - c).normalize_or_zero());
                steepest = steepest.max(grazing_angle_at(sine.abs()));
            }
        }
        steepest
    }

    fn top_acceleration(&self, until: f64) -> f64 {
        let mut most: f64 = 0.0;
        for (solid, motion) in self.solids.iter().zip(&self.motions) {
            if let Some(motion) = motion {
                most = most.max(motion.top_acceleration(solid, until));
            }
        }
        most
    }

    fn catches(&self, solid: usize) -> bool {
        self.solids[solid].is_hazard()
    }

    fn deflect(&self, solid: usize, center: DVec2, incoming: DVec2, time: f64) -> Option<DVec2> {
        let obstacle = &self.solids[solid];
        let Some(motion) = self.motion(solid) else {
            return obstacle.deflect(center, incoming);
        };
        let frame = motion.at(time);
        let outgoing =
            obstacle.deflect(frame.carry_back(center), rotate(incoming, -frame.angle))?;
        Some(rotate(outgoing, frame.angle))
    }
}
