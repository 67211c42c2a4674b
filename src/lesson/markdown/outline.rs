//! A first look at the Markdown: where its code is, and where its blocks begin and end.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

use super::tags::tag_at;

pub const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS);

/// Stretches of the text, none inside another. Each start leads to its end.
#[derive(Default)]
pub struct Stretches(BTreeMap<usize, usize>);

impl Stretches {
    fn add(&mut self, range: Range<usize>) {
        self.0.insert(range.start, range.end);
    }

    /// The end of the one that holds this offset.
    pub fn end_of(&self, at: usize) -> Option<usize> {
        let (_, &end) = self.0.range(..=at).next_back()?;
        (at < end).then_some(end)
    }
}

#[derive(Default)]
pub struct Outline {
    /// Code and addresses, in which no maths or tag begins.
    pub verbatim: Stretches,
    pub code_spans: Stretches,
    pub indented_code: Stretches,
    pub table_rows: Stretches,
    /// Where the words of each quote begin.
    pub quotes: BTreeSet<usize>,
    edges: BTreeSet<usize>,
    /// Fences and `#` headings.
    walls: BTreeSet<usize>,
    length: usize,
}

impl Outline {
    pub fn of(text: &str) -> Self {
        let text = without_html_blocks(text);
        let mut outline = Self {
            length: text.len(),
            ..Self::default()
        };
        let events = Parser::new_ext(&text, OPTIONS).into_offset_iter();
        for (_, definition) in events.reference_definitions().iter() {
            outline.verbatim.add(definition.span.clone());
        }
        for (event, range) in events {
            match event {
                Event::Code(_) => {
                    outline.code_spans.add(range.clone());
                    outline.verbatim.add(range);
                }
                Event::Start(Tag::Link { link_type, .. } | Tag::Image { link_type, .. }) => {
                    let address = match link_type {
                        LinkType::Inline => text[range.clone()].rfind("]("),
                        LinkType::Autolink | LinkType::Email => Some(0),
                        _ => None,
                    };
                    if let Some(address) = address {
                        outline.verbatim.add(range.start + address..range.end);
                    }
                }
                Event::Start(tag) if !is_span(tag.to_end()) => {
                    outline.add_block(&tag, range, &text)
                }
                _ => {}
            }
        }
        outline
    }

    fn add_block(&mut self, tag: &Tag<'_>, range: Range<usize>, text: &str) {
        let block = &text[range.clone()];
        match tag {
            // A formula may hold a `|`.
            Tag::TableCell => return,
            Tag::TableHead | Tag::TableRow => self.table_rows.add(range.clone()),
            Tag::CodeBlock(kind) => {
                self.verbatim.add(range.clone());
                match kind {
                    CodeBlockKind::Indented => self.indented_code.add(range.clone()),
                    CodeBlockKind::Fenced(_) => drop(self.walls.insert(range.start)),
                }
            }
            // A line of `=` under a line of a formula makes a heading too, and that is no wall.
            Tag::Heading { .. } if block.starts_with('#') => drop(self.walls.insert(range.start)),
            // Quotes that open together share their words, so a run of marks is gone through only once.
            Tag::BlockQuote(_) if self.quotes.last().is_none_or(|&words| words <= range.start) => {
                let words = block.trim_start_matches([' ', '\t', '>']);
                self.quotes.insert(range.end - words.len());
            }
            Tag::HtmlBlock => {
                let start = block
                    .trim_start()
                    .bytes()
                    .take(7)
                    .map(|it| it.to_ascii_lowercase());
                let start: Vec<u8> = start.collect();
                let holds_code = ["<script", "<style", "<pre"]
                    .iter()
                    .any(|it| start.starts_with(it.as_bytes()));
                if holds_code {
                    self.verbatim.add(range.start + 1..range.end);
                }
            }
            _ => {}
        }
        self.edges.extend([range.start, range.end]);
    }

    /// The end of the paragraph, heading or row that holds this offset.
    pub fn edge_after(&self, at: usize) -> usize {
        *self.edges.range(at + 1..).next().unwrap_or(&self.length)
    }

    /// Nothing that begins at this offset can run on past here.
    pub fn wall_after(&self, at: usize) -> usize {
        let wall = *self.walls.range(at + 1..).next().unwrap_or(&self.length);
        self.table_rows.end_of(at).unwrap_or(wall)
    }
}

/// Whether the tag goes round words, and is no block.
pub fn is_span(tag: TagEnd) -> bool {
    matches!(
        tag,
        TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link | TagEnd::Image
    )
}

/// A tag that works, or a comment with no end, would start a block of HTML and hide the code in it.
fn without_html_blocks(text: &str) -> String {
    let last_comment_end = text.rfind("-->");
    let mut plain = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let is_unclosed = || text[at..].starts_with("<!--") && last_comment_end < Some(at);
        let is_disarmed = c == '<' && (is_unclosed() || tag_at(text, at).is_some());
        plain.push(if is_disarmed { '%' } else { c });
    }
    plain
}

/// Whether only indents, quote marks and a list's marker come before this offset on its line.
pub fn starts_line(text: &str, at: usize) -> bool {
    let before =
        text[..at].trim_end_matches(|c: char| " \t>-*+.)".contains(c) || c.is_ascii_digit());
    let is_marker = |word: &str| {
        let word = word.trim_start_matches('>');
        let after_number = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_numbered = after_number.len() < word.len() && matches!(after_number, "." | ")");
        is_numbered || matches!(word, "" | "-" | "*" | "+")
    };
    (before.is_empty() || before.ends_with('\n'))
        && text[before.len()..at].split_whitespace().all(is_marker)
}

/// Whether only blanks come after this offset on its line.
pub fn ends_line(text: &str, at: usize) -> bool {
    let after = text[at..].trim_start_matches([' ', '\t']);
    after.is_empty() || after.starts_with('\n')
}

pub fn has_blank_line(text: &str) -> bool {
    let mut whole_lines = text
        .split_inclusive('\n')
        .skip(1)
        .filter(|line| line.ends_with('\n'));
    whole_lines.any(|line| line.trim_matches([' ', '\t', '>', '\n']).is_empty())
}
