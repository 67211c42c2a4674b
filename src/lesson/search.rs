//! Finding words in lessons: in their prose, maths, code and questions.

use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::document::{Block, Content, Inline};
use super::model::Lesson;
use super::place::Place;
use crate::figure::text::latex;
use crate::script::strings_in;

/// American spellings, and the British ones that they are searched as.
const SPELLINGS: [(&str, &str); 12] = [
    ("centered", "centred"),
    ("center", "centre"),
    ("meter", "metre"),
    ("color", "colour"),
    ("neighbor", "neighbour"),
    ("behavior", "behaviour"),
    ("counterclockwise", "anticlockwise"),
    ("gray", "grey"),
    ("tunneling", "tunnelling"),
    ("traveling", "travelling"),
    ("iza", "isa"),
    ("ize", "ise"),
];
/// Commands that only arrange what is in their braces.
const UNSPOKEN: [&str; 14] = [
    "text",
    "mathbf",
    "mathrm",
    "operatorname",
    "vec",
    "hat",
    "left",
    "right",
    "quad",
    "qquad",
    "frac",
    "tfrac",
    "begin",
    "end",
];

/// A block that holds every word of a search.
pub struct Match {
    pub lesson: usize,
    pub place: Place,
    /// The heading that it is under.
    pub section: String,
    pub excerpt: String,
}

/// The words that are looked for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query(Vec<String>);

/// In lower case and British spelling, with no accents, and with a space for each hyphen.
fn folded(text: &str) -> String {
    let letters = text
        .nfkd()
        .filter(|c| !is_combining_mark(*c))
        .flat_map(char::to_lowercase);
    let plain = letters.map(|c| match c {
        '’' => '\'',
        '-' | '‐' | '–' | '—' | '_' | '\\' => ' ',
        _ => c,
    });
    SPELLINGS
        .iter()
        .fold(plain.collect(), |text: String, (american, british)| {
            text.replace(american, british)
        })
}

