//! Pictures on the screen. They go through the same rasteriser as exports, and only when they change.

use std::collections::BTreeMap;

use egui::emath::GuiRounding;
use egui::{
    Color32, ColorImage, CornerRadius, Pos2, Rect, TextureHandle, TextureOptions, Ui, pos2, vec2,
};
use kurbo::{Point, Size};

use super::look::Look;
use crate::figure::text::Typeset;
use crate::figure::{Color, Picture};
use crate::render::{PixelSize, Pixels, rasterize};

pub fn to_image(pixels: &Pixels) -> ColorImage {
    ColorImage::new(
        [pixels.size.width(), pixels.size.height()].map(|side| side as usize),
        bytemuck::pod_collect_to_vec(&pixels.rgba),
    )
}

/// A texture, and the picture that it shows.
#[derive(Default)]
pub struct Shown(Option<Drawn>);

struct Drawn {
    picture: Picture,
    scale: f32,
    texture: TextureHandle,
}

impl Shown {
    /// Paints `picture` with its top left corner at `corner`, if any of it can be seen.
    pub fn paint(&mut self, ui: &Ui, picture: &Picture, corner: Pos2, rounding: CornerRadius) {
        let size = vec2(picture.size.width as f32, picture.size.height as f32);
        if size.min_elem() <= 0.0 || !ui.is_rect_visible(Rect::from_min_size(corner, size)) {
            return;
        }
        let limit = ui.input(|input| input.max_texture_side) as f32;
        let scale = ui.pixels_per_point().min((limit - 1.0) / size.max_elem());
        if self
            .0
            .as_ref()
            .is_none_or(|drawn| drawn.scale != scale || drawn.picture != *picture)
        {
            let Ok(pixels) = PixelSize::covering(picture.size, scale.into()) else {
                return;
            };
            let image = to_image(&rasterize(picture, pixels, scale.into()));
            let texture = match self.0.take() {
                Some(Drawn { mut texture, .. }) => {
                    texture.set(image, TextureOptions::LINEAR);
                    texture
                }
                None => ui
                    .ctx()
                    .load_texture("picture", image, TextureOptions::LINEAR),
            };
            self.0 = Some(Drawn {
                picture: picture.clone(),
                scale,
                texture,
            });
        }
        if let Some(Drawn { texture, .. }) = &self.0 {
            // One texel to one pixel, or thin lines would blur.
            let rect = Rect::from_min_size(
                corner.round_to_pixels(ui.pixels_per_point()),
                texture.resolution_vec2() / scale,
            );
            let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            ui.painter().add(
                egui::epaint::RectShape::filled(rect, rounding, Color32::WHITE)
                    .with_texture(texture.id(), whole),
            );
        }
    }
}

/// The textures of the maths that is on the page, outside figures.
#[derive(Default)]
pub struct MathsTextures {
    current: BTreeMap<Key, Shown>,
    previous: BTreeMap<Key, Shown>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    source: String,
    size: u32,
    color: [u8; 4],
}

impl MathsTextures {
    /// Frees whatever the last frame did not paint.
    pub fn begin_frame(&mut self) {
        self.previous = std::mem::take(&mut self.current);
    }

    /// Paints `text`, which was set from `source`, with the start of its baseline at `origin`.
    pub fn paint(
        &mut self,
        ui: &Ui,
        source: &str,
        text: &Typeset,
        size: f32,
        color: Color32,
        origin: Pos2,
    ) {
        // Italic letters and accents reach a little outside their boxes.
        const MARGIN: f64 = 5.0;
        let (font_size, scale) = (f64::from(size), f64::from(ui.pixels_per_point()));
        let on_pixel = |points: f64| (points * scale).ceil() / scale;
        let inside = Point::new(on_pixel(MARGIN), on_pixel(text.ascent * font_size + MARGIN));
        let extent = Size::new(
            text.width * font_size + 2.0 * MARGIN,
            inside.y + text.descent * font_size + MARGIN,
        );
        let corner = origin - vec2(inside.x as f32, inside.y as f32);
        if !ui.is_rect_visible(Rect::from_min_size(
            corner,
            vec2(extent.width as f32, extent.height as f32),
        )) {
            return;
        }
        let items = text.items(
            inside,
            font_size,
            Color(color.to_array()),
            Look::of(ui.ctx()).palette,
        );
        let key = Key {
            source: source.to_owned(),
            size: size.to_bits(),
            color: color.to_array(),
        };
        let earlier = self.previous.remove(&key);
        let shown = self
            .current
            .entry(key)
            .or_insert_with(|| earlier.unwrap_or_default());
        shown.paint(
            ui,
            &Picture {
                size: extent,
                background: None,
                items,
            },
            corner,
            CornerRadius::ZERO,
        );
    }
}
