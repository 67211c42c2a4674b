use std::sync::Arc;

use crate::scene::QuestionPart;
use crate::script::{Fault, Span};

/// A question as it is put to the reader.
#[derive(Debug)]
pub struct Question {
    pub prompt: Arc<str>,
    /// Empty unless the answer is to be chosen.
    pub options: Vec<Arc<str>>,
}

impl Question {
    /// Checks that the parts make one whole question of one kind.
    pub fn from_parts(parts: &[QuestionPart], fence: Span) -> Result<Self, Fault> {
        let Some((QuestionPart::Ask(prompt), rest)) = parts.split_first() else {
            return Err(Fault::new(fence, "a question starts with `ask(\"…\")`"));
        };
        let (mut answers, mut hints, mut goals, mut solutions, mut correct) = (0, 0, 0, 0, 0);
        let mut options = Vec::new();
        for part in rest {
            match part {
                QuestionPart::Ask(_) => return Err(Fault::new(fence, "a question has only one `ask`")),
                QuestionPart::Answer => answers += 1,
                QuestionPart::Hint => hints += 1,
                QuestionPart::Goal => goals += 1,
                QuestionPart::Solution => solutions += 1,
                QuestionPart::Option { text, correct: is_correct } => {
                    options.push(Arc::clone(text));
                    correct += usize::from(*is_correct);
                }
                QuestionPart::Explain => {}
            }
        }
        let problem = if answers + goals + usize::from(!options.is_empty()) != 1 {
            "a question has one `answer`, or one `goal`, or some `option` lines"
        } else if hints > 0 && answers == 0 {
            "a `hint` goes with an `answer`"
        } else if solutions > goals {
            "a `solution` goes with a `goal`, which has only one"
        } else if !options.is_empty() && correct == 0 {
            "no option is marked `correct: true`"
        } else {
            return Ok(Self { prompt: Arc::clone(prompt), options });
        };
        Err(Fault::new(fence, problem))
    }
}
