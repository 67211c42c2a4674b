use super::call::{Call, Outcome, undefined};
use super::misuse::Misuse;
use super::table::Table;
use crate::script::{Value, add};

pub fn register(table: &mut Table) {
    table
        .function("len(list)", "How many items a list has.", "len([4, 5, 6])")
        .runs(|call| match call.raw("list") {
            Some(Value::List(list)) => Ok(list.len().into()),
            Some(Value::Vec2(_) | Value::Vec3(_)) => {
                let rule =
                    Misuse::Rule("`len` counts the items of a list; for a vector, write `length`");
                Err(call.fault("list", rule).into())
            }
            _ => Ok(call.get::<Vec<Value>>("list")?.len().into()),
        });
    table
        .function(
            "sum(list)",
            "The total of a list of numbers or vectors.",
            "sum([1, 2, 3])",
        )
        .runs(sum);
    table
        .function(
            "range(from, to: none, step: 1)",
            "Counts from `from` up to, but not including, `to`. `range(n)` is `range(0, n)`.",
            "range(0, 4)",
        )
        .runs(range);
}

fn sum(call: &mut Call<'_, '_>) -> Outcome {
    let items: Vec<Value> = call.get("list")?;
    let Some((first, rest)) = items.split_first() else {
        return Ok(0.0.into());
    };
    if !matches!(first, Value::Number(_) | Value::Vec2(_) | Value::Vec3(_)) {
        return Err(call.fault("list", Misuse::NotSummable(first.kind())).into());
    }
    Ok(rest
        .iter()
        .try_fold(first.clone(), |total, item| add(&total, item))
        .map_err(|why| call.fault("list", why))?)
}

fn range(call: &mut Call<'_, '_>) -> Outcome {
    let first = call.number("from")?;
    let (from, to) = call.maybe("to")?.map_or((0.0, first), |to| (first, to));
    let step = call.number("step")?;
    if step == 0.0 {
        return undefined("a range with a step of zero never ends");
    }
    // The slack stops rounding from adding a last item that is all but equal to `to`.
    let count = ((to - from) / step - 1e-9).ceil().max(0.0) as u64;
    call.spend(count.saturating_mul(4))?;
    // −1.2 + 12 × 0.1 misses zero by a hair, and 1 / x would then be vast and not undefined.
    let item = |index: u64| match from + index as f64 * step {
        item if item.abs() < 1e-14 * from.abs() => 0.0,
        item => item,
    };
    Ok(Value::list((0..count).map(item)))
}
