//! Code to read and copy.

use maud::{Markup, html};

use super::deeds::Deed;
use crate::lesson::{Listing, Tab};
use crate::script::{Span, pieces};
use crate::session::{Progress, role_of};

pub fn listing(listing: &Listing) -> Markup {
    html! {
        .listing {
            button.copy.needs-script type="button" { "Copy" }
            pre translate="no" {
                code {
                    @for line in listing.code.split_inclusive('\n') {
                        @let (statement, comment) = listing.split_comment(line);
                        (statement)
                        @if !comment.is_empty() { span.comment { (comment) } }
                    }
                }
            }
        }
    }
}

/// With no script, each listing shows under its label.
pub fn tabs(tabs: &[Tab], progress: &Progress) -> Markup {
    let chosen = &progress.chosen_tab(tabs).label;
    html! {
        .row.needs-script {
            @for (index, tab) in tabs.iter().enumerate() {
                button name=(Deed::Tab) value=(index) aria-pressed=(tab.label == *chosen) { (tab.label) }
            }
        }
        @for tab in tabs {
            .tab.without-script[tab.label != *chosen] {
                p.without-script { strong { (tab.label) } }
                (listing(&tab.listing))
            }
        }
    }
}

/// Code in the figure language, with an element for each line, and any `error` marked.
pub fn coloured(code: &str, error: Option<Span>) -> Markup {
    let mut lines = vec![Vec::new()];
    for piece in pieces(code, error) {
        let color = piece
            .sort
            .map(|it| format!("color: var(--{})", role_of(Some(it)).name()));
        for (index, text) in piece.text.split('\n').enumerate() {
            if index > 0 {
                lines.push(Vec::new());
            }
            let stretch = html! { span.slip[piece.is_wrong] style=(color.as_deref().unwrap_or_default()) { (text) } };
            if let Some(line) = lines.last_mut().filter(|_| !text.is_empty()) {
                line.push(stretch);
            }
        }
    }
    html! {
        code translate="no" {
            @for line in lines { span { @for stretch in line { (stretch) } "\n" } }
        }
    }
}
