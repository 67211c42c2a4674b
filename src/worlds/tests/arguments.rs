//! Every argument of every built-in makes a difference, or gets a note that says why it does not.

use std::cell::RefCell;
use std::sync::{Arc, LazyLock};

use glam::{dvec2, dvec3};
use kurbo::Size;
use rayon::prelude::*;

use super::super::{WORLDS, table};
use super::Trial;
use crate::builtins::Table;
use crate::figure::layout::{self, Room};
use crate::figure::{Picture, Theme};
use crate::scene::{Edit, Language, Neighbours, Pass, Scene, Script, Snippet, Tick, WorldKind};
use crate::script::{
    Argument, Arguments, BuiltinId, Kind, Library, Machine, Signature, Stop, Value,
};

static TABLE: LazyLock<Table> = LazyLock::new(|| table(WORLDS));

/// Where a built-in's own example is no place for one of its arguments to show.
const SETTINGS: &[(&str, &str, &str)] = &[
    ("require", "why", "require(false)"),
    (
        "is_convex",
        "vertices",
        "is_convex([(0, 0), (1, 0), (2, 0)])",
    ),
    ("push", "point", "rigid()\npush(ball((0, 0)), (0, 5))"),
    ("force", "point", "rigid()\nforce(ball((0, 0)), (0, 5))"),
    (
        "state",
        "events",
        "arena()\nb = ball((0, 0))\nstate(\"hit\", events: [push(b, (1, 0))])",
    ),
];

#[derive(Clone)]
struct Swap {
    builtin: BuiltinId,
    /// An input and its new value. With no value, the argument is left out.
    change: Option<(usize, Option<Value>)>,
}

thread_local! {
    static SWAP: RefCell<Option<Swap>> = const { RefCell::new(None) };
    /// All that the watched built-in has returned, emitted and built.
    static TRACE: RefCell<String> = const { RefCell::new(String::new()) };
}

/// The figure language, with one argument swapped on its way to a built-in.
#[derive(Debug)]
struct Swapping;

impl Language for Swapping {
    fn library(&self) -> &Library {
        TABLE.library()
    }

    fn worlds(&self) -> &[WorldKind] {
        TABLE.worlds()
    }

    fn run(
        &self,
        id: BuiltinId,
        mut arguments: Arguments,
        machine: &mut Machine,
        pass: &mut Pass<'_>,
    ) -> Result<Value, Stop> {
        let Some(swap) = SWAP.with_borrow(Clone::clone).filter(|it| it.builtin == id) else {
            return TABLE.run(id, arguments, machine, pass);
        };
        if let Some((input, value)) = swap.change {
            arguments.inputs[input] =
                value.map_or(Argument::Absent, |it| Argument::Value(it, arguments.span));
        }
        let earlier = pass.effects.len();
        let outcome = TABLE.run(id, arguments, machine, pass);
        let seen = format!(
            "{:?} {:?} {:?} {:?}",
            outcome.as_ref().ok(),
            &pass.effects[earlier..],
            pass.build,
            pass.orders
        );
        // Where an argument was written is no part of what it does.
        let mut pieces = seen.split("Span {");
        let first = pieces.next();
        let after_spans = pieces.filter_map(|it| Some(it.split_once('}')?.1));
        TRACE.with_borrow_mut(|trace| trace.extend(first.into_iter().chain(after_spans)));
        outcome
    }
}

#[derive(PartialEq)]
enum Outcome {
    /// For what draws, only the picture counts.
    Drawn(Picture),
    Traced(String),
    Noted,
}

/// Nothing if the code is refused.
fn outcome(signature: &Signature, code: &str, swap: Swap) -> Option<Outcome> {
    SWAP.set(Some(swap));
    TRACE.take();
    if matches!(signature.kind, Kind::Question | Kind::Variation) {
        let question = Snippet::question(code, 0, Neighbours::none(&Swapping)).unwrap();
        question
            .evaluate_variant(
                None,
                |_| None,
                (signature.kind == Kind::Variation).then_some(1.0),
            )
            .ok()?;
        let first = TRACE.take();
        question.evaluate(None, |_| None).ok()?;
        return Some(Outcome::Traced(first + &TRACE.take()));
    }
    let script =
        Script::compile(&Swapping, code, 0).unwrap_or_else(|fault| panic!("{code}: {fault:?}"));
    let mut scene = Scene::new(Arc::new(script), None).ok()?;
    if scene.ignored_arguments().next().is_some() {
        return Some(Outcome::Noted);
    }
    if signature.inputs.iter().any(|input| input.follows_state) {
        // It gives its orders only once the figure runs.
        scene.apply(Edit::Seek(Tick::nearest(1.0))).ok()?;
    }
    if !matches!(signature.kind, Kind::Drawing | Kind::Plot) || signature.position("role").is_none()
    {
        return Some(Outcome::Traced(TRACE.take()));
    }
    scene
        .apply(Edit::Seek(Tick::from_seconds(0.5).unwrap()))
        .ok()?;
    let (figure, size) = (scene.figure(), Size::new(720.0, 600.0));
    Some(Outcome::Drawn(layout::whole(
        figure,
        size,
        Room::of(figure, size),
        Theme::Light,
    )))
}

