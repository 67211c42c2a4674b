//! Proves that an exercise's solution passes, and that its starter and each known mistake fail.

use std::sync::Arc;

use super::report::Report;
use crate::lesson::exercise::{Case, Exercise, Failure, Got, Student};
use crate::lesson::{OpenLesson, Unshown, sentence_inlines};
use crate::scene::{Edit, Refusal, Scene};
use crate::script::{Fault, Span};

#[derive(Debug, thiserror::Error)]
enum Flaw {
    #[error("the solution fails its own tests")]
    SolutionFails,
    #[error("the starter passes already")]
    StarterPasses,
    #[error("the starter does not run, so the student starts with this error: {0}")]
    StarterIsBroken(String),
    #[error("the starter's inputs do not have the names and the order of the solution's")]
    OtherInputs,
    #[error("this mistake passes every test")]
    MistakePasses,
    #[error("this mistake gives the same results as `{0}`, so it is never named")]
    MistakeIsHidden(String),
    #[error("the figure cannot show the case {case}: {why}")]
    Unshown { case: String, why: Refusal },
    #[error("the figure cannot show the case {case}: it moves `{input}`")]
    Moved { case: String, input: String },
    #[error("{0}")]
    BadWords(String),
}

pub(super) fn check(open: &OpenLesson, figure: usize, report: &mut Report<'_>) {
    // An exercise that cannot be read has been reported with its figure.
    let Some(exercise) = report.lesson.exercise(figure) else {
        return;
    };
    let fence = report.lesson.figures[figure].fence;
    let hints = exercise.mistakes.iter().map(|it| &it.hint);
    for words in hints.chain(&exercise.hints).chain([&exercise.task]) {
        let inlines = sentence_inlines(words);
        let errors = open.line(&inlines).into_iter().filter_map(Result::err);
        for error in errors.filter_map(Unshown::own) {
            report.fault(Fault::new(fence, Flaw::BadWords(error.headline().into())));
        }
    }
    let scene = open.scene(figure).ok().map(Scene::detached);
    if let Err(fault) = prove(exercise, fence, scene, report) {
        report.fault(fault);
    }
}

fn prove(
    exercise: &Exercise,
    fence: Span,
    scene: Option<Scene>,
    report: &mut Report<'_>,
) -> Result<(), Fault> {
    let failure = |mut student: Student| Ok::<_, Fault>(exercise.examine(&mut student)?.failure);
    let solution = &exercise.solution;
    if failure(Student::compile(exercise, &solution.text, solution.offset)?)?.is_some() {
        report.fault(Fault::new(fence, Flaw::SolutionFails));
    }

    let mut shown = Vec::new();
    let starter = &exercise.starter;
    match Student::compile(exercise, &starter.text, starter.offset) {
        Err(fault) => report.note(Fault::new(
            fault.span,
            Flaw::StarterIsBroken(fault.message()),
        )),
        Ok(student)
            if !student
                .inputs()
                .eq(exercise.inputs.iter().map(|it| &it.name)) =>
        {
            report.fault(Fault::new(fence, Flaw::OtherInputs));
        }
        Ok(student) => match failure(student)? {
            None => report.fault(Fault::new(fence, Flaw::StarterPasses)),
            Some(Failure { case, .. }) => shown.push(case),
        },
    }

    for mistake in &exercise.mistakes {
        let Some(failure) = failure(Student::of(exercise, mistake.routine.clone()))? else {
            let fault = Fault::new(mistake.line, Flaw::MistakePasses);
            report.fault(fault.help("add an edge case that it gets wrong"));
            continue;
        };
        if let Got::Trouble(fault) = failure.got {
            report.fault(fault);
        } else if let Some(other) = failure.mistake.filter(|it| !Arc::ptr_eq(it, mistake)) {
            report.fault(Fault::new(
                mistake.line,
                Flaw::MistakeIsHidden(other.name.clone()),
            ));
        }
        shown.push(failure.case);
    }

    let Some(mut scene) = scene else {
        return Ok(());
    };
    // Every tenth seeded case is enough to find a slider that is too short.
    let seeded = exercise.cases()?.all.iter().step_by(10);
    let mut cases = exercise.edge_cases().iter().chain(&shown).chain(seeded);
    cases.try_for_each(|case| show(exercise, case, &mut scene))
}

fn show(exercise: &Exercise, case: &Case, scene: &mut Scene) -> Result<(), Fault> {
    let fault = |flaw| {
        let help = "give each input a parameter of the same name, with room for every case";
        Fault::new(exercise.picture_span(), flaw).help(help)
    };
    match scene.apply(Edit::Show(exercise.preset(case))) {
        Ok(()) => {}
        Err(Refusal::Fault(fault)) => return Err(fault),
        Err(why) => {
            let case = exercise.describe(case);
            return Err(fault(Flaw::Unshown { case, why }));
        }
    }
    for (input, value) in exercise.inputs.iter().zip(&case.inputs) {
        if scene
            .parameter(&input.name)
            .is_some_and(|it| it.value != *value)
        {
            let case = exercise.describe(case);
            let input = input.name.clone();
            return Err(fault(Flaw::Moved { case, input }));
        }
    }
    Ok(())
}
