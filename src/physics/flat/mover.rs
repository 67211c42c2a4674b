//! An obstacle that moves: where it was put, how far it has gone since, and how it goes on.

use glam::DVec2;

use super::gesture::{Gesture, Stroke};
use super::motion::Motion;
use super::{Drive, Limits, Obstacle};
use crate::geometry::{rotate, unit};
use crate::physics::crowd::{Path, time_to_close};

/// It is at a limit if it is within this share of the sizes involved.
const AT_LIMIT: f64 = 1e-12;
/// No leg of its motion is shorter than this share of a step, so that the step ends.
const SHORTEST_LEG: f64 = 1e-9;

#[derive(Clone, Debug)]
pub struct Mover {
    /// The obstacle as it was put.
    pub home: Obstacle,
    pub drive: Drive,
    pub gesture: Gesture,
    /// The point of its first home that it turned about, and the same point of its present home.
    first_anchor: DVec2,
    anchor: DVec2,
    /// The point p of its first home is now at p, turned by `angle` about the origin, plus `shift`.
    angle: f64,
    shift: DVec2,
    /// The part of its motion that is due to its velocity.
    travel: DVec2,
}

/// A part of a step in which an obstacle neither reaches a limit nor leaves one.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    pub motion: Motion,
    pub seconds: f64,
}

/// One number that has limits: an angle, or a distance along a line.
struct Gauge {
    value: f64,
    speed: f64,
    acceleration: f64,
}

impl Mover {
    pub fn new(home: Obstacle, drive: Drive) -> Self {
        let anchor = drive.pivot.unwrap_or(home.center());
        Self {
            home,
            drive,
            first_anchor: anchor,
            anchor,
            gesture: Gesture::default(),
            angle: 0.0,
            shift: DVec2::ZERO,
            travel: DVec2::ZERO,
        }
    }

    pub fn is_still(&self) -> bool {
        self.drive.is_still() && self.gesture.is_over()
    }

    /// Where it is now.
    pub fn obstacle(&self) -> Obstacle {
        self.home
            .moved(DVec2::ZERO, self.angle, self.shift + self.correction())
    }

    /// Gives it another home, and keeps how far it has turned about its `pivot` and travelled.
    pub fn move_home(&mut self, home: Obstacle, pivot: Option<DVec2>) {
        self.anchor = pivot.unwrap_or(home.center());
        self.home = home;
    }

    /// A move of its home must not be turned too.
    fn correction(&self) -> DVec2 {
        let moved = self.anchor - self.first_anchor;
        moved - rotate(moved, self.angle)
    }

    fn center(&self) -> DVec2 {
        rotate(self.home.center(), self.angle) + self.shift + self.correction()
    }

    /// What its drive does from `time` on, within its limits.
    pub fn leg(&self, time: f64, dt: f64) -> Leg {
        let drive = &self.drive;
        let mut motion = Motion {
            since: time,
            pivot: Path {
                position: drive
                    .pivot
                    .map_or(self.center(), |pivot| pivot + self.travel),
                velocity: drive.velocity + drive.acceleration * time,
                acceleration: drive.acceleration,
            },
            spin: drive.spin + drive.spin_acceleration * time,
            spin_acceleration: drive.spin_acceleration,
        };
        let seconds = match drive.limits {
            None => f64::INFINITY,
            Some(Limits::Turn(limits)) => self.limit_turn(&mut motion, limits),
            Some(Limits::Travel(limits)) => {
                let line = unit(motion.pivot.velocity).or(unit(drive.acceleration));
                let line = line.unwrap_or(DVec2::X);
                let is_backwards = line.x < -AT_LIMIT || (line.x <= AT_LIMIT && line.y < 0.0);
                let forwards = if is_backwards { -line } else { line };
                self.limit_travel(&mut motion, forwards, limits)
            }
            Some(Limits::Offset([least, most])) => {
                let along_x = self.limit_travel(&mut motion, DVec2::X, [least.x, most.x]);
                let along_y = self.limit_travel(&mut motion, DVec2::Y, [least.y, most.y]);
                along_x.min(along_y)
            }
        };
        Leg {
            motion,
            seconds: seconds.max(SHORTEST_LEG * dt),
        }
    }

