//! The shortcuts that tutorials take on a round planet, faults and all.
//!
//! Do not use these in a game.

use super::ground::{Ground, TOUCHING};
use super::{Contacts, Planet, PolarBox, Walker, controller};
use crate::geometry::angular_width;

/// The most tiles that a walker is pushed out of in a step. Near the pole it can overlap thousands.
const MAX_TILES: usize = 64;

/// How a walker that has stepped into a tile is pushed out of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Resolver {
    /// Along whichever axis it is moving faster. Walking, it sinks into the floor. Falling, it
    /// jitters down a wall.
    VelocityAxis,
    /// Along the smaller overlap, with radians compared to metres. The angle nearly always looks
    /// smaller, so a hard landing is thrown sideways and ends underground.
    SmallerOverlap,
    /// Along the smaller overlap, with both in metres. It catches on the joints between tiles, and
    /// sinks into a shaft that is too narrow for it.
    SmallerArc,
}

/// Which shortcuts to take. The default takes none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Shortcuts {
    /// Nothing stops r at the core. It goes negative, where it is drawn on the far side but meets
    /// no tile.
    pub no_core: bool,
    /// θ and the columns are plain numbers, so the ground ends at the seam.
    pub no_wrap: bool,
    /// The hitbox keeps the angle that it would have at this r.
    pub width_fixed_at: Option<f64>,
    /// Steps without looking and then pushes out, instead of sweeping.
    pub resolver: Option<Resolver>,
}

impl Shortcuts {
    /// The ground as a walker meets it with these shortcuts.
    fn apply_to<'a>(&self, mut ground: Ground<'a>, walker: &Walker) -> Ground<'a> {
        if self.no_core {
            ground.core = None;
        }
        if self.no_wrap {
            ground.wraps = false;
        }
        if let Some(r) = self.width_fixed_at
            && let Ok(angle) = angular_width(walker.size.x, r)
        {
            ground.fixed_half_angle = Some(angle / 2.0);
        }
        ground
    }

    /// [`Planet::hitbox`], as these shortcuts have it.
    pub fn hitbox(&self, planet: &Planet, walker: &Walker) -> PolarBox {
        self.apply_to(planet.ground(), walker).hitbox(walker)
    }

    /// [`Planet::step`], with these shortcuts.
    pub fn step(&self, planet: &mut Planet) {
        for walker in &mut planet.walkers {
            let correct = Ground::new(&planet.settings, &planet.rings);
            let ground = self.apply_to(correct, walker);
            match self.resolver {
                Some(resolver) => step_and_push_out(&ground, walker, resolver),
                None => controller::step(&ground, walker),
            }
        }
        planet.steps += 1;
    }
}

/// The shorter shift that takes one interval out of another, if they overlap.
fn way_out([low, high]: [f64; 2], [fixed_low, fixed_high]: [f64; 2]) -> Option<f64> {
    let up = fixed_high - low;
    let down = high - fixed_low;
    if up.min(down) <= TOUCHING {
        None
    } else if up <= down {
        Some(up)
    } else {
        Some(-down)
    }
}

fn step_and_push_out(ground: &Ground<'_>, walker: &mut Walker, resolver: Resolver) {
    // A semi-implicit Euler step, with no look at the tiles.
    let dt = ground.settings.dt;
    walker.contacts = Contacts::default();
    walker.climb -= ground.settings.gravity * dt;
    walker.theta += controller::stride(walker, dt);
    walker.r += walker.climb * dt;
    let is_mostly_walking = walker.walk.abs() > walker.climb.abs();
    if let Some(core) = ground.core
        && walker.r <= core
    {
        walker.r = core;
        walker.climb = 0.0;
        walker.contacts.floor = true;
    }

    for tile in ground.tiles_across(walker, ground.rings_of(walker), MAX_TILES) {
        // An earlier push may have cleared this tile as well.
        let hitbox = ground.hitbox(walker);
        let Some(aside) = way_out(hitbox.theta, tile.bounds.theta) else {
            continue;
        };
        let Some(up) = way_out(hitbox.r, tile.bounds.r) else {
            continue;
        };
        match resolver {
            Resolver::VelocityAxis if is_mostly_walking => {
                // If it is walking the way out, it takes itself to be leaving this tile already.
                let is_leaving = aside * walker.walk > 0.0;
                if !is_leaving {
                    push_aside(walker, aside);
                }
            }
            Resolver::VelocityAxis => {
                // Along the velocity, the way out is back the way it came.
                let back = (-walker.climb * dt).clamp(-up.abs(), up.abs());
                push_up(ground, walker, back);
            }
            // The fault: `aside` is in radians, and `up` is in metres.
            Resolver::SmallerOverlap if aside.abs() < up.abs() => push_aside(walker, aside),
            Resolver::SmallerArc if (aside * walker.r).abs() < up.abs() => {
                push_aside(walker, aside)
            }
            Resolver::SmallerOverlap | Resolver::SmallerArc => push_up(ground, walker, up),
        }
    }
    walker.theta = ground.wrapped(walker.theta);
}

fn push_aside(walker: &mut Walker, angle: f64) {
    walker.theta += angle;
    walker.contacts.wall = true;
}

/// A negative `height` pushes it down from a ceiling.
fn push_up(ground: &Ground<'_>, walker: &mut Walker, height: f64) {
    walker.r += height;
    if let Some(core) = ground.core {
        walker.r = walker.r.max(core);
    }
    walker.climb = 0.0;
    walker.contacts.floor |= height > 0.0;
    walker.contacts.ceiling |= height < 0.0;
}
