//! Looks among a figure's parameters for a case that meets its `breaks` condition, trying round numbers first.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::effect::Effect;
use super::live::Scene;
use super::log::Values;
use super::parameter::{Constraint, Control, Parameter, snap, tidy};
use super::random::random;
use super::recipe::Preset;
use super::timeline::Timeline;
use crate::figure::{Grid, View, round_step};
use crate::geometry::Polar;
use crate::script::Value;

/// Each round tries this many cases, and each has finer numbers than the last.
const TRIALS: u32 = 300;
/// For each round: the steps across a view or a slider, and the step of an angle in degrees.
const ROUNDS: [(f64, f64, f64); 5] = [
    (14.0, 5.0, 45.0),
    (28.0, 10.0, 15.0),
    (60.0, 20.0, 5.0),
    (130.0, 50.0, 5.0),
    (260.0, 200.0, 1.0),
];
/// The most work that a whole search may do, in the language's units.
const BUDGET: u64 = 200_000_000;

pub enum Finding {
    NotYet,
    Found(Preset),
    Nothing,
}

/// A search that can be taken a trial at a time. The same seed finds the same case.
pub struct Search {
    seed: f64,
    trials: u32,
    draws: u32,
    spent: u64,
}

/// The corners of the box in which a handle can be well seen, and whether its numbers are polar.
fn room(scene: &Scene, name: &str) -> Option<([DVec3; 2], bool)> {
    let panel = scene
        .figure()
        .panels
        .iter()
        .find(|panel| panel.handles.iter().any(|handle| *handle.name == *name))?;
    let ([low, high], is_polar) = match panel.view {
        View::Flat { x, y, grid, .. } => (
            [
                DVec3::new(x.low, y.low, 0.0),
                DVec3::new(x.high, y.high, 0.0),
            ],
            grid == Grid::Polar,
        ),
        View::Unrolled { r, .. } => (
            [-1.0, 1.0].map(|sign| DVec2::splat(sign * r.high).extend(0.0)),
            true,
        ),
        View::Space { low, high, .. } => ([low, high], false),
    };
    Some(([low.lerp(high, 0.08), high.lerp(low, 0.08)], is_polar))
}

impl Search {
    pub fn new(seed: u32) -> Self {
        Self {
            seed: seed.into(),
            trials: 0,
            draws: 0,
            spent: 0,
        }
    }

    fn draw(&mut self) -> f64 {
        self.draws += 1;
        random(self.seed * 1e7 + f64::from(self.draws))
    }

    /// A value for the parameter in the current round.
    fn propose(&mut self, parameter: &Parameter, scene: &Scene) -> Option<Value> {
        let (across_view, along_slider, degrees) = ROUNDS[(self.trials / TRIALS) as usize];
        Some(match &parameter.control {
            // Each of its points is tried by itself.
            Control::Points => return None,
            Control::Toggle | Control::Button(_) => (self.draw() < 0.5).into(),
            Control::Choice(options) => {
                Value::Text(options[(self.draw() * options.len() as f64) as usize].clone())
            }
            Control::Slider(slider) => {
                let step = if slider.is_angle() {
                    degrees.to_radians()
                } else {
                    round_step(slider.range.length() / along_slider)
                };
                slider
                    .snapped(snap(slider.range.at(self.draw()), step))
                    .into()
            }
            Control::Point(point) => {
                let ([low, high], is_polar) = room(scene, &parameter.name)?;
                let from = point.from?;
                let step = round_step((high - low).max_element() / across_view);
                // Quarters are rounder than fifths, and a handle's own snap is as fine as the reader can go.
                let step = (if (step / 0.2 - 1.0).abs() < 1e-9 {
                    0.25
                } else {
                    step
                })
                .max(point.snap.unwrap_or(0.0));
                let at = low + (high - low) * DVec3::new(self.draw(), self.draw(), self.draw());
                let round_about = |center: DVec3, radius: Option<f64>| {
                    let Polar { r, theta } = Polar::of((at - center).truncate());
                    center
                        + Polar::new(
                            radius.unwrap_or(snap(r, step)),
                            snap(theta, degrees.to_radians()),
                        )
                        .to_cartesian()
                        .extend(0.0)
                };
                let at = match point.on {
                    Some(Constraint::Circle { center, radius }) if low.z == high.z => {
                        round_about(center, Some(radius))
                    }
                    _ if is_polar => round_about(from, None),
                    _ => from + (at - from).map(|part| snap(part, step)),
                };
                point
                    .space
                    .value((point.on.map_or(at, |shape| shape.nearest(at)) - from).map(tidy))
            }
        })
    }

