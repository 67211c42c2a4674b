//! Some balls at one instant, and everything that they touch.

use super::body::{Body, State};
use super::contact::{Contact, Member};
use super::ground::{Ground, Partner};
use super::vector::Vector;

/// A contact has parted if it opens at more than this share of the sliding speed. Less is rounding.
const PARTING_FROM_A_FACE: f64 = 1e-12;
/// The normal of a curve is not known as well.
const PARTING_FROM_A_CURVE: f64 = 1e-6;
/// Two faces whose normals are nearer than this, in radians, are one surface.
const SAME_FACE: f64 = 1e-9;
/// The same, where one of them is a curve, an edge or a corner.
const SAME_SURFACE: f64 = 1e-3;

#[derive(Clone, Debug)]
pub struct Cluster<V, S> {
    pub time: f64,
    pub members: Vec<Member<V>>,
    pub contacts: Vec<Contact<V, S>>,
}

impl<V: Vector, S: Copy> Cluster<V, S> {
    pub fn empty(time: f64) -> Self {
        Self {
            time,
            members: Vec::new(),
            contacts: Vec::new(),
        }
    }

    pub fn masses(&self) -> Vec<f64> {
        self.members.iter().map(|it| it.body.mass).collect()
    }

    pub fn velocities(&self) -> Vec<V> {
        self.members.iter().map(Member::velocity).collect()
    }

    pub fn set_velocities(&mut self, velocities: &[V]) {
        for (member, &velocity) in self.members.iter_mut().zip(velocities) {
            member.body.path.velocity = velocity;
        }
    }

    pub fn kinetic_energy(&self) -> f64 {
        self.members.iter().map(Member::kinetic_energy).sum()
    }

    /// What its balls have cost in this step. See `budget.rs`.
    pub fn cost(&self) -> f64 {
        self.members.iter().map(|member| member.body.cost).sum()
    }

    /// Adds a contact for each surface that a member touches.
    pub fn touch_ground<G>(&mut self, member: usize, ground: &G)
    where
        G: Ground<Vector = V, Surface = S>,
    {
        let body = self.members[member].body;
        let first = self.contacts.len();
        let touch = |surface, separation| {
            self.contacts.push(Contact {
                member,
                partner: Partner::Surface(surface),
                separation,
                is_shadowed: false,
            });
        };
        let now = [self.time; 2];
        ground.near(
            body.path.position,
            body.sphere(),
            body.touching_gap(),
            now,
            touch,
        );
        mark_shadowed(&mut self.contacts[first..]);
    }

    /// The same balls further along their paths, with the same contacts measured again.
    pub fn at<G>(&self, time: f64, ground: &G) -> Self
    where
        G: Ground<Vector = V, Surface = S>,
    {
        let mut later = self.clone();
        later.time = time;
        for member in &mut later.members {
            member.advance(time);
        }
        for contact in &mut later.contacts {
            contact.separation = contact.measure(&later.members, ground);
        }
        later
    }

    /// Forgets the contacts that are opening, and those of balls that have been caught.
    pub fn keep_lasting_contacts(&mut self, dt: f64) {
        let velocities = self.velocities();
        self.contacts.retain(|contact| {
            let share = if contact.separation.is_flat {
                PARTING_FROM_A_FACE
            } else {
                PARTING_FROM_A_CURVE
            };
            let speed = contact.relative_velocity(&velocities).length();
            let unnoticed = self.members[contact.member].body.skin / dt;
            let is_parting = -contact.closing_speed(&velocities) > share * speed + unnoticed;
            let is_caught = |member: usize| self.members[member].body.state == State::Caught;
            !is_parting && !contact.members().any(is_caught)
        });
        // A surface that the ball has left no longer stands for another.
        let is_same_ball = |a: &Contact<V, S>, b: &Contact<V, S>| {
            a.member == b.member && a.other().is_none() && b.other().is_none()
        };
        for contacts in self.contacts.chunk_by_mut(is_same_ball) {
            mark_shadowed(contacts);
        }
    }

    /// Splits it into the groups that chains of contacts join, by union–find.
    pub fn into_groups(self) -> Vec<Self> {
        let mut leaders: Vec<usize> = (0..self.members.len()).collect();
        for contact in &self.contacts {
            if let Some(other) = contact.other() {
                let first = find_leader(&mut leaders, contact.member);
                let second = find_leader(&mut leaders, other);
                leaders[first.max(second)] = first.min(second);
            }
        }

        let mut groups: Vec<Self> = Vec::new();
        let mut group_of = Vec::new();
        let mut place_in_group = Vec::new();
        for (place, &member) in self.members.iter().enumerate() {
            // A leader is the first of its group.
            let leader = find_leader(&mut leaders, place);
            if leader == place {
                group_of.push(groups.len());
                groups.push(Self::empty(self.time));
            } else {
                group_of.push(group_of[leader]);
            }
            let group = &mut groups[group_of[place]];
            place_in_group.push(group.members.len());
            group.members.push(member);
        }
        for mut contact in self.contacts {
            let group = group_of[contact.member];
            contact.member = place_in_group[contact.member];
            if let Partner::Ball(other) = &mut contact.partner {
                *other = place_in_group[*other];
            }
            groups[group].contacts.push(contact);
        }
        groups
    }
}

/// One solid, with its normal, for each surface that a ball touches.
pub fn touched_surfaces<G: Ground>(
    body: &Body<G::Vector>,
    ground: &G,
) -> impl Iterator<Item = (G::Surface, G::Vector)> + use<G> {
    let mut alone = Cluster::empty(body.since);
    alone.members.push(Member {
        index: 0,
        body: *body,
        roller: None,
    });
    alone.touch_ground(0, ground);
    let standing = alone
        .contacts
        .into_iter()
        .filter(|contact| !contact.is_shadowed);
    standing.filter_map(|it| Some((it.partner.surface()?, it.separation.normal)))
}

fn find_leader(leaders: &mut [usize], mut member: usize) -> usize {
    while leaders[member] != member {
        // Skipping a generation shortens the way for next time.
        leaders[member] = leaders[leaders[member]];
        member = leaders[member];
    }
    member
}

/// Leaves one of a ball's contacts with the ground to stand for each surface.
fn mark_shadowed<V: Vector, S>(contacts: &mut [Contact<V, S>]) {
    // At a seam, the ball touches a face and the corner of the next. The face has the true normal.
    contacts.sort_by(|a, b| {
        let flat_first = b.separation.is_flat.cmp(&a.separation.is_flat);
        let deepest_first = a.separation.gap.total_cmp(&b.separation.gap);
        flat_first.then(deepest_first)
    });
    for later in 0..contacts.len() {
        let separation = contacts[later].separation;
        let same = if separation.is_flat {
            SAME_FACE
        } else {
            SAME_SURFACE
        };
        let shadows = |earlier: &Contact<V, S>| {
            let angle = (earlier.separation.normal - separation.normal).length();
            !earlier.is_shadowed && angle <= same
        };
        contacts[later].is_shadowed = contacts[..later].iter().any(shadows);
    }
}
