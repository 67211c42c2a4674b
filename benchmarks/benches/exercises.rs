//! For each exercise: the time to test some code and shrink its failure, and to draw its figure after an edit.

use std::hint::black_box;
use std::time::Instant;

use carom::{Error, Lesson, Theme};

const RUNS: usize = 21;

/// A lesson's text, one of its exercises, an input of that, and a slip to make in its solution.
const EXERCISES: [(&str, &str, &str, [&str; 2]); 7] = [
    (
        include_str!("../../lessons/01-euler.md"),
        "euler_step",
        "position",
        ["+ new_velocity * dt", "+ velocity * dt"],
    ),
    (
        include_str!("../../lessons/02-dot-product.md"),
        "rebound_velocity",
        "normal",
        ["normalize(normal)", "normal"],
    ),
    (
        include_str!("../../lessons/03-closest-point.md"),
        "closest",
        "p",
        ["clamp(t, 0, 1)", "t"],
    ),
    (
        include_str!("../../lessons/04-circle-polygon.md"),
        "push_out",
        "center",
        ["largest <= 0 or", "false and"],
    ),
    (
        include_str!("../../lessons/05-polar-hitbox.md"),
        "shared_angle",
        "center",
        ["[-360, 0, 360]", "[0]"],
    ),
    (
        include_str!("../../lessons/06-plane-line.md"),
        "hit_share",
        "p1",
        ["u > 1", "u >= 1"],
    ),
    (
        include_str!("../../lessons/06-plane-line.md"),
        "is_inside",
        "p",
        ["abs(turned)", "turned"],
    ),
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
    for (text, name, input, [right, wrong]) in EXERCISES {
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
        let start = figure.evaluate(input)?;
        let edit = |run| {
            figure.set(input, &format!("{start} * (1 - {run} / 100)"))?;
            black_box(figure.render(1440, 720, Theme::Light)?);
            Ok(())
        };
        println!("{:>10.1}", median(edit)?);
    }
    Ok(())
}
