//! The world itself: what is in it, what can be done to it, and what it reports.

use std::sync::Arc;

use glam::DVec2;

use super::applied::{Hand, SteadyForce};
use super::budget::Budget;
use super::constraints::System;
use super::joint::Anchor;
use super::leap::Leaper;
use super::pairs::Pair;
use super::part::Part;
use super::scenery::Scenery;
use super::shape::Hulls;
use super::{
    AppliedForce, Body, Bounds, Contact, Drive, End, Fate, Joint, Link, Obstacle, RigidError,
    Settings,
};
use crate::physics::crowd::Aabb;
use crate::physics::flat::{Course, HasCourse, require, require_vector};
use crate::physics::{Approximation, Approximations};

/// A flat world of rigid bodies, joints and obstacles. A clone goes on exactly as the original does.
#[derive(Clone, Debug)]
pub struct World {
    // What is in it.
    pub(super) settings: Settings,
    pub(super) bodies: Vec<Body>,
    pub(super) joints: Vec<Joint>,
    pub(super) course: Course,
    pub(super) forces: Vec<SteadyForce>,
    pub(super) hands: Vec<Hand>,
    pub(super) steps: u64,
    /// The time at which `steps` was zero.
    epoch: f64,

    // What the last survey found. Each of the first three has an entry for each body.
    pub(super) hulls: Hulls,
    /// The furthest that any point of a body is likely to go in a step.
    pub(super) reaches: Vec<f64>,
    pub(super) boxes: Vec<Aabb<DVec2>>,
    pub(super) scenery: Arc<Scenery>,
    pub(super) pairs: Vec<Pair>,
    pub(super) system: System,
    /// The furthest that any body can have moved since then, in slops.
    pub(super) unsurveyed: f64,
    /// Whether anything at all has been changed since then.
    pub(super) is_stale: bool,
    /// Whether the pairs have to be found again, even if every body is still in its box.
    pub(super) pairs_are_stale: bool,
    /// Whether the obstacles or the bounds have been changed.
    pub(super) is_rearranged: bool,

    // What a step works with.
    pub(super) parts: Vec<Part>,
    pub(super) total_mass: f64,
    /// No point of a body was faster than this as the step began.
    pub(super) top_speed: f64,
    pub(super) budget: Budget,
    pub(super) leaper: Leaper,
    /// Whether this step or the last has run out of work. The forces may then have impacts mixed into them.
    pub(super) is_wary: bool,
    /// For the shortcut that does so.
    pub(super) keeps_one_point: bool,

    // What the last step did.
    /// Its impacts, and the contacts that ended in it.
    pub(super) past_contacts: Vec<Contact>,
    pub(super) last_contact_id: u64,
    pub(super) applied_forces: Vec<AppliedForce>,
    pub(super) approximations: Approximations,
    pub(super) substeps: usize,
}

impl World {
    /// An empty world at time zero.
    pub fn new(settings: Settings) -> Result<Self, RigidError> {
        settings.check()?;
        Ok(Self {
            settings,
            is_rearranged: true,
            bodies: Vec::new(),
            joints: Vec::new(),
            course: Course::default(),
            forces: Vec::new(),
            hands: Vec::new(),
            steps: 0,
            epoch: 0.0,
            hulls: Hulls::default(),
            reaches: Vec::new(),
            boxes: Vec::new(),
            scenery: Arc::default(),
            pairs: Vec::new(),
            system: System::default(),
            unsurveyed: 0.0,
            is_stale: true,
            pairs_are_stale: true,
            parts: vec![Part::default()],
            total_mass: 0.0,
            top_speed: 0.0,
            budget: Budget::default(),
            leaper: Leaper::default(),
            is_wary: false,
            keeps_one_point: false,
            past_contacts: Vec::new(),
            last_contact_id: 0,
            applied_forces: Vec::new(),
            approximations: Approximations::default(),
            substeps: 0,
        })
    }

