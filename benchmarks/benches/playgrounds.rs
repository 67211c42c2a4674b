//! The time that one frame of play takes in each game, in a pile of balls, among crates and on a track of 100 pieces.

use std::hint::black_box;
use std::time::Instant;

use carom::{Error, Figure, Lesson, Theme};

const FRAMES: u32 = 600;

/// Four runs of 25 pieces, which wind down through one another's space. A third of the pieces are straight.
fn hundred_pieces() -> String {
    let kinds = [
        "straight(@, length: 3, angle: -8deg, role: \"normal\")",
        "curved(@, turn: 90deg, drop: 0.25, role: \"accent2\")",
        "banked(@, turn: 90deg, drop: 0.25, bank: 20deg, role: \"accent3\")",
    ];
    let mut code = "view(x: [-12, 12], y: [0, 14], z: [-12, 12])\ntrack()\n".to_owned();
    for (run, (x, z)) in [(-7, -2), (4, -2), (-7, 9), (4, 9)].into_iter().enumerate() {
        code += &format!("p{run}_0 = straight(({x}, 12, {z}), length: 3, angle: -8deg)\n");
        for index in 1..25 {
            let kind = if index == 24 {
                "funnel(@, role: \"accent\")"
            } else {
                kinds[index % 3]
            };
            code += &format!(
                "p{run}_{index} = {}\n",
                kind.replace('@', &format!("p{run}_{}.finish", index - 1))
            );
        }
    }
    code +=
        "trail(ball((-8, 12.6, -2), radius: 0.35, restitution: 0.3, friction: 0.8), seconds: 1)";
    format!("```figure track\n{code}\n```")
}

fn time(name: &str, mut figure: Figure) -> Result<(), Error> {
    let mut frame = |step: u32| {
        let clock = Instant::now();
        figure.seek(f64::from(step) / 60.0)?;
        black_box(figure.render(1440, 720, Theme::Light)?);
        Ok(clock.elapsed().as_secs_f64() * 1e3)
    };
    frame(0)?;
    let mut times = (1..=FRAMES)
        .map(frame)
        .collect::<Result<Vec<f64>, Error>>()?;
    times.sort_by(f64::total_cmp);
    println!(
        "{name:<34}{:>10.2}{:>10.2}",
        times[times.len() / 2],
        times[times.len() * 99 / 100]
    );
    Ok(())
}

fn main() -> Result<(), Error> {
    println!(
        "A step and its pixels at 1440x720, over {FRAMES} frames\n{:<34}{:>10}{:>10}",
        "", "median ms", "99% ms"
    );
    for count in ["1000", "2000"] {
        let mut figure = Lesson::open("balls-and-walls")?.figure("pile")?;
        figure.set("count", count)?;
        time(&format!("a pile of {count} balls"), figure)?;
    }
    let mut pyramid = Lesson::open("workbench")?.figure("pyramid")?;
    pyramid.set("rows", "31")?;
    time("496 crates, being knocked down", pyramid)?;
    let plunged = include_str!("../../lessons/13-pinball.md").replace("pull: 0,", "pull: 0.7,");
    let pinball = Lesson::parse("pinball.md", &plunged)?.figure("table")?;
    time("pinball, with a ball in play", pinball)?;
    time(
        "the platformer",
        Lesson::open("platformer")?.figure("game")?,
    )?;
    let planet =
        include_str!("../../lessons/16-round-planet.md").replace("run: 6,", "walk: -3, run: 6,");
    for follow in ["false", "true"] {
        let mut figure = Lesson::parse("planet.md", &planet)?.figure("planet")?;
        figure.set("follow", follow)?;
        time(&format!("round-planet, follow = {follow}"), figure)?;
    }
    time(
        "ball-track#sample",
        Lesson::open("ball-track")?.figure("sample")?,
    )?;
    time(
        "a track of 100 pieces",
        Lesson::parse("track.md", &hundred_pieces())?.figure("track")?,
    )
}
