//! The page's fonts and colours.

use std::sync::Arc;

use egui::epaint::text::VariationCoords;
use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, FontTweak,
    Stroke, TextStyle,
};

use crate::figure::text::OwnFont;
use crate::figure::{Color, Palette, Role, Theme, text};
use crate::session::{Preferences, Session};

pub const BODY_SIZE: f32 = 16.0;
pub const CONTROL_SIZE: f32 = 13.5;
pub const CARD_RADIUS: u8 = 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Font {
    Regular,
    Medium,
    Bold,
    Italic,
    BoldItalic,
    Mono,
}

impl Font {
    const ALL: [Self; 6] = [
        Self::Regular,
        Self::Medium,
        Self::Bold,
        Self::Italic,
        Self::BoldItalic,
        Self::Mono,
    ];

    fn family(self) -> FontFamily {
        match self {
            Self::Regular => FontFamily::Proportional,
            Self::Mono => FontFamily::Monospace,
            Self::Medium => FontFamily::Name("medium".into()),
            Self::Bold => FontFamily::Name("bold".into()),
            Self::Italic => FontFamily::Name("italic".into()),
            Self::BoldItalic => FontFamily::Name("bold italic".into()),
        }
    }

    fn data(self, file: &'static [u8]) -> FontData {
        let (weight, slant) = match self {
            Self::Regular | Self::Mono => (400.0, 0.0),
            Self::Medium => (520.0, 0.0),
            Self::Bold => (680.0, 0.0),
            Self::Italic => (400.0, -10.0),
            Self::BoldItalic => (680.0, -10.0),
        };
        let coords = VariationCoords::new([(b"wght", weight), (b"slnt", slant)]);
        // Figures are not hinted, and the page should match them.
        FontData::from_static(file).tweak(FontTweak {
            coords,
            hinting: Some(false),
            ..FontTweak::default()
        })
    }

    pub fn sized(self, size: f32) -> FontId {
        FontId::new(size, self.family())
    }
}

/// The colours of the page, which follow egui's choice of light or dark.
#[derive(Clone, Copy)]
pub struct Look {
    pub theme: Theme,
    pub palette: &'static Palette,
    pub page: Color32,
    pub sidebar: Color32,
    pub paper: Color32,
    pub border: Color32,
    /// The border of something that can be pressed.
    pub outline: Color32,
    pub ink: Color32,
    pub muted: Color32,
    pub focus: Color32,
}

impl Look {
    pub fn of(context: &Context) -> Self {
        Self::new(if context.theme() == egui::Theme::Dark {
            Theme::Dark
        } else {
            Theme::Light
        })
    }

    pub fn new(theme: Theme) -> Self {
        let palette = theme.palette();
        let surroundings = theme.surroundings();
        Self {
            theme,
            palette,
            page: color(surroundings.page),
            sidebar: color(surroundings.sidebar),
            paper: color(palette.paper),
            border: color(palette.border),
            outline: color(surroundings.outline),
            ink: color(palette.color(Role::Ink)),
            muted: color(palette.color(Role::Muted)),
            focus: color(palette.color(Role::Normal)),
        }
    }

    pub fn role(&self, role: Role) -> Color32 {
        color(self.palette.color(role))
    }

    /// Behind the words that a search has found.
    pub fn highlight(&self) -> Color32 {
        color(self.theme.surroundings().highlight)
    }

    /// A rounded sheet of paper.
    pub fn card(&self) -> egui::Frame {
        egui::Frame::new()
            .fill(self.paper)
            .stroke(Stroke::new(1.0, self.border))
            .corner_radius(CARD_RADIUS)
    }
}

pub fn color(Color([r, g, b, a]): Color) -> Color32 {
    Color32::from_rgba_unmultiplied(r, g, b, a)
}

fn definitions(own: &[OwnFont]) -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    let mut add = |name: String, data: FontData| {
        fonts.font_data.insert(name.clone(), Arc::new(data));
        name
    };
    let symbols = add("symbols".into(), FontData::from_static(text::symbols()));
    let mut families = Vec::new();
    for font in Font::ALL {
        let name = |font: Font| font.family().to_string();
        let embedded = match font {
            Font::Mono => FontData::from_static(text::MONO),
            _ => font.data(text::SANS),
        };
        let mut fallbacks = vec![
            add(name(font), embedded),
            name(Font::Regular),
            symbols.clone(),
            name(Font::Mono),
        ];
        for (index, file) in own.iter().enumerate() {
            fallbacks.push(add(
                format!("{} {index}", name(font)),
                font.data(file.bytes()),
            ));
        }
        families.push((font.family(), fallbacks));
    }
    fonts.families.extend(families);
    fonts
}

