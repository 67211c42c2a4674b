//! A program that reads an exercise's inputs and answers wrongly, for a student to finish.
//!
//! Each language has a template in `starters`, with `«holes»` for what depends on the exercise.

use std::path::Path;

use crate::lesson::{Exercise, Item, Shape};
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

/// Each line starts with `lead`, and so nothing in the words can end a comment.
pub fn wrapped(words: &str, lead: &str) -> String {
    const WIDTH: usize = 96;
    let mut lines = Vec::new();
    for paragraph in words.split("\n\n") {
        let mut line = String::new();
        for word in paragraph
            .split(|c: char| c.is_whitespace() || c.is_control())
            .filter(|it| !it.is_empty())
        {
            if !line.is_empty() && line.chars().count() + word.chars().count() >= WIDTH {
                lines.push(std::mem::take(&mut line));
            }
            line.extend([word, " "]);
        }
        lines.extend([line, String::new()]);
    }
    lines.pop();
    let with_lead = |line: &String| format!("{lead}{line}").trim_end().to_owned() + "\n";
    lines.iter().map(with_lead).collect()
}

impl Language {
    /// The one of five that is for this language, in the order in which they are declared.
    fn pick<T: Copy>(self, each: [T; 5]) -> T {
        each[self as usize]
    }

    fn type_name(self, shape: Shape) -> String {
        let (Shape::One(item) | Shape::List(item)) = shape;
        let name = self.pick(match item {
            Item::Number => ["float", "number", "float", "float", "f64"],
            Item::Truth => ["bool", "boolean", "bool", "bool", "bool"],
            Item::Vec2 => ["Vec", "Vec", "Vector2", "Vector2", "Vec2"],
            Item::Vec3 => ["Vec", "Vec", "Vector3", "Vector3", "Vec3"],
        });
        match shape {
            Shape::One(_) => name.into(),
            Shape::List(_) => self
                .pick(["list[@]", "@[]", "@[]", "Array", "Vec<@>"])
                .replace('@', name),
        }
    }

    /// A list has `length` items.
    fn zero(self, shape: Shape, length: usize) -> String {
        match shape {
            Shape::One(Item::Number) => self.pick(["0.0", "0", "0f", "0.0", "0.0"]).into(),
            Shape::One(Item::Truth) => self
                .pick(["False", "false", "false", "false", "false"])
                .into(),
            Shape::One(Item::Vec2) => self
                .pick([
                    "Vec(0, 0)",
                    "[0, 0]",
                    "new Vector2(0, 0)",
                    "Vector2(0, 0)",
                    "Vec2 { x: 0.0, y: 0.0 }",
                ])
                .into(),
            Shape::One(Item::Vec3) => self
                .pick([
                    "Vec(0, 0, 0)",
                    "[0, 0, 0]",
                    "new Vector3(0, 0, 0)",
                    "Vector3(0, 0, 0)",
                    "Vec3 { x: 0.0, y: 0.0, z: 0.0 }",
                ])
                .into(),
            Shape::List(item) => {
                let list = self.pick(["[@]", "[@]", "new[] { @ }", "[@]", "vec![@]"]);
                list.replace(
                    '@',
                    &vec![self.zero(Shape::One(item), 1); length].join(", "),
                )
            }
        }
    }

    /// What reads the input called `name` out of a line.
    fn argument(self, name: &str, shape: Shape) -> String {
        let csharp = match shape {
            Shape::One(Item::Number) => "Numbers(line, \"@\")[0]",
            Shape::One(Item::Truth) => "Field(line, \"@\").Contains(\"true\")",
            Shape::One(Item::Vec2) => "Points(line, \"@\")[0]",
            Shape::One(Item::Vec3) => "PointInSpace(line, \"@\")",
            // A figure has handles for no other sort of list.
            Shape::List(_) => "Points(line, \"@\")",
        };
        let each = [
            "decode(case[\"@\"])",
            "input.@",
            csharp,
            "decode(case[\"@\"])",
            "field(&line, \"@\")",
        ];
        self.pick(each).replace('@', name)
    }

    pub fn starter(self, exercise: &Exercise, id: &str, command: &str) -> String {
        let each_input = |write: &dyn Fn(&str, Shape) -> String, between: &str| {
            let written: Vec<_> = exercise
                .inputs
                .iter()
                .map(|it| write(&it.name, it.shape))
                .collect();
            written.join(between)
        };
        let fill = |form: &str, name: &str, shape| {
            form.replace('%', &self.type_name(shape))
                .replace('@', &identifier(name))
        };
        let parameter = self.pick(["@: %", "@", "% @", "@: %", "@: %"]);
        let mut answer = self.type_name(exercise.answer);
        let length = match &exercise.edge_cases()[0].expected {
            Value::List(items) => items.len().max(1),
            _ => 1,
        };
        let mut zero = self.zero(exercise.answer, length);
        let mut task = exercise.task.clone();
        if exercise.may_have_none {
            let is_array = self == Self::Csharp && matches!(exercise.answer, Shape::List(_));
            let optional = self.pick(["@ | None", "@ | null", "@?", "Variant", "Option<@>"]);
            answer = if is_array {
                answer
            } else {
                optional.replace('@', &answer)
            };
            zero = self.pick(["None", "null", "null", "null", "None"]).into();
            task += &format!("\n\nWhere the task says `undefined`, give {zero}.");
        }

        let comment = self.pick(["# ", "// ", "// ", "# ", "// "]);
        let one_line = command.replace(|c: char| c.is_control() || c.is_whitespace(), " ");
        let heading = wrapped(
            &format!("The exercise {id}.\n\n{task}\n\nTest it with:"),
            comment,
        );
        let holes = [
            ("«function»", identifier(&exercise.function)),
            (
                "«parameters»",
                each_input(&|name, shape| fill(parameter, name, shape), ", "),
            ),
            (
                "«types»",
                each_input(
                    &|name, shape| {
                        format!(
                            " * @param {{{}}} {}",
                            self.type_name(shape),
                            identifier(name)
                        )
                    },
                    "\n",
                ),
            ),
            (
                "«arguments»",
                each_input(&|name, shape| self.argument(name, shape), ", "),
            ),
            ("«answer»", answer),
            ("«zero»", zero),
        ];
        let template = self.pick([
            include_str!("starters/python.template"),
            include_str!("starters/javascript.template"),
            include_str!("starters/csharp.template"),
            include_str!("starters/gdscript.template"),
            include_str!("starters/rust.template"),
        ]);
        let code = holes
            .iter()
            .fold(template.to_owned(), |code, (hole, text)| {
                code.replace(hole, text)
            });
        format!("{heading}{comment}  {one_line}\n\n{code}")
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
