//! One run over some of a figure's code: the host that the language calls out to.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use super::effect::Effect;
use super::error::RunError;
use super::log::Values;
use super::moment::{Build, Moment};
use super::order::{Asked, Order};
use super::world::WorldKind;
use crate::figure::text::Macros;
use crate::script::{
    Argument, Arguments, BuiltinId, Fault, Host, Kind, Library, Machine, Object, Reason, Span,
    Stop, Value,
};

/// The most marks, or bodies, that one figure may have.
pub const MAX_THINGS: usize = 200_000;

/// The built-ins that a figure can call, and the worlds that they can make.
pub trait Language: Debug + Sync {
    fn library(&self) -> &Library;

    fn worlds(&self) -> &[WorldKind];

    fn run(
        &self,
        id: BuiltinId,
        arguments: Arguments,
        machine: &mut Machine,
        pass: &mut Pass<'_>,
    ) -> Result<Value, Stop>;
}

/// What a call that builds something gave in the setup pass. A live statement gets the same answer again.
#[derive(Clone, Debug)]
pub struct Made {
    site: Span,
    value: Value,
    effects: Vec<Effect>,
    following: Option<Following>,
}

impl Made {
    pub fn gives_orders(&self) -> bool {
        self.following.as_ref().is_some_and(|it| it.gives_orders)
    }
}

/// Left by a call that builds something, if it is not to give the same answer again but to follow the run.
#[derive(Clone, Debug)]
pub struct Following {
    /// What the language is to run in its place.
    pub follower: Arc<dyn Any + Send + Sync>,
    /// Whether it has to be run before each step.
    pub gives_orders: bool,
}

pub struct Pass<'a> {
    pub language: &'static dyn Language,
    pub values: &'a Values,
    /// Present in the setup pass.
    pub build: Option<&'a mut Build>,
    /// Absent where simulated state cannot be read: in the setup pass, and inside a world's own step.
    pub moment: Option<&'a Moment>,
    pub effects: Vec<Effect>,
    pub made: Vec<Made>,
    /// Present while a live statement is run again.
    pub replay: Option<std::slice::Iter<'a, Made>>,
    /// In the setup pass, a call may leave one here. When it is made again, it finds the same one here.
    pub following: Option<Following>,
    /// Present in a pass that is run for orders.
    pub asked: Option<Asked>,
    pub orders: Vec<Order>,
    /// Inside the events of a `when`, which may read simulated state.
    pub is_in_a_rule: bool,
    pub wanted_state: bool,
    /// Present in a version of a worksheet. Each number that is drawn moves it on.
    pub seed: Option<f64>,
    /// The lesson's own LaTeX commands.
    pub macros: &'a Macros,
    emitted: usize,
}

impl<'a> Pass<'a> {
    pub fn reading(
        language: &'static dyn Language,
        values: &'a Values,
        moment: Option<&'a Moment>,
    ) -> Self {
        Self {
            language,
            values,
            build: None,
            moment,
            effects: Vec::new(),
            made: Vec::new(),
            replay: None,
            following: None,
            asked: None,
            orders: Vec::new(),
            is_in_a_rule: false,
            wanted_state: false,
            seed: None,
            macros: Macros::NONE,
            emitted: 0,
        }
    }

    pub fn building(
        language: &'static dyn Language,
        values: &'a Values,
        build: &'a mut Build,
    ) -> Self {
        Self {
            build: Some(build),
            ..Self::reading(language, values, None)
        }
    }

    pub fn emit(&mut self, effect: Effect, site: Span) -> Result<(), Fault> {
        self.emitted += 1;
        if self.emitted > MAX_THINGS {
            let kind = RunError::TooMany {
                limit: MAX_THINGS,
                things: "marks",
            };
            return Err(Fault::new(site, kind));
        }
        self.effects.push(effect);
        Ok(())
    }

