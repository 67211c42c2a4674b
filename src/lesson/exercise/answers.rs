//! Comparing two answers.

use super::shape::{Shape, numbers};
use crate::script::{Reason, Value};

/// How far an answer may be out: by this much, or by this share of its size if that is more. Single
/// precision keeps about seven digits, so this leaves room for a careless order of operations.
const TOLERANCE: f64 = 1e-3;

/// Why a value, or a part of it, could not be worked out. It is what another language calls NaN.
pub fn spoiled(value: &Value) -> Option<&'static str> {
    match value {
        Value::Undefined(Reason::Because(why)) => Some(why),
        Value::List(items) => items.iter().find_map(spoiled),
        _ => None,
    }
}

/// Whether it is the answer "there is none".
pub fn is_none(value: &Value) -> bool {
    matches!(value, Value::Undefined(Reason::Unstated))
}

/// The most that a number of one differs from that of the other. It is `None` if they cannot be compared so.
pub fn gap(a: &Value, b: &Value) -> Option<f64> {
    if a == b {
        return Some(0.0);
    }
    let [ours, theirs] = [a, b].map(numbers);
    let is_alike = Shape::of(a).is_some_and(|shape| shape.fits(b)) && ours.len() == theirs.len();
    let gaps = ours.iter().zip(&theirs).map(|(a, b)| (a - b).abs());
    gaps.reduce(f64::max).filter(|_| is_alike)
}

pub fn agree(a: &Value, b: &Value) -> bool {
    let size = numbers(b).into_iter().map(f64::abs).fold(1.0, f64::max);
    let are_both_spoiled = spoiled(a).is_some() && spoiled(b).is_some();
    are_both_spoiled || gap(a, b).is_some_and(|gap| gap <= TOLERANCE * size)
}
