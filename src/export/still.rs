//! A figure as one picture: what is in it, how large it is, and on what.

use kurbo::Size;

use super::error::ExportError;
use crate::figure::{Figure, Interval, Mark, Picture, Shape, Style, Theme, View, layout};
use crate::lesson::Error;
use crate::render::{PixelSize, Pixels, rasterize};

/// A point of the layout is a CSS pixel, so the reading column prints 7.5 inches wide.
const POINTS_AN_INCH: f64 = 96.0;
/// The most points that the longer side is laid out over, however thin the image is.
const LONGEST: f64 = 6000.0;

/// How a still is to look.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Still {
    /// When absent, the figure has the shape that it has on the page.
    pub size: Option<PixelSize>,
    /// Pixels a point, when neither a size nor a `dpi` says.
    pub scale: f64,
    pub dpi: Option<f64>,
    /// Centimetres on paper for each unit of the figure.
    pub true_scale: Option<f64>,
    #[serde(with = "crate::export::theme_by_name")]
    pub theme: Theme,
    pub transparent: bool,
    pub plots: bool,
    /// The formulas and code.
    pub working: bool,
    pub handles: bool,
    pub grid: bool,
    /// The index of the one panel to take.
    pub panel: Option<usize>,
    /// That of a label on paper, in printer's points. With none, it grows with the picture.
    pub type_size: Option<f64>,
}

impl Default for Still {
    fn default() -> Self {
        let theme = Theme::default();
        Self {
            size: None,
            scale: 2.0,
            dpi: None,
            true_scale: None,
            theme,
            transparent: false,
            plots: true,
            working: true,
            handles: true,
            grid: true,
            panel: None,
            type_size: None,
        }
    }
}

/// The page that a figure is drawn on. Its stages, or the frames of its animation, all share one.
pub struct Sheet {
    still: Still,
    pub pixels: PixelSize,
    pub dpi: f64,
    /// Pixels a point.
    scale: f64,
    points: Size,
    room: layout::Room,
    /// For each panel, how many times wider than its own view it is shown.
    widenings: Vec<f64>,
}

impl Still {
    pub const TYPE_SIZES: [f64; 2] = [4.0, 72.0];

    /// How much larger text and lines are than on the page.
    fn magnification(&self) -> f64 {
        // A printer's point is 1/72 inch.
        let usual_size = layout::LABEL_SIZE * 72.0 / POINTS_AN_INCH;
        self.type_size
            .map_or(self.theme.magnification(), |size| size / usual_size)
    }

    /// The figure without what is to be left out.
    fn trimmed(&self, figure: &Figure) -> Figure {
        let mut figure = figure.clone();
        figure.hides_grid = !self.grid;
        if let Some(index) = self.panel {
            figure.panels = Vec::from_iter(figure.panels.get(index).cloned());
        }
        figure.charts.retain(|_| self.plots);
        figure.formulas.retain(|_| self.working);
        figure.listings.retain(|_| self.working);
        for panel in figure.panels.iter_mut().filter(|_| !self.handles) {
            // A point that has a name is still part of the diagram.
            let named = panel
                .handles
                .drain(..)
                .filter(|handle| handle.label.is_some());
            panel.marks.extend(named.map(|it| Mark {
                label: it.label,
                pin: it.pin,
                ..Mark::plain(Shape::Marker(it.at), Style::of(it.role))
            }));
        }
        figure
    }

