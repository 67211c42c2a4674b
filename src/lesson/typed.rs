//! Values as people type them, into a field or after `--set`.

use super::arithmetic::{Ambiguity, Angles, plain, translated};
use super::units;
use crate::scene::{BadValue, Control, Neighbours, Parameter, Quantity, Slider, Snippet};
use crate::script::{Fault, Reason, Value};
use crate::worlds::language;

/// Why what was typed could not be taken.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Misread {
    #[error("`{text}` is ambiguous: {why}")]
    Ambiguous { text: String, why: Ambiguity },
    #[error("the unit here is {wanted}, not {found}")]
    WrongUnit { wanted: String, found: String },
    #[error("`{text}` is {found}, not a number")]
    WrongKind { text: String, found: &'static str },
    #[error("`{text}` is not a number: {why}")]
    NotANumber { text: String, why: NoValue },
    #[error("`{text}` is not a point: {why}")]
    NotAPoint { text: String, why: NoValue },
    #[error("`{name}` is true or false, not `{text}`")]
    NotATruth { name: String, text: String },
    /// The ends are written as the slider shows them.
    #[error("Type a value from {low} to {high}.")]
    OffTheSlider { low: String, high: String },
    #[error(transparent)]
    Refused(#[from] BadValue),
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum NoValue {
    #[error("{0}")]
    Undefined(&'static str),
    #[error("{}", .0.message())]
    Fault(Fault),
}

fn constant(text: &str) -> Result<Value, NoValue> {
    let code = Snippet::expression(text, 0, Neighbours::none(language()));
    match code.and_then(|code| code.evaluate(None, |_| None)) {
        Ok((Value::Undefined(Reason::Because(why)), _)) => Err(NoValue::Undefined(why)),
        Ok((value, _)) => Ok(value),
        Err(fault) => Err(NoValue::Fault(fault)),
    }
}

/// One number, such as `0,5`, `−2`, `1/60`, `2π` or `30°`.
pub fn parse_number(text: &str) -> Result<f64, Misread> {
    match constant(text) {
        Ok(Value::Number(number)) => Ok(number),
        _ => parse_sum(text, Angles::Radians),
    }
}

fn parse_sum(text: &str, angles: Angles) -> Result<f64, Misread> {
    let text = text.trim().to_owned();
    match translated(&text, angles).map(|code| constant(&code)) {
        Ok(Ok(Value::Number(number))) => Ok(number),
        Ok(Ok(other)) => Err(Misread::WrongKind {
            text,
            found: other.kind(),
        }),
        Ok(Err(why)) => Err(Misread::NotANumber { text, why }),
        Err(why) => Err(Misread::Ambiguous { text, why }),
    }
}

/// A number of some `unit`, which may be written after it or left out.
pub fn parse_measure(text: &str, unit: Option<&str>, angles: Angles) -> Result<f64, Misread> {
    /// In bytes. Nobody types a longer unit, and each place where one could start is tried.
    const MAX_UNIT: usize = 60;
    let number = |text: &str| match angles {
        Angles::Radians => parse_number(text),
        Angles::Degrees => parse_sum(text, angles),
    };
    let mut text = text.trim().to_owned();
    let Some(unit) = unit.filter(|it| !it.is_empty()) else {
        return number(&text);
    };
    // In `90° - 30°` the signs are the unit. In `sin(30°)` the sign turns degrees into radians.
    if units::are_same(unit, "°") && !["sin", "cos", "tan"].iter().any(|it| text.contains(it)) {
        text = text.replace(['°', 'º'], " ");
    }

    let starts = text.char_indices().filter(|&(at, c)| {
        let starts_word = !text[..at].ends_with(char::is_alphabetic) || text[..at].ends_with('π');
        text.len() - at <= MAX_UNIT && starts_word && !c.is_ascii_digit()
    });
    let splits: Vec<(&str, &str)> = starts.map(|(at, _)| text.split_at(at)).collect();
    // A bracket may close the number or open the unit, so the first place that leaves a number wins.
    let before_unit = splits
        .iter()
        .filter(|(_, typed)| units::are_same(typed, unit))
        .map(|(bare, _)| *bare);
    let mut bares = before_unit.chain(text.strip_suffix(unit));
    let with_unit = bares
        .clone()
        .find(|bare| number(bare).is_ok())
        .or(bares.next());
    let whole = with_unit.map_or_else(|| number(&text), number);
    let is_other_unit =
        |(bare, typed): &&(&str, &str)| units::could_be_unit(typed) && number(bare).is_ok();
    match (&whole, splits.iter().find(is_other_unit)) {
        (
            Err(
                Misread::NotANumber { .. }
                | Misread::Ambiguous {
                    why: Ambiguity::Reach(_),
                    ..
                },
            ),
            Some((_, typed)),
        ) if !["pi", "π", "sqrt"].iter().any(|it| typed.contains(it)) => Err(Misread::WrongUnit {
            wanted: unit.into(),
            found: typed.trim().into(),
        }),
        _ => whole,
    }
}

/// Its parts are sums, with commas between them; or semicolons, if they have decimal commas.
fn parse_point(text: String) -> Result<Value, Misread> {
    let sums = plain(&text);
    let bare = sums
        .strip_prefix(['(', '['])
        .and_then(|it| it.strip_suffix([')', ']']));
    let has_semicolons = sums.contains(';');
    let parts = bare
        .unwrap_or(&sums)
        .split(if has_semicolons { ';' } else { ',' });
    let numbers: Result<Vec<f64>, Misread> = parts.map(parse_number).collect();
    match numbers.as_deref() {
        Ok(&[x, y]) => Ok(glam::dvec2(x, y).into()),
        Ok(&[x, y, z]) => Ok(glam::dvec3(x, y, z).into()),
        _ => {
            let code = if has_semicolons {
                text.replace(',', ".").replace(';', ",")
            } else {
                text.clone()
            };
            constant(&format!("({code})")).map_err(|why| Misread::NotAPoint { text, why })
        }
    }
}

/// The pieces between the separators that are outside all brackets.
fn split_outside_brackets(text: &str, separator: char) -> Vec<&str> {
    let mut depth = 0;
    let pieces = text.split(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == separator && depth == 0
    });
    pieces.collect()
}

/// A vector of some `unit`, such as `3, 4`, `(3, 4) m/s` or `(1,5; 2)`. It may have any number of components.
pub fn parse_vector(text: &str, unit: Option<&str>, angles: Angles) -> Result<Quantity, Misread> {
    let text = plain(text)
        .replace(['[', '<', '⟨', '〈'], "(")
        .replace([']', '>', '⟩', '〉'], ")");
    let separator = if text.contains(';') { ';' } else { ',' };
    let mut components = split_outside_brackets(text.trim(), separator);
    if let [whole] = components[..]
        && let Some(rest) = whole.strip_prefix('(')
        && let Some((end, _)) = rest
            .match_indices(')')
            .find(|&(at, _)| is_balanced(&rest[..at]))
    {
        let (inside, after) = rest.split_at(end);
        // What follows the brackets may only be the unit.
        if parse_measure(&format!("1 {}", &after[1..]), unit, angles)? != 1.0 {
            return Ok(Quantity(Vec::new()));
        }
        components = split_outside_brackets(inside, separator);
    }
    let numbers = components
        .into_iter()
        .map(|it| parse_measure(it, unit, angles));
    numbers.collect::<Result<_, _>>().map(Quantity)
}

fn is_balanced(text: &str) -> bool {
    text.matches('(').count() == text.matches(')').count()
}

/// What was typed in a slider's field, where the unit may be left out.
pub fn parse_on_slider(slider: &Slider, text: &str) -> Result<f64, Misread> {
    let number = parse_measure(text, slider.unit.as_deref(), Angles::Radians)?;
    let value = if slider.is_angle() {
        number.to_radians()
    } else {
        number
    };
    if !slider.holds(value) {
        return Err(Misread::OffTheSlider {
            low: slider.show(slider.range.low),
            high: slider.show(slider.range.high),
        });
    }
    Ok(value)
}

/// A value for `parameter`. A point is `1,2` or `(1, 2)`, or `1,5; 2` with decimal commas.
pub fn parse_value(parameter: &Parameter, text: &str) -> Result<Value, Misread> {
    let text = text.trim().to_owned();
    let value = match &parameter.control {
        // Here a bare angle is in radians, as it is in a figure's code.
        Control::Slider(slider) if slider.is_angle() || slider.unit.as_deref() == Some("°") => {
            parse_number(&text)?.into()
        }
        Control::Slider(slider) => {
            parse_measure(&text, slider.unit.as_deref(), Angles::Radians)?.into()
        }
        Control::Point(_) => parse_point(text)?,
        Control::Points => {
            let inside = text.trim_start_matches('[').trim_end_matches(']');
            let points = inside
                .split_inclusive(')')
                .map(|it| it.trim_start_matches([',', ';', ' ']));
            let points = points
                .filter(|it| !it.is_empty())
                .map(|it| parse_point(it.into()));
            Value::list(points.collect::<Result<Vec<_>, _>>()?)
        }
        Control::Toggle | Control::Button(_) => match text.to_lowercase().as_str() {
            "true" | "on" | "yes" | "1" => true.into(),
            "false" | "off" | "no" | "0" => false.into(),
            _ => {
                return Err(Misread::NotATruth {
                    name: parameter.name.to_string(),
                    text,
                });
            }
        },
        Control::Choice(_) => text.trim_matches(['"', '“', '”']).into(),
    };
    parameter.accepts(&value)?;
    Ok(value)
}

#[cfg(test)]
mod tests {
    use std::f64::consts::{PI, SQRT_2, TAU};

    use super::*;

    #[test]
    fn numbers_are_read_as_people_type_them() {
        for (text, number) in [
            ("0,5", 0.5),
            ("−2", -2.0),
            ("1/60", 1.0 / 60.0),
            ("30°", PI / 6.0),
            (" .5 ", 0.5),
            ("0,125", 0.125),
            ("2pi", TAU),
            ("2 PI", TAU),
            ("2sqrt(2)", 2.0 * SQRT_2),
            ("π", PI),
            ("2π/4", PI / 2.0),
            ("√2", SQRT_2),
            ("3√2/2", 1.5 * SQRT_2),
            ("√(1+3)", 2.0),
            ("3²", 9.0),
            ("-3²", -9.0),
            ("2²π", 4.0 * PI),
            ("2·3", 6.0),
            ("1 1/2", 1.5),
            ("-1 1/2", -1.5),
            ("1½", 1.5),
            ("¾", 0.75),
            ("（1+2）", 3.0),
            ("－１．５", -1.5),
            ("2(3+4)", 14.0),
            ("(1+1)(2+1)", 6.0),
            ("1.6 × 10⁻¹⁹", 1.6e-19),
            ("3x10^8", 3e8),
            ("2**3", 8.0),
            ("+4", 4.0),
            ("1,5e3", 1500.0),
            ("1,000,000", 1e6),
            ("1,234.5", 1234.5),
            ("1.234,5", 1234.5),
            ("12 500", 12500.0),
            ("max(2,25)", 25.0),
            ("= 7", 7.0),
            ("1,5 + 2,5", 4.0),
        ] {
            let read = parse_number(text).unwrap_or_else(|error| panic!("{text}: {error}"));
            assert!((read / number - 1.0).abs() < 1e-14, "{text} is {read}");
        }
        for text in [
            "nan", "inf", "1e999", "1/0", "", "(1, 2)", "2x", "√", "1..2", "((", "))",
        ] {
            assert!(parse_number(text).is_err(), "{text}");
        }
    }

    #[test]
    fn what_is_ambiguous_is_refused_by_name() {
        let thousands = Ambiguity::Thousands {
            whole: "1".into(),
            fraction: "414".into(),
        };
        for (text, expected) in [
            ("1,414", thousands),
            ("sqrt(2,25)", Ambiguity::Comma),
            ("1/2pi", Ambiguity::Reach('/')),
            ("6/2(1+2)", Ambiguity::Reach('/')),
            ("2^3pi", Ambiguity::Reach('^')),
            ("√2π", Ambiguity::Reach('√')),
            ("2 3", Ambiguity::Space),
            ("1 3/2", Ambiguity::Space),
        ] {
            let read = parse_number(text);
            assert!(
                matches!(&read, Err(Misread::Ambiguous { why, .. }) if *why == expected),
                "{text}: {read:?}"
            );
        }
    }

    #[test]
    fn a_unit_may_be_written_in_any_usual_way_and_no_other_unit_will_do() {
        let read = |text: &str, unit| parse_measure(text, Some(unit), Angles::Radians);
        for (unit, right, wrong) in [
            (
                "m/s²",
                &[
                    "m/s^2",
                    "ms^-2",
                    "m s⁻²",
                    "m/s/s",
                    "m·s^(-2)",
                    "m/s2",
                    "metres per second squared",
                ][..],
                &["m/s", "ms^2", "km/s^2", "s^2/m"][..],
            ),
            ("ms^-1", &["m/s"], &["m"]),
            ("m", &["metres", "Meter"], &["mm", "cm", "km", "s"]),
            ("m²", &["m^2"], &["mm", "m"]),
            ("s", &["sec", "seconds"], &["ms", "Hz"]),
            ("N m", &["Nm", "N·m"], &["mN"]),
            ("°", &["°", "deg", "degrees"], &["rad"]),
        ] {
            for gap in ["", " "] {
                for typed in right {
                    assert_eq!(
                        read(&format!("2.5{gap}{typed}"), unit).ok(),
                        Some(2.5),
                        "{typed}"
                    );
                }
                for typed in wrong {
                    let read = read(&format!("2.5{gap}{typed}"), unit);
                    assert!(
                        matches!(&read, Err(Misread::WrongUnit { found, .. }) if found == typed),
                        "{typed}: {read:?}"
                    );
                }
            }
        }
        assert_eq!(read("(90° - 30°) / 2", "°").ok(), Some(30.0));
        assert_eq!(read("1/2 m", "m").ok(), Some(0.5));
        assert_eq!(read("2π m", "m").ok(), Some(TAU));
    }

    #[test]
    fn each_part_of_a_point_is_a_sum() {
        for text in [
            "1.5,9",
            "(1 1/2, 3²)",
            "1,5; 9",
            "（１．５，９）",
            "max(1, 1.5), 9",
        ] {
            assert_eq!(
                parse_point(text.into()).ok(),
                Some(glam::dvec2(1.5, 9.0).into()),
                "{text}"
            );
        }
    }
}
