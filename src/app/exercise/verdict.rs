//! What is said under a student's code: its error, or how its last test went.

use egui::Ui;

use crate::app::prose::Prose;
use crate::app::{reply, widgets};
use crate::figure::Role;
use crate::lesson::{Verdict, sentence_inlines};
use crate::script::Fault;
use crate::session::Sheet;

fn line_of(fault: &Fault, code: &str) -> usize {
    1 + code[..code.floor_char_boundary(fault.span.start)]
        .matches('\n')
        .count()
}

pub fn show(ui: &mut Ui, sheet: &Sheet, prose: &mut Prose<'_>) {
    let exercise = &sheet.exercise;
    let (lead, words, role) = match (sheet.error(), &sheet.verdict) {
        (Some(fault), _) => {
            let lead = format!("Line {}.", line_of(fault, &sheet.code));
            (lead, fault.in_sentences(), Role::Wrong)
        }
        (None, Some(Err(fault))) => {
            return widgets::error_box(ui, &prose.lesson.lesson.error(fault));
        }
        (
            None,
            Some(Ok(Verdict {
                cases,
                failure: None,
            })),
        ) => {
            let words =
                format!("Your function is right in all {cases} cases, the awkward ones too.");
            ("It passes.".into(), words, Role::Force)
        }
        (
            None,
            Some(Ok(Verdict {
                failure: Some(failure),
                ..
            })),
        ) => {
            let mut words = exercise.explain(failure);
            if let Some(fault) = sheet.no_number.as_ref().filter(|_| !sheet.is_stale) {
                words += &format!(" See line {}.", line_of(fault, &sheet.code));
            }
            match sheet.is_stale {
                true => ("Before your change:".into(), words, Role::Muted),
                false => ("Not yet.".into(), words, Role::Wrong),
            }
        }
        (None, None) if let Some(fault) = &sheet.no_number => {
            let lead = format!("Line {}.", line_of(fault, &sheet.code));
            (lead, fault.in_sentences(), Role::Wrong)
        }
        (None, None) => {
            let words =
                "The figure below runs your code as you type. Test tries it on hundreds of cases.";
            (String::new(), words.into(), Role::Muted)
        }
    };
    reply::show(ui, prose, &lead, sentence_inlines(&words), role);
}
