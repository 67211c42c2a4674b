//! A built-in's view of its arguments, with a clear error for each one of the wrong sort.

use std::error::Error;
use std::sync::Arc;

use glam::DVec3;

use super::misuse::Misuse;
use super::take::{Place, Take};
use crate::figure::text::{Face, Markup, typeset};
use crate::figure::{Interval, Pin, Role};
use crate::geometry::Degenerate;
use crate::scene::{Build, Effect, Following, Pass, Space, Tick, Values, depends_on_state};
use crate::script::{Argument, Arguments, Fault, Machine, Reason, Span, Stop, Thunk, Value};

pub type Outcome<T = Value> = Result<T, Stop>;

impl From<Degenerate> for Stop {
    fn from(degenerate: Degenerate) -> Self {
        Self::Undefined(Reason::Because(degenerate.reason()))
    }
}

pub fn undefined<T>(because: &'static str) -> Outcome<T> {
    Err(Stop::Undefined(Reason::Because(because)))
}

pub struct Call<'a, 'p> {
    pub arguments: Arguments,
    pub machine: &'a mut Machine,
    pub pass: &'a mut Pass<'p>,
}

/// What a call runs in place of itself, once its world has been built.
pub(super) struct Follower(pub Box<Follow>);

type Follow = dyn Fn(&mut Call<'_, '_>) -> Outcome + Send + Sync;

impl Call<'_, '_> {
    fn argument(&self, name: &str) -> &Argument {
        self.arguments
            .signature
            .position(name)
            .map_or(&Argument::Absent, |index| &self.arguments.inputs[index])
    }

    pub fn site(&self) -> Span {
        self.arguments.span
    }

