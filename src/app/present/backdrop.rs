//! All of a slide but its figure, as the exported decks draw it.

use egui::accesskit::{Live, Role as Part};
use egui::{CornerRadius, Id, Rect, Sense, Ui, WidgetInfo, pos2, vec2};

use crate::app::look::Look;
use crate::app::prose::Images;
use crate::app::textures::Shown;
use crate::export::slides::{FOOT, Layout, SIZE};
use crate::figure::{Picture, Theme};
use crate::lesson::{OpenLesson, Slide};

#[derive(Default)]
pub struct Backdrop {
    drawn: Option<Drawn>,
    texture: Shown,
    images: Images,
}

struct Drawn {
    basis: Basis,
    layout: Layout,
    picture: Picture,
}

/// What a backdrop depends on. A question's numbers follow its figures.
#[derive(PartialEq)]
struct Basis {
    slide: Slide,
    theme: Theme,
    /// Points of the screen for each of the slide's.
    scale: f32,
    revisions: Vec<Option<u64>>,
}

impl Backdrop {
    /// Returns the room for the slide's figure, if it has one.
    pub fn paint(
        &mut self,
        ui: &Ui,
        screen: Rect,
        open: &OpenLesson,
        slide: &Slide,
    ) -> Option<Rect> {
        // The slide's foot is empty here, so it may hang off the screen.
        let size = vec2(SIZE.width as f32, FOOT.y0 as f32);
        let scale = (screen.size() / size).min_elem().max(0.01);
        let corner = screen.center() - size * scale / 2.0;
        let on_screen = |rect: kurbo::Rect| {
            let own = Rect::from_min_max(
                pos2(rect.x0 as f32, rect.y0 as f32),
                pos2(rect.x1 as f32, rect.y1 as f32),
            );
            (own * scale).translate(corner.to_vec2())
        };

        let theme = Look::of(ui.ctx()).theme;
        let revisions = (0..open.lesson.figures.len()).map(|it| Some(open.started(it)?.revision()));
        let basis = Basis {
            slide: slide.clone(),
            theme,
            scale,
            revisions: revisions.collect(),
        };
        self.drawn.take_if(|drawn| drawn.basis != basis);
        let Drawn {
            layout, picture, ..
        } = self.drawn.get_or_insert_with(|| {
            let _fonts = open.lesson.fonts.usable.lend();
            let layout = Layout::of(open, slide, theme);
            let picture = layout.backdrop(theme).scaled(scale.into());
            Drawn {
                basis,
                layout,
                picture,
            }
        });
        self.texture.paint(ui, picture, corner, CornerRadius::ZERO);

        let mut description = layout.description();
        if let Some((image, rect)) = &layout.image
            && self.images.size(&open.lesson, image, size.x).is_ok()
        {
            self.images.paint(ui, &open.lesson, image, on_screen(*rect));
            description = format!("{description}. {}", image.alt);
        }
        let said = ui.interact(screen, Id::unique("slide"), Sense::hover());
        said.widget_info(|| WidgetInfo::labeled(Part::Label, true, &description));
        ui.ctx()
            .accesskit_node_builder(said.id, |node| node.set_live(Live::Polite));
        layout.figure.map(|place| on_screen(place.rect))
    }
}