impl Query {
    pub fn new(typed: &str) -> Self {
        Self(
            folded(typed)
                .split_whitespace()
                .map(str::to_owned)
                .collect(),
        )
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn is_all_in(&self, text: &str) -> bool {
        let text = folded(text);

        self.0.iter().all(|term| text.contains(term))
    }

    /// Whether the text holds any of the words, and so is to be highlighted.
    pub fn touches(&self, text: &str) -> bool {
        !self.is_empty() && {
            let text = folded(text);
            self.0.iter().any(|term| text.contains(term))
        }
    }

    pub fn touches_maths(&self, latex: &str) -> bool {
        !self.is_empty() && self.touches(&spoken_maths(latex))
    }

    /// Whether the block, with those inside it, holds every word.
    pub fn matches(&self, lesson: &Lesson, block: &Block) -> bool {
        !self.is_empty() && self.is_all_in(&words_of(lesson, block))
    }
}

/// Maths as words: `\theta_\text{max}` is `theta_max`.
pub fn spoken_maths(latex: &str) -> String {
    let mut spoken = String::new();
    let mut rest = latex;
    while let Some(at) = rest.find('\\') {
        spoken += &rest[..at];
        let (name, after) = latex::command(&rest[at..]).unwrap_or_default();
        rest = after;
        if matches!(name, "val" | "role" | "label") {
            spoken += if name == "val" { "…" } else { "" };
            rest = latex::group(rest).map_or(rest, |(_, after)| after);
        } else if name.len() > 1 && !UNSPOKEN.contains(&name) {
            spoken += &format!(" {name}");
        }
    }
    // Two groups side by side are a fraction.
    (spoken + rest)
        .replace("}{", "/")
        .replace(['{', '}', '&'], "")
}

/// A label, whose maths is between dollar signs, as a screen reader should say it.
pub fn spoken_label(label: &str) -> String {
    match label.contains('$') {
        true => spoken_maths(label).replace('$', ""),
        false => label.into(),
    }
}

/// The words of a line, with a gap for each live value.
fn spoken(line: &[Inline]) -> String {
    let words = line.iter().map(|inline| match &inline.content {
        Content::Text(text) | Content::Code(text) => text.clone(),
        Content::Maths { source, .. } => spoken_maths(source),
        Content::Image(image) => image.alt.clone(),
        Content::Value(_) => "…".into(),
        Content::Break | Content::Tick(_) | Content::Anchor(_) => " ".into(),
    });
    words.collect()
}

fn words_of(lesson: &Lesson, block: &Block) -> String {
    /// The strings of these arguments choose a look, and are not shown.
    const UNSEEN: [&str; 4] = ["role", "grid", "head", "key"];
    let text = |span: crate::script::Span| {
        lesson
            .source
            .text
            .get(span.start..span.end)
            .unwrap_or_default()
    };
    let own = |block: &Block| match block {
        Block::Code(_) | Block::Tabs(_) => {
            let listings = block.listings().into_iter();
            listings.map(|it| &*it.code).collect::<Vec<_>>().join(" ")
        }
        // What a figure shows is in its strings: labels, formulas and listings.
        Block::Figure(figure) => {
            spoken_maths(&strings_in(&lesson.figures[*figure].text, &UNSEEN).join(" "))
        }
        Block::Exercise(figure) => lesson.exercise(*figure).map_or(String::new(), |it| {
            spoken(&super::document::sentence_inlines(&it.task))
        }),
        // The later strings of a question would give its answer away.
        Block::Question(question) => {
            let strings = strings_in(text(lesson.questions[*question].code.span), &[]);
            spoken_maths(strings.first().map_or("", String::as_str))
        }
        _ => block
            .lines()
            .into_iter()
            .map(spoken)
            .collect::<Vec<_>>()
            .join(" "),
    };
    let words = block
        .with_inner()
        .into_iter()
        .map(own)
        .collect::<Vec<_>>()
        .join(" ");
    words
        .replace('$', "")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

/// A few words, from just before the first that is looked for.
fn excerpt(text: &str, query: &Query) -> String {
    const BEFORE: usize = 3;
    const SHOWN: usize = 16;
    let found = text
        .split(' ')
        .position(|word| query.touches(word))
        .unwrap_or(0);
    let words: Vec<&str> = text
        .split(' ')
        .skip(found.saturating_sub(BEFORE))
        .take(SHOWN)
        .collect();
    let dots = if found > BEFORE { "… " } else { "" };
    format!("{dots}{}", words.join(" "))
}

/// Headings come first, and then the rest in the order of the course. A section is listed once.
pub fn search(lessons: &[Arc<Lesson>], query: &Query) -> Vec<Match> {
    let mut headings = Vec::new();
    let mut others = Vec::new();
    for (index, lesson) in lessons.iter().enumerate().filter(|_| !query.is_empty()) {
        let mut section = lesson.title.clone();
        let mut is_listed = false;
        for (number, block) in lesson.blocks.iter().enumerate() {
            let mut text = words_of(lesson, block);
            let is_heading = matches!(block, Block::Heading { .. });
            if is_heading {
                section.clone_from(&text);
                is_listed = false;
            }
            if is_listed || !query.is_all_in(&text) {
                continue;
            }
            if is_heading {
                let next = lesson.blocks.get(number + 1);
                text = next
                    .map(|block| words_of(lesson, block))
                    .unwrap_or_default();
            }
            let list = if is_heading {
                &mut headings
            } else {
                &mut others
            };
            list.push(Match {
                lesson: index,
                place: lesson.place_of(number),
                section: section.clone(),
                excerpt: excerpt(&text, query),
            });
            is_listed = true;
        }
    }
    headings.into_iter().chain(others).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_found_however_they_are_spelt_and_wherever_they_stand() {
        let text = "# T\n\n## One\n\nThe semi-implicit step.\n\n## Two\n\nIts centre, à côté.\n\n## Three\n\n\
            $\\theta_\\text{max}$\n\n## Four\n\n```rust\nlet closest_point = 1;\n```\n\n## Five\n\n\
            ```figure f\nmarker((0, 0), role: \"ghost\", label: \"origin\")\n```\n\n```question q\nask(\"Which?\")\noption(\"secret\", correct: true)\n```";
        let lessons = [Arc::new(Lesson::parse("t.md", text).unwrap())];
        let sections = |typed| {
            search(&lessons, &Query::new(typed))
                .into_iter()
                .map(|it| it.section)
                .collect::<Vec<_>>()
        };
        for (typed, section) in [
            ("Semi implicit", "One"),
            ("center", "Two"),
            ("cote", "Two"),
            ("theta", "Three"),
            ("max", "Three"),
            ("closest point", "Four"),
            ("origin", "Five"),
        ] {
            assert_eq!(sections(typed), [section], "{typed}");
        }
        assert_eq!(sections("secret"), [""; 0]);
        assert_eq!(sections("ghost"), [""; 0]);
    }
}