/// Values of every sort. Each argument is tried with all that it accepts.
fn candidates() -> Vec<Value> {
    let numbers = [0.3, 2.0, -1.0, 7.0, 0.01, 40.0].map(Value::from);
    let words = [
        "accent2",
        "ink",
        "y",
        "polar",
        "explicit",
        "flip",
        "open",
        "no_core",
        "same_shapes",
        "negative_step",
        "left",
        "start",
    ];
    let flat = [dvec2(0.5, 1.5), dvec2(-2.0, 0.25), dvec2(9.0, 7.0)];
    let spatial = [dvec3(0.5, 1.5, 2.5), dvec3(-2.0, 0.25, 1.0)];
    let square = [
        dvec2(0.0, 0.0),
        dvec2(3.0, 0.0),
        dvec2(3.0, 2.5),
        dvec2(0.0, 2.5),
    ];
    let lists = [
        Value::list([0.25, 1.5]),
        Value::list([1.0, 3.0]),
        Value::list(["accent2", "y"]),
        Value::list(square),
        Value::list(spatial),
    ];
    let truths = [true, false].map(Value::from);
    let all = truths
        .into_iter()
        .chain(numbers)
        .chain(words.map(Value::from));
    all.chain(flat.map(Value::from))
        .chain(spatial.map(Value::from))
        .chain(lists)
        .collect()
}

/// Whether the built-in takes some value for this input, and nothing comes of any that it takes.
fn is_ignored(builtin: BuiltinId, input: usize) -> bool {
    let signature = TABLE.library().signature(builtin);
    let declared = &signature.inputs[input];
    let setting = SETTINGS
        .iter()
        .find(|it| (it.0, it.1) == (&*signature.name, &*declared.name));
    let code = setting.map_or(&*TABLE.builtins[builtin.0].example, |it| it.2);
    let usual = outcome(
        signature,
        code,
        Swap {
            builtin,
            change: None,
        },
    )
    .unwrap_or_else(|| panic!("{code}"));
    assert!(
        usual != Outcome::Noted,
        "{code} has an argument that is of no use"
    );

    // An argument that is evaluated later can only be left out.
    let values = match declared.deferred {
        Some(_) if declared.required => return false,
        // A question can name a body only beside a figure. Its `events` are read by the code that reads a state's.
        Some(_) if signature.kind == Kind::Question => return false,
        Some(_) => vec![None],
        None => candidates().into_iter().map(Some).collect(),
    };
    let swaps = values.into_iter().map(|value| Swap {
        builtin,
        change: Some((input, value)),
    });
    let mut accepted = swaps
        .filter_map(|swap| outcome(signature, code, swap))
        .peekable();
    accepted.peek().is_some() && accepted.all(|it| it == usual)
}

#[test]
fn no_argument_is_silently_ignored() {
    let signature = |builtin| TABLE.library().signature(builtin);
    let builtins = (0..TABLE.builtins.len()).map(BuiltinId);
    let inputs: Vec<_> = builtins
        .flat_map(|id| (0..signature(id).inputs.len()).map(move |input| (id, input)))
        .collect();
    assert!(inputs.len() > 400);
    let ignored = inputs
        .into_par_iter()
        .filter(|&(builtin, input)| is_ignored(builtin, input));
    let names: Vec<_> = ignored
        .map(|(id, input)| {
            format!(
                "{}({}:)",
                signature(id).name,
                signature(id).inputs[input].name
            )
        })
        .collect();
    assert_eq!(names, [""; 0]);
}

#[test]
fn an_argument_that_does_nothing_where_it_stands_gets_a_note() {
    for (code, argument) in [
        ("p = point((1, 1), z: 3)", "`z`"),
        ("marker(rotate((1, 0), 1, axis: (0, 1, 0)))", "`axis`"),
        ("arena()\npush(ball((0, 0)), (1, 0, 2))", "`impulse`"),
        ("view(x: [0, 1], y: [0, 1], yaw: 1)", "`yaw`"),
    ] {
        let trial = Trial::new(code);
        let notes: Vec<_> = trial
            .scene
            .ignored_arguments()
            .map(|it| it.message().to_string())
            .collect();
        assert!(
            matches!(&notes[..], [only] if only.contains(argument)),
            "{code}: {notes:?}"
        );
    }
}
