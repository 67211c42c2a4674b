//! Takes a crowd through a slice of time, from one event to the next.
//!
//! An event is an impact, or the end of an island's parabolas. The next ones wait in a queue. After each,
//! only the balls that it concerned are predicted again, and only against their neighbours. So an event
//! costs the same however large the crowd is. See Lubachevsky, *How to Simulate Billiards and Similar
//! Systems* (1991).

use super::body::State;
use super::budget::{Allowance, Budget};
use super::cluster::Cluster;
use super::contact::Member;
use super::gather::Balls;
use super::graze;
use super::ground::{Ground, Partner};
use super::impact;
use super::island::Island;
use super::mend;
use super::path::Path;
use super::queue::Queue;
use super::report::Report;
use super::slice::Slice;
use super::slide::move_and_slide;
use super::solver::Failure;
use crate::physics::Approximation;

pub struct Flight<'a, G: Ground> {
    slice: &'a Slice<'a, G>,
    balls: Balls<'a, G>,
    budget: &'a mut Budget,
    report: &'a mut Report<G::Vector, G::Surface>,
    queue: Queue,
    /// Whether a pile has already been moved through the slice, which then cannot be cut short.
    has_pile: bool,
    given_up: Vec<usize>,
}

/// How a flight ended.
pub struct Landing<S> {
    /// The end of the slice, or sooner if a pile has to start.
    pub time: f64,
    /// The balls that are too much work to go on with.
    pub given_up: Vec<usize>,
    /// Each ball that is then being held, and what by.
    pub loads: Vec<(usize, Partner<S>)>,
}

impl<'a, G: Ground> Flight<'a, G> {
    pub fn new(
        slice: &'a Slice<'a, G>,
        balls: Balls<'a, G>,
        budget: &'a mut Budget,
        report: &'a mut Report<G::Vector, G::Surface>,
    ) -> Self {
        Self {
            queue: Queue::new(balls.bodies.len()),
            has_pile: balls.bodies.iter().any(|body| body.is_piled()),
            given_up: Vec::new(),
            slice,
            balls,
            budget,
            report,
        }
    }

    /// `pairs` are the balls that could meet if nothing changed their course.
    pub fn run(mut self, pairs: &[[usize; 2]]) -> Landing<G::Surface> {
        let start = self.slice.start;
        for ball in 0..self.balls.bodies.len() {
            if self.balls.bodies[ball].state != State::Flying {
                continue;
            }
            if self.touches_ground(ball) {
                self.queue.predict(start, [ball; 2]);
            } else {
                self.predict_ground(ball, &[]);
            }
        }
        for &pair in pairs {
            self.predict_pair(pair, start);
        }

        while let Some((time, balls)) = self.queue.pop() {
            self.handle_event(time, balls);
            if !self.has_pile && !self.given_up.is_empty() {
                return self.land(time);
            }
        }
        let end = self.slice.end;
        self.land(end)
    }

    fn touches_ground(&self, ball: usize) -> bool {
        let body = &self.balls.bodies[ball];
        let mut touches = false;
        let (center, gap) = (body.path.position, body.touching_gap());
        let touch = |_, _| touches = true;
        self.slice
            .ground
            .near(center, body.sphere(), gap, [body.since; 2], touch);
        touches
    }

    fn handle_event(&mut self, time: f64, balls: [usize; 2]) {
        let ground = self.slice.ground;
        let mut cluster = self.balls.gather(balls, time, ground, self.report);
        let cost_before = cluster.cost();
        let mut allowance = self.budget.allowance_for(cluster.members.len());

        if graze::follow_curves(&mut cluster, ground) {
            self.report.approximations.insert(Approximation::Curve);
        }
        let outcome = impact::bounce(&mut cluster, self.slice, &mut allowance, self.report);
        self.budget.spent += cluster.cost() - cost_before;

        let has_met_a_pile = cluster.members.iter().any(|member| member.body.is_piled());
        let is_exhausted = |member: &Member<_>| self.budget.is_exhausted_by(member.body.cost);
        let balls: Vec<usize> = cluster.members.iter().map(|member| member.index).collect();
        let first_island = self.balls.islands.len();
        if let Err(failure) = outcome {
            self.give_up(&cluster, failure);
        } else if has_met_a_pile || cluster.members.iter().any(is_exhausted) {
            self.give_up(&cluster, Failure::TooMuchWork);
        } else {
            self.launch(cluster, &mut allowance);
        }

        let cost = self.budget.charge(&allowance, balls.len());
        for &ball in &balls {
            self.balls.bodies[ball].cost += cost;
            self.change_course(ball);
        }
        self.predict_again(&balls, first_island, time);
    }

    /// Gives every ball of a cluster its next parabola.
    fn launch(&mut self, mut cluster: Cluster<G::Vector, G::Surface>, allowance: &mut Allowance) {
        cluster.keep_lasting_contacts(self.slice.dt);
        for member in &mut cluster.members {
            member.body.set_flying();
            self.balls.put(member);
        }
        if cluster.contacts.is_empty() {
            return;
        }
        for group in cluster.into_groups() {
            if group.contacts.is_empty() {
                continue;
            }
            match Island::plan(&group, self.slice, allowance) {
                Ok(mut island) => {
                    for member in &mut island.start.members {
                        member.body.state = State::Held(self.balls.islands.len());
                        self.balls.put(member);
                    }
                    self.balls.islands.push(Some(island));
                }
                Err(failure) => self.give_up(&group, failure),
            }
        }
    }