    /// Makes one more trial.
    pub fn advance(&mut self, scene: &Scene) -> Finding {
        let (Some(breaks), true) = (
            &scene.assembly.breaks,
            self.trials < TRIALS * ROUNDS.len() as u32 && self.spent < BUDGET,
        ) else {
            return Finding::Nothing;
        };
        let is_varied = |it: &&Parameter| match &breaks.vary {
            Some(names) => names.contains(&it.name),
            None => matches!(it.control, Control::Point(_) | Control::Slider(_)),
        };
        let mut varied: Vec<&Parameter> = scene.parameters().iter().filter(is_varied).collect();
        // A round starts by changing one thing at a time, which is easier to follow.
        let count = 1 + (self.trials % TRIALS) as usize * varied.len() / TRIALS as usize;
        let mut values: Values = scene.now.timeline.setup.values.clone();
        let mut is_new = false;
        for _ in 0..count.min(varied.len()) {
            let parameter = varied.swap_remove((self.draw() * varied.len() as f64) as usize);
            let proposed = self
                .propose(parameter, scene)
                .filter(|value| *value != parameter.value);
            is_new |= proposed.is_some();
            values.extend(proposed.map(|value| (Arc::clone(&parameter.name), value)));
        }
        self.trials += 1;
        let tick = scene.clock().end().unwrap_or(scene.tick());
        match is_new.then(|| Timeline::trial(&scene.opening.script, values.clone(), tick)) {
            Some(Ok((effects, work))) => {
                self.spent += work;
                if is_a_case(&effects, scene) {
                    Finding::Found(Preset {
                        values,
                        tick: Some(tick),
                        events: Vec::new(),
                    })
                } else {
                    Finding::NotYet
                }
            }
            // A figure that fails may have used its whole budget to do so.
            Some(Err(_)) => {
                self.spent += BUDGET / 50;
                Finding::NotYet
            }
            None => Finding::NotYet,
        }
    }

    pub fn finish(mut self, scene: &Scene) -> Option<Preset> {
        loop {
            match self.advance(scene) {
                Finding::NotYet => {}
                Finding::Found(preset) => return Some(preset),
                Finding::Nothing => return None,
            }
        }
    }
}

/// Whether a trial breaks it, keeps every requirement, and leaves each handle that it moved in view and clear of the rest.
fn is_a_case(effects: &[Effect], scene: &Scene) -> bool {
    let handles = effects.iter().filter_map(|effect| match effect {
        Effect::Parameter(parameter) => Some((&parameter.name, parameter.position()?)),
        _ => None,
    });
    let is_clear = |(name, at): (&Arc<str>, DVec3)| {
        let has_stayed = scene.parameter(name).and_then(Parameter::position) == Some(at);
        let Some(([low, high], _)) = room(scene, name).filter(|_| !has_stayed) else {
            return true;
        };
        let near = 0.02 * low.distance(high);
        at.clamp(low, high).distance(at) < near
            && handles
                .clone()
                .all(|(other, there)| other == name || there.distance(at) > near)
    };
    effects
        .iter()
        .any(|effect| matches!(effect, Effect::Breaks(breaks) if breaks.holds))
        && !effects
            .iter()
            .any(|effect| matches!(effect, Effect::Unmet(_)))
        && handles.clone().all(is_clear)
}
