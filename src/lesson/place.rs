//! Places in a lesson.

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::document::{Block, Content, anchor_of};
use super::model::Lesson;

/// A top-level block, counted from the heading or figure before it, so that it survives most edits to the lesson.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// The top of the lesson, when absent.
    pub anchor: Option<String>,
    pub blocks_after: usize,
}

impl Place {
    /// The heading or figure with this anchor.
    pub fn at(anchor: &str) -> Self {
        Self {
            anchor: Some(anchor.into()),
            blocks_after: 0,
        }
    }
}

impl Lesson {
    /// What a link can call this block.
    pub fn anchor<'a>(&'a self, block: &'a Block) -> Option<&'a str> {
        match block {
            Block::Heading { anchor, .. } => Some(anchor),
            Block::Figure(index) | Block::Exercise(index) => Some(&self.figures[*index].name),
            _ => None,
        }
    }

    /// Those of the block and of the blocks inside it, with those of footnotes.
    pub fn anchors_in<'a>(&'a self, block: &'a Block) -> impl Iterator<Item = &'a str> {
        block.with_inner().into_iter().flat_map(|block| {
            let inlines = block.lines().into_iter().flatten();
            let unseen = inlines.filter_map(|inline| match &inline.content {
                Content::Anchor(anchor) => Some(anchor.as_str()),
                _ => None,
            });
            self.anchor(block).into_iter().chain(unseen)
        })
    }

    /// The anchor that a link means. It may give a heading with its capitals and spaces.
    pub fn find_anchor(&self, wanted: &str) -> Option<&str> {
        let anchors = || self.blocks.iter().flat_map(|block| self.anchors_in(block));
        let plain = anchor_of(&wanted.nfc().collect::<String>());
        anchors()
            .find(|it| *it == wanted)
            .or_else(|| anchors().find(|it| it.to_lowercase() == plain))
    }

    pub fn has_anchor(&self, anchor: &str) -> bool {
        self.find_anchor(anchor).is_some()
    }

    pub fn has_heading(&self, wanted: &str) -> bool {
        self.all_blocks()
            .any(|it| matches!(it, Block::Heading { anchor, .. } if anchor == wanted))
    }

    /// The levels that follow one another with this figure among them. There are none if it is no level.
    pub fn levels_with(&self, figure: usize) -> Vec<usize> {
        if !self.is_level(figure) {
            return Vec::new();
        }
        let level = |block: &Block| match *block {
            Block::Figure(figure) if self.is_level(figure) => Some(figure),
            _ => None,
        };
        let blocks: Vec<Option<usize>> = self.all_blocks().map(level).collect();
        let mut runs = blocks.split(Option::is_none);
        let run = runs.find(|run| run.contains(&Some(figure)));
        run.into_iter().flatten().flatten().copied().collect()
    }

    pub fn place_of(&self, block: usize) -> Place {
        let anchored = self
            .blocks
            .iter()
            .enumerate()
            .take(block + 1)
            .rev()
            .find_map(|(index, it)| Some((index, self.anchor(it)?)));
        anchored.map_or(
            Place {
                anchor: None,
                blocks_after: block,
            },
            |(index, anchor)| Place {
                anchor: Some(anchor.into()),
                blocks_after: block - index,
            },
        )
    }

    pub fn block_at(
        &self,
        Place {
            anchor,
            blocks_after,
        }: &Place,
    ) -> usize {
        let found = anchor.as_deref().and_then(|it| self.find_anchor(it));
        let holds = |block: &Block| self.anchors_in(block).any(|it| Some(it) == found);
        let start = if anchor.is_some() {
            self.blocks.iter().position(holds)
        } else {
            Some(0)
        };
        start.map_or(0, |start| {
            start
                .saturating_add(*blocks_after)
                .min(self.blocks.len().saturating_sub(1))
        })
    }
}
