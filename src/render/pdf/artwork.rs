//! What is drawn on one page.

use std::collections::BTreeSet;

use kurbo::{BezPath, PathEl, Point, Rect, Shape, Size};
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Name, Ref};

use super::text::Alphabet;
use crate::figure::{Color, Item, Picture};

/// What the pages refer to by name.
#[derive(Default)]
pub struct Resources {
    pub opacities: BTreeSet<u8>,
    pub images: Vec<Ref>,
    pub alphabet: Alphabet,
}

pub fn opacity_name(opacity: u8) -> String {
    format!("a{opacity}")
}

pub fn image_name(image: Ref) -> String {
    format!("i{}", image.get())
}

fn trace(content: &mut Content, path: &BezPath) {
    let mut last = Point::ZERO;
    for &element in path.elements() {
        let mut curve = |points: [Point; 3]| {
            let [[x1, y1], [x2, y2], [x, y]] = points.map(|point| [point.x as f32, point.y as f32]);
            content.cubic_to(x1, y1, x2, y2, x, y);
        };
        match element {
            PathEl::QuadTo(a, b) => curve([last.lerp(a, 2.0 / 3.0), b.lerp(a, 2.0 / 3.0), b]),
            PathEl::CurveTo(a, b, c) => curve([a, b, c]),
            PathEl::MoveTo(to) => _ = content.move_to(to.x as f32, to.y as f32),
            PathEl::LineTo(to) => _ = content.line_to(to.x as f32, to.y as f32),
            PathEl::ClosePath => _ = content.close_path(),
        }
        last = element.end_point().unwrap_or(last);
    }
}

/// The picture fills a `page` of this size, in printer's points.
pub fn content(
    picture: &Picture,
    image: Option<(Rect, Ref)>,
    page: Size,
    resources: &mut Resources,
) -> Vec<u8> {
    let mut content = Content::new();
    // A picture has y down, and a page has y up.
    let scale = (page.width / picture.size.width).min(page.height / picture.size.height) as f32;
    content.transform([scale, 0.0, 0.0, -scale, 0.0, page.height as f32]);
    content
        .set_line_cap(LineCapStyle::RoundCap)
        .set_line_join(LineJoinStyle::RoundJoin);
    let whole = picture.size.to_rect().inflate(1.0, 1.0);
    let background = picture.background.map(|color| Item::fill(whole, color));
    for item in background.iter().chain(&picture.items) {
        draw(item, &mut content, resources);
    }
    if let Some((rect, image)) = image {
        resources.images.push(image);
        ink(Color::hex(0), &mut content, resources);
        let place = [rect.width(), 0.0, 0.0, -rect.height(), rect.x0, rect.y1];
        content.transform(place.map(|it| it as f32));
        content.x_object(Name(image_name(image).as_bytes()));
    }
    content.finish().into_vec()
}

/// Takes up the colour's opacity, and returns its red, green and blue.
fn ink(Color([r, g, b, a]): Color, content: &mut Content, resources: &mut Resources) -> [f32; 3] {
    resources.opacities.insert(a);
    content.set_parameters(Name(opacity_name(a).as_bytes()));
    [r, g, b].map(|channel| f32::from(channel) / 255.0)
}

fn draw(item: &Item, content: &mut Content, resources: &mut Resources) {
    match item {
        Item::Fill(path, _) | Item::Stroke { path, .. } if path.is_empty() || !path.is_finite() => {
        }
        Item::Fill(path, color) => {
            let [r, g, b] = ink(*color, content, resources);
            trace(content.set_fill_rgb(r, g, b), path);
            content.fill_nonzero();
        }
        Item::Stroke {
            path,
            color,
            width,
            dash,
        } => {
            let [r, g, b] = ink(*color, content, resources);
            content
                .set_stroke_rgb(r, g, b)
                .set_line_width(*width as f32);
            content.set_dash_pattern(dash.iter().flatten().map(|&length| length as f32), 0.0);
            trace(content, path);
            content.stroke();
        }
        Item::Clip(rect) => clip(&rect.to_path(0.0), content),
        Item::ClipTo(path) => clip(path, content),
        Item::Unclip => _ = content.restore_state(),
        Item::Text(run) => resources.alphabet.show(run, content),
    }
}

fn clip(path: &BezPath, content: &mut Content) {
    trace(content.save_state(), path);
    content.clip_nonzero().end_path();
}
