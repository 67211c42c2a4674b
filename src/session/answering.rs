//! Judging a reader's answers, goals and wins as they come, and keeping each for a hand-in.

use super::answers::{Given, Record, Tried, question_fingerprint};
use super::attempt::{Answer, Verdict};
use super::level::{level_key, plain_key};
use super::player::Act;
use super::progress::Progress;
use super::reading::Reading;
use crate::figure::Theme;
use crate::lesson::{OpenLesson, Saved, Task};
use crate::scene::{Edit, Scene};

impl Reading {
    pub(super) fn answer(&mut self, index: usize, answer: Answer, progress: &mut Progress) {
        let Ok(question) = self.document.open().question(index) else {
            return;
        };
        let block = &self.document.lesson().questions[index];
        let figure = block.figure();
        self.attempts
            .entry(block.name.clone())
            .or_default()
            .answer(&answer, &question);
        let given = match (&answer, &question.task) {
            (&Answer::Choose(chosen), Task::Choose(options)) => {
                options.get(chosen).map(|option| Given::Chosen {
                    number: chosen + 1,
                    text: option.text.to_string(),
                })
            }
            (Answer::Check(typed), _) if self.attempt(index).was_read() => {
                Some(Given::Typed(typed.clone()))
            }
            (Answer::Reveal, _) => Some(Given::Revealed),
            _ => None,
        };
        if let Some(given) = given {
            let reply = self.attempt(index).reply(&question);
            self.keep_try(
                index,
                given,
                reply.is_some_and(|it| it.verdict == Verdict::Right),
                progress,
            );
        }
        if let Answer::Recall = answer {
            self.recall(index, progress);
        }
        if let (
            Answer::Reveal,
            Task::Reach {
                solution: Some(solution),
                ..
            },
            Some(figure),
        ) = (answer, question.task, figure)
        {
            self.act(figure, Act::Show(Edit::Show(solution)), progress);
        }
        self.judge(index, progress);
    }

    /// Records the question as done, if it now is.
    pub(super) fn judge(&mut self, index: usize, progress: &mut Progress) {
        let Ok(question) = self.document.open().question(index) else {
            return;
        };
        let lesson = self.document.lesson();
        let block = &lesson.questions[index];
        let attempt = self.attempts.entry(block.name.clone()).or_default();
        // A goal that a button has reached is not the reader's doing.
        let scene = block
            .figure()
            .and_then(|figure| self.document.started(figure));
        let is_met = matches!(question.task, Task::Reach { is_met: true, .. });
        let is_reached =
            !attempt.has_reached_goal && is_met && scene.is_some_and(Scene::is_by_hand);
        attempt.has_reached_goal |= is_reached;
        if attempt
            .reply(&question)
            .is_some_and(|it| it.verdict.is_success())
        {
            progress.record_answer(lesson, index);
        }
        if is_reached {
            self.keep_try(index, Given::Reached, true, progress);
        }
    }

    /// The figure as it stands, as a link would hold it. There is nothing to keep of one that is as it opens.
    fn packed(&self, figure: usize) -> Option<String> {
        let scene = self
            .document
            .started(figure)
            .filter(|it| !it.is_as_opened())?;
        Saved::new(self.lesson(), figure, scene, Theme::default())
            .packed()
            .ok()
    }

    fn keep_try(&self, question: usize, answer: Given, was_right: bool, progress: &mut Progress) {
        let original = self.document.original();
        let block = &self.lesson().questions[question];
        let figures = block.figures_read().filter(|_| answer != Given::Revealed);
        let scenes = figures.filter_map(|figure| self.packed(figure)).collect();
        progress.answers.change(|stored| {
            let record = stored
                .questions
                .entry(plain_key(original, &block.name))
                .or_default();
            record.fingerprint = question_fingerprint(original, question);
            record.add(Tried {
                answer,
                scenes,
                was_right,
            });
        });
    }

    /// Only the best win is kept, and only on the level as the lesson has it.
    pub(super) fn keep_win(&self, figure: usize, moves: u64, progress: &mut Progress) {
        let original = self.document.original();
        let fingerprint = level_key(original, original, figure);
        let key = plain_key(original, &original.figures[figure].name);
        let is_as_good =
            |it: &Tried| matches!(it.answer, Given::Won { moves: kept } if kept <= moves);
        let kept = progress.answers.stored().levels.get(&key);
        let is_bettered =
            kept.is_none_or(|it| it.fingerprint != fingerprint || !it.tries.iter().any(is_as_good));
        if is_bettered && self.document.levels().get(&figure) == Some(&fingerprint) {
            let win = Tried {
                answer: Given::Won { moves },
                scenes: Vec::from_iter(self.packed(figure)),
                was_right: true,
            };
            let record = Record {
                fingerprint,
                attempts: 1,
                tries: vec![win],
            };
            progress
                .answers
                .change(|stored| drop(stored.levels.insert(key, record)));
        }
    }

    fn recall(&mut self, question: usize, progress: &Progress) {
        let record = progress.record(self.lesson(), question);
        let scenes = record
            .and_then(Record::last_answer)
            .into_iter()
            .flat_map(|it| &it.scenes);
        let saved: Vec<Saved> = scenes
            .filter_map(|packed| Saved::unpacked(packed).ok())
            .collect();
        let replayed = self.document.open().replayed(&saved);
        for (figure, scene) in replayed.into_iter().flat_map(OpenLesson::into_scenes) {
            self.show_scene(figure, scene.detached_with(Scene::A_FRAMES_PATIENCE));
        }
    }

    /// So that the answers of a hand-in are seen in their place.
    pub(super) fn forget_attempts(&mut self) {
        self.attempts.clear();
    }
}
