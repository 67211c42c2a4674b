use super::{Color, Role};

/// A set of colours for figures and pages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Theme {
    /// Dark ink on white.
    #[default]
    Light,
    /// Light ink on near black.
    Dark,
    /// Black and greys, for a printer or a photocopier.
    Print,
    /// Larger type and stronger colours, for the back of a lit room.
    Projector,
}

impl Theme {
    pub(crate) fn palette(self) -> &'static Palette {
        match self {
            Self::Light => &LIGHT,
            Self::Dark => &DARK,
            Self::Print => &PRINT,
            Self::Projector => &PROJECTOR,
        }
    }

    pub(crate) const ALL: [Self; 4] = [Self::Light, Self::Dark, Self::Print, Self::Projector];

    pub(crate) fn name(self) -> &'static str {
        ["light", "dark", "print", "projector"][self as usize]
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|theme| theme.name() == name)
    }

    pub(crate) fn surroundings(self) -> Surroundings {
        let colors = match self {
            Self::Dark => [0x15181e, 0x101217, 0x434a5a, 0x5c4a12],
            _ => [0xfbfaf7, 0xf1f0ec, 0xd3d7df, 0xffe58f],
        };
        let [page, sidebar, outline, highlight] = colors.map(Color::hex);
        Surroundings {
            page,
            sidebar,
            outline,
            highlight,
        }
    }

    /// How much larger text and lines are, beside the figure, than on the page.
    pub(crate) fn magnification(self) -> f64 {
        if self == Self::Projector { 1.4 } else { 1.0 }
    }
}

/// The colours of the page round a figure.
pub struct Surroundings {
    pub page: Color,
    pub sidebar: Color,
    /// The border of something that can be pressed.
    pub outline: Color,
    /// Behind the words that a search has found.
    pub highlight: Color,
}

#[derive(Debug)]
pub struct Palette {
    /// Behind a figure.
    pub paper: Color,
    /// Behind code.
    pub shade: Color,
    pub border: Color,
    pub grid: Color,
    pub axis: Color,
    /// The inside of a wall.
    pub solid: Color,
    /// What the colour of an opaque face is mixed with, where the light falls full on it.
    pub lit_surface: Color,
    pub shadow: Color,
    /// Yellow is too pale for text on white, so the ghost role has a second colour for areas and lines.
    ghost_tint: Color,
    roles: [Color; Role::NAMED.len()],
    /// Whether roles have to be told apart without colour.
    pub is_grey: bool,
}

impl Palette {
    /// The role's colour for text. It has a contrast of at least 4.5:1 with the paper.
    pub fn color(&self, role: Role) -> Color {
        self.roles[role as usize]
    }

    pub fn line(&self, role: Role) -> Color {
        if role == Role::Ghost {
            self.color(role).mix(self.ghost_tint, 0.55)
        } else {
            self.color(role)
        }
    }

    /// Without colour, each role's curves have a dash of their own: the lengths drawn and skipped.
    pub fn dash(&self, role: Role) -> Option<[f64; 2]> {
        let dash = match role {
            Role::Wrong | Role::Ghost => [0.1, 4.5],
            Role::Accent | Role::Normal => [16.0, 5.0],
            Role::Accent2 => [2.5, 5.0],
            Role::Accent3 | Role::Force => [10.0, 9.0],
            _ => return None,
        };
        self.is_grey.then_some(dash)
    }

    /// Without colour, a result's lines are heavier by so many points.
    pub fn extra_width(&self, role: Role) -> f64 {
        if self.is_grey && role == Role::Result {
            1.2
        } else {
            0.0
        }
    }

    /// The role's colour for areas.
    pub fn tint(&self, role: Role) -> Color {
        match role {
            Role::Wall => self.solid,
            Role::Ghost => self.ghost_tint.faded(0.22),
            Role::Ink | Role::Muted => self.color(role).faded(0.07),
            _ => self.color(role).faded(0.13),
        }
    }
}

/// `velocity`, `wrong` and `result` go from dark to light, so that they differ in grey, and to an eye
/// that takes red for green.
static LIGHT: Palette = Palette {
    is_grey: false,
    paper: Color::hex(0xffffff),
    shade: Color::hex(0xf9fafb),
    border: Color::hex(0xe1e4ea),
    grid: Color::hex(0xedeff3),
    axis: Color::hex(0xbfc5d0),
    solid: Color::hex(0xdfe3ea),
    lit_surface: Color::hex(0xffffff),
    shadow: Color([10, 14, 28, 22]),
    ghost_tint: Color::hex(0xeeb422),
    roles: [
        Color::hex(0x1f2430),
        Color::hex(0x646a78),
        Color::hex(0x5d6679),
        Color::hex(0x17753a),
        Color::hex(0x900a1e),
        Color::hex(0x0067a8),
        Color::hex(0x7d5700),
        Color::hex(0xb25000),
        Color::hex(0xa60c86),
        Color::hex(0x7a3ea3),
        Color::hex(0x00747a),
        Color::hex(0x4350c8),
    ],
};

