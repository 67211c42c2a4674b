//! Picking a body up by any point, and throwing it.

use glam::{DVec2, DVec3};

use super::world::RigidWorld;
use crate::scene::{Event, Refusal, Scene};
use crate::script::Object;
use crate::worlds::common::offer::{Cursor, Grip, Offer, Surface};
use crate::worlds::common::{
    Desk, Glance, Grab, Hand, Input, Release, Tool, Touch, left_held, worlds_of,
};

/// How far outside a body it can be caught, in points.
const REACH: f64 = 14.0;

#[derive(Default)]
pub struct Carrier {
    is_over_a_body: bool,
    hand: Option<Hand>,
}

/// A body, and its point that is nearest to the pointer.
struct Catch {
    body: Object,
    panel: usize,
    point: DVec2,
}

fn catch(scene: &Scene, touch: Touch<'_>) -> Option<Catch> {
    let panel = touch.panel()?;
    let at = touch.in_panel(panel)?;
    let shown = worlds_of::<RigidWorld>(scene).filter(|(world, _)| scene.shows(*world, panel));
    let bodies = shown.flat_map(|(_, world)| world.bodies().zip(world.engine.bodies()));
    let points = bodies.map(|(object, body)| (object, body.nearest_point(at)));
    let (body, point) =
        points.min_by(|(_, a), (_, b)| a.distance(at).total_cmp(&b.distance(at)))?;
    let reach = REACH / touch.cameras[panel].scale_at(DVec3::ZERO);
    (point.distance(at) <= reach).then_some(Catch { body, panel, point })
}

impl Tool for Carrier {
    fn offer(&self, Glance { scene, .. }: Glance<'_>) -> Option<Offer> {
        worlds_of::<RigidWorld>(scene).find(|(_, world)| !world.engine.bodies().is_empty())?;
        Some(Offer {
            surface: Some(Surface {
                name: "Bodies",
                grip: Grip::Pull,
                cursor: self.is_over_a_body.then_some(Cursor::Grab),
                is_holding: self.hand.is_some(),
                takes_finger: false,
            }),
            ..Offer::default()
        })
    }

    fn respond(&mut self, input: Input<'_>, desk: &mut dyn Desk) -> Result<(), Refusal> {
        match input {
            Input::Hover(touch) => {
                self.is_over_a_body = touch.and_then(|it| catch(desk.scene(), it)).is_some();
            }
            Input::Press(touch) if let Some(catch) = catch(desk.scene(), touch) => {
                self.hand = Some(Hand::on(catch.body, catch.panel));
                let to = catch.point.into();
                desk.play(Event::new(catch.body, Grab { to }))?;
            }
            Input::Drag(touch) if let Some(hand) = &mut self.hand => hand.follow(touch, desk)?,
            Input::Release if let Some(hand) = self.hand.take() => hand.let_go(desk)?,
            Input::Frame(_) if self.hand.is_none() && desk.glance().is_playing => {
                if let Some(body) = left_held::<RigidWorld>(desk.scene()) {
                    desk.play(Event::new(body, Release))?;
                }
            }
            _ => {}
        }
        Ok(())
    }
}