    /// Text and lines grow with the image. Where its shape differs from the figure's, the view shows more.
    pub fn sheet(&self, figure: &Figure) -> Result<Sheet, Error> {
        let count = figure.panels.len();
        if self.panel.is_some_and(|index| index >= count) {
            return Err(Error::new(ExportError::NoSuchPanel { count }));
        }
        let figure = self.trimmed(figure);
        let widenings: Vec<f64> = figure.panels.iter().map(widening).collect();
        let magnified = self.magnification();
        let mut natural = layout::natural_size(&figure, layout::COLUMN / magnified);
        if natural.height == 0.0 {
            return Err(Error::new(ExportError::NothingToDraw));
        }
        let (pixels, dpi, scale, points) = if let Some(centimetres) = self.true_scale {
            let dpi = self.dpi.unwrap_or(300.0);
            let inches_a_unit = centimetres / 2.54;
            let scale = dpi / POINTS_AN_INCH * magnified;
            natural = layout::size_at_scale(&figure, &widenings, inches_a_unit * dpi / scale)
                .ok_or_else(|| Error::new(ExportError::NoFlatView))?;
            let pixels = self
                .size
                .map_or_else(|| PixelSize::covering(natural, scale), Ok)
                .map_err(Error::new)?;
            let points = pixels.to_size() / scale;
            if points.max_side() > LONGEST {
                return Err(Error::new(ExportError::TooLargeAtScale {
                    max_centimetres: LONGEST / POINTS_AN_INCH * 2.54,
                }));
            }
            (pixels, dpi, scale, points)
        } else if let (Some(pixels), Some(_)) = (self.size, self.type_size) {
            let dpi = self.dpi.unwrap_or(POINTS_AN_INCH);
            let scale = dpi / POINTS_AN_INCH * magnified;
            let points = pixels.to_size() / scale;
            if points.max_side() > LONGEST {
                return Err(Error::new(ExportError::TypeTooSmall));
            }
            (pixels, dpi, scale, points)
        } else {
            let usual = self.dpi.map_or(self.scale, |dpi| dpi / POINTS_AN_INCH);
            let pixels = self
                .size
                .map_or_else(|| PixelSize::covering(natural, usual * magnified), Ok)
                .map_err(Error::new)?;
            let scale = (pixels.to_size().width / natural.width)
                .min(pixels.to_size().height / natural.height);
            let points = (pixels.to_size() / scale)
                .clamp(natural, Size::new(LONGEST, LONGEST.max(natural.height)));
            (
                pixels,
                self.dpi
                    .unwrap_or(POINTS_AN_INCH * if self.size.is_some() { 1.0 } else { usual }),
                scale,
                points,
            )
        };
        let room = layout::Room::of(&figure, points);
        let least = if figure.panels.is_empty() { -1.0 } else { 40.0 };
        if room.panels < least {
            return Err(Error::new(ExportError::NoRoom));
        }
        Ok(Sheet {
            still: *self,
            pixels,
            dpi,
            scale,
            points,
            room,
            widenings,
        })
    }

    pub fn draw(&self, figure: &Figure) -> Result<Pixels, Error> {
        let sheet = self.sheet(figure)?;
        Ok(sheet.rasterize(&sheet.picture(figure)))
    }
}

/// How much a flat view must grow about its middle to take in its arrows' tips, and the points that have labels.
fn widening(panel: &crate::figure::Panel) -> f64 {
    // Anything further out than this would shrink the rest to nothing. An arrow to there ends in an open chevron.
    const MOST: f64 = 3.0;
    let View::Flat { x, y, turn, .. } = panel.view else {
        return 1.0;
    };
    let wanted = panel.marks.iter().filter_map(|mark| match mark.shape {
        Shape::Arrow(_, at) | Shape::Text(at) => Some(at),
        Shape::Marker(at) => mark.label.is_some().then_some(at),
        _ => None,
    });
    let reach = wanted
        .chain(panel.handles.iter().map(|handle| handle.at))
        .map(|at| {
            let at = crate::geometry::rotate(at.truncate(), turn);
            (2.0 * x.share(at.x) - 1.0)
                .abs()
                .max((2.0 * y.share(at.y) - 1.0).abs())
        });
    reach
        .filter(|reach| (0.99..=MOST).contains(reach))
        .map(|reach| 1.08 * reach)
        .fold(1.0, f64::max)
}

impl Sheet {
    pub fn inches(&self) -> Size {
        self.pixels.to_size() / self.dpi
    }

    pub fn picture(&self, figure: &Figure) -> Picture {
        let mut figure = self.still.trimmed(figure);
        figure.scale = self
            .still
            .true_scale
            .map(|centimetres| centimetres / 2.54 * self.dpi / self.scale);
        for (panel, &factor) in figure
            .panels
            .iter_mut()
            .zip(&self.widenings)
            .filter(|(_, factor)| **factor > 1.0)
        {
            if let View::Flat { x, y, .. } = &mut panel.view {
                [*x, *y] = [*x, *y].map(|range| Interval {
                    low: range.at(0.5 - factor / 2.0),
                    high: range.at(0.5 + factor / 2.0),
                });
            }
        }
        let mut picture = layout::whole(&figure, self.points, self.room, self.still.theme);
        picture.background.take_if(|_| self.still.transparent);
        picture
    }

    pub fn rasterize(&self, picture: &Picture) -> Pixels {
        rasterize(picture, self.pixels, self.scale)
    }
}
