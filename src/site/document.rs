//! The whole of a page: its head, the contents and the room for an article.

use maud::{DOCTYPE, Markup, html};

use super::catalogue::page_name;
use super::look::Look;
use super::part::Part;
use super::runtime::Installed;
use super::view::View;
use super::{contents, hand_in, settings};

/// A lesson may come from a stranger, so a page runs no script but the site's own, and fetches from nowhere else.
const POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; \
                      img-src 'self' data:; font-src 'self' data:; base-uri 'none'";
/// These are not modules of the page.
const OTHER_SCRIPTS: [&str; 3] = ["early.js", "offline.js", "worker.js"];

/// What every page of a site shares.
pub struct Frame {
    pub look: Look,
    /// The address of the catalogue.
    pub catalogue: String,
    pub runtime: Option<Installed>,
}

pub fn document(frame: &Frame, view: View<'_>, article: Markup) -> String {
    let site = &view.catalogue.title;
    let lesson = view.session.reading().lesson();
    let pages = view.catalogue.entries.iter().map(|it| page_name(&it.id));
    let pages = serde_json::Value::from_iter(pages);
    let page = html! {
        (DOCTYPE)
        html lang="en" style=[frame.look.fonts.style(lesson)] data-catalogue=(frame.catalogue) data-pages=(pages) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (view.title()) }
                link rel="icon" href=(frame.look.icon);
                link rel="stylesheet" href=(frame.look.stylesheet);
                @if let Some(runtime) = &frame.runtime { (scripts(runtime)) }
            }
            body {
                header.bar {
                    a.skip.button href="#carom:main" { "Skip to the text" }
                    button type="button" popovertarget="carom:contents" { "Contents" }
                    a.site href="./" { (site) }
                }
                nav.contents id="carom:contents" popover aria-label="Contents" {
                    .scrolls {
                        a.site href="./" { (site) }
                        form.search.needs-script role="search" method="dialog" {
                            input type="search" aria-label="Search the lessons" placeholder="Search" autocomplete="off";
                        }
                        .results {}
                        .lessons data-part=(Part::Contents) { (contents::contents(view)) }
                    }
                    form.homework.needs-script method="dialog" data-part=(Part::HandIn) { (hand_in::form(view)) }
                    form.settings.needs-script method="dialog" data-part=(Part::Settings) {
                        (settings::settings(view.session.progress.preferences()))
                    }
                }
                main id="carom:main" { (article) }
                @if frame.runtime.is_some() {
                    footer.news {
                        form.notice method="dialog" aria-live="polite" data-part=(Part::Notice) {}
                        .notice.trouble aria-live="polite" {}
                        label.loading { "Loading the figures… " progress {} }
                    }
                    .stage role="dialog" aria-modal="true" aria-label="Over the whole page" hidden {}
                }
            }
        }
    };
    page.into_string()
}

fn scripts(Installed { folder, scripts }: &Installed) -> Markup {
    html! {
        script src={ (folder) "/early.js" } {}
        script type="module" src={ (folder) "/page.js" } {}
        @for script in scripts.iter().filter(|it| !OTHER_SCRIPTS.contains(&it.as_str())) {
            link rel="modulepreload" href={ (folder) "/" (script) };
        }
    }
}
