use std::io::{BufRead, Cursor, Seek};

use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder};

use super::{PixelSize, Pixels};

/// A piece of text kept inside a PNG.
#[derive(Clone, Copy)]
pub struct Note<'a> {
    pub key: &'a str,
    pub text: &'a str,
}

/// The pixels must be opaque, as those of a picture with a background are.
pub fn encode_png(pixels: &Pixels, notes: &[Note<'_>]) -> Result<Vec<u8>, String> {
    let rgb: Vec<u8> = pixels.rgba.chunks_exact(4).flat_map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixels.size.width(), pixels.size.height());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    encoder.set_filter(png::Filter::Up);
    let write = || {
        notes.iter().try_for_each(|note| encoder.add_itxt_chunk(note.key.into(), note.text.into()))?;
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&rgb)?;
        writer.finish()
    };
    write().map_err(|error| error.to_string())?;
    Ok(file)
}

pub fn decode_png(file: &[u8]) -> Result<Pixels, String> {
    let decoder = PngDecoder::new(Cursor::new(file)).map_err(|error| error.to_string())?;
    let (width, height) = decoder.dimensions();
    let size = PixelSize::new(width, height)?;
    let image = DynamicImage::from_decoder(decoder).map_err(|error| error.to_string())?;
    Ok(Pixels { size, rgba: image.into_rgba8().into_raw() })
}

/// The note with this key, if the file is a PNG that has one.
pub fn read_note(file: impl BufRead + Seek, key: &str) -> Option<String> {
    let reader = png::Decoder::new(file).read_info().ok()?;
    reader.info().utf8_text.iter().find(|chunk| chunk.keyword == key && !chunk.compressed)?.get_text().ok()
}
