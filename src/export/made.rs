use crate::lesson::Error;

/// One file that has been made from whole lessons.
#[derive(Default)]
pub struct Made {
    pub bytes: Vec<u8>,
    /// What the teacher should know of it, a line each.
    pub remarks: Vec<String>,
    /// What is wrong with each thing that had to be left out.
    pub problems: Vec<Error>,
}

impl Made {
    /// What is met in several versions or stages is told once.
    pub(super) fn leave_out(&mut self, problem: Error) {
        if !self.problems.contains(&problem) {
            self.problems.push(problem);
        }
    }
}