static DARK: Palette = Palette {
    is_grey: false,
    paper: Color::hex(0x1b1f27),
    shade: Color::hex(0x181b22),
    border: Color::hex(0x323845),
    grid: Color::hex(0x262b35),
    axis: Color::hex(0x4c5465),
    solid: Color::hex(0x363d4c),
    lit_surface: Color::hex(0x949db1),
    shadow: Color([0, 0, 0, 72]),
    ghost_tint: Color::hex(0xe0b030),
    roles: [
        Color::hex(0xe7e9ee),
        Color::hex(0x9ba3b3),
        Color::hex(0xa3adc2),
        Color::hex(0x5ccb82),
        Color::hex(0xf0505a),
        Color::hex(0x5fb4f0),
        Color::hex(0xf0cc66),
        Color::hex(0xffab57),
        Color::hex(0xf078d8),
        Color::hex(0xc79bf2),
        Color::hex(0x4ccdd0),
        Color::hex(0x9aa5ff),
    ],
};

/// A photocopier keeps black and loses pale grey, so every line and word is near black, and only areas are grey.
static PRINT: Palette = Palette {
    is_grey: true,
    paper: Color::hex(0xffffff),
    shade: Color::hex(0xffffff),
    border: Color::hex(0x909090),
    grid: Color::hex(0xd4d4d4),
    axis: Color::hex(0x707070),
    solid: Color::hex(0xd0d0d0),
    lit_surface: Color::hex(0xffffff),
    shadow: Color([0, 0, 0, 30]),
    ghost_tint: Color::hex(0x404040),
    roles: {
        let mut roles = [Color::hex(0x000000); Role::NAMED.len()];
        (roles[Role::Muted as usize], roles[Role::Wall as usize]) =
            (Color::hex(0x303030), Color::hex(0x202020));
        roles
    },
};

static PROJECTOR: Palette = Palette {
    is_grey: false,
    paper: Color::hex(0xffffff),
    shade: Color::hex(0xf2f4f7),
    border: Color::hex(0xb4bac6),
    grid: Color::hex(0xd9dde5),
    axis: Color::hex(0x7d8596),
    solid: Color::hex(0xc5cbd7),
    lit_surface: Color::hex(0xffffff),
    shadow: Color([10, 14, 28, 34]),
    ghost_tint: Color::hex(0xdd9a00),
    roles: [
        Color::hex(0x000000),
        Color::hex(0x3c414d),
        Color::hex(0x363e50),
        Color::hex(0x006424),
        Color::hex(0x780010),
        Color::hex(0x004fa0),
        Color::hex(0x664500),
        Color::hex(0xa85200),
        Color::hex(0x9a0080),
        Color::hex(0x63209a),
        Color::hex(0x005f66),
        Color::hex(0x2431b8),
    ],
};

#[cfg(test)]
mod tests {
    use super::*;

    /// CIE L*a*b* under D65, from linear sRGB.
    fn lab(rgb: [f64; 3]) -> glam::DVec3 {
        let rows = [
            [0.4339, 0.3762, 0.1899],
            [0.2126, 0.7152, 0.0722],
            [0.0178, 0.1095, 0.8728],
        ];
        let [x, y, z] = rows.map(|row| libm::cbrt(glam::DVec3::from(row).dot(rgb.into()).max(0.0)));
        glam::dvec3(116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z))
    }

    /// The matrices are from Machado, Oliveira and Fernandes, "A Physiologically-based Model for
    /// Simulation of Color Vision Deficiency", 2009, at full severity.
    #[test]
    fn result_wrong_and_velocity_differ_in_grey_and_without_red_or_green() {
        let grey = [[0.2126, 0.7152, 0.0722]; 3];
        let protanopia = [
            [0.152, 1.053, -0.205],
            [0.115, 0.786, 0.099],
            [-0.004, -0.048, 1.052],
        ];
        let deuteranopia = [
            [0.367, 0.861, -0.228],
            [0.280, 0.673, 0.047],
            [-0.012, 0.043, 0.969],
        ];
        for theme in [Theme::Light, Theme::Dark, Theme::Projector] {
            for (eye, least) in [(grey, 7.0), (protanopia, 18.0), (deuteranopia, 18.0)] {
                let [result, wrong, velocity] =
                    [Role::Result, Role::Wrong, Role::Velocity].map(|role| {
                        let Color([red, green, blue, _]) = theme.palette().color(role);
                        let linear = [red, green, blue]
                            .map(|it| libm::pow((f64::from(it) / 255.0 + 0.055) / 1.055, 2.4));
                        lab(eye.map(|row| glam::DVec3::from(row).dot(linear.into())))
                    });
                for (a, b) in [(result, wrong), (wrong, velocity), (velocity, result)] {
                    assert!(a.distance(b) > least, "{theme:?}: {a} and {b}");
                }
            }
        }
    }

    #[test]
    fn every_role_is_readable_on_paper_and_behind_code() {
        for palette in Theme::ALL.map(Theme::palette) {
            for (index, (name, role)) in Role::NAMED.into_iter().enumerate() {
                assert_eq!(role as usize, index);
                for background in [palette.paper, palette.shade] {
                    let contrast = palette.color(role).contrast(background);
                    assert!(contrast >= 4.5, "{name} has a contrast of {contrast}");
                }
            }
        }
    }
}
