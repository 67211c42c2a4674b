//! What an exercise needs: seeded inputs, and a way to run code that may be wrong.

use super::call::{Call, Outcome, undefined};
use super::misuse::Misuse;
use super::table::Table;
use crate::scene::{random, tidy};
use crate::script::{Kind, Value};

/// The most work that one call of a student's function may do.
pub const ATTEMPT_WORK: u64 = 200_000;

pub fn register(table: &mut Table) {
    table
        .add(
            Kind::Variation,
            "pick(min, max, step: 0.01)",
            "A seeded choice from `min` to `max`, in steps of `step`, for the `inputs` of an [exercise](exercises.md). \
             In a question it is `min`, except on the versions of a worksheet.",
            "p = (pick(-5, 5), pick(0, 3, step: 1))",
        )
        .runs(|call| {
            let drawn = draw(call)?;
            Ok(drawn.map_or_else(|| call.number("min"), Ok)?.into())
        });
    table
        .function(
            "attempt(value, like: none)",
            "The `value`, or undefined if working it out fails, takes over 200,000 operations or gives another sort \
             of thing than `like`. The figure of an exercise runs the student's code through this.",
            "attempt((2, 3), like: 0)",
        )
        .deferring("value", &[])
        .seeing_undefined()
        .runs(attempt);
}

/// The next seeded number between the call's `min` and `max`, if there is a seed.
pub(super) fn draw(call: &mut Call<'_, '_>) -> Outcome<Option<f64>> {
    let step = call.positive("step")?;
    let low = call.number("min")?;
    let high = call.number("max")?;
    if high < low {
        return Err(call
            .fault("max", Misuse::Rule("`max` is below `min`"))
            .into());
    }
    let Some(seed) = &mut call.pass.seed else {
        return Ok(None);
    };
    *seed = random(*seed);
    let choices = ((high - low) / step + 1e-9).floor() + 1.0;
    Ok(Some(tidy(low + step * (*seed * choices).floor())))
}

fn attempt(call: &mut Call<'_, '_>) -> Outcome {
    let Some(code) = call.thunk("value") else {
        return Ok(Value::NOTHING);
    };
    let outcome = call
        .machine
        .rationed(ATTEMPT_WORK, |machine| machine.force(&code, &[], call.pass));
    let Ok(value) = outcome else {
        return undefined("the code stops with an error here");
    };
    call.spend(value.weight())?;
    if call.raw("like").is_some_and(|like| !value.is_like(like)) {
        return undefined("the code gives the wrong sort of answer");
    }
    Ok(value)
}
