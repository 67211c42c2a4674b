//! Where a handle goes when it is pulled: through the camera, onto its shape, and to a friendly number.

use glam::{DVec2, DVec3};
use kurbo::{Point, Vec2};

use super::error::Refusal;
use super::live::Scene;
use super::log::Manner;
use super::parameter::{Constraint, Control, Parameter, Point as PointControl, Space, snap, tidy};
use super::recipe::Edit;
use crate::figure::{Camera, Grid, Ray, View, round_step};
use crate::geometry::{Plane, Polar, segment_plane};
use crate::script::Value;

/// A pointer over one panel.
#[derive(Clone, Copy)]
pub struct Pointer<'a> {
    pub panel: usize,
    pub camera: &'a Camera,
    pub at: Point,
    /// In 3D, slide over the ground instead of across the view.
    pub level: bool,
}

/// Moves a handle to the pointer, or as far towards it as the figure's requirements allow.
pub fn drag(
    scene: &mut Scene,
    name: &str,
    pointer: Pointer<'_>,
    manner: Manner,
) -> Result<(), Refusal> {
    let Some(here) = scene.parameter(name).and_then(Parameter::position) else {
        return Ok(());
    };
    let refusal = match move_handle(scene, name, pointer, manner) {
        Err(refusal) => refusal,
        Ok(_) => return Ok(()),
    };
    let mut reached = pointer.camera.project(here);
    let mut refused = pointer.camera.pin(pointer.at);
    for _ in 0..6 {
        let at = reached.midpoint(refused);
        *(if move_handle(scene, name, Pointer { at, ..pointer }, manner).is_ok() {
            &mut reached
        } else {
            &mut refused
        }) = at;
    }
    Err(refusal)
}

/// Moves a handle from under the pointer to the next value that lies in `direction` on the page.
pub fn nudge(
    scene: &mut Scene,
    name: &str,
    pointer: Pointer<'_>,
    direction: Vec2,
    manner: Manner,
) -> Result<(), Refusal> {
    for distance in (4..200).step_by(2) {
        if move_handle(
            scene,
            name,
            Pointer {
                at: pointer.at + direction * f64::from(distance),
                ..pointer
            },
            manner,
        )? {
            break;
        }
    }
    Ok(())
}

/// Returns whether the value changed.
fn move_handle(
    scene: &mut Scene,
    name: &str,
    pointer: Pointer<'_>,
    manner: Manner,
) -> Result<bool, Refusal> {
    let (Some(parameter), Some(panel)) = (
        scene.parameter(name),
        scene.figure().panels.get(pointer.panel),
    ) else {
        return Ok(false);
    };
    let is_polar = matches!(
        panel.view,
        View::Unrolled { .. }
            | View::Flat {
                grid: Grid::Polar,
                ..
            }
    );
    let Some(value) = target(parameter, pointer, is_polar) else {
        return Ok(false);
    };
    scene
        .apply(Edit::set([(parameter.name.clone(), value)].into(), manner))
        .map(|()| true)
}

/// The value that the pointer asks for, if that is a new one.
fn target(parameter: &Parameter, pointer: Pointer<'_>, is_polar: bool) -> Option<Value> {
    let Control::Point(PointControl {
        space,
        snap: given_step,
        on,
        from: Some(from),
        ..
    }) = parameter.control
    else {
        return None;
    };
    let camera = pointer.camera;
    let here = parameter.position()?;
    let ray = camera.ray(camera.pin(pointer.at));
    let under = match camera.forward() {
        None => ray.origin.with_z(here.z),
        Some(forward) => {
            let [low, high] = camera.bounds();
            let facing = if space == Space::Flat {
                DVec3::Z
            } else {
                sliding_plane(forward, pointer.level)
            };
            in_space(ray, here, on, facing)?.clamp(low, high)
        }
    };
    let step = given_step.unwrap_or_else(|| {
        round_step(3.0 / camera.scale_at(camera.bounds()[0].midpoint(camera.bounds()[1])))
    });
    let round_about = |center: DVec3, angle_step: f64, distance: &dyn Fn(f64) -> f64| {
        let Polar { r, theta } = Polar::of((under - center).truncate());
        center + DVec2::from_angle(snap(theta, angle_step.to_radians())).extend(0.0) * distance(r)
    };
    let snapped = match on {
        _ if step == 0.0 => under,
        Some(Constraint::Circle { center, radius }) if camera.forward().is_none() => round_about(
            center,
            if radius * camera.scale_at(center) < 170.0 {
                5.0
            } else {
                1.0
            },
            &|_| radius,
        ),
        _ if is_polar => round_about(from, 1.0, &|r| snap(r, step)),
        _ => from + (under - from).map(|part| snap(part, step)),
    };
    let placed = on.map_or(snapped, |shape| shape.nearest(snapped));
    let moved = placed.distance(here) * camera.scale_at(here) > 1e-6;
    moved.then(|| space.value((placed - from).map(tidy)))
}

/// The normal of the plane that a dragged thing slides in: the ground if it is to stay `level`, or else the
/// plane that faces the eye. It is along an axis, so one coordinate stays as it was.
pub fn sliding_plane(forward: DVec3, level: bool) -> DVec3 {
    match forward.abs() {
        facing if level || facing.y > 0.85 => DVec3::Y,
        facing if facing.x > facing.z => DVec3::X,
        _ => DVec3::Z,
    }
}

fn in_space(ray: Ray, here: DVec3, on: Option<Constraint>, facing: DVec3) -> Option<DVec3> {
    let through = |point: DVec3, normal: DVec3| Plane::new(normal, -normal.dot(point));
    let plane = match on {
        Some(Constraint::Plane(plane)) => plane,
        // The plane that holds the line and faces the eye as well as it can.
        Some(Constraint::Segment(a, b) | Constraint::Line(a, b)) => {
            through(a, (b - a).cross(ray.direction).cross(b - a))
        }
        Some(Constraint::Circle { center, radius }) => {
            let nearest = ray.origin + ray.direction * ray.direction.dot(center - ray.origin);
            return Some(
                nearest
                    - ray.direction
                        * (radius * radius - nearest.distance_squared(center))
                            .max(0.0)
                            .sqrt(),
            );
        }
        Some(Constraint::Box(_)) | None => through(here, facing),
    };
    let crossing = segment_plane(ray.origin, ray.origin + ray.direction, plane)
        .ok()?
        .crossing?;
    (crossing.u > 0.0).then_some(crossing.point)
}
