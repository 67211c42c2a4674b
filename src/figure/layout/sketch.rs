//! Drawing in world coordinates, through any of the three cameras.
//!
//! In a flat or unrolled view, everything goes straight to the pen. In a 3D view it waits as a [`Primitive`] until
//! [`Sketch::flush`] draws it all from back to front.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::DVec3;
use kurbo::{BezPath, Circle, Point, Shape as _};

use super::depth::back_to_front;
use super::occupancy::Occupancy;
use super::outline::{grown, ring};
use super::pen::{GLOW_OPACITY, LineStyle, Pen};
use super::primitive::{Paint, Primitive};
use crate::figure::camera::Lens;
use crate::figure::clip::{self, Side};
use crate::figure::{Camera, Color, Item, Palette};

/// The unit vector towards the light: high, and a little to the left and the front.
const LIGHT: DVec3 = DVec3::new(-0.3, 0.85, 0.433);
/// What a face's colour is mixed with as it turns from the light.
const DARK: Color = Color::hex(0x0a0e1c);
/// How much of `DARK` a see-through face has when it is edge on to the light.
const SHEET_SHADING: f64 = 0.26;
/// The same for an opaque face.
const SOLID_SHADING: f64 = 0.38;
/// The most that 1 − cos θ counts for, so that an underside keeps some of its colour.
const MAX_TURN_FROM_LIGHT: f64 = 1.4;

/// A disc of a fixed size on the page.
#[derive(Clone, Copy)]
pub struct Dot {
    /// In points.
    pub radius: f64,
    pub color: Color,
    pub glows: bool,
    pub is_hollow: bool,
}

pub struct Sketch {
    pub has_grid: bool,
    pub camera: Camera,
    pub palette: &'static Palette,
    pub pen: Pen,
    /// What the labels will have to keep clear of.
    pub occupancy: Occupancy,
    /// In a 3D view, what waits to be put in order. Shadows skip the queue, since the ground is behind everything.
    primitives: Vec<Primitive>,
    /// All the shadows that merge, as one path.
    merged_shadows: BezPath,
}

impl Sketch {
    pub fn new(camera: Camera, palette: &'static Palette) -> Self {
        Self {
            has_grid: true,
            camera,
            palette,
            pen: Pen::new(camera.frame),
            occupancy: Occupancy::new(camera.frame),
            primitives: Vec::new(),
            merged_shadows: BezPath::new(),
        }
    }

    pub fn is_3d(&self) -> bool {
        matches!(self.camera.lens, Lens::Space { .. })
    }

    pub fn is_unrolled(&self) -> bool {
        matches!(self.camera.lens, Lens::Unrolled { .. })
    }

    pub fn project(&self, points: &[DVec3]) -> Vec<Point> {
        points
            .iter()
            .map(|&point| self.camera.project(point))
            .collect()
    }

    /// A line's unbroken runs on the page. Unrolling bends straight lines, and breaks them at the seam.
    pub fn project_line(&self, points: &[DVec3]) -> Vec<Vec<Point>> {
        let Lens::Unrolled { theta, .. } = self.camera.lens else {
            return vec![self.project(points)];
        };
        let on_page = self.project(&subdivided(points));
        // Neighbours that land a quarter of a turn apart are on opposite sides of the seam.
        let quarter_turn = self.camera.frame.width() * FRAC_PI_2 / theta.length();
        let runs = on_page.chunk_by(|a, b| (a.x - b.x).abs() < quarter_turn);
        runs.map(<[Point]>::to_vec).collect()
    }

    pub fn line(&mut self, points: &[DVec3], style: LineStyle) {
        for run in self.project_line(points) {
            self.occupancy.add_line(&run);
            if !self.is_3d() {
                self.pen.line(&run, style);
            }
        }
        if self.is_3d() {
            let points = points.to_vec();
            self.queue(Primitive::Line { points, style });
        }
    }

    /// A line through `points` and back to the first.
    pub fn outline(&mut self, points: &[DVec3], style: LineStyle) {
        self.line(&ring(points), style);
    }

    /// A filled polygon, which looks the same from both sides.
    pub fn face(&mut self, points: &[DVec3], color: Color) {
        if !self.is_3d() {
            // An area that the seam cuts through has no single outline, and is left unfilled.
            if let [outline] = self.project_line(&ring(points)).as_slice() {
                self.pen.area(outline, color);
            }
            return;
        }
        let Some(normal) = normal_of(points) else {
            return;
        };
        // Lambert's cosine law: a face catches light in proportion to cos θ, the normal's dot product with the light.
        let turn_from_light = 1.0 - normal.dot(LIGHT).abs();
        let shaded = color.mix(DARK, SHEET_SHADING * turn_from_light);
        self.queue_face(points, normal, shaded);
    }

