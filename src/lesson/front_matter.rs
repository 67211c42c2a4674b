//! The block of YAML or TOML that may open a lesson. It is hidden, and only `carom`, `lang` and `fonts` are read.

use serde::Deserialize;
use serde_json::Value;

/// Of the lesson format. A file that names none is of version 1.
const VERSION: f64 = 1.0;

pub struct FrontMatter {
    /// In bytes, with the lines of signs round it.
    pub length: usize,
    pub is_too_new: bool,
    pub writing: Writing,
    /// Why it does not parse, in the parser's words.
    pub problem: Option<String>,
}

/// What it says of how the lesson is written.
#[derive(Default)]
pub struct Writing {
    pub language: Option<String>,
    pub fonts: Vec<String>,
}

/// Other programs use the same names in their own ways, so any value is read.
#[derive(Default, Deserialize)]
struct Fields {
    carom: Option<Value>,
    lang: Option<Value>,
    fonts: Option<Value>,
}

impl Fields {
    fn writing(&self) -> Writing {
        let language = match &self.lang {
            Some(Value::String(tag)) => Some(tag.trim().replace('_', "-")),
            // YAML reads the tag for Norwegian as false.
            Some(Value::Bool(false)) => Some("no".into()),
            _ => None,
        };
        let fonts = match &self.fonts {
            Some(Value::Array(fonts)) => fonts.iter().collect(),
            other => Vec::from_iter(other),
        };
        let fonts = fonts.into_iter().filter_map(Value::as_str).map(Into::into);
        Writing {
            language,
            fonts: fonts.collect(),
        }
    }
}

type Parser = fn(&str) -> Result<Fields, String>;

fn yaml(text: &str) -> Result<Fields, String> {
    let fields: Option<Fields> =
        serde_saphyr::from_str(text).map_err(|it| it.without_snippet().to_string())?;
    Ok(fields.unwrap_or_default())
}

fn toml(text: &str) -> Result<Fields, String> {
    toml::from_str(text).map_err(|it| it.message().into())
}

impl FrontMatter {
    /// Every line of `text` must end with a plain line feed.
    pub fn of(text: &str) -> Option<Self> {
        let from_opening = text.trim_start_matches('\n');
        let (opening, rest) = from_opening.split_once('\n')?;
        let (closings, parse): (&[&str], Parser) = match opening.trim_end() {
            "---" => (&["---", "..."], yaml),
            "+++" => (&["+++"], toml),
            _ => return None,
        };
        let closing = rest
            .split_inclusive('\n')
            .position(|line| closings.contains(&line.trim_end()))?;
        let mut lines: Vec<&str> = rest.split_inclusive('\n').take(closing + 1).collect();
        let length = text.len() - rest.len() + lines.concat().len();
        lines.pop();
        let fields = parse(&lines.concat());

        // A lesson may also open with a rule, and have another further down.
        let is_loose =
            from_opening.len() < text.len() || lines.first().is_some_and(|line| is_blank(line));
        let first = lines.iter().find(|line| !is_blank(line));
        if holds_a_lesson(&lines, fields.is_ok())
            || (is_loose && !first.is_some_and(|line| is_field(line)))
        {
            return None;
        }

        // A slip on another line must not hide the version.
        let own_line = || {
            parse(lines.iter().find(|line| line.starts_with("carom"))?)
                .ok()?
                .carom
        };
        let version = match fields
            .as_ref()
            .map_or_else(|_| own_line(), |it| it.carom.clone())
        {
            Some(Value::String(version)) => version.trim().parse().ok(),
            other => other.and_then(|it| it.as_f64()),
        };
        Some(Self {
            length,
            is_too_new: version.is_some_and(|it| it >= VERSION + 1.0),
            writing: fields.as_ref().map(Fields::writing).unwrap_or_default(),
            problem: fields.err(),
        })
    }
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

/// Whether it starts as `title:` or `title =` does.
fn is_field(line: &str) -> bool {
    let is_name = |name: &str| {
        name.chars()
            .all(|c| c.is_alphanumeric() || "_-.".contains(c))
    };
    line.split_once([':', '='])
        .is_some_and(|(name, _)| is_name(name.trim_end()))
}

/// Whether there is a heading after a blank line, or a fence.
fn holds_a_lesson(lines: &[&str], parses: bool) -> bool {
    let is_heading = |index: usize| {
        let words = lines[index].trim_start_matches('#');
        // In YAML and TOML the same sign starts a comment, which stands right over its field.
        let is_comment = parses
            && lines[index + 1..]
                .iter()
                .find(|it| !it.starts_with('#'))
                .is_some_and(|it| is_field(it));
        words.len() < lines[index].len() && words.starts_with([' ', '\t']) && !is_comment
    };
    let has_heading = (1..lines.len()).any(|index| is_blank(lines[index - 1]) && is_heading(index));
    has_heading || lines.iter().any(|line| line.starts_with("```"))
}
