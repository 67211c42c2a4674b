//! How each piece of a lesson looks on a screen.

use maud::{PreEscaped, html};

use super::mathml::mathml;
use super::part::Part;
use super::screen::Screen;
use super::{cards, code, exercise, question};
use crate::export::html::{Medium, Problems};
use crate::figure::Role;
use crate::figure::layout::COLUMN;
use crate::figure::text::Markup;
use crate::lesson::{
    BadImage, Content, Destination, Error, Image, Inline, Listing, OpenLesson, Tab, Unread,
    relative_url,
};
use crate::render::escaped;

impl Screen<'_> {
    /// Whether it can change as the figures do.
    fn is_live(&self, inline: &Inline) -> bool {
        let links = &self.source().links;
        let is_tie = |link: usize| matches!(links[link].to, Destination::Tie { .. });
        match &inline.content {
            Content::Value(_) => true,
            Content::Maths { source, .. } if source.contains("\\val") => true,
            _ => inline.link.is_some_and(is_tie),
        }
    }
}

impl Medium for Screen<'_> {
    fn open(&self) -> &OpenLesson {
        self.open
    }

    fn problems(&self) -> &Problems {
        &self.problems
    }

    fn id(&self, anchor: &str) -> String {
        escaped(anchor)
    }

    fn address(&self, destination: &Destination) -> Option<String> {
        let session = self.view.session;
        let url = match destination {
            Destination::Web(address) => address.clone(),
            // A lesson that the reader has brought has no files on the site.
            Destination::File(file) => {
                let entry = self.view.entry(session.current())?;
                let beside = match entry.text {
                    Some(_) => file.clone(),
                    None => self.source().beside(file),
                };
                relative_url(&format!("lessons/{beside}"))
            }
            Destination::Place { lesson, anchor } => {
                let reading = match lesson {
                    Some(id) => session.find(id)?,
                    None => session.current(),
                };
                let lesson = session.readings()[reading].lesson();
                let anchor = anchor.as_deref().and_then(|it| lesson.find_anchor(it));
                self.view.url(reading, anchor)
            }
            Destination::Tie { .. } => return None,
        };
        Some(escaped(&url))
    }

    fn color(&self, role: Role) -> String {
        format!("var(--{})", role.name())
    }

    fn unfolds(&self) -> bool {
        false
    }

    fn maths(&self, latex: &str, markup: Markup, _: Role) -> String {
        mathml(latex, markup)
    }

    fn image(&self, image: &Image) -> Result<String, BadImage> {
        let entry = self.view.entry(self.view.session.current());
        let file = image.file()?;
        let picture = entry.and_then(|it| it.images.get(&file));
        let picture = picture.ok_or(Unread::NotFetched)?;
        let (width, height) = match picture.size {
            Some([width, height]) => {
                let size = image.size((width, height).into(), COLUMN);
                (Some(size.width), Some(size.height))
            }
            None => (image.given_width(COLUMN), image.height),
        };
        let element = html! {
            img alt=(image.alt) src=(picture.url) width=[width.map(f64::round)] height=[height.map(f64::round)];
        };
        Ok(element.into_string())
    }

    fn tie(&self, link: usize, role: Option<Role>, words: String) -> String {
        let style = role.map(|role| format!("color: {}", self.color(role)));
        html! { span.tie tabindex="0" data-link=(link) style=[style] { (PreEscaped(words)) } }
            .into_string()
    }

    fn line(&self, inlines: &[Inline], words: String) -> String {
        let is_live = inlines.iter().any(|it| self.is_live(it));
        match is_live.then(|| self.line_index(inlines)).flatten() {
            Some(line) => html! { span.line data-part=(Part::Line(line)) { (PreEscaped(words)) } }
                .into_string(),
            None => words,
        }
    }

    fn listing(&self, listing: &Listing) -> String {
        code::listing(listing).into_string()
    }

    fn tabs(&self, tabs: &[Tab]) -> String {
        let part = self.tabs_index(tabs).map(Part::Tabs);
        let inside = code::tabs(tabs, &self.view.session.progress);
        html! { form.tabs method="dialog" data-part=[part] { (inside) } }.into_string()
    }

    fn figure(&self, figure: usize) -> Result<String, Error> {
        Ok(cards::figure(
            self,
            figure,
            &self.cards[figure],
            &self.figure_id(figure),
        ))
    }

    fn question(&self, index: usize) -> Result<String, Error> {
        let inside = question::form(self, self.view.session, index);
        let form = html! { form.question.sheet method="dialog" data-part=(Part::Question(index)) { (inside) } };
        Ok(form.into_string())
    }

    fn exercise(&self, figure: usize) -> Result<String, Error> {
        let inside = exercise::form(self, self.view.session, figure, exercise::Editor::Locked);
        let form =
            html! { form.sheet method="dialog" data-part=(Part::Exercise(figure)) { (inside) } };
        let id = self.figure_id(figure);
        let card = cards::figure(self, figure, &self.cards[figure], "");
        Ok(format!(
            "<div class=\"exercise\"{id}>{}{card}</div>\n",
            form.0
        ))
    }
}
