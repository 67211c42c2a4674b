//! The figure of an exercise. It is an ordinary one, with two functions written in front of the
//! author's code: `yours` and `expected`. So it can be linked to and exported, and opens by itself.

use super::cases::Case;
use super::model::Exercise;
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

    /// The inputs of those functions have names that a student is unlikely to want.
    fn arguments(&self) -> String {
        let names: Vec<String> = (1..=self.inputs.len()).map(|it| format!("_{it}")).collect();
        names.join(", ")
    }

    fn figure_with(&self, your_body: &str) -> Result<Script, Fault> {
        let arguments = self.arguments();
        let like = self.answer.example();
        let define = |name, body: &str| {
            format!("{name}({arguments}) = attempt({{\n{body}\n}}, like: {like})\n")
        };
        let prelude =
            define("yours", your_body) + &define("expected", &self.body_of(&self.solution.text));
        let mut script = Script::after(
            language(),
            &prelude,
            &self.picture.text,
            self.picture.offset,
        )?;
        script.macros = self.macros.clone();
        Ok(script)
    }

    fn body_of(&self, code: &str) -> String {
        format!("{code}\n{}({})", self.function, self.arguments())
    }

    /// `code` has to be that of a [`Student`].
    pub fn figure(&self, code: &str) -> Result<Script, Fault> {
        self.figure_with(&self.body_of(code))
    }

    /// A starter may have gaps that do not compile, and then there is no answer to draw.
    pub fn opening_figure(&self) -> Result<Script, Fault> {
        match Student::compile(self, &self.starter.text, 0) {
            Ok(_) => self.figure(&self.starter.text),
            Err(_) => self.figure_with("undefined"),
        }
    }

    /// For a program in another language, of which only this one answer is known.
    #[cfg_attr(
        target_arch = "wasm32",
        expect(dead_code, reason = "for the command line")
    )]
    pub fn figure_of_case(&self, case: &Case, answer: &Value) -> Result<Script, Fault> {
        let inputs = Value::list(case.inputs.iter().cloned());
        let answer = Some(answer).filter(|it| self.answer.fits(it));
        let answer = answer.unwrap_or(&Value::NOTHING);
        self.figure_with(&format!(
            "if [{}] == {inputs} {{ {answer} }}",
            self.arguments()
        ))
    }
}