    /// Its gravity, step and bounds.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Changes them from now on.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), RigidError> {
        settings.check()?;
        if settings.dt != self.settings.dt {
            // Time is counted in steps, so steps of a new length need a new count.
            self.epoch = self.time();
            self.steps = 0;
        }
        self.is_rearranged |= settings.bounds != self.settings.bounds;
        self.is_stale |= settings != self.settings;
        self.settings = settings;
        Ok(())
    }

    /// In seconds.
    pub fn time(&self) -> f64 {
        self.epoch + self.steps as f64 * self.settings.dt
    }

    /// In the order in which they were added.
    pub fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    /// In the order in which they were added.
    pub fn joints(&self) -> &[Joint] {
        &self.joints
    }

    /// In the order in which they were added, and where they are now.
    pub fn obstacles(&self) -> &[Obstacle] {
        self.course.obstacles()
    }

    /// Returns the body's index. If it overlaps anything, stepping moves it clear without adding speed.
    pub fn add_body(&mut self, body: Body) -> Result<usize, RigidError> {
        body.check()?;
        let index = self.bodies.len();
        let part = Part {
            acceleration: self.settings.gravity,
            ..body.part()
        };
        self.parts.insert(index, part);
        self.bodies.push(body);
        self.is_stale = true;
        Ok(index)
    }

    /// Replaces a body. To change one field, clone the body from [`Self::bodies`] first.
    pub fn set_body(&mut self, index: usize, body: Body) -> Result<(), RigidError> {
        body.check()?;
        let old = self.body(index)?;
        if *old == body {
            return Ok(());
        }
        let has_moved =
            (old.position, old.angle, old.fate) != (body.position, body.angle, body.fate);
        self.bodies[index] = body;
        self.is_stale = true;
        if has_moved {
            self.pairs_are_stale = true;
            self.parts[index].acceleration = self.settings.gravity;
            for joint in &mut self.joints {
                joint.follow(&self.bodies);
            }
        }
        Ok(())
    }

    fn body(&self, index: usize) -> Result<&Body, RigidError> {
        self.bodies.get(index).ok_or(RigidError::NoSuchBody)
    }

    /// Where an end of a joint would be.
    pub fn point(&self, end: End) -> Result<DVec2, RigidError> {
        match end {
            End::Fixed(point) | End::On(_, point) => require_vector(point, "point").map(|()| point),
            End::Center(body) => Ok(self.body(body)?.position),
        }
    }

    /// Returns the joint's index. If it does not hold as things stand, stepping brings it as near as it
    /// can without adding speed.
    ///
    /// ```
    /// use carom::glam::dvec2;
    /// use carom::physics::rigid::{Body, End, Link, Settings, World};
    ///
    /// let mut world = World::new(Settings::default())?;
    /// let bob = world.add_body(Body::disc(dvec2(2.0, 0.0), 0.1)?)?;
    /// world.add_joint(End::Center(bob), End::Fixed(dvec2(0.0, 0.0)), Link::Rod(2.0))?;
    /// for _ in 0..600 {
    ///     world.step();
    /// }
    /// assert!(world.energy().abs() < 0.01);
    /// # Ok::<(), carom::physics::rigid::RigidError>(())
    /// ```
    pub fn add_joint(&mut self, a: End, b: End, link: Link) -> Result<usize, RigidError> {
        let anchors = [self.anchor(a)?, self.anchor(b)?];
        if anchors[0].body == anchors[1].body {
            return Err(RigidError::SameEnds);
        }
        link.check()?;
        self.joints.push(Joint::new(anchors, link, &self.bodies));
        self.is_stale = true;
        self.pairs_are_stale = true;
        Ok(self.joints.len() - 1)
    }

    fn anchor(&self, end: End) -> Result<Anchor, RigidError> {
        let point = self.point(end)?;
        Ok(match end {
            End::Fixed(_) => Anchor {
                body: None,
                local: point,
            },
            End::Center(body) | End::On(body, _) => Anchor {
                body: Some(body),
                local: self.body(body)?.to_local(point),
            },
        })
    }

    /// Changes what a joint does from now on.
    pub fn set_link(&mut self, joint: usize, link: Link) -> Result<(), RigidError> {
        link.check()?;
        let joint = self.joints.get_mut(joint).ok_or(RigidError::NoSuchBody)?;
        self.is_stale |= joint.link != link;
        self.pairs_are_stale |=
            std::mem::discriminant(&joint.link) != std::mem::discriminant(&link);
        joint.link = link;
        Ok(())
    }

    /// Returns the obstacle's index.
    pub fn add_obstacle(&mut self, obstacle: Obstacle) -> usize {
        self.is_rearranged = true;
        self.course.add(obstacle)
    }

    /// Replaces an obstacle. In the next step it sweeps there from where it was in the last, pushing
    /// bodies ahead of it without changing their velocities.
    pub fn set_obstacle(&mut self, index: usize, obstacle: Obstacle) -> Result<(), RigidError> {
        if *self.course.get(index)? != obstacle {
            self.course.replace(index, obstacle);
            self.is_rearranged = true;
        }
        Ok(())
    }

    /// Has an obstacle move from now on. It strikes bodies and carries them, and they cannot slow it.
    pub fn set_drive(&mut self, index: usize, drive: Drive) -> Result<(), RigidError> {
        drive.check()?;
        self.course.get(index)?;
        self.course.steer(index, drive);
        Ok(())
    }

    /// Changes a body's velocity and spin at once, by an impulse at a point. A caught body takes no notice.
    pub fn apply_impulse(
        &mut self,
        body: usize,
        impulse: DVec2,
        point: DVec2,
    ) -> Result<(), RigidError> {
        require_vector(impulse, "impulse")?;
        require_vector(point, "point")?;
        let mut part = self.body(body)?.part();
        part.apply_impulse(impulse, point - part.position);
        part.cap_speeds();
        self.bodies[body].follow(&part);
        self.is_stale = true;
        Ok(())
    }

    /// A steady force for some `seconds`, which may be infinite. It keeps its direction, and acts on the
    /// point of the body that is now at `point`.
    pub fn apply_force(
        &mut self,
        body: usize,
        force: DVec2,
        point: DVec2,
        seconds: f64,
    ) -> Result<(), RigidError> {
        require_vector(force, "force")?;
        require_vector(point, "point")?;
        require(seconds >= 0.0, "seconds", "zero or more")?;
        self.forces.push(SteadyForce {
            body,
            force,
            local: self.body(body)?.to_local(point),
            seconds_left: seconds,
        });
        Ok(())
    }

    /// Puts a body somewhere, with no spin, in play and in no one's hand.
    pub fn place(
        &mut self,
        index: usize,
        position: DVec2,
        velocity: DVec2,
    ) -> Result<(), RigidError> {
        let placed = Body {
            position,
            velocity,
            spin: 0.0,
            fate: Fate::InPlay,
            ..self.body(index)?.clone()
        };
        self.set_body(index, placed)?;
        self.release(index)
    }

    /// Picks a body up, or moves the hand that holds it. It is held by the point that is under the
    /// hand when it is picked up, or by its centre if none is.
    pub fn grab(&mut self, body: usize, to: DVec2) -> Result<(), RigidError> {
        require_vector(to, "hand")?;
        let held = self.body(body)?;
        let is_on_it = held.nearest_point(to).distance(to) <= held.shape.slop();
        let local = if is_on_it {
            held.to_local(to)
        } else {
            DVec2::ZERO
        };
        match self.hands.iter_mut().find(|hand| hand.body == body) {
            Some(hand) => hand.to = to,
            None => self.hands.push(Hand {
                body,
                local,
                to,
                velocity: DVec2::ZERO,
                force: DVec2::ZERO,
                impulse: DVec2::ZERO,
            }),
        }
        self.is_stale = true;
        Ok(())
    }

    /// Lets go of a body. It keeps its velocity and its spin, so it can be thrown.
    pub fn release(&mut self, body: usize) -> Result<(), RigidError> {
        self.body(body)?;
        self.hands.retain(|hand| hand.body != body);
        // The rows know the hands by their places in the list.
        self.system = System::default();
        self.is_stale = true;
        Ok(())
    }

    /// For each body that is held: the point that it is held by, and where the hand is.
    pub(crate) fn holds(&self) -> impl Iterator<Item = [DVec2; 2]> {
        let hold = |hand: &Hand| [self.bodies[hand.body].to_world(hand.local), hand.to];
        self.hands.iter().map(hold)
    }

    /// The steady forces and the hands of the last step.
    pub fn applied_forces(&self) -> &[AppliedForce] {
        &self.applied_forces
    }

    /// Of all the bodies' motion, in joules.
    pub fn kinetic_energy(&self) -> f64 {
        self.bodies.iter().map(Body::kinetic_energy).sum()
    }

    /// That of gravity, which is zero at the origin, and that in the springs, in joules.
    pub fn potential_energy(&self) -> f64 {
        let height = |body: &Body| -body.mass * self.settings.gravity.dot(body.position);
        let of_gravity: f64 = self.bodies.iter().map(height).sum();
        let of_springs: f64 = self.joints.iter().map(Joint::energy).sum();
        of_gravity + of_springs
    }

    /// Kinetic and potential together, in joules.
    pub fn energy(&self) -> f64 {
        self.kinetic_energy() + self.potential_energy()
    }

    /// In kg m/s.
    pub fn momentum(&self) -> DVec2 {
        self.bodies
            .iter()
            .map(|body| body.velocity * body.mass)
            .sum()
    }

    /// About the origin, in kg m²/s.
    pub fn angular_momentum(&self) -> f64 {
        let of = |body: &Body| {
            body.inertia() * body.spin + body.mass * body.position.perp_dot(body.velocity)
        };
        self.bodies.iter().map(of).sum()
    }

    /// The ways in which the last step fell short of its usual accuracy. Usually there are none.
    pub fn approximations(&self) -> impl Iterator<Item = Approximation> + use<> {
        self.approximations.iter()
    }

    /// How many substeps the last step was cut into.
    pub fn substeps(&self) -> usize {
        self.substeps
    }

    /// Roughly the work of the last step, in visits to one row of the solver.
    pub(crate) fn work(&self) -> usize {
        self.budget.spent
    }

    /// Roughly the memory that a clone takes, in bytes.
    pub(crate) fn footprint(&self) -> usize {
        size_of_val(&self.bodies[..])
            + size_of_val(&self.parts[..])
            + size_of_val(&self.boxes[..])
            + size_of_val(&self.joints[..])
            + size_of_val(&self.pairs[..])
            + size_of_val(&self.past_contacts[..])
            + self.hulls.footprint()
            + self.system.footprint()
            + self.course.footprint()
    }
}

impl HasCourse for World {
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
        self.course.set_home(index, home, pivot, stroke_time);
        self.is_rearranged = true;
    }
}
