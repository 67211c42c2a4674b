//! Where things go on a slide. Lengths are in its points, of which it is 1280 wide.

use kurbo::{Point, Rect, Size};

use super::questions;
use super::text_box::{Anchor, Paragraph, TextBox};
use crate::export::wording::{bullet, literally};
use crate::figure::text::{Markup, without_roles};
use crate::figure::{Item, Picture, Role, Theme};
use crate::lesson::{Block, Content, Error, Image, OpenLesson, Shows, Slide, Words};

pub const SIZE: Size = Size::new(1280.0, 720.0);
pub const TITLE: Rect = Rect::new(48.0, 16.0, 1232.0, 72.0);
pub const TITLE_SIZE: f64 = 32.0;
/// That of a slide that has only a heading, and the bar under it.
pub const LONE_TITLE: Rect = Rect::new(112.0, 130.0, 1168.0, 384.0);
pub const BAR: Rect = Rect::new(112.0, 404.0, 208.0, 410.0);
pub const BAR_ROLE: Role = Role::Result;
const SUBTITLE: Rect = Rect::new(112.0, 430.0, 1168.0, 510.0);
const BODY: Rect = Rect::new(48.0, 78.0, 1232.0, 686.0);
/// Words that have the body to themselves, and words that share it with a figure.
const WORDS: Rect = Rect::new(48.0, 112.0, 1140.0, 670.0);
const WORDS_BESIDE: Rect = Rect::new(48.0, 104.0, 500.0, 676.0);
const FIGURE_BESIDE: Rect = Rect::new(528.0, 78.0, 1248.0, 686.0);
pub const FOOT: Rect = Rect::new(48.0, 690.0, 1140.0, 714.0);

/// All of a slide but its figure, which is a still in a deck and live in Present.
pub struct Layout {
    pub title: TextBox,
    /// Whether it has only a heading.
    pub is_heading: bool,
    pub words: Option<TextBox>,
    pub formulas: Option<Formulas>,
    pub image: Option<(Image, Rect)>,
    pub figure: Option<FigurePlace>,
    /// Why it does not show what it should. Its words say so too.
    pub problem: Option<Error>,
}

pub struct Formulas {
    pub picture: Picture,
    pub corner: Point,
    pub latex: String,
}

#[derive(Clone, Copy)]
pub struct FigurePlace {
    pub figure: usize,
    pub rect: Rect,
    /// With none, it is whole.
    pub stage: Option<usize>,
}

/// The largest rectangle of this shape in the middle of `room`.
pub fn fitted(size: Size, room: Rect) -> Rect {
    let scale = (room.width() / size.width).min(room.height() / size.height);
    Rect::from_center_size(room.center(), size * scale)
}

impl Layout {
    pub fn of(open: &OpenLesson, slide: &Slide, theme: Theme) -> Self {
        let lesson = &open.lesson;
        let _fonts = lesson.fonts.usable.lend();
        let (level, mut title) = match slide.heading.map(|it| &lesson.blocks[it]) {
            Some(Block::Heading { level, text, .. }) => (*level, open.as_label(text)),
            _ => (1, literally(&lesson.title)),
        };
        if let Shows::Figure { figure, stage } = slide.shows
            && let Some(stage) = open.scene(figure).ok().and_then(|it| it.stage_title(stage))
        {
            title = format!("{title}: {stage}");
        }
        let is_heading = slide.shows == Shows::Heading;
        let (rect, anchor, size) = match (is_heading, level) {
            (true, 1) => (LONE_TITLE, Anchor::Bottom, 64.0),
            (true, _) => (LONE_TITLE, Anchor::Bottom, 52.0),
            (false, _) => (TITLE, Anchor::Middle, TITLE_SIZE),
        };
        let mut layout = Self {
            title: TextBox::of(rect, anchor, Paragraph::new(title, size, Role::Ink).bold())
                .fitted(),
            is_heading,
            words: None,
            formulas: None,
            image: None,
            figure: None,
            problem: None,
        };
        if is_heading && level > 1 {
            let lesson = Paragraph::new(literally(&lesson.title), 26.0, Role::Muted);
            layout.words = Some(TextBox::of(SUBTITLE, Anchor::Top, lesson).fitted());
        }
        if let Err(problem) = layout.fill(open, slide, theme) {
            layout.spoil(problem);
        }
        layout
    }

    /// Shows the problem in place of everything under the title.
    pub fn spoil(&mut self, problem: Error) {
        let words = Paragraph::new(
            literally(&format!("This has an error: {}", problem.headline())),
            26.0,
            Role::Wrong,
        );
        self.words = Some(TextBox::of(WORDS, Anchor::Top, words).fitted());
        self.figure = None;
        self.image = None;
        self.problem = Some(problem);
    }

