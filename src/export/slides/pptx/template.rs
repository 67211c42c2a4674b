//! The parts that every deck has: its theme, its masters, its two layouts and the list of its slides.

use maud::{Markup, html};

use super::package::{Kind, Link, Package};
use super::shapes::{Holder, NOTES_PAGE, Shapes, emu, font_size, rgb, root, safe};
use crate::export::slides::layout::{BAR, BAR_ROLE, LONE_TITLE, SIZE, TITLE, TITLE_SIZE};
use crate::export::slides::text_box::{Anchor, Paragraph, TextBox};
use crate::figure::{Role, Theme};
use crate::lesson::Error;

/// The standard has the ids of masters and layouts start here, and those of slides at 256.
const MASTER_ID: u32 = 1 << 31;
const FIRST_SLIDE_ID: usize = 256;
/// Every system has it or its double, and it is no wider than the font that the words were fitted in.
const FONT: &str = "Arial";

pub fn layout_number(is_heading: bool) -> usize {
    if is_heading { 1 } else { 2 }
}

pub fn add(package: &mut Package, theme: Theme) -> Result<(), Error> {
    package.add(Kind::Theme, 1, office_theme(theme), &[])?;
    // Notes are printed, whatever the slides look like.
    package.add(Kind::Theme, 2, office_theme(Theme::Light), &[])?;

    let links = [
        Link::to(Kind::Layout, 1),
        Link::to(Kind::Layout, 2),
        Link::to(Kind::Theme, 1),
    ];
    package.add(Kind::Master, 1, master(theme), &links)?;
    for (is_heading, name) in [(true, "Section Header"), (false, "Title Only")] {
        let layout = root(
            "p:sldLayout",
            holders(theme, is_heading).tree_in(Some(name), html! {}),
        );
        package.add(
            Kind::Layout,
            layout_number(is_heading),
            layout,
            &[Link::to(Kind::Master, 1)],
        )?;
    }

    let mut page = Shapes::new(Theme::Light, None);
    page.notes(&[]);
    let notes = root("p:notesMaster", html! { (page.tree()) (color_map()) });
    package.add(Kind::NotesMaster, 1, notes, &[Link::to(Kind::Theme, 2)])
}

pub fn add_presentation(package: &mut Package, slides: usize, title: &str) -> Result<(), Error> {
    let mut links = vec![
        Link::to(Kind::Master, 1),
        Link::to(Kind::NotesMaster, 1),
        Link::to(Kind::Theme, 1),
    ];
    let first_link = links.len() + 1;
    links.extend((1..=slides).map(|number| Link::to(Kind::Slide, number)));
    let lists = html! {
        p:sldMasterIdLst { p:sldMasterId id=(MASTER_ID) r:id="rId1" {} }
        p:notesMasterIdLst { p:notesMasterId r:id="rId2" {} }
        p:sldIdLst {
            @for index in 0..slides { p:sldId id=(FIRST_SLIDE_ID + index) r:id={ "rId" (first_link + index) } {} }
        }
        p:sldSz cx=(emu(SIZE.width)) cy=(emu(SIZE.height)) {}
        p:notesSz cx=(emu(NOTES_PAGE.width)) cy=(emu(NOTES_PAGE.height)) {}
    };
    package.add(Kind::Presentation, 1, root("p:presentation", lists), &links)?;

    let properties = html! {
        cp:coreProperties xmlns:cp="http://schemas.openxmlformats.org/package/2006/metadata/core-properties"
            xmlns:dc="http://purl.org/dc/elements/1.1/" { dc:title { (safe(title)) } }
    };
    package.add(Kind::Properties, 1, properties, &[])
}

/// The places that a layout keeps.
fn holders(theme: Theme, is_heading: bool) -> Shapes<'static> {
    let title = Paragraph::new("Title", TITLE_SIZE, Role::Ink).bold();
    let mut shapes = Shapes::new(theme, None);
    if is_heading {
        shapes.text(
            &TextBox::of(LONE_TITLE, Anchor::Bottom, title),
            Some(Holder::Title),
        );
        shapes.bar(BAR, BAR_ROLE);
    } else {
        shapes.text(
            &TextBox::of(TITLE, Anchor::Middle, title),
            Some(Holder::Title),
        );
    }
    shapes.slide_number(1);
    shapes
}

fn color_map() -> Markup {
    html! {
        p:clrMap bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2" accent1="accent1" accent2="accent2" accent3="accent3"
            accent4="accent4" accent5="accent5" accent6="accent6" hlink="hlink" folHlink="folHlink" {}
    }
}

fn master(theme: Theme) -> Markup {
    let background =
        html! { p:bg { p:bgPr { a:solidFill { a:schemeClr val="bg1" {} } a:effectLst {} } } };
    let inside = html! {
        (holders(theme, false).tree_in(None, background))
        (color_map())
        p:sldLayoutIdLst {
            p:sldLayoutId id=(MASTER_ID + 1) r:id="rId1" {}
            p:sldLayoutId id=(MASTER_ID + 2) r:id="rId2" {}
        }
        p:txStyles {
            p:titleStyle {
                a:lvl1pPr algn="l" {
                    a:defRPr sz=(font_size(TITLE_SIZE)) b="1" {
                        a:solidFill { a:schemeClr val="tx1" {} }
                        a:latin typeface="+mj-lt" {}
                    }
                }
            }
            p:bodyStyle {}
            p:otherStyle {}
        }
    };
    root("p:sldMaster", inside)
}

/// The figures' own colours are on offer for whatever a teacher adds.
fn office_theme(theme: Theme) -> Markup {
    let palette = theme.palette();
    let role = |role| rgb(palette.color(role));
    let fonts = html! { a:latin typeface=(FONT) {} a:ea typeface="" {} a:cs typeface="" {} };
    let fill = html! { a:solidFill { a:schemeClr val="phClr" {} } };
    let elements = html! {
        a:themeElements {
            a:clrScheme name="carom" {
                a:dk1 { (role(Role::Ink)) } a:lt1 { (rgb(palette.paper)) }
                a:dk2 { (role(Role::Muted)) } a:lt2 { (rgb(palette.shade)) }
                a:accent1 { (role(Role::Normal)) } a:accent2 { (role(Role::Result)) } a:accent3 { (role(Role::Force)) }
                a:accent4 { (role(Role::Velocity)) } a:accent5 { (role(Role::Accent)) } a:accent6 { (role(Role::Accent2)) }
                a:hlink { (role(Role::Normal)) } a:folHlink { (role(Role::Accent)) }
            }
            a:fontScheme name="carom" { a:majorFont { (fonts) } a:minorFont { (fonts) } }
            // The standard asks for three of each.
            a:fmtScheme name="carom" {
                a:fillStyleLst { @for _ in 0..3 { (fill) } }
                a:lnStyleLst { @for _ in 0..3 { a:ln w=(emu(1.0)) { (fill) } } }
                a:effectStyleLst { @for _ in 0..3 { a:effectStyle { a:effectLst {} } } }
                a:bgFillStyleLst { @for _ in 0..3 { (fill) } }
            }
        }
    };
    root("a:theme", elements)
}
