//! The symbol table: what each name stands for, block by block.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::script::Fault;
use crate::script::error::CheckError;
use crate::script::program::{Function, Slot};
use crate::script::syntax::Name;

/// The name of the clock, which no lesson may define.
pub const TIME: &str = "time";

/// What a name stands for.
#[derive(Clone, Debug)]
pub enum Binding {
    /// A value that the lesson names: by a definition, a loop or a function's input.
    Value(Slot),
    /// A value that the function round it may change.
    Variable(Slot),
    /// A name that a built-in defines inside one of its arguments.
    Supplied(Slot),
    Function(Arc<Function>),
}

type Block = BTreeMap<String, Binding>;

/// A value of another figure, to be copied in before the code runs.
#[derive(Clone, Copy, Debug)]
pub struct Import {
    pub figure: usize,
    /// Its slot in that figure.
    pub from: Slot,
    /// Its slot here.
    pub to: Slot,
}

/// The names that a checked piece of code leaves behind.
#[derive(Debug, Default)]
pub struct Scope {
    top: Block,
    /// Every name given to a value, in any block.
    defined_names: BTreeSet<String>,
    slot_count: usize,
    /// In the order of their slots.
    pub imports: Vec<Import>,
}

impl Scope {
    /// Where the top-level value called `name` lives.
    pub fn slot(&self, name: &str) -> Option<Slot> {
        match self.top.get(name)? {
            Binding::Value(slot) => Some(*slot),
            _ => None,
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.defined_names.iter().map(String::as_str)
    }

    pub fn defines(&self, name: &str) -> bool {
        self.defined_names.contains(name)
    }

    pub fn has_top_name(&self, name: &str) -> bool {
        self.top.contains_key(name)
    }

    /// Those at the top level, each with its name.
    pub fn functions(&self) -> impl Iterator<Item = (&str, &Arc<Function>)> {
        self.top.iter().filter_map(|(name, binding)| match binding {
            Binding::Function(function) => Some((name.as_str(), function)),
            _ => None,
        })
    }

    pub(super) fn top_names(&self) -> impl Iterator<Item = &str> {
        self.top.keys().map(String::as_str)
    }
}

/// A [`Scope`] in the making, with the blocks that are open at the place being checked.
#[derive(Default)]
pub struct SymbolTable<'a> {
    /// The figure whose names this code may read as if they were its own.
    outer: Option<&'a Scope>,
    scope: Scope,
    /// The innermost is last.
    open_blocks: Vec<Block>,
}

impl<'a> SymbolTable<'a> {
    pub fn inside(outer: Option<&'a Scope>) -> Self {
        let mut table = Self {
            outer,
            ..Self::default()
        };
        // The code will run on a copy of that figure's machine, so its own slots come after the figure's.
        if let Some(outer) = outer {
            table.scope.slot_count = outer.slot_count;
        }
        table
    }

    pub fn into_scope(self) -> Scope {
        self.scope
    }

    pub fn open_block(&mut self) {
        self.open_blocks.push(Block::new());
    }

    pub fn close_block(&mut self) {
        self.open_blocks.pop();
    }

    pub fn is_at_top_level(&self) -> bool {
        self.open_blocks.is_empty()
    }

    /// The blocks of this code, innermost first.
    fn own_blocks(&self) -> impl Iterator<Item = &Block> {
        self.open_blocks.iter().rev().chain([&self.scope.top])
    }

    /// The same, and then the outer figure's.
    fn visible_blocks(&self) -> impl Iterator<Item = &Block> {
        let outer_block = self.outer.map(|outer| &outer.top);
        self.own_blocks().chain(outer_block)
    }

    pub fn visible_names(&self) -> impl Iterator<Item = &str> {
        let names = self.visible_blocks().flat_map(Block::keys);
        names.map(String::as_str)
    }

    /// Everything that `name` stands for, innermost first.
    fn bindings(&self, name: &str) -> impl Iterator<Item = &Binding> {
        self.visible_blocks()
            .filter_map(move |block| block.get(name))
    }

    pub fn look_up(&self, name: &str) -> Option<&Binding> {
        self.bindings(name).next()
    }

    /// The innermost function called `name`, even if a value hides it.
    pub fn look_up_function(&self, name: &str) -> Option<Arc<Function>> {
        for binding in self.bindings(name) {
            if let Binding::Function(function) = binding {
                return Some(Arc::clone(function));
            }
        }
        None
    }

    /// Whether the lesson has given `name` to a value that is in scope, even a hidden one.
    pub fn has_value(&self, name: &str) -> bool {
        let mut bindings = self.bindings(name);
        bindings.any(|binding| matches!(binding, Binding::Value(_) | Binding::Variable(_)))
    }

    /// Whether a definition so far has had this name, even in a block that has since closed.
    pub fn was_defined(&self, name: &str) -> bool {
        self.scope.defines(name)
    }

    /// The slot that [`Self::new_slot`] will give next. Slots only count up.
    pub fn next_slot(&self) -> Slot {
        Slot(self.scope.slot_count)
    }

    pub fn new_slot(&mut self) -> Slot {
        let slot = self.next_slot();
        self.scope.slot_count += 1;
        slot
    }

    /// Adds `name` to the innermost block.
    pub fn bind(&mut self, name: &Name, binding: Binding) -> Result<(), Fault> {
        if name.text == TIME {
            let fault = Fault::new(name.span, CheckError::TimeIsReserved);
            return Err(fault.help("call this one `t`"));
        }
        let innermost = self.open_blocks.last_mut().unwrap_or(&mut self.scope.top);
        let earlier = innermost.insert(name.text.clone(), binding);
        if earlier.is_some() {
            return Err(already_defined(name));
        }
        Ok(())
    }

    /// Gives a new slot to the name of a loop's item or a function's input.
    pub fn bind_value(&mut self, name: &Name) -> Result<Slot, Fault> {
        let slot = self.new_slot();
        self.bind(name, Binding::Value(slot))?;
        Ok(slot)
    }

    /// Gives a new slot to the `name` of `name = …`.
    pub fn define(&mut self, name: &Name) -> Result<Slot, Fault> {
        self.scope.defined_names.insert(name.text.clone());
        self.bind_value(name)
    }

    /// Gives a new slot to the `name` of `var name = …`.
    pub fn define_variable(&mut self, name: &Name) -> Result<Slot, Fault> {
        self.scope.defined_names.insert(name.text.clone());
        let slot = self.new_slot();
        self.bind(name, Binding::Variable(slot))?;
        Ok(slot)
    }

    /// Defining a name again in an inner block would look like assignment, and silently not be.
    pub fn refuse_second_definition(&self, name: &Name) -> Result<(), Fault> {
        for block in self.own_blocks() {
            if block.contains_key(&name.text) {
                return Err(already_defined(name));
            }
        }
        Ok(())
    }

    /// Gives a new slot to a value of another figure.
    pub fn import(&mut self, figure: usize, from: Slot) -> Slot {
        let to = self.new_slot();
        self.scope.imports.push(Import { figure, from, to });
        to
    }

    pub fn is_import(&self, slot: Slot) -> bool {
        let imports = &self.scope.imports;
        let found = imports.binary_search_by_key(&slot, |import| import.to);
        found.is_ok()
    }
}

fn already_defined(name: &Name) -> Fault {
    Fault::new(name.span, CheckError::AlreadyDefined(name.text.clone()))
        .help("a name is defined once; to choose between values, write `x = if c { a } else { b }`")
}
