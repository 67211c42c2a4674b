//! `when`, which lets a figure's state act on its worlds.

use super::call::{Call, Outcome};
use super::misuse::Misuse;
use super::table::Table;
use crate::scene::{Asked, Change, Effect, Entry, Event, Order, Tick};
use crate::script::{Kind, Reason, Value};

pub fn register(table: &mut Table) {
    table
        .add(
            Kind::Setup,
            "when(condition, events: none)",
            "Each time the condition becomes true, does the `events` before the next step. Both may read simulated \
             state. Its `count` says how often that has happened.",
            "arena()\nb = ball((0, 3))\nfalls = when(b.position.y < 0, events: [place(b, (0, 3))])\nformula(\"\\val{falls.count}\")",
        )
        .deferring("events", &[])
        .following_state(&["condition"])
        .runs(when);
}

fn when(call: &mut Call<'_, '_>) -> Outcome {
    // A rehearsal, in which the state is still pending, finds mistakes before the game is played.
    call.get::<Option<bool>>("condition")?;
    events(call)?;

    let build = call.build()?;
    let index = build.rules;
    build.rules += 1;
    call.follow(true, move |call| follow(call, index));
    Ok(Value::record([(
        "count",
        Value::Undefined(Reason::Pending),
    )]))
}

fn follow(call: &mut Call<'_, '_>, index: usize) -> Outcome {
    let moment = call.pass.state();
    let rule = moment.map(|it| it.rules[index]).unwrap_or_default();
    if call.pass.asked == Some(Asked::Rules) {
        let holds = call.get::<Option<bool>>("condition")? == Some(true);
        let events = if holds && !rule.held {
            events(call)?
        } else {
            Vec::new()
        };
        call.pass.orders.push(Order::Rule {
            index,
            holds,
            events,
        });
    }
    Ok(Value::record([("count", (rule.count as f64).into())]))
}

/// Those that are defined just now.
fn events(call: &mut Call<'_, '_>) -> Outcome<Vec<Event>> {
    let was_in_a_rule = std::mem::replace(&mut call.pass.is_in_a_rule, true);
    let written = call.quietly("events");
    call.pass.is_in_a_rule = was_in_a_rule;
    let Some((list, effects)) = written? else {
        return Ok(Vec::new());
    };

    let mut events = Vec::new();
    for effect in effects {
        if let Effect::Event(Entry {
            tick,
            change: Change::Event(event),
        }) = effect
        {
            if tick != Tick::ZERO {
                let rule = Misuse::Rule("the events of `when` happen at once, so leave out `at`");
                return Err(call.fault("events", rule).into());
            }
            events.push(event);
        }
    }
    let is_defined = |item: &&Value| !matches!(item, Value::Undefined(_));
    let written = match &list {
        Value::List(items) => items.iter().filter(is_defined).count(),
        Value::Undefined(_) => 0,
        _ => usize::MAX,
    };
    if written > events.len() {
        let rule =
            Misuse::Rule("write each event out in a list here, such as `[place(b, (0, 3))]`");
        return Err(call.fault("events", rule).into());
    }
    Ok(events)
}
