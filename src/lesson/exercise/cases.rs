//! The cases that a function is tried on, and what counts as right in each.

use super::answers::{agree, is_none, spoiled};
use super::model::{AUTHORS_WORK, Case, Cases, Exercise};
use super::shape::brief;
use super::shrink::Ranges;
use crate::scene::{Preset, Routine};
use crate::script::{Fault, Value};

/// How many seeded cases are taken as they come, and how many more are rounded. Round numbers bring
/// the ties and the level walls that games are full of.
const FINE: usize = 200;
const ROUNDED: usize = 100;
/// How many seeds may be tried for each case.
const TRIES: usize = 20;

#[derive(Debug, thiserror::Error)]
enum Unusable {
    #[error("with the inputs {inputs}, the solution has no answer: {why}")]
    Spoiled { inputs: String, why: &'static str },
    #[error("this gives {0}, which is not of the sort that the edge cases have")]
    OtherShape(String),
    #[error("fewer than one in {TRIES} of these inputs is allowed")]
    TooFew,
    #[error("this has to end in true or false, and not in {0}")]
    NotTruth(&'static str),
}

pub(super) fn solve(solver: &Routine, inputs: Vec<Value>) -> Result<Case, Fault> {
    let expected = solver.call(&inputs, None, AUTHORS_WORK)?;
    if let Some(why) = spoiled(&expected) {
        let inputs = brief(&Value::list(inputs));
        let fault = Fault::new(solver.span(), Unusable::Spoiled { inputs, why });
        return Err(fault.help("mend the solution, or rule such inputs out under `--- allowed`"));
    }
    Ok(Case { inputs, expected })
}

/// What is undefined does not hold.
fn holds(condition: &Routine, inputs: &[Value]) -> Result<bool, Fault> {
    match condition.call(inputs, None, AUTHORS_WORK)? {
        Value::Bool(truth) => Ok(truth),
        Value::Undefined(_) => Ok(false),
        other => Err(Fault::new(
            condition.span(),
            Unusable::NotTruth(other.kind()),
        )),
    }
}

impl Exercise {
    pub fn cases(&self) -> Result<&Cases, Fault> {
        let cases = self.cases.get_or_init(|| self.make_cases());
        cases.as_ref().map_err(Fault::clone)
    }

    fn make_cases(&self) -> Result<Cases, Fault> {
        let mut seeds = (1..).map(f64::from);
        let mut all = self.seeded(FINE, &mut seeds, |inputs, _| inputs)?;
        if all.len() < FINE {
            return Err(Fault::new(self.maker.span(), Unusable::TooFew));
        }
        let ranges = Ranges::of(all.iter().chain(&self.edge_cases).map(|it| &it.inputs[..]));
        let round = |inputs: Vec<Value>, count: usize| ranges.rounded(&inputs, count % 2);
        all.extend(self.seeded(ROUNDED, &mut seeds, round)?);
        all.extend_from_slice(&self.edge_cases);
        Ok(Cases { all, ranges })
    }

    /// Up to `count` cases. `adjust` is given each one's inputs, and how many there are so far.
    fn seeded(
        &self,
        count: usize,
        seeds: impl Iterator<Item = f64>,
        adjust: impl Fn(Vec<Value>, usize) -> Vec<Value>,
    ) -> Result<Vec<Case>, Fault> {
        let mut cases = Vec::new();
        for seed in seeds.take(TRIES * count) {
            let made = self.maker.call(&[], Some(seed), AUTHORS_WORK)?;
            let inputs = match &made {
                Value::List(inputs) if !made.holds(&|it| matches!(it, Value::Undefined(_))) => {
                    inputs
                }
                _ => continue,
            };
            for (value, input) in inputs.iter().zip(&self.inputs) {
                if !input.shape.fits(value) {
                    let what = format!("`{} = {}`", input.name, brief(value));
                    return Err(Fault::new(self.maker.span(), Unusable::OtherShape(what)));
                }
            }
            cases.extend(self.case(adjust(inputs.to_vec(), cases.len()))?);
            if cases.len() == count {
                break;
            }
        }
        Ok(cases)
    }

    /// Nothing if these inputs are not allowed.
    pub fn case(&self, inputs: Vec<Value>) -> Result<Option<Case>, Fault> {
        if let Some(allowed) = &self.allowed
            && !holds(allowed, &inputs)?
        {
            return Ok(None);
        }
        let case = solve(&self.solver, inputs)?;
        let is_none = self.may_have_none && is_none(&case.expected);
        if !is_none && !self.answer.fits(&case.expected) {
            let what = format!("{} for {}", brief(&case.expected), self.describe(&case));
            let fault = Fault::new(self.solver.span(), Unusable::OtherShape(what));
            return Err(fault
                .help("if there is sometimes no answer, add an edge case in which there is none"));
        }
        Ok(Some(case))
    }

    pub fn accepts(&self, case: &Case, answer: &Value) -> Result<bool, Fault> {
        if agree(answer, &case.expected) {
            return Ok(true);
        }
        let is_usable = self.answer.fits(answer) || (self.may_have_none && is_none(answer));
        let Some(also_right) = self.also_right.as_ref().filter(|_| is_usable) else {
            return Ok(false);
        };
        let answers = [answer.clone(), case.expected.clone()];
        holds(also_right, &[&case.inputs[..], &answers].concat())
    }

    pub fn edge_cases(&self) -> &[Case] {
        &self.edge_cases
    }

    /// What puts the figure at this case.
    pub fn preset(&self, case: &Case) -> Preset {
        let names = self.inputs.iter().map(|input| input.name.as_str().into());
        Preset {
            values: names.zip(case.inputs.iter().cloned()).collect(),
            tick: None,
            events: Vec::new(),
        }
    }
}