    /// A face of a closed solid, which can only be seen from the side on which it runs anticlockwise.
    pub fn opaque_face(&mut self, points: &[DVec3], color: Color) {
        let Some(normal) = normal_of(points) else {
            return;
        };
        let turn_from_light = (1.0 - normal.dot(LIGHT)).min(MAX_TURN_FROM_LIGHT);
        let shaded = color.mix(DARK, SOLID_SHADING * turn_from_light);

        // Back-face culling: the rest of the solid hides a face that is turned away. A flat view looks from +z.
        if let Some(eye) = self.camera.eye() {
            if normal.dot(eye.position - points[0]) > 0.0 {
                self.queue_face(points, normal, shaded);
            }
        } else if normal.z > 0.0 {
            self.face(points, shaded);
        }
    }

    /// The only way into the queue. Clipping can leave a line or a face with no points, as it does a
    /// plane that misses the view's box. That has nothing to draw, and no depth to be ordered by.
    fn queue(&mut self, primitive: Primitive) {
        if !primitive.points().is_empty() {
            self.primitives.push(primitive);
        }
    }

    fn queue_face(&mut self, points: &[DVec3], normal: DVec3, color: Color) {
        self.queue(Primitive::Face {
            points: points.to_vec(),
            normal,
            paint: Paint::Color(color),
        });
    }

    /// Whether something that reaches `reach` points from `at` could show in the frame.
    fn could_show(&self, at: DVec3, reach: f64) -> bool {
        let frame = self.camera.frame.inflate(reach, reach);
        frame.contains(self.camera.project(at))
    }

    /// Artwork on the page that reaches `reach` points from `at`. It is hidden, or not, as that one point is.
    pub fn sprite(&mut self, at: DVec3, reach: f64, items: Vec<Item>) {
        if !self.could_show(at, reach) {
            return;
        }
        if self.is_3d() {
            self.queue(Primitive::Sprite { at, items });
        } else {
            self.pen.items.extend(items);
        }
    }

    /// The same, but it is a square card that faces the eye, and whatever passes through it hides a part of it.
    pub fn billboard(&mut self, at: DVec3, reach: f64, items: Vec<Item>) {
        if !self.could_show(at, reach) {
            return;
        }
        let Some(eye) = self.camera.eye() else {
            self.pen.items.extend(items);
            return;
        };
        // From the middle of the card to its sides, in metres.
        let scale = self.camera.scale_at(at);
        let right = eye.right * reach / scale;
        let up = eye.up * reach / scale;
        self.queue(Primitive::Face {
            points: vec![
                at - right - up,
                at + right - up,
                at + right + up,
                at - right + up,
            ],
            normal: -eye.forward,
            paint: Paint::Billboard {
                items: items.into(),
                is_cut: false,
            },
        });
    }

    pub fn dot(&mut self, at: DVec3, dot: Dot) {
        /// How far a glow reaches beyond the dot, in points.
        const GLOW_REACH: f64 = 6.0;
        /// The thickness of a hollow dot's ring, in points.
        const RING_WIDTH: f64 = 1.5;
        let center = self.camera.project(at);
        let disc = |radius, color| Item::fill(Circle::new(center, radius), color);
        let mut items = Vec::new();
        if dot.glows {
            items.push(disc(dot.radius + GLOW_REACH, dot.color.faded(GLOW_OPACITY)));
        }
        items.push(disc(dot.radius, dot.color));
        if dot.is_hollow {
            items.push(disc(dot.radius - RING_WIDTH, self.palette.paper));
        }
        self.occupancy.add_dot(center, dot.radius);
        self.sprite(at, dot.radius + GLOW_REACH, items);
    }

    /// Draws whatever was waiting for its place in the depth order.
    pub fn flush(&mut self) {
        /// Merged shadows never pile up, so they are this many times as dark as one that does.
        const MERGED_SHADOW_STRENGTH: f64 = 1.3;
        let Some(eye) = self.camera.eye() else { return };
        let shadows = std::mem::take(&mut self.merged_shadows);
        let shade = self.palette.shadow.faded(MERGED_SHADOW_STRENGTH);
        self.pen.items.push(Item::Fill(shadows, shade));

        let primitives = std::mem::take(&mut self.primitives);
        for primitive in back_to_front(primitives, &self.camera, &eye) {
            match primitive {
                Primitive::Face { points, paint, .. } => self.paint_face(&points, paint),
                Primitive::Line { points, style } => self.pen.line(&self.project(&points), style),
                Primitive::Sprite { items, .. } => self.pen.items.extend(items),
            }
        }
    }

