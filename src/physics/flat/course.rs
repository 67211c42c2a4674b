//! A world's obstacles: where each one is now, and how it is being moved.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;

use super::gesture::Stroke;
use super::mover::{Leg, Mover};
use super::{Bounds, Drive, FlatError, Motion, Obstacle};

/// Clones share all of it, until one of them changes.
#[derive(Clone, Debug, Default)]
pub struct Course {
    obstacles: Arc<Vec<Obstacle>>,
    /// The obstacles that have ever been driven or struck with, by index.
    movers: Arc<BTreeMap<usize, Mover>>,
}

/// What the moving obstacles do next.
#[derive(Debug, Default)]
pub struct Legs {
    legs: Vec<(usize, Leg)>,
    /// The time in the step at which one of them reaches a limit or leaves one, or else the step's end.
    pub end: f64,
}

/// An engine with a [`Course`].
pub trait HasCourse {
    fn course(&self) -> &Course;

    fn bounds(&self) -> Option<Bounds>;

    /// Returns the obstacle's index.
    fn add(&mut self, obstacle: Obstacle) -> usize;

    /// See [`Course::steer`].
    fn steer(&mut self, index: usize, drive: Drive);

    /// See [`Course::set_home`].
    fn set_home(&mut self, index: usize, home: &Obstacle, pivot: Option<DVec2>, strikes: bool);
}

impl Legs {
    pub fn is_empty(&self) -> bool {
        self.legs.is_empty()
    }
}

impl Course {
    pub fn obstacles(&self) -> &[Obstacle] {
        &self.obstacles
    }

    pub fn add(&mut self, obstacle: Obstacle) -> usize {
        Arc::make_mut(&mut self.obstacles).push(obstacle);
        self.obstacles.len() - 1
    }

    pub fn get(&self, index: usize) -> Result<&Obstacle, FlatError> {
        self.obstacles.get(index).ok_or(FlatError::NoSuchBody)
    }

    /// Its travel and its turn are counted afresh.
    pub fn replace(&mut self, index: usize, obstacle: Obstacle) {
        if let Some(mover) = Arc::make_mut(&mut self.movers).get_mut(&index) {
            *mover = Mover::new(obstacle.clone(), mover.drive);
        }
        Arc::make_mut(&mut self.obstacles)[index] = obstacle;
    }

    pub fn drive(&self, index: usize) -> Drive {
        let mover = self.movers.get(&index);
        mover.map_or(Drive::default(), |mover| mover.drive)
    }

    /// Gives an obstacle a drive that is near enough in range.
    pub fn steer(&mut self, index: usize, drive: Drive) {
        if self.drive(index) != drive {
            self.mover(index, drive).drive = drive;
        }
    }

    /// An obstacle as it was put, before its drive moved it.
    pub fn home(&self, index: usize) -> &Obstacle {
        let mover = self.movers.get(&index);
        mover.map_or(&self.obstacles[index], |mover| &mover.home)
    }

    /// Like [`Self::replace`], but what its drive has done to it still stands. If the move is a stroke,
    /// made at some time, the obstacle has the speed of the move.
    pub fn set_home(
        &mut self,
        index: usize,
        home: &Obstacle,
        pivot: Option<DVec2>,
        stroke_time: Option<f64>,
    ) {
        let mut new = home.clone();
        if stroke_time.is_some() || self.movers.contains_key(&index) {
            let mover = self.mover(index, Drive::default());
            let old = mover.obstacle();
            mover.move_home(new, pivot);
            new = mover.obstacle();
            if let Some(time) = stroke_time
                && old.vertices().len() == new.vertices().len()
            {
                mover.gesture.add(time, Stroke::between(&old, &new));
            }
        }
        Arc::make_mut(&mut self.obstacles)[index] = new;
    }

    /// If the obstacle has never moved, it starts with this `drive`.
    fn mover(&mut self, index: usize, drive: Drive) -> &mut Mover {
        let at_home = || Mover::new(self.obstacles[index].clone(), drive);
        Arc::make_mut(&mut self.movers)
            .entry(index)
            .or_insert_with(at_home)
    }

    pub fn is_moving(&self) -> bool {
        self.movers.values().any(|mover| !mover.is_still())
    }

    /// Whether a drive only roughly fits what was asked for.
    pub fn is_approximate(&self) -> bool {
        self.movers.values().any(|mover| mover.drive.is_approximate)
    }

    /// Readies the gestures for the step that starts at `time`. Returns whether that moved anything.
    pub fn age_gestures(&mut self, time: f64, dt: f64) -> bool {
        if self.movers.values().all(|mover| mover.gesture.is_over()) {
            return false;
        }
        for mover in Arc::make_mut(&mut self.movers).values_mut() {
            mover.gesture.age(time, dt);
        }
        self.stand_movers(0.0, dt);
        true
    }

    /// The next leg of each obstacle that is moving, from this time in the step.
    pub fn legs(&self, start: f64, dt: f64) -> Legs {
        let mut legs = Vec::new();
        let mut end = dt;
        for (&index, mover) in self.movers.iter().filter(|(_, it)| !it.is_still()) {
            let leg = mover.leg(start, dt);
            end = end.min(start + leg.seconds);
            legs.push((index, leg));
        }
        Legs { legs, end }
    }

    /// How each of those obstacles moves, with any gesture added.
    pub fn motions(&self, legs: &Legs, dt: f64) -> impl Iterator<Item = (usize, Motion)> {
        let legs = legs.legs.iter();
        legs.map(move |(index, leg)| (*index, self.movers[index].with_gesture(leg.motion, dt)))
    }

    /// Follows the legs up to this time in the step.
    pub fn advance(&mut self, legs: &Legs, time: f64, dt: f64) {
        let movers = Arc::make_mut(&mut self.movers);
        for (index, leg) in &legs.legs {
            movers
                .entry(*index)
                .and_modify(|mover| mover.advance(&leg.motion, time));
        }
        self.stand_movers(time, dt);
    }

    /// Puts the obstacles that can move where they are at this time in the step.
    fn stand_movers(&mut self, time: f64, dt: f64) {
        let obstacles = Arc::make_mut(&mut self.obstacles);
        for (&index, mover) in self.movers.iter() {
            obstacles[index] = mover.at_start(time, dt);
        }
    }

    /// How the point of an obstacle that is at `point` was moving as the last step ended.
    pub fn surface_velocity(&self, index: usize, point: DVec2, dt: f64) -> DVec2 {
        let Some(mover) = self.movers.get(&index) else {
            return DVec2::ZERO;
        };
        let motion = mover.with_gesture(mover.leg(dt, dt).motion, dt);
        motion.at(dt).velocity_at(point)
    }

    /// Roughly the memory that a clone takes, in bytes. Clones share the obstacles, unless those move.
    pub fn footprint(&self) -> usize {
        const OBSTACLE: usize = 512;
        if self.movers.is_empty() {
            0
        } else {
            OBSTACLE * self.obstacles.len()
        }
    }
}
