//! Runs of words, with their maths, live values and links.

use super::medium::Medium;
use crate::figure::Role;
use crate::figure::text::Markup;
use crate::lesson::{
    Content, Destination, Height, Inline, Unshown, Words, label_inlines, sentence_inlines,
};
use crate::render::escaped;

pub trait Prose: Medium {
    /// A paragraph, a heading or a cell of the lesson.
    fn prose(&self, inlines: &[Inline]) -> String {
        self.line(inlines, self.inlines(inlines))
    }

    /// Words with maths between dollar signs.
    fn label(&self, label: &str) -> String {
        let html = |inline: Inline| match inline.content {
            Content::Maths { source, .. } => self.maths(&source, Markup::InlineMaths, Role::Ink),
            Content::Text(text) => escaped(&text),
            _ => String::new(),
        };
        label_inlines(label).into_iter().map(html).collect()
    }

    /// The same, with code between backticks.
    fn sentence(&self, words: &str) -> String {
        self.inlines(&sentence_inlines(words))
    }

    fn inlines(&self, inlines: &[Inline]) -> String {
        let mut words = self.open().line(inlines).into_iter();
        let mut whole = String::new();
        for run in inlines.chunk_by(|a, b| a.link == b.link) {
            let role = run[0].link.and_then(|link| self.open().link_role(link));
            let pieces = run.iter().zip(&mut words);
            let html: String = pieces
                .map(|(inline, words)| self.inline(inline, words, role.unwrap_or_default()))
                .collect();
            let link = run[0].link.map(|it| (it, &self.source().links[it].to));
            whole += &match link {
                Some((link, Destination::Tie { .. })) => self.tie(link, role, html),
                Some((_, to)) if let Some(address) = self.address(to) => {
                    format!("<a href=\"{address}\">{html}</a>")
                }
                _ => html,
            };
        }
        whole
    }

    fn inline(&self, inline: &Inline, words: Result<Words<'_>, Unshown>, role: Role) -> String {
        let html = match words {
            Ok(Words::Text(text)) => escaped(&text),
            Ok(Words::Value { text, .. }) => {
                format!("<span class=\"value\">{}</span>", escaped(&text))
            }
            Ok(Words::Code(code)) => format!("<code>{}</code>", escaped(code)),
            Ok(Words::Break) => "<br>".into(),
            Ok(Words::Maths { latex, markup, .. }) => self.maths(&latex, markup, role),
            Ok(Words::Image(image)) => self.image(image).unwrap_or_else(|problem| {
                let words = format!("Image missing: {}", image.alt);
                self.left_out(&words, self.source().error(&image.fault(problem)))
            }),
            Ok(Words::Tick(true)) => {
                "<input type=\"checkbox\" aria-label=\"Done\" disabled checked>".into()
            }
            Ok(Words::Tick(false)) => {
                "<input type=\"checkbox\" aria-label=\"To do\" disabled>".into()
            }
            Ok(Words::Anchor(anchor)) => format!("<span id=\"{}\"></span>", self.id(anchor)),
            Err(unshown) => match &inline.content {
                Content::Maths { source, .. } => self.left_out(source, unshown.into()),
                _ => self.left_out("?", unshown.into()),
            },
        };
        let tags = [
            (inline.bold, "strong"),
            (inline.italic, "em"),
            (inline.struck, "del"),
            (inline.height == Height::Raised, "sup"),
            (inline.height == Height::Lowered, "sub"),
        ];
        let tags = tags.into_iter().filter(|(is_on, _)| *is_on);
        tags.fold(html, |html, (_, tag)| format!("<{tag}>{html}</{tag}>"))
    }
}

impl<M: Medium> Prose for M {}
