use std::fmt;
use std::str::FromStr;

use kurbo::{Affine, Cap, Join, Stroke};
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::{
    Level, PixmapMut, RasterizerSettings, RenderContext, RenderSettings, Resources, TargetInit,
};

use crate::figure::{Color, Item, Picture};

const MAX_PIXELS: u64 = 64_000_000;
const MAX_SIDE: u32 = 32_000;

/// Why an image cannot have a size.
#[derive(Debug, thiserror::Error)]
pub enum BadSize {
    #[error("an image needs at least one pixel each way")]
    Empty,
    #[error(
        "{width}x{height} is too large: the limit is {megapixels} megapixels, and {MAX_SIDE} a side",
        megapixels = MAX_PIXELS / 1_000_000
    )]
    TooLarge { width: u32, height: u32 },
    #[error("write a size as width x height in pixels, such as 1600x1000")]
    Malformed,
}

/// The size of an image that is small enough to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct PixelSize {
    width: u16,
    height: u16,
}

impl PixelSize {
    pub fn new(width: u32, height: u32) -> Result<Self, BadSize> {
        if width == 0 || height == 0 {
            Err(BadSize::Empty)
        } else if width.max(height) > MAX_SIDE || u64::from(width) * u64::from(height) > MAX_PIXELS
        {
            Err(BadSize::TooLarge { width, height })
        } else {
            Ok(Self {
                width: width as u16,
                height: height as u16,
            })
        }
    }

    /// The pixels that cover `size` at `scale` pixels a point.
    pub fn covering(size: kurbo::Size, scale: f64) -> Result<Self, BadSize> {
        Self::new(
            (size.width * scale).round().max(1.0) as u32,
            (size.height * scale).round().max(1.0) as u32,
        )
    }

    pub fn to_size(self) -> kurbo::Size {
        kurbo::Size::new(self.width.into(), self.height.into())
    }

    pub fn width(self) -> u32 {
        self.width.into()
    }

    pub fn height(self) -> u32 {
        self.height.into()
    }
}

impl FromStr for PixelSize {
    type Err = BadSize;

    fn from_str(text: &str) -> Result<Self, BadSize> {
        let side = |digits: &str| digits.trim().parse().ok();
        let sides = text
            .split_once(['x', 'X', '×'])
            .and_then(|(width, height)| Some((side(width)?, side(height)?)));
        let (width, height) = sides.ok_or(BadSize::Malformed)?;
        Self::new(width, height)
    }
}

impl fmt::Display for PixelSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// RGBA bytes, row by row from the top, with alpha multiplied in.
#[derive(Clone, PartialEq)]
pub struct Pixels {
    pub size: PixelSize,
    pub rgba: Vec<u8>,
}

/// Draws `picture` at `scale` pixels a point.
pub fn rasterize(picture: &Picture, size: PixelSize, scale: f64) -> Pixels {
    // Wider SIMD rounds a few pixels differently, so every machine uses the baseline.
    let settings = RenderSettings {
        level: Level::baseline(),
        num_threads: 0,
    };
    let mut context = RenderContext::new_with(size.width, size.height, settings);
    context.set_transform(Affine::scale(scale));
    for item in &picture.items {
        match item {
            Item::Fill(path, color) if path.is_finite() => {
                context.set_paint(paint(*color));
                context.fill_path(path);
            }
            Item::Stroke {
                path,
                color,
                width,
                dash,
            } if path.is_finite() => {
                let stroke = Stroke::new(*width)
                    .with_caps(Cap::Round)
                    .with_join(Join::Round);
                context.set_stroke(stroke.with_dashes(0.0, dash.iter().flatten()));
                context.set_paint(paint(*color));
                context.stroke_path(path);
            }
            Item::Fill(..) | Item::Stroke { .. } | Item::Text(_) => {}
            Item::Clip(rect) => context.push_clip_rect(rect),
            Item::ClipTo(path) => context.push_clip_path(path),
            Item::Unclip => context.pop_clip(),
        }
    }
    context.flush();
    let mut rgba = vec![0; usize::from(size.width) * usize::from(size.height) * 4];
    let target_init = TargetInit::Clear(paint(picture.background.unwrap_or(Color([0; 4]))));
    if let Some(target) = PixmapMut::new(size.width, size.height, &mut rgba) {
        context.render_with(
            target,
            &mut Resources::new(),
            RasterizerSettings {
                target_init,
                ..Default::default()
            },
        );
    }
    Pixels { size, rgba }
}

fn paint(Color([r, g, b, a]): Color) -> AlphaColor<Srgb> {
    AlphaColor::from_rgba8(r, g, b, a)
}
