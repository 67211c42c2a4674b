//! Work that is handed in, opened on another machine and judged again.

use super::super::answers::Given;
use super::*;

const SPRINGS: &str = include_str!("../../../tests/formats/hand-in-1/springs.md");
const ZOE: &[u8] = include_bytes!("../../../tests/formats/hand-in-1/zoe.json");
/// The indices of the lesson's questions, and of two of its figures.
const FASTEST: usize = 0;
const STIFFER: usize = 1;
const PULL_BACK: usize = 2;
const SWING: usize = 1;
const EXERCISE: usize = 3;

fn on_springs() -> Visit {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("springs.md");
    std::fs::write(&file, SPRINGS).unwrap();
    let visit = Visit::start(
        folder.into(),
        Some(file.display().to_string()),
        Files::OnDisk,
    );
    Visit {
        figure: SWING,
        ..visit
    }
}

impl Visit {
    fn hand_in(&mut self, name: &str) -> HandIn {
        let file = self.path("work.json");
        self.session.hand_in(name, &file).unwrap();
        HandIn::read(&file).unwrap()
    }

    fn open_work(&mut self, work: HandIn) {
        self.session.open_hand_in(Path::new("work.json"), Ok(work));
    }

    fn last_answer(&self, question: usize) -> String {
        match self
            .session
            .reading()
            .recollection(question, &self.session.progress)
        {
            Some(Recollection::Answer(words)) => words,
            _ => panic!("there is no answer to recall"),
        }
    }

    fn student_code(&self) -> String {
        self.session.reading().sheet(EXERCISE).unwrap().code.clone()
    }
}

fn check(visit: &mut Visit, typed: [&str; 2]) -> (Verdict, String) {
    visit
        .session
        .answer(PULL_BACK, Answer::Check(typed.map(Into::into).into()));
    let question = visit.document().open().question(PULL_BACK).unwrap();
    let reply = visit
        .session
        .reading()
        .attempt(PULL_BACK)
        .reply(&question)
        .unwrap();
    (reply.verdict, reply.words)
}

#[test]
fn each_part_of_a_question_gets_its_own_reply_and_all_must_be_right() {
    let mut visit = on_springs();
    let wanted = "(a) The spring pulls back, so the force points at the origin. (b) is right.";
    assert_eq!(
        check(&mut visit, ["(6, 8)", "10"]),
        (Verdict::Wrong, wanted.into())
    );
    assert_eq!(check(&mut visit, ["(-6, -8)", ""]).0, Verdict::Unread);
    assert_eq!(visit.done(), 0);
    assert_eq!(check(&mut visit, ["-6, -8 N", "2 * 5"]).0, Verdict::Right);
    assert_eq!(visit.done(), 1);
}

#[test]
fn a_hand_in_brings_answers_scenes_and_code_to_another_machine_and_loses_nothing_there() {
    let mut home = on_springs();
    home.session.answer(FASTEST, Answer::Choose(1));
    home.set("k", 9.0);
    home.session
        .work(EXERCISE, Try::Type("spring_force(weight, rest, k) = rest"));
    // Answers outlast the run.
    let work = home.again().hand_in("  Ada\tL. ");
    assert_eq!(work.name, "Ada L.");

    let mut school = on_springs();
    check(&mut school, ["1, 2", "3"]);
    school.session.work(
        EXERCISE,
        Try::Type("spring_force(weight, rest, k) = weight"),
    );
    school.open_work(work);
    assert_eq!(school.done(), 2);
    assert_eq!(
        school.last_answer(FASTEST),
        "Your last answer: In the middle"
    );
    assert_eq!(school.last_answer(PULL_BACK), "Your last answer: 1, 2; 3");
    assert!(school.student_code().ends_with("= rest"));
    school.session.work(EXERCISE, Try::BringBack);
    assert!(school.student_code().ends_with("= weight"));
    assert_eq!(school.value("k"), "4");
    school.session.answer(STIFFER, Answer::Recall);
    assert_eq!(school.value("k"), "9");
}

#[test]
fn the_samples_open_whole() {
    let mut visit = on_springs();
    visit.open_work(HandIn::from_bytes(ZOE).unwrap());
    assert_eq!(visit.done(), 3);
    assert!(visit.student_code().contains("return k * (weight - rest)"));
    assert_eq!(visit.last_answer(PULL_BACK), "Your last answer: -6, -8; 10");

    let visit = on_springs();
    let answers = include_bytes!("../../../tests/formats/answers-1.json");
    crate::lesson::write_whole(&visit.path("home/answers.json"), answers).unwrap();
    let mut visit = visit.again();
    assert_eq!(visit.session.progress.answers.stored().name, "O'Neil, Zoë");
    assert_eq!(
        visit.hand_in("Z").questions,
        HandIn::from_bytes(ZOE).unwrap().questions
    );
}

#[test]
fn a_shown_solution_earns_no_mark_and_a_scene_is_run_in_the_teachers_figure() {
    let mut visit = on_springs();
    let marker = Marker::new(Arc::clone(visit.session.reading().lesson()));
    let mark = |visit: &mut Visit| {
        marker.question(
            STIFFER,
            &visit.hand_in("A").questions["file:springs#stiffer"],
        )
    };
    visit.set("k", 9.0);
    visit.session.answer(STIFFER, Answer::Reveal);
    assert_eq!(mark(&mut visit).mark, 1.0);

    let mut copier = on_springs();
    copier.session.answer(STIFFER, Answer::Reveal);
    copier.set("k", 9.0);
    let judged = mark(&mut copier);
    assert_eq!(
        (copier.done(), judged.mark, judged.saw_answer),
        (1, 0.0, true)
    );

    // This student meets the goal only in a figure that they have changed.
    let mut cheat = on_springs();
    let code = cheat.code().replace("k = slider(4,", "z = slider(4,");
    cheat.act(Act::Type(
        &code.replace("playback(", "k = z + 3\nplayback("),
    ));
    cheat.set("z", 5.0);
    assert_eq!((cheat.done(), mark(&mut cheat).mark), (1, 0.0));
}

#[test]
fn a_won_level_is_played_again_to_be_marked() {
    let mut visit = Visit::built_in("infinite-loop#level_1");
    visit.shoot(dvec2(2.0, 0.55));
    let mut work = visit.hand_in("A");
    let marker = Marker::new(Arc::clone(visit.session.reading().lesson()));
    let record = work.levels.get_mut("infinite-loop#level_1").unwrap();
    assert_eq!(record.tries[0].answer, Given::Won { moves: 1 });
    assert_eq!(marker.level(visit.figure, record).mark, 1.0);
    assert_eq!(marker.level(visit.figure + 1, record).mark, 0.0);

    let mut other = Visit::built_in("infinite-loop#level_1");
    other.open_work(work);
    assert_eq!(other.best(), Some(1));
}
