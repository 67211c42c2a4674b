//! Bounces everything in a cluster at one instant.
//!
//! Taking the contacts one at a time favours whichever comes first, so a ball that is dropped into a V
//! leaves sideways. Taking them all together makes a row of balls act as one lump, so Newton's cradle
//! fails. The answer is to work in *rounds*: bounce together the contacts that are closing now, then
//! those that this has set closing, and so on. See Smith, Kaufman, Vouga, Tamstorf and Grinspun,
//! *Reflections on Simultaneous Impact* (2012).
//!
//! When balls lose energy the rounds may never end, but get ever weaker. Then all the contacts are
//! stopped together, and the balls are left in lasting contact.

use super::body::{SLOP, State};
use super::budget::Allowance;
use super::cluster::Cluster;
use super::contact::Contact;
use super::friction::Grip;
use super::ground::{Ground, Partner, Separation};
use super::report::{Impact, Report};
use super::slice::Slice;
use super::solver::{self, Failure, Row};
use super::vector::Vector;
use crate::geometry::{Parts, bounce_pair};
use crate::physics::Approximation;

/// An elastic ball that just fits between two walls would bounce for ever. Two balls whose masses are a
/// million to one need 3,141 rounds against a wall.
const MAX_ROUNDS: u32 = 10_000;
/// A ball whose impacts have cost this much has about e⁻¹⁰ of its speed left. See `budget.rs`.
const SPENT: f64 = 10.0;
/// A closing speed below this share of the fastest speed in the cluster is only rounding.
const ROUNDING: f64 = 1e-12;
/// Even an elastic ball stops bouncing, once it would take this many bounces to fill a step.
const MOST_BOUNCES: f64 = 32.0;
/// A drop of fewer skins than this has no friction.
const FELT_SKINS: f64 = 1000.0;
/// Elastic impacts must go on, so their sums are charged for at this share of the price.
const ELASTIC_PRICE: f64 = 0.05;

/// What decides how one contact bounces.
#[derive(Clone, Copy)]
struct Rule {
    restitution: f64,
    /// The acceleration with which it would close again.
    pressing: f64,
    /// It does not bounce if it would part more slowly than this.
    resting_speed: f64,
}

struct Rounds<'a, G: Ground> {
    cluster: &'a mut Cluster<G::Vector, G::Surface>,
    slice: &'a Slice<'a, G>,
    report: &'a mut Report<G::Vector, G::Surface>,
    masses: Vec<f64>,
    velocities: Vec<G::Vector>,
    /// For each contact.
    rules: Vec<Rule>,
    /// For each member, the sum of 1 − e over its impacts.
    losses: Vec<f64>,
    /// A contact that closes no faster than this is not closing.
    least_speed: f64,
}

/// Leaves no contact of the cluster closing. If it fails, the impacts so far still stand.
pub fn bounce<G: Ground>(
    cluster: &mut Cluster<G::Vector, G::Surface>,
    slice: &Slice<'_, G>,
    allowance: &mut Allowance,
    report: &mut Report<G::Vector, G::Surface>,
) -> Result<(), Failure> {
    let velocities = cluster.velocities();
    let mut least_speed: f64 = 0.0;
    for member in &cluster.members {
        let unnoticed = 0.01 * member.body.skin / slice.dt;
        least_speed = least_speed.max(ROUNDING * member.velocity().extent() + unnoticed);
    }
    let is_closing = |contact: &Contact<_, _>| contact.closing_speed(&velocities) > least_speed;
    if !cluster.contacts.iter().any(is_closing) {
        return Ok(());
    }

    let rule = |contact| Rule::new(contact, cluster, slice);
    let mut rounds = Rounds {
        rules: cluster.contacts.iter().map(rule).collect(),
        masses: cluster.masses(),
        losses: vec![0.0; velocities.len()],
        velocities,
        least_speed,
        cluster,
        slice,
        report,
    };
    let outcome = rounds.run(allowance);
    rounds.cluster.set_velocities(&rounds.velocities);
    for (member, loss) in rounds.cluster.members.iter_mut().zip(rounds.losses) {
        member.body.cost += loss;
    }
    outcome
}

