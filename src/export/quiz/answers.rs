//! What a question accepts, as each of Moodle's types of question says it.

use maud::{Markup, html};

use super::words::{html_of, inside_blank, text};
use crate::export::wording::literally;
use crate::lesson::Calculation;
use crate::scene::{Choice, Quantity};

pub struct Body {
    /// Moodle's name for the type.
    pub kind: &'static str,
    /// HTML to follow the question's words.
    pub blanks: String,
    pub answers: Markup,
}

/// A number that Moodle is to know. It takes the first that matches.
struct Known {
    number: f64,
    is_right: bool,
    /// As HTML.
    feedback: String,
}

fn percent(is_right: bool) -> u32 {
    if is_right { 100 } else { 0 }
}

/// If it `shuffles`, Moodle gives each attempt its own order, unless an option has to stay in its place.
pub fn choice(options: &[Choice], shuffles: bool) -> Body {
    let answers = html! {
        defaultgrade { "1" }
        single { "true" }
        shuffleanswers { (shuffles && options.iter().all(|it| !it.stays)) }
        answernumbering { "abc" }
        @for option in options {
            answer fraction=(percent(option.is_correct)) format="html" {
                (text(&html_of(&option.text)))
                feedback format="html" { (text(&option.why.as_deref().map(html_of).unwrap_or_default())) }
            }
        }
    };
    Body {
        kind: "multichoice",
        blanks: String::new(),
        answers,
    }
}

/// Nothing if an answer is undefined.
pub fn calculation(parts: &[Calculation]) -> Option<Body> {
    match parts {
        [only] if only.form().is_none() => numerical(only),
        _ => Some(Body {
            kind: "cloze",
            blanks: parts.iter().map(cloze_line).collect::<Option<_>>()?,
            answers: html! {},
        }),
    }
}

/// The right number for one component, and then each known wrong one.
fn known(part: &Calculation, component: usize) -> Option<Vec<Known>> {
    let answer = part.answer.as_ref()?;
    let mut known = vec![Known {
        number: answer.0[component],
        is_right: true,
        feedback: String::new(),
    }];
    for hint in &part.hints {
        let Some(Quantity(wrong)) = hint
            .value
            .as_ref()
            .filter(|it| it.0.len() == answer.0.len())
        else {
            continue;
        };
        // A wrong vector may be right in some of its components.
        if !part.agrees(&wrong[component].into(), &answer.0[component].into()) {
            known.push(Known {
                number: wrong[component],
                is_right: false,
                feedback: html_of(&hint.text),
            });
        }
    }
    Some(known)
}

/// Moodle shows the number as the right answer, so it is given to no more figures than mean anything.
fn written(number: f64, within: f64) -> String {
    let rounded = |figures: usize| format!("{number:.figures$e}").parse().unwrap_or(number);
    let mut shortest_first = (0..14).map(rounded);
    let fair = shortest_first.find(|it: &f64| (it - number).abs() <= within / 1000.0);
    let number = fair.unwrap_or_else(|| rounded(14)) + 0.0;
    match number.abs() {
        0.0 | 1e-6..1e15 => number.to_string(),
        _ => format!("{number:e}"),
    }
}

fn numerical(part: &Calculation) -> Option<Body> {
    let known = known(part, 0)?;
    let mut blanks = String::new();
    if let Some(label) = &part.label {
        blanks += &format!("<p>{}</p>", html_of(label));
    }
    if let Some(unit) = &part.unit {
        blanks += &format!("<p>Give your answer in {}.</p>", html_of(&literally(unit)));
    }
    let answers = html! {
        defaultgrade { "1" }
        @for Known { number, is_right, feedback } in known {
            answer fraction=(percent(is_right)) {
                (text(&written(number, part.within)))
                feedback format="html" { (text(&feedback)) }
                tolerance { (written(part.within, part.within)) }
            }
        }
        // With these left as Moodle has them, the unit may be typed or not.
        @if let Some(unit) = &part.unit {
            units { unit { multiplier { "1" } unit_name { (unit.replace(char::is_control, "")) } } }
        }
    };
    Some(Body {
        kind: "numerical",
        blanks,
        answers,
    })
}

/// A part, with a blank for its number or one for each of its components.
fn cloze_line(part: &Calculation) -> Option<String> {
    let answer = part.answer.as_ref()?;
    let mut blanks = Vec::new();
    for component in 0..answer.0.len() {
        let margin = written(part.within, part.within);
        let alternative = |Known {
                               number,
                               is_right,
                               feedback,
                           }| match is_right {
            true => format!("={}:{margin}", written(number, part.within)),
            false => format!(
                "%0%{}:{margin}#{}",
                written(number, part.within),
                inside_blank(&feedback)
            ),
        };
        let alternatives: Vec<String> = known(part, component)?
            .into_iter()
            .map(alternative)
            .collect();
        blanks.push(format!("{{1:NUMERICAL:{}}}", alternatives.join("~")));
    }
    let blanks = match answer.is_vector() {
        true => format!("( {}, {} )", blanks[0], blanks[1..].join(", ")),
        false => blanks.concat(),
    };
    let unit = html_of(&literally(part.unit.as_deref().unwrap_or_default()));
    Some(format!("<p>{} {blanks} {unit}</p>", html_of(&part.name())))
}
