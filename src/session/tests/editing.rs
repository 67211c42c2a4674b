//! One document and one undo, whatever is changed and by whom.

use super::*;

#[test]
fn drags_keystrokes_pieces_and_sliders_are_undone_in_the_order_that_they_were_made() {
    let mut visit = Visit::on_file(TRACK);
    visit.press("Build");
    let state = |visit: &Visit| (visit.code(), visit.value("[g, start]"));
    let changes: [fn(&mut Visit); 7] = [
        |it| it.press("Add"),
        |it| it.set("g", 5.0),
        |it| it.slide("Length", 5.0),
        |it| it.type_line("# mine"),
        |it| it.drag_handle("start", DVec3::new(-4.0, 9.0, -3.0)),
        |it| it.press("Tip left"),
        |it| it.press("Clear"),
    ];
    let mut states = vec![state(&visit)];
    for change in changes {
        change(&mut visit);
        assert_ne!(
            states.last(),
            Some(&state(&visit)),
            "change {} did nothing",
            states.len()
        );
        states.push(state(&visit));
    }
    for earlier in states.iter().rev().skip(1) {
        visit.act(Act::Go(Way::Undo));
        assert_eq!(state(&visit), *earlier);
    }
    assert!(!visit.document().can_go(0, Way::Undo) && visit.work() == (false, 0));
    for later in &states[1..] {
        visit.act(Act::Go(Way::Redo));
        assert_eq!(state(&visit), *later);
    }
}

#[test]
fn a_gesture_is_one_step_with_its_clock_and_each_figure_undoes_only_its_own() {
    let second =
        "```figure g\nk = slider(1, max: 9)\nmotion()\nparticle((0, 0), acceleration: (k, 0))\n```";
    let mut visit = Visit::on_file(format!("{POINT}{second}"));
    visit.figure = 1;
    let seek = |seconds| Act::Seek(Tick::from_seconds(seconds).unwrap());
    visit.act(seek(1.0));
    for k in [2.0, 3.0] {
        visit
            .session
            .act(1, Act::Edit(Edit::Set([("k".into(), k.into())].into())));
        visit.session.act(1, seek(k));
    }
    visit.act(Act::LiftHand);
    visit.act(Act::Reset);
    visit.session.act(0, Act::Type("x = 1"));

    visit.act(Act::Go(Way::Undo));
    assert_eq!(visit.value("[k, time, f.x]"), "[3, 3, 1]");
    visit.act(Act::Go(Way::Undo));
    assert_eq!(visit.value("[k, time, f.x]"), "[1, 1, 1]");
    assert!(!visit.document().can_go(1, Way::Undo) && visit.document().can_go(0, Way::Undo));
}

#[test]
fn reset_brings_a_cleared_sample_back_and_keeps_the_readers_track() {
    let mut visit = Visit::built_in("ball-track#sample");
    let sample = visit.code();
    visit.press("Build");
    visit.press("Clear");
    visit.press("Add");
    let mine = visit.code();
    assert_eq!(visit.pieces(), 1);
    visit.act(Act::Reset);
    assert_eq!((visit.code(), visit.work()), (sample, (false, 1)));
    visit.act(Act::BringBack);
    assert_eq!((visit.code(), visit.work()), (mine, (true, 0)));
}

#[test]
fn reset_leaves_what_was_typed_and_a_level_that_was_arranged() {
    for (text, button) in [(TRACK, None), (LEVEL, Some("Hazard"))] {
        let mut visit = Visit::on_file(text);
        visit.type_line("# mine");
        if let Some(button) = button {
            visit.press("Edit level");
            visit.press(button);
        }
        let code = visit.code();
        visit.act(Act::Reset);
        assert_eq!(visit.code(), code);
    }
}

#[test]
fn a_built_track_outlasts_typing_and_outside_saves() {
    let mut visit = Visit::on_file(TRACK);
    visit.press("Build");
    visit.press("Add");
    visit.type_line("oops = (");
    visit.act(Act::Type(&visit.code().replace("oops = (", "fine = 1")));
    assert_eq!((visit.pieces(), visit.value("fine")), (7, "1".into()));

    visit.save_outside(&TRACK.replace("# My track", "# Retitled\n\nMore words."));
    assert_eq!(
        (visit.pieces(), &*visit.document().lesson().title),
        (7, "Retitled")
    );
    visit.save_outside(&TRACK.replace("g = slider(10", "g = slider(4"));
    assert_eq!(
        (visit.pieces(), visit.value("[g, fine]")),
        (7, "[4, 1]".into())
    );
    assert_eq!(visit.session.notice(), None);
}

