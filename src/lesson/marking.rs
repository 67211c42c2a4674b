//! Marking a typed number or vector, and writing the right one.

use std::sync::Arc;

use super::arithmetic::Angles;
use super::search::spoken_label;
use super::typed::{Misread, parse_measure, parse_number, parse_vector};
use super::units;
use crate::scene::{Hint, Quantity};
use crate::script::{NOISE, Precision, read_to};

/// With no `within`, an answer is right within the lesser of this and a share of its size.
const USUAL_MARGIN: f64 = 0.01;
const USUAL_SHARE: f64 = 0.05;
/// An `f64` holds no more significant figures.
const MAX_FIGURES: usize = 17;
/// In bytes. Nobody types more, and a handed-in file may hold anything.
const MAX_TYPED: usize = 2000;

/// One thing to work out: a whole question, or a part of one.
#[derive(Clone, Debug)]
pub struct Calculation {
    /// It may be undefined as the figure stands.
    pub answer: Option<Quantity>,
    pub within: f64,
    pub unit: Option<Arc<str>>,
    pub hints: Vec<Hint>,
    pub label: Option<Arc<str>>,
    /// Present if its question has other parts.
    pub letter: Option<char>,
}

/// What is said to a typed answer.
#[derive(Clone, Debug, PartialEq)]
pub enum Marking {
    Right,
    Wrong(Slip),
    /// It is not a number, or there is no answer to compare it with.
    Unread(String),
}

/// How an answer seems to have gone wrong.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Slip {
    /// One that the lesson knows, in its words.
    #[error("{0}")]
    Hinted(Arc<str>),
    #[error("Here sin, cos and tan take radians. For degrees, write sin(30°) or sin(30deg).")]
    TookDegrees,
    #[error("That is in radians. Give it in degrees.")]
    GaveRadians,
    #[error("That is the right size. Check its sign.")]
    Sign,
    #[error("That is close. Keep more decimals as you work.")]
    Rounding,
    /// Only this component is wrong.
    #[error("Check its {0} component.")]
    Component(char),
    #[error("Have another go, or ask to see the answer.")]
    Other,
}

/// Whether it is what arithmetic leaves of a zero, such as cos 90°. A tiny number that is meant has few digits.
fn is_residue(number: f64) -> bool {
    let short: f64 = format!("{number:.9e}").parse().unwrap_or(0.0);
    number.abs() < 1e-12 && (short - number).abs() > 1e-14 * number.abs()
}

impl Calculation {
    pub fn new(answer: Option<Quantity>, within: Option<f64>, unit: Option<Arc<str>>) -> Self {
        let cleaned = |it| {
            if within == Some(0.0) && is_residue(it) {
                0.0
            } else {
                it
            }
        };
        let answer = answer.map(|it| it.map(cleaned));
        let size = answer.as_ref().map_or(0.0, Quantity::size);
        let usual = if size < NOISE {
            USUAL_MARGIN
        } else {
            USUAL_MARGIN.min(USUAL_SHARE * size)
        };
        Self {
            answer,
            within: within.unwrap_or(usual),
            unit,
            hints: Vec::new(),
            label: None,
            letter: None,
        }
    }

    /// What stands before its blank, such as "(b) The speed". It is empty for a lone answer with no label.
    pub fn name(&self) -> String {
        self.lettered(self.label.as_deref().unwrap_or_default())
            .trim_end()
            .into()
    }

    /// What a screen reader calls its field.
    pub fn field_name(&self) -> String {
        match spoken_label(&self.name()) {
            name if name.is_empty() => "Your answer".into(),
            name => format!("Your answer to {name}"),
        }
    }

    /// The words, after its letter if it has one.
    pub fn lettered(&self, words: &str) -> String {
        self.letter
            .map_or_else(|| words.into(), |letter| format!("({letter}) {words}"))
    }

