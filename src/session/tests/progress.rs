//! The progress file.

use super::super::progress::Progress;
use super::*;
use crate::lesson::{Block, Place};

fn built_in(id: &str) -> Arc<Lesson> {
    Selection::find(Some(id)).unwrap().lessons.remove(0)
}

fn load(folder: &Path) -> Progress {
    Progress::load(Some(Home {
        storage: &Disk,
        folder: folder.into(),
    }))
}

#[test]
fn the_sample_opens_whole_and_two_windows_keep_each_others_work() {
    const LEVEL_1: &str = "infinite-loop#level_1";
    let mut visit = Visit::built_in(LEVEL_1);
    let home = visit.path("home");
    crate::lesson::write_whole(
        &home.join("progress.json"),
        include_bytes!("../../../tests/formats/progress-1.json"),
    )
    .unwrap();
    visit = visit.again();
    assert_eq!(visit.best(), Some(3));

    let euler = built_in("euler");
    let answered = |progress: &Progress| {
        (0..euler.questions.len())
            .filter(|&it| progress.is_answered(&euler, it))
            .count()
    };
    let mut first = load(&home);
    let mut second = load(&home);
    assert_eq!((answered(&first), first.was_last_read(&euler)), (1, true));
    assert_eq!(
        first.place(&euler),
        Place {
            anchor: Some("one-step".into()),
            blocks_after: 2
        }
    );
    assert_eq!(
        first.preferences(),
        Preferences {
            zoom: 1.25,
            dark: Some(true),
            reduced_motion: true
        }
    );

    first.record_win(LEVEL_1, 2);
    first.record_win(LEVEL_1, 5);
    second.record_answer(&euler, 2);
    assert_eq!(
        (load(&home).best(LEVEL_1), answered(&load(&home))),
        (Some(2), 2)
    );
}

#[test]
fn a_files_score_with_no_fingerprint_goes_to_the_first_level_of_that_name() {
    let visit = Visit::in_a_browser();
    let old = r#"{"version": 1, "best_shots": {"file:my-level#level": 2}}"#;
    crate::lesson::write_whole(&visit.path("home/progress.json"), old.as_bytes()).unwrap();
    let mut visit = visit.again();
    for (text, best) in [
        (LEVEL, Some(2)),
        (&LEVEL.replace("(3, -3)", "(3, -4)"), None),
        (LEVEL, Some(2)),
    ] {
        visit.drop_text("my-level.md", text);
        assert_eq!(visit.best(), best);
    }
}

#[test]
fn a_damaged_or_newer_file_is_set_aside_and_the_reader_told() {
    for stem in ["progress", "drafts"] {
        let mut visit = Visit::on_file(POINT);
        let damage = [
            "{oops",
            "",
            "{\"version\": 2}",
            "{\"version\": 1, \"answered\": 3, \"lessons\": 3}",
        ];
        for (number, damaged) in (1..).zip(damage) {
            crate::lesson::write_whole(
                &visit.path(&format!("home/{stem}.json")),
                damaged.as_bytes(),
            )
            .unwrap();
            visit = visit.again();
            let aside = format!("{stem}.unread-{number}.json");
            assert_eq!(visit.read(&format!("home/{aside}")), damaged);
            assert!(visit.session.notice().unwrap().to_string().contains(&aside));
        }
        visit.type_line("mine = 1");
        assert_eq!(visit.again().value("mine"), "1");
    }
}

#[test]
fn of_the_tabs_in_a_set_the_one_chosen_most_lately_is_shown() {
    let home = tempfile::tempdir().unwrap();
    let sample = include_bytes!("../../../tests/formats/progress-1-tabs.json");
    crate::lesson::write_whole(&home.path().join("progress.json"), sample).unwrap();
    let lesson = built_in("sweeps");
    let tabs = lesson.all_blocks().find_map(|block| match block {
        Block::Tabs(tabs) => Some(tabs),
        _ => None,
    });
    let tabs = tabs.unwrap();

    let mut progress = load(home.path());
    assert_eq!(progress.chosen_tab(tabs).label, "GDScript");
    progress.choose_tab(&tabs[1]);
    assert_eq!(load(home.path()).chosen_tab(tabs).label, "C#");
}
