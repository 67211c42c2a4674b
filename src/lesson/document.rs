//! The prose of a lesson. Figures, questions, live text and links are indices into the lesson's lists.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::listing::{Listing, Tab};
use crate::figure::Role;
use crate::figure::text::split_at_maths;

#[derive(Debug, PartialEq)]
pub enum Block {
    Heading {
        level: usize,
        anchor: String,
        text: Vec<Inline>,
    },
    Paragraph(Vec<Inline>),
    Code(Listing),
    /// Listings of which the reader sees one at a time. There is at least one.
    Tabs(Vec<Tab>),
    Quote(Vec<Block>),
    /// Numbered from `start`, or else bulleted.
    List {
        start: Option<u64>,
        items: Vec<Vec<Block>>,
    },
    Table(Table),
    Rule,
    /// A quote that starts with a word such as `[!NOTE]`.
    Alert {
        role: Role,
        title: Vec<Inline>,
        blocks: Vec<Block>,
    },
    /// Blocks that are folded away under a summary.
    Details {
        summary: Vec<Inline>,
        is_open: bool,
        blocks: Vec<Block>,
    },
    Figure(usize),
    Question(usize),
    /// The index of its figure, which holds the rest of it.
    Exercise(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    pub address: String,
    pub alt: String,
    pub width: Option<Width>,
    /// In points. It counts only if there is no width.
    pub height: Option<f64>,
    pub span: crate::script::Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Width {
    Points(f64),
    /// Of the column.
    Share(f64),
}

/// Where words stand against their line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Height {
    #[default]
    Level,
    Raised,
    Lowered,
}

impl Block {
    /// This block, and every one inside it.
    pub fn with_inner(&self) -> Vec<&Block> {
        let inner: Vec<&Block> = match self {
            Self::Quote(blocks) | Self::Alert { blocks, .. } | Self::Details { blocks, .. } => {
                blocks.iter().collect()
            }
            Self::List { items, .. } => items.iter().flatten().collect(),
            _ => Vec::new(),
        };
        [self]
            .into_iter()
            .chain(inner.into_iter().flat_map(Self::with_inner))
            .collect()
    }

    /// Its own runs of words, leaving out those of the blocks inside it.
    pub fn lines(&self) -> Vec<&[Inline]> {
        match self {
            Self::Heading { text, .. }
            | Self::Paragraph(text)
            | Self::Alert { title: text, .. }
            | Self::Details { summary: text, .. } => vec![text],
            Self::Table(table) => table.rows.iter().flatten().map(Vec::as_slice).collect(),
            _ => Vec::new(),
        }
    }

    /// Its own code, leaving out that of the blocks inside it.
    pub fn listings(&self) -> Vec<&Listing> {
        match self {
            Self::Code(listing) => vec![listing],
            Self::Tabs(tabs) => tabs.iter().map(|tab| &tab.listing).collect(),
            _ => Vec::new(),
        }
    }

