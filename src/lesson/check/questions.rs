use super::report::{Flaw, Report, When};
use crate::lesson::seeds::NoVersion;
use crate::lesson::{Calculation, OpenLesson, Question, Task};
use crate::scene::{Edit, Preset, Unmet};
use crate::script::{Fault, Span};

pub(super) fn check(open: &mut OpenLesson, index: usize, report: &mut Report<'_>) {
    let block = &report.lesson.questions[index];
    let Question {
        prompt,
        task,
        explanation,
        ignored,
        unmet,
    } = match open.question(index) {
        Ok(question) => question,
        Err(error) => {
            return error
                .own()
                .into_iter()
                .for_each(|error| report.error(error));
        }
    };
    let mut texts: Vec<_> = [Some(prompt), explanation].into_iter().flatten().collect();
    let line = |report: &Report<'_>, call: &str| report.locate(call, block.code.span);
    for fault in ignored {
        report.note(fault);
    }
    if let Some(unmet) = unmet {
        let flaw = Flaw::Unmet {
            when: When(None),
            why: unmet.reason().into(),
        };
        report.fault(Fault::new(unmet.site, flaw));
    }
    match task {
        Task::Choose(options) => texts.extend(
            options
                .into_iter()
                .flat_map(|it| [Some(it.text), it.why])
                .flatten(),
        ),
        Task::Calculate(parts) => {
            let mut rest = block.code.span;
            for part in parts {
                let at = report.locate("answer", rest);
                if at != rest {
                    rest.start = at.end;
                }
                calculation(&part, at, report);
                texts.extend(
                    part.hints
                        .into_iter()
                        .map(|hint| hint.text)
                        .chain(part.label),
                );
            }
        }
        Task::Reach { is_met, solution } => {
            if is_met {
                report.fault(Fault::new(line(report, "goal"), Flaw::StartsSolved));
            }
            match solution.map(|solution| reach(open, index, solution)) {
                Some(Ok(())) => {}
                Some(Err(problem)) => report.fault(Fault::new(line(report, "solution"), problem)),
                None => report.fault(Fault::new(line(report, "goal"), Flaw::NoSolution)),
            }
        }
    }
    texts
        .iter()
        .for_each(|text| report.label_glyphs(text, block.code.span));
}

/// `at` is where its `answer` is.
fn calculation(part: &Calculation, at: Span, report: &mut Report<'_>) {
    let unit = part.unit.as_deref().unwrap_or_default();
    if unit.contains('\\') || unit.matches('$').count() > 1 {
        let help = "write it as a student would type it, such as `Ω` or `m/s²`";
        report.fault(Fault::new(at, Flaw::MathsInUnit).help(help));
    }
    if part.looks_like_radians() {
        let help = "`30deg` is 0.52, in radians; write `30`, or `degrees(angle)`";
        report.note(Fault::new(at, Flaw::RadiansAsDegrees).help(help));
    }
    if part.needs_own_margin() {
        report.note(Fault::new(at, Flaw::UnsuitedMargin).help("give it a `within`"));
    }
    let Some(answer) = &part.answer else {
        return report.fault(Fault::new(at, Flaw::UndefinedAnswer));
    };
    for hint in &part.hints {
        let Some(value) = &hint.value else { continue };
        if part.agrees(value, answer) {
            let fault = Fault::new(hint.site, Flaw::HintIsAnswer);
            report.fault(fault.help("a hint is for a known wrong answer"));
        } else if value.0.len() != answer.0.len() {
            let fault = Fault::new(hint.site, Flaw::HintOfOtherSort);
            report.fault(fault.help("put each hint after the `answer` that it is for"));
        }
    }
}

/// A `require` may leave no numbers for a worksheet, though the notebook's own are sound.
pub(super) fn check_versions(open: &mut OpenLesson, report: &mut Report<'_>) {
    const TRIED: u32 = 3;
    for version in 1..=TRIED {
        open.set_version(Some(version));
        let figures = (0..open.lesson.figures.len()).filter(|&it| open.lesson.figures[it].varies());
        let of_figures = figures.filter_map(|it| open.scene(it).err().cloned());
        let of_questions =
            (0..open.lesson.questions.len()).filter_map(|it| open.question(it).err()?.own());
        for error in of_figures
            .chain(of_questions)
            .filter(|it| it.kind::<NoVersion>().is_some())
        {
            report.error(error);
        }
    }
}

/// Tries a solution, and puts the figure back as it was.
fn reach(open: &mut OpenLesson, question: usize, solution: Preset) -> Result<(), Flaw> {
    let figure = open.lesson.questions[question]
        .figure()
        .ok_or(Flaw::SolutionWithoutFigure)?;
    // A figure that does not start has been reported already.
    let Ok(scene) = open.scene_mut(figure) else {
        return Ok(());
    };
    let applied = scene
        .apply(Edit::Show(solution))
        .map_err(Flaw::SolutionRefused);
    let allowed = scene
        .unmet()
        .map(Unmet::reason)
        .map_or(Ok(()), |why| Err(Flaw::SolutionUnmet(why.into())));
    let is_met = matches!(
        open.question(question),
        Ok(Question {
            task: Task::Reach { is_met: true, .. },
            ..
        })
    );
    if let Ok(scene) = open.scene_mut(figure) {
        // It opened once, so it will again.
        scene.apply(Edit::Reset).ok();
    }
    applied.and(allowed).and(if is_met {
        Ok(())
    } else {
        Err(Flaw::SolutionMisses)
    })
}
