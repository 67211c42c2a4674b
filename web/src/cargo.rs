//! Running cargo, and the programs that it builds.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

pub const WASM: &str = "wasm32-unknown-unknown";

pub fn project() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

pub fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
}

/// Returns what the command printed.
pub fn run(command: &mut Command) -> Result<String> {
    let output = command
        .current_dir(project())
        .stderr(Stdio::inherit())
        .output();
    let output = output.with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(String::from_utf8(output.stdout)?)
}

/// The version of this carom.
pub fn version(carom: &Path) -> Result<String> {
    let said = run(Command::new(carom).arg("--version"))?;
    Ok(said.trim().trim_start_matches("carom ").into())
}

/// Returns the file that was built.
fn build(mut cargo: Command, options: &[&str]) -> Result<PathBuf> {
    cargo.args(["build", "--locked", "-p", "carom", "--bin", "carom"]);
    let messages = run(cargo
        .args(options)
        .arg("--message-format=json-render-diagnostics"))?;
    let built = |line: &str| {
        Some(
            serde_json::from_str::<Value>(line).ok()?["executable"]
                .as_str()?
                .into(),
        )
    };
    messages
        .lines()
        .find_map(built)
        .context("cargo named no program")
}

pub fn build_carom() -> Result<PathBuf> {
    match env::var_os("CAROM_BINARY") {
        Some(binary) => Path::new(&binary)
            .canonicalize()
            .context("CAROM_BINARY names no file"),
        None => build(cargo(), &["--release"]),
    }
}

/// The program as WebAssembly.
pub fn build_module() -> Result<PathBuf> {
    let mut command = cargo();
    if let Some(folder) = env::var_os("CAROM_WASM_BIN").map(PathBuf::from) {
        command = Command::new(folder.join("cargo"));
        command.env("RUSTC", folder.join("rustc"));
    }
    build(command, &["--profile", "web", "--target", WASM])
        .with_context(|| format!("is the target installed? Try: rustup target add {WASM}"))
}
