//! The current lesson, being written out for a screen.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use super::cards::Card;
use super::view::View;
use crate::export::html::Problems;
use crate::lesson::{Block, Inline, OpenLesson, Tab};

pub struct Screen<'a> {
    pub view: View<'a>,
    pub open: &'a OpenLesson,
    /// By figure. Only a whole article has need of them.
    pub cards: &'a [Card],
    pub problems: Problems,
    /// The index of each line, by where it is in memory.
    lines: OnceCell<BTreeMap<*const Inline, usize>>,
}

impl<'a> Screen<'a> {
    /// The lesson as it reads now.
    pub fn new(view: View<'a>) -> Self {
        Self::with(view, view.session.reading().document().open(), &[])
    }

    pub fn with(view: View<'a>, open: &'a OpenLesson, cards: &'a [Card]) -> Self {
        Self {
            view,
            open,
            cards,
            problems: Problems::default(),
            lines: OnceCell::new(),
        }
    }

    /// Where these very inlines come among the lesson's lines.
    pub fn line_index(&self, line: &[Inline]) -> Option<usize> {
        let index = || {
            self.open
                .lesson
                .lines()
                .map(<[Inline]>::as_ptr)
                .zip(0..)
                .collect()
        };
        self.lines.get_or_init(index).get(&line.as_ptr()).copied()
    }

    /// Where these very tabs come among the lesson's blocks.
    pub fn tabs_index(&self, tabs: &[Tab]) -> Option<usize> {
        let mut blocks = self.open.lesson.all_blocks();
        blocks.position(|it| matches!(it, Block::Tabs(own) if std::ptr::eq(&own[..], tabs)))
    }
}