    /// Leaves a cluster to the pile. If that has already moved, the balls coast to the end of the slice.
    fn give_up(&mut self, cluster: &Cluster<G::Vector, G::Surface>, failure: Failure) {
        self.report.approximations.insert(match failure {
            Failure::NoRoom => Approximation::Squeeze,
            Failure::TooMuchWork => Approximation::Pile,
        });
        for mut member in cluster.members.iter().copied() {
            if member.body.is_piled() {
                // It keeps to its path, and takes up its new velocity at the end.
                let end_velocity = member.velocity();
                self.balls.bodies[member.index].state = State::Piled { end_velocity };
                continue;
            }
            member.body.set_flying();
            if member.body.state == State::Flying {
                self.given_up.push(member.index);
                if self.has_pile {
                    self.coast(&mut member);
                }
            }
            self.balls.put(&member);
        }
    }

    fn coast(&self, member: &mut Member<G::Vector>) {
        let body = &mut member.body;
        let seconds = self.slice.end - body.since;
        let mean_velocity = body.path.velocity_at(seconds / 2.0);
        let straight = Path::straight(body.path.position, mean_velocity);
        let slide = move_and_slide(
            self.slice.ground,
            straight,
            body.sphere(),
            body.since,
            seconds,
        );
        let end_velocity = slide.unblocked(body.path.velocity_at(seconds));
        body.head_for(slide.position, end_velocity, seconds);
    }

    /// Cancels a ball's events, and lists it in the grid by its new path.
    fn change_course(&mut self, ball: usize) {
        self.queue.change_course(ball);
        let body = &self.balls.bodies[ball];
        if body.state == State::Caught {
            self.balls.grid.remove(ball);
        } else {
            let swept = body.swept_aabb(self.slice.end - body.since);
            self.balls.grid.cover(ball, swept, body.radius);
        }
    }

    /// The islands from `first_island` on are new. Their contacts are followed, and so are not predicted.
    fn predict_again(&mut self, balls: &[usize], first_island: usize, time: f64) {
        for index in first_island..self.balls.islands.len() {
            let Some(island) = self.balls.islands[index].take() else {
                continue;
            };
            let members = &island.start.members;
            if island.until < self.slice.end {
                self.queue.predict(island.until, [members[0].index; 2]);
            }
            let mut followed = vec![Vec::new(); members.len()];
            for contact in &island.start.contacts {
                followed[contact.member].push(contact.partner_in_crowd(members));
                if let Some(other) = contact.other() {
                    followed[other].push(Partner::Ball(members[contact.member].index));
                }
            }
            for (member, followed) in members.iter().zip(&followed) {
                self.predict(member.index, followed, time);
            }
            self.balls.islands[index] = Some(island);
        }
        for &ball in balls {
            if !matches!(
                self.balls.bodies[ball].state,
                State::Held(_) | State::Caught
            ) {
                self.predict(ball, &[], time);
            }
        }
    }

    fn predict(&mut self, ball: usize, followed: &[Partner<G::Surface>], time: f64) {
        if !self.balls.bodies[ball].is_piled() {
            let surfaces: Vec<_> = followed.iter().filter_map(Partner::surface).collect();
            self.predict_ground(ball, &surfaces);
        }
        let is_wanted = |other| other != ball && !followed.contains(&Partner::Ball(other));
        let mut near = Vec::new();
        let grid = &self.balls.grid;
        let search = grid.search(grid.aabb(ball), is_wanted, &mut near);
        self.report.note(search);
        for other in near {
            self.predict_pair([ball, other], time);
        }
    }

    fn predict_ground(&mut self, ball: usize, followed: &[G::Surface]) {
        let body = &self.balls.bodies[ball];
        let horizon = self.slice.end - body.since;
        let hit = self
            .slice
            .ground
            .cast(&body.path, body.sphere(), body.since, horizon, followed);
        if let Some(hit) = hit {
            let time = (body.since + hit.time).min(self.slice.end);
            self.queue.predict(time, [ball; 2]);
        }
    }

    fn predict_pair(&mut self, pair: [usize; 2], now: f64) {
        let [first, second] = pair.map(|ball| &self.balls.bodies[ball]);
        if first.is_piled() && second.is_piled() {
            return;
        }
        let apart = first.path_from(now).relative_to(&second.path_from(now));
        let reach = first.radius + second.radius;
        let skin = first.skin.max(second.skin);
        if let Some(time) = apart.time_to_circle(reach, skin, self.slice.end - now) {
            self.queue.predict((now + time).min(self.slice.end), pair);
        }
    }

    /// Brings every ball to `time`.
    fn land(mut self, time: f64) -> Landing<G::Surface> {
        let mut loads = Vec::new();
        for island in std::mem::take(&mut self.balls.islands).iter().flatten() {
            loads.extend(island.loads());
            let approximations = &mut self.report.approximations;
            for member in &mend::arrive(island, time, self.slice.ground, approximations).members {
                self.balls.put(member);
            }
        }
        for (ball, body) in self.balls.bodies.iter_mut().enumerate() {
            let mut roller = self.balls.rollers.get_mut(ball);
            body.advance(time, roller.as_deref_mut());
            if let State::Piled { end_velocity } = body.state {
                body.path.velocity = end_velocity;
            }
            if let Some(roller) = roller {
                roller.spin_rate = glam::DVec3::ZERO;
            }
        }
        Landing {
            time,
            given_up: self.given_up,
            loads,
        }
    }
}
