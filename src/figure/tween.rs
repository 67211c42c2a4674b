//! A figure between two steps of its worlds, for an animation whose frames do not fall on the steps.

use glam::{DVec2, DVec3};

use super::{Figure, Interval, Mark, Shape, View};

/// Something that goes further in one step than this share of the view was carried there, as round a wrapped edge.
const LEAP: f64 = 0.4;

struct Blend {
    /// From the figure that is being changed towards the other.
    share: f64,
    /// In the figure's units.
    leap: f64,
}

/// The figure that is `share` of the way from `before` to `after`. What cannot be blended, such as words, is as in the nearer.
pub fn tween(before: &Figure, after: &Figure, share: f64) -> Figure {
    let (mut near, far, share) = if share < 0.5 {
        (before.clone(), after, share)
    } else {
        (after.clone(), before, 1.0 - share)
    };
    for (panel, far) in near.panels.iter_mut().zip(&far.panels) {
        let extent = match panel.view {
            View::Flat { x, y, .. } => x.length().min(y.length()),
            View::Space { low, high, .. } => low.distance(high),
            View::Unrolled { r, .. } => r.high.abs(),
        };
        let blend = Blend {
            share,
            leap: LEAP * extent,
        };
        blend.view(&mut panel.view, &far.view);
        for (handle, far) in panel.handles.iter_mut().zip(&far.handles) {
            blend.point(&mut handle.at, far.at);
        }
        // Marks come and go, so they are paired from the first for as long as they match, and then from the last.
        let is_pair = |(a, b): &(&mut Mark, &Mark)| {
            a.name == b.name
                && a.style.role == b.style.role
                && std::mem::discriminant(&a.shape) == std::mem::discriminant(&b.shape)
        };
        let from_first = panel
            .marks
            .iter_mut()
            .zip(&far.marks)
            .take_while(is_pair)
            .count();
        let (first, others) = panel.marks.split_at_mut(from_first);
        let last = others
            .iter_mut()
            .rev()
            .zip(far.marks[from_first..].iter().rev())
            .take_while(is_pair);
        for (mark, far) in first.iter_mut().zip(&far.marks).chain(last) {
            blend.shape(&mut mark.shape, &far.shape);
        }
    }
    near
}

impl Blend {
    fn point(&self, point: &mut DVec3, far: DVec3) {
        if point.distance(far) < self.leap {
            *point = point.lerp(far, self.share);
        }
    }

    fn flat_point(&self, point: &mut DVec2, far: DVec2) {
        if point.distance(far) < self.leap {
            *point = point.lerp(far, self.share);
        }
    }

    fn number(&self, number: &mut f64, far: f64) {
        *number += (far - *number) * self.share;
    }

    fn interval(&self, interval: &mut Interval, far: Interval) {
        self.number(&mut interval.low, far.low);
        self.number(&mut interval.high, far.high);
    }

    fn view(&self, view: &mut View, far: &View) {
        if let (
            View::Flat { x, y, turn, .. },
            &View::Flat {
                x: far_x,
                y: far_y,
                turn: far_turn,
                ..
            },
        ) = (view, far)
            && (x.low - far_x.low).abs().max((y.low - far_y.low).abs()) < self.leap
            && (*turn - far_turn).abs() < 1.0
        {
            self.interval(x, far_x);
            self.interval(y, far_y);
            self.number(turn, far_turn);
        }
    }

    fn shape(&self, shape: &mut Shape, far: &Shape) {
        match (shape, far) {
            (Shape::Marker(at), Shape::Marker(far)) | (Shape::Text(at), Shape::Text(far)) => {
                self.point(at, *far)
            }
            (Shape::Segment(a, b), Shape::Segment(far_a, far_b))
            | (Shape::Line(a, b), Shape::Line(far_a, far_b))
            | (Shape::Arrow(a, b), Shape::Arrow(far_a, far_b)) => {
                self.point(a, *far_a);
                self.point(b, *far_b);
            }
            (Shape::Circle { center, .. }, Shape::Circle { center: far, .. }) => {
                self.point(center, *far)
            }
            (
                Shape::Ball {
                    center,
                    orientation,
                    ..
                },
                Shape::Ball {
                    center: far,
                    orientation: turned,
                    ..
                },
            ) => {
                self.point(center, *far);
                *orientation = orientation.lerp(*turned, self.share);
            }
            (
                Shape::Capsule { a, b, .. },
                Shape::Capsule {
                    a: far_a, b: far_b, ..
                },
            ) => {
                self.flat_point(a, *far_a);
                self.flat_point(b, *far_b);
            }
            (
                Shape::Angle { a, corner, b, .. },
                Shape::Angle {
                    a: far_a,
                    corner: far_corner,
                    b: far_b,
                    ..
                },
            ) => {
                self.point(a, *far_a);
                self.point(corner, *far_corner);
                self.point(b, *far_b);
            }
            (Shape::Discs(discs), Shape::Discs(far)) if discs.len() == far.len() => {
                for ((center, _), (far, _)) in discs.iter_mut().zip(far) {
                    self.flat_point(center, *far);
                }
            }
            (Shape::Polygons(polygons), Shape::Polygons(far))
                if polygons.iter().map(Vec::len).eq(far.iter().map(Vec::len)) =>
            {
                for (corner, far) in polygons.iter_mut().flatten().zip(far.iter().flatten()) {
                    self.flat_point(corner, *far);
                }
            }
            (Shape::Polygon(points), Shape::Polygon(far))
            | (Shape::Shadow(points), Shape::Shadow(far))
                if points.len() == far.len() =>
            {
                for (point, far) in points.iter_mut().zip(far) {
                    self.point(point, *far);
                }
            }
            (Shape::Solid(faces), Shape::Solid(far)) => {
                for (point, far) in faces.iter_mut().flatten().zip(far.iter().flatten()) {
                    self.point(point, *far);
                }
            }
            // A trail grows at its end, which must keep up with its body.
            (Shape::Curve { points, .. }, Shape::Curve { points: far, .. }) => {
                if let (Some(end), Some(far)) = (points.last_mut(), far.last()) {
                    self.point(end, *far);
                }
            }
            // Across the seam, an angle jumps by a whole turn.
            (
                Shape::Sector { r, theta, .. },
                Shape::Sector {
                    r: far_r,
                    theta: far_theta,
                    ..
                },
            ) if (theta.low - far_theta.low).abs() < 1.0 => {
                self.interval(r, *far_r);
                self.interval(theta, *far_theta);
            }
            (Shape::RoundOnly(shape), Shape::RoundOnly(far)) => self.shape(shape, far),
            _ => {}
        }
    }
}