    fn limit_turn(&self, motion: &mut Motion, limits: [f64; 2]) -> f64 {
        let mut gauge = Gauge {
            value: self.angle,
            speed: motion.spin,
            acceleration: motion.spin_acceleration,
        };
        let seconds = gauge.keep_within(limits);
        motion.spin = gauge.speed;
        motion.spin_acceleration = gauge.acceleration;
        seconds
    }

    fn limit_travel(&self, motion: &mut Motion, direction: DVec2, limits: [f64; 2]) -> f64 {
        let pivot = &mut motion.pivot;
        let speed = pivot.velocity.dot(direction);
        let acceleration = pivot.acceleration.dot(direction);
        let mut gauge = Gauge {
            value: self.travel.dot(direction),
            speed,
            acceleration,
        };
        let seconds = gauge.keep_within(limits);
        pivot.velocity += direction * (gauge.speed - speed);
        pivot.acceleration += direction * (gauge.acceleration - acceleration);
        seconds
    }

    /// Follows a leg's motion up to `time`.
    pub fn advance(&mut self, motion: &Motion, time: f64) {
        let frame = motion.at(time);
        let seconds = time - motion.since;
        let travel = motion.pivot.velocity_at(seconds / 2.0) * seconds;
        if frame.angle != 0.0 {
            let pivot = motion.pivot.position - (self.anchor - self.first_anchor);
            self.shift = pivot + rotate(self.shift - pivot, frame.angle);
            self.angle += frame.angle;
        }
        self.shift += travel;
        self.travel += travel;
    }

    /// Where it starts a leg. A gesture has already put it where it ends the step. So it is set back by as
    /// far as the gesture's speed will take it in the time that is left.
    pub fn at_start(&self, time: f64, dt: f64) -> Obstacle {
        let Stroke { shift, turn } = self.gesture.rate(dt);
        let time_left = dt - time;
        self.obstacle()
            .moved(self.center(), -turn * time_left, -shift * time_left)
    }

    /// A leg's motion, with the gesture's added.
    pub fn with_gesture(&self, mut motion: Motion, dt: f64) -> Motion {
        let Stroke { shift, turn } = self.gesture.rate(dt);
        if !motion.turns() {
            motion.pivot.position = self.center();
        }
        let arm = motion.pivot.position - self.center();
        motion.pivot.position -= shift * (dt - motion.since);
        motion.pivot.velocity += shift + arm.perp() * turn;
        motion.spin += turn;
        motion
    }
}

impl Gauge {
    /// Stops it, if it is being driven past a limit. Returns how long it is until that changes.
    fn keep_within(&mut self, [least, most]: [f64; 2]) -> f64 {
        let mut seconds = f64::INFINITY;
        for (room, inwards) in [(self.value - least, 1.0), (most - self.value, -1.0)] {
            let speed = inwards * self.speed;
            let acceleration = inwards * self.acceleration;
            let is_at_limit = room <= AT_LIMIT * (self.value.abs() + speed.abs());
            let is_driven_out = speed < 0.0 || (speed == 0.0 && acceleration < 0.0);
            if is_at_limit && is_driven_out {
                self.speed = 0.0;
                self.acceleration = 0.0;
                // It is free again when its drive turns round.
                return if acceleration > 0.0 {
                    -speed / acceleration
                } else {
                    f64::INFINITY
                };
            }
            if room.is_finite()
                && let Some(time) = time_to_close(room.max(0.0), speed, acceleration)
            {
                seconds = seconds.min(time);
            }
        }
        seconds
    }
}
