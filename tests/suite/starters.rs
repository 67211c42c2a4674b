//! Each language's starter, run by the very command that carom prints: as it comes, and then finished.
//!
//! The finished functions are in `tests/starters`. Those in Rust and C# work in single precision.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::{carom, project};

/// Runs a line of shell with this build of carom on the PATH, and returns the verdict.
fn verdict(folder: &Path, command: &str) -> Value {
    let bin = Path::new(env!("CARGO_BIN_EXE_carom")).parent().unwrap();
    let path = format!("{}:{}", bin.display(), std::env::var("PATH").unwrap());
    let command = command.replace(" -- ", " --json -- ");
    let output = Command::new("sh")
        .args(["-c", &command])
        .current_dir(folder)
        .env("PATH", path)
        .output()
        .unwrap();
    serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("{command}\n{}", String::from_utf8_lossy(&output.stderr)))
}

/// `adapt` changes the code and the command to suit the machine. `finish` changes the code once it has its body.
fn try_starters(
    language: &str,
    extension: &str,
    adapt: fn(&Path, String, String) -> (String, String),
    finish: fn(String) -> String,
) {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let bodies =
        fs::read_to_string(project().join(format!("tests/starters/{language}.txt"))).unwrap();
    for (index, entry) in bodies.split("=== ").skip(1).enumerate() {
        let (id, body) = entry.split_once('\n').unwrap();
        let name = format!("my work.{extension}");
        let file = folder.join(&name);
        fs::remove_file(&file).ok();
        let command = carom(
            folder,
            &["exercise", "new", id, "--language", language, "-o", &name],
        )
        .out;
        let (starter, command) = adapt(&file, fs::read_to_string(&file).unwrap(), command);

        if index == 0 {
            fs::write(&file, &starter).unwrap();
            let failure = &verdict(folder, &command)["failure"];
            assert!(failure["got"].is_array(), "{language}: {failure}");
        }
        let mut lines: Vec<&str> = starter.lines().collect();
        let comment = lines
            .iter()
            .position(|line| line.contains("Your code goes here"))
            .unwrap();
        let is_comment = |line: &&&str| line.trim_start().starts_with(['#', '/']);
        let stub = comment + lines[comment..].iter().take_while(is_comment).count();
        lines[stub] = body;
        fs::write(&file, finish(lines.join("\n"))).unwrap();
        let verdict = verdict(folder, &command);
        assert_eq!(
            verdict["passed"], true,
            "{language}, {id}: {}",
            verdict["failure"]["reason"]
        );
    }
}

fn as_it_is(_: &Path, code: String, command: String) -> (String, String) {
    (code, command)
}

#[test]
fn python() {
    try_starters("python", "py", as_it_is, |code| code);
}

#[test]
fn rust() {
    try_starters("rust", "rs", as_it_is, |code| code.replace("f64", "f32"));
}

#[test]
#[ignore = "needs Node.js; .ci/run runs it"]
fn javascript() {
    try_starters("javascript", "js", as_it_is, |code| code);
}

#[test]
#[ignore = "needs the .NET 10 SDK; .ci/run runs it"]
fn csharp() {
    try_starters("csharp", "cs", as_it_is, |code| code);
}

/// Debian has only Godot 3. So the starter is parsed as Godot 4's, and then run with three things changed.
#[test]
#[ignore = "needs gdtoolkit and godot3-server; .ci/run runs it"]
fn gdscript() {
    let for_godot_3 = |file: &Path, code: String, command: String| {
        assert!(
            Command::new("gdparse")
                .arg(file)
                .status()
                .unwrap()
                .success()
        );
        let read = "var lines = []\n\tOS.execute('sh', ['-c', 'sed -u q'], true, lines)\n\treturn lines[0]";
        let code = code
            .replace("JSON.parse_string", "parse_json")
            .replace("return OS.read_string_from_stdin()", read)
            .replace(" -> Variant", "");
        (code, command.replace("godot --headless", "godot3-server"))
    };
    try_starters("gdscript", "gd", for_godot_3, |code| code);
}
