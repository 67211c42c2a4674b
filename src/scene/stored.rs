//! A recipe as it is written down. These types are a stored format, so they change only by gaining a new version.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::action::{AnyAction, Event};
use super::error::Refusal;
use super::inspect::state_hash;
use super::live::{Restored, Scene};
use super::log::{Change, Entry, Manner, Values};
use super::parameter::Point;
use super::pass::Language;
use super::recipe::{Edit, Preset, Recipe};
use super::tick::Tick;
use crate::figure::Orbit;
use crate::script::{Object, Value};

/// A stranger's recipe may list any number of cameras, and each takes a frame to apply.
const MAX_CAMERAS: usize = 16;

#[derive(Debug, thiserror::Error)]
enum Damage {
    #[error("its log is out of order")]
    OutOfOrder,
    #[error("the scene saved in it is damaged")]
    UnknownAction,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredScene {
    /// The figure's code.
    pub source: String,
    start: StoredValues,
    log: Vec<StoredEntry>,
    tick: u64,
    stage: Option<usize>,
    cameras: Vec<StoredCamera>,
    /// What the recipe came to when it was written.
    hash: String,
}

type StoredValues = BTreeMap<Arc<str>, StoredValue>;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
enum StoredValue {
    Number(f64),
    Truth(bool),
    Text(Arc<str>),
    Flat([f64; 2]),
    Spatial([f64; 3]),
    /// Only a figure that has `points` stores one.
    Points(Vec<[f64; 2]>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredEntry {
    Set {
        tick: u64,
        values: StoredValues,
        /// It is only ever true in a figure that has `strikes`, and is otherwise left out.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        gesture: bool,
    },
    Play {
        tick: u64,
        world: usize,
        body: Option<usize>,
        action: StoredAction,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged)]
enum StoredAction {
    /// Such as `"release"`.
    Name(String),
    /// One name with its fields, such as `{"grab": {"to": [1, 2]}}`.
    WithFields(BTreeMap<String, serde_json::Value>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct StoredCamera {
    panel: usize,
    yaw: f64,
    pitch: f64,
    zoom: f64,
    pan: [f64; 3],
}

fn stored<'a>(values: impl Iterator<Item = (&'a Arc<str>, &'a Value)>) -> StoredValues {
    let value = |value: &Value| match value {
        Value::Number(number) => Some(StoredValue::Number(*number)),
        Value::Bool(truth) => Some(StoredValue::Truth(*truth)),
        Value::Text(text) => Some(StoredValue::Text(Arc::clone(text))),
        Value::Vec2(v) => Some(StoredValue::Flat(v.to_array())),
        Value::Vec3(v) => Some(StoredValue::Spatial(v.to_array())),
        _ => Some(StoredValue::Points(
            Point::list_in(value)?.into_iter().map(Into::into).collect(),
        )),
    };
    values
        .filter_map(|(name, it)| Some((Arc::clone(name), value(it)?)))
        .collect()
}

fn restored(values: &StoredValues) -> Values {
    let value = |value: &StoredValue| match value {
        StoredValue::Number(number) => (*number).into(),
        StoredValue::Truth(truth) => (*truth).into(),
        StoredValue::Text(text) => Value::Text(Arc::clone(text)),
        StoredValue::Flat(v) => DVec2::from(*v).into(),
        StoredValue::Spatial(v) => DVec3::from(*v).into(),
        StoredValue::Points(points) => Value::list(points.iter().map(|&it| DVec2::from(it))),
    };
    values
        .iter()
        .map(|(name, it)| (Arc::clone(name), value(it)))
        .collect()
}

impl StoredAction {
    fn of(action: &AnyAction) -> Self {
        let name = action.kind.name.into();
        match action.fields() {
            serde_json::Value::Null => Self::Name(name),
            fields => Self::WithFields([(name, fields)].into()),
        }
    }

    fn action(&self, language: &dyn Language) -> Option<AnyAction> {
        let (name, fields) = match self {
            Self::Name(name) => (name, &serde_json::Value::Null),
            Self::WithFields(named) if named.len() == 1 => named.first_key_value()?,
            Self::WithFields(_) => return None,
        };
        let mut kinds = language.worlds().iter().flat_map(|world| &world.actions);
        let kind = kinds.find(|kind| kind.name == name)?;
        (kind.read)(fields.clone())
    }
}

impl StoredEntry {
    fn of(Entry { tick, change }: &Entry) -> Self {
        let tick = tick.count();
        match change {
            Change::Set(values, manner) => Self::Set {
                gesture: *manner == Manner::Gesture,
                tick,
                values: stored(values.iter().map(|(name, it)| (name, it))),
            },
            Change::Event(Event { target, action }) => Self::Play {
                tick,
                world: target.world,
                body: target.body,
                action: StoredAction::of(action),
            },
        }
    }

    fn entry(&self, language: &dyn Language) -> Result<Entry, Refusal> {
        let (Self::Set { tick, .. } | Self::Play { tick, .. }) = *self;
        let change = match self {
            Self::Set {
                values, gesture, ..
            } => {
                let manner = if *gesture {
                    Manner::Gesture
                } else {
                    Manner::Placed
                };
                Change::Set(restored(values).into_iter().collect(), manner)
            }
            &Self::Play {
                world,
                body,
                ref action,
                ..
            } => {
                let action = action
                    .action(language)
                    .ok_or_else(|| Refusal::because(Damage::UnknownAction))?;
                Change::Event(Event {
                    target: Object { world, body },
                    action,
                })
            }
        };
        let tick = Tick::from_count(tick).map_err(Refusal::because)?;
        Ok(Entry { tick, change })
    }
}

impl StoredScene {
    pub fn of(scene: &Scene) -> Self {
        let Recipe {
            start,
            log,
            tick,
            stage,
            orbits,
        } = scene.recipe();
        let camera = |(&panel, orbit): (&usize, &Orbit)| StoredCamera {
            panel,
            yaw: orbit.yaw,
            pitch: orbit.pitch,
            zoom: orbit.zoom,
            pan: orbit.pan.into(),
        };
        Self {
            source: scene.script().source.clone(),
            start: stored(start.iter()),
            log: log.iter().map(StoredEntry::of).collect(),
            tick: tick.count(),
            stage: *stage,
            cameras: orbits.iter().map(camera).collect(),
            hash: state_hash(scene),
        }
    }

    /// Does to a new scene all that was done to the stored one.
    pub fn replay(&self, scene: &mut Scene) -> Result<(), Refusal> {
        let language = scene.script().language;
        let entries = self.log.iter().map(|entry| entry.entry(language));
        let events = entries.collect::<Result<Vec<_>, _>>()?;
        if !events.is_sorted_by_key(|entry| entry.tick) {
            return Err(Refusal::because(Damage::OutOfOrder));
        }
        let tick = Tick::from_count(self.tick).map_err(Refusal::because)?;
        scene.apply(Edit::Replay(Preset {
            values: restored(&self.start),
            tick: Some(tick),
            events,
        }))
    }

    /// Puts a new scene at the stored moment, seen as it was then.
    pub fn restore(&self, scene: &mut Scene) -> Result<(), Refusal> {
        self.replay(scene)?;
        scene.apply(Edit::Stage(self.stage))?;
        for camera in self.cameras.iter().take(MAX_CAMERAS) {
            let mut orbit = Orbit::new(camera.yaw, camera.pitch).zoomed(camera.zoom);
            orbit.pan = DVec3::from(camera.pan).clamp_length_max(1e100);
            scene.apply(Edit::Orbit {
                panel: camera.panel,
                orbit,
            })?;
        }

        scene.restored = Some(Arc::new(Restored {
            recipe: scene.now.goal(),
            hash: self.hash.clone(),
        }));
        Ok(())
    }

    /// Whether `scene` stands at a stored moment, and has come out otherwise than it did then.
    pub fn has_diverged(scene: &Scene) -> bool {
        let restored = scene.restored.as_ref();
        restored.is_some_and(|it| it.recipe == *scene.recipe() && it.hash != state_hash(scene))
    }
}
