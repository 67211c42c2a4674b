//! What stands on a slide, in DrawingML.

use kurbo::{Rect, Size};
use maud::{Markup, PreEscaped, html};

use crate::export::slides::text_box::{Anchor, Paragraph, TextBox};
use crate::figure::text::Face;
use crate::figure::{Color, Role, Theme};
use crate::render::escaped;

/// A page of notes is upright, with the slide over the words.
pub const NOTES_PAGE: Size = Size::new(720.0, 960.0);
const NOTES_SLIDE: Rect = Rect::new(72.0, 72.0, 648.0, 396.0);
const NOTES_WORDS: Rect = Rect::new(72.0, 430.0, 648.0, 890.0);
const NUMBER: Rect = Rect::new(1150.0, 690.0, 1232.0, 714.0);

/// A place that a slide's layout keeps, by which a program knows what a shape is for.
#[derive(Clone, Copy)]
pub enum Holder {
    Title,
    Number,
    SlideImage,
    Notes,
}

impl Holder {
    fn xml(self) -> Markup {
        match self {
            Self::Title => html! { p:ph type="title" {} },
            Self::Number => html! { p:ph type="sldNum" idx="4" {} },
            Self::SlideImage => html! { p:ph type="sldImg" idx="2" {} },
            Self::Notes => html! { p:ph type="body" idx="3" {} },
        }
    }
}

/// A length in English Metric Units, of which an inch has 914,400 and so a slide's point 9525.
pub fn emu(points: f64) -> i64 {
    (points * 9525.0).round() as i64
}

/// A font size in hundredths of a printer's point, which is 4/3 of a slide's.
pub fn font_size(points: f64) -> i64 {
    (points * 75.0).round().max(100.0) as i64
}

pub fn rgb(color: Color) -> Markup {
    html! { a:srgbClr val=(color.css()[1..].to_uppercase()) {} }
}

/// The outermost element of a part, which declares the prefixes.
pub fn root(name: &str, inside: Markup) -> Markup {
    const SCHEMAS: &str = "http://schemas.openxmlformats.org";
    PreEscaped(format!(
        "<{name} xmlns:a=\"{SCHEMAS}/drawingml/2006/main\" xmlns:p=\"{SCHEMAS}/presentationml/2006/main\" \
         xmlns:r=\"{SCHEMAS}/officeDocument/2006/relationships\">{}</{name}>",
        inside.0
    ))
}

/// With what XML cannot hold left out.
pub fn safe(text: &str) -> Markup {
    PreEscaped(escaped(text))
}

fn placed(rect: Rect) -> Markup {
    html! {
        a:xfrm {
            a:off x=(emu(rect.x0)) y=(emu(rect.y0)) {}
            a:ext cx=(emu(rect.width())) cy=(emu(rect.height())) {}
        }
        a:prstGeom prst="rect" { a:avLst {} }
    }
}

/// In the order in which a screen reader meets them.
pub struct Shapes<'a> {
    theme: Theme,
    language: &'a str,
    all: Vec<Markup>,
}

impl<'a> Shapes<'a> {
    pub fn new(theme: Theme, language: Option<&'a str>) -> Self {
        Self {
            theme,
            language: language.unwrap_or("en-GB"),
            all: Vec::new(),
        }
    }

    /// The group that holds them has the id 1.
    fn next_id(&self) -> usize {
        self.all.len() + 2
    }

    fn add(&mut self, name: &str, holder: Option<Holder>, form: Markup, words: Option<Markup>) {
        let is_text_box = holder.is_none() && words.is_some();
        self.all.push(html! {
            p:sp {
                p:nvSpPr {
                    p:cNvPr id=(self.next_id()) name=(name) {}
                    p:cNvSpPr txBox=[is_text_box.then_some("1")] {}
                    p:nvPr { @if let Some(holder) = holder { (holder.xml()) } }
                }
                p:spPr { (form) }
                @if let Some(words) = words { p:txBody { (words) } }
            }
        });
    }

