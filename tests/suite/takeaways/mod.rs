//! The code that ends each lesson, in each language, put through that lesson's exercises.
//!
//! The programs that feed it the cases are in `tests/takeaways`, apart from Rust's.

mod rust;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::{carom, project};

/// The tab of one language, in one lesson.
struct Takeaway {
    lesson: String,
    code: String,
    /// Each is named after its function.
    exercises: Vec<String>,
}

fn takeaways(language: &str) -> Vec<Takeaway> {
    let takeaway = |(number, lesson): (usize, carom::Lesson)| {
        let path = format!("lessons/{number:02}-{}.md", lesson.id());
        let text = fs::read_to_string(project().join(&path)).unwrap();
        let text = text.replace("\r\n", "\n");
        let (before, folded) = text.rsplit_once("<details>").expect(&path);
        let fence = format!("```{language} tab\n");
        let (_, from_code) = folded.split_once(&fence).expect(&path);
        let names = before
            .lines()
            .filter_map(|it| it.strip_prefix("```exercise "));
        let exercises: Vec<String> = names.map(str::to_owned).collect();
        assert!(!exercises.is_empty(), "{path}");
        Takeaway {
            lesson: lesson.id().into(),
            code: from_code.split("```").next().unwrap().into(),
            exercises,
        }
    };
    let pages = carom::Lesson::course().unwrap().into_iter().enumerate();
    pages.skip(1).take(12).map(takeaway).collect()
}

impl Takeaway {
    /// `command` gives the words that run the function of an exercise.
    fn assert_passes(&self, command: impl Fn(&str) -> Vec<String>) {
        for exercise in &self.exercises {
            let id = format!("{}#{exercise}", self.lesson);
            let command = command(exercise);
            let mut words = vec!["exercise", "test", &id, "--json", "--"];
            words.extend(command.iter().map(String::as_str));
            // Godot leaves its logs where it is run.
            let folder = tempfile::tempdir().unwrap();
            let output = carom(folder.path(), &words);
            let verdict: Value = serde_json::from_str(&output.out).expect(&output.err);
            let reason = &verdict["failure"]["reason"];
            assert_eq!(verdict["passed"], true, "{id}: {reason}\n{}", output.err);
        }
    }

    fn save(&self, folder: &Path, extension: &str) -> PathBuf {
        let file = folder.join(format!("{}.{extension}", self.lesson));
        fs::write(&file, &self.code).unwrap();
        file
    }
}

fn harness(name: &str) -> PathBuf {
    project().join("tests/takeaways").join(name)
}

fn text(path: &Path) -> String {
    path.to_str().unwrap().into()
}

fn run(command: &mut Command) {
    let output = command.output().unwrap();
    let printed = [output.stdout, output.stderr].concat();
    let printed = String::from_utf8_lossy(&printed);
    assert!(output.status.success(), "{command:?}\n{printed}");
}

#[test]
#[ignore = "needs pygame; .ci/run runs it"]
fn python() {
    let folder = tempfile::tempdir().unwrap();
    for takeaway in takeaways("python") {
        let file = takeaway.save(folder.path(), "py");
        takeaway.assert_passes(|function| {
            let script = text(&harness("harness.py"));
            vec!["python3".into(), script, text(&file), function.into()]
        });
    }
}

#[test]
#[ignore = "needs the .NET 10 SDK; .ci/run runs it"]
fn csharp() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let takeaways = takeaways("csharp");
    for takeaway in &takeaways {
        takeaway.save(folder, "cs");
    }
    for name in ["Harness.cs", "Harness.csproj"] {
        fs::copy(harness(name), folder.join(name)).unwrap();
    }
    let build = ["build", "--disable-build-servers", "-o", "built"];
    run(Command::new("dotnet").args(build).current_dir(folder));

    let program = text(&folder.join("built/Harness.dll"));
    for takeaway in &takeaways {
        takeaway.assert_passes(|function| vec!["dotnet".into(), program.clone(), function.into()]);
    }
}

/// What Godot 4 has, and what stands for it in Godot 3.
const GODOT_3: [(&str, &str); 17] = [
    (" := ", " = "),
    (" -> Variant", ""),
    ("Array[Vector2]", "Array"),
    ("Array[float]", "Array"),
    ("Array[int]", "Array"),
    ("PackedVector2Array", "Array"),
    ("PackedVector3Array", "Array"),
    (".orthogonal(", ".tangent("),
    (".lerp(", ".linear_interpolate("),
    ("rad_to_deg(", "rad2deg("),
    ("floori(", "floor("),
    ("absf(", "abs("),
    ("clampf(", "clamp("),
    ("maxf(", "max("),
    ("minf(", "min("),
    ("signf(", "sign("),
    ("static func", "func"),
];

/// Debian has only Godot 3. So the code is parsed as Godot 4's, and then run with those names changed.
#[test]
#[ignore = "needs gdtoolkit and godot3-server; .ci/run runs it"]
fn gdscript() {
    let folder = tempfile::tempdir().unwrap();
    let takeaways = takeaways("gdscript");
    let files = takeaways.iter().map(|it| it.save(folder.path(), "gd"));
    run(Command::new("gdparse").args(files));

    for takeaway in &takeaways {
        let mut code = takeaway.code.clone();
        for (new, old) in GODOT_3 {
            code = code.replace(new, old);
        }
        let file = folder.path().join("godot3.gd");
        let start = fs::read_to_string(harness("harness.gd")).unwrap();
        fs::write(&file, format!("{start}\n\n{code}")).unwrap();
        takeaway.assert_passes(|function| {
            vec![
                "env".into(),
                format!("TAKEAWAY={function}"),
                format!("IS_SPATIAL={}", code.contains("Vector3")),
                "godot3-server".into(),
                "-s".into(),
                text(&file),
            ]
        });
    }
}
