//! Paragraphs, headings, lists, tables and fenced code.

use std::collections::BTreeMap;
use std::ops::Range;

use pulldown_cmark::{Alignment, CodeBlockKind, Event, Parser, Tag};

use super::collected::{Code, Document, Fenced, Position, Section, push};
use super::folds::{self, Marked};
use super::footnotes::Footnotes;
use super::inlines::is_inline;
use super::islands::{self, Kind};
use super::outline::OPTIONS;
use super::reader::Reader;
use crate::lesson::document::{self, Block, Content, Inline, Table, anchor_of, plain_text};
use crate::lesson::exercise::has_parts;
use crate::lesson::listing::{Listing, Tab};
use crate::lesson::remark::Oddity;
use crate::script::{Fault, MAX_NESTING, Span};

#[derive(Debug, thiserror::Error)]
#[error("this is nested more than {MAX_NESTING} deep")]
struct TooDeep;

pub fn parse(text: &str) -> Result<Document, Fault> {
    let (islands, remarks) = islands::scan(text);
    let masked = islands::masked(text, &islands);
    let whole = Section {
        parent: 0,
        level: 0,
    };
    let mut reader = Reader {
        text,
        masked: &masked,
        islands: &islands,
        events: Parser::new_ext(&masked, OPTIONS)
            .into_offset_iter()
            .peekable(),
        document: Document {
            sections: vec![whole],
            remarks,
            ..Document::default()
        },
        here: Position {
            section: 0,
            block: 0,
        },
        anchors: BTreeMap::new(),
        footnotes: Footnotes::default(),
    };
    let mut blocks = reader.blocks(0)?;
    let footnotes = std::mem::take(&mut reader.footnotes);
    blocks.extend(footnotes.listed(|anchor| reader.link(format!("#{anchor}"), 0..0)));
    Ok(Document {
        blocks,
        ..reader.document
    })
}

