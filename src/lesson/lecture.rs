//! A lesson as a sequence of slides. Present and the exported decks both follow it.

use super::document::{Block, Content, Inline, plain_text};
use super::open::OpenLesson;
use super::words::Words;

/// More would have to be set too small.
const MOST_FORMULAS: usize = 3;

/// Blocks are given by their indices among the lesson's top-level ones.
#[derive(Clone, Debug, PartialEq)]
pub struct Slide {
    /// The heading that it comes under. With none, that is the lesson's title.
    pub heading: Option<usize>,
    /// The block that it starts from.
    pub block: usize,
    pub shows: Shows,
    /// The prose that is spoken over it.
    pub notes: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shows {
    Heading,
    /// The displayed maths of these paragraphs.
    Formulas(Vec<usize>),
    /// The list that it starts from.
    List,
    /// The image at this place in its paragraph.
    Image(usize),
    Figure {
        figure: usize,
        stage: usize,
    },
    /// Its diagram is at `stage`, or else whole.
    Question {
        question: usize,
        is_answered: bool,
        stage: Option<usize>,
    },
    /// By its figure.
    Exercise(usize),
}

struct Lecture<'a> {
    open: &'a OpenLesson,
    slides: Vec<Slide>,
    heading: Option<usize>,
    /// The stages of the last figure that would spoil a prediction. They wait for its first question.
    held_back: Vec<Shows>,
}

fn is_displayed(inline: &Inline) -> bool {
    matches!(&inline.content, Content::Maths { display: true, .. })
}

/// Whether they are a few short lines. Any other list is prose.
fn fit_a_slide(items: &[Vec<Block>]) -> bool {
    const MOST_ITEMS: usize = 8;
    const MOST_LETTERS: usize = 160;
    let is_short = |item: &Vec<Block>| matches!(&item[..], [Block::Paragraph(line)] if plain_text(line).chars().count() <= MOST_LETTERS);
    items.len() <= MOST_ITEMS && items.iter().all(is_short)
}

impl OpenLesson {
    /// There is always one at least. This starts every figure, to count its stages.
    pub fn slides(&self) -> Vec<Slide> {
        let blocks = &self.lesson.blocks;
        let mut lecture = Lecture {
            open: self,
            slides: Vec::new(),
            heading: None,
            held_back: Vec::new(),
        };
        if !matches!(blocks.first(), Some(Block::Heading { .. })) {
            lecture.add(0, Shows::Heading);
        }
        for (index, block) in blocks.iter().enumerate() {
            lecture.block(index, block);
        }
        lecture.release(blocks.len().saturating_sub(1));
        lecture.slides
    }
}

impl Lecture<'_> {
    fn add(&mut self, block: usize, shows: Shows) {
        self.slides.push(Slide {
            heading: self.heading,
            block,
            shows,
            notes: Vec::new(),
        });
    }

    fn release(&mut self, block: usize) {
        for shows in std::mem::take(&mut self.held_back) {
            self.add(block, shows);
        }
    }

    fn block(&mut self, index: usize, block: &Block) {
        match block {
            Block::Heading { .. } => {
                self.release(index.saturating_sub(1));
                self.heading = Some(index);
                return self.add(index, Shows::Heading);
            }
            Block::Paragraph(inlines) => self.paragraph(index, inlines),
            Block::List { items, .. } if fit_a_slide(items) => self.add(index, Shows::List),
            _ => {}
        }
        if let Some(last) = self.slides.last_mut() {
            last.notes.push(index);
        }
        for inner in block.with_inner() {
            match *inner {
                Block::Figure(figure) => self.figure(index, figure),
                Block::Question(question) => self.question(index, question),
                Block::Exercise(figure) => {
                    self.release(index);
                    self.add(index, Shows::Exercise(figure));
                }
                _ => {}
            }
        }
    }

    fn paragraph(&mut self, index: usize, inlines: &[Inline]) {
        // Maths that only defines commands has nothing to show.
        let words = inlines.iter().zip(self.open.line(inlines));
        let mut shown = words
            .filter(|(_, words)| matches!(words, Ok(Words::Maths { set, .. }) if set.width > 0.0));
        if shown.any(|(inline, _)| is_displayed(inline)) {
            match self.slides.last_mut().map(|it| &mut it.shows) {
                Some(Shows::Formulas(paragraphs)) if paragraphs.len() < MOST_FORMULAS => {
                    paragraphs.push(index)
                }
                _ => self.add(index, Shows::Formulas(vec![index])),
            }
        }
        // An image among words is only a sign.
        if plain_text(inlines).is_empty() {
            for (place, inline) in inlines.iter().enumerate() {
                if matches!(inline.content, Content::Image(_)) {
                    self.add(index, Shows::Image(place));
                }
            }
        }
    }

    fn figure(&mut self, block: usize, figure: usize) {
        self.release(block);
        let scene = self.open.scene(figure).ok();
        let last = scene.map_or(0, |it| it.stages().len());
        let opening = scene.and_then(|it| it.opening_stage()).unwrap_or(last);
        let stage = |stage| Shows::Figure { figure, stage };

        // The paragraph just before a figure introduces it.
        let is_introduction = |slide: &Slide, note: usize| {
            let is_paragraph = matches!(self.open.lesson.blocks[note], Block::Paragraph(_));
            is_paragraph && note + 1 == block && note != slide.block
        };
        let mut introduction = Vec::new();
        if let Some(before) = self.slides.last_mut() {
            let place = before
                .notes
                .iter()
                .position(|&note| is_introduction(before, note));
            introduction.extend(place.map(|place| before.notes.remove(place)));
        }
        let first = self.slides.len();
        (0..=opening).for_each(|it| self.add(block, stage(it)));
        self.slides[first].notes = introduction;
        self.held_back = (opening + 1..=last).map(stage).collect();
    }

    fn question(&mut self, block: usize, question: usize) {
        let lesson = &self.open.lesson;
        let diagram = lesson.questions[question].diagram();
        // A figure that has yet to be shown whole is as the notebook opens it.
        let is_whole = |figure| {
            self.held_back.is_empty()
                && self.slides.iter().any(
                    |it| matches!(it.shows, Shows::Figure { figure: shown, .. } if shown == figure),
                )
        };
        let unspoiled = diagram.filter(|&figure| !is_whole(figure));
        let stage = unspoiled.and_then(|figure| self.open.scene(figure).ok()?.opening_stage());
        for is_answered in [false, true] {
            self.add(
                block,
                Shows::Question {
                    question,
                    is_answered,
                    stage,
                },
            );
        }
        self.release(block);
    }
}
