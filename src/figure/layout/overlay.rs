//! What lies on the page over a panel's marks: its title, notes, banners and handles. Every length here is in points.

use kurbo::{Circle, Point, Rect, Size, Vec2};

use super::labels::{Label, Labeller, Named, is_in_frame};
use super::pen::Pen;
use super::spot::Spot;
use crate::figure::text::{Face, Markup, typeset_or_source};
use crate::figure::{Camera, Handle, Mark, Palette, Role};

pub const HANDLE_RADIUS: f64 = 6.5;
/// From the edge of the frame to a title or a note.
const TAG_MARGIN: f64 = 8.0;
/// More notes in one corner would hide the figure.
const MAX_NOTES: usize = 3;
const ROW_HEIGHT: f64 = 23.0;

/// The side of the frame that a tag keeps to.
#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
}

pub struct Overlay {
    pub camera: Camera,
    pub palette: &'static Palette,
    pub pen: Pen,
    pub labeller: Labeller,
}

impl Overlay {
    /// Whether a banner has to be small, and to take the place of the title.
    pub fn is_narrow(&self) -> bool {
        self.camera.frame.width() < 640.0
    }

    /// In the top left corner.
    pub fn title(&mut self, title: &str) {
        let top = self.camera.frame.y0 + TAG_MARGIN;
        self.tag(title, Face::Bold, Role::Ink, Side::Left, top);
    }

    /// Small print, stacked down from the top right corner.
    pub fn caveats(&mut self, caveats: &[&str], is_top_taken: bool) {
        let first_row = usize::from(is_top_taken);
        for (row, caveat) in (first_row..).zip(caveats.iter().take(MAX_NOTES)) {
            let top = self.camera.frame.y0 + TAG_MARGIN + ROW_HEIGHT * row as f64;
            self.tag(caveat, Face::Regular, Role::Muted, Side::Right, top);
        }
    }

    /// Why things are undefined, stacked up from the bottom left corner.
    pub fn notes(&mut self, notes: &[&str]) {
        /// From the bottom of the frame to the top of the first note.
        const FIRST_ROW: f64 = 28.0;
        let frame = self.camera.frame;
        for (row, note) in notes.iter().take(MAX_NOTES).enumerate() {
            let top = frame.y1 - FIRST_ROW - ROW_HEIGHT * row as f64;
            self.tag(
                &format!("Undefined: {note}."),
                Face::Regular,
                Role::Wrong,
                Side::Left,
                top,
            );
        }
    }

    /// A line of text on a patch of paper, shrunk if need be to fit the frame.
    fn tag(&mut self, words: &str, face: Face, role: Role, side: Side, top: f64) {
        const FONT_SIZE: f64 = 12.5;
        const HEIGHT: f64 = 21.0;
        /// At each end of the text.
        const PADDING: f64 = 6.0;
        const BASELINE: f64 = 15.0;
        const CORNER_RADIUS: f64 = 5.0;
        /// A label that comes less far than this onto the patch does not touch the letters.
        const BLANK_BORDER: f64 = 4.0;
        const OPACITY: f64 = 0.9;
        let palette = self.palette;
        let text = typeset_or_source(words, Markup::Mixed(face));
        let room = self.camera.frame.width() - 2.0 * (TAG_MARGIN + PADDING);
        let font_size = text.fitted_size(FONT_SIZE, room);
        let size = Size::new(text.width * font_size + 2.0 * PADDING, HEIGHT);
        let left = match side {
            Side::Left => self.camera.frame.x0 + TAG_MARGIN,
            Side::Right => self.camera.frame.x1 - TAG_MARGIN - size.width,
        };
        let corner = Point::new(left, top);
        let patch = Rect::from_origin_size(corner, size);

        self.labeller.reserve(patch);
        self.labeller
            .record(patch.inset(-BLANK_BORDER), &words.into());
        self.pen.fill(
            patch.to_rounded_rect(CORNER_RADIUS),
            palette.paper.faded(OPACITY),
        );
        let origin = corner + Vec2::new(PADDING, BASELINE);
        let letters = text.items(origin, font_size, palette.color(role), palette);
        self.pen.items.extend(letters);
    }

    /// The mark's label, on a plate of its colour across the top of the panel.
    pub fn banner(&mut self, mark: &Mark) {
        /// At each end of the text.
        const PADDING: f64 = 16.0;

        /// In ems. A baseline this far below the middle centres the capitals.
        const HALF_CAP_HEIGHT: f64 = 0.36;
        let palette = self.palette;
        let frame = self.camera.frame;
        // The last is from the top of the frame to the middle of the plate.
        let (largest, height, drop) = if self.is_narrow() {
            (12.0, 20.0, 12.0)
        } else {
            (16.0, 34.0, 26.0)
        };
        let words = mark.label.as_deref().unwrap_or_default();
        let text = typeset_or_source(words, Markup::Mixed(Face::Bold));
        let room = frame.width() - 2.0 * (TAG_MARGIN + PADDING);
        let font_size = text.fitted_size(largest, room);
        let center = Point::new(frame.center().x, frame.y0 + drop);
        let size = Size::new(text.width * font_size + 2.0 * PADDING, height);
        let plate = Rect::from_center_size(center, size);

        self.labeller.reserve(plate);
        self.pen.fill(
            plate.to_rounded_rect(height / 2.0),
            palette.color(mark.style.role),
        );
        let baseline = plate.center().y + HALF_CAP_HEIGHT * font_size;
        let origin = Point::new(plate.x0 + PADDING, baseline);
        let letters = text.items(origin, font_size, palette.paper, palette);
        self.pen.items.extend(letters);
    }

    /// A ring in a faint halo, which shows that it can be dragged.
    pub fn handle(&mut self, at: Point, role: Role, is_lit: bool) {
        const RING_WIDTH: f64 = 2.0;
        /// The ring, and a little to spare.
        const RESERVED: Size = Size::new(14.0, 14.0);
        let halo_radius = if is_lit { 15.0 } else { 11.0 };
        let halo_opacity = if is_lit { 0.28 } else { 0.1 };
        let color = self.palette.line(role);
        self.pen
            .fill(Circle::new(at, halo_radius), color.faded(halo_opacity));
        self.pen.fill(Circle::new(at, HANDLE_RADIUS), color);
        self.pen.fill(
            Circle::new(at, HANDLE_RADIUS - RING_WIDTH),
            self.palette.paper,
        );
        self.labeller.reserve(Rect::from_center_size(at, RESERVED));
    }

    /// The label, not yet placed, of a handle that was drawn at `at`.
    pub fn handle_label(&self, handle: &Handle, at: Point) -> Option<Label> {
        /// A label keeps outside this, which is most of the halo.
        const CLEAR_RADIUS: f64 = 10.0;
        let source = handle.label.clone()?;
        // `at` is always in the frame, since a handle is held at its edge.
        let true_position = self.camera.project(handle.at);
        let label = Label {
            text: typeset_or_source(&source, Markup::Mixed(Face::Regular)),
            source,
            color: self.palette.color(handle.role),
            spots: Spot::around_disc(at, CLEAR_RADIUS),
            is_out_of_frame: !is_in_frame(true_position, self.camera.frame),
            avoids_walls: true,
            names: Named::Other,
            pin: handle.pin.clone(),
        };
        Some(label.pinned(&self.camera))
    }

    pub fn label(&mut self, label: &Label) -> Option<Rect> {
        self.labeller
            .place(label, self.palette, &mut self.pen.items)
    }
}
