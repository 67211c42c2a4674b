//! The theme, the other settings and the list of keys, at the foot of the contents.

use maud::{Markup, html};

use super::deeds::Deed;
use crate::session::{FIGURE_KEYS, MOTION_NOTE, Preferences};

const PAGE_KEYS: &[(&str, &str)] = &[
    ("[  ]", "previous and next lesson"),
    ("/", "search every lesson"),
    ("Ctrl V", "open a link that you have copied"),
    (
        "Tab  Shift Tab",
        "next and previous control, in the figures too",
    ),
    ("?", "this help"),
];

pub fn settings(preferences: Preferences) -> Markup {
    html! {
        .row {
            // Only the browser knows the system's theme, so the style sheet shows the one that would change it.
            button.if-light name=(Deed::Dark) value="true" { "Dark" }
            button.if-dark name=(Deed::Dark) value="false" { "Light" }
            button type="button" popovertarget="carom:help" { "Keys and settings" }
        }
        .help.dialog.sheet id="carom:help" popover role="dialog" aria-label="Keys and settings" {
            h2 { "Keys and settings" }
            .row {
                "Text size"
                button name=(Deed::Smaller) aria-label="Smaller text" { "−" }
                button name=(Deed::Larger) aria-label="Larger text" { "+" }
                span.aside { (format!("{:.0}%", 100.0 * preferences.zoom)) }
                button name=(Deed::ReduceMotion) aria-pressed=(preferences.reduced_motion) { "Reduce motion" }
            }
            p.aside { (MOTION_NOTE) }
            @for (title, keys) in [("Reading", PAGE_KEYS), ("Figures", FIGURE_KEYS)] {
                h3.kicker { (title) }
                dl { @for (key, meaning) in keys { dt { kbd { (key) } } dd { (meaning) } } }
            }
            button type="button" popovertarget="carom:help" popovertargetaction="hide" { "Close" }
        }
    }
}
