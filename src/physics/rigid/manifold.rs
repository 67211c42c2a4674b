//! The one or two points at which a pair touches, and what they remember from step to step.

use glam::DVec2;

/// Two normals are of the same contact if the cosine between them is above this.
const SAME_CONTACT: f64 = 0.9;

/// Which of a pair has the face that the normal comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Body,
    Other,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Manifold {
    pub normal: DVec2,
    pub face: Option<Side>,
    points: [Point; 2],
    count: usize,
    /// Along the tangent. Both points lie on that line, so they share one friction force.
    pub friction_force: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Point {
    /// Halfway between the two surfaces.
    pub position: DVec2,
    /// Negative for an overlap.
    pub gap: f64,
    pub memory: Memory,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Memory {
    /// It stays the same for as long as the point lasts. It is zero until the point first pushes.
    pub id: u64,
    /// The normal force, from which the solver is warm started.
    pub force: f64,
    /// The impulses so far in this step.
    pub normal_impulse: f64,
    pub friction_impulse: f64,
    pub impulse: DVec2,
}

impl Manifold {
    pub fn facing(normal: DVec2, face: Option<Side>) -> Self {
        Self {
            normal,
            face,
            ..Self::default()
        }
    }

    /// Takes a point of the surface that the normal pushes out, unless its gap is beyond `reach`.
    pub fn add(&mut self, on_surface: DVec2, gap: f64, reach: f64) {
        if gap <= reach {
            self.points[self.count].position = on_surface - self.normal * (gap / 2.0);
            self.points[self.count].gap = gap;
            self.count += 1;
        }
    }

    /// As the other shape sees it. The points stay in order along the tangent.
    pub fn reversed(mut self) -> Self {
        self.normal = -self.normal;
        self.face = self.face.map(|side| match side {
            Side::Body => Side::Other,
            Side::Other => Side::Body,
        });
        self.points_mut().reverse();
        self
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn points(&self) -> &[Point] {
        &self.points[..self.count]
    }

    pub fn points_mut(&mut self) -> &mut [Point] {
        &mut self.points[..self.count]
    }

    pub fn is_loaded(&self) -> bool {
        self.points().iter().any(|point| point.memory.force > 0.0)
    }

    pub fn deepest(&self) -> Point {
        let [first, second] = self.points;
        if self.count == 2 && second.gap < first.gap {
            second
        } else {
            first
        }
    }

    pub fn keep_only_deepest(&mut self) {
        self.points[0] = self.deepest();
        self.count = self.count.min(1);
    }

    /// Gives each point the memory of the old point that it has come from. That is taken out of `old`.
    pub fn inherit(&mut self, old: &mut Self) {
        if self.is_empty() || old.is_empty() || self.normal.dot(old.normal) < SAME_CONTACT {
            return;
        }
        self.friction_force = old.friction_force;
        if self.count == old.count {
            for (point, old) in self.points.iter_mut().zip(&mut old.points) {
                point.memory = std::mem::take(&mut old.memory);
            }
            return;
        }
        // A point has come or gone. The one that has stayed is the nearer of the two.
        let heir = self.nearest_to(old.points[0].position);
        let ancestor = old.nearest_to(self.points[0].position);
        self.points[heir].memory = std::mem::take(&mut old.points[ancestor].memory);
    }

    fn nearest_to(&self, position: DVec2) -> usize {
        let [first, second] = self.points.map(|it| it.position.distance_squared(position));
        usize::from(self.count == 2 && second < first)
    }
}