    fn fill(&mut self, open: &OpenLesson, slide: &Slide, theme: Theme) -> Result<(), Error> {
        let lesson = &open.lesson;
        match slide.shows {
            Shows::Heading => {}
            Shows::List => self.words = Some(list(open, &lesson.blocks[slide.block])),
            Shows::Formulas(ref paragraphs) => {
                self.formulas = Some(formulas(open, paragraphs, theme))
            }
            Shows::Image(place) => {
                let inlines = lesson.blocks[slide.block].lines().concat();
                if let Some(Content::Image(image)) = inlines.get(place).map(|it| &it.content) {
                    let file = lesson
                        .read_image(image)
                        .map_err(|it| lesson.error(&image.fault(it)))?;
                    // A small one would only be blurred by filling the slide.
                    let room =
                        Rect::from_center_size(BODY.center(), BODY.size().min(file.size * 3.0));
                    self.image = Some((image.clone(), fitted(file.size, room)));
                }
            }
            Shows::Figure { figure, stage } => self.place(open, figure, BODY, Some(stage))?,
            Shows::Question {
                question,
                is_answered,
                stage,
            } => {
                let diagram = lesson.questions[question].diagram();
                let rect = if diagram.is_some() {
                    WORDS_BESIDE
                } else {
                    WORDS
                };
                let question = open.question(question)?;
                let words = |is_answered| TextBox {
                    rect,
                    anchor: Anchor::Top,
                    paragraphs: questions::paragraphs(&question, is_answered),
                };
                // Both slides are set at one size, so that the question keeps still as its answer comes.
                self.words = Some(words(is_answered).shrunk(words(true).fit()));
                if let Some(figure) = diagram {
                    self.place(open, figure, FIGURE_BESIDE, stage)?;
                }
            }
            Shows::Exercise(figure) => {
                let exercise = lesson.exercise_named(&lesson.figures[figure].name)?;
                let paragraphs = questions::of_exercise(exercise);
                self.words = Some(
                    TextBox {
                        rect: WORDS,
                        anchor: Anchor::Top,
                        paragraphs,
                    }
                    .fitted(),
                );
            }
        }
        Ok(())
    }

    fn place(
        &mut self,
        open: &OpenLesson,
        figure: usize,
        rect: Rect,
        stage: Option<usize>,
    ) -> Result<(), Error> {
        open.scene(figure).map_err(Error::clone)?;
        self.figure = Some(FigurePlace {
            figure,
            rect,
            stage,
        });
        Ok(())
    }

    /// All but its figure and its image. The lesson's fonts must have been lent.
    pub fn backdrop(&self, theme: Theme) -> Picture {
        let palette = theme.palette();
        let mut picture = Picture::new(SIZE, Some(palette.paper));
        picture.items.extend(self.title.items(theme));
        if self.is_heading {
            picture.items.push(Item::fill(BAR, palette.color(BAR_ROLE)));
        }
        picture
            .items
            .extend(self.words.iter().flat_map(|it| it.items(theme)));
        if let Some(formulas) = &self.formulas {
            picture.paste(formulas.picture.clone(), formulas.corner.to_vec2());
        }
        picture
    }

    /// What a screen reader is to say of it.
    pub fn description(&self) -> String {
        let boxes = [&self.title].into_iter().chain(&self.words);
        let mut lines: Vec<String> = boxes
            .flat_map(|it| &it.paragraphs)
            .map(Paragraph::read_out)
            .collect();
        lines.extend(self.formulas.as_ref().map(|it| it.latex.clone()));
        lines.join(". ")
    }
}

fn list(open: &OpenLesson, block: &Block) -> TextBox {
    let mut paragraphs = Vec::new();
    if let Block::List { start, items } = block {
        for (index, line) in (0..).zip(items.iter().flatten().flat_map(Block::lines)) {
            let words = format!("{}  {}", bullet(*start, index), open.as_label(line));
            paragraphs.push(Paragraph::new(words, 30.0, Role::Ink));
        }
    }
    TextBox {
        rect: WORDS,
        anchor: Anchor::Top,
        paragraphs,
    }
    .fitted()
}

/// The displayed maths of some paragraphs, one formula under another.
fn formulas(open: &OpenLesson, paragraphs: &[usize], theme: Theme) -> Formulas {
    /// The font size if they all fit. The others are in ems: between two formulas, and round them all.
    const LARGEST: f64 = 52.0;
    const GAP: f64 = 1.0;
    const MARGIN: f64 = 0.3;
    let lines = paragraphs
        .iter()
        .flat_map(|&it| open.lesson.blocks[it].lines());
    let mut displayed = Vec::new();
    for words in lines.flat_map(|line| open.line(line)) {
        if let Ok(Words::Maths {
            latex,
            markup: Markup::DisplayMaths,
            set,
        }) = words
        {
            displayed.push((without_roles(&latex), set));
        }
    }
    let width = displayed
        .iter()
        .map(|(_, set)| set.width)
        .fold(0.0, f64::max)
        + 2.0 * MARGIN;
    let heights = displayed
        .iter()
        .map(|(_, set)| set.ascent + set.descent + GAP);
    let height = heights.sum::<f64>() - GAP + 2.0 * MARGIN;
    let ems = Size::new(width, height.max(MARGIN));
    let font_size = LARGEST.min(fitted(ems, BODY.inset(-24.0)).width() / ems.width);

    let palette = theme.palette();
    let mut picture = Picture::new(ems * font_size, Some(palette.paper));
    let mut y = MARGIN;
    for (_, set) in &displayed {
        let origin = Point::new(
            (width - set.width) / 2.0 * font_size,
            (y + set.ascent) * font_size,
        );
        picture
            .items
            .extend(set.items(origin, font_size, palette.color(Role::Ink), palette));
        y += set.ascent + set.descent + GAP;
    }
    let latex: Vec<&str> = displayed.iter().map(|(latex, _)| latex.trim()).collect();
    Formulas {
        corner: Rect::from_center_size(BODY.center(), picture.size).origin(),
        picture,
        latex: latex.join(". "),
    }
}