impl Reader<'_> {
    fn blocks(&mut self, depth: usize) -> Result<Vec<Block>, Fault> {
        Ok(folds::folded(self.items(depth)?, depth))
    }

    /// Reads up to and including the end of the enclosing block.
    fn items(&mut self, depth: usize) -> Result<Vec<Marked<Block>>, Fault> {
        let mut items = Vec::new();
        loop {
            self.here.block += 1;
            // The items of a tight list hold their words directly.
            if self
                .events
                .peek()
                .is_some_and(|(event, _)| is_inline(event))
            {
                items.extend(folds::paragraphs(self.pieces()));
                continue;
            }
            match self.events.next() {
                None | Some((Event::End(_), _)) => return Ok(items),
                Some((Event::Start(_), range)) if depth > MAX_NESTING => {
                    return Err(Fault::new(range.into(), TooDeep));
                }
                Some((Event::Start(Tag::Paragraph), _)) => items.extend(self.paragraph()),
                Some((Event::Start(Tag::HtmlBlock), range)) => items.extend(self.html(range)),
                Some((Event::Start(tag), range)) => {
                    if let Some(block) = self.block(tag, range, depth)? {
                        add(&mut items, block);
                    }
                }
                Some(_) => items.push(Marked::Plain(Block::Rule)),
            }
        }
    }

    fn paragraph(&mut self) -> Vec<Marked<Block>> {
        let pieces = self.pieces();
        self.events.next();
        folds::paragraphs(pieces)
    }

    /// HTML is shown as text, and never obeyed. It looks like code, unless it has maths or a tag that works in it.
    fn html(&mut self, range: Range<usize>) -> Vec<Marked<Block>> {
        let islands = self.islands_in(&range);
        let lines = self.text[range.clone()].lines().count();
        let mut shown = String::new();
        let mut at = range.start;
        for island in islands {
            shown += self.text.get(at..island.range.start).unwrap_or_default();
            at = island.range.end;
        }
        shown += self.text.get(at..range.end).unwrap_or_default();
        let shown = shown.trim();
        if !shown.is_empty() && !shown.starts_with("</") {
            self.remark(Oddity::Html, range);
        }

        // In finding the nearest figure, each line of HTML is as far as a block.
        self.here.block += lines + 1;
        let items = self.paragraph();
        if shown.is_empty() || islands.iter().any(|it| !matches!(it.kind, Kind::Comment)) {
            return items;
        }
        vec![Marked::Plain(Block::Code(Listing {
            language: "html".into(),
            code: shown.into(),
        }))]
    }

    fn block(
        &mut self,
        tag: Tag<'_>,
        range: Range<usize>,
        depth: usize,
    ) -> Result<Option<Block>, Fault> {
        Ok(Some(match tag {
            Tag::Heading { level, .. } => self.heading(level as usize),
            Tag::CodeBlock(CodeBlockKind::Fenced(info)) => return Ok(self.code_block(&info, range)),
            Tag::CodeBlock(CodeBlockKind::Indented) => return Ok(self.code_block("", range)),
            Tag::List(start) => {
                let mut items = Vec::new();
                while let Some((Event::Start(_), _)) = self.events.next() {
                    items.push(self.blocks(depth + 1)?);
                }
                Block::List { start, items }
            }
            Tag::Table(alignments) => Block::Table(self.table(&alignments)),
            Tag::FootnoteDefinition(label) => {
                let blocks = self.blocks(depth + 1)?;
                self.footnotes.write(&label, blocks);
                return Ok(None);
            }
            _ => folds::quote(self.items(depth + 1)?, depth + 1),
        }))
    }

    fn heading(&mut self, level: usize) -> Block {
        let sections = &mut self.document.sections;
        let mut parent = self.here.section;
        while sections[parent].level >= level {
            parent = sections[parent].parent;
        }
        self.here.section = push(sections, Section { parent, level });

        let mut text = self.words_to_end();
        let id = take_attributes(&mut text);
        let words = plain_text(&text);
        let wanted = id.unwrap_or_else(|| anchor_of(&words));
        let earlier = self.anchors.entry(wanted.clone()).or_default();
        let anchor = if *earlier == 0 {
            wanted
        } else {
            format!("{wanted}-{earlier}")
        };
        *earlier += 1;
        self.document.title.get_or_insert(words);
        Block::Heading {
            level,
            anchor,
            text,
        }
    }

    fn code_block(&mut self, info: &str, range: Range<usize>) -> Option<Block> {
        let mut shown = String::new();
        let mut aligned = String::new();
        let mut offset = None;
        while let Some((Event::Text(text), piece)) = self.events.next() {
            shown.push_str(self.unmasked(&text, piece.clone()));
            // Blanks stand in for the indents and quote marks that Markdown strips, so that offsets stay true.
            let start = *offset.get_or_insert(piece.start);
            aligned.push_str(&" ".repeat(piece.start.saturating_sub(start + aligned.len())));
            aligned.push_str(&self.text[piece]);
        }
        let info = info.trim();
        let (language, name) = info.split_once(char::is_whitespace).unwrap_or((info, ""));
        let first_line = self.text[range.clone()].find('\n').unwrap_or(range.len());
        let fence: Span = (range.start..range.start + first_line).into();
        let offset = offset.unwrap_or(self.text.len().min(fence.end + 1));
        let kind = language.to_lowercase();
        let fenced = Fenced {
            is_exercise: kind == "exercise" && !name.is_empty() && has_parts(&shown),
            name: name.trim().to_owned(),
            fence,
            plain: shown.strip_suffix('\n').unwrap_or(&shown).into(),
            code: Code {
                text: aligned,
                offset,
                position: self.here,
            },
        };
        if kind == "exercise" && name.is_empty() == has_parts(&shown) {
            self.remark(Oddity::HalfAnExercise, fence.start..fence.end);
        }
        Some(match kind.as_str() {
            _ if fenced.is_exercise => Block::Exercise(push(&mut self.document.figures, fenced)),
            "figure" => Block::Figure(push(&mut self.document.figures, fenced)),
            "question" => Block::Question(push(&mut self.document.questions, fenced)),
            "math" | "{math}" => {
                Block::Paragraph(vec![self.maths(&fenced.code.text, offset, true)?.into()])
            }
            _ => {
                let listing = Listing {
                    language: language.into(),
                    code: shown.trim_end().into(),
                };
                match Tab::label_in(&fenced.name, &listing) {
                    Some(label) => Block::Tabs(vec![Tab { label, listing }]),
                    None => Block::Code(listing),
                }
            }
        })
    }

    fn table(&mut self, alignments: &[Alignment]) -> Table {
        let mut rows = Vec::new();
        while let Some((Event::Start(_), _)) = self.events.next() {
            let mut cells = Vec::new();
            while let Some((Event::Start(_), _)) = self.events.next() {
                cells.push(self.words_to_end());
            }
            rows.push(cells);
        }
        let side = |alignment: &Alignment| match alignment {
            Alignment::None | Alignment::Left => document::Alignment::Left,
            Alignment::Center => document::Alignment::Center,
            Alignment::Right => document::Alignment::Right,
        };
        Table {
            alignments: alignments.iter().map(side).collect(),
            rows,
        }
    }
}

/// A tab joins the tabs just before it, unless one of those has its label.
fn add(items: &mut Vec<Marked<Block>>, block: Block) {
    match (items.last_mut(), block) {
        (Some(Marked::Plain(Block::Tabs(set))), Block::Tabs(new))
            if set.iter().all(|tab| tab.label != new[0].label) =>
        {
            set.extend(new)
        }
        (_, block) => items.push(Marked::Plain(block)),
    }
}

/// Takes Pandoc's `{#id .class}` off the end of a heading, and returns the id. A set such as `{a, b}` stays.
fn take_attributes(heading: &mut [Inline]) -> Option<String> {
    let Content::Text(text) = &mut heading.last_mut()?.content else {
        return None;
    };
    let (words, attributes) = text.trim_end().strip_suffix('}')?.rsplit_once('{')?;
    let is_class = |it: &str| {
        it.strip_prefix('.')
            .is_some_and(|name| name.starts_with(char::is_alphabetic))
    };
    let is_attribute =
        |it: &str| it == "-" || is_class(it) || (it.starts_with('#') && it.len() > 1);
    if !attributes
        .split_whitespace()
        .next()
        .is_some_and(is_attribute)
    {
        return None;
    }
    let id = attributes
        .split_whitespace()
        .find_map(|it| it.strip_prefix('#'))
        .map(str::to_owned);
    text.truncate(words.trim_end().len());
    id
}
