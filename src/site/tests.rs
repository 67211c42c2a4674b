//! A visit to the site with no browser: addresses are followed, forms are sent, and parts are written again.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::catalogue::{Catalogue, Entry};
use super::deeds::{Deed, obey};
use super::mathml::mathml;
use super::part::Part;
use super::parts::write;
use super::route::{Location, Route, Target, route};
use super::view::View;
use crate::figure::text::Markup;
use crate::lesson::{Address, Lesson, Saved, Selection, Words};
use crate::scene::Edit;
use crate::session::{Act, Host, Session};

const SPRINGS: &str = "# Springs\n\nIt is `= k` and [here](#p).\n\n```figure f\np = point(0, 0)\nk = slider(2, min: 1, max: 5)\n```\n\n\
                       ## Sums\n\n```question q\nask(\"Twice <b>k</b>?\")\nanswer(2 * k)\nhint(k, \"Double it.\")\n```\n";

struct Visit {
    session: Session,
    catalogue: Catalogue,
}

impl Visit {
    fn new() -> Self {
        let lessons = [
            ("1-springs.md", SPRINGS),
            ("2-my sums.md", "# Sums\n\n## Springs\n"),
        ];
        let lessons = lessons.map(|(file, text)| Arc::new(Lesson::parse(file, text).unwrap()));
        let entries = lessons
            .iter()
            .map(|it| Entry::of(it, BTreeMap::new()))
            .collect();
        Self {
            session: Session::new(Selection::these(lessons.into()), Host::default()),
            catalogue: Catalogue {
                title: "Term".into(),
                entries,
            },
        }
    }

    fn go(&mut self, url: &str, reading: Option<usize>) -> Route {
        let (page, fragment) = url.split_once('#').unwrap_or((url, ""));
        let location = Location {
            path: format!("/class/{page}"),
            fragment: fragment.into(),
            reading,
            stamp: String::new(),
        };
        route(&mut self.session, &self.catalogue, &location, |lesson| {
            vec![Vec::new(); lesson.figures.len()]
        })
    }

    fn show(&mut self, url: &str) -> Target {
        match self.go(url, None) {
            Route::Show(target) => target,
            Route::Leave(other) => panic!("{url} leads to {other}"),
        }
    }

    fn part(&self, part: Part) -> String {
        let view = View {
            session: &self.session,
            catalogue: &self.catalogue,
            is_front: false,
        };
        write(view, part).unwrap().into_string()
    }
}

#[test]
fn a_link_to_the_site_leads_to_the_lessons_own_page() {
    for (url, page) in [
        ("#springs", "./springs.html"),
        ("index.html#springs/f?from=mail", "./springs.html#f"),
        ("#my%20sums/springs", "./my%20sums.html#springs"),
        ("springs.html#my%20sums", "./my%20sums.html"),
        ("my%20sums#springs/sums", "./springs.html#sums"),
    ] {
        assert!(
            matches!(Visit::new().go(url, None), Route::Leave(it) if it == page),
            "{url}"
        );
    }
}

#[test]
fn a_name_on_a_lessons_page_is_its_own_anchor_first() {
    let mut visit = Visit::new();
    let target = visit.show("my%20sums.html#springs");
    assert_eq!(
        (&*target.title, target.anchor.as_deref()),
        ("Sums – Term", Some("springs"))
    );
    assert_eq!(
        visit.show("springs.html#Sums").anchor.as_deref(),
        Some("sums")
    );
    assert!(visit.show("").is_front && visit.part(Part::Notice).is_empty());
    assert!(!visit.show("springs.html#carom:main").is_front && visit.part(Part::Notice).is_empty());
}

#[test]
fn an_address_that_leads_nowhere_leaves_the_page_and_says_so() {
    let mut visit = Visit::new();
    assert!(visit.show("#sprongs").is_front);
    assert!(visit.part(Part::Notice).contains("did you mean `springs`"));
    assert_eq!(
        visit.show("springs.html#f?scene=1.cut").title,
        "Springs – Term"
    );
    assert!(visit.part(Part::Notice).contains("Was all of it copied?"));
}

#[test]
fn a_scene_opens_in_its_lesson_or_by_itself_if_that_has_changed() {
    let link = |text: &str| {
        let lesson = Lesson::parse("springs.md", text).unwrap();
        let mut scene = lesson.scene(0).unwrap();
        scene
            .apply(Edit::Set([("k".into(), 4.0.into())].into()))
            .unwrap();
        let address = Address::of_scene(
            "springs",
            &Saved::new(&lesson, 0, &scene, Default::default()),
        );
        format!("springs.html{}", address.unwrap().within_page())
    };
    let mut visit = Visit::new();
    visit.show(&link(SPRINGS));
    assert!(visit.part(Part::Line(1)).contains(">4.00<"));
    let alone = visit
        .show(&link(&SPRINGS.replace("max: 5", "max: 6")))
        .article
        .unwrap();
    assert!(
        alone.contains("data-figure=\"0\"") && !alone.contains("Sums</h2>"),
        "{alone}"
    );
    assert!(visit.show("#springs/f?embed").is_embedded);
}

