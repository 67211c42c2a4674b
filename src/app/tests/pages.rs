//! Whole pages, drawn in software and compared with the pictures in `tests/pages`.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use egui::epaint::{ImageData, Mesh, Primitive};
use egui::{Color32, ColorImage, Rect, TextureId, TexturesDelta, pos2, vec2};

use super::*;
use crate::render::{PixelSize, Pixels, decode_png, encode_png};
use crate::session::Preferences;

/// egui draws its glyphs with the widest SIMD that the machine has, which can round 1/255 differently, and then
/// doubles faint coverage in the dark theme. Blending rounds once more.
const MARGIN: u8 = 3;

/// The harness leaves this much round the notebook.
const BORDER: Vec2 = Vec2::splat(8.0);

#[derive(Clone, Default)]
struct Textures(Arc<Mutex<BTreeMap<TextureId, ColorImage>>>);

impl egui_kittest::TestRenderer for Textures {
    fn handle_delta(&mut self, delta: &mut TexturesDelta) {
        let mut textures = self.0.lock().unwrap();
        for (id, changes) in std::mem::take(&mut delta.set) {
            for change in changes {
                let ImageData::Color(patch) = change.image;
                match change.pos.zip(textures.get_mut(&id)) {
                    Some(([left, top], texture)) => {
                        for (index, &pixel) in patch.pixels().iter().enumerate() {
                            texture[(left + index % patch.width(), top + index / patch.width())] =
                                pixel;
                        }
                    }
                    None => drop(textures.insert(id, Arc::unwrap_or_clone(patch))),
                }
            }
        }
        delta.free.clear();
    }
}

fn paint(mesh: &Mesh, texture: &ColorImage, clip: Rect, screen: &mut ColorImage) {
    let cross =
        |a: Vec2, b: Vec2| f64::from(a.x) * f64::from(b.y) - f64::from(a.y) * f64::from(b.x);
    for triangle in mesh.indices.as_chunks::<3>().0 {
        let corners = triangle.map(|index| mesh.vertices[index as usize]);
        let [a, b, c] = corners.map(|corner| corner.pos);
        let (area, bounds) = (
            cross(b - a, c - a),
            Rect::from_points(&[a, b, c]).intersect(clip),
        );
        let span =
            |low: f32, high: f32| (low - 0.5).ceil() as usize..(high + 0.498).floor() as usize;
        for (x, y) in span(bounds.top(), bounds.bottom())
            .flat_map(|y| span(bounds.left(), bounds.right()).map(move |x| (x, y)))
        {
            // A sample just off the middle of the pixel is never on an edge that two triangles share.
            let at = pos2(x as f32 + 0.501, y as f32 + 0.503);
            let weights = [
                cross(b - at, c - at),
                cross(c - at, a - at),
                cross(a - at, b - at),
            ]
            .map(|part| (part / area) as f32);
            if !weights.iter().all(|&weight| weight >= 0.0) {
                continue;
            }
            let mixed = |part: &dyn Fn(usize) -> f32| {
                (0..3)
                    .map(|corner| weights[corner] * part(corner))
                    .sum::<f32>()
            };
            let texel = |share: f32, size: usize| ((share * size as f32) as usize).min(size - 1);
            let texel = texture[(
                texel(mixed(&|it| corners[it].uv.x), texture.width()),
                texel(mixed(&|it| corners[it].uv.y), texture.height()),
            )];
            let ink = [0, 1, 2, 3].map(|channel| {
                mixed(&|it| corners[it].color[channel].into()) * f32::from(texel[channel]) / 255.0
            });
            let [r, g, b] = [0, 1, 2].map(|it| {
                (ink[it] + f32::from(screen[(x, y)][it]) * (1.0 - ink[3] / 255.0)).round() as u8
            });
            screen[(x, y)] = Color32::from_rgb(r, g, b);
        }
    }
}

/// Returns what is wrong, if anything. `CAROM_ACCEPT_PAGES=1` writes the picture instead.
fn compare(
    name: &str,
    target: &str,
    size: Vec2,
    is_dark: bool,
    act: impl FnOnce(&mut Window),
) -> Option<String> {
    let textures = Textures::default();
    let home = tempfile::tempdir().unwrap();
    let selection = || Selection::find(Some(target)).unwrap();
    let mut earlier = crate::session::Session::new(selection(), at_home(home.path()));
    earlier.progress.set_preferences(Preferences {
        dark: Some(is_dark),
        reduced_motion: true,
        ..Preferences::default()
    });
    let mut window = start(
        Harness::builder()
            .with_size(size + 2.0 * BORDER)
            .renderer(textures.clone()),
        selection(),
        at_home(home.path()),
    );
    act(&mut window);
    window.remove_cursor();
    window.run();

    let mut screen = ColorImage::filled([size.x as usize, size.y as usize], Color32::BLACK);
    for part in window.ctx.tessellate(window.output().shapes.clone(), 1.0) {
        let Primitive::Mesh(mut mesh) = part.primitive else {
            continue;
        };
        mesh.translate(-BORDER);
        let clip = part
            .clip_rect
            .translate(-BORDER)
            .intersect(Rect::from_min_size(Pos2::ZERO, size));
        paint(
            &mesh,
            &textures.0.lock().unwrap()[&mesh.texture_id],
            clip,
            &mut screen,
        );
    }
    let rgba = screen.pixels().iter().flat_map(Color32::to_array).collect();
    let new = Pixels {
        size: PixelSize::new(size.x as u32, size.y as u32).unwrap(),
        rgba,
    };
    let file = std::path::PathBuf::from(format!(
        "{}/tests/pages/{name}.png",
        env!("CARGO_MANIFEST_DIR")
    ));
    if std::env::var_os("CAROM_ACCEPT_PAGES").is_some() {
        crate::export::write_whole(&file, &encode_png(&new, &[], None).unwrap()).unwrap();
    }
    let old = decode_png(&std::fs::read(file).unwrap()).unwrap();
    let differing = old
        .rgba
        .iter()
        .zip(&new.rgba)
        .filter(|(old, new)| old.abs_diff(**new) > MARGIN)
        .count();
    (old.size != new.size || differing > 0).then(|| format!("{name}: {differing} channels differ"))
}

#[test]
fn whole_pages_match_their_pictures() {
    let (wide, narrow) = (vec2(1200.0, 1000.0), vec2(420.0, 900.0));
    let answer = |window: &mut Window| {
        click(window, "Three regions");
        click_below(window, "No");
    };
    let search = |window: &mut Window| {
        click(window, "Search");
        window.event(Event::Text("normal".into()));
        click(window, "Keys and settings");
    };
    let differences = [
        compare("light", "circle-polygon", wide, false, answer),
        compare("dark", "circle-polygon", wide, true, answer),
        compare("narrow", "closest-point#clamp", narrow, false, |_| {}),
        compare("narrow-contents", "euler", narrow, true, |window| {
            click(window, "Contents")
        }),
        compare(
            "markdown",
            concat!(env!("CARGO_MANIFEST_DIR"), "/tests/lessons/markdown.md"),
            wide,
            false,
            |window| {
                click(window, "Search");
                window.event(Event::Text("speed".into()));
            },
        ),
        compare(
            "exercise",
            "closest-point#closest",
            narrow,
            true,
            |window| {
                click(window, "Hint");
                click(window, "Test");
            },
        ),
        compare("phone-planet", "round-planet#planet", narrow, false, |_| {}),
        compare("search-and-help", "polar-hitbox", wide, false, search),
    ];
    assert_eq!(
        differences.into_iter().flatten().collect::<Vec<_>>(),
        [""; 0]
    );
}
