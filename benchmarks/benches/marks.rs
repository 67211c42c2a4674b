//! The time that `carom marks` takes over a class of 300, from start to exit.

use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::Instant;

use serde_json::{Value, json};

const STUDENTS: usize = 300;
const RUNS: usize = 5;

/// The name and the solution of each exercise.
fn exercises(lesson: &str) -> impl Iterator<Item = (&str, &str)> {
    lesson.split("```exercise ").skip(1).filter_map(|block| {
        let solution = block.split_once("--- solution\n")?.1.split("---").next()?;
        Some((block.lines().next()?, solution))
    })
}

/// No two students have the same code. One in ten has an endless loop in every exercise.
fn work(student: usize, id: &str, lesson: &str, mut hand_in: Value) -> Value {
    hand_in["name"] = format!("Student {student}").into();
    for (name, solution) in exercises(lesson) {
        let code = match student % 10 {
            0 => solution.replacen("= {\n", "= {\nwhile true { }\n", 1),
            _ => solution.into(),
        };
        hand_in["exercises"][format!("file:{id}#{name}")] =
            json!({"code": format!("# {student}\n{code}")});
    }
    hand_in
}

fn time(file: &Path, id: &str, sample: &Value) -> std::io::Result<()> {
    let lesson = std::fs::read_to_string(file)?;
    let folder = tempfile::tempdir()?;
    let class = folder.path().join("class");
    std::fs::create_dir(&class)?;
    for student in 0..STUDENTS {
        let hand_in = work(student, id, &lesson, sample.clone());
        std::fs::write(class.join(format!("{student}.json")), hand_in.to_string())?;
    }
    let mut command = Command::new(std::env::current_exe()?);
    command
        .arg("marks")
        .args([file, &class])
        .arg("-o")
        .arg(folder.path().join("marks.csv"));
    let mut times = Vec::new();
    let mut said = String::new();
    for _ in 0..RUNS {
        let clock = Instant::now();
        said = String::from_utf8_lossy(&command.output()?.stderr).into();
        times.push(clock.elapsed().as_secs_f64());
    }
    times.sort_by(f64::total_cmp);
    let summary = said
        .lines()
        .find(|line| line.starts_with("Marked"))
        .unwrap_or(&said);
    println!("{id:<20}{:>6.2} s   {summary}", times[RUNS / 2]);
    Ok(())
}

fn main() -> std::io::Result<ExitCode> {
    // This program stands in for the command.
    if std::env::args().nth(1).is_some_and(|it| it == "marks") {
        return Ok(carom::__main());
    }
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let unit = project.join("tests/formats/hand-in-1");
    let sample: Value = serde_json::from_slice(&std::fs::read(unit.join("zoe.json"))?)?;
    time(&unit.join("springs.md"), "springs", &sample)?;

    let mut files: Vec<_> = std::fs::read_dir(project.join("lessons"))?
        .flatten()
        .map(|it| it.path())
        .collect();
    files.sort();
    for file in files {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        if std::fs::read_to_string(&file).is_ok_and(|it| exercises(&it).next().is_some()) {
            time(
                &file,
                stem.split_once('-').map_or(&stem, |it| it.1),
                &sample,
            )?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
