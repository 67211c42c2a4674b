//! Simpler versions of a case: rounder numbers, nearer to zero, in shorter lists.
//!
//! Trying these until none fails is *shrinking*, as in Claessen and Hughes's QuickCheck (2000).

use super::shape::{map_numbers, numbers};
use crate::scene::tidy;
use crate::script::Value;

/// How round a number can be, as shares of its range's unit. The roundest comes first.
const STEPS: [f64; 5] = [1.0, 0.5, 0.25, 0.1, 0.01];
/// What makes a case hard to take in. A number's size counts for less than either.
const COST_OF_A_STEP: f64 = 10.0;
const COST_OF_AN_ITEM: f64 = 30.0;

/// What the cases hold in one place. Keeping within it keeps a case in the figure's view.
#[derive(Clone, Copy, Debug)]
struct Range {
    low: f64,
    high: f64,
    is_whole: bool,
}

impl Range {
    const EMPTY: Self = Self {
        low: f64::INFINITY,
        high: f64::NEG_INFINITY,
        is_whole: true,
    };

    fn add(&mut self, number: f64) {
        self.low = self.low.min(number);
        self.high = self.high.max(number);
        self.is_whole &= number.fract() == 0.0;
    }

    fn holds(self, number: f64) -> bool {
        (self.low..=self.high).contains(&number) && (!self.is_whole || number.fract() == 0.0)
    }

    /// 1 for metres across a figure, and 10 for degrees round a circle.
    fn unit(self) -> f64 {
        let quarter = (self.high - self.low) / 4.0;
        libm::exp10(libm::log10(quarter.max(1.0)).floor())
    }

    fn steps(self) -> [f64; 5] {
        STEPS.map(|step| step * self.unit())
    }

    /// To the step with this index, or to a finer one if that would leave the range.
    fn rounded(self, number: f64, step: usize) -> f64 {
        let steps = self.steps().into_iter().skip(step);
        let mut choices = steps.map(|step| tidy((number / step).round() * step));
        choices.find(|&it| self.holds(it)).unwrap_or(number)
    }

    fn neighbours(self, number: f64) -> impl Iterator<Item = f64> {
        let unit = self.unit();
        let half = (number / unit / 2.0).trunc() * unit;
        let smaller = [
            0.0,
            unit,
            -unit,
            half,
            number - unit.copysign(number),
            number.abs(),
        ];
        let either_side =
            move |step: f64| [f64::floor, f64::ceil].map(|way| way(number / step) * step);
        let rounder = self.steps().into_iter().flat_map(either_side);
        let all = smaller.into_iter().chain(rounder).map(tidy);
        all.filter(move |&it| self.holds(it))
    }

    fn cost(self, number: f64) -> f64 {
        let is_on = |step: &f64| tidy(number / step).fract() == 0.0;
        let fineness = self.steps().iter().position(is_on).unwrap_or(STEPS.len());
        let size = number.abs() / (self.high - self.low).max(f64::MIN_POSITIVE);
        let sign = if number < 0.0 { 0.01 } else { 0.0 };
        COST_OF_A_STEP * fineness as f64 + size.min(COST_OF_A_STEP) + sign
    }
}

/// For each input, and each of its axes.
#[derive(Debug)]
pub struct Ranges(Vec<[Range; 3]>);

impl Ranges {
    pub fn of<'a>(cases: impl Iterator<Item = &'a [Value]>) -> Self {
        let mut all = Vec::new();
        for inputs in cases {
            all.resize(inputs.len(), [Range::EMPTY; 3]);
            for (input, ranges) in inputs.iter().zip(&mut all) {
                map_numbers(input, &mut |number, axis| {
                    ranges[axis].add(number);
                    number
                });
            }
        }
        Self(all)
    }

    fn map(&self, inputs: &[Value], mut change: impl FnMut(f64, Range) -> f64) -> Vec<Value> {
        let change_input = |(input, ranges): (&Value, &[Range; 3])| {
            map_numbers(input, &mut |number, axis| change(number, ranges[axis]))
        };
        inputs.iter().zip(&self.0).map(change_input).collect()
    }

    /// `step` is 0 for the roundest.
    pub fn rounded(&self, inputs: &[Value], step: usize) -> Vec<Value> {
        self.map(inputs, |number, range| range.rounded(number, step))
    }

    /// How hard these inputs are to take in.
    pub fn cost(&self, inputs: &[Value]) -> f64 {
        let mut cost = 0.0;
        self.map(inputs, |number, range| {
            cost += range.cost(number);
            number
        });
        for input in inputs {
            if let Value::List(items) = input {
                cost += COST_OF_AN_ITEM * items.len() as f64;
            }
        }
        cost
    }

    /// Inputs that are one change from these and cost less, the least costly first.
    pub fn simpler(&self, inputs: &[Value]) -> Vec<Vec<Value>> {
        let rounder = (0..STEPS.len()).map(|step| self.rounded(inputs, step));
        let all = rounder
            .chain(shorter(inputs))
            .chain(self.with_one_number_changed(inputs));
        let cost = self.cost(inputs);
        let costed = all.map(|it| (self.cost(&it), it));
        let mut cheaper: Vec<_> = costed
            .filter(|(its_cost, _)| *its_cost < cost - 1e-9)
            .collect();
        cheaper.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        cheaper.dedup();
        cheaper.into_iter().map(|(_, inputs)| inputs).collect()
    }

    fn with_one_number_changed(&self, inputs: &[Value]) -> Vec<Vec<Value>> {
        let mut places = Vec::new();
        self.map(inputs, |number, range| {
            places.push((number, range));
            number
        });
        let mut all = Vec::new();
        for (place, (number, range)) in places.into_iter().enumerate() {
            for new in range
                .neighbours(number)
                .filter(|&it| range.cost(it) < range.cost(number))
            {
                let mut places = 0..;
                let is_here = |old, _| {
                    if places.next() == Some(place) {
                        new
                    } else {
                        old
                    }
                };
                all.push(self.map(inputs, is_here));
                // A failure may depend on two numbers being equal, as with a wall that has no length.
                let is_equal = |old, range: Range| {
                    if old == number && range.holds(new) {
                        new
                    } else {
                        old
                    }
                };
                all.push(self.map(inputs, is_equal));
            }
        }
        all
    }
}

/// The inputs, with one item left out of one list.
fn shorter(inputs: &[Value]) -> Vec<Vec<Value>> {
    let mut all = Vec::new();
    for (index, input) in inputs.iter().enumerate() {
        let Value::List(items) = input else { continue };
        for left_out in (0..items.len()).filter(|_| items.len() > 1) {
            let mut items = items.to_vec();
            items.remove(left_out);
            let mut inputs = inputs.to_vec();
            inputs[index] = Value::list(items);
            all.push(inputs);
        }
    }
    all
}

/// How many pairs of the points in these values would be drawn on top of each other.
pub fn crowding<'a>(values: impl Iterator<Item = &'a Value>) -> usize {
    const APART: f64 = 0.4;
    let items = values.flat_map(|value| match value {
        Value::List(items) => &items[..],
        _ => std::slice::from_ref(value),
    });
    let points: Vec<Vec<f64>> = items.map(numbers).filter(|it| it.len() > 1).collect();
    let mut count = 0;
    for (index, point) in points.iter().enumerate() {
        let is_near =
            |other: &&Vec<f64>| point.iter().zip(*other).all(|(a, b)| (a - b).abs() < APART);
        count += points[..index].iter().filter(is_near).count();
    }
    count
}
