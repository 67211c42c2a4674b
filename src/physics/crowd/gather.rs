//! Collects the balls that an event concerns: those in it, all that they touch, and so on.

use super::aabb::Aabb;
use super::body::{Body, State};
use super::cluster::Cluster;
use super::contact::{Contact, Member, separation_of_balls};
use super::friction::Roller;
use super::grid::Grid;
use super::ground::{Ground, Partner};
use super::island::Island;
use super::mend;
use super::report::Report;
use super::vector::Vector;

/// Every ball of a crowd, part of the way through a slice.
pub struct Balls<'a, G: Ground> {
    pub bodies: &'a mut [Body<G::Vector>],
    /// One for each body, or none at all if the balls do not spin.
    pub rollers: &'a mut [Roller],
    pub grid: &'a mut Grid<G::Vector>,
    /// One that has been broken up leaves a gap.
    pub islands: Vec<Option<Island<G::Vector, G::Surface>>>,
    /// For each ball, its place in the cluster that is being gathered.
    places: Vec<Option<u32>>,
}

impl<'a, G: Ground> Balls<'a, G> {
    pub fn new(
        bodies: &'a mut [Body<G::Vector>],
        rollers: &'a mut [Roller],
        grid: &'a mut Grid<G::Vector>,
    ) -> Self {
        Self {
            places: vec![None; bodies.len()],
            islands: Vec::new(),
            bodies,
            rollers,
            grid,
        }
    }

    /// Copies a member back into the crowd.
    pub fn put(&mut self, member: &Member<G::Vector>) {
        self.bodies[member.index] = member.body;
        if let Some(roller) = member.roller {
            self.rollers[member.index] = roller;
        }
    }

    /// A breadth-first search. It goes no further than the first ball of a pile.
    pub fn gather(
        &mut self,
        seeds: [usize; 2],
        time: f64,
        ground: &G,
        report: &mut Report<G::Vector, G::Surface>,
    ) -> Cluster<G::Vector, G::Surface> {
        let mut cluster = Cluster::empty(time);
        for ball in seeds {
            self.enlist(ball, &mut cluster, ground, report);
        }
        let mut near = Vec::new();
        let mut place = 0;
        while let Some(&Member { index, body, .. }) = cluster.members.get(place) {
            if !body.is_piled() {
                cluster.touch_ground(place, ground);
            }
            near.clear();
            let region = Aabb::around(body.path.position, body.radius + body.touching_gap());
            let search = self.grid.search(&region, |other| other != index, &mut near);
            report.note(search);

            for &other in &near {
                match self.places[other] {
                    // Each contact is added by the later of its two members.
                    Some(other) if (other as usize) < place => {
                        touch(&mut cluster, [place, other as usize])
                    }
                    None if !body.is_piled() => {
                        let mut neighbour = self.bodies[other];
                        neighbour.advance(time, None);
                        if are_touching(&body, &neighbour) {
                            self.enlist(other, &mut cluster, ground, report);
                        }
                    }
                    _ => {}
                }
            }
            place += 1;
        }
        for member in &cluster.members {
            self.places[member.index] = None;
        }
        cluster
    }

    /// Brings a ball up to the cluster's time, and adds it. The rest of its island comes with it.
    fn enlist(
        &mut self,
        ball: usize,
        cluster: &mut Cluster<G::Vector, G::Surface>,
        ground: &G,
        report: &mut Report<G::Vector, G::Surface>,
    ) {
        if self.places[ball].is_some() {
            return;
        }
        let first = cluster.members.len();
        let body = self.bodies[ball];
        if let State::Held(island) = body.state
            && let Some(island) = self.islands[island].take()
        {
            let arrived = mend::arrive(&island, cluster.time, ground, &mut report.approximations);
            cluster.members.extend(arrived.members);
        } else {
            let mut member = Member {
                index: ball,
                roller: self.rollers.get(ball).copied(),
                body,
            };
            member.advance(cluster.time);
            if let State::Piled { end_velocity } = body.state {
                member.body.path.velocity = end_velocity;
            }
            cluster.members.push(member);
        }
        for (place, member) in cluster.members.iter_mut().enumerate().skip(first) {
            self.places[member.index] = Some(place as u32);
            member.body.cost = self.bodies[member.index].cost;
            if let Some(roller) = &mut member.roller {
                roller.spin_rate = glam::DVec3::ZERO;
            }
        }
    }
}

fn are_touching<V: Vector>(body: &Body<V>, other: &Body<V>) -> bool {
    let reach = body.radius + other.radius + body.touching_gap().max(other.touching_gap());
    (body.path.position - other.path.position).length_squared() <= reach * reach
}

/// Adds the contact between two members, if they have one.
fn touch<V: Vector, S>(cluster: &mut Cluster<V, S>, mut places: [usize; 2]) {
    // It is told from the side of the ball that was added to the crowd first.
    places.sort_by_key(|&place| cluster.members[place].index);
    let [member, other] = places;
    let first = &cluster.members[member].body;
    let second = &cluster.members[other].body;
    if are_touching(first, second) && !(first.is_piled() && second.is_piled()) {
        cluster.contacts.push(Contact {
            member,
            partner: Partner::Ball(other),
            separation: separation_of_balls(first, second),
            is_shadowed: false,
        });
    }
}
