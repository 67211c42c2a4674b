use std::path::PathBuf;

use crate::export::Still;
use crate::lesson::{Error, Lesson, Selection};
use crate::render::Pixels;
use crate::scene::{Edit, Scene};

/// One picture to keep: a figure as it opens, or in a named state.
pub struct Case<'a> {
    pub lesson: &'a Lesson,
    pub figure: &'a str,
    state: Option<(usize, String)>,
    pub scene: Result<Scene, Error>,
}

impl<'a> Case<'a> {
    pub fn all(selection: &'a Selection) -> Vec<Self> {
        let mut cases = Vec::new();
        for (lesson, index) in selection.figures() {
            let scene = lesson.scene(index);
            let states = scene.iter().flat_map(|scene| scene.state_names().map(str::to_owned).enumerate());
            let figure = &lesson.figures[index].name;
            let case = |state| Self { lesson, figure, state, scene: scene.clone() };
            cases.extend([None].into_iter().chain(states.map(Some)).map(case));
        }
        cases
    }

    /// Where its baseline goes, within the folder of baselines.
    pub fn file(&self) -> PathBuf {
        let state = self.state.as_ref().map_or(String::new(), |(_, name)| format!(".{name}"));
        PathBuf::from(&self.lesson.id).join(format!("{}{state}.png", self.figure))
    }

    pub fn draw(&self) -> Result<Pixels, Error> {
        let mut scene = self.scene.clone()?;
        if let Some((index, _)) = self.state {
            scene.apply(Edit::State(index)).map_err(|refusal| self.lesson.refusal(refusal))?;
        }
        Still { scale: 1.0, ..Still::default() }.draw(scene.figure())
    }
}
