//! A figure's source, checked and ready to run.

use super::pass::Language;
use crate::figure::text::Macros;
use crate::script::{Checker, Fault, Kind, Program, Scope, Span, parse_program};

#[derive(Debug)]
pub struct Script {
    pub language: &'static dyn Language,
    pub source: String,
    /// Where `source` starts in its lesson, leaving out any prelude.
    pub offset: usize,
    pub(super) program: Program,
    pub(super) scope: Scope,
    /// Where to point when the whole figure is at fault: the end of its opening fence.
    pub span: Span,
    /// The LaTeX commands that it takes from its lesson.
    pub macros: Macros,
    /// What `vary` draws its numbers from, in a version of a worksheet.
    pub(super) seed: Option<f64>,
}

impl Script {
    /// `offset` is where `text` starts in its lesson.
    pub fn compile(
        language: &'static dyn Language,
        text: &str,
        offset: usize,
    ) -> Result<Self, Fault> {
        Self::after(language, "", text, offset)
    }

    /// The same, with a `prelude` in front that is not in the lesson.
    pub fn after(
        language: &'static dyn Language,
        prelude: &str,
        text: &str,
        offset: usize,
    ) -> Result<Self, Fault> {
        // Its places are counted on from the end of the figure, so that no two calls share one.
        let mut statements = parse_program(prelude, offset + text.len())?;
        statements.extend(parse_program(text, offset)?);
        let allowed = [
            Kind::Function,
            Kind::Parameter,
            Kind::Drawing,
            Kind::Plot,
            Kind::Requirement,
            Kind::Condition,
            Kind::Variation,
            Kind::Setup,
            Kind::Puzzle,
            Kind::Event,
        ];
        let (program, scope) = Checker::new(language.library(), &allowed).program(statements)?;
        Ok(Self {
            language,
            source: format!("{prelude}{text}"),
            offset,
            program,
            scope,
            macros: Macros::default(),
            seed: None,
            span: (offset.saturating_sub(1)..offset).into(),
        })
    }

    /// Whether the two draw and run alike.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.source == other.source && self.macros == other.macros
    }

    /// The same figure, with `vary` drawing its numbers from `seed`.
    pub fn varied(&self, seed: f64) -> Result<Self, Fault> {
        Ok(Self {
            macros: self.macros.clone(),
            seed: Some(seed),
            ..Self::compile(self.language, &self.source, self.offset)?
        })
    }

    /// Whether it calls a built-in of this kind.
    pub fn uses(&self, kind: Kind) -> bool {
        let mut statements = self.program.statements.iter();
        statements.any(|statement| statement.uses.kinds.contains(&kind))
    }

    pub fn is_level(&self) -> bool {
        self.uses(Kind::Puzzle)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.scope.names()
    }

    /// Whether anything in the figure, in any block, is called `name`.
    pub fn defines(&self, name: &str) -> bool {
        self.scope.defines(name)
    }
}
