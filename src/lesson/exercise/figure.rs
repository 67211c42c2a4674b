//! The figure of an exercise. It is an ordinary one, with two functions written in front of the
//! author's code: `yours` and `expected`. So it can be linked to and exported, and opens by itself.

use super::model::{Case, Exercise};
use super::student::Student;
use crate::scene::Script;
use crate::script::{Fault, Span, Value};
use crate::worlds::language;

impl Exercise {
    /// Where the author's code for it is.
    pub fn picture_span(&self) -> Span {
        let start = self.picture.offset;
        (start..start + self.picture.text.len()).into()
    }

    fn input_names(&self) -> String {
        let names: Vec<&str> = self.inputs.iter().map(|it| &*it.name).collect();
        names.join(", ")
    }

    /// A function that runs `code`, and then the exercise's function in it. It takes its inputs as one list,
    /// under a name that the code does not have, so the code means what it would by itself.
    fn wrapper(&self, name: &str, code: &str) -> String {
        let mut list = "inputs".to_owned();
        while code.contains(&list) {
            list.push('_');
        }
        let arguments: Vec<String> = (0..self.inputs.len())
            .map(|it| format!("{list}[{it}]"))
            .collect();
        format!(
            "{name}({list}) = {{\n{code}\n{}({})\n}}\n",
            self.function,
            arguments.join(", ")
        )
    }

    /// `definition` is that of `_yours`.
    fn figure_with(&self, definition: &str) -> Result<Script, Fault> {
        let mut prelude = format!(
            "{definition}{}",
            self.wrapper("_expected", &self.solution.text)
        );
        let inputs = self.input_names();
        let like = self.answer.example();
        for name in ["yours", "expected"] {
            prelude += &format!("{name}({inputs}) = attempt(_{name}([{inputs}]), like: {like})\n");
        }
        let mut script = Script::after(
            language(),
            &prelude,
            &self.picture.text,
            self.picture.offset,
        )?;
        script.macros = self.macros.clone();
        Ok(script)
    }

    /// `code` has to be that of a [`Student`].
    pub fn figure(&self, code: &str) -> Result<Script, Fault> {
        self.figure_with(&self.wrapper("_yours", code))
    }

    /// A starter may have gaps that do not compile, and then there is no answer to draw.
    pub fn opening_figure(&self) -> Result<Script, Fault> {
        match Student::compile(self, &self.starter.text, 0) {
            Ok(_) => self.figure(&self.starter.text),
            Err(_) => self.figure_with("_yours(inputs) = undefined\n"),
        }
    }

    /// For a program in another language, of which only this one answer is known.
    #[cfg_attr(
        target_arch = "wasm32",
        allow(dead_code, reason = "for the command line")
    )]
    pub fn figure_of_case(&self, case: &Case, answer: &Value) -> Result<Script, Fault> {
        let inputs = Value::list(case.inputs.iter().cloned());
        let answer = Some(answer).filter(|it| self.answer.fits(it));
        let answer = answer.unwrap_or(&Value::NOTHING);
        self.figure_with(&format!(
            "_yours(inputs) = if inputs == {inputs} {{ {answer} }}\n"
        ))
    }
}
