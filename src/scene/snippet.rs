//! Code in prose and questions, which reads figures and changes nothing.

use super::effect::{Effect, QuestionPart};
use super::live::Scene;
use super::log::Values;
use super::moment::Moment;
use super::pass::{Language, Pass};
use super::script::Script;
use crate::figure::text::Macros;
use crate::script::{
    Checker, Expr, Fault, Kind, Machine, Program, Scope, Value, parse_expression, parse_maths,
    parse_program_within, parse_value,
};

/// The figures that a snippet may read: its `home` by plain names, and the others as `figure.name`.
#[derive(Clone, Copy)]
pub struct Neighbours<'a> {
    pub language: &'static dyn Language,
    pub home: Option<&'a Script>,
    pub by_name: &'a dyn Fn(&str) -> Option<(usize, &'a Script)>,
}

#[derive(Debug)]
enum Code {
    Expression(Expr),
    Question(Program),
}

/// Code outside any figure.
#[derive(Debug)]
pub struct Snippet {
    language: &'static dyn Language,
    code: Code,
    scope: Scope,
    /// The LaTeX commands that it takes from its lesson.
    pub macros: Macros,
}

impl Neighbours<'_> {
    pub fn none(language: &'static dyn Language) -> Self {
        Self {
            language,
            home: None,
            by_name: &|_| None,
        }
    }

    fn check<T>(self, allowed: &[Kind], check: impl FnOnce(Checker<'_>) -> T) -> T {
        let scopes =
            |name: &str| (self.by_name)(name).map(|(index, script)| (index, &script.scope));
        check(
            Checker::new(self.language.library(), allowed)
                .within(self.home.map(|script| &script.scope), &scopes),
        )
    }

    fn expression(self, parsed: crate::script::Syntax) -> Result<Snippet, Fault> {
        let (expr, scope) = self.check(&[Kind::Function], |checker| checker.expression(parsed))?;
        Ok(Snippet {
            language: self.language,
            code: Code::Expression(expr),
            scope,
            macros: Macros::default(),
        })
    }
}

impl Snippet {
    /// In each of these, `offset` is where `text` starts in its source.
    pub fn expression(
        text: &str,
        offset: usize,
        neighbours: Neighbours<'_>,
    ) -> Result<Self, Fault> {
        neighbours.expression(parse_expression(text, offset)?)
    }

    /// LaTeX with live values in it. It evaluates to a string.
    pub fn maths(text: &str, offset: usize, neighbours: Neighbours<'_>) -> Result<Self, Fault> {
        neighbours.expression(parse_maths(text, offset)?)
    }

    /// A live value in prose. It evaluates to a string.
    pub fn value(text: &str, offset: usize, neighbours: Neighbours<'_>) -> Result<Self, Fault> {
        neighbours.expression(parse_value(text, offset)?)
    }

    pub fn question(text: &str, offset: usize, neighbours: Neighbours<'_>) -> Result<Self, Fault> {
        let home = neighbours.home;
        let is_defined = |name: &str| home.is_some_and(|it| it.scope.has_top_name(name));
        let statements = parse_program_within(text, offset, is_defined)?;
        let allowed = [
            Kind::Function,
            Kind::Event,
            Kind::Question,
            Kind::Variation,
            Kind::Requirement,
        ];
        let (program, scope) = neighbours.check(&allowed, |checker| checker.program(statements))?;
        Ok(Self {
            language: neighbours.language,
            code: Code::Question(program),
            scope,
            macros: Macros::default(),
        })
    }

    /// The indices of the other figures that it reads.
    pub fn imported_figures(&self) -> impl Iterator<Item = usize> {
        self.scope.imports.iter().map(|import| import.figure)
    }

    /// The value of an expression, or the parts of a question. `scenes` finds the other figures by index.
    pub fn evaluate<'a>(
        &self,
        home: Option<&Scene>,
        scenes: impl Fn(usize) -> Option<&'a Scene>,
    ) -> Result<(Value, Vec<QuestionPart>), Fault> {
        self.evaluate_variant(home, scenes, None)
    }

    /// Whether it calls a built-in of this kind. Only a question's calls are looked at.
    pub fn uses(&self, kind: Kind) -> bool {
        let Code::Question(Program { statements }) = &self.code else {
            return false;
        };
        statements.iter().any(|it| it.uses.kinds.contains(&kind))
    }

    /// Whether a question reads anything that it does not define itself.
    pub fn reads_outside(&self) -> bool {
        let Code::Question(Program { statements }) = &self.code else {
            return false;
        };
        let own: std::collections::BTreeSet<_> =
            statements.iter().filter_map(|it| it.defines()).collect();
        statements.iter().any(|it| !it.uses.slots.is_subset(&own))
    }

    /// The same as [`Self::evaluate`], with `vary` drawing its numbers from `seed`.
    pub fn evaluate_variant<'a>(
        &self,
        home: Option<&Scene>,
        scenes: impl Fn(usize) -> Option<&'a Scene>,
        seed: Option<f64>,
    ) -> Result<(Value, Vec<QuestionPart>), Fault> {
        let no_values = Values::new();
        let no_worlds = Moment::default();
        let moment = home.map_or(&no_worlds, Scene::moment);
        let mut machine = home.map_or_else(Machine::default, Scene::machine);
        for import in &self.scope.imports {
            let value = scenes(import.figure).map(|scene| scene.plain_value(import.from));
            machine.set(import.to, value.unwrap_or(Value::NOTHING));
        }
        let mut pass = Pass::reading(self.language, &no_values, Some(moment));
        pass.seed = seed;
        pass.macros = &self.macros;
        let value = match &self.code {
            Code::Expression(expr) => moment.plain(&machine.evaluate(expr, &mut pass)?),
            Code::Question(program) => {
                program
                    .statements
                    .iter()
                    .try_for_each(|statement| machine.run(statement, &mut pass))?;
                Value::NOTHING
            }
        };
        let parts = pass.effects.into_iter().filter_map(|effect| match effect {
            Effect::Question(part) => Some(part),
            Effect::Unmet(unmet) => Some(QuestionPart::Unmet(unmet)),
            Effect::Ignored(fault) => Some(QuestionPart::Ignored(fault)),
            _ => None,
        });
        Ok((value, parts.collect()))
    }
}
