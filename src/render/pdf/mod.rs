//! Pictures as PDF files. Letters are outlines, with unseen text over them that can be searched and copied.

mod artwork;
mod text;

use kurbo::{Rect, Size};
use pdf_writer::{Filter, Finish, Name, Pdf, Ref, TextStr};

use super::Pixels;
use crate::figure::Picture;
use artwork::Resources;

pub struct PdfPage {
    pub picture: Picture,
    /// It lies over the picture, in the picture's points.
    pub image: Option<(Rect, Pixels)>,
}

/// What a file says about itself.
#[derive(Clone, Copy)]
pub struct PdfFacts<'a> {
    /// The size of each page, which its picture fills.
    pub inches: Size,
    pub title: &'a str,
    pub language: &'a str,
}

/// A file, and the number that its next object will have.
struct Writer {
    file: Pdf,
    next: Ref,
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 4)
}

pub fn pdf(pages: &[PdfPage], facts: PdfFacts<'_>) -> Vec<u8> {
    let mut writer = Writer {
        file: Pdf::new(),
        next: Ref::new(1),
    };
    let [catalog, tree, info] = [(); 3].map(|()| writer.next.bump());
    let size = facts.inches * 72.0;
    let mut resources = Resources::default();
    let kids: Vec<Ref> = pages
        .iter()
        .map(|page| writer.page(page, size, tree, &mut resources))
        .collect();
    writer.tree(tree, kids, resources);
    writer
        .file
        .catalog(catalog)
        .pages(tree)
        .lang(TextStr(facts.language));
    writer
        .file
        .document_info(info)
        .title(TextStr(facts.title))
        .creator(TextStr("carom"));
    writer.file.finish()
}

impl Writer {
    fn page(&mut self, page: &PdfPage, size: Size, tree: Ref, resources: &mut Resources) -> Ref {
        let image = page
            .image
            .as_ref()
            .map(|(rect, pixels)| (*rect, self.image(pixels)));
        let content = artwork::content(&page.picture, image, size, resources);
        let [id, stream] = [(); 2].map(|()| self.next.bump());
        self.file
            .stream(stream, &deflated(&content))
            .filter(Filter::FlateDecode);
        let media = pdf_writer::Rect::new(0.0, 0.0, size.width as f32, size.height as f32);
        self.file
            .page(id)
            .parent(tree)
            .media_box(media)
            .contents(stream);
        id
    }

    /// Anything clear in it comes out white, as its author most likely saw it.
    fn image(&mut self, pixels: &Pixels) -> Ref {
        // The colours have been multiplied by their opacity, so the white that shows through is simply added.
        let on_white = |&[r, g, b, a]: &[u8; 4]| [r, g, b].map(|it| it.saturating_add(255 - a));
        let samples: Vec<u8> = pixels
            .rgba
            .as_chunks()
            .0
            .iter()
            .flat_map(on_white)
            .collect();
        let id = self.next.bump();
        let samples = deflated(&samples);
        let mut image = self.file.image_xobject(id, &samples);
        image.filter(Filter::FlateDecode);
        image
            .width(pixels.size.width() as i32)
            .height(pixels.size.height() as i32);
        image.bits_per_component(8).color_space().device_rgb();
        id
    }

    /// Every page inherits the one set of resources from it.
    fn tree(&mut self, id: Ref, kids: Vec<Ref>, resources: Resources) {
        let mut states = Vec::new();
        for opacity in resources.opacities {
            let share = f32::from(opacity) / 255.0;
            let state = self.next.bump();
            self.file
                .ext_graphics(state)
                .stroking_alpha(share)
                .non_stroking_alpha(share);
            states.push((artwork::opacity_name(opacity), state));
        }
        let fonts = resources.alphabet.write(&mut self.file, &mut self.next);
        let images: Vec<_> = resources
            .images
            .iter()
            .map(|&it| (artwork::image_name(it), it))
            .collect();

        let mut tree = self.file.pages(id);
        tree.count(kids.len() as i32).kids(kids);
        let mut shared = tree.resources();
        shared.ext_g_states().pairs(named(&states));
        shared.fonts().pairs(named(&fonts));
        shared.x_objects().pairs(named(&images));
        shared.finish();
    }
}

fn named(objects: &[(String, Ref)]) -> impl Iterator<Item = (Name<'_>, Ref)> {
    objects
        .iter()
        .map(|(name, id)| (Name(name.as_bytes()), *id))
}