    /// The simulated state, noting that it was asked for.
    pub fn state(&mut self) -> Option<&'a Moment> {
        self.wanted_state = true;
        self.moment
    }

    fn run(
        &mut self,
        id: BuiltinId,
        arguments: Arguments,
        machine: &mut Machine,
    ) -> Result<Value, Fault> {
        let signature = arguments.signature;
        let site = arguments.span;
        let outcome = match first_undefined(&arguments).filter(|_| !signature.sees_undefined) {
            Some(reason) => Err(Stop::Undefined(reason)),
            None => self.language.run(id, arguments, machine, self),
        };
        match outcome {
            Ok(value) => Ok(value),
            Err(Stop::Fault(fault)) => Err(fault),
            Err(Stop::Undefined(Reason::Pending)) if self.builds(signature.kind) => {
                Err(depends_on_state(&signature.name, site))
            }
            Err(Stop::Undefined(reason)) => {
                if signature.kind != Kind::Function {
                    self.explain(reason);
                }
                Ok(Value::Undefined(reason))
            }
        }
    }

    fn builds(&self, kind: Kind) -> bool {
        match kind {
            Kind::Setup | Kind::Puzzle => true,
            // A number is drawn once, and a live statement gets the same one again.
            Kind::Variation => self.build.is_some() || self.replay.is_some(),
            Kind::Event => !self.is_in_a_rule,
            _ => false,
        }
    }
}

pub fn depends_on_state(name: &str, site: Span) -> Fault {
    Fault::new(site, RunError::DependsOnState(name.into()))
        .help("it may use parameters, but not `time` or where a body has got to")
}

/// Pending comes first, so that it is never mistaken for a value that is undefined for good.
fn first_undefined(arguments: &Arguments) -> Option<Reason> {
    let inputs = arguments
        .inputs
        .iter()
        .zip(&arguments.signature.inputs)
        .filter_map(|(argument, input)| match argument {
            Argument::Value(value, _) if !input.follows_state => Some(value),
            _ => None,
        });
    let reasons = inputs
        .chain(arguments.extras.iter().map(|extra| &extra.value))
        .filter_map(|value| match value {
            Value::Undefined(reason) => Some(*reason),
            _ => None,
        });
    reasons.min_by_key(|reason| *reason != Reason::Pending)
}

impl Host for Pass<'_> {
    fn call(
        &mut self,
        id: BuiltinId,
        arguments: Arguments,
        machine: &mut Machine,
    ) -> Result<Value, Fault> {
        let signature = arguments.signature;
        let site = arguments.span;
        if !self.builds(signature.kind) {
            return self.run(id, arguments, machine);
        }
        if let Some(replay) = &mut self.replay {
            let made = replay.next().filter(|made| made.site == site);
            let made = made.ok_or_else(|| depends_on_state(&signature.name, site))?;
            self.effects.extend_from_slice(&made.effects);
            if made.following.is_none() {
                return Ok(made.value.clone());
            }
            self.following.clone_from(&made.following);
            let value = self.run(id, arguments, machine);
            self.following = None;
            return value;
        }
        let made_before = self.made.len();
        let effects_before = self.effects.len();
        let value = self.run(id, arguments, machine)?;
        // Calls inside its deferred arguments will not be made again.
        self.made.truncate(made_before);
        self.made.push(Made {
            site,
            value: value.clone(),
            effects: self.effects[effects_before..].to_vec(),
            following: self.following.take(),
        });
        Ok(value)
    }

    fn field(&mut self, object: Object, name: &str, span: Span) -> Result<Value, Fault> {
        let Some(moment) = self.state() else {
            return Ok(Value::Undefined(Reason::Pending));
        };
        let world = &moment.worlds[object.world];
        world.field(object.body, name).ok_or_else(|| {
            let subject = Value::Object(object).kind();
            let known = world.declarations(object.body);
            let kind = RunError::NoSuchField {
                subject,
                name: name.into(),
            };
            Fault::new(span, kind).offering(name, known.iter().map(|field| field.name))
        })
    }

    fn time(&mut self) -> Value {
        self.state()
            .map_or(Value::Undefined(Reason::Pending), |moment| {
                moment.tick.seconds().into()
            })
    }

    fn explain(&mut self, reason: Reason) {
        if let Reason::Because(why) = reason
            && !matches!(self.effects.last(), Some(Effect::Note(last)) if *last == why)
        {
            self.effects.push(Effect::Note(why));
        }
    }
}
