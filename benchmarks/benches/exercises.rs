//! For each exercise: the time to test some code and shrink its failure, and to draw its figure after an edit.

use std::hint::black_box;
use std::time::Instant;

use carom::{Error, Lesson, Theme};

const RUNS: usize = 21;

/// A lesson's file, one of its exercises, an input of that, some words of its solution, and a slip to make in them.
#[rustfmt::skip]
const EXERCISES: [[&str; 5]; 19] = [
    ["01-euler", "euler_step", "position", "+ new_velocity * dt", "+ velocity * dt"],
    ["02-dot-product", "rebound_velocity", "normal", "normalize(normal)", "normal"],
    ["03-closest-point", "closest", "p", "clamp(t, 0, 1)", "t"],
    ["03-closest-point", "push_off", "p", "d >= radius", "false"],
    ["04-circle-polygon", "push_out", "center", "largest < 0.0001", "false"],
    ["05-polar-hitbox", "shared_angle", "center", "[-360, 0, 360]", "[0]"],
    ["05-polar-hitbox", "columns_under", "r", "last + 1", "last"],
    ["06-plane-line", "hit_share", "p1", "u > 1", "u >= 1"],
    ["06-plane-line", "is_inside", "p", "abs(turned)", "turned"],
    ["07-two-bodies", "collide", "v1", "closing <= 0", "false"],
    ["08-sweeps", "first_touch", "p1", "h1 - radius", "h1"],
    ["09-platformer", "move_box", "move", "(x, position.y)", "position + move"],
    ["09-platformer", "lands_on", "after", "width + span", "span"],
    ["10-separating-axes", "way_out", "a_1", "[a, b]", "[a]"],
    ["11-spin-and-friction", "normal_impulse", "velocity", "spin * perp", "-spin * perp"],
    ["11-spin-and-friction", "friction_impulse", "velocity", "mu * j", "9 * j"],
    ["12-stacks-and-joints", "two_contacts", "velocity", "range(0, passes)", "[0]"],
    ["12-stacks-and-joints", "keep_rod", "v1", "normalize(p1 - p2)", "p1 - p2"],
    ["13-pinball", "flipper_bounce", "velocity", "point - pivot", "point"],
];

/// The code under a heading of an exercise.
fn part<'a>(lesson: &'a str, exercise: &str, heading: &str) -> &'a str {
    let after = |text: &'a str, mark: String| text.split_once(&mark).expect("the lesson has it").1;
    let rest = after(
        after(lesson, format!("```exercise {exercise}")),
        format!("--- {heading}\n"),
    );
    rest.split("---").next().unwrap_or(rest)
}

/// In milliseconds.
fn median(mut work: impl FnMut(usize) -> Result<(), Error>) -> Result<f64, Error> {
    let mut times = Vec::new();
    for run in 0..RUNS {
        let clock = Instant::now();
        work(run)?;
        times.push(clock.elapsed().as_secs_f64() * 1e3);
    }
    times.sort_by(f64::total_cmp);
    Ok(times[RUNS / 2])
}

fn main() -> Result<(), Error> {
    println!(
        "{:<18}{:>10}{:>10}{:>10}{:>10}{:>10}",
        "median ms", "right", "starter", "a slip", "endless", "figure"
    );
    for [file, name, input, right, wrong] in EXERCISES {
        let path = format!("{}/../lessons/{file}.md", env!("CARGO_MANIFEST_DIR"));
        let text = &std::fs::read_to_string(path).expect("the lesson is there");
        let starter = part(text, name, "starter");
        let solution = part(text, name, "solution");
        let endless = solution.replacen("{\n", "{\nwhile true { }\n", 1);
        print!("{name:<18}");
        for code in [solution, starter, &solution.replace(right, wrong), &endless] {
            // The lesson is read afresh each time, so that its cases are made afresh.
            let test = |_| {
                let failure = Lesson::parse("lesson.md", text)?.test_exercise(name, code)?;
                assert_eq!(failure.is_none(), code == solution);
                Ok(())
            };
            print!("{:>10.1}", median(test)?);
        }

        let mut figure =
            Lesson::parse("lesson.md", &text.replace(starter, solution))?.figure(name)?;
        // The handle `a_1` is the first point of the list `a`.
        let start = figure.evaluate(&input.replace("_1", "[0]"))?;
        let edit = |run| {
            figure.set(input, &format!("{start} * (1 - {run} / 100)"))?;
            black_box(figure.render(1440, 720, Theme::Light)?);
            Ok(())
        };
        println!("{:>10.1}", median(edit)?);
    }
    Ok(())
}
