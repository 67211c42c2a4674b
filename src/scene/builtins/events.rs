use super::Table;
use crate::scene::call::{Call, Outcome};
use crate::scene::effect::Effect;
use crate::scene::recipe::{Change, Entry};
use crate::scene::worlds::{Action, Event};
use crate::script::{Kind, Object, Value};

pub fn register(table: &mut Table) {
    table
        .add(
            Kind::Event,
            "push(body, impulse, at: 0, overwrite: false)",
            "Changes a body's velocity at once by impulse / mass. With `overwrite`, the old velocity is thrown away.",
            "motion()\npush(particle((0, 0)), (0, 5), at: 1)",
        )
        .runs(|call| {
            let action = Action::Push { impulse: call.get("impulse")?, overwrite: call.get("overwrite")? };
            schedule(call, action)
        });
    table
        .add(
            Kind::Event,
            "force(body, force, at: 0, until: none)",
            "A steady force on a body between two times. Forces add up.",
            "motion()\nforce(particle((0, 0), mass: 2), (4, 0), at: 1, until: 2)",
        )
        .runs(|call| {
            let seconds = call.maybe("until")?.unwrap_or(f64::INFINITY) - call.number("at")?;
            if seconds < 0.0 {
                return Err(call.fault("until", "`until` is before `at`").into());
            }
            let action = Action::Force { force: call.get("force")?, seconds };
            schedule(call, action)
        });
}

fn schedule(call: &mut Call<'_, '_>, action: Action) -> Outcome {
    let target: Object = call.get("body")?;
    if target.body.is_none() {
        return Err(call.fault("body", "an event needs a body, but this is a world").into());
    }
    let tick = call.tick("at")?.unwrap_or_default();
    call.emit(Effect::Event(Entry { tick, change: Change::Event(Event { target, action }) }))?;
    Ok(Value::record([("at", tick.seconds().into())]))
}

/// The events in the argument `events`, in order of tick. They are held back from the figure's own run.
pub fn written_events(call: &mut Call<'_, '_>) -> Outcome<Vec<Entry>> {
    let Some((list, effects)) = call.quietly("events")? else { return Ok(Vec::new()) };
    let written =
        effects.into_iter().filter_map(|effect| if let Effect::Event(entry) = effect { Some(entry) } else { None });
    let mut events: Vec<Entry> = written.collect();
    if call.convert::<Vec<Value>>("events", &list)?.len() > events.len() {
        return Err(call
            .fault("events", "write each event out in this list, such as `[push(b, (1, 0), at: 2)]`")
            .into());
    }
    events.sort_by_key(|entry| entry.tick);
    Ok(events)
}
