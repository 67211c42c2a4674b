//! The arena itself: what is in it, what can be done to it, and what it reports.

use std::sync::Arc;

use glam::DVec2;

use super::loops::LoopFinder;
use super::scenery::Scenery;
use super::{
    ArenaError, Ball, Bounds, Contact, Drive, Fate, Obstacle, Partner, Settings, Shot, Verdict,
    dragging,
};
use crate::physics::crowd::{self, Crowd, Ground, Path, Sphere};
use crate::physics::flat::{Course, HasCourse, require_vector};
use crate::physics::{Approximation, Approximations};

/// How far ahead to look for something to hit, in seconds. It is more than a day.
const LOOK_AHEAD: f64 = 1e5;

/// What the grid did in the last step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Census {
    /// The side of the cells that the most balls are in, in metres. They have corners at its multiples.
    pub(crate) cell_size: f64,
    /// How many pairs of balls were compared.
    pub pair_tests: u64,
    /// Roughly the work beyond one free flight for each ball, counted in such flights.
    pub(crate) extra_work: f64,
}

/// A flat world of balls and obstacles. A clone goes on exactly as the original does.
#[derive(Clone, Debug)]
pub struct Arena {
    pub(super) settings: Settings,
    pub(super) balls: Vec<Ball>,
    pub(super) course: Course,
    /// The obstacles as they stood in the last step.
    pub(super) scenery: Arc<Scenery>,
    /// Whether the obstacles or the bounds have changed since then.
    pub(super) is_rearranged: bool,
    pub(super) crowd: Crowd<DVec2, usize>,
    pub(super) approximations: Approximations,
    pub(super) contacts: Vec<Contact>,
    pub(super) census: Census,
    pub(super) loops: LoopFinder,
    pub(super) steps: u64,
    /// The time at which `steps` was zero.
    epoch: f64,
}

impl Arena {
    /// An empty arena at time zero.
    pub fn new(settings: Settings) -> Result<Self, ArenaError> {
        settings.check()?;
        Ok(Self {
            settings,
            balls: Vec::new(),
            course: Course::default(),
            scenery: Arc::default(),
            is_rearranged: true,
            crowd: Crowd::default(),
            approximations: Approximations::default(),
            contacts: Vec::new(),
            census: Census::default(),
            loops: LoopFinder::default(),
            steps: 0,
            epoch: 0.0,
        })
    }