    fn paint_face(&mut self, points: &[DVec3], paint: Paint) {
        match paint {
            Paint::Color(color) => {
                let mut outline = self.project(points);
                // Growing hides the seams between faces, but see-through ones would be darker where they overlap.
                if color.alpha() == u8::MAX {
                    outline = grown(&outline);
                }
                self.pen.area(&outline, color);
            }
            Paint::Billboard { items, is_cut } if !is_cut => {
                self.pen.items.extend_from_slice(&items)
            }
            Paint::Billboard { items, .. } => {
                // This part of the card is a window on the artwork.
                let outline = grown(&self.project(points));
                if let Some(window) = self.pen.clipped_polygon(&outline) {
                    self.pen.items.push(Item::ClipTo(window));
                    self.pen.items.extend_from_slice(&items);
                    self.pen.items.push(Item::Unclip);
                }
            }
        }
    }
}

// Shadows, which only a 3D view has. The sun is straight overhead, so a shadow shows where something is on the ground.
impl Sketch {
    pub fn shadow(&mut self, points: &[DVec3]) {
        let outline = self.project_shadow(points);
        self.pen.area(&outline, self.palette.shadow);
    }

    /// The same, but no darker where it falls on another merged shadow.
    pub fn merged_shadow(&mut self, points: &[DVec3]) {
        let outline = self.project_shadow(points);
        let Some(mut path) = self.pen.clipped_polygon(&outline) else {
            return;
        };
        // Under the nonzero winding rule, outlines that run opposite ways would cancel where they overlap.
        if path.area() < 0.0 {
            path = path.reverse_subpaths();
        }
        self.merged_shadows.extend(path);
    }

    pub fn round_shadow(&mut self, center: DVec3, radius: f64) {
        /// Enough for something so faint to look round.
        const CORNERS: u32 = 32;
        if !self.is_3d() {
            return;
        }
        let mut rim = Vec::with_capacity(CORNERS as usize);
        for corner in 0..CORNERS {
            let (sin, cos) = libm::sincos(f64::from(corner) * TAU / f64::from(CORNERS));
            rim.push(center + DVec3::new(cos, 0.0, sin) * radius);
        }
        self.shadow(&rim);
    }

    /// A faint line down to a shadow, which shows where a floating point is.
    pub fn plumb_line(&mut self, at: DVec3) {
        /// Both in points.
        const SHADOW_RADIUS: f64 = 9.0;
        const WIDTH: f64 = 0.9;
        if !self.is_3d() {
            return;
        }
        self.round_shadow(at, SHADOW_RADIUS / self.camera.scale_at(at));
        let [low, _] = self.camera.bounds();
        // It is queued directly, since it is too faint for a label to have to avoid.
        self.queue(Primitive::Line {
            points: vec![at, at.with_y(low.y)],
            style: LineStyle::dashed(self.palette.axis, WIDTH),
        });
    }

    /// The outline on the page of a polygon's shadow.
    fn project_shadow(&self, points: &[DVec3]) -> Vec<Point> {
        let Some(eye) = self.camera.eye() else {
            return Vec::new();
        };
        // The ground is the floor of the view's box, and the shadow stops at its edges.
        let [low, high] = self.camera.bounds();
        let ground = Side::of_box([low, high.with_y(low.y)]);
        let flattened: Vec<DVec3> = points.iter().map(|point| point.with_y(low.y)).collect();
        let on_ground = clip::polygon(&flattened, &ground);
        let in_view = clip::half(&on_ground, &eye.front());
        self.project(&in_view)
    }
}

/// The line with more points along it, so that it can bend.
fn subdivided(points: &[DVec3]) -> Vec<DVec3> {
    /// About how many points a bent line needs to look smooth.
    const POINTS: usize = 96;
    let steps = (POINTS / points.len().max(1)).max(1);
    let mut fine = Vec::new();
    for &[start, end] in points.array_windows() {
        for step in 0..steps {
            fine.push(start.lerp(end, step as f64 / steps as f64));
        }
    }
    if let Some(&last) = points.last() {
        fine.push(last);
    }
    fine
}

/// The unit normal of a polygon, unless it has no area.
fn normal_of(points: &[DVec3]) -> Option<DVec3> {
    // Add up a fan of triangles from the first corner. Any one of them alone might have no area, or face backwards.
    let mut area_vector = DVec3::ZERO;
    for &[a, b] in points.array_windows() {
        area_vector += (a - points[0]).cross(b - points[0]);
    }
    area_vector.try_normalize()
}
