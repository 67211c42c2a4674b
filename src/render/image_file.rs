//! A PNG, JPEG or SVG that a lesson shows.

use std::io::Cursor;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use kurbo::Size;
use resvg::{tiny_skia, usvg};

use super::png_file::BadImage;
use super::raster::{PixelSize, Pixels};
use crate::figure::text::SANS;

/// In pixels. Any graphics card takes a texture of this size.
const LONGEST_SIDE: u32 = 2048;

pub struct ImageFile {
    /// In points, upright.
    pub size: Size,
    content: Content,
}

pub struct WebImage {
    media_type: &'static str,
    pub extension: &'static str,
    pub bytes: Vec<u8>,
}

enum Content {
    Raster {
        bytes: Vec<u8>,
        format: ImageFormat,
    },
    /// Only shapes and the pictures inside it are left: no script, and no address to fetch.
    Svg(Box<usvg::Tree>),
}

fn decoder(bytes: &[u8], format: ImageFormat) -> Result<impl ImageDecoder, BadImage> {
    Ok(ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?)
}

/// The decoder fills in a JPEG that stops early with grey, and says nothing. The markers are those of ITU-T T.81.
fn jpeg_has_its_end(file: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    // The segments before the picture are stepped over, since one may hold a thumbnail with an end of its own.
    let mut rest = file.get(2..).unwrap_or_default();
    while let &[0xff, marker, high, low, ..] = rest
        && !matches!(marker, START_OF_SCAN | 0xff)
    {
        let length = 2 + usize::from(u16::from_be_bytes([high, low]));
        rest = rest.get(length..).unwrap_or_default();
    }
    rest.windows(2).any(|pair| pair == END_OF_IMAGE)
}

/// All of its text is set in carom's own font, so that it looks the same on every machine.
fn svg_tree(bytes: &[u8]) -> Result<usvg::Tree, usvg::Error> {
    /// The tree is walked by recursion, and a browser's stack is small.
    const MAX_DEPTH: u32 = 64;
    let mut options = usvg::Options {
        max_depth: MAX_DEPTH,
        ..usvg::Options::default()
    };
    options.image_href_resolver.resolve_string = Box::new(|_, _| None);
    options
        .fontdb_mut()
        .load_font_source(usvg::fontdb::Source::Binary(std::sync::Arc::new(SANS)));
    options.font_resolver.select_font =
        Box::new(|_, fonts| fonts.faces().next().map(|face| face.id));
    usvg::Tree::from_data(bytes, &options)
}

impl ImageFile {
    /// Of a PNG or a JPEG, only the head is read yet.
    pub fn new(bytes: Vec<u8>) -> Result<Self, BadImage> {
        let format = match image::guess_format(&bytes) {
            Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) => format,
            Err(_) if bytes.windows(4).any(|it| it == b"<svg") => {
                let tree = svg_tree(&bytes)?;
                let size = Size::new(tree.size().width().into(), tree.size().height().into());
                return Ok(Self {
                    size,
                    content: Content::Svg(Box::new(tree)),
                });
            }
            _ => return Err(BadImage::UnknownFormat),
        };
        if format == ImageFormat::Jpeg && !jpeg_has_its_end(&bytes) {
            return Err(BadImage::CutShort);
        }
        let mut head = decoder(&bytes, format)?;
        let (width, height) = head.dimensions();
        let size = match head.orientation()? {
            Orientation::Rotate90
            | Orientation::Rotate270
            | Orientation::Rotate90FlipH
            | Orientation::Rotate270FlipH => PixelSize::new(height, width)?,
            _ => PixelSize::new(width, height)?,
        };
        drop(head);
        Ok(Self {
            size: size.to_size(),
            content: Content::Raster { bytes, format },
        })
    }

    pub fn is_vector(&self) -> bool {
        matches!(self.content, Content::Svg(_))
    }

    /// An SVG is drawn `width` pixels wide. Neither sort comes out larger than a texture can be.
    pub fn pixels(&self, width: f64) -> Result<Pixels, BadImage> {
        match &self.content {
            Content::Raster { bytes, format } => {
                let mut decoder = decoder(bytes, *format)?;
                let orientation = decoder.orientation()?;
                let mut image = DynamicImage::from_decoder(decoder)?;
                if image.width().max(image.height()) > LONGEST_SIDE {
                    image = image.thumbnail(LONGEST_SIDE, LONGEST_SIDE);
                }
                image.apply_orientation(orientation);
                let size = PixelSize::new(image.width(), image.height())?;
                let mut rgba = image.into_rgba8().into_raw();
                for [red, green, blue, alpha] in rgba.as_chunks_mut().0 {
                    for channel in [red, green, blue] {
                        *channel = (u16::from(*channel) * u16::from(*alpha) / 255) as u8;
                    }
                }
                Ok(Pixels { size, rgba })
            }
            Content::Svg(tree) => {
                let scale = (width / self.size.width)
                    .min(f64::from(LONGEST_SIDE - 1) / self.size.max_side());
                let size = PixelSize::covering(self.size, scale)?;
                let mut canvas = tiny_skia::Pixmap::new(size.width(), size.height())
                    .ok_or(usvg::Error::InvalidSize)?;
                let stretch = tiny_skia::Transform::from_scale(scale as f32, scale as f32);
                resvg::render(tree, stretch, &mut canvas.as_mut());
                Ok(Pixels {
                    size,
                    rgba: canvas.take(),
                })
            }
        }
    }

    /// Reads all of it, and so finds a file that has been cut short.
    pub fn check(&self) -> Result<(), BadImage> {
        self.pixels(self.size.width).map(drop)
    }

    /// The whole image as a file for a web page.
    pub fn for_the_web(&self) -> WebImage {
        match &self.content {
            Content::Raster { bytes, format } => WebImage {
                media_type: format.to_mime_type(),
                extension: format.extensions_str()[0],
                bytes: bytes.clone(),
            },
            Content::Svg(tree) => WebImage {
                media_type: "image/svg+xml",
                extension: "svg",
                bytes: tree.to_string(&usvg::WriteOptions::default()).into(),
            },
        }
    }

    /// The same as an address.
    pub fn data_url(&self) -> String {
        let image = self.for_the_web();
        let data = STANDARD.encode(image.bytes);
        format!("data:{};base64,{data}", image.media_type)
    }
}
