//! A lesson's own fonts, for a browser.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::figure::text::OwnFont;
use crate::lesson::Lesson;

/// The fonts of some lessons, each once. A font's place here names its family.
pub struct WebFonts(pub Vec<OwnFont>);

impl WebFonts {
    pub fn of<'a>(lessons: impl IntoIterator<Item = &'a Lesson>) -> Self {
        let mut fonts = Vec::new();
        for font in lessons.into_iter().flat_map(|it| &it.fonts.usable.files) {
            if !fonts.contains(font) {
                fonts.push(*font);
            }
        }
        Self(fonts)
    }

    /// The whole file as an address.
    pub fn embedded(font: OwnFont) -> String {
        format!("data:font/sfnt;base64,{}", STANDARD.encode(font.bytes()))
    }

    /// The rules that declare them.
    pub fn css(&self, address: impl Fn(OwnFont) -> String) -> String {
        let rule = |(index, &font): (usize, &OwnFont)| {
            format!(
                "@font-face {{ font-family: own-{index}; font-display: swap; src: url({}); }}\n",
                address(font)
            )
        };
        self.0.iter().enumerate().map(rule).collect()
    }

    /// The style that gives an element these fonts, with the lesson's own first. There is none if there are no fonts.
    pub fn style(&self, lesson: &Lesson) -> Option<String> {
        let own = &lesson.fonts.usable.files;
        let mut order: Vec<usize> = (0..self.0.len()).collect();
        order.sort_by_key(|&index| {
            own.iter()
                .position(|it| *it == self.0[index])
                .unwrap_or(own.len())
        });
        let families: Vec<String> = order.iter().map(|index| format!("own-{index}")).collect();
        (!families.is_empty()).then(|| format!("--own-fonts: {}", families.join(", ")))
    }
}
