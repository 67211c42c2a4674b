//! The one table of built-ins. It drives checking, evaluation and the reference in the docs.

use std::fmt;

use super::call::{Call, Follower, Outcome};
use crate::scene::{Language, Pass, World, WorldKind};
use crate::script::{Arguments, BuiltinId, Kind, Library, Machine, Signature};

pub type Run = fn(&mut Call<'_, '_>) -> Outcome;

enum Body {
    Own(Run),
    /// Each kind of world that has the call runs it in its own way, and the latest world decides.
    ByWorld(Vec<(&'static str, Run)>),
}

#[cfg_attr(
    not(test),
    expect(dead_code, reason = "a test writes the reference from the words")
)]
pub struct Builtin {
    pub topic: &'static str,
    pub usage: String,
    pub doc: String,
    pub example: String,
    body: Body,
}

#[derive(Default)]
pub struct Table {
    library: Library,
    /// By [`BuiltinId`].
    pub builtins: Vec<Builtin>,
    worlds: Vec<WorldKind>,
    topic: &'static str,
    is_elementary: bool,
}

/// A built-in on its way into the table.
#[must_use]
pub struct Entry<'a> {
    table: &'a mut Table,
    signature: Signature,
    usage: String,
    doc: &'static str,
    example: &'static str,
}

impl Table {
    /// Starts a section of the reference.
    pub fn topic(&mut self, topic: &'static str) -> &mut Self {
        self.topic = topic;
        self.is_elementary = false;
        self
    }

    /// Lets a student use the calls of this section, unless an exercise says otherwise.
    pub fn elementary(&mut self) -> &mut Self {
        self.is_elementary = true;
        self
    }

    /// `usage` is written as a call, with `none` for an input that is optional and has no default.
    pub fn add(
        &mut self,
        kind: Kind,
        usage: &str,
        doc: &'static str,
        example: &'static str,
    ) -> Entry<'_> {
        Entry {
            signature: Signature {
                is_elementary: self.is_elementary,
                ..Signature::new(kind, usage)
            },
            usage: usage.to_owned(),
            doc,
            example,
            table: self,
        }
    }

    pub fn function(&mut self, usage: &str, doc: &'static str, example: &'static str) -> Entry<'_> {
        self.add(Kind::Function, usage, doc, example)
    }

    /// Makes the world's actions known, so that stored ones can be read.
    pub fn add_world<W: World>(&mut self) {
        self.worlds.push(WorldKind::of::<W>());
    }

    /// Says how `W` runs a call that [`Entry::goes_to_the_latest_world`]. `doc` is added to the
    /// call's own words, and the first world to answer gives the example, which follows its own call.
    ///
    /// # Panics
    /// If there is no such call. The table is fixed, and every test run builds it.
    pub fn answer<W: World>(&mut self, name: &str, doc: &str, example: &'static str, run: Run) {
        let builtin = self.library.find(name).map(|id| &mut self.builtins[id.0]);
        let Some(Builtin {
            doc: whole_doc,
            example: first_example,
            body: Body::ByWorld(runs),
            ..
        }) = builtin
        else {
            panic!("`{name}` is not a call that worlds share");
        };
        if runs.is_empty() {
            *first_example = format!("{}()\n{example}", W::KIND);
        }
        if !doc.is_empty() {
            *whole_doc = format!("{whole_doc} {doc}");
        }
        runs.push((W::KIND, run));
    }
}

impl Entry<'_> {
    /// Passes `input` unevaluated, with the `supplied` names defined inside it.
    pub fn deferring(mut self, input: &str, supplied: &'static [&'static str]) -> Self {
        if let Some(position) = self.signature.position(input) {
            self.signature.inputs[position].deferred = Some(supplied);
        }
        self
    }

    /// The same, for an input that is written like the body of a function.
    pub fn with_body(mut self, input: &str, supplied: &'static [&'static str]) -> Self {
        if let Some(position) = self.signature.position(input) {
            self.signature.inputs[position].is_body = true;
        }
        self.deferring(input, supplied)
    }

    /// Lets these inputs read simulated state, in a call that builds something. See [`Call::follow`].
    pub fn following_state(mut self, inputs: &[&str]) -> Self {
        for input in &mut self.signature.inputs {
            input.follows_state |= inputs.contains(&input.name.as_str());
        }
        self
    }

    pub fn seeing_undefined(mut self) -> Self {
        self.signature.sees_undefined = true;
        self
    }

    pub fn with_more_values(mut self) -> Self {
        self.signature.takes_more_values = true;
        self
    }

    pub fn with_more_names(mut self) -> Self {
        self.signature.takes_more_names = true;
        self
    }

    pub fn runs(self, run: Run) {
        self.finish(Body::Own(run));
    }

    /// For a call that several worlds have. Each gives its part through [`Table::answer`].
    pub fn goes_to_the_latest_world(self) {
        self.finish(Body::ByWorld(Vec::new()));
    }

    fn finish(self, body: Body) {
        let Self {
            table,
            signature,
            usage,
            doc,
            example,
        } = self;
        table.library.add(signature);
        table.builtins.push(Builtin {
            topic: table.topic,
            usage,
            doc: doc.into(),
            example: example.into(),
            body,
        });
    }
}

impl Language for Table {
    fn library(&self) -> &Library {
        &self.library
    }

    fn worlds(&self) -> &[WorldKind] {
        &self.worlds
    }

    fn run(
        &self,
        id: BuiltinId,
        arguments: Arguments,
        machine: &mut Machine,
        pass: &mut Pass<'_>,
    ) -> Outcome {
        let call = &mut Call {
            arguments,
            machine,
            pass,
        };
        if let Some(following) = call.pass.following.take()
            && let Some(Follower(follow)) = following.follower.downcast_ref()
        {
            return follow(call);
        }
        let runs = match &self.builtins[id.0].body {
            Body::Own(run) => return run(call),
            Body::ByWorld(runs) => runs,
        };
        let latest = call.build()?.worlds.last().map(|world| world.kind());
        match runs.iter().find(|(kind, _)| Some(*kind) == latest) {
            Some((_, run)) => run(call),
            None => {
                let kinds: Vec<&str> = runs.iter().map(|(kind, _)| *kind).collect();
                let help = format!("write `{}()` on an earlier line", kinds.join("()` or `"));
                Err(call.no_world(kinds[0]).help(help).into())
            }
        }
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").finish_non_exhaustive()
    }
}
