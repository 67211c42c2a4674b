//! One step: hand the balls to the crowd, and take them back.

use std::sync::Arc;

use glam::DVec3;

use super::depenetration::{deepest_overlap, depenetrate};
use super::ground::{Pieces, Surface};
use super::{Ball, Contact, Partner, Track};
use crate::physics::crowd::{self, Body, Impact, Path, Report, Roller, SLOP, Slice, Sphere};

/// How deep a ball's own motion may leave it, in radii, before it is moved clear.
const MAX_OWN_OVERLAP: f64 = 2.0 * SLOP;
/// A bounce that lasts longer than this, in seconds, can be seen, and so is kept however long the step is.
const FRAME: f64 = 1.0 / 60.0;

impl Track {
    /// Moves every ball on by `dt`.
    pub fn step(&mut self) {
        let all_pieces = Arc::clone(&self.pieces);
        let pieces = Pieces::new(&all_pieces);
        let mut bodies: Vec<Body<DVec3>> = self.balls.iter().map(|ball| self.body(ball)).collect();
        let mut rollers: Vec<Roller> = self.balls.iter().map(Ball::roller).collect();
        for (index, body) in bodies.iter_mut().enumerate() {
            self.move_clear(index, body, &pieces);
        }

        let stretch = Slice {
            ground: &pieces,
            start: 0.0,
            end: self.settings.dt,
            dt: self.settings.dt.min(FRAME),
        };
        let mut report = Report::default();
        self.crowd
            .advance(&mut bodies, &mut rollers, &stretch, &mut report);

        for (index, ball) in self.balls.iter_mut().enumerate() {
            ball.position = bodies[index].path.position;
            ball.velocity = bodies[index].path.velocity;
            ball.spin = rollers[index].spin;
            ball.orientation = rollers[index].orientation;
        }
        self.contacts.clear();
        for impact in &report.impacts {
            self.contacts.push(self.contact(impact));
        }
        self.steps += 1;
        self.note_resting_contacts(&bodies, &pieces);
        self.approximations = report.approximations;
        self.is_disturbed = false;
        self.work = pieces.work.get() + report.extra_work as u64;
    }

    fn body(&self, ball: &Ball) -> Body<DVec3> {
        let path = Path {
            position: ball.position,
            velocity: ball.velocity,
            acceleration: self.settings.gravity,
        };
        let sphere = Sphere::on(&path, ball.radius, self.settings.dt);
        Body::new(path, sphere, ball.mass, ball.restitution)
    }

    fn move_clear(&self, index: usize, body: &mut Body<DVec3>, pieces: &Pieces<'_>) {
        let Some(overlap) = deepest_overlap(pieces, body.path.position, body.sphere()) else {
            return;
        };
        let allowed_depth = if self.crowd.is_piled(index) {
            body.radius // A pile's springs need their overlaps.
        } else if self.is_disturbed {
            0.0
        } else {
            MAX_OWN_OVERLAP * body.radius
        };
        if -overlap.gap > allowed_depth {
            let up = (-self.settings.gravity).normalize_or(DVec3::Y);
            body.path.position = depenetrate(pieces, body.path.position, body.sphere(), up);
        }
    }

    fn contact(&self, impact: &Impact<DVec3, Surface>) -> Contact {
        let normal = impact.separation.normal;
        Contact {
            ball: impact.ball,
            partner: match impact.partner {
                crowd::Partner::Ball(other) => Partner::Ball(other),
                crowd::Partner::Surface(surface) => Partner::Piece(surface.piece),
            },
            is_impact: true,
            time: self.time() + impact.time,
            center: impact.center,
            point: impact.center - normal * self.balls[impact.ball].radius,
            normal,
            incoming: impact.incoming,
            outgoing: impact.outgoing,
        }
    }

    /// Each surface that a ball touches, and then each ball that leans on another.
    fn note_resting_contacts(&mut self, bodies: &[Body<DVec3>], pieces: &Pieces<'_>) {
        let mut resting = Vec::new();
        for (index, body) in bodies.iter().enumerate() {
            for (surface, normal) in crowd::touched_surfaces(body, pieces) {
                resting.push(self.resting_contact(index, Partner::Piece(surface.piece), normal));
            }
        }
        for (index, partner) in self.crowd.loads() {
            if let crowd::Partner::Ball(other) = partner {
                let offset = self.balls[index].position - self.balls[other].position;
                let normal = offset.normalize_or(DVec3::Y);
                resting.push(self.resting_contact(index, Partner::Ball(other), normal));
            }
        }
        self.contacts.append(&mut resting);
    }

    fn resting_contact(&self, index: usize, partner: Partner, normal: DVec3) -> Contact {
        let ball = &self.balls[index];
        Contact {
            ball: index,
            partner,
            is_impact: false,
            time: self.time(),
            center: ball.position,
            point: ball.position - normal * ball.radius,
            normal,
            incoming: ball.velocity,
            outgoing: ball.velocity,
        }
    }
}
