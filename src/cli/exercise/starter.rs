//! A program that reads an exercise's inputs and answers wrongly, for a student to finish.

use std::path::Path;

use super::dialect::{self, Dialect};
use super::wrap::wrapped;
use crate::lesson::Exercise;
use crate::script::Value;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Language {
    #[value(alias = "py")]
    Python,
    #[value(alias = "js")]
    Javascript,
    #[value(aliases = ["c#", "cs"])]
    Csharp,
    #[value(alias = "godot")]
    Gdscript,
    Rust,
}

/// Names that one of the languages, or its template, keeps for itself.
const RESERVED: &str = "\
    abstract add any args as assert async await base bool box break breakpoint byte case catch char checked class \
    const continue crate cross debugger decimal def default del delegate delete do dot double dyn elif enum eval event \
    except explicit export extends extern final finally fixed float fn foreach free from func function gen get global goto \
    impl implicit import instanceof int interface internal is json lambda length let lock long loop macro main match math \
    mod move mut namespace new nonlocal null object operator out override package params pass preload priv private \
    protected pub public raise readonly ref return scale sealed self set short signal sizeof static string struct sub super \
    switch sys this throw trait try type typeof uint unsafe use using var virtual void volatile where while with yield";

fn identifier(name: &str) -> String {
    let is_reserved = RESERVED.split(' ').any(|word| word == name);
    format!("{name}{}", if is_reserved { "_" } else { "" })
}

impl Language {
    fn dialect(self) -> &'static Dialect {
        match self {
            Self::Python => &dialect::PYTHON,
            Self::Javascript => &dialect::JAVASCRIPT,
            Self::Csharp => &dialect::CSHARP,
            Self::Gdscript => &dialect::GDSCRIPT,
            Self::Rust => &dialect::RUST,
        }
    }

    pub fn starter(self, exercise: &Exercise, id: &str, command: &str) -> String {
        let dialect = self.dialect();
        let mut parameters = Vec::new();
        let mut doc_lines = Vec::new();
        let mut arguments = Vec::new();
        for input in &exercise.inputs {
            let name = identifier(&input.name);
            let type_name = dialect.types.write(input.shape, 1);
            parameters.push(
                dialect
                    .parameter
                    .replace('@', &name)
                    .replace('%', &type_name),
            );
            doc_lines.push(format!(" * @param {{{type_name}}} {name}"));
            arguments.push(dialect.readers.form(input.shape).replace('@', &input.name));
        }

        let length = match &exercise.edge_cases()[0].expected {
            Value::List(items) => items.len().max(1),
            _ => 1,
        };
        let mut answer = dialect.types.write(exercise.answer, 1);
        let mut zero = dialect.zeros.write(exercise.answer, length);
        let mut task = exercise.task.clone();
        if exercise.may_have_none {
            answer = dialect.optional.replace('%', &answer);
            zero = dialect.none.into();
            task += &format!("\n\nFor no answer, which carom calls `undefined`, give {zero}.");
        }

        let holes = [
            ("«function»", identifier(&exercise.function)),
            ("«parameters»", parameters.join(", ")),
            ("«types»", doc_lines.join("\n")),
            ("«arguments»", arguments.join(", ")),
            ("«answer»", answer),
            ("«zero»", zero),
        ];
        let mut code = dialect.template.to_owned();
        for (hole, text) in holes {
            code = code.replace(hole, &text);
        }
        let comment = dialect.comment;
        let heading = wrapped(
            &format!("The exercise {id}.\n\n{task}\n\nTest it with:"),
            comment,
        );
        let command = command.replace(|c: char| c.is_control() || c.is_whitespace(), " ");
        format!("{heading}{comment}  {command}\n\n{code}")
    }

    /// For a POSIX shell.
    pub fn test_command(self, id: &str, file: &Path) -> String {
        let quoted = |text: &str| shlex::try_quote(text).map_or(text.into(), String::from);
        // With a folder in front, it cannot be taken for a flag or for a program on the PATH.
        let in_folder = |path: &Path| quoted(&Path::new(".").join(path).to_string_lossy());
        let source = in_folder(file);
        let test = format!("carom exercise test {}", quoted(id));
        match self {
            Self::Python => format!("{test} -- python3 {source}"),
            Self::Javascript => format!("{test} -- node {source}"),
            // The first run compiles it, which takes a while.
            Self::Csharp => {
                format!("{test} --timeout 60 -- dotnet run -p:PublishAot=false {source}")
            }
            Self::Gdscript => format!("{test} -- godot --headless --script {source}"),
            Self::Rust => {
                let program = in_folder(&file.with_added_extension("exe"));
                format!("rustc --edition 2021 {source} -o {program} && {test} -- {program}")
            }
        }
    }
}
