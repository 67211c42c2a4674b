//! What holds for every lesson of the built-in course.

use std::sync::Arc;

use kurbo::{Point, Size};
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};
use rayon::prelude::*;

use super::document::{Block, Content, Destination, Inline, plain_text};
use super::{Lesson, Marking, OpenLesson, Origin, Part, Task, course};
use crate::figure::layout::{self, COLUMN};
use crate::figure::{Figure, Theme};
use crate::scene::{Control, Edit, Pointer, Refusal, Search};

fn lessons() -> Vec<Arc<Lesson>> {
    course::course()
        .unwrap()
        .into_iter()
        .map(Arc::new)
        .collect()
}

/// The twelve lessons, without the first page and the playgrounds.
fn taught() -> Vec<Arc<Lesson>> {
    let is_taught = |it: &Arc<Lesson>| matches!(it.origin, Origin::Course(_));
    let taught: Vec<_> = lessons().into_iter().filter(is_taught).collect();
    assert_eq!(taught.len(), 12);
    taught
}

#[test]
fn each_lesson_has_all_its_parts() {
    let part_one = ["motion", "arena", "arena", "arena", "planet", "track"];
    let part_two = ["arena", "arena", "simulate", "rigid", "rigid", "rigid"];
    for (lesson, world) in taught().iter().zip([part_one, part_two].concat()) {
        let scenes: Vec<_> = (0..lesson.figures.len())
            .filter(|&figure| lesson.exercise(figure).is_none())
            .map(|figure| lesson.scene(figure).unwrap())
            .collect();
        let id = &lesson.id;
        assert!(scenes.len() >= 6 && lesson.questions.len() >= 4, "{id}");
        let opening = scenes[0].worlds();
        assert!(opening.iter().any(|it| it.kind() == world), "{id}");
        assert!(scenes.iter().any(|it| it.breaks().is_some()), "{id}");
        if lesson.origin == Origin::Course(Part::One) {
            let mut listings = scenes.iter().flat_map(|scene| &scene.figure().listings);
            assert!(listings.any(|it| it.active.is_some()), "{id}");
            assert!(scenes.iter().any(|it| !it.stages().is_empty()), "{id}");
        }
    }
}

#[test]
fn each_lesson_ends_with_its_exercise_and_then_folded_code_in_four_languages() {
    for lesson in taught() {
        let [.., Block::Exercise(_), _heading, _words, folded] = &lesson.blocks[..] else {
            panic!("{}", lesson.id);
        };
        let Block::Details { blocks, .. } = folded else {
            panic!("{}", lesson.id);
        };
        let [Block::Tabs(tabs)] = &blocks[..] else {
            panic!("{}", lesson.id);
        };
        let labels: Vec<_> = tabs.iter().map(|tab| &tab.label).collect();
        assert_eq!(labels, ["Rust", "C#", "GDScript", "Python"]);
    }
}

