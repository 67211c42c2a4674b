//! Pictures to pixels and files. The screen, exports and snapshots all come through the one rasteriser here.

mod png_file;
mod raster;

pub use png_file::{Note, decode_png, encode_png, read_note};
pub use raster::{PixelSize, Pixels, rasterize};
