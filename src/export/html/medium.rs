//! What the HTML writer asks of the page that it writes for.

use std::cell::RefCell;

use crate::figure::Role;
use crate::figure::text::Markup;
use crate::lesson::{
    BadImage, Destination, Error, Image, Inline, Lesson, Listing, OpenLesson, Tab,
};
use crate::render::escaped;

/// What is wrong with each thing that has been left out of a page.
#[derive(Default)]
pub struct Problems(RefCell<Vec<Error>>);

impl Problems {
    pub fn into_errors(self) -> Vec<Error> {
        self.0.into_inner()
    }
}

/// Each string that it returns is HTML, with the lesson's own text escaped.
pub trait Medium {
    fn open(&self) -> &OpenLesson;
    fn problems(&self) -> &Problems;

    /// The id of the element for a heading, a figure or a footnote of this lesson.
    fn id(&self, anchor: &str) -> String;
    /// Where a link leads from this page, if it leads anywhere.
    fn address(&self, destination: &Destination) -> Option<String>;
    /// As CSS writes it.
    fn color(&self, role: Role) -> String;
    /// Whether all that is folded away is to be shown.
    fn unfolds(&self) -> bool;

    fn maths(&self, latex: &str, markup: Markup, role: Role) -> String;
    fn image(&self, image: &Image) -> Result<String, BadImage>;
    /// Words that the link with this index ties to a mark. It has a `role` while that mark is drawn.
    fn tie(&self, link: usize, role: Option<Role>, words: String) -> String;
    /// Wraps the `words` that these inlines come to.
    fn line(&self, inlines: &[Inline], words: String) -> String;

    fn listing(&self, listing: &Listing) -> String;
    fn tabs(&self, tabs: &[Tab]) -> String;
    fn figure(&self, figure: usize) -> Result<String, Error>;
    fn question(&self, question: usize) -> Result<String, Error>;
    fn exercise(&self, figure: usize) -> Result<String, Error>;

    fn source(&self) -> &Lesson {
        &self.open().lesson
    }

    /// Keeps the error, and gives what stands on the page in place of the thing that has it.
    fn left_out(&self, words: &str, error: Error) -> String {
        let html = format!(
            "<span class=\"missing\" title=\"{}\">{}</span>",
            escaped(error.headline()),
            escaped(words)
        );
        let mut problems = self.problems().0.borrow_mut();
        if !problems.contains(&error) {
            problems.push(error);
        }
        html
    }

    /// The attribute by which links find a figure. A heading may have the same anchor, and links then go to that.
    fn figure_id(&self, figure: usize) -> String {
        let lesson = self.source();
        let name = &lesson.figures[figure].name;
        match lesson.has_heading(name) {
            true => String::new(),
            false => format!(" id=\"{}\"", self.id(name)),
        }
    }
}
