//! The part of a link after its `#`: `LESSON/ANCHOR?embed&scene=RECIPE`. It is a stored format.

use std::fmt;
use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::course;
use super::error::Error;
use super::model::Lesson;
use super::saved::{BadScene, Saved};

#[derive(Debug, thiserror::Error)]
enum BadLink {
    #[error("this scene has too long a history for a link; export a PNG")]
    TooLong,
    #[error("cannot open this link: {0}. Was all of it copied?")]
    Damaged(BadScene),
}

/// What stands before the `#` when there is no site to name.
const NO_SITE: &str = "carom:";
/// Shells and browsers refuse addresses that are much longer.
const MAX_LENGTH: usize = 100_000;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Address {
    /// A lesson's id. With none, the address is that of the whole course.
    pub lesson: String,
    /// A figure or a heading.
    pub anchor: Option<String>,
    /// Whether the figure is to be shown with nothing round it.
    pub is_embedded: bool,
    /// A packed [`Saved`].
    scene: Option<String>,
}

impl Address {
    pub fn of_place(lesson: &str, anchor: Option<String>) -> Self {
        Self {
            lesson: lesson.into(),
            anchor,
            ..Self::default()
        }
    }

    pub fn of_scene(lesson: &str, saved: &Saved) -> Result<Self, Error> {
        let scene = saved
            .packed()
            .ok()
            .filter(|packed| packed.len() <= MAX_LENGTH);
        let scene = scene.ok_or_else(|| Error::new(BadLink::TooLong))?;
        Ok(Self {
            scene: Some(scene),
            ..Self::of_place(lesson, Some(saved.figure.clone()))
        })
    }

    /// `None` if the text is not a link.
    pub fn in_link(text: &str) -> Option<Self> {
        let text = text.trim();
        let has = |scheme: &&str| {
            text.get(..scheme.len())
                .is_some_and(|start| start.eq_ignore_ascii_case(scheme))
        };
        let (page, fragment) = text.split_once('#').unwrap_or((text, ""));
        let is_built_in = |id: &str| course::ids().any(|it| it == id);
        ["https://", "http://", NO_SITE]
            .iter()
            .any(has)
            .then(|| match Self::lesson_of_page(page) {
                Some(lesson)
                    if is_built_in(&lesson) || !is_built_in(&Self::parse(fragment).lesson) =>
                {
                    Self::on_page(&lesson, fragment)
                }
                _ => Self::parse(fragment),
            })
    }

    /// The lesson whose page has this address, which has no `#`. The front page has none.
    fn lesson_of_page(page: &str) -> Option<String> {
        let path = page.split('?').next()?;
        let name = path.rsplit('/').next()?.strip_suffix(".html")?;
        (name != "index").then(|| percent_decode_str(name).decode_utf8_lossy().into_owned())
    }

    /// On a lesson's own page, what follows the `#` need not name the lesson.
    pub fn on_page(lesson: &str, fragment: &str) -> Self {
        let place = fragment.split(['?', '&']).next().unwrap_or_default();
        match place.contains('/') {
            true => Self::parse(fragment),
            false => Self {
                lesson: lesson.into(),
                ..Self::parse(&format!("/{fragment}"))
            },
        }
    }

    /// The same address as one on the lesson's own page: its `#` and what follows, if anything does.
    pub fn within_page(&self) -> String {
        let within = Self {
            lesson: String::new(),
            ..self.clone()
        };
        match within.to_string().trim_start_matches('/') {
            "" => String::new(),
            fragment => format!("#{fragment}"),
        }
    }

    /// Options that it does not know are passed over, since sites add their own to links that are posted on them.
    pub fn parse(fragment: &str) -> Self {
        let plain = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let mut parts = fragment.split(['?', '&']);
        let place = parts.next().unwrap_or_default();
        let (lesson, anchor) = place.split_once('/').unwrap_or((place, ""));
        let mut address =
            Self::of_place(&plain(lesson), (!anchor.is_empty()).then(|| plain(anchor)));
        for option in parts {
            match option.split_once('=').unwrap_or((option, "")) {
                ("embed", _) => address.is_embedded = true,
                ("scene", packed) => address.scene = Some(plain(packed)),
                _ => {}
            }
        }
        address
    }