impl Rule {
    fn new<G: Ground>(
        contact: &Contact<G::Vector, G::Surface>,
        cluster: &Cluster<G::Vector, G::Surface>,
        slice: &Slice<'_, G>,
    ) -> Self {
        let body = &cluster.members[contact.member].body;
        let normal = contact.separation.normal;
        let mut restitution = body.restitution;
        let pressing = if let Some(other) = contact.other() {
            let other = &cluster.members[other].body;
            restitution = restitution.min(other.restitution);
            // One of them flies off, and the other goes on as it was, held up or not.
            let if_first_flies = normal.dot(other.path.acceleration - body.pull);
            let if_other_flies = normal.dot(other.pull - body.path.acceleration);
            if_first_flies.max(if_other_flies)
        } else {
            let bending = contact.bending(&cluster.members, slice.ground);
            bending.acceleration - normal.dot(body.pull)
        };
        let pressing = pressing.max(0.0);

        // A bounce at speed v lasts 2 v / a, and rises v² / 2a. All the bounces after it last
        // 1 / (1 − e) times as long. They are left out if that is under a step, and too low to see.
        let too_brief = pressing * slice.dt / 2.0;
        let too_low = (2.0 * pressing * SLOP * contact.radius(&cluster.members)).sqrt();
        let loss = (1.0 - restitution).max(1.0 / MOST_BOUNCES);
        Self {
            restitution,
            pressing,
            resting_speed: too_brief.min(too_low) * loss,
        }
    }

    fn restitution_at(&self, closing_speed: f64) -> f64 {
        let is_too_weak = self.restitution * closing_speed < self.resting_speed;
        if is_too_weak { 0.0 } else { self.restitution }
    }
}

