//! Back-to-front order for a 3D view, by binary space partition.
//!
//! Sorting by distance fails for long or crossing faces. Splitting everything by the plane of one face at a time
//! does not: whatever is on the far side of that plane cannot hide anything on the near side.

use glam::DVec3;

use super::pen::Line;
use crate::figure::camera::Eye;
use crate::figure::clip::{self, Side};
use crate::figure::{Color, Item};

/// After this many tests of a piece against a plane, what is left is sorted by distance.
const BUDGET: usize = 4_000_000;

#[derive(Clone, Debug)]
pub enum Piece {
    Face {
        points: Vec<DVec3>,
        normal: DVec3,
        color: Color,
    },
    Line {
        points: Vec<DVec3>,
        line: Line,
    },
    /// Drawn flat on the page, at the depth of one point. A solid one hides other solid ones by distance.
    Sprite {
        at: DVec3,
        items: Vec<Item>,
        solid: bool,
    },
}

#[derive(PartialEq)]
enum Place {
    Far,
    Within,
    Near,
    Across,
}

impl Piece {
    fn points(&self) -> &[DVec3] {
        match self {
            Self::Face { points, .. } | Self::Line { points, .. } => points,
            Self::Sprite { at, .. } => std::slice::from_ref(at),
        }
    }

    fn place(&self, near: &Side, tolerance: f64) -> Place {
        let any = |sign: f64| self.points().iter().any(|&point| sign * near.height(point) > tolerance);
        match (any(1.0), any(-1.0)) {
            (true, true) => Place::Across,
            (true, false) => Place::Near,
            (false, true) => Place::Far,
            // Lines and dots that lie on a face go with what is in front, so that its neighbours cannot cut them.
            (false, false) if matches!(self, Self::Face { .. }) => Place::Within,
            (false, false) => Place::Near,
        }
    }

    pub fn cut(&self, side: Side) -> Vec<Self> {
        match self {
            Self::Face { points, normal, color } => {
                let points = clip::polygon(points, &[side]);
                (points.len() >= 3)
                    .then_some(Self::Face { points, normal: *normal, color: *color })
                    .into_iter()
                    .collect()
            }
            Self::Line { points, line } => {
                clip::polyline(points, &[side]).into_iter().map(|points| Self::Line { points, line: *line }).collect()
            }
            Self::Sprite { at, .. } => (side.height(*at) >= 0.0).then(|| self.clone()).into_iter().collect(),
        }
    }

    /// For pieces with no face between them: solids from far to near, then the rest in the order given.
    fn rank(&self, eye: &Eye) -> f64 {
        match self {
            Self::Line { .. } | Self::Sprite { solid: false, .. } => 0.0,
            _ => -self.points().iter().map(|&point| eye.depth(point)).sum::<f64>() / self.points().len() as f64,
        }
    }
}

pub fn back_to_front(pieces: Vec<Piece>, eye: &Eye) -> Vec<Piece> {
    enum Task {
        Split(Vec<Piece>),
        Draw(Vec<Piece>),
    }
    let tolerance = 1e-7 * eye.near;
    let front = Side { point: eye.position + eye.forward * eye.near, normal: eye.forward };
    let mut tasks = vec![Task::Split(pieces.iter().flat_map(|piece| piece.cut(front)).collect())];
    let (mut ordered, mut work) = (Vec::new(), 0);
    while let Some(task) = tasks.pop() {
        let mut pieces = match task {
            Task::Split(pieces) => pieces,
            Task::Draw(pieces) => {
                ordered.extend(pieces);
                continue;
            }
        };
        work += pieces.len();
        let Some((splitter, side)) = splitter(&pieces, tolerance).filter(|_| work < BUDGET) else {
            pieces.sort_by(|a, b| a.rank(eye).total_cmp(&b.rank(eye)));
            ordered.extend(pieces);
            continue;
        };
        let side = if side.height(eye.position) >= 0.0 { side } else { side.flipped() };
        let (mut far, mut within, mut near) = (Vec::new(), Vec::new(), Vec::new());
        for (index, piece) in pieces.into_iter().enumerate() {
            // The splitter is taken out even if it is not quite flat, so that there is always progress.
            match if index == splitter { Place::Within } else { piece.place(&side, tolerance) } {
                Place::Far => far.push(piece),
                Place::Within => within.push(piece),
                Place::Near => near.push(piece),
                Place::Across => {
                    far.extend(piece.cut(side.flipped()));
                    near.extend(piece.cut(side));
                }
            }
        }
        tasks.extend([Task::Split(near), Task::Draw(within), Task::Split(far)]);
    }
    ordered
}

/// Of a few faces, the one whose plane cuts fewest others, since every cut leaves a faint seam.
fn splitter(pieces: &[Piece], tolerance: f64) -> Option<(usize, Side)> {
    const TRIED: usize = 7;
    let faces = pieces.iter().enumerate().filter_map(|(index, piece)| match piece {
        Piece::Face { points, normal, .. } => Some((index, Side { point: points[0], normal: *normal })),
        _ => None,
    });
    let faces: Vec<_> = faces.collect();
    let cuts = |side: &Side| faces.iter().filter(|(i, _)| pieces[*i].place(side, tolerance) == Place::Across).count();
    faces.iter().step_by(faces.len().div_ceil(TRIED).max(1)).min_by_key(|(_, side)| cuts(side)).copied()
}
