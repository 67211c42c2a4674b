use std::cmp::Ordering;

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
    table
        .function(
            "sort(list, by: none)",
            "The list, least first. `by` gives the number to go by, with `it` for an item. Equal items keep their order.",
            "sort([(3, 4), (1, 0), (0, 2)], by: length(it))",
        )
        .deferring("by", &["it"])
        .runs(|call| {
            let mut ranked = ranked(call)?;
            ranked.sort_by(Ranked::order);
            Ok(Value::list(ranked.into_iter().map(|it| it.item)))
        });
    table
        .function(
            "min_by(list, by)",
            "The first item for which `by` is least, with `it` for an item.",
            "min_by([(3, 4), (1, 0), (0, 2)], distance(it, (0, 3)))",
        )
        .deferring("by", &["it"])
        .runs(|call| first_by(call, Ranked::order));
    table
        .function(
            "max_by(list, by)",
            "The first item for which `by` is greatest, with `it` for an item.",
            "max_by([(3, 4), (1, 0), (0, 2)], dot(it, (1, -1)))",
        )
        .deferring("by", &["it"])
        .runs(|call| first_by(call, |a, b| b.order(a)));
}

/// An item, with the number that it is put in order by.
struct Ranked {
    item: Value,
    key: f64,
}

impl Ranked {
    fn order(&self, other: &Self) -> Ordering {
        // Adding zero turns −0 into 0, which would otherwise come before it.
        (self.key + 0.0).total_cmp(&(other.key + 0.0))
    }
}

fn ranked(call: &mut Call<'_, '_>) -> Outcome<Vec<Ranked>> {
    let by = call.thunk("by");
    let mut ranked = Vec::new();
    for item in call.get::<Vec<Value>>("list")? {
        call.spend(8)?;
        let key = match &by {
            Some(by) => {
                let key = call
                    .machine
                    .force(by, std::slice::from_ref(&item), call.pass)?;
                call.convert("by", &key)?
            }
            None if matches!(item, Value::Number(_)) => call.convert("list", &item)?,
            None => {
                return Err(call.must_be(
                    "list",
                    "of numbers, unless there is a `by`, such as `by: length(it)`",
                ));
            }
        };
        ranked.push(Ranked { item, key });
    }
    Ok(ranked)
}

fn first_by(call: &mut Call<'_, '_>, order: fn(&Ranked, &Ranked) -> Ordering) -> Outcome {
    match ranked(call)?.into_iter().min_by(order) {
        Some(first) => Ok(first.item),
        None => undefined("the list is empty"),
    }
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
