//! `simulate`, which builds the world and then works out each of its steps.

use super::world::Simulation;
use crate::builtins::{Call, Misuse, Outcome, Table};
use crate::scene::{Asked, Effect, Erased, Order, Pass, World};
use crate::script::{Kind, Reason, Stop, Value};
use crate::worlds::common::{add_world, dt, next_world};

pub fn register(table: &mut Table) {
    table.add_world::<Simulation>();
    table
        .add(
            Kind::Setup,
            "simulate(start, next, dt: 1 / 60)",
            "A [world of your own](language.md#a-world-of-your-own). Its `state` is `start` at first, and each step \
             replaces it with `next`. That may use `state`, `dt`, `time`, the parameters and the worlds above.",
            "s = simulate((0, 0), next: state + (2, 1) * dt)\nmarker(s.state)",
        )
        .with_body("next", &["state", "dt"])
        .seeing_undefined()
        .runs(simulate);
}

fn simulate(call: &mut Call<'_, '_>) -> Outcome {
    let start = call.raw("start").cloned().unwrap_or(Value::NOTHING);
    refuse_worlds(call, "start", &start)?;
    if start.holds(&|it| *it == Value::Undefined(Reason::Pending)) {
        return Err(Stop::Undefined(Reason::Pending));
    }
    let world = Simulation::new(start, dt(call)?);
    // A rehearsal shows a mistake now, and not when the reader presses Play.
    next_state(call, &world)?;

    let index = next_world(call)?;
    let value = add_world(call, world)?;
    call.build()?.dictates = true;
    let same_value = value.clone();
    call.follow(true, move |call| {
        dictate(call, index)?;
        Ok(same_value.clone())
    });
    Ok(value)
}

/// Gives the world its next state, if it is about to begin a step.
fn dictate(call: &mut Call<'_, '_>, index: usize) -> Outcome<()> {
    let Some(moment) = call
        .pass
        .state()
        .filter(|_| call.pass.asked == Some(Asked::Rules))
    else {
        return Ok(());
    };
    // A world takes each step at the nearest beat, so it may be half a step ahead of the others.
    let beat = moment
        .worlds
        .iter()
        .map(|it| it.dt())
        .fold(f64::INFINITY, f64::min);
    if let Some(world) = moment.worlds[index].get::<Simulation>()
        && world.next.is_none()
        && moment.tick.seconds() >= world.time() - beat / 2.0
    {
        let step = Erased::new(next_state(call, world)?);
        call.pass.orders.push(Order::Dictate { world: index, step });
    }
    Ok(())
}

fn next_state(call: &mut Call<'_, '_>, world: &Simulation) -> Outcome {
    let Some(rule) = call.thunk("next") else {
        return Ok(Value::NOTHING);
    };
    // It has a pass of its own, which can read but not build.
    let mut pass = Pass::reading(call.pass.language, call.pass.values, call.pass.moment);
    let supplied = [world.state.clone(), world.dt().into()];
    let clock = call.machine.trial_time.replace(world.time());
    let next = call.machine.force(&rule, &supplied, &mut pass);
    call.machine.trial_time = clock;
    let next = next?;

    let is_harmless = |it: &Effect| matches!(it, Effect::Note(_) | Effect::Ignored(_));
    if !pass.effects.iter().all(is_harmless) {
        let rule =
            Misuse::Rule("`next` only works out a value; draw and act on the lines below it");
        return Err(call.fault("next", rule).into());
    }
    if next == Value::NOTHING && world.state != Value::NOTHING {
        let rule = Misuse::Rule(
            "`next` gives no value; end it with the new state, on every way through it",
        );
        return Err(call.fault("next", rule).into());
    }
    refuse_worlds(call, "next", &next)?;
    Ok(next)
}

/// A world in a state would go on changing, and the state would not be a value.
fn refuse_worlds(call: &mut Call<'_, '_>, input: &str, state: &Value) -> Outcome<()> {
    call.spend(state.weight())?;
    if state.holds(&|it| matches!(it, Value::Object(_))) {
        let rule = Misuse::Rule(
            "a state cannot hold a world or a body; use a field, such as `b.position`",
        );
        return Err(call.fault(input, rule).into());
    }
    Ok(())
}
