//! For every figure of the course, the time from an edit to its pixels.

use std::hint::black_box;
use std::time::Instant;

use carom::{Error, Figure, Lesson, Theme};

const EDITS: u32 = 100;
const AIM_MS: f64 = 8.0;

/// A figure's first number or point, and the value that it starts with.
struct Parameter {
    name: String,
    start: String,
}

/// Gives the parameter a value that it has not had, so that no label or formula comes from a cache. A figure with no
/// parameter takes a step instead.
fn edit_and_draw(figure: &mut Figure, parameter: Option<&Parameter>, edit: u32) -> Result<f64, Error> {
    let clock = Instant::now();
    match parameter {
        Some(Parameter { name, start }) => {
            // One of the first two is within the parameter's range. A count must stay whole.
            let mut scale = |sign| figure.set(name, &format!("{start} * (1 {sign} {edit} / 1000)"));
            let scaled = scale('-').or_else(|_| scale('+'));
            scaled.or_else(|_| figure.set(name, &format!("{start} + {}", edit % 8)))?
        }
        None => figure.seek(f64::from(edit) / 60.0)?,
    }
    black_box(figure.render(1440, 720, Theme::Light)?);
    Ok(clock.elapsed().as_secs_f64() * 1e3)
}

fn main() -> Result<(), Error> {
    println!("Edit to pixels at 1440x720, over {EDITS} edits\n{:<34}{:>10}{:>10}", "figure", "median ms", "worst ms");
    for lesson in Lesson::course()? {
        for name in lesson.figure_names() {
            let mut figure = lesson.figure(name)?;
            let is_numeric = |name: &&str| figure.evaluate(&format!("{name} * 1")).is_ok();
            let first = figure.parameter_names().find(is_numeric);
            let parameter = first
                .map(|name| Ok::<_, Error>(Parameter { name: name.into(), start: figure.evaluate(name)? }))
                .transpose()?;
            edit_and_draw(&mut figure, parameter.as_ref(), 0)?;
            let times = (1..=EDITS).map(|edit| edit_and_draw(&mut figure, parameter.as_ref(), edit));
            let mut times = times.collect::<Result<Vec<_>, _>>()?;
            times.sort_by(f64::total_cmp);
            let (median, worst) = (times[times.len() / 2], times[times.len() - 1]);
            let remark = if median > AIM_MS { "  over the aim" } else { "" };
            println!("{:<34}{median:>10.2}{worst:>10.2}{remark}", format!("{}#{name}", lesson.id()));
        }
    }
    Ok(())
}
