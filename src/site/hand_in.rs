//! The row at the foot of the contents: handing in, presenting and teaching.

use maud::{Markup, html};

use super::deeds::Deed;
use super::view::View;
use crate::session::what_is_handed_in;

pub fn form(view: View<'_>) -> Markup {
    let session = view.session;
    let lesson = (!view.is_front).then(|| session.reading());
    html! {
        .row {
            button type="button" popovertarget="carom:hand-in" { "Hand in" }
            @if !view.is_front {
                button.needs-figures type="button" data-stage="present" { "Present" }
                button.needs-figures type="button" data-stage="teach" { "Teach…" }
            }
        }
        .dialog.sheet id="carom:hand-in" popover role="dialog" aria-label="Hand in your work" {
            h2 { "Hand in your work" }
            p { (what_is_handed_in(lesson, &session.progress)) }
            label.row {
                "Your name"
                input type="text" name="text" value=(session.progress.answers.stored().name) autocomplete="name" required;
            }
            .row.choices {
                button.primary name=(Deed::HandIn) { "Download" }
                button.open-work type="button" { "Open a hand-in…" }
                button type="button" popovertarget="carom:hand-in" popovertargetaction="hide" { "Close" }
            }
        }
    }
}
