//! From the parts of an exercise to the whole.

use std::sync::{Arc, OnceLock};

use super::answers::is_none;
use super::cases::solve;
use super::model::{AUTHORS_WORK, Bars, Case, Exercise, Input, Listing, Mistake};
use super::parts::{Heading, Part, Parts};
use super::shape::Shape;
use crate::figure::text::Definitions;
use crate::lesson::markdown::Fenced;
use crate::scene::{NamedRoutine, Routine};
use crate::script::{Fault, Value};
use crate::worlds::language;

#[derive(Debug, thiserror::Error)]
enum Malformed {
    #[error("an exercise starts with its task, in words")]
    NoTask,
    #[error("the solution defines no function that has inputs")]
    NoFunction,
    #[error("a mistake needs a name and a hint")]
    NamelessMistake,
    #[error("this mistake has to define `{0}`, with the same inputs as the solution")]
    OtherFunction(String),
    #[error("there is no built-in called `{0}`")]
    NoSuchBuiltin(String),
    #[error("this part has to define every input of the solution")]
    UndefinedInput,
    #[error("the edge cases are a list of records, and at least one has an answer")]
    NoEdgeCases,
    #[error("edge case {case} has to give `{0}`, and nothing else", .inputs.join("`, `"))]
    OtherFields { case: usize, inputs: Vec<String> },
    #[error("{0} is not of one sort in all of the edge cases")]
    NoShape(String),
}

const SHAPES: &str = "it can be a number, true or false, a vector, or a list of one of those; for no answer, give `undefined`";

fn listing(part: &Part) -> Listing {
    Listing {
        text: part.text.trim_matches('\n').trim_end().into(),
        offset: part.offset,
    }
}

impl Exercise {
    pub fn read(fenced: &Fenced, definitions: &Definitions) -> Result<Self, Fault> {
        let parts = Parts::of(fenced)?;
        if parts.task.is_empty() {
            return Err(Fault::new(fenced.fence, Malformed::NoTask));
        }
        let bars = Bars {
            without: builtins(&parts, Heading::Without)?,
            with: builtins(&parts, Heading::With)?,
        };

        let solution = parts.only(Heading::Solution)?;
        let mut functions = Routine::all_in(language(), &solution.code, solution.offset, &|it| {
            bars.bar(it)
        })?;
        let Some(solver) = functions.pop().filter(|it| it.routine.inputs().count() > 0) else {
            let fault = Fault::new(solution.line, Malformed::NoFunction);
            return Err(fault.help("its last function is the one that the student writes"));
        };
        let names: Vec<&str> = solver.routine.inputs().collect();
        let body = |heading, inputs: &[&str]| {
            let compile =
                |part: &Part| Routine::with_body(language(), inputs, &part.code, part.offset);
            parts.maybe(heading)?.map(compile).transpose()
        };

        let edge_part = parts.only(Heading::EdgeCases)?;
        let edge_cases = edge_cases(edge_part, &solver.routine)?;
        let answers = || edge_cases.iter().map(|case| &case.expected);
        let mut inputs = Vec::new();
        for (index, name) in names.iter().enumerate() {
            let values = edge_cases.iter().map(|case| &case.inputs[index]);
            let shape = shape_of(values, format!("`{name}`"), edge_part)?;
            let name = (*name).into();
            inputs.push(Input { name, shape });
        }

        let picture = parts.only(Heading::Figure)?;
        let mistakes = parts
            .each(Heading::Mistake)
            .map(|part| mistake(part, &solver));
        Ok(Self {
            inputs,
            answer: shape_of(
                answers().filter(|it| !is_none(it)),
                "the answer".into(),
                edge_part,
            )?,
            may_have_none: answers().any(is_none),
            hints: parts.each(Heading::Hint).map(Part::words).collect(),
            starter: listing(parts.only(Heading::Starter)?),
            solution: listing(solution),
            mistakes: mistakes.collect::<Result<_, _>>()?,
            maker: maker(parts.only(Heading::Inputs)?, &names)?,
            allowed: body(Heading::Allowed, &names)?,
            also_right: body(
                Heading::AlsoRight,
                &[&names[..], &["answer", "expected"]].concat(),
            )?,
            macros: definitions.used_by(&picture.code, picture.offset),
            picture: Listing {
                text: picture.code.clone(),
                offset: picture.offset,
            },
            task: parts.task.clone(),
            bars,
            edge_cases,
            cases: OnceLock::new(),
            function: solver.name.clone(),
            solver: solver.routine.clone(),
        })
    }
}

