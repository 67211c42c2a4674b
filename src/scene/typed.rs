//! Values as people type them, into a field or after `--set`.

use super::compile::Neighbours;
use super::{Control, Parameter, Snippet};
use crate::script::{Reason, Value};

fn constant(text: &str) -> Result<Value, String> {
    let evaluated = Snippet::expression(text, 0, Neighbours::NONE).and_then(|code| code.evaluate(None, |_| None));
    match evaluated {
        Ok((Value::Undefined(Reason::Because(why)), _)) => Err(why.into()),
        Ok((value, _)) => Ok(value),
        Err(fault) => Err(fault.message.into()),
    }
}

/// One number, such as `0,5`, `−2`, `1/60` or `30°`.
pub fn parse_number(text: &str) -> Result<f64, String> {
    let text = text.trim();
    let mut plain = text.to_owned();
    if let Some((whole, fraction)) = text.split_once(',').filter(|_| !text.contains('(')) {
        let digits = whole.trim_start_matches(['-', '−', '+']);
        let could_be_thousands = (1..=3).contains(&digits.len()) && !digits.starts_with('0') && fraction.len() == 3;
        if could_be_thousands && digits.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit()) {
            return Err(format!("`{text}` could mean {whole}{fraction} or {whole}.{fraction}; write one of those"));
        }
        plain = text.replace(',', ".");
    }
    match constant(&plain) {
        Ok(Value::Number(number)) => Ok(number),
        Ok(other) => Err(format!("`{text}` is {}, not a number", other.kind())),
        Err(why) => Err(format!("`{text}` is not a number: {why}")),
    }
}

impl Parameter {
    /// Reads a value for this parameter. A point is `1,2` or `(1, 2)`, or `1,5; 2` with decimal commas.
    pub fn parse(&self, text: &str) -> Result<Value, String> {
        let text = text.trim();
        let value = match &self.control {
            Control::Slider(_) => parse_number(text)?.into(),
            Control::Point(_) => {
                let plain = if text.contains(';') { text.replace(',', ".").replace(';', ",") } else { text.into() };
                constant(&format!("({plain})")).map_err(|why| format!("`{text}` is not a point: {why}"))?
            }
            Control::Toggle => match text.to_lowercase().as_str() {
                "true" | "on" | "yes" | "1" => true.into(),
                "false" | "off" | "no" | "0" => false.into(),
                _ => return Err(format!("`{}` is true or false, not `{text}`", self.name)),
            },
            Control::Choice(_) => text.trim_matches(['"', '“', '”']).into(),
        };
        self.accepts(&value).map(|()| value)
    }
}
