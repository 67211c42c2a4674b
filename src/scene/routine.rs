//! A function in the figure language that is called from outside any figure.

use std::sync::Arc;

use super::log::Values;
use super::pass::{Language, Pass};
use crate::script::{
    Checker, Fault, Function, Kind, Machine, Program, Signature, Span, Value, parse_program,
};

/// Code that only works values out.
#[derive(Clone, Debug)]
pub struct Routine {
    language: &'static dyn Language,
    /// What stands round the function, and is run before it.
    surroundings: Option<Arc<Program>>,
    function: Arc<Function>,
}

/// A routine, and what its code calls it.
pub struct NamedRoutine {
    pub name: String,
    pub routine: Routine,
}

impl Routine {
    /// Each function that `text` defines at its top level, in order. `offset` is where that starts in its source.
    pub fn all_in(
        language: &'static dyn Language,
        text: &str,
        offset: usize,
        bars: &dyn Fn(&Signature) -> bool,
    ) -> Result<Vec<NamedRoutine>, Fault> {
        let checker = Checker::new(language.library(), &[Kind::Function]).barring(bars);
        let (program, scope) = checker.program(parse_program(text, offset)?)?;
        let program = Arc::new(program);
        let mut all = Vec::new();
        for (name, function) in scope.functions() {
            let routine = Self {
                language,
                surroundings: Some(Arc::clone(&program)),
                function: Arc::clone(function),
            };
            let name = name.into();
            all.push(NamedRoutine { name, routine });
        }
        all.sort_by_key(|it| it.routine.span());
        Ok(all)
    }

    /// The function of `inputs` that has `text` for its body. It may draw seeded numbers.
    pub fn with_body(
        language: &'static dyn Language,
        inputs: &[&str],
        text: &str,
        offset: usize,
    ) -> Result<Self, Fault> {
        let checker = Checker::new(language.library(), &[Kind::Function, Kind::Variation]);
        let span = (offset..offset + text.len()).into();
        Ok(Self {
            language,
            surroundings: None,
            function: checker.body(inputs, parse_program(text, offset)?, span)?,
        })
    }

    pub fn inputs(&self) -> impl Iterator<Item = &str> {
        self.function.inputs.iter().map(|input| input.name.as_str())
    }

    /// Where its body is.
    pub fn span(&self) -> Span {
        self.function.body.span
    }

    /// See [`Function::loose_end`].
    pub fn loose_end(&self) -> Option<Span> {
        self.function.loose_end()
    }

    /// Its value, if that takes no more than `work`.
    pub fn call(&self, inputs: &[Value], seed: Option<f64>, work: u64) -> Result<Value, Fault> {
        Machine::default().rationed(work, |machine| self.run(inputs, seed, machine))
    }

    /// Where a value first becomes undefined in such a call.
    pub fn spoiled_at(&self, inputs: &[Value], work: u64) -> Option<Span> {
        let mut machine = Machine::default();
        machine
            .rationed(work, |machine| self.run(inputs, None, machine))
            .ok()?;
        machine.spoiled_at.map(|(_, span)| span)
    }

    fn run(
        &self,
        inputs: &[Value],
        seed: Option<f64>,
        machine: &mut Machine,
    ) -> Result<Value, Fault> {
        let no_parameters = Values::new();
        let mut pass = Pass::reading(self.language, &no_parameters, None);
        pass.seed = seed;
        for statement in self.surroundings.iter().flat_map(|it| &it.statements) {
            machine.run(statement, &mut pass)?;
        }
        machine.apply(&self.function, inputs.to_vec(), &mut pass)
    }
}