    /// The whole link, to the notebook at `site`.
    pub fn link(&self, site: Option<&str>) -> String {
        let site = site.map_or(NO_SITE, |site| site.split('#').next().unwrap_or_default());
        format!("{site}#{self}")
    }

    pub fn saved(&self) -> Result<Option<Saved>, Error> {
        let refusal = |problem| Error::new(BadLink::Damaged(problem));
        self.scene
            .as_deref()
            .map(|packed| Saved::unpacked(packed).map_err(refusal))
            .transpose()
    }

    /// Whether it asks for nothing in particular.
    pub fn is_whole_course(&self) -> bool {
        self.lesson.is_empty() && self.scene.is_none()
    }

    /// The figure that it names, if it does not name a heading or the whole lesson.
    pub fn figure_in(&self, lesson: &Lesson) -> Result<Option<usize>, Error> {
        let Some(anchor) = &self.anchor else {
            return Ok(None);
        };
        lesson
            .figure_index(anchor)
            .map(Some)
            .or_else(|error| lesson.has_anchor(anchor).then_some(None).ok_or(error))
    }

    /// The saved figure as a lesson by itself.
    pub fn lesson_of(&self, saved: Saved) -> Result<Lesson, Error> {
        let id: String = self
            .lesson
            .chars()
            .filter(|&c| c.is_alphanumeric() || "-_ .".contains(c))
            .take(64)
            .collect();
        saved.into_lesson(Path::new(&format!(
            "{}.link",
            if id.is_empty() { "lesson" } else { &id }
        )))
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", utf8_percent_encode(&self.lesson, ESCAPED))?;
        self.anchor
            .iter()
            .try_for_each(|anchor| write!(f, "/{}", utf8_percent_encode(anchor, ESCAPED)))?;
        let scene = self.scene.as_ref().map(|packed| format!("scene={packed}"));
        let options: Vec<String> = self
            .is_embedded
            .then(|| "embed".into())
            .into_iter()
            .chain(scene)
            .collect();
        if options.is_empty() {
            Ok(())
        } else {
            write!(f, "?{}", options.join("&"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_comes_back_from_a_link_as_it_went_in() {
        for name in ["euler", "a b/c?d&e#f%20", "πέντε", "\"><script>"] {
            let address = Address {
                is_embedded: true,
                ..Address::of_place(name, Some(name.into()))
            };
            let link = address.link(Some("https://example.org/maths/?x=1#old"));
            assert!(link.is_ascii() && !link.contains(['"', '<', ' ']), "{link}");
            assert_eq!(Address::in_link(&link), Some(address));
        }
        assert_eq!(
            Address::in_link("carom:#euler/step?from=mail"),
            Some(Address::of_place("euler", Some("step".into())))
        );
        assert_eq!(Address::in_link("lessons/euler.md#step"), None);
    }

    #[test]
    fn the_address_of_a_lessons_page_reads_like_a_link_to_the_site() {
        for (link, meant) in [
            ("euler.html#step", "euler/step"),
            ("euler.html?q=a.html", "euler"),
            ("euler.html#sweeps", "euler/sweeps"),
            ("my%20own.html#f?embed", "my%20own/f?embed"),
            ("euler.html#sweeps/gap", "sweeps/gap"),
            ("index.html#mine", "mine"),
            ("renamed.html#euler", "euler"),
        ] {
            let address = Address::in_link(&format!("https://example.org/a/{link}"));
            assert_eq!(address.unwrap().to_string(), meant);
        }
    }

    #[test]
    fn a_file_in_memory_opens_as_it_would_from_a_folder_but_reads_nothing_beside_it() {
        let png = Lesson::from_bytes("renamed", include_bytes!("../../tests/formats/scene-1.png"))
            .unwrap();
        assert_eq!(png.scene(0).unwrap().tick().seconds(), 1.0);
        let lesson = Lesson::from_bytes("a.md", b"# T\n\n![It](docs/screenshot.png)\n").unwrap();
        let image = lesson.images().next().unwrap();
        assert!(
            lesson
                .read_image(image)
                .is_err_and(|fault| fault.to_string().contains("did not come with"))
        );
    }
}
