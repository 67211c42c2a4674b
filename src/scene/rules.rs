//! How a figure's state acts back on its worlds: the rules of a game, and obstacles that follow the clock.
//!
//! Just before each step, the statements that hold such calls are run again, and give *orders*. Orders
//! follow from the run, so they are not logged.

use super::moment::Moment;
use super::order::{Asked, Order, Samples};
use super::script::Script;
use super::setup::Setup;
use super::tick::Tick;
use crate::script::Fault;

/// When a step is sampled, as shares of it. The ends are just inside it, so that a change of speed
/// between two steps belongs to neither.
const SAMPLED_AT: [f64; 3] = [Samples::INSET, 0.5, 1.0 - Samples::INSET];

/// Carries out the orders for the beat that ends at `next`. Returns roughly how much work that was.
pub fn obey(setup: &Setup, script: &Script, moment: &mut Moment, next: Tick) -> Result<u64, Fault> {
    let mut work = 0;
    if setup.build.rules > 0 || setup.build.dictates {
        for order in setup.orders(script, moment, Asked::Rules, &mut work)? {
            match order {
                Order::Rule {
                    index,
                    holds,
                    events,
                } => {
                    moment.rules[index].note(holds);
                    events.iter().for_each(|event| moment.apply(event));
                }
                Order::Dictate { world, step } => moment.worlds[world].take_dictation(&step),
                Order::Steer { .. } => {}
            }
        }
    }
    for &world in &setup.build.steered_worlds {
        let dt = moment.worlds[world].dt();
        let steps = moment.worlds[world].steps();
        if steps >= next.steps(dt) {
            continue; // Its steps are longer than a beat, and it takes none in this one.
        }
        let mut ask = |share: f64| {
            let time = (steps as f64 + share) * dt;
            setup.orders(script, moment, Asked::Steering { world, time }, &mut work)
        };
        let [first, middle, last] = SAMPLED_AT.map(&mut ask);
        for orders in first?.into_iter().zip(middle?).zip(last?) {
            if let (
                (
                    Order::Steer {
                        part,
                        sample: first,
                    },
                    Order::Steer { sample: middle, .. },
                ),
                Order::Steer { sample: last, .. },
            ) = orders
            {
                moment.worlds[world].steer(
                    part,
                    &Samples {
                        first,
                        middle,
                        last,
                    },
                );
            }
        }
    }
    Ok(work)
}
