mod arguments;
mod code;
mod expressions;
mod pictures;
mod play;
mod reference;
mod rigid;
mod rules;
mod timeline;

use std::sync::Arc;

use super::language;
use crate::scene::{Edit, Neighbours, Scene, Script, Snippet, Tick};
use crate::script::{Fault, Value};

/// A scene beside its script, so that expressions can be evaluated in it.
struct Trial {
    script: Arc<Script>,
    scene: Scene,
}

impl Trial {
    fn start(code: &str) -> Result<Self, Fault> {
        let script = Arc::new(Script::compile(language(), code, 0)?);
        Ok(Self {
            scene: Scene::new(Arc::clone(&script), None)?,
            script,
        })
    }

    fn new(code: &str) -> Self {
        Self::start(code).unwrap_or_else(|fault| panic!("{code}\n{fault:?}"))
    }

    fn value(&self, expression: &str) -> Value {
        let snippet = Snippet::expression(
            expression,
            0,
            Neighbours {
                home: Some(&self.script),
                ..Neighbours::none(language())
            },
        );
        snippet
            .and_then(|snippet| snippet.evaluate(Some(&self.scene), |_| None))
            .unwrap()
            .0
    }

    fn text(&self, expression: &str) -> String {
        self.value(expression).to_string()
    }

    fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.scene
            .apply(Edit::Set([(name.into(), value.into())].into()))
            .unwrap();
    }

    fn seek(&mut self, seconds: f64) {
        self.scene
            .apply(Edit::Seek(Tick::from_seconds(seconds).unwrap()))
            .unwrap();
    }
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(0xca40);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