/// Adds the lessons' own fonts from the next frame on. The current lesson's come first, and the others are for the contents.
pub fn follow_fonts(context: &Context, session: &Session) {
    let mut wanted: Vec<OwnFont> = Vec::new();
    for reading in [session.reading()].into_iter().chain(session.readings()) {
        for font in &reading.lesson().fonts.usable.files {
            if !wanted.contains(font) {
                wanted.push(*font);
            }
        }
    }
    let key = egui::Id::unique("the lessons' own fonts");
    if context
        .data(|data| data.get_temp::<Vec<OwnFont>>(key))
        .unwrap_or_default()
        != wanted
    {
        context.set_fonts(definitions(&wanted));
        context.data_mut(|data| data.insert_temp(key, wanted));
        context.request_repaint();
    }
}

/// Call this before the first frame.
pub fn install(context: &Context) {
    context.set_fonts(definitions(&[]));
    context.options_mut(|options| options.fallback_theme = egui::Theme::Light);
    for (mode, theme) in [
        (egui::Theme::Light, Theme::Light),
        (egui::Theme::Dark, Theme::Dark),
    ] {
        context.style_mut_of(mode, |style| restyle(style, &Look::new(theme)));
    }
}

pub fn apply(context: &Context, preferences: Preferences) {
    context.set_zoom_factor(preferences.zoom);
    apply_style(context, preferences);
}

/// All but the zoom.
pub fn apply_style(
    context: &Context,
    Preferences {
        dark,
        reduced_motion,
        ..
    }: Preferences,
) {
    context.set_theme(dark.map_or(egui::ThemePreference::System, |is_dark| {
        egui::Theme::from_dark_mode(is_dark).into()
    }));
    context.all_styles_mut(|style| {
        style.animation_time = if reduced_motion { 0.0 } else { 0.1 };
        style.visuals.text_cursor.blink = !reduced_motion;
    });
}

fn restyle(style: &mut egui::Style, look: &Look) {
    style
        .text_styles
        .insert(TextStyle::Body, Font::Regular.sized(CONTROL_SIZE));
    style
        .text_styles
        .insert(TextStyle::Button, Font::Regular.sized(CONTROL_SIZE));
    style.spacing.item_spacing = egui::vec2(8.0, 0.0);
    style.spacing.scroll.floating_width = 4.0;
    style.spacing.scroll.dormant_handle_opacity = 0.25;
    style.spacing.scroll.fade.strength = 0.0;
    let visuals = &mut style.visuals;
    (
        visuals.panel_fill,
        visuals.window_fill,
        visuals.extreme_bg_color,
    ) = (look.page, look.paper, look.paper);
    visuals.window_stroke = Stroke::new(1.0, look.border);
    visuals.selection.bg_fill = look.focus.gamma_multiply(0.25);
    visuals.selection.stroke = Stroke::new(1.5, look.ink);
    let widgets = &mut visuals.widgets;
    for state in [
        &mut widgets.noninteractive,
        &mut widgets.inactive,
        &mut widgets.hovered,
        &mut widgets.active,
    ] {
        state.fg_stroke.color = look.ink;
        state.bg_stroke = Stroke::new(1.0, look.outline);
        state.corner_radius = CornerRadius::same(6);
        state.expansion = 0.0;
    }
    widgets.noninteractive.bg_stroke.color = look.border;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_in_every_role_are_readable_on_the_page() {
        for theme in [Theme::Light, Theme::Dark] {
            let look = Look::new(theme);
            for (name, role) in Role::NAMED {
                for background in [look.page, look.sidebar] {
                    let contrast = look
                        .palette
                        .color(role)
                        .contrast(Color(background.to_array()));
                    assert!(
                        contrast >= 4.5,
                        "{name} in {theme:?} has a contrast of {contrast}"
                    );
                }
            }
        }
    }
}