    /// Its gravity, step, drag and bounds.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Changes them from now on.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), ArenaError> {
        settings.check()?;
        if settings.dt != self.settings.dt {
            // Time is counted in steps, so steps of a new length need a new count.
            self.epoch = self.time();
            self.steps = 0;
        }
        if settings != self.settings {
            self.is_rearranged |= settings.bounds != self.settings.bounds;
            self.settings = settings;
            self.loops.forget();
        }
        Ok(())
    }

    /// In seconds.
    pub fn time(&self) -> f64 {
        self.epoch + self.steps as f64 * self.settings.dt
    }

    /// In the order in which they were added.
    pub fn balls(&self) -> &[Ball] {
        &self.balls
    }

    /// In the order in which they were added, and where they are now.
    pub fn obstacles(&self) -> &[Obstacle] {
        self.course.obstacles()
    }

    /// Returns the ball's index. If it overlaps anything, stepping moves it clear without adding
    /// speed.
    pub fn add_ball(&mut self, ball: Ball) -> Result<usize, ArenaError> {
        ball.check()?;
        self.balls.push(ball);
        self.loops.forget();
        Ok(self.balls.len() - 1)
    }

    /// Replaces a ball. To change one field, copy the ball from [`Self::balls`] first.
    pub fn set_ball(&mut self, index: usize, ball: Ball) -> Result<(), ArenaError> {
        ball.check()?;
        let old = self.balls.get_mut(index).ok_or(ArenaError::NoSuchBody)?;
        if *old != ball {
            self.loops.forget();
        }
        if old.position != ball.position {
            self.crowd.uproot(index);
        }
        *old = ball;
        Ok(())
    }

    /// Returns the obstacle's index.
    pub fn add_obstacle(&mut self, obstacle: Obstacle) -> usize {
        self.rearrange().add(obstacle)
    }

    /// Replaces an obstacle. In the next step it sweeps there from where it was, pushing balls
    /// ahead of it without changing their velocities. A ball with nowhere to go is let through a
    /// loose obstacle before a wall that is joined to others at both ends, and through a moving one
    /// before a still one.
    pub fn set_obstacle(&mut self, index: usize, obstacle: Obstacle) -> Result<(), ArenaError> {
        if *self.course.get(index)? != obstacle {
            self.move_from_first_place(index).replace(index, obstacle);
        }
        Ok(())
    }

    /// Has an obstacle move from now on. A ball bounces off it as off a wall of endless mass.
    ///
    /// ```
    /// use carom::glam::dvec2;
    /// use carom::physics::arena::{Arena, Ball, Drive, Obstacle, Settings};
    ///
    /// let mut settings = Settings::default();
    /// settings.gravity = dvec2(0.0, 0.0);
    /// let mut arena = Arena::new(settings)?;
    /// let paddle = arena.add_obstacle(Obstacle::wall(dvec2(0.0, -1.0), dvec2(0.0, 1.0), 0.0)?);
    /// let mut drive = Drive::default();
    /// drive.velocity = dvec2(2.0, 0.0);
    /// arena.set_drive(paddle, drive)?;
    /// let ball = arena.add_ball(Ball::new(dvec2(1.0, 0.0), 0.5))?;
    /// for _ in 0..60 {
    ///     arena.step();
    /// }
    /// assert_eq!(arena.balls()[ball].velocity, dvec2(4.0, 0.0));
    /// # Ok::<(), carom::physics::arena::ArenaError>(())
    /// ```
    pub fn set_drive(&mut self, index: usize, drive: Drive) -> Result<(), ArenaError> {
        drive.check()?;
        self.course.get(index)?;
        self.course.steer(index, drive);
        Ok(())
    }

    /// The course, for putting an obstacle in another place, which it sweeps to in the next step.
    fn move_from_first_place(&mut self, index: usize) -> &mut Course {
        if index >= self.scenery.obstacle_count {
            // It is new since the last step, and has to stand in its first place before it can
            // sweep from there.
            self.sweep_obstacles();
        }
        self.rearrange()
    }

    /// Brings the scenery up to date with the obstacles, pushing balls ahead of those that have
    /// moved.
    pub(super) fn sweep_obstacles(&mut self) {
        if !self.is_rearranged {
            return;
        }
        let scenery = Scenery::new(self.obstacles(), self.settings.bounds);
        dragging::sweep(&self.scenery, &scenery, &mut self.balls);
        self.scenery = Arc::new(scenery);
        self.is_rearranged = false;
    }

    /// The course, for changing.
    fn rearrange(&mut self) -> &mut Course {
        self.is_rearranged = true;
        self.loops.forget();
        &mut self.course
    }

    /// Something that a player does to a ball. A caught ball takes no notice.
    fn handle(&mut self, index: usize, change: impl FnOnce(&mut Ball)) -> Result<(), ArenaError> {
        let ball = self.balls.get_mut(index).ok_or(ArenaError::NoSuchBody)?;
        if ball.fate != Fate::Caught {
            change(ball);
            ball.velocity = ball.capped(ball.velocity);
            self.loops.forget();
        }
        Ok(())
    }

    /// Changes a ball's velocity at once, by impulse / mass.
    pub fn apply_impulse(&mut self, ball: usize, impulse: DVec2) -> Result<(), ArenaError> {
        require_vector(impulse, "impulse")?;
        self.handle(ball, |ball| ball.velocity += impulse / ball.mass)
    }

    /// Sends a ball in the direction of `pull`, at 4 m/s for each metre of it, and at no more than
    /// 40 m/s.
    pub fn shoot(&mut self, ball: usize, pull: DVec2, shot: Shot) -> Result<(), ArenaError> {
        require_vector(pull, "pull")?;
        self.handle(ball, |ball| {
            let kept = match shot {
                Shot::Added => ball.velocity,
                Shot::Overwriting => DVec2::ZERO,
            };
            ball.velocity = (kept + pull * Shot::STRENGTH).clamp_length_max(Shot::TOP_SPEED);
        })
    }

    /// Puts a ball somewhere, in play and in no one's hand.
    pub fn place(
        &mut self,
        index: usize,
        position: DVec2,
        velocity: DVec2,
    ) -> Result<(), ArenaError> {
        let old = self.balls.get(index).ok_or(ArenaError::NoSuchBody)?;
        let placed = Ball {
            position,
            velocity: old.capped(velocity),
            fate: Fate::InPlay,
            hand: None,
            ..*old
        };
        self.set_ball(index, placed)
    }

    /// Picks a ball up, or moves the hand that holds it. It follows the hand, but walls still stop
    /// it.
    pub fn grab(&mut self, ball: usize, hand: DVec2) -> Result<(), ArenaError> {
        require_vector(hand, "hand")?;
        self.handle(ball, |ball| ball.hand = Some(hand))
    }

    /// Lets go of a ball. It keeps its velocity, so it can be thrown.
    pub fn release(&mut self, ball: usize) -> Result<(), ArenaError> {
        self.handle(ball, |ball| ball.hand = None)
    }

    /// The impacts of the last step.
    pub fn impacts(&self) -> impl Iterator<Item = Contact> {
        self.contacts
            .iter()
            .copied()
            .filter(|contact| contact.is_impact)
    }

    /// The impacts of the last step, and every contact that held a ball up in it.
    pub fn contacts(&self) -> impl Iterator<Item = Contact> {
        let loads = self.crowd.loads();
        let resting = loads.filter_map(|(ball, partner)| self.resting_contact(ball, partner));
        self.contacts.iter().copied().chain(resting)
    }

    /// The crowd keeps only who touches whom, so this works the rest out from where they are now.
    fn resting_contact(&self, index: usize, partner: crowd::Partner<usize>) -> Option<Contact> {
        let ball = &self.balls[index];
        let contact = |partner, closest: DVec2, normal: DVec2, partner_radius: f64, velocity| {
            let distance = normal.dot(ball.position - closest);
            Contact {
                ball: index,
                partner,
                is_impact: false,
                time: self.time(),
                center: ball.position,
                closest,
                normal,
                depth: ball.radius + partner_radius - distance,
                incoming: velocity,
                outgoing: velocity,
                struck: None,
            }
        };
        Some(match partner {
            crowd::Partner::Ball(other) => {
                let partner = Partner::Ball(other);
                let other = &self.balls[other];
                let normal = (ball.position - other.position).normalize_or(DVec2::Y);
                let relative_velocity = ball.velocity - other.velocity;
                contact(
                    partner,
                    other.position,
                    normal,
                    other.radius,
                    relative_velocity,
                )
            }
            crowd::Partner::Surface(solid) => {
                let partner = self.scenery.partner(solid);
                let obstacle = self.scenery.solids.get(solid)?;
                let found = obstacle.closest_point(ball.position);
                let on_surface = found.closest + found.normal * obstacle.radius();
                let dt = self.settings.dt;
                let relative_velocity =
                    ball.velocity - self.course.surface_velocity(solid, on_surface, dt);
                contact(
                    partner,
                    found.closest,
                    found.normal,
                    obstacle.radius(),
                    relative_velocity,
                )
            }
        })
    }

    /// The ways in which the last step was less than exact. Usually there are none.
    pub fn approximations(&self) -> impl Iterator<Item = Approximation> + use<> {
        self.approximations.iter()
    }

    /// What the broad phase did in the last step.
    pub fn census(&self) -> Census {
        self.census
    }

    /// What will become of the first ball. Any change made from outside starts the search for a
    /// loop afresh.
    pub fn verdict(&self) -> Verdict {
        let Some(ball) = self.balls.first() else {
            return Verdict::Undecided;
        };
        if ball.fate != Fate::InPlay {
            Verdict::Escaped
        } else if let Some(lap) = &self.loops.lap {
            Verdict::Loop(lap.clone())
        } else if self.has_nothing_left_to_hit(ball) {
            Verdict::Escaped
        } else {
            Verdict::Undecided
        }
    }

    fn has_nothing_left_to_hit(&self, ball: &Ball) -> bool {
        // Its future is one parabola only if nothing but gravity and still obstacles can act on it.
        let is_predictable = self.balls.len() == 1
            && self.settings.bounds.is_none()
            && self.settings.drag == 0.0
            && !self.is_rearranged
            && !self.course.is_moving()
            && ball.hand.is_none();
        if !is_predictable {
            return false;
        }
        let path = Path {
            position: ball.position,
            velocity: ball.velocity,
            acceleration: self.settings.gravity,
        };
        // A ball that is waiting to be shot has not escaped.
        let is_moving = path.at(LOOK_AHEAD) != path.position;
        let sphere = Sphere::at(ball.position, ball.radius);
        is_moving
            && self
                .scenery
                .cast(&path, sphere, 0.0, LOOK_AHEAD, &[])
                .is_none()
    }

    /// Roughly the memory that a clone takes, in bytes.
    pub(crate) fn footprint(&self) -> usize {
        size_of_val(&self.balls[..])
            + self.course.footprint()
            + self.crowd.footprint()
            + size_of_val(&self.contacts[..])
            + self.loops.footprint()
    }
}

impl HasCourse for Arena {
    fn course(&self) -> &Course {
        &self.course
    }

    fn bounds(&self) -> Option<Bounds> {
        self.settings.bounds
    }

    fn add(&mut self, obstacle: Obstacle) -> usize {
        self.add_obstacle(obstacle)
    }

    fn steer(&mut self, index: usize, drive: Drive) {
        self.course.steer(index, drive);
    }

    fn set_home(&mut self, index: usize, home: &Obstacle, pivot: Option<DVec2>, strikes: bool) {
        let stroke_time = strikes.then_some(self.time());
        let course = self.move_from_first_place(index);
        course.set_home(index, home, pivot, stroke_time);
    }
}
