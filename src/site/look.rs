//! The site's style sheet, fonts and icon. `web/fonts.py` makes the fonts.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::cards::WIDTHS;
use super::files::{ASSETS, Files};
use crate::export::html::WebFonts;
use crate::figure::text::OwnFont;
use crate::figure::{Role, Theme};

/// The addresses of its files, and the lessons' own fonts.
pub struct Look {
    pub stylesheet: String,
    pub icon: String,
    pub fonts: WebFonts,
}

/// These are inside the style sheet, so that a page has them all by the time that it can be drawn.
const FONTS: [(&str, &str, &[u8]); 3] = [
    ("text", "400 700", include_bytes!("look/text.woff2")),
    ("code", "400", include_bytes!("look/code.woff2")),
    ("maths", "400", include_bytes!("look/maths.woff2")),
];

/// Returns its address.
pub fn add_font(font: OwnFont, files: &mut Files) -> String {
    files.add_asset("fonts/font", "ttf", font.bytes())
}

pub fn install(files: &mut Files, own: WebFonts) -> Look {
    let urls: BTreeMap<OwnFont, String> = own
        .0
        .iter()
        .map(|&font| (font, add_font(font, files)))
        .collect();
    let more_text = files.add_asset(
        "more-text",
        "woff2",
        *include_bytes!("look/more-text.woff2"),
    );
    let more_text = more_text.trim_start_matches(ASSETS);
    files.add(
        format!("{ASSETS}/font-licences.txt"),
        include_str!("look/licences.txt"),
    );
    let css = [
        fonts(),
        own.css(|font| format!(".{}", urls[&font].trim_start_matches(ASSETS))),
        themes(),
        card_sizes(),
        include_str!("look/page.css").replace("MORE_TEXT", &format!(".{more_text}")),
        include_str!("look/lesson.css").into(),
        include_str!("look/forms.css").into(),
        include_str!("look/cards.css").into(),
    ];
    Look {
        stylesheet: files.add_asset("style", "css", css.concat()),
        fonts: own,
        icon: files.add_asset("icon", "svg", include_str!("look/icon.svg")),
    }
}

fn fonts() -> String {
    let face = |(name, weights, bytes): (&str, &str, &[u8])| {
        let data = STANDARD.encode(bytes);
        format!(
            "@font-face {{ font-family: carom-{name}; font-weight: {weights}; src: url(data:font/woff2;base64,{data}); }}\n"
        )
    };
    FONTS.map(face).concat()
}

/// The colours of a theme, as variables.
fn variables(theme: Theme) -> String {
    let palette = theme.palette();
    let around = theme.surroundings();
    let roles = Role::NAMED.map(|(name, role)| (name, palette.color(role)));
    let others = [
        ("paper", palette.paper),
        ("shade", palette.shade),
        ("border", palette.border),
        ("page", around.page),
        ("sidebar", around.sidebar),
        ("outline", around.outline),
        ("highlight", around.highlight),
    ];
    let colors = roles.into_iter().chain(others);
    let colors: String = colors
        .map(|(name, color)| format!("--{name}: {}; ", color.css()))
        .collect();
    let [if_light, if_dark] = match theme {
        Theme::Dark => ["none", "block"],
        _ => ["block", "none"],
    };
    format!(
        "{{ color-scheme: {}; --if-light: {if_light}; --if-dark: {if_dark}; {colors}}}",
        theme.name()
    )
}

/// The reader's own choice comes before the system's, and paper is always light.
fn themes() -> String {
    let light = variables(Theme::Light);
    let dark = variables(Theme::Dark);
    format!(
        ":root {light}\n\
         @media screen and (prefers-color-scheme: dark) {{ :root:not([data-theme=light]) {dark} }}\n\
         @media screen {{ :root[data-theme=dark] {dark} }}\n"
    )
}

/// Gives a card whichever width is nearest to the column's, and its height at that.
fn card_sizes() -> String {
    let rule = |width: u32| format!(".card {{ --width: {width}; --height: var(--at-{width}); }}");
    let mut css = rule(WIDTHS[0]) + "\n";
    for pair in WIDTHS.windows(2) {
        let rems = f64::from(pair[0] + pair[1]) / 2.0 / 16.0;
        css += &format!(
            "@container (min-width: {rems}rem) {{ {} }}\n",
            rule(pair[1])
        );
    }
    css
}
