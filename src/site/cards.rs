//! The place of a figure on a page: its still picture, and the room that its live card will need.

use kurbo::Size;
use maud::{PreEscaped, html};

use super::catalogue::Picture;
use crate::export::html::{Prose, caption};
use crate::figure::{Figure, Theme, layout};
use crate::render::{Outlines, escaped, svg};

/// A live card is laid out at one of these widths, in points, and is then scaled a little to fill the column.
/// So its height is known before the program is there, and nothing moves when it comes to life.
pub const WIDTHS: [u32; 6] = [296, 344, 408, 496, 608, 722];
/// A still is drawn at each of these, so that a phone's has letters of the usual size.
pub const STILL_WIDTHS: [f64; 2] = [360.0, layout::COLUMN];

#[derive(Clone, Default)]
pub struct Card {
    /// Its height at some of the [`WIDTHS`].
    pub heights: Vec<Measure>,
    /// With none, the program draws one if it is needed.
    pub stills: Option<Stills>,
    /// Whether it is all that its page shows.
    pub is_alone: bool,
}

#[derive(Clone, Copy)]
pub struct Measure {
    pub width: u32,
    pub height: f32,
}

/// Each is at both of the [`STILL_WIDTHS`].
#[derive(Clone)]
pub struct Stills {
    pub light: [Picture; 2],
    pub dark: [Picture; 2],
}

/// The figure with its charts and working, as on a card this wide.
pub fn still(figure: &Figure, width: f64, theme: Theme) -> (String, Size) {
    drawn(figure, width, theme, "c", Some(&Outlines::default()))
}

/// The same, to stand in a page. `tag` sets its ids apart.
pub fn inline_still(figure: &Figure, width: f64, theme: Theme, tag: usize) -> String {
    drawn(figure, width, theme, &format!("carom:clip-{tag}-"), None).0
}

fn drawn(
    figure: &Figure,
    width: f64,
    theme: Theme,
    prefix: &str,
    shared: Option<&Outlines>,
) -> (String, Size) {
    // A card has no title, since the prose round it says what it is.
    let figure = Figure {
        title: None,
        ..figure.clone()
    };
    let size = layout::natural_size(&figure, width).max(Size::new(1.0, 1.0));
    let picture = layout::whole(&figure, size, layout::Room::of(&figure, size), theme);
    let mut text = svg(
        &picture,
        "",
        figure.alt.as_deref().unwrap_or("Figure"),
        prefix,
        shared,
    );
    if let Some(shared) = shared {
        text.insert_str(text.len() - "</svg>".len(), &shared.definitions());
    }
    (text, size)
}

/// `id` is the attribute, if it is to have one.
pub fn figure(writer: &impl Prose, index: usize, card: &Card, id: &str) -> String {
    const NARROW: &str = "(max-width: 560px)";
    const DARK: &str = "screen and (prefers-color-scheme: dark)";
    let lesson = writer.source();
    let name = &lesson.figures[index].name;
    let scene = writer.open().scene(index);
    let alt = scene.ok().and_then(|it| it.figure().alt.as_deref());
    let alt = alt.unwrap_or(name);
    let source = |picture: &Picture, media: &str| {
        let [width, height] = picture.size.unwrap_or_default().map(f64::round);
        html! { source media=(media) srcset=(picture.url) width=(width) height=(height); }
    };

    let still = html! {
        @match (scene, &card.stills) {
            (Err(error), _) => p {
                (PreEscaped(writer.left_out(&format!("The figure “{name}” has an error."), error.clone())))
            }
            (Ok(_), None) => .still role="img" aria-label=(alt) {}
            (Ok(_), Some(Stills { light, dark })) => picture.still {
                (source(&dark[0], &format!("{DARK} and {NARROW}")))
                (source(&dark[1], DARK))
                (source(&light[0], &format!("screen and {NARROW}")))
                @let [width, height] = light[1].size.unwrap_or_default().map(f64::round);
                img src=(light[1].url) alt=(alt) width=(width) height=(height) loading="lazy";
            }
        }
    };
    let caption = scene.map_or(String::new(), |scene| caption(writer, scene));
    let height = |it: &Measure| format!("--at-{}:{:.0};", it.width, it.height.ceil());
    let heights: String = card.heights.iter().map(height).collect();
    // A run of levels shares the card of its first.
    let first = lesson.levels_with(index).first().copied();
    let first = first.filter(|_| !card.is_alone).unwrap_or(index);
    let class = if first == index {
        "card"
    } else {
        "later-level"
    };
    format!(
        "<figure{id} class=\"{class}\" data-name=\"{}\" data-figure=\"{index}\" data-card=\"{first}\" style=\"{heights}\">{}{caption}</figure>\n",
        escaped(name),
        still.0
    )
}