impl<G: Ground> Rounds<'_, G> {
    fn run(&mut self, allowance: &mut Allowance) -> Result<(), Failure> {
        let mut liveliest: f64 = 0.0;
        let mut dullest: f64 = 1.0;
        for rule in &self.rules {
            liveliest = liveliest.max(rule.restitution);
            dullest = dullest.min(rule.restitution);
        }
        let mut contacts_of = vec![Vec::new(); self.masses.len()];
        for (index, contact) in self.cluster.contacts.iter().enumerate() {
            for member in contact.members() {
                contacts_of[member].push(index);
            }
        }
        self.check_for_room(allowance)?;

        let mut closing: Vec<usize> = (0..self.rules.len()).collect();
        for _ in 0..MAX_ROUNDS {
            closing.retain(|&contact| self.is_closing(contact));
            if closing.is_empty() {
                return Ok(());
            }
            let changed = closing.clone();
            let has_deflected = self.apply_own_rules(&closing);
            // What is spent waits, since the other impacts may yet bring it to life.
            closing.retain(|&it| self.is_closing(it) && !self.is_spent(it, liveliest));
            if !closing.is_empty() {
                allowance.price = (1.0 - dullest).max(ELASTIC_PRICE);
                let outcome = self.bounce_together(&closing, allowance);
                allowance.price = 1.0;
                outcome?;
            } else if !has_deflected {
                return self.stop_all(allowance);
            }

            // Only the contacts of a ball that has just bounced can have started to close.
            closing.clear();
            for contact in changed {
                for member in self.cluster.contacts[contact].members() {
                    closing.extend(&contacts_of[member]);
                }
            }
            closing.sort_unstable();
            closing.dedup();
        }
        self.report.approximations.insert(Approximation::Squeeze);
        self.stop_all(allowance)
    }

    /// Whether a contact can push at all.
    fn is_solid(&self, contact: usize) -> bool {
        let contact = &self.cluster.contacts[contact];
        let is_caught = |member: usize| self.cluster.members[member].body.state == State::Caught;
        !contact.is_shadowed && !contact.members().any(is_caught)
    }

    fn closing_speed(&self, contact: usize) -> f64 {
        self.cluster.contacts[contact].closing_speed(&self.velocities)
    }

    fn is_closing(&self, contact: usize) -> bool {
        self.is_solid(contact) && self.closing_speed(contact) > self.least_speed
    }

    /// Whether an impact is too weak for even the `liveliest` restitution in the cluster to pass on.
    fn is_spent(&self, contact: usize, liveliest: f64) -> bool {
        let mut members = self.cluster.contacts[contact].members();
        liveliest * self.closing_speed(contact) <= self.rules[contact].resting_speed
            || members.any(|member| self.losses[member] > SPENT)
    }

    /// Whether an impact is hard enough to have friction. A spinning ball in a corner could otherwise be
    /// passed from one side to the other for ever, by hops no higher than its skin.
    fn is_felt(&self, contact: usize) -> bool {
        let member = self.cluster.contacts[contact].member;
        let least_drop = FELT_SKINS * self.cluster.members[member].body.skin;
        self.closing_speed(contact) > (2.0 * self.rules[contact].pressing * least_drop).sqrt()
    }

    fn solid_contacts(&self) -> Vec<usize> {
        (0..self.rules.len())
            .filter(|&it| self.is_solid(it))
            .collect()
    }

    fn rows(&self, contacts: &[usize]) -> Vec<Row<G::Vector>> {
        let row = |&contact: &usize| self.cluster.contacts[contact].velocity_row();
        contacts.iter().map(row).collect()
    }

    /// Most impacts are between just two balls. The impulse that stops them is that of a dead bounce.
    fn stop_lone_pair(&self, rows: &[Row<G::Vector>]) -> Option<f64> {
        let [row] = rows else {
            return None;
        };
        let pair = [row.ball, row.other?];
        let [velocity, other_velocity] = pair.map(|ball| self.velocities[ball]);
        let [mass, other_mass] = pair.map(|ball| self.masses[ball]);
        let found = bounce_pair(velocity, mass, other_velocity, other_mass, row.normal, 0.0);
        Some(found.ok()?.impulse)
    }

    /// Balls that a moving surface has trapped would only bounce faster and faster.
    fn check_for_room(&self, allowance: &mut Allowance) -> Result<(), Failure> {
        let rows = self.rows(&self.solid_contacts());
        if rows.iter().any(|row| row.least > 0.0) {
            solver::solve(&rows, &self.masses, &self.velocities, allowance)?;
        }
        Ok(())
    }

    /// Deals with the surfaces that catch a ball, or that send it off in a way of their own. Returns
    /// whether there were any.
    fn apply_own_rules(&mut self, closing: &[usize]) -> bool {
        let mut has_deflected = false;
        let ground = self.slice.ground;
        for &index in closing {
            let contact = self.cluster.contacts[index];
            let Partner::Surface(surface) = contact.partner else {
                continue;
            };
            if !self.is_closing(index) {
                continue; // Another surface has turned it away.
            }
            let impact = self.start_record(index);
            let incoming = contact.relative_velocity(&self.velocities);
            let is_too_weak = self.closing_speed(index) < self.rules[index].resting_speed;
            let member = &mut self.cluster.members[contact.member];
            if ground.catches(surface) {
                member.body.state = State::Caught;
                self.velocities[contact.member] = Vector::ZERO;
            } else if !is_too_weak
                && let Some(outgoing) =
                    ground.deflect(surface, member.position(), incoming, impact.time)
            {
                self.velocities[contact.member] = contact.separation.velocity + outgoing;
            } else {
                continue;
            }
            self.finish_record(index, impact);
            has_deflected = true;
        }
        has_deflected
    }

    /// Poisson's rule: find the impulses that would just stop these contacts, and give 1 + e times those.
    fn bounce_together(
        &mut self,
        closing: &[usize],
        allowance: &mut Allowance,
    ) -> Result<(), Failure> {
        let rows = self.rows(closing);
        let to_stop = match self.stop_lone_pair(&rows) {
            Some(impulse) => vec![impulse],
            None => solver::solve(&rows, &self.masses, &self.velocities, allowance)?,
        };
        let restitution = |&it: &usize| self.rules[it].restitution_at(self.closing_speed(it));
        let restitutions: Vec<f64> = closing.iter().map(restitution).collect();
        let share = safe_share(&rows, &to_stop, &restitutions, &self.masses);
        let impacts: Vec<_> = closing.iter().map(|&it| self.start_record(it)).collect();

        let mut impulses = Vec::new();
        for (place, row) in rows.iter().enumerate() {
            let impulse = (1.0 + share * restitutions[place]) * to_stop[place];
            row.push(impulse, &self.masses, &mut self.velocities);
            impulses.push(impulse);
            for member in self.cluster.contacts[closing[place]].members() {
                self.losses[member] += 1.0 - self.rules[closing[place]].restitution;
            }
        }
        self.rub(closing, &impulses);
        for (&contact, impact) in closing.iter().zip(impacts) {
            self.finish_record(contact, impact);
        }
        Ok(())
    }

    /// One impact with no bounce, at every contact at once.
    fn stop_all(&mut self, allowance: &mut Allowance) -> Result<(), Failure> {
        let contacts = self.solid_contacts();
        let rows = self.rows(&contacts);
        let impacts: Vec<_> = contacts.iter().map(|&it| self.start_record(it)).collect();
        let is_felt = contacts.iter().any(|&contact| self.is_felt(contact));
        for &contact in &contacts {
            if self.is_closing(contact) {
                self.losses[self.cluster.contacts[contact].member] += 1.0;
            }
        }

        let impulses = solver::solve(&rows, &self.masses, &self.velocities, allowance)?;
        solver::apply(&rows, &impulses, &self.masses, &mut self.velocities);
        if is_felt && self.rub(&contacts, &impulses) {
            // Friction on one surface can send a ball into another.
            let impulses = solver::solve(&rows, &self.masses, &self.velocities, allowance)?;
            solver::apply(&rows, &impulses, &self.masses, &mut self.velocities);
        }
        for (&contact, impact) in contacts.iter().zip(impacts) {
            self.finish_record(contact, impact);
        }
        Ok(())
    }

    /// Applies the friction that goes with these impulses. Returns whether there was any.
    fn rub(&mut self, contacts: &[usize], impulses: &[f64]) -> bool {
        let mut has_rubbed = false;
        for (&contact, &impulse) in contacts.iter().zip(impulses) {
            let contact = &self.cluster.contacts[contact];
            let member = &mut self.cluster.members[contact.member];
            if let (Some(roller), None) = (&mut member.roller, contact.other()) {
                let normal = contact.separation.normal.to_space();
                let mut grip = Grip::sudden(normal, impulse / member.body.mass);
                let mut velocity = self.velocities[contact.member].to_space();
                has_rubbed |= roller.rub(&mut velocity, &mut grip) > 0.0;
                self.velocities[contact.member] = Vector::from_space(velocity);
            }
        }
        has_rubbed
    }

    fn start_record(&self, contact: usize) -> Impact<G::Vector, G::Surface> {
        let contact = &self.cluster.contacts[contact];
        let member = &self.cluster.members[contact.member];
        let partner_velocity = contact.partner_velocity(&self.velocities);
        Impact {
            ball: member.index,
            partner: contact.partner_in_crowd(&self.cluster.members),
            time: self.cluster.time,
            center: member.position(),
            separation: Separation {
                velocity: partner_velocity,
                ..contact.separation
            },
            incoming: self.velocities[contact.member],
            outgoing: self.velocities[contact.member],
            partner_outgoing: partner_velocity,
            is_exact: true,
        }
    }

    fn finish_record(&mut self, contact: usize, mut impact: Impact<G::Vector, G::Surface>) {
        // A ball that has fallen for less than a step is settling, which is not worth a record.
        let settling_speed = self.rules[contact].pressing * self.slice.dt;
        if impact.closing_speed() > settling_speed + 1000.0 * self.least_speed {
            let contact = &self.cluster.contacts[contact];
            impact.outgoing = self.velocities[contact.member];
            impact.partner_outgoing = contact.partner_velocity(&self.velocities);
            self.report.impacts.push(impact);
        }
    }
}

/// Where restitutions differ, Poisson's rule can make energy. This is how much of the rebound to allow.
fn safe_share<V: Vector>(
    rows: &[Row<V>],
    to_stop: &[f64],
    restitutions: &[f64],
    masses: &[f64],
) -> f64 {
    if restitutions.iter().all(|&it| it == restitutions[0]) {
        return 1.0;
    }
    // Stopping the contacts takes Σ ½ m Δv² of energy, and the rebound gives back as much for its own Δv.
    let mut stopping = vec![V::ZERO; masses.len()];
    let mut rebounding = stopping.clone();
    for (place, row) in rows.iter().enumerate() {
        row.push(to_stop[place], masses, &mut stopping);
        row.push(
            restitutions[place] * to_stop[place],
            masses,
            &mut rebounding,
        );
    }
    let mut taken = 0.0;
    let mut given = 0.0;
    for (member, mass) in masses.iter().enumerate() {
        taken += mass * stopping[member].length_squared();
        given += mass * rebounding[member].length_squared();
    }
    if given > taken {
        (taken / given).sqrt()
    } else {
        1.0
    }
}