    /// The name of the built-in.
    pub fn callee(&self) -> &'static str {
        &self.arguments.signature.name
    }

    /// A fault that points at the argument, or at the whole call if it was not given.
    pub fn fault(&self, name: &str, kind: impl Error + Send + Sync + 'static) -> Fault {
        let span = match self.argument(name) {
            Argument::Value(_, span) => *span,
            Argument::Thunk(thunk) => thunk.span(),
            Argument::Absent | Argument::Default(_) => self.site(),
        };
        Fault::new(span, kind)
    }

    /// Says what the argument must be, and is not.
    pub fn must_be(&self, name: &str, allowed: &'static str) -> Stop {
        let input = name.into();
        self.fault(name, Misuse::NotAllowed { input, allowed })
            .into()
    }

    /// For a call that adds to a world of this kind, where the latest is of another.
    pub fn no_world(&self, kind: &'static str) -> Fault {
        let callee = self.callee();
        Fault::new(self.site(), Misuse::NoWorld { callee, kind })
            .help(format!("write `w = {kind}()` on an earlier line"))
    }

    pub fn spend(&mut self, work: u64) -> Outcome<()> {
        Ok(self.machine.spend(work, self.arguments.span)?)
    }

    pub fn emit(&mut self, effect: Effect) -> Outcome {
        self.pass.emit(effect, self.arguments.span)?;
        Ok(Value::NOTHING)
    }

    pub fn build(&mut self) -> Outcome<&mut Build> {
        let Arguments {
            signature, span, ..
        } = &self.arguments;
        self.pass
            .build
            .as_deref_mut()
            .ok_or_else(|| depends_on_state(&signature.name, *span).into())
    }

    /// The last act of a call that builds something, if its value changes as the figure runs. From then
    /// on `follow` is run in its place, with the arguments as they are at the time. If it `gives_orders`,
    /// that is before each step too.
    pub fn follow(
        &mut self,
        gives_orders: bool,
        follow: impl Fn(&mut Call<'_, '_>) -> Outcome + Send + Sync + 'static,
    ) {
        self.pass.wanted_state = true;
        self.pass.following = Some(Following {
            follower: Arc::new(Follower(Box::new(follow))),
            gives_orders,
        });
    }

    /// The argument as it is, undefined or not.
    pub fn raw(&self, name: &str) -> Option<&Value> {
        if let Argument::Value(value, _) | Argument::Default(value) = self.argument(name) {
            Some(value)
        } else {
            None
        }
    }

    pub fn is_given(&self, name: &str) -> bool {
        matches!(
            self.argument(name),
            Argument::Value(..) | Argument::Thunk(_)
        )
    }

    pub fn thunk(&self, name: &str) -> Option<Thunk> {
        if let Argument::Thunk(thunk) = self.argument(name) {
            Some(thunk.clone())
        } else {
            None
        }
    }

    /// Evaluates a deferred argument, and holds back whatever it would have drawn or scheduled.
    pub fn quietly(&mut self, name: &str) -> Outcome<Option<(Value, Vec<Effect>)>> {
        let Some(thunk) = self.thunk(name) else {
            return Ok(None);
        };
        let before = self.pass.effects.len();
        let value = self.machine.force(&thunk, &[], self.pass)?;
        Ok(Some((value, self.pass.effects.split_off(before))))
    }

    /// Reads `value`, which came from the argument `name`.
    pub fn convert<T: Take>(&mut self, name: &str, value: &Value) -> Outcome<T> {
        self.spend(value.weight() - 1)?;
        let misfit = match T::take(value) {
            Ok(taken) => return Ok(taken),
            Err(Value::Undefined(reason)) => return Err(Stop::Undefined(reason)),
            Err(misfit) => misfit,
        };
        let callee = self.callee();
        let input = name.into();
        let wanted = T::wanted();
        let found = misfit.kind();
        let kind = if misfit == *value {
            Misuse::WrongType {
                callee,
                input,
                wanted,
                found,
            }
        } else {
            Misuse::WrongItem {
                callee,
                input,
                wanted,
                found,
            }
        };
        Err(self.fault(name, kind).into())
    }

    pub fn maybe<T: Take>(&mut self, name: &str) -> Outcome<Option<T>> {
        self.raw(name)
            .cloned()
            .map(|value| self.convert(name, &value))
            .transpose()
    }

    pub fn get<T: Take>(&mut self, name: &str) -> Outcome<T> {
        let value = self.maybe(name)?;
        value.ok_or_else(|| {
            self.fault(
                name,
                Misuse::Missing {
                    callee: self.callee(),
                    input: name.into(),
                },
            )
            .into()
        })
    }

    pub fn number(&mut self, name: &str) -> Outcome<f64> {
        self.get(name)
    }

    pub fn positive(&mut self, name: &str) -> Outcome<f64> {
        let number = self.number(name)?;
        if number > 0.0 {
            Ok(number)
        } else {
            Err(self.must_be(name, "above zero"))
        }
    }

    pub fn count(&mut self, name: &str) -> Outcome<u64> {
        let number = self.number(name)?;
        match number >= 0.0 && number.fract() == 0.0 {
            true => Ok(number as u64),
            false => Err(self.must_be(name, "a whole number, zero or more")),
        }
    }

    pub fn tick(&mut self, name: &str) -> Outcome<Option<Tick>> {
        let seconds = self.maybe(name)?;
        Ok(seconds
            .map(Tick::from_seconds)
            .transpose()
            .map_err(|kind| self.fault(name, kind))?)
    }

    /// A range written `[low, high]`.
    pub fn interval(&mut self, name: &str) -> Outcome<Option<Interval>> {
        let Some(ends) = self.maybe::<Vec<f64>>(name)? else {
            return Ok(None);
        };
        match ends[..] {
            [low, high]
                if high - low > 1e-12 * low.abs().max(1e-88)
                    && low.abs().max(high.abs()) < 1e100 =>
            {
                Ok(Some(Interval { low, high }))
            }
            _ => Err(self.must_be(name, "a range `[low, high]`, with low below high")),
        }
    }

    /// Vectors that are all flat or all spatial.
    pub fn vectors<const N: usize>(&mut self, names: [&str; N]) -> Outcome<([DVec3; N], Space)> {
        let mut vectors = [DVec3::ZERO; N];
        let space = self.get::<Place>(names[0])?.space;
        for (vector, name) in vectors.iter_mut().zip(names) {
            *vector = self.vector_in(name, space)?.unwrap_or_default();
        }
        Ok((vectors, space))
    }

    pub fn vector_in(&mut self, name: &str, space: Space) -> Outcome<Option<DVec3>> {
        match self.maybe::<Place>(name)? {
            Some(place) if place.space != space => {
                Err(self.fault(name, Misuse::MixedVectors).into())
            }
            place => Ok(place.map(|place| place.at)),
        }
    }

    /// The meaning of a string that must be one of a few words.
    pub fn word<T: Copy>(&mut self, name: &str, meanings: &[(&str, T)]) -> Outcome<Option<T>> {
        self.maybe::<Arc<str>>(name)?
            .map(|word| self.meaning(name, &word, meanings))
            .transpose()
    }

    /// The same, for a word or a list of them.
    pub fn words<T: Copy>(&mut self, name: &str, meanings: &[(&str, T)]) -> Outcome<Vec<T>> {
        if !matches!(self.raw(name), Some(Value::List(_))) {
            return Ok(self.word(name, meanings)?.into_iter().collect());
        }
        self.get::<Vec<Arc<str>>>(name)?
            .iter()
            .map(|word| self.meaning(name, word, meanings))
            .collect()
    }

    fn meaning<T: Copy>(&self, name: &str, word: &str, meanings: &[(&str, T)]) -> Outcome<T> {
        let meaning = meanings
            .iter()
            .find(|(known, _)| *known == word)
            .ok_or_else(|| {
                let kind = Misuse::NoSuchWord {
                    callee: self.callee(),
                    input: name.into(),
                    word: word.into(),
                };
                let fault = self.fault(name, kind);
                fault.offering(word, meanings.iter().map(|(known, _)| *known))
            })?;
        Ok(meaning.1)
    }

    /// For inputs that the built-in takes, but that mean nothing to `subject`.
    pub fn refuse_inputs(&self, names: &[&'static str], subject: &'static str) -> Outcome<()> {
        match names.iter().find(|name| self.raw(name).is_some()) {
            Some(&input) => Err(self
                .fault(input, Misuse::NoSuchInput { subject, input })
                .into()),
            None => Ok(()),
        }
    }

    /// For inputs that make no difference here. `carom check` has a note on each that is given.
    pub fn ignore(&mut self, names: &[&'static str], why: &'static str) {
        for &input in names {
            if self.is_given(input) {
                let fault = self.fault(input, Misuse::Ignored { input, why });
                self.pass.effects.push(Effect::Ignored(fault));
            }
        }
    }

    /// Where the label of what it draws is to go.
    pub fn pin(&mut self) -> Outcome<Pin> {
        if !self.is_given("label") {
            self.ignore(&["label_at"], "there is no `label`");
        }
        let Span { start, end } = self.site();
        Ok(Pin {
            at: self.maybe::<Option<DVec3>>("label_at")?.flatten(),
            call: Some(start..end),
        })
    }

    pub fn role(&mut self) -> Outcome<Option<Role>> {
        self.word("role", &Role::NAMED)
    }

    /// Text to be shown. It is set here, where a mistake in its LaTeX can still be pointed at.
    pub fn text(&mut self, name: &str, markup: Markup) -> Outcome<Option<Arc<str>>> {
        let text = self.maybe(name)?;
        text.map(|text| self.set_text(name, text, markup))
            .transpose()
    }

    /// `text` came from the argument `name`.
    fn set_text(&mut self, name: &str, mut text: Arc<str>, markup: Markup) -> Outcome<Arc<str>> {
        let macros = self.pass.macros;
        if !macros.latex().is_empty() {
            text = match markup {
                Markup::Mixed(_) => macros.in_label(&text).into(),
                _ => macros.in_maths(&text).into(),
            };
        }
        let has_maths = markup == Markup::DisplayMaths || text.contains('$');
        self.spend((if has_maths { 1500 } else { 200 }) + 30 * text.len() as u64)?;
        typeset(&text, markup).map_err(|problem| {
            let advice = problem.advice();
            self.fault(name, Misuse::Typeset(problem))
                .maybe_help(advice)
        })?;
        Ok(text)
    }

    /// Words, with maths between dollar signs. An empty string is no label.
    pub fn label(&mut self, name: &str) -> Outcome<Option<Arc<str>>> {
        Ok(self
            .text(name, Markup::Mixed(Face::Regular))?
            .filter(|text| !text.is_empty()))
    }

    /// A list of those.
    pub fn labels(&mut self, name: &str) -> Outcome<Option<Vec<Arc<str>>>> {
        let texts: Option<Vec<Arc<str>>> = self.maybe(name)?;
        let set = |text| self.set_text(name, text, Markup::Mixed(Face::Regular));
        texts
            .map(|texts| texts.into_iter().map(set).collect())
            .transpose()
    }

    /// The named arguments beyond the signature.
    pub fn named_values(&self) -> Values {
        self.arguments
            .extras
            .iter()
            .filter_map(|extra| Some((extra.name.clone()?, extra.value.clone())))
            .collect()
    }
}