#[test]
fn each_listed_term_is_bold_where_it_is_explained_and_is_linked_in_later_lessons() {
    let start = course::built_in("start").unwrap().unwrap();
    let Some(Block::Paragraph(list)) = start.blocks.last() else {
        panic!("the first page ends with its list of words");
    };
    let lessons = taught();
    let mut faults = Vec::new();
    for entry in list.iter().filter(|it| it.link.is_some()) {
        let term = plain_text(std::slice::from_ref(entry)).to_lowercase();
        let Destination::Place {
            lesson: Some(home), ..
        } = &start.links[entry.link.unwrap()].to
        else {
            panic!("{term}");
        };
        let has_term = |inline: &&Inline| match &inline.content {
            Content::Text(text) => format!(" {text}")
                .to_lowercase()
                .contains(&format!(" {term}")),
            _ => false,
        };
        let home = lessons.iter().position(|it| it.id == *home).unwrap();
        if !lessons[home].inlines().filter(has_term).any(|it| it.bold) {
            faults.push(format!("{term} is never in bold"));
        }
        for later in &lessons[home + 1..] {
            let leads_away = |it: &&Inline| {
                let destination = it.link.map(|link| &later.links[link].to);
                it.bold || matches!(destination, Some(Destination::Place { .. }))
            };
            let uses: Vec<_> = later.inlines().filter(has_term).collect();
            if !uses.is_empty() && !uses.iter().any(leads_away) {
                faults.push(format!("{term} has no link in {}", later.id));
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn the_right_option_keeps_to_no_one_place() {
    let (mut first, mut last, mut all) = (0, 0, 0);
    for lesson in taught() {
        let open = OpenLesson::new(Arc::clone(&lesson));
        for question in 0..lesson.questions.len() {
            if let Task::Choose(options) = open.question(question).unwrap().task {
                first += usize::from(options[0].is_correct);
                last += usize::from(options[options.len() - 1].is_correct);
                all += 1;
            }
        }
    }
    assert!(2 * first.max(last) < all, "{first} and {last} of {all}");
}

#[test]
fn the_answer_that_is_shown_is_accepted_and_each_hint_can_be_reached() {
    for lesson in lessons() {
        let open = OpenLesson::new(Arc::clone(&lesson));
        for question in 0..lesson.questions.len() {
            let Task::Calculate(parts) = open.question(question).unwrap().task else {
                continue;
            };
            for sum in parts {
                assert_eq!(sum.mark(&sum.written().unwrap()), Marking::Right);
                for hint in &sum.hints {
                    let typed: Vec<_> = hint
                        .value
                        .iter()
                        .flat_map(|it| &it.0)
                        .map(|it| format!("{it:e}"))
                        .collect();
                    assert_eq!(
                        sum.mark(&typed.join(", ")),
                        Marking::Wrong(super::Slip::Hinted(hint.text.clone()))
                    );
                }
            }
        }
    }
}

#[test]
fn every_search_finds_one_case_after_another() {
    lessons().par_iter().for_each(|lesson| {
        for figure in 0..lesson.figures.len() {
            let mut scene = lesson.scene(figure).unwrap();
            for press in (0..4).take_while(|_| lesson.scene(figure).unwrap().breaks().is_some()) {
                let name = format!(
                    "{}#{}, press {press}",
                    lesson.id, lesson.figures[figure].name
                );
                scene
                    .apply(Edit::Show(Search::new(press).finish(&scene).expect(&name)))
                    .unwrap();
                assert!(scene.breaks().unwrap().holds, "{name}");
            }
        }
    });
}

fn panels(figure: &Figure) -> layout::Panels {
    layout::panels(
        figure,
        Size::new(COLUMN, layout::panels_height(figure, COLUMN)),
        Theme::Light,
        None,
    )
}

fn assert_readable(open: &OpenLesson, index: usize) {
    let (figure, lesson) = (open.scene(index).unwrap().figure(), &open.lesson);
    let prose = (0..lesson.lives.len())
        .filter(|&it| lesson.lives[it].home == Some(index))
        .map(|it| open.live_text(it).unwrap().into());
    let ticks = figure
        .charts
        .iter()
        .flat_map(|chart| chart.axes())
        .flat_map(|axis| axis.ticks)
        .map(|tick| tick.label.into());
    for text in figure
        .labels()
        .chain(&figure.formulas)
        .cloned()
        .chain(prose)
        .chain(ticks)
    {
        let plain = text.replace('−', "-");
        let mut words = plain.split(|c: char| !c.is_alphanumeric() && c != '-' && c != '.');
        let is_minus_zero = |word: &str| word.starts_with('-') && word.parse() == Ok(0.0);
        let is_bad =
            words.any(|word| is_minus_zero(word) || ["NaN", "inf", "-inf"].contains(&word));
        assert!(
            !is_bad,
            "{}#{}: {text}",
            lesson.id, lesson.figures[index].name
        );
    }
    (0..lesson.questions.len()).for_each(|question| drop(open.question(question).unwrap()));
}

#[test]
fn any_drag_of_any_handle_leaves_every_text_readable() {
    let figures: Vec<_> = lessons()
        .into_iter()
        .flat_map(|it| (0..it.figures.len()).map(move |index| (Arc::clone(&it), index)))
        .collect();
    figures.into_par_iter().for_each(|(lesson, index)| {
        let (mut open, mut random) = (
            OpenLesson::new(lesson),
            TestRng::from_seed(RngAlgorithm::ChaCha, &[index as u8; 32]),
        );
        let mut share = || f64::from(random.next_u32()) / (f64::from(u32::MAX) + 1.0);
        let count = panels(open.scene(index).unwrap().figure()).handles.len();
        for turn in 0..12 * count {
            let scene = open.scene_mut(index).unwrap();
            let laid_out = panels(scene.figure());
            let handle = &laid_out.handles[turn % laid_out.handles.len()];
            let (camera, other) = (
                &laid_out.cameras[handle.panel],
                &laid_out.handles[(share() * laid_out.handles.len() as f64) as usize],
            );
            let anywhere = camera.frame.origin()
                + (
                    camera.frame.width() * (1.2 * share() - 0.1),
                    camera.frame.height() * (1.2 * share() - 0.1),
                );
            let at: Point = [
                anywhere,
                other.at,
                camera.project(glam::DVec3::ZERO),
                anywhere,
            ][turn / count % 4];
            let mut outcome = crate::scene::drag(
                scene,
                &handle.name,
                Pointer {
                    panel: handle.panel,
                    camera,
                    at,
                    level: turn % 3 == 0,
                },
                crate::scene::Manner::Placed,
            );

            // Snapping keeps some handles apart, so they are also set exactly on one another, with a slider at one end.
            if turn / count % 4 == 1 {
                let value = scene.parameter(&other.name).unwrap().value.clone();
                let slider = scene
                    .parameters()
                    .iter()
                    .cycle()
                    .skip(turn)
                    .take(99)
                    .find_map(|it| match &it.control {
                        Control::Slider(slider) => {
                            Some((it.name.clone(), slider.range.at(share().round()).into()))
                        }
                        _ => None,
                    });
                outcome = outcome.and(
                    scene.apply(Edit::Set(
                        [(handle.name.clone(), value)]
                            .into_iter()
                            .chain(slider)
                            .collect(),
                    )),
                );
            }
            assert!(
                !matches!(outcome, Err(Refusal::Fault(_))),
                "{}#{index}: {outcome:?}",
                open.lesson.id
            );
            assert_readable(&open, index);
        }
    });
}

#[test]
fn without_colour_each_label_of_the_regions_is_nearest_to_its_own_line() {
    use kurbo::{Line, ParamCurveNearest};

    use crate::figure::Shape;

    let lesson = super::course::built_in("circle-polygon").unwrap().unwrap();
    let scene = lesson
        .scene(lesson.figure_index("regions").unwrap())
        .unwrap();
    let figure = scene.figure();
    let size = Size::new(COLUMN, layout::panels_height(figure, COLUMN));
    let drawn = layout::panels(figure, size, Theme::Print, None);
    let camera = &drawn.cameras[0];
    let mut lines = Vec::new();
    for mark in &figure.panels[0].marks {
        if let (Shape::Segment(a, b) | Shape::Arrow(a, b), Some(label)) = (&mark.shape, &mark.label)
        {
            lines.push((label, Line::new(camera.project(*a), camera.project(*b))));
        }
    }
    assert!(lines.len() >= 3);
    for (label, _) in &lines {
        let (rect, _) = drawn
            .labels
            .iter()
            .find(|(_, text)| text == *label)
            .unwrap();
        let distance = |line: &Line| line.nearest(rect.center(), 0.01).distance_sq;
        let nearest = lines
            .iter()
            .min_by(|a, b| distance(&a.1).total_cmp(&distance(&b.1)))
            .unwrap();
        assert_eq!(nearest.0, *label);
    }
}