    /// How to write the answer, if it is a vector.
    pub fn form(&self) -> Option<&'static str> {
        match self.answer.as_ref()?.0.len() {
            2 => Some("(x, y)"),
            3 => Some("(x, y, z)"),
            _ => None,
        }
    }

    fn is_near(&self, a: f64, b: f64) -> bool {
        // An exact answer still has the rounding of every step that led to it.
        let rounding = if self.within == 0.0 { 1e-12 } else { 1e-14 };
        (a - b).abs() <= self.within + rounding * b.abs()
    }

    pub fn agrees(&self, Quantity(a): &Quantity, Quantity(b): &Quantity) -> bool {
        a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| self.is_near(a, b))
    }

    fn size(&self) -> f64 {
        self.answer.as_ref().map_or(0.0, Quantity::size)
    }

    fn is_in_degrees(&self) -> bool {
        self.unit
            .as_deref()
            .is_some_and(|unit| units::are_same(unit, "°"))
    }

    /// Whether it would be taken for zero though it is not noise, or would have to be typed to many figures.
    pub fn needs_own_margin(&self) -> bool {
        let size = self.size();
        let is_tiny = size > 0.0 && size < NOISE && !is_residue(size);
        self.within == USUAL_MARGIN && (is_tiny || size >= 1e6)
    }

    /// Whether it is said to be in degrees, and would be a whole number of them if it were in radians.
    pub fn looks_like_radians(&self) -> bool {
        let degrees = self.size().to_degrees();
        let is_whole =
            (1.0..=360.0).contains(&degrees.round()) && (degrees - degrees.round()).abs() < 1e-9;
        is_whole && self.is_in_degrees()
    }

    fn read(&self, typed: &str, angles: Angles) -> Result<Quantity, Misread> {
        let typed = if typed.len() > MAX_TYPED { "" } else { typed };
        match self.form() {
            Some(_) => parse_vector(typed, self.unit.as_deref(), angles),
            None => parse_measure(typed, self.unit.as_deref(), angles).map(Into::into),
        }
    }

    pub fn mark(&self, typed: &str) -> Marking {
        let Some(answer) = &self.answer else {
            return Marking::Unread(
                "As the figure stands, this has no answer. Reset it first.".into(),
            );
        };
        let problem = match (self.read(typed, Angles::Radians), self.form()) {
            (Ok(given), _) if self.agrees(&given, answer) => return Marking::Right,
            (Ok(given), _) if given.0.len() == answer.0.len() => {
                return Marking::Wrong(self.slip(typed, &given, answer));
            }
            (Err(Misread::WrongUnit { wanted, found }), _) => {
                format!("Give your answer in {wanted}, not in {found}.")
            }
            (_, Some(form)) => format!(
                "Type a vector, as {form}. With decimal commas, put semicolons between its numbers."
            ),
            (Err(Misread::Ambiguous { why, .. }), _) => {
                format!("That can be read in two ways: {why}.").replace('`', "")
            }
            _ => "Type a number, or a sum such as 3/4 or sqrt(2)/2.".into(),
        };
        Marking::Unread(problem)
    }

    fn slip(&self, typed: &str, given: &Quantity, answer: &Quantity) -> Slip {
        let is_right = |it: Quantity| self.agrees(&it, answer);
        let is_its_slip =
            |hint: &&Hint| hint.value.as_ref().is_some_and(|it| self.agrees(given, it));
        let pairs = || given.0.iter().zip(&answer.0);
        let error = Quantity(pairs().map(|(given, right)| given - right).collect());
        let axes = pairs().zip(['x', 'y', 'z']);
        let wrong: Vec<_> = axes.filter(|&((&a, &b), _)| !self.is_near(a, b)).collect();
        if self.read(typed, Angles::Degrees).is_ok_and(is_right) {
            Slip::TookDegrees
        } else if let Some(hint) = self.hints.iter().find(is_its_slip) {
            Slip::Hinted(Arc::clone(&hint.text))
        } else if self.is_in_degrees() && is_right(given.map(f64::to_degrees)) {
            Slip::GaveRadians
        } else if is_right(given.map(|it| -it)) {
            Slip::Sign
        } else if error.size() < USUAL_SHARE * answer.size() {
            Slip::Rounding
        } else if let ([(_, axis)], true) = (&wrong[..], answer.is_vector()) {
            Slip::Component(*axis)
        } else {
            Slip::Other
        }
    }

    /// With just enough digits to be accepted. It has two decimals at least, unless it is exact with fewer.
    fn digits(&self, number: f64) -> String {
        let decimals = (0..=9).map(Precision::Decimals);
        let figures = (3..=MAX_FIGURES).map(Precision::Figures);
        let mut digits = String::new();
        for precision in decimals.chain(figures) {
            digits = read_to(number, precision);
            let Ok(shown) = parse_number(&digits) else {
                continue;
            };
            let is_short = matches!(precision, Precision::Decimals(0 | 1));
            if self.is_near(shown, number) && (!is_short || (shown - number).abs() < 1e-12) {
                break;
            }
        }
        digits
    }

    /// The answer, with its unit.
    pub fn written(&self) -> Option<String> {
        let answer = self.answer.as_ref()?;
        let components: Vec<String> = answer.0.iter().map(|&it| self.digits(it)).collect();
        let digits = match answer.is_vector() {
            true => format!("({})", components.join(", ")),
            false => components.concat(),
        };
        Some(match self.unit.as_deref() {
            Some("°") => digits + "°",
            Some(unit) => format!("{digits} {unit}"),
            None => digits,
        })
    }

    /// The answers to all the parts of a question, unless one is undefined.
    pub fn key(parts: &[Self]) -> Option<String> {
        let answers = parts
            .iter()
            .map(|part| Some(part.lettered(&part.written()?)));
        Some(answers.collect::<Option<Vec<_>>>()?.join("; "))
    }

    /// `within`, in as few digits as do not overstate it.
    pub fn written_margin(&self) -> Option<String> {
        let is_fair = |shown: f64| (0.97..1.0 + 1e-9).contains(&(shown / self.within));
        let mut ways =
            (1..=MAX_FIGURES).map(|figures| read_to(self.within, Precision::Figures(figures)));
        ways.find(|digits| parse_number(digits).is_ok_and(is_fair))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_margin_follows_the_size_of_the_answer() {
        for (answer, within, right, wrong) in [
            (
                0.004,
                None,
                &["0.004", "0.0041", "4e-3"][..],
                &["0", "-0.004", "0.0043"][..],
            ),
            (2.0, None, &["2.01", "1.99"], &["2.011"]),
            (1e-12, None, &["0", "0.01"], &["0.02"]),
            (
                1.6e-19,
                Some(1e-21),
                &["1.6e-19", "1.605×10^-19"],
                &["5e-13", "0", "1.7e-19"],
            ),
            (1.6e-19, Some(0.0), &["1.6e-19"], &["0"]),
            (0.1 + 0.2 - 0.3, Some(0.0), &["0"], &["1e-9"]),
            (0.1 + 0.2, Some(0.0), &["0.3"], &["0.3000001"]),
            (1e13, Some(0.5), &["1e13"], &["1e13 + 1"]),
        ] {
            let sum = Calculation::new(Some(f64::into(answer)), within, None);
            for typed in right {
                assert_eq!(sum.mark(typed), Marking::Right, "{typed} for {answer}");
            }
            for typed in wrong {
                assert!(
                    matches!(sum.mark(typed), Marking::Wrong(_)),
                    "{typed} for {answer}"
                );
            }
        }
    }

    #[test]
    fn every_key_is_accepted() {
        let key = |answer, within| {
            Calculation::new(Some(f64::into(answer)), within, None)
                .written()
                .unwrap()
        };
        assert_eq!(
            [key(0.004, None), key(3.0, None), key(2.0 / 3.0, None)],
            ["0.004", "3", "0.67"]
        );
        assert_eq!(key(1.6e-19, Some(1e-21)), "1.60 × 10⁻¹⁹");
        for power in -25..25 {
            for digits in [1.0, -1.0 / 3.0, 1.234_567_89, 9.999_999] {
                let answer = digits * libm::exp10(power.into());
                for within in [None, Some(0.0), Some(0.5), Some(answer.abs() * 1e-5)] {
                    let sum =
                        Calculation::new(Some(f64::into(answer)), within, Some("m/s²".into()));
                    let key = sum.written().unwrap();
                    assert_eq!(
                        sum.mark(&key),
                        Marking::Right,
                        "{key} for {answer} within {within:?}"
                    );
                }
            }
        }
    }

    #[test]
    fn a_slip_of_unit_or_of_degrees_is_named() {
        let sum = Calculation::new(Some(4.9.into()), None, Some("m/s²".into()));
        let said = |typed| format!("{:?}", sum.mark(typed));
        assert_eq!(said("9.8 sin(30°) ms^-2"), "Right");
        assert_eq!(sum.mark("9.8*sin(30)"), Marking::Wrong(Slip::TookDegrees));
        assert!(said("4.9 m/s").contains("in m/s², not in m/s."));
        assert!(said("4,900").contains("4900 or 4.900"));
        let angle = Calculation::new(Some(30.0.into()), None, Some("°".into()));
        assert_eq!(angle.mark("asin(0.5)"), Marking::Wrong(Slip::GaveRadians));
    }

    #[test]
    fn a_vector_is_read_as_people_write_one() {
        let sum = Calculation::new(Some(Quantity(vec![1.5, -4.0])), None, Some("m/s".into()));
        assert_eq!(sum.written().unwrap(), "(1.5, −4) m/s");
        for typed in [
            "(1.50, −4) m/s",
            "1.5,-4",
            "[3/2, -2^2]",
            "⟨1.5, -4⟩",
            "(1,5; -4)",
            "1.5 m/s, -4 m/s",
            "（１．５，－４）",
            "(1+2)/2, -(2*2)",
            "(max(1, 1.5), -4) m s^-1",
        ] {
            assert_eq!(sum.mark(typed), Marking::Right, "{typed}");
        }
        for typed in [
            "",
            "1.5",
            "(1,5, -4)",
            "(1.5, -4) km/s",
            "(1.5, -4) * 2",
            "(1.5, -4",
            ")(",
            "(,)",
        ] {
            assert!(matches!(sum.mark(typed), Marking::Unread(_)), "{typed}");
        }
        for (typed, slip) in [
            ("-1.5, 4", Slip::Sign),
            ("1.5, 4", Slip::Component('y')),
            ("1.45, -4", Slip::Rounding),
            ("-4, 1.5", Slip::Other),
        ] {
            assert_eq!(sum.mark(typed), Marking::Wrong(slip), "{typed}");
        }
    }
}