#[test]
fn a_dropped_lesson_is_told_from_the_sites_own_by_its_index() {
    let mut visit = Visit::new();
    let mine = Lesson::from_bytes("springs.md", b"# Mine\n").unwrap();
    visit.session.open(Ok(Selection::lesson(mine.into())));
    assert!(
        visit
            .part(Part::Contents)
            .contains("href=\"./#springs\" data-reading=\"2\"")
    );
    assert!(matches!(visit.go("#springs", Some(2)), Route::Show(it) if it.title == "Mine – Term"));
    assert!(matches!(visit.go("#springs", Some(7)), Route::Show(_)));
    assert!(matches!(visit.go("#springs", None), Route::Leave(_)));
}

#[test]
fn lessons_that_are_read_late_take_their_places_and_leave_the_reader_where_they_are() {
    let mut visit = Visit::new();
    visit.show("springs.html");
    visit
        .session
        .act(0, Act::Edit(Edit::Set([("k".into(), 3.0.into())].into())));
    for (index, file) in [(0, "first.md"), (3, "last.md"), (2, "2-my sums.md")] {
        visit
            .session
            .insert(index, Lesson::parse(file, "# Late").unwrap().into());
    }
    let ids: Vec<_> = visit
        .session
        .readings()
        .iter()
        .map(|it| &it.lesson().id)
        .collect();
    assert_eq!(ids, ["first", "springs", "my sums", "last"]);
    assert!(visit.part(Part::Line(1)).contains(">3.00<"));
}

#[test]
fn a_form_is_judged_against_the_figure_as_it_stands() {
    let mut visit = Visit::new();
    visit.show("springs.html");
    let question = Part::Question(0);
    assert!(visit.part(question).contains("Twice &#60;b&#62;k"));
    visit
        .session
        .act(0, Act::Edit(Edit::Set([("k".into(), 3.0.into())].into())));
    obey(&mut visit.session, question, Deed::Check, "3");
    assert!(
        visit
            .part(question)
            .contains("<strong>Not quite.</strong> Double it.")
    );
    assert!(visit.part(Part::Contents).contains("0/1"));
    obey(&mut visit.session, question, Deed::Check, "6");
    assert!(
        visit.part(question).contains("Right.") && visit.part(Part::Contents).contains("✓ 1/1")
    );
}

#[test]
fn every_formula_of_the_course_is_mathml() {
    for lesson in Selection::find(None).unwrap().lessons {
        let open = crate::lesson::OpenLesson::new(Arc::clone(&lesson));
        for words in lesson.lines().flat_map(|line| open.line(line)) {
            if let Words::Maths { latex, markup, .. } = words.unwrap() {
                let html = mathml(&latex, markup);
                assert!(
                    html.contains("<math") && !html.contains("<svg") && !html.contains("#0102"),
                    "{latex}"
                );
            }
        }
    }
}

#[test]
fn maths_keeps_its_colours_and_numbers_and_its_text_stays_text() {
    let display = |latex| mathml(latex, Markup::DisplayMaths);
    assert!(display(r"\role{accent3}{a + \role{force}{b}}").contains("var(--accent3)"));
    assert!(display(r"\textcolor{#ff0000}{a}").contains("color:#FF0000"));
    assert!(display(r"a \tag{<2>}").contains("<span class=\"number\">(&#60;2&#62;)"));
    assert!(display(r"\begin{align} a &= b \tag{4} \end{align}").contains("<mtext>(4)</mtext>"));
    assert_eq!(display(r"a \qquad b").matches("<math").count(), 2);
    for latex in [
        r"\text{<script>}",
        r"\operatorname{<script>}",
        r"\operatorname*{\lt script}",
        r"\newcommand{\o}{\operatorname}\o{<script>}",
        r"\mathop{<script>}",
        r"\mathrm{<script>}",
        "<script>",
        r"\href{javascript:x}{y}",
    ] {
        let html = display(latex);
        assert!(
            !html.contains("<script") && !html.contains("href=\"java"),
            "{html}"
        );
    }
    // A browser cannot draw this one.
    assert!(display(r"\cancel{a}").contains("fill=\"currentColor\""));
}
