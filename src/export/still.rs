//! A figure as one still image, with its plots and working.

use kurbo::Size;

use crate::figure::{Figure, Theme, layout};
use crate::lesson::Error;
use crate::render::{Note, PixelSize, Pixels, encode_png, rasterize};

/// How a still is to look.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Still {
    /// When absent, the figure has the shape that it has on the page, at `scale` pixels a point.
    pub size: Option<PixelSize>,
    pub scale: f64,
    pub theme: Theme,
}

impl Default for Still {
    fn default() -> Self {
        Self { size: None, scale: 2.0, theme: Theme::default() }
    }
}

impl Still {
    pub fn pixel_size(&self, figure: &Figure) -> Result<PixelSize, Error> {
        self.size.map_or_else(|| PixelSize::covering(layout::natural_size(figure), self.scale), Ok).map_err(Error::new)
    }

    /// Text and lines grow with the image. Where its shape differs from the figure's, the view shows more.
    pub fn draw(&self, figure: &Figure) -> Result<Pixels, Error> {
        // The most points that the longer side is laid out over, however thin the image is.
        const LONGEST: f64 = 6000.0;
        let (size, natural) = (self.pixel_size(figure)?, layout::natural_size(figure));
        let pixels = Size::new(size.width().into(), size.height().into());
        let scale = (pixels.width / natural.width).min(pixels.height / natural.height);
        let points = (pixels / scale).clamp(natural, Size::new(LONGEST, LONGEST.max(natural.height)));
        Ok(rasterize(&layout::whole(figure, points, self.theme), size, scale))
    }
}

pub fn png(figure: &Figure, still: Still) -> Result<Vec<u8>, Error> {
    let description = figure.alt.as_deref().map(|text| Note { key: "Description", text });
    encode_png(&still.draw(figure)?, description.as_slice()).map_err(Error::new)
}
