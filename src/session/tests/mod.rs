//! Whole visits, with no window.

mod arranging;
mod course_games;
mod drafts;
mod editing;
mod exercises;
mod games;
mod homework;
mod levels;
mod progress;
mod saving;
mod toy;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{DVec2, DVec3, dvec2};
use kurbo::{Point, Size};
use tempfile::TempDir;

use super::notice::Notice;
use super::*;
use crate::figure::{Camera, Theme, layout};
use crate::lesson::{Lesson, Selection};
use crate::scene::{Edit, Erased, Pointer, Scene, Tick};
use crate::script::Source;
use crate::worlds::offer::{Control, Offer};
use crate::worlds::{Input, Touch};

const POINT: &str =
    "# T\n\n```figure f\nview(x: [-6, 6], y: [-3, 3])\np = point(1, 1, snap: 0.5)\n```\n";
const LEVEL: &str = include_str!("../../../tests/formats/lessons-1/level.md");
const TRACK: &str = include_str!("../../../tests/formats/lessons-1/track.md");
const PLANET: &str = include_str!("../../../tests/formats/lessons-1/planet.md");

/// A reader at one figure, with a folder for their files and for what carom keeps.
struct Visit {
    session: Session,
    figure: usize,
    folder: Arc<TempDir>,
    target: Option<String>,
    files: Files,
}

fn host(folder: &Path, files: Files) -> Host {
    let home = Home {
        storage: &Disk,
        folder: folder.join("home"),
    };
    Host {
        home: Some(home),
        files,
    }
}

impl Visit {
    fn start(folder: Arc<TempDir>, target: Option<String>, files: Files) -> Self {
        let selection = Selection::find(target.as_deref()).unwrap();
        let figure = selection.figures_of(&selection.lessons[0]).start;
        let session = Session::new(selection, host(folder.path(), files));
        Self {
            session,
            figure,
            folder,
            target,
            files,
        }
    }

    fn built_in(target: &str) -> Self {
        Self::start(
            tempfile::tempdir().unwrap().into(),
            Some(target.into()),
            Files::OnDisk,
        )
    }

    /// On the course. A download is written to the path that it is given.
    fn in_a_browser() -> Self {
        let files = Files::Downloaded(|path, bytes| std::fs::write(path, bytes).unwrap());
        Self::start(tempfile::tempdir().unwrap().into(), None, files)
    }