#[test]
fn where_the_file_changes_the_same_lines_it_is_shown_and_the_readers_version_is_kept() {
    let mut visit = Visit::on_file(POINT);
    visit.act(Act::Type(&visit.code().replace("(1, 1", "(2, 2")));
    visit.save_outside(&POINT.replace("(1, 1", "(3, 3"));
    assert_eq!(
        (visit.value("p"), visit.work()),
        ("(3, 3)".into(), (false, 1))
    );
    assert_eq!(visit.session.notice(), Some(&Notice::Clash("f".into())));
    let mut later = visit.again();
    later.act(Act::BringBack);
    assert_eq!(later.value("p"), "(2, 2)");
}

#[test]
fn work_on_a_figure_that_the_file_loses_becomes_a_lesson_of_its_own() {
    let mut visit = Visit::on_file(POINT);
    visit.type_line("mine = 7");
    visit.save_outside("# Emptied");
    assert_eq!(visit.session.notice(), Some(&Notice::Rescued("f".into())));
    let mut later = visit.again();
    later.session.turn_to(1, None);
    assert_eq!(later.value("mine"), "7");
}

#[test]
fn a_dug_planet_outlasts_typing_and_outside_saves() {
    let mut visit = Visit::on_file(PLANET);
    let before = visit.value("w.tile_count");
    visit.stroke(dvec2(-3.5, 0.2), dvec2(-4.5, 0.2));
    let dug = visit.value("w.tile_count");
    assert_ne!(dug, before);
    visit.save_outside(&format!("Words.\n\n{PLANET}"));
    assert_eq!(visit.value("w.tile_count"), dug);
    visit.type_line("# mine");
    assert_eq!(visit.value("w.tile_count"), dug);
}

#[test]
fn a_fault_points_at_its_line_after_the_code_above_has_grown() {
    let second = "```figure g\nk = slider(1, max: 9)\nif k > 5 { marker(3) }\n```";
    let mut visit = Visit::on_file(format!("{POINT}{second}"));
    visit.session.act(1, Act::LiftHand);
    visit.type_line("a = 1\nb = 2");
    visit
        .session
        .act(1, Act::Edit(Edit::Set([("k".into(), 6.0.into())].into())));
    let refusal = visit.session.reading().player(1).refusal.clone().unwrap();
    let report = visit.document().lesson().refusal(refusal).to_string();
    assert!(report.contains("a.md:11:19"), "{report}");
}

#[test]
fn typing_that_would_end_the_figure_is_kept_and_is_not_saved() {
    let mut visit = Visit::on_file(POINT);
    visit.type_line("```");
    assert!(visit.code().ends_with("```") && visit.document().problem(0).is_some());
    assert!(visit.try_to_save("a.md", Portion::Source, false).is_err());
    assert_eq!(visit.read("a.md"), POINT);
}

#[test]
fn the_level_editor_rewrites_only_the_literal_lines_of_bodies() {
    let text = "Intro *here*\n\n```figure f\nview(x: [-9, 9], y: [-6, 6])\narena()\nb = ball((0,0))  # me\n\
        for x in [1] { disc((x, 5), 1) }\ndisc((3,3),1)\nblock( (-4,-4), size: (2,1) )\npuzzle(b)\n```\nOutro\n";
    let mut visit = Visit::on_file(text);
    visit.press("Edit level");
    visit.stroke(DVec2::ZERO, dvec2(-1.0, 0.5));
    visit.stroke(dvec2(3.0, 3.0), dvec2(3.0, 3.0));
    visit.press("Delete");
    visit.stroke(dvec2(-4.0, -4.0), dvec2(-4.0, -4.0));
    visit.slide("Angle", 30.0);
    visit.press("Hazard");
    let expected = text.replace("(0,0)", "(-1, 0.5)").replace(
        "disc((3,3),1)\nblock( (-4,-4), size: (2,1) )",
        "block((-4, -4), size: (2, 1), angle: 30deg)\nhazard((3, 0), 0.75)",
    );
    assert_eq!(visit.save("a.md"), expected);
}

#[test]
fn a_lesson_that_is_added_to_an_open_folder_takes_its_place_and_the_reader_stays() {
    let folder = Arc::new(tempfile::tempdir().unwrap());
    let write = |name: &str| std::fs::write(folder.path().join(name), POINT).unwrap();
    write("2-b.md");
    write("4-d.md");
    let target = folder.path().display().to_string();
    let mut visit = Visit::start(Arc::clone(&folder), Some(target), Files::OnDisk);
    visit.session.turn_to(1, None);

    for name in ["1-a.md", "3-c.md", "5-e.md"] {
        write(name);
    }
    visit.session.follow_files(Selection::at(folder.path()));
    let readings = visit.session.readings().iter();
    let ids: Vec<&str> = readings.map(|it| &*it.lesson().id).collect();
    assert_eq!(ids, ["a", "b", "c", "d", "e"]);
    assert_eq!(visit.document().lesson().id, "d");
}
