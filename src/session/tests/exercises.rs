//! A student at an exercise.

use super::*;

const HALF: &str = include_str!("../../../tests/formats/lessons-1/exercise.md");
const SUM: &str = "middle(a, b) = a + b";
const RIGHT: &str = "middle(a, b) = a + (b - a) / 2";

impl Visit {
    fn exercise(&mut self, what: Try<'_>) {
        self.session.work(self.figure, what);
    }

    fn sheet(&self) -> &Sheet {
        self.session.reading().sheet(self.figure).unwrap()
    }

    fn entry(&self) -> Entry {
        self.session
            .progress
            .workbook
            .entry(self.document().lesson(), self.figure)
    }
}

#[test]
fn a_student_fails_sees_the_case_drags_it_mends_the_code_and_passes() {
    let mut visit = Visit::on_file(HALF);
    visit.exercise(Try::Type(SUM));
    assert_eq!(visit.value("yours(a, b)"), "(0, 1)");

    visit.exercise(Try::Test);
    let failure = visit
        .sheet()
        .verdict
        .clone()
        .unwrap()
        .unwrap()
        .failure
        .unwrap();
    assert_eq!(failure.mistake.unwrap().name, "sum");
    assert_eq!(
        visit.value("[a, b]"),
        crate::script::Value::list(failure.case.inputs).to_string()
    );
    visit.drag_handle("a", DVec3::new(4.0, 2.0, 0.0));
    let dragged = visit.value("[a, b]");
    assert_eq!(visit.value("yours(a, b) == a + b"), "true");

    // While the code is unfinished, the figure goes on with the last that ran.
    visit.exercise(Try::Type("middle(a, b) = a + "));
    visit.exercise(Try::Test);
    assert!(visit.sheet().error().is_some() && visit.sheet().is_stale);
    assert_eq!(visit.value("yours(a, b) == a + b"), "true");

    visit.exercise(Try::Type(RIGHT));
    assert_eq!((visit.value("[a, b]"), visit.done()), (dragged, 0));
    // An undo under the figure takes back the drag, and not the code.
    visit.act(Act::Go(Way::Undo));
    assert_eq!(visit.value("yours((0, 0), (2, 2))"), "(1, 1)");
    visit.exercise(Try::Test);
    assert_eq!((visit.done(), visit.again().done()), (1, 1));
    assert_eq!(
        (visit.read("a.md"), visit.work()),
        (HALF.into(), (false, 0))
    );
}

#[test]
fn code_that_never_ends_somewhere_does_not_stop_a_drag_there() {
    let mut visit = Visit::on_file(HALF);
    visit.exercise(Try::Type(
        "middle(a, b) = {\nwhile a.x > 3 { }\n(a + b) / 2\n}",
    ));
    assert!(visit.sheet().error().is_none());
    visit.drag_handle("a", DVec3::new(4.0, 2.0, 0.0));
    assert_eq!(visit.value("[a.x > 3, yours(a, b)]"), "[true, undefined]");
    assert!(visit.sheet().error().unwrap().message().contains("loop"));
    visit.act(Act::Reset);
    visit.exercise(Try::Test);
    assert_eq!(visit.value("a.x > 3"), "true");
    assert!(visit.sheet().error().is_some());
}

#[test]
fn code_outlasts_a_restart_a_new_lesson_starting_again_and_its_own_exercise() {
    let mut visit = Visit::on_file(format!("{HALF}{POINT}"));
    visit.exercise(Try::Type(SUM));
    visit.exercise(Try::NextHint);
    assert_eq!(
        (&*visit.again().sheet().code, visit.again().entry().hints),
        (SUM, 1)
    );
    assert_eq!(visit.again().value("yours(a, b)"), "(0, 1)");

    visit.session.act(1, Act::Type("q = point(1, 1)"));
    assert_eq!(visit.value("yours(a, b)"), "(0, 1)");
    visit.save_outside(&format!(
        "{}{POINT}",
        HALF.replace("return a\n", "return b\n")
            .replace("(2, 1)", "(2, 2)")
    ));
    assert_eq!(
        (&*visit.sheet().code, &*visit.value("yours(a, b)")),
        (SUM, "(0, 2)")
    );

    visit.exercise(Try::StartAgain);
    assert_eq!(visit.value("yours(a, b)"), "(2, 2)");
    visit.exercise(Try::Type(RIGHT));
    visit.exercise(Try::BringBack);
    assert_eq!(visit.sheet().code, SUM);
    // An undo in the editor is only more typing, and what was brought back is still kept.
    visit.exercise(Try::Type(RIGHT));
    let mut later = visit.again();
    for expected in [SUM, RIGHT, SUM] {
        later.exercise(Try::BringBack);
        assert_eq!(later.sheet().code, expected);
    }

    visit.save_outside(&HALF.replace("exercise middle", "exercise halfway"));
    let later = visit.again();
    let strays = later
        .session
        .progress
        .workbook
        .strays(later.document().lesson());
    assert_eq!(
        strays.iter().map(|it| it.code).collect::<Vec<_>>(),
        [SUM, RIGHT]
    );
}

#[test]
fn the_line_that_cannot_be_worked_out_is_known_and_no_name_of_the_students_clashes() {
    let mut visit = Visit::on_file(HALF);
    let code = "inputs = 2\nyours = 0\nexpected(a) = a\nmiddle(a, b) = {\nhalf = 1 / yours\n(a + b) * half\n}";
    visit.exercise(Try::Type(code));
    let span = visit.sheet().no_number.as_ref().unwrap().span;
    assert_eq!(&code[span.start..span.end], "1 / yours");
    visit.exercise(Try::Type(&code.replace("/ yours", "/ inputs")));
    assert_eq!(visit.value("yours(a, b)"), "(0, 0.5)");
}

#[test]
fn two_windows_lose_nothing_of_each_others() {
    let mut first = Visit::on_file(HALF);
    let mut second = first.again();
    first.exercise(Try::Type(RIGHT));
    first.exercise(Try::Test);
    let mut idle = second.again();
    second.exercise(Try::Type("middle"));
    second.exercise(Try::Type(SUM));
    idle.exercise(Try::NextHint);
    assert_eq!(idle.sheet().code, SUM);
    let entry = first.again().entry();
    assert_eq!(
        (entry.code.unwrap(), entry.earlier, entry.has_passed),
        (SUM.into(), vec![RIGHT.into()], true)
    );
}

#[test]
fn version_1_opens_and_a_damaged_file_is_set_aside() {
    let visit = Visit::built_in("closest-point#closest");
    let file = visit.path("home/exercises.json");
    std::fs::create_dir_all(visit.path("home")).unwrap();
    std::fs::write(
        &file,
        include_str!("../../../tests/formats/exercises-1.json"),
    )
    .unwrap();
    let expected = Entry {
        code: Some("closest(p, a, b) = b".into()),
        earlier: vec!["closest(p, a, b) = p".into()],
        hints: 2,
        has_passed: true,
    };
    assert_eq!(visit.again().entry(), expected);

    std::fs::write(&file, "{oops").unwrap();
    assert!(matches!(
        visit.again().session.notice(),
        Some(Notice::SetAside { .. })
    ));
    assert_eq!(visit.read("home/exercises.unread-1.json"), "{oops");
}