    /// On a file `a.md` with these bytes.
    fn on_file(bytes: impl AsRef<[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a.md");
        std::fs::write(&file, bytes).unwrap();
        Self::start(
            folder.into(),
            Some(file.display().to_string()),
            Files::OnDisk,
        )
    }

    /// The same command run again, with no warning to this one.
    fn again(&self) -> Self {
        Self::start(Arc::clone(&self.folder), self.target.clone(), self.files)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Another program saves `a.md`, and the notebook sees it.
    fn save_outside(&mut self, text: &str) {
        std::fs::write(self.path("a.md"), text).unwrap();
        self.session.follow_files(Selection::at(&self.path("a.md")));
    }

    /// Drops a file that comes with only its name, as in a browser.
    fn drop_text(&mut self, name: &str, text: &str) {
        let lesson = Lesson::from_bytes(name, text.as_bytes());
        self.session
            .open(lesson.map(|it| Selection::lesson(it.into())));
    }

    fn document(&self) -> &Document {
        self.session.reading().document()
    }

    fn scene(&self) -> &Scene {
        self.document().scene(self.figure).unwrap()
    }

    fn code(&self) -> String {
        self.document().code(self.figure).into()
    }

    fn work(&self) -> (bool, usize) {
        let work = self.document().work(self.figure);
        (work.is_changed, work.aside)
    }

    fn done(&self) -> usize {
        self.session.reading().tally(&self.session.progress).done
    }

    fn best(&self) -> Option<u64> {
        self.session
            .reading()
            .best(self.figure, &self.session.progress)
    }

    fn value(&self, expression: &str) -> String {
        let source = Source {
            name: "test".into(),
            text: expression.into(),
        };
        self.document()
            .open()
            .evaluate(&source, Some(self.figure))
            .unwrap()
            .to_string()
    }

    /// One whole gesture, which must not be refused.
    fn act(&mut self, act: Act<'_>) {
        self.session.act(self.figure, act);
        self.session.act(self.figure, Act::LiftHand);
        let refusal = &self.session.reading().player(self.figure).refusal;
        assert!(refusal.is_none(), "{refusal:?}");
    }

    fn set(&mut self, name: &str, value: f64) {
        self.act(Act::Edit(Edit::Set([(name.into(), value.into())].into())));
    }

    fn type_line(&mut self, line: &str) {
        self.act(Act::Type(&format!("{}\n{line}", self.code())));
    }

    fn offer(&self) -> Offer {
        self.session
            .reading()
            .player(self.figure)
            .offer(self.document(), self.figure)
    }

    fn command(&self, wanted: &str) -> Erased {
        let Offer {
            bars,
            level_buttons,
            ..
        } = self.offer();
        let mut controls = bars
            .into_iter()
            .flatten()
            .chain(level_buttons.into_iter().map(Control::Button));
        let command = controls.find_map(|control| match control {
            Control::Button(button) if button.text == wanted => Some(button.command),
            Control::Measure { name, command, .. } | Control::Text { name, command, .. }
                if name == wanted =>
            {
                Some(command)
            }
            _ => None,
        });
        command.unwrap_or_else(|| panic!("{wanted} is not offered"))
    }

    fn press(&mut self, button: &str) {
        self.act(Act::Tool(Input::Command(&self.command(button))));
    }

    fn slide(&mut self, measure: &str, value: f64) {
        self.act(Act::Tool(Input::Measure(&self.command(measure), value)));
    }

    fn cameras(&self) -> Vec<Camera> {
        let figure = self.scene().figure();
        let size = Size::new(720.0, layout::panels_height(figure, 720.0));
        layout::panels(figure, size, Theme::Light, None).cameras
    }

    fn drag_handle(&mut self, handle: &str, to: DVec3) {
        let camera = &self.cameras()[0];
        let pointer = Pointer {
            panel: 0,
            camera,
            at: camera.project(to),
            level: false,
        };
        self.act(Act::Drag { handle, pointer });
    }

    /// A drag between two points of the world, for the figure's tool.
    fn stroke(&mut self, from: DVec2, to: DVec2) {
        let cameras = self.cameras();
        let [from, to] = [from, to].map(|it| touch(&cameras, cameras[0].project(it.extend(0.0))));
        for input in [Input::Press(from), Input::Drag(to)] {
            self.session.act(self.figure, Act::Tool(input));
        }
        self.act(Act::Tool(Input::Release));
    }

    /// Lets wall time go by, a frame at a time.
    fn wait(&mut self, seconds: u32) {
        for _ in 0..20 * seconds {
            self.act(Act::Pass(0.05));
        }
    }

    /// Shoots a level's ball, and watches for five seconds.
    fn shoot(&mut self, pull: DVec2) {
        self.stroke(DVec2::ZERO, -pull);
        self.wait(5);
    }

    fn pieces(&self) -> usize {
        self.code()
            .lines()
            .filter(|line| line.contains("width:") || line.starts_with("funnel"))
            .count()
    }

    fn try_to_save(
        &mut self,
        name: &str,
        portion: Portion,
        is_confirmed: bool,
    ) -> Result<Outcome, crate::Error> {
        let saving = Saving {
            figure: self.figure,
            portion,
            file: self.path(name),
            is_confirmed,
            keeps_values: false,
        };
        self.session.save(&saving)
    }

    /// Saves with no questions asked, and returns the file's text.
    fn save(&mut self, name: &str) -> String {
        let outcome = self.try_to_save(name, Portion::WhatWasMade, false).unwrap();
        assert!(matches!(outcome, Outcome::Saved { .. }), "{outcome:?}");
        self.read(name)
    }
}

fn touch(cameras: &[Camera], at: Point) -> Touch<'_> {
    Touch {
        cameras,
        at,
        is_secondary: false,
        is_shifted: false,
    }
}

#[test]
fn a_reader_opens_drags_answers_edits_undoes_saves_and_comes_back() {
    let questions = "```question far\nask(\"Go right.\")\ngoal(p.x > 2)\nsolution(p: (3, 0))\n```\n\
        ```question twice\nask(\"Twice x?\")\nanswer(2 * p.x)\nhint(p.x, \"That is once.\")\n```\n";
    let mut visit = Visit::on_file(format!("{POINT}{questions}"));
    let reply = |visit: &Visit, index| {
        let question = visit.document().open().question(index).unwrap();
        let reply = visit
            .session
            .reading()
            .attempt(index)
            .reply(&question)
            .unwrap();
        (reply.verdict, reply.words)
    };

    visit.session.answer(0, Answer::Reveal);
    assert_eq!(
        (visit.value("p"), reply(&visit, 0).0, visit.done()),
        ("(3, 0)".into(), Verdict::Revealed, 0)
    );
    visit.act(Act::LiftHand);
    visit.drag_handle("p", DVec3::new(4.1, -1.0, 0.0));
    assert_eq!(
        (visit.value("p"), reply(&visit, 0).0),
        ("(4, -1)".into(), Verdict::GoalReached)
    );
    visit.session.answer(1, Answer::Check(vec!["4".into()]));
    assert_eq!(reply(&visit, 1), (Verdict::Wrong, "That is once.".into()));
    visit.session.answer(1, Answer::Check(vec!["8".into()]));
    assert_eq!(visit.done(), 2);

    visit.type_line("y = p.y");
    visit.type_line("z = 7");
    assert_eq!(visit.value("[y, z]"), "[-1, 7]");
    visit.act(Act::Go(Way::Undo));
    let expected = format!("{POINT}{questions}").replace("0.5)\n", "0.5)\ny = p.y\n");
    assert_eq!(visit.save("a.md"), expected);

    let later = visit.again();
    assert_eq!(
        (later.value("y"), later.work(), later.done()),
        ("1".into(), (false, 0), 2)
    );
    assert_eq!(later.session.notice(), None);
}
