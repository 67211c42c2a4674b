//! Writes the reference in the docs from the table, running every example on the way.

use std::sync::Arc;

use crate::builtins::STYLE_INPUTS;
use crate::scene::{Language, Neighbours, Scene, Script, Snippet, Type, WorldKind};
use crate::script::{BuiltinId, Kind};
use crate::worlds::{WORLDS, language, table, toy};

const INTRODUCTION: &str = "\
# Built-ins

This page is written by a test from the table that checks and runs every call. After changing a built-in, run
`CAROM_WRITE_DOCS=1 cargo test reference`. The [language](language.md) has a page of its own.

An input with a value after it is optional, and `none` means that it has no default. Every mark but `text` also takes `role:`,
`label:`, `dashed:`, `bold:`, `hollow:` and `label_at:`, which pins the middle of its label to a point.
";

const FIELDS: &str = "
## The state of each world

A figure reads these as `w.time` or `b.position`, where `w` names a world and `b` one of its bodies. Snapshots and the
state hash record those that are in bold.
";

fn fields(world: &WorldKind) -> String {
    let mut text = format!(
        "\n### In `{}`\n\n| Of | Field | Type | Meaning |\n| --- | --- | --- | --- |\n",
        world.name
    );
    for (owner, fields) in [("the world", &world.fields), ("a body", &world.body_fields)] {
        for field in fields {
            let bold = if field.is_recorded { "**" } else { "" };
            let holds = match field.holds {
                Type::Number => "number",
                Type::Truth => "true or false",
                Type::Vector => "vector",
                Type::List => "list",
                Type::Record => "record",
                Type::Any => "any",
            };
            text += &format!(
                "| {owner} | {bold}`{}`{bold} | {holds} | {} |\n",
                field.name, field.doc
            );
        }
    }
    text
}

/// Runs the example, and returns it with its result if it has one.
fn worked(kind: Kind, example: &str) -> String {
    let run = || match kind {
        Kind::Function => {
            let value = Snippet::expression(example, 0, Neighbours::none(language()))?
                .evaluate(None, |_| None)?
                .0;
            Ok(format!("{example}\n# {value}"))
        }
        Kind::Question | Kind::Variation => {
            Snippet::question(example, 0, Neighbours::none(language()))?
                .evaluate(None, |_| None)
                .map(|_| example.into())
        }
        _ => Scene::new(Arc::new(Script::compile(language(), example, 0)?), None)
            .map(|_| example.into()),
    };
    run().unwrap_or_else(|fault| panic!("{example}: {fault:?}"))
}

#[test]
fn the_reference_is_current() {
    let (mut page, mut topic) = (INTRODUCTION.to_owned(), "");
    let table = table(WORLDS.iter().filter(|it| it.title != toy::FOLDER.title));
    for (index, builtin) in table.builtins.iter().enumerate() {
        let signature = table.library().signature(BuiltinId(index));
        assert!(
            builtin.example.contains(&signature.name),
            "the example of {} does not use it",
            signature.name
        );
        if std::mem::replace(&mut topic, builtin.topic) != builtin.topic {
            page += &format!("\n## {topic}\n");
        }
        let usage = builtin.usage.replace(&format!(", {}", STYLE_INPUTS), "");
        page += &format!(
            "\n### `{usage}`\n\n{}\n\n```text\n{}\n```\n",
            builtin.doc,
            worked(signature.kind, &builtin.example)
        );
    }
    page += FIELDS;
    for world in table.worlds() {
        page += &fields(world);
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/built-ins.md");
    if std::env::var_os("CAROM_WRITE_DOCS").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    let written = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(
        written == page,
        "docs/built-ins.md is out of date; run `CAROM_WRITE_DOCS=1 cargo test reference`"
    );
}
