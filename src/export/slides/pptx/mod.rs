//! A deck as a PowerPoint file: a zip of XML parts, as ECMA-376 lays them down.

mod package;
mod shapes;
mod template;

use kurbo::Rect;
use maud::Markup;

use super::still::{Art, RESOLUTION, StillSlide};
use super::text_box::{Paragraph, TextBox};
use crate::export::Progress;
use crate::figure::{Picture, Theme};
use crate::lesson::Error;
use crate::render::{PixelSize, Pixels, encode_png, rasterize};
use package::{Kind, Link, Package};
use shapes::{Holder, Shapes, root};

pub fn pptx(
    slides: &[StillSlide],
    title: &str,
    theme: Theme,
    progress: &Progress,
) -> Result<Vec<u8>, Error> {
    let mut package = Package::default();
    template::add(&mut package, theme)?;
    for (number, slide) in (1..).zip(slides) {
        let _fonts = slide.fonts.lend();
        add_slide(&mut package, number, slide, theme)?;
        progress.advance()?;
    }
    template::add_presentation(&mut package, slides.len(), title)?;
    package.finish()
}

fn add_slide(
    package: &mut Package,
    number: usize,
    slide: &StillSlide,
    theme: Theme,
) -> Result<(), Error> {
    let layout = &slide.layout;
    let mut shapes = Shapes::new(theme, slide.fonts.language.as_deref());
    let mut links = vec![
        Link::to(Kind::Layout, template::layout_number(layout.is_heading)),
        Link::to(Kind::Notes, number),
    ];
    shapes.text(&layout.title, Some(Holder::Title));

    let mut pictures = Vec::new();
    for words in [&layout.words, &slide.foot].into_iter().flatten() {
        // PowerPoint's text cannot hold LaTeX, so words that need it go as a picture.
        match words
            .paragraphs
            .iter()
            .all(|it| it.as_plain_text().is_some())
        {
            true => shapes.text(words, None),
            false => pictures.push(drawn_words(words, theme)?),
        }
    }
    if let Some(formulas) = &layout.formulas {
        let rect = formulas.picture.size.to_rect() + formulas.corner.to_vec2();
        pictures.push(drawn(&formulas.picture, rect, &formulas.latex)?);
    }
    if let Some(Art { rect, content, alt }) = &slide.figure {
        pictures.push(drawn(content, *rect, alt)?);
    }
    for picture in pictures.iter().chain(&slide.image) {
        let png = encode_png(&picture.content, &[], None).map_err(Error::new)?;
        links.push(package.add_picture(&png)?);
        shapes.picture(picture.rect, &picture.alt, links.len());
    }
    shapes.slide_number(number);
    package.add(Kind::Slide, number, root("p:sld", shapes.tree()), &links)?;

    let links = [
        Link::to(Kind::NotesMaster, 1),
        Link::to(Kind::Slide, number),
    ];
    package.add(Kind::Notes, number, notes(slide, theme), &links)
}

fn drawn(picture: &Picture, rect: Rect, alt: &str) -> Result<Art<Pixels>, Error> {
    let size = PixelSize::covering(picture.size, RESOLUTION).map_err(Error::new)?;
    Ok(Art {
        rect,
        content: rasterize(picture, size, RESOLUTION),
        alt: alt.into(),
    })
}

fn drawn_words(words: &TextBox, theme: Theme) -> Result<Art<Pixels>, Error> {
    /// In points. A letter may reach a little outside its box.
    const MARGIN: f64 = 4.0;
    let rect = words.rect.inflate(MARGIN, MARGIN);
    let moved = TextBox {
        rect: words.rect - rect.origin().to_vec2(),
        ..words.clone()
    };
    let picture = Picture {
        size: rect.size(),
        background: None,
        items: moved.items(theme),
    };
    let lines: Vec<String> = words.paragraphs.iter().map(Paragraph::read_out).collect();
    drawn(&picture, rect, &lines.join(" "))
}

fn notes(slide: &StillSlide, theme: Theme) -> Markup {
    let mut shapes = Shapes::new(theme, slide.fonts.language.as_deref());
    shapes.notes(&slide.notes);
    root("p:notes", shapes.tree())
}
