//! The unseen text of a PDF. It is set in Type 3 fonts whose glyphs are empty, and that say which character each is.

use pdf_writer::types::{SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str};

use crate::figure::Run;

/// A font has codes of one byte. Some readers drop the code zero, so that goes unused.
const FONT_LENGTH: usize = 255;
/// That of every glyph, in thousandths of an em. A run is stretched to the width of its outlines.
const GLYPH_WIDTH: f32 = 500.0;
const GLYPH_BOX: Rect = Rect {
    x1: 0.0,
    y1: -200.0,
    x2: GLYPH_WIDTH,
    y2: 800.0,
};

/// The characters that have been used, in the order of their codes.
#[derive(Default)]
pub struct Alphabet(Vec<char>);

fn font_name(font: usize) -> String {
    format!("f{font}")
}

impl Alphabet {
    fn index(&mut self, character: char) -> usize {
        self.0
            .iter()
            .position(|&it| it == character)
            .unwrap_or_else(|| {
                self.0.push(character);
                self.0.len() - 1
            })
    }

    pub fn show(&mut self, run: &Run, content: &mut Content) {
        let characters = run.text.chars().filter(|it| !it.is_control());
        let indices: Vec<usize> = characters.map(|it| self.index(it)).collect();
        let ems = indices.len() as f64 * f64::from(GLYPH_WIDTH) / 1000.0;
        let place = [
            run.width / ems,
            0.0,
            0.0,
            -run.font_size,
            run.origin.x,
            run.origin.y,
        ];
        if run.width <= 0.0 || !place.iter().all(|it| it.is_finite()) {
            return;
        }
        content
            .begin_text()
            .set_text_matrix(place.map(|it| it as f32));
        for stretch in indices.chunk_by(|a, b| a / FONT_LENGTH == b / FONT_LENGTH) {
            let codes: Vec<u8> = stretch
                .iter()
                .map(|it| (it % FONT_LENGTH + 1) as u8)
                .collect();
            content.set_font(Name(font_name(stretch[0] / FONT_LENGTH).as_bytes()), 1.0);
            content.show(Str(&codes));
        }
        content.end_text();
    }

    /// Writes the fonts, and returns each with its name. `next` is the number of the file's next object.
    pub fn write(&self, file: &mut Pdf, next: &mut Ref) -> Vec<(String, Ref)> {
        let blank = next.bump();
        let mut glyph = Content::new();
        glyph.start_shape_glyph(
            GLYPH_WIDTH,
            GLYPH_BOX.x1,
            GLYPH_BOX.y1,
            GLYPH_BOX.x2,
            GLYPH_BOX.y2,
        );
        file.stream(blank, &glyph.finish());

        let fonts = self.0.chunks(FONT_LENGTH).enumerate();
        fonts
            .map(|(index, characters)| (font_name(index), font(characters, blank, file, next)))
            .collect()
    }
}

fn font(characters: &[char], blank: Ref, file: &mut Pdf, next: &mut Ref) -> Ref {
    let [id, meanings] = [(); 2].map(|()| next.bump());
    let system = SystemInfo {
        registry: Str(b"Adobe"),
        ordering: Str(b"UCS"),
        supplement: 0,
    };
    let mut map = UnicodeCmap::<u8>::new(Name(b"carom"), system);
    for (code, &character) in (1..=u8::MAX).zip(characters) {
        map.pair(code, character);
    }
    file.cmap(meanings, &map.finish());

    // By Adobe's rule for naming glyphs, these too say which character each is.
    let names: Vec<String> = characters
        .iter()
        .map(|&it| format!("u{:04X}", u32::from(it)))
        .collect();
    let names = || names.iter().map(|name| Name(name.as_bytes()));
    let mut font = file.type3_font(id);
    font.bbox(GLYPH_BOX)
        .matrix([0.001, 0.0, 0.0, 0.001, 0.0, 0.0])
        .to_unicode(meanings);
    font.first_char(1).last_char(characters.len() as u8);
    font.widths(characters.iter().map(|_| GLYPH_WIDTH));
    font.char_procs().pairs(names().map(|name| (name, blank)));
    font.encoding_custom().differences().consecutive(1, names());
    font.finish();
    id
}