    /// Ink is the theme's own colour for text, so that it follows another design.
    fn letters(&self, paragraph: &Paragraph) -> Markup {
        html! {
            a:rPr lang=(self.language) sz=(font_size(paragraph.size)) b=(u8::from(paragraph.face == Face::Bold)) {
                @if paragraph.role != Role::Ink { a:solidFill { (rgb(self.theme.palette().color(paragraph.role))) } }
            }
        }
    }

    fn frame(anchor: Anchor) -> Markup {
        let anchor = match anchor {
            Anchor::Top => "t",
            Anchor::Middle => "ctr",
            Anchor::Bottom => "b",
        };
        html! { a:bodyPr wrap="square" lIns="0" tIns="0" rIns="0" bIns="0" anchor=(anchor) { a:normAutofit {} } }
    }

    pub fn text(&mut self, words: &TextBox, holder: Option<Holder>) {
        let body = html! {
            (Self::frame(words.anchor))
            @for (index, paragraph) in words.paragraphs.iter().enumerate() {
                a:p {
                    @if index > 0 { a:pPr { a:spcBef { a:spcPts val=(font_size(paragraph.gap * paragraph.size)) {} } } }
                    a:r { (self.letters(paragraph)) a:t { (safe(&paragraph.read_out())) } }
                }
            }
        };
        let name = if holder.is_some() { "Title" } else { "Text" };
        self.add(name, holder, placed(words.rect), Some(body));
    }

    pub fn bar(&mut self, rect: Rect, role: Role) {
        let color = self.theme.palette().color(role);
        self.add(
            "Bar",
            None,
            html! { (placed(rect)) a:solidFill { (rgb(color)) } },
            None,
        );
    }

    pub fn slide_number(&mut self, number: usize) {
        let body = html! {
            (Self::frame(Anchor::Middle))
            a:p {
                a:pPr algn="r" {}
                a:fld id="{0C0A4C0D-0000-4000-8000-000000000001}" type="slidenum" {
                    (self.letters(&Paragraph::new("", 15.0, Role::Muted)))
                    a:t { (number) }
                }
            }
        };
        self.add(
            "Slide number",
            Some(Holder::Number),
            placed(NUMBER),
            Some(body),
        );
    }

    /// `link` counts from 1 among the slide's.
    pub fn picture(&mut self, rect: Rect, alt: &str, link: usize) {
        self.all.push(html! {
            p:pic {
                p:nvPicPr {
                    p:cNvPr id=(self.next_id()) name="Picture" descr=(safe(alt)) {}
                    p:cNvPicPr { a:picLocks noChangeAspect="1" {} }
                    p:nvPr {}
                }
                p:blipFill { a:blip r:embed={ "rId" (link) } {} a:stretch { a:fillRect {} } }
                p:spPr { (placed(rect)) }
            }
        });
    }

    /// All that is on a page of notes.
    pub fn notes(&mut self, lines: &[String]) {
        let body = html! {
            a:bodyPr {}
            @for line in lines { a:p { a:r { a:rPr lang=(self.language) {} a:t { (safe(line)) } } } }
            @if lines.is_empty() { a:p {} }
        };
        self.add("Slide", Some(Holder::SlideImage), placed(NOTES_SLIDE), None);
        self.add(
            "Notes",
            Some(Holder::Notes),
            placed(NOTES_WORDS),
            Some(body),
        );
    }

    pub fn tree(self) -> Markup {
        self.tree_in(None, html! {})
    }

    /// The same, for a layout that has a name or a master that has a background.
    pub fn tree_in(self, name: Option<&str>, background: Markup) -> Markup {
        html! {
            p:cSld name=[name] {
                (background)
                p:spTree {
                    p:nvGrpSpPr { p:cNvPr id="1" name="" {} p:cNvGrpSpPr {} p:nvPr {} }
                    p:grpSpPr {}
                    @for shape in self.all { (shape) }
                }
            }
        }
    }
}
