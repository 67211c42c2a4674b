//! A student at work on one exercise, and the judging of their code.

use std::sync::Arc;

use super::workbook::Entry;
use crate::lesson::{Exercise, Student, Verdict};
use crate::scene::Scene;
use crate::script::Fault;

pub enum Try<'a> {
    /// The code, as it now stands in the editor.
    Type(&'a str),
    Test,
    NextHint,
    /// Go back to the starter. The code is kept among the earlier versions.
    StartAgain,
    BringBack,
}

/// How things stand. What outlasts the run is in the [`Entry`].
pub struct Sheet {
    pub exercise: Arc<Exercise>,
    pub code: String,
    student: Result<Student, Fault>,
    /// What goes wrong when the code is run on the inputs that the figure has now.
    trouble: Option<Fault>,
    /// Why it has no answer there, if something in it cannot be worked out.
    pub no_number: Option<Fault>,
    /// That of the last test. A fault here is the author's.
    pub verdict: Option<Result<Verdict<Fault>, Fault>>,
    /// Whether the code has changed since then.
    pub is_stale: bool,
}

impl Sheet {
    pub(super) fn new(exercise: Arc<Exercise>, entry: Entry) -> Self {
        let code = entry.code.unwrap_or_else(|| exercise.starter.text.clone());
        Self {
            student: Student::compile(&exercise, &code, 0),
            exercise,
            code,
            trouble: None,
            no_number: None,
            verdict: None,
            is_stale: false,
        }
    }

    /// Takes the code that `entry` now has. A failure stays, since the student is mending it.
    pub(super) fn follow(&mut self, entry: Entry) {
        let mut new = Self::new(Arc::clone(&self.exercise), entry);
        if new.code != self.code {
            let has_failed =
                |it: &Result<Verdict<_>, _>| it.as_ref().is_ok_and(|it| it.failure.is_some());
            new.verdict = self.verdict.take().filter(has_failed);
            new.is_stale = true;
            *self = new;
        }
    }

    pub(super) fn compiles(&self) -> bool {
        self.student.is_ok()
    }

    /// The mistake in the code, at its place there.
    pub fn error(&self) -> Option<&Fault> {
        self.student.as_ref().err().or(self.trouble.as_ref())
    }

    /// Whether the last test found a case that breaks the code, which the figure then opens at.
    pub fn has_failing_case(&self) -> bool {
        matches!(&self.verdict, Some(Ok(it)) if it.failure.is_some())
    }

    /// Runs the code as the figure does, which keeps any error to itself.
    pub(super) fn try_on(&mut self, scene: &Scene) {
        let inputs = self.exercise.inputs.iter();
        let values = inputs.map(|input| Some(scene.parameter(&input.name)?.value.clone()));
        if let (Ok(student), Some(values)) = (&self.student, values.collect::<Option<Vec<_>>>()) {
            self.trouble = student.call(&values).err();
            self.no_number = student.no_number(&values);
        }
    }

    /// Nothing if the code does not compile.
    pub(super) fn test(&mut self) -> Option<&Verdict<Fault>> {
        let mut student = self.student.clone().ok()?;
        self.is_stale = false;
        self.verdict
            .insert(self.exercise.examine(&mut student))
            .as_ref()
            .ok()
    }
}