fn builtins(parts: &Parts, heading: Heading) -> Result<Vec<String>, Fault> {
    let library = language().library();
    let mut names = Vec::new();
    for part in parts.each(heading) {
        let words = part.words();
        let is_between = |c: char| c.is_whitespace() || matches!(c, ',' | '`');
        for name in words.split(is_between).filter(|it| !it.is_empty()) {
            if library.find(name).is_none() {
                let fault = Fault::new(part.line, Malformed::NoSuchBuiltin(name.into()));
                return Err(fault.suggesting(name, library.names()));
            }
            names.push(name.into());
        }
    }
    Ok(names)
}

fn mistake(part: &Part, solver: &NamedRoutine) -> Result<Arc<Mistake>, Fault> {
    let (name, hint) = part.remark.split_once(':').unwrap_or_default();
    if name.trim().is_empty() || hint.trim().is_empty() {
        let fault = Fault::new(part.line, Malformed::NamelessMistake);
        return Err(fault.help("write `--- mistake NAME: what to say` on one line"));
    }
    let count = solver.routine.inputs().count();
    let is_it = |it: &NamedRoutine| it.name == solver.name && it.routine.inputs().count() == count;
    let functions = Routine::all_in(language(), &part.code, part.offset, &|_| false)?;
    let Some(NamedRoutine { routine, .. }) = functions.into_iter().find(is_it) else {
        return Err(Fault::new(
            part.line,
            Malformed::OtherFunction(solver.name.clone()),
        ));
    };
    Ok(Arc::new(Mistake {
        name: name.trim().into(),
        hint: hint.trim().into(),
        routine,
        line: part.line,
    }))
}

/// The part defines each input by name, so a last line is added that gathers them.
fn maker(part: &Part, inputs: &[&str]) -> Result<Routine, Fault> {
    let alone = Routine::with_body(language(), &[], &part.code, part.offset)?;
    let code = format!("{}\n[{}]", part.code, inputs.join(", "));
    Routine::with_body(language(), &[], &code, alone.span().start).map_err(|_| {
        let fault = Fault::new(part.line, Malformed::UndefinedInput);
        fault.help(format!("those are `{}`", inputs.join("`, `")))
    })
}

fn edge_cases(part: &Part, solver: &Routine) -> Result<Vec<Case>, Fault> {
    let names: Vec<&str> = solver.inputs().collect();
    let routine = Routine::with_body(language(), &[], &part.code, part.offset)?;
    let Value::List(records) = routine.call(&[], None, AUTHORS_WORK)? else {
        let fault = Fault::new(part.line, Malformed::NoEdgeCases);
        return Err(fault.help(format!("write `[{{{}: …}}, …]`", names.join(": …, "))));
    };
    let mut cases = Vec::new();
    for (index, record) in records.iter().enumerate() {
        let inputs: Option<Vec<Value>> = names.iter().map(|name| record.field(name)).collect();
        let Some(inputs) = inputs.filter(|_| record.field_names().len() == names.len()) else {
            let problem = Malformed::OtherFields {
                case: index + 1,
                inputs: names.iter().map(|&it| it.into()).collect(),
            };
            return Err(Fault::new(part.line, problem));
        };
        cases.push(solve(solver, inputs)?);
    }
    if cases.iter().all(|case| is_none(&case.expected)) {
        return Err(Fault::new(part.line, Malformed::NoEdgeCases));
    }
    Ok(cases)
}

fn shape_of<'a>(
    mut values: impl Iterator<Item = &'a Value> + Clone,
    what: String,
    part: &Part,
) -> Result<Shape, Fault> {
    let shape = values.clone().find_map(Shape::of);
    let shape = shape.filter(|shape| values.all(|value| shape.fits(value)));
    shape.ok_or_else(|| Fault::new(part.line, Malformed::NoShape(what)).help(SHAPES))
}
