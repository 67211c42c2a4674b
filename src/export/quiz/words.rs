//! A lesson's words as Moodle takes them.

use maud::{Markup, PreEscaped, html};

use crate::figure::text::{mended, split_definitions, without_roles};
use crate::lesson::{Content, label_inlines};
use crate::render::escaped;

/// The element that holds any text, or any HTML.
pub fn text(words: &str) -> Markup {
    html! { text { (PreEscaped(escaped(words))) } }
}

/// A label as HTML. Moodle's MathJax filter finds maths between `\(` and `\)`.
pub fn html_of(label: &str) -> String {
    let mut html = String::new();
    for inline in label_inlines(label) {
        match inline.content {
            Content::Maths { source, .. } => {
                html += &format!("\\({}\\)", escaped(&for_mathjax(&source)))
            }
            // An empty element keeps plain text from starting maths.
            Content::Text(text) => {
                html += &escaped(&text)
                    .replace('\\', "\\<span></span>")
                    .replace("$$", "$<span></span>$")
            }
            _ => {}
        }
    }
    outside_blanks(&html)
}

/// Without what only carom or KaTeX knows. The lesson's own commands are defined in front, as MathJax allows.
fn for_mathjax(latex: &str) -> String {
    let definitions = split_definitions(latex).0;
    let mut whole: String = definitions.iter().map(|it| it.text.as_str()).collect();
    whole += &mended(&without_roles(latex));
    whole.replace("\\degree", "^\\circ ")
}

/// In a cloze question, `{1:` starts a blank and `{#1}` stands for one. A browser reads the brace all the same.
pub fn outside_blanks(html: &str) -> String {
    let mut pieces = html.split('{');
    let mut safe = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let after_number = piece.trim_start_matches(|c: char| c.is_ascii_digit());
        safe += if after_number.starts_with([':', '#']) {
            "&#123;"
        } else {
            "{"
        };
        safe += piece;
    }
    safe
}

/// HTML as the feedback in a blank. There `}` and `~` would end it, and Moodle undoes one round of entities.
pub fn inside_blank(html: &str) -> String {
    let html = html
        .replace("\\#", "\\&#35;")
        .replace('}', "&#125;")
        .replace('~', "&#126;");
    html.replace('&', "&amp;")
}
