//! Pictures to pixels and files. The screen, exports and snapshots all come through the one rasteriser here.

mod gif_file;
mod image_file;
mod pdf;
mod png_file;
mod raster;
mod svg;

pub use gif_file::{FRAMES_A_SECOND, Gif};
pub use image_file::ImageFile;
pub use pdf::{PdfFacts, PdfPage, pdf};
pub use png_file::{BadImage, Note, decode_png, encode_png, read_note};
pub use raster::{PixelSize, Pixels, rasterize};
pub use svg::{Outlines, escaped, svg};
