//! How each piece of a lesson looks on paper.

use super::figures::diagram;
use super::paper::Paper;
use super::{exercises, questions};
use crate::export::Still;
use crate::export::html::{Medium, Problems, outlined};
use crate::figure::Role;
use crate::figure::layout::COLUMN;
use crate::figure::text::Markup;
use crate::lesson::{
    BadImage, Destination, Error, Image, Inline, Listing, OpenLesson, Tab, relative_url,
};
use crate::render::escaped;

impl Medium for Paper<'_> {
    fn open(&self) -> &OpenLesson {
        self.open
    }

    fn problems(&self) -> &Problems {
        self.problems
    }

    fn id(&self, anchor: &str) -> String {
        self.id_in(&self.source().id, Some(anchor))
    }

    fn address(&self, destination: &Destination) -> Option<String> {
        match destination {
            Destination::Web(address) => Some(escaped(address)),
            Destination::File(file) => Some(relative_url(file)),
            Destination::Place { lesson, anchor } => {
                let id = lesson.as_ref().unwrap_or(&self.source().id);
                let lesson = self.selection.lessons.iter().find(|it| it.id == *id)?;
                let anchor = anchor.as_deref().and_then(|it| lesson.find_anchor(it));
                Some(format!("#{}", self.id_in(id, anchor)))
            }
            Destination::Tie { .. } => None,
        }
    }

    fn color(&self, role: Role) -> String {
        self.handout.theme.palette().color(role).css()
    }

    /// What is folded away often holds answers.
    fn unfolds(&self) -> bool {
        self.handout.key
    }

    fn maths(&self, latex: &str, markup: Markup, role: Role) -> String {
        outlined(latex, markup, role, self.handout.theme, Some(self.outlines))
    }

    fn image(&self, image: &Image) -> Result<String, BadImage> {
        let file = self.source().read_image(image)?;
        file.check()?;
        Ok(format!(
            "<img alt=\"{}\" width=\"{:.0}\" src=\"{}\">",
            escaped(&image.alt),
            image.size(file.size, COLUMN).width,
            file.data_url()
        ))
    }

    fn tie(&self, _: usize, role: Option<Role>, words: String) -> String {
        let color = self.color(role.unwrap_or_default());
        format!("<span style=\"color: {color}; font-weight: 600\">{words}</span>")
    }

    fn line(&self, _: &[Inline], words: String) -> String {
        words
    }

    fn listing(&self, listing: &Listing) -> String {
        format!("<pre><code>{}</code></pre>\n", escaped(&listing.code))
    }

    /// Paper has no tabs, so each is printed under its label.
    fn tabs(&self, tabs: &[Tab]) -> String {
        let labelled = |Tab { label, listing }: &Tab| {
            let label = escaped(label);
            format!("<p class=\"tab\">{label}</p>\n{}", self.listing(listing))
        };
        tabs.iter().map(labelled).collect()
    }

    fn figure(&self, index: usize) -> Result<String, Error> {
        diagram(
            self,
            index,
            Still::default(),
            &index.to_string(),
            &self.figure_id(index),
        )
    }

    fn question(&self, question: usize) -> Result<String, Error> {
        questions::question(self, question, None)
    }

    fn exercise(&self, figure: usize) -> Result<String, Error> {
        Ok(exercises::exercise(self, figure))
    }
}
