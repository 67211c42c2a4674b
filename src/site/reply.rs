//! Pieces that questions and exercises share.

use maud::{Markup, PreEscaped, html};

use crate::session::Said;

/// `words` sets its words as HTML.
pub fn reply(said: &Said, words: impl Fn(&str) -> String) -> Markup {
    html! {
        p.reply style={ "--tone: var(--" (said.role.name()) ")" } {
            @if !said.lead.is_empty() { strong { (said.lead) } " " }
            (PreEscaped(words(&said.words)))
        }
    }
}

/// Small capitals over a form.
pub fn kicker(kind: &str, is_done: bool) -> Markup {
    html! { p.kicker { (kind) @if is_done { span.done { " ✓ done" } } } }
}
