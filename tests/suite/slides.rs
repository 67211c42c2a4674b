//! `carom slides`.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;

use crate::{carom, project};

/// The text of each XML part, and the name of every other.
fn package(lesson: &str) -> (i32, BTreeMap<String, String>) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.md"), lesson).unwrap();
    let status = carom(folder.path(), &["slides", "a.md", "-o", "a.pptx"]).status;
    let mut archive =
        zip::ZipArchive::new(fs::File::open(folder.path().join("a.pptx")).unwrap()).unwrap();
    let mut parts = BTreeMap::new();
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).unwrap();
        let name = part.name().unwrap().to_string();
        let mut text = String::new();
        if !name.ends_with(".png") {
            part.read_to_string(&mut text).unwrap();
            roxmltree::Document::parse(&text).unwrap();
        }
        parts.insert(name, text);
    }
    (status, parts)
}

fn springs() -> String {
    fs::read_to_string(project().join("tests/formats/hand-in-1/springs.md")).unwrap()
}

fn title(slide: &str) -> String {
    let slide = roxmltree::Document::parse(slide).unwrap();
    let is_title = |it: roxmltree::Node| {
        it.has_tag_name("ph") && it.attribute("type").is_some_and(|it| it.ends_with("itle"))
    };
    let shape = slide
        .descendants()
        .find(|it| it.has_tag_name("sp") && it.descendants().any(is_title));
    shape
        .unwrap()
        .descendants()
        .filter(|it| it.has_tag_name("t"))
        .filter_map(|it| it.text())
        .collect()
}

#[test]
fn a_deck_has_real_titles_described_pictures_and_the_prose_as_notes() {
    let (status, parts) = package(&springs());
    let slide = |number: usize| &parts[&format!("ppt/slides/slide{number}.xml")];
    assert_eq!(status, 0);
    assert!(parts["ppt/presentation.xml"].contains(r#"cx="12192000" cy="6858000""#));
    let titles: Vec<String> = (1..=5).map(|it| title(slide(it))).collect();
    assert_eq!(
        titles,
        [
            "Springs",
            "Springs: A weight on a spring",
            "Springs: Measure the stretch",
            "Springs: Hooke's law",
            "Letting go"
        ]
    );
    assert!(slide(2).contains(r#"descr="A weight on a spring, with the force on it.""#));
    assert!(
        parts["ppt/notesSlides/notesSlide2.xml"].contains("pulls back with a force of 2.00 N.")
    );
    assert!(slide(7).contains("move fastest?") && !slide(7).contains("energy"));
    assert!(slide(8).contains("all its energy is kinetic"));

    // PowerPoint refuses a deck in which one part names another that is not there.
    for (name, text) in parts.iter().filter(|(name, _)| name.ends_with(".rels")) {
        for target in roxmltree::Document::parse(text)
            .unwrap()
            .descendants()
            .filter_map(|it| it.attribute("Target"))
        {
            let target = target.trim_start_matches(['.', '/']);
            assert!(
                parts.keys().any(|it| it.ends_with(target)),
                "{name} names {target}"
            );
        }
    }
}

#[test]
fn a_short_list_is_a_slide_and_a_long_one_is_only_spoken() {
    let (_, parts) = package(&format!(
        "# T\n\n3. Momentum\n4. Energy\n\n## U\n\n{}",
        "- Again\n".repeat(9)
    ));
    assert!(parts["ppt/slides/slide2.xml"].contains("Energy"));
    assert!(
        parts["ppt/notesSlides/notesSlide3.xml"].contains("Again")
            && !parts.contains_key("ppt/slides/slide4.xml")
    );
}

#[test]
fn an_authors_text_stays_text_and_an_error_spoils_only_its_slide() {
    let (status, parts) = package(
        "# a \\<b> & \"c\" \u{1}\n\n]]> &lt;p:sp&gt;\n\n```figure f\noops(\n```\n\n## On\n",
    );
    assert_eq!(status, 2);
    assert!(title(&parts["ppt/slides/slide1.xml"]).starts_with("a <b> & \"c\""));
    assert!(parts["ppt/slides/slide2.xml"].contains("This has an error"));
    assert_eq!(title(&parts["ppt/slides/slide3.xml"]), "On");
}

#[test]
fn the_pdf_has_the_same_slides_and_maps_its_letters_to_unicode() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.md"), springs()).unwrap();
    assert_eq!(
        carom(folder.path(), &["slides", "a.md", "-o", "a.pdf"]).status,
        0
    );
    let pdf = fs::read(folder.path().join("a.pdf")).unwrap();
    let pdf = String::from_utf8_lossy(&pdf);
    let slides = package(&springs())
        .1
        .into_keys()
        .filter(|it| it.starts_with("ppt/slides/slide"));
    assert_eq!(
        pdf.matches("/MediaBox [0 0 960 540]").count(),
        slides.count()
    );
    assert!(pdf.contains("/ToUnicode"));

    let ran = carom(folder.path(), &["slides", "a.md", "-o", "a.ppt"]);
    assert!(
        ran.status == 2
            && ran.err.contains(".pdf or .pptx")
            && !folder.path().join("a.ppt").exists()
    );
}
