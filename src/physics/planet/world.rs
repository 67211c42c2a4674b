//! The planet itself: its tiles, its walkers, and what can be done to them.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::error::{LARGEST, require, require_speed};
use super::ground::{Ground, TOUCHING};
use super::tiles::Rings;
use super::{Contacts, PlanetError, PolarBox, Settings, Tile, Walker, controller};
use crate::geometry::wrap_angle;

/// How far below a new walker to feel for the ground, in metres: just more than counts as touching.
const GROUND_PROBE: f64 = 4.0 * TOUCHING;

/// A round world of tiles, with walkers who pass through one another. A clone goes on exactly as
/// the original does.
#[derive(Clone, Debug)]
pub struct Planet {
    pub(super) settings: Settings,
    /// Clones share the tiles until one of them builds or digs.
    pub(super) rings: Arc<Rings>,
    pub(super) walkers: Vec<Walker>,
    pub(super) steps: u64,
}

impl Planet {
    /// A bare core at time zero.
    pub fn new(settings: Settings) -> Result<Self, PlanetError> {
        settings.check()?;
        Ok(Self {
            settings,
            rings: Arc::default(),
            walkers: Vec::new(),
            steps: 0,
        })
    }

    /// Its grid, gravity and step.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Changes gravity from now on.
    pub fn set_gravity(&mut self, gravity: f64) -> Result<(), PlanetError> {
        let settings = Settings {
            gravity,
            ..self.settings
        };
        settings.check()?;
        self.settings = settings;
        Ok(())
    }

    /// In seconds.
    pub fn time(&self) -> f64 {
        self.steps as f64 * self.settings.dt
    }

    pub(super) fn ground(&self) -> Ground<'_> {
        Ground::new(&self.settings, &self.rings)
    }

    /// The solid tiles, ring by ring from the core.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.rings
            .iter()
            .flat_map(|(&ring, solid)| solid.iter().map(move |&column| Tile::new(column, ring)))
    }

    /// Whether there is a tile here.
    pub fn is_solid(&self, tile: Tile) -> bool {
        self.rings
            .get(&tile.ring)
            .is_some_and(|solid| solid.contains(&tile.column))
    }

    /// Makes a tile solid, unless a walker is in the way.
    pub fn build(&mut self, tile: Tile) -> Result<(), PlanetError> {
        require(
            tile.column < self.settings.columns,
            "column",
            "less than the number of columns",
        )?;
        let [_, top] = self.settings.bounds(tile).r;
        require(
            top <= LARGEST,
            "ring",
            "within a million metres of the centre",
        )?;
        if self.has_walker_in(tile) {
            return Err(PlanetError::InsideTile(tile));
        }
        let rings = Arc::make_mut(&mut self.rings);
        rings.entry(tile.ring).or_default().insert(tile.column);
        Ok(())
    }

    fn has_walker_in(&self, tile: Tile) -> bool {
        if self.walkers.is_empty() {
            return false;
        }
        // Ask the usual question of a planet that has only this tile.
        let rings = Rings::from([(tile.ring, BTreeSet::from([tile.column]))]);
        let ground = Ground::new(&self.settings, &rings);
        self.walkers
            .iter()
            .any(|walker| ground.overlapped_tile(walker).is_some())
    }

    /// Removes a tile, and returns whether there was one.
    pub fn dig(&mut self, tile: Tile) -> bool {
        if !self.is_solid(tile) {
            return false;
        }
        let rings = Arc::make_mut(&mut self.rings);
        let solid = rings.entry(tile.ring).or_default();
        solid.remove(&tile.column);
        if solid.is_empty() {
            rings.remove(&tile.ring);
        }
        true
    }

    /// In the order in which they were added.
    pub fn walkers(&self) -> &[Walker] {
        &self.walkers
    }

    /// Returns the walker's index. It must be clear of the tiles and the core.
    pub fn add_walker(&mut self, walker: Walker) -> Result<usize, PlanetError> {
        self.walkers.push(self.admitted(walker)?);
        Ok(self.walkers.len() - 1)
    }

    /// Replaces a walker that there is, on the same terms.
    pub(crate) fn set_walker(&mut self, index: usize, walker: Walker) -> Result<(), PlanetError> {
        self.walkers[index] = self.admitted(walker)?;
        Ok(())
    }

    fn admitted(&self, walker: Walker) -> Result<Walker, PlanetError> {
        walker.check(&self.settings)?;
        let mut walker = Walker {
            theta: wrap_angle(walker.theta),
            contacts: Contacts::default(),
            ..walker
        };
        if walker.r < self.settings.core - TOUCHING {
            return Err(PlanetError::InsideCore);
        }
        if let Some(tile) = self.overlapped_tile(&walker) {
            return Err(PlanetError::InsideTile(tile));
        }
        if walker.climb <= 0.0 {
            // Trying a short fall tells whether it can jump from the start.
            let mut trial = walker;
            controller::sweep_down(&self.ground(), &mut trial, walker.r - GROUND_PROBE);
            walker.contacts = Contacts {
                wall: false,
                ..trial.contacts
            };
        }
        Ok(walker)
    }

    /// The box that stands for a walker of this size and place when it meets tiles.
    pub fn hitbox(&self, walker: &Walker) -> PolarBox {
        self.ground().hitbox(walker)
    }

    /// A tile that a walker of this size and place overlaps. Only a shortcut ever leaves one so.
    pub(crate) fn overlapped_tile(&self, walker: &Walker) -> Option<Tile> {
        self.ground().overlapped_tile(walker)
    }

    /// Sets a walker's anticlockwise speed in m/s, which it keeps until it is set again.
    pub fn walk(&mut self, walker: usize, speed: f64) -> Result<(), PlanetError> {
        require_speed(speed, "speed")?;
        self.walker_mut(walker)?.walk = speed;
        Ok(())
    }

    fn walker_mut(&mut self, index: usize) -> Result<&mut Walker, PlanetError> {
        self.walkers.get_mut(index).ok_or(PlanetError::NoSuchWalker)
    }

    /// Sends a walker upwards at `speed` if it is grounded, and returns whether it was.
    pub fn jump(&mut self, walker: usize, speed: f64) -> Result<bool, PlanetError> {
        require(
            (0.0..=LARGEST).contains(&speed),
            "speed",
            "from 0 to a million",
        )?;
        let walker = self.walker_mut(walker)?;
        if !walker.is_grounded() {
            return Ok(false);
        }
        walker.climb = speed;
        // It has left the ground, so it cannot jump again before the next step.
        walker.contacts = Contacts::default();
        Ok(true)
    }

    /// Moves every walker on by `dt`.
    pub fn step(&mut self) {
        let ground = Ground::new(&self.settings, &self.rings);
        for walker in &mut self.walkers {
            controller::step(&ground, walker);
        }
        self.steps += 1;
    }
}
