//! The signatures of the built-ins, which is all that the checker needs to know of them.

use std::collections::BTreeMap;

use super::literal::fold_constant;
use super::syntax::{Argument, Form};
use super::{Value, parse_expression};

/// What a built-in does, which decides where it may be called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Computes a value, and may be called anywhere.
    Function,
    /// Declares something that the reader can change. It must be the whole of a top-level definition.
    Parameter,
    /// Adds to what the figure shows.
    Drawing,
    /// Gives a value to be recorded against time.
    Plot,
    /// Says what must hold of the parameters, or of the numbers in a version of a worksheet.
    Requirement,
    /// Says what a search among the parameters looks for.
    Condition,
    /// Builds a world, or says what happens in one. It cannot depend on simulated state.
    Setup,
    /// Makes the figure a level of a game. It is otherwise like `Setup`.
    Puzzle,
    /// Something that a player does, in a figure or in a question's solution.
    Event,
    /// A part of a question.
    Question,
    /// A number that differs between the versions of a worksheet.
    Variation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuiltinId(pub usize);

#[derive(Debug)]
pub struct Input {
    pub name: String,
    pub required: bool,
    pub default: Option<Value>,
    /// If set, the argument arrives unevaluated, and these names are defined inside it.
    pub deferred: Option<&'static [&'static str]>,
    /// Whether it may read simulated state, and so be undefined, though the rest of the call may not.
    pub follows_state: bool,
    /// Whether, being deferred, it is written like a function's body. A name that the lesson has defined then
    /// keeps its meaning there.
    pub is_body: bool,
}

impl Input {
    /// Reads `name` as a required input, and `name: default` as an optional one.
    fn from_argument(argument: Argument) -> Option<Self> {
        if let Some(name) = argument.name {
            return Some(Self {
                name: name.text,
                required: false,
                // `none` is a name, not a constant, so it gives no default.
                default: fold_constant(&argument.value),
                deferred: None,
                follows_state: false,
                is_body: false,
            });
        }
        let Form::Name(name) = argument.value.form else {
            return None;
        };
        Some(Self {
            name,
            required: true,
            default: None,
            deferred: None,
            follows_state: false,
            is_body: false,
        })
    }
}

#[derive(Debug)]
pub struct Signature {
    pub name: String,
    pub kind: Kind,
    pub inputs: Vec<Input>,
    /// Written without brackets, like `pi`.
    pub is_constant: bool,
    /// Whether it takes unnamed arguments beyond its inputs.
    pub takes_more_values: bool,
    /// Whether it takes arguments with names that are not among its inputs.
    pub takes_more_names: bool,
    /// Called even with undefined arguments, which otherwise make the result undefined.
    pub sees_undefined: bool,
    /// Whether it is as plain as what any game engine's maths library has.
    pub is_elementary: bool,
}

impl Signature {
    /// Reads a signature written as a call, such as `f(a, b: 1, c: none)`, where `none` means no default.
    ///
    /// # Panics
    /// If it is malformed. Signatures are fixed text, and every test run reads them all.
    pub fn new(kind: Kind, text: &str) -> Self {
        let mut signature = Self {
            name: String::new(),
            kind,
            inputs: Vec::new(),
            is_constant: false,
            takes_more_values: false,
            takes_more_names: false,
            sees_undefined: false,
            is_elementary: false,
        };
        match parse_expression(text, 0).map(|expr| expr.form) {
            Ok(Form::Name(name)) => {
                signature.name = name;
                signature.is_constant = true;
            }
            Ok(Form::Call { callee, arguments }) => {
                signature.name = callee.text;
                for argument in arguments {
                    let Some(input) = Input::from_argument(argument) else {
                        panic!("bad input in signature {text}");
                    };
                    signature.inputs.push(input);
                }
            }
            other => panic!("bad signature {text}: {other:?}"),
        }
        signature
    }

    pub fn position(&self, input: &str) -> Option<usize> {
        self.inputs
            .iter()
            .position(|candidate| candidate.name == input)
    }

    /// How a call looks, for messages.
    pub fn usage(&self) -> String {
        let mut inputs = Vec::new();
        for input in &self.inputs {
            let colon = if input.required { "" } else { ":" };
            inputs.push(format!("{}{colon}", input.name));
        }
        format!("{}({})", self.name, inputs.join(", "))
    }
}

#[derive(Debug, Default)]
pub struct Library {
    signatures: Vec<Signature>,
    by_name: BTreeMap<String, BuiltinId>,
}

impl Library {
    /// Ids count up from zero in the order of adding.
    pub fn add(&mut self, signature: Signature) {
        let id = BuiltinId(self.signatures.len());
        let name = &signature.name;
        let earlier = self.by_name.insert(name.clone(), id);
        assert!(earlier.is_none(), "two built-ins are called {name}");
        self.signatures.push(signature);
    }

    pub fn find(&self, name: &str) -> Option<BuiltinId> {
        self.by_name.get(name).copied()
    }

    pub fn signature(&self, id: BuiltinId) -> &Signature {
        &self.signatures[id.0]
    }

    pub fn signatures(&self) -> &[Signature] {
        &self.signatures
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.by_name.keys().map(String::as_str)
    }
}