    /// Changes each piece of its words, and of those of the blocks inside it.
    pub fn change_words(&mut self, change: &mut impl FnMut(&mut Content)) {
        let (words, inner): (Vec<&mut Inline>, Vec<&mut Block>) = match self {
            Self::Heading { text, .. } | Self::Paragraph(text) => {
                (text.iter_mut().collect(), Vec::new())
            }
            Self::Alert {
                title: text,
                blocks,
                ..
            }
            | Self::Details {
                summary: text,
                blocks,
                ..
            } => (text.iter_mut().collect(), blocks.iter_mut().collect()),
            Self::Table(table) => (
                table.rows.iter_mut().flatten().flatten().collect(),
                Vec::new(),
            ),
            Self::Quote(blocks) => (Vec::new(), blocks.iter_mut().collect()),
            Self::List { items, .. } => (Vec::new(), items.iter_mut().flatten().collect()),
            Self::Code(_)
            | Self::Tabs(_)
            | Self::Rule
            | Self::Figure(_)
            | Self::Question(_)
            | Self::Exercise(_) => return,
        };
        for inline in words {
            change(&mut inline.content);
        }
        for block in inner {
            block.change_words(change);
        }
    }
}

#[derive(Debug)]
pub struct Link {
    pub to: Destination,
    pub span: crate::script::Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alignment {
    Left,
    Center,
    Right,
}

#[derive(Debug, PartialEq)]
pub struct Table {
    /// For each column.
    pub alignments: Vec<Alignment>,
    /// The header comes first.
    pub rows: Vec<Vec<Vec<Inline>>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Inline {
    pub content: Content,
    pub bold: bool,
    pub italic: bool,
    pub struck: bool,
    pub height: Height,
    pub link: Option<usize>,
}

impl Inline {
    pub fn looks_like(&self, other: &Self) -> bool {
        let look = |it: &Self| (it.bold, it.italic, it.struck, it.height, it.link);
        look(self) == look(other)
    }
}

impl From<Content> for Inline {
    fn from(content: Content) -> Self {
        Self {
            content,
            bold: false,
            italic: false,
            struck: false,
            height: Height::Level,
            link: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Text(String),
    Code(String),
    /// `source` is the LaTeX as it was written. Maths with no `live` index is shown as it is.
    Maths {
        source: String,
        live: Option<usize>,
        display: bool,
    },
    Value(usize),
    Break,
    Image(Image),
    /// The box of a task, and whether it is ticked.
    Tick(bool),
    /// A place that a link can lead to. It is not seen.
    Anchor(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    /// A mark or parameter, which the words take their colour from and light up.
    Tie {
        figure: usize,
        name: String,
    },
    /// A heading or figure, in this lesson unless another is named.
    Place {
        lesson: Option<String>,
        anchor: Option<String>,
    },
    Web(String),
    /// A file beside the lesson, such as a worksheet.
    File(String),
}

/// The words alone, for titles and contents.
pub fn plain_text(inlines: &[Inline]) -> String {
    let words = inlines.iter().map(|inline| match &inline.content {
        Content::Text(text) | Content::Code(text) | Content::Maths { source: text, .. } => text,
        Content::Value(_) | Content::Break => " ",
        Content::Image(_) | Content::Tick(_) | Content::Anchor(_) => "",
    });
    words.collect::<String>().trim().to_owned()
}

/// Words with maths between dollar signs, as labels are written.
pub fn label_inlines(label: &str) -> Vec<Inline> {
    let mut inlines = Vec::new();
    let mut rest = label;
    let words = |text: &str| Content::Text(text.replace("\\$", "$")).into();
    while let Some((before, latex, after)) = split_at_maths(rest) {
        inlines.extend([
            words(before),
            Content::Maths {
                source: latex.into(),
                live: None,
                display: false,
            }
            .into(),
        ]);
        rest = after;
    }
    inlines.push(words(rest));
    inlines
}

/// The same, with code between backticks. A line end is a space.
pub fn sentence_inlines(words: &str) -> Vec<Inline> {
    let mut inlines = Vec::new();
    for (index, stretch) in words.replace('\n', " ").split('`').enumerate() {
        match index % 2 {
            0 => inlines.extend(label_inlines(stretch)),
            _ => inlines.push(Content::Code(stretch.into()).into()),
        }
    }
    inlines
}

/// The anchor of a heading with these words, as GitHub makes it.
pub fn anchor_of(words: &str) -> String {
    let joined = words.to_lowercase().replace(' ', "-");
    joined.replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "")
}

/// An address, or a part of one, with its `%20` and the like as what they stand for.
pub fn decoded(address: &str) -> String {
    let text = percent_decode_str(address).decode_utf8();
    text.map_or_else(|_| address.into(), Into::into)
}

/// The way to a file as an address, which cannot be taken for a script or for another site.
pub fn relative_url(file: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
        .remove(b'/')
        .remove(b'.')
        .remove(b'-')
        .remove(b'_');
    format!("./{}", utf8_percent_encode(file, ESCAPED))
}
