//! Syntax to a program, in one walk over the tree. The walk does three jobs:
//!
//! - **Name resolution.** Each definition gets a slot, and each use of a name becomes that slot ([`symbols`], [`names`]).
//! - **Argument matching.** Each call has its arguments put in the order of the inputs ([`calls`]).
//! - **Dependency analysis.** Each top-level statement, function and deferred argument records its [`Uses`]: its free
//!   variables, and the kinds of built-in that it calls. A scene then runs again only what a change can reach.
//!
//! Types are not checked here. The machine finds a value of the wrong type when it meets one.

mod calls;
mod names;
mod statements;
mod symbols;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::error::CheckError;
use super::program::{
    Branch, Comprehension, Expr, Form, Function, Operation, Program, RecordField, Slot,
    TopStatement, Uses,
};
use super::syntax::{self, Name};
use super::{Fault, Kind, Library, Signature, Span};
pub use symbols::Scope;
use symbols::SymbolTable;

/// How deep evaluation may go, counting the functions called on the way. This keeps it within a small stack.
const MAX_DEPTH: usize = 256;
/// How many dependencies may be copied from functions to their callers in one program. This keeps checking quick.
const MAX_COPIED_USES: usize = 2_000_000;

/// Finds another figure of the lesson by name, giving its index and its names.
type Figures<'a> = &'a dyn Fn(&str) -> Option<(usize, &'a Scope)>;

/// Where a call stands.
#[derive(Clone, Copy, PartialEq)]
enum Position {
    /// It is all of the right side of a definition that is in no block.
    TopDefinition,
    Elsewhere,
}

/// What is set aside while the uses of one piece of code are gathered.
struct Tracking {
    outer_uses: Uses,
    /// This slot and all later ones were made by the piece itself.
    first_own_slot: Slot,
}

/// The function, or the deferred argument, that is being checked. Outside all of them there is one more.
#[derive(Clone, Copy)]
struct Frame {
    /// Whether `var`, `while` and `return` work in it.
    is_body: bool,
    /// This slot and all later ones are its own.
    first_slot: Slot,
    /// How many assignments and `return`s it has had so far.
    steerings: usize,
}

/// It stops at the first fault, and is then thrown away, so no method tidies up on its way out with one.
pub struct Checker<'a> {
    library: &'static Library,
    allowed: &'a [Kind],
    bars: &'a dyn Fn(&Signature) -> bool,
    figures: Figures<'a>,
    frame: Frame,
    symbols: SymbolTable<'a>,
    /// Every name defined at the top level, including those not reached yet.
    top_names: BTreeSet<String>,
    /// What the piece of code being tracked has used so far.
    uses: Uses,
    /// How many expressions and loops enclose the place being checked.
    depth: usize,
    copied_uses: usize,
}

impl<'a> Checker<'a> {
    /// Only built-ins of the `allowed` kinds may be called.
    pub fn new(library: &'static Library, allowed: &'a [Kind]) -> Self {
        Self {
            library,
            allowed,
            bars: &|_| false,
            figures: &|_| None,
            frame: Frame {
                is_body: false,
                first_slot: Slot(0),
                steerings: 0,
            },
            symbols: SymbolTable::default(),
            top_names: BTreeSet::new(),
            uses: Uses::default(),
            depth: 0,
            copied_uses: 0,
        }
    }

    /// Lets the code read the names of `outer`, and those of other figures as `figure.name`.
    pub fn within(self, outer: Option<&'a Scope>, figures: Figures<'a>) -> Self {
        Self {
            figures,
            symbols: SymbolTable::inside(outer),
            ..self
        }
    }

    /// Keeps some built-ins from a student.
    pub fn barring(self, bars: &'a dyn Fn(&Signature) -> bool) -> Self {
        Self { bars, ..self }
    }

    pub fn program(
        mut self,
        statements: Vec<syntax::Statement>,
    ) -> Result<(Program, Scope), Fault> {
        // Looking ahead tells a name that is used too early from one that does not exist.
        for statement in &statements {
            if let syntax::Statement::Define { name, .. }
            | syntax::Statement::Function { name, .. } = statement
            {
                self.top_names.insert(name.text.clone());
            }
        }
        let mut program = Program {
            statements: Vec::new(),
        };
        for statement in statements {
            let tracking = self.start_tracking();
            let checked = self.statement(statement)?;
            let uses = self.finish_tracking(tracking);
            if let Some(statement) = checked {
                program.statements.push(TopStatement { statement, uses });
            }
        }
        Ok((program, self.symbols.into_scope()))
    }

    /// Statements that stand for the body of a function with these inputs.
    pub fn body(
        mut self,
        inputs: &[&str],
        statements: Vec<syntax::Statement>,
        span: Span,
    ) -> Result<Arc<Function>, Fault> {
        let name = |&text: &&str| Name {
            text: text.into(),
            span,
        };
        let form = syntax::Form::Block(statements);
        self.function_of(
            inputs.iter().map(name).collect(),
            syntax::Expr { form, span },
        )
    }

    pub fn expression(mut self, expr: syntax::Expr) -> Result<(Expr, Scope), Fault> {
        let expr = self.expr(expr)?;
        Ok((expr, self.symbols.into_scope()))
    }
}

// Dependencies.
impl Checker<'_> {
    fn start_tracking(&mut self) -> Tracking {
        Tracking {
            outer_uses: std::mem::take(&mut self.uses),
            first_own_slot: self.symbols.next_slot(),
        }
    }

    /// What the code that was checked since `tracking` started uses from outside itself.
    fn finish_tracking(&mut self, tracking: Tracking) -> Uses {
        let mut uses = std::mem::replace(&mut self.uses, tracking.outer_uses);
        // Its own variables are not free. But an import's slot, though made here, is filled from outside.
        let own_slots = uses.slots.split_off(&tracking.first_own_slot);
        for slot in own_slots {
            if self.symbols.is_import(slot) {
                uses.slots.insert(slot);
            }
        }
        // Its depth is counted from its own top, since it may be run from elsewhere.
        uses.depth = uses.depth.saturating_sub(self.depth);
        uses
    }

    /// Notes that code with these `uses` runs here.
    fn include(&mut self, uses: &Uses, span: Span) -> Result<(), Fault> {
        let deepest = self.depth + uses.depth;
        self.copied_uses += uses.slots.len();
        if deepest > MAX_DEPTH || self.copied_uses > MAX_COPIED_USES {
            return Err(Fault::new(span, CheckError::TooManyFunctions));
        }
        self.uses.slots.extend(&uses.slots);
        self.uses.kinds.extend(&uses.kinds);
        self.uses.depth = self.uses.depth.max(deepest);
        Ok(())
    }
}

// Expressions.
impl Checker<'_> {
    fn expr(&mut self, expr: syntax::Expr) -> Result<Expr, Fault> {
        let span = expr.span;
        self.depth += 1;
        self.uses.depth = self.uses.depth.max(self.depth);
        let form = self.form(expr.form, span)?;
        self.depth -= 1;
        Ok(Expr { form, span })
    }

    fn boxed(&mut self, expr: syntax::Expr) -> Result<Box<Expr>, Fault> {
        self.expr(expr).map(Box::new)
    }

    fn exprs(&mut self, exprs: Vec<syntax::Expr>) -> Result<Vec<Expr>, Fault> {
        exprs.into_iter().map(|expr| self.expr(expr)).collect()
    }

    fn form(&mut self, form: syntax::Form, span: Span) -> Result<Form, Fault> {
        Ok(match form {
            syntax::Form::Literal(value) => Form::Literal(value),
            syntax::Form::Template(template) => {
                Form::Template(template.try_map(|value| self.expr(value))?)
            }
            syntax::Form::Name(name) => self.variable(&name, span)?,
            syntax::Form::Vector(parts) => Form::Vector(self.exprs(parts)?),
            syntax::Form::List(items) => Form::List(self.exprs(items)?),
            syntax::Form::Record(fields) => self.record(fields)?,
            syntax::Form::Comprehension(comprehension) => self.comprehension(*comprehension)?,
            syntax::Form::Unary(operator, operand) => Form::Unary(operator, self.boxed(*operand)?),
            syntax::Form::Chain { first, rest } => self.chain(*first, rest)?,
            syntax::Form::Field { of, name } => self.field(*of, name)?,
            syntax::Form::Index { list, index } => Form::Index {
                list: self.boxed(*list)?,
                index: self.boxed(*index)?,
            },
            syntax::Form::Call { callee, arguments } => {
                self.call(&callee, arguments, span, Position::Elsewhere)?
            }
            syntax::Form::Block(statements) => Form::Block(self.block(statements)?),
            syntax::Form::If {
                branches,
                otherwise,
            } => self.conditional(branches, otherwise)?,
        })
    }

    fn record(&mut self, fields: Vec<syntax::RecordField>) -> Result<Form, Fault> {
        let mut seen = BTreeSet::new();
        let mut checked = Vec::new();
        for syntax::RecordField { name, value } in fields {
            let is_new = seen.insert(name.text.clone());
            if !is_new {
                return Err(Fault::new(name.span, CheckError::GivenTwice(name.text)));
            }
            checked.push(RecordField {
                name: name.text,
                value: self.expr(value)?,
            });
        }
        Ok(Form::Record(checked))
    }

    fn comprehension(&mut self, written: syntax::Comprehension) -> Result<Form, Fault> {
        // The loop's name is in scope for the filter and the item, but not for the list.
        let list = self.expr(written.list)?;
        self.symbols.open_block();
        let slot = self.symbols.bind_value(&written.name)?;
        let filter = match written.filter {
            Some(filter) => Some(self.expr(filter)?),
            None => None,
        };
        let item = self.expr(written.item)?;
        self.symbols.close_block();
        Ok(Form::Comprehension(Box::new(Comprehension {
            item,
            slot,
            list,
            filter,
        })))
    }

    fn chain(
        &mut self,
        first: syntax::Expr,
        operations: Vec<syntax::Operation>,
    ) -> Result<Form, Fault> {
        let first = self.boxed(first)?;
        let mut rest = Vec::new();
        for syntax::Operation { operator, operand } in operations {
            let operand = self.expr(operand)?;
            rest.push(Operation { operator, operand });
        }
        Ok(Form::Chain { first, rest })
    }

    fn field(&mut self, of: syntax::Expr, name: Name) -> Result<Form, Fault> {
        // `figure.name` is written like a field, but is a variable of another figure.
        if let Some(slot) = self.import(&of, &name)? {
            return Ok(Form::Variable(slot));
        }
        Ok(Form::Field {
            of: self.boxed(of)?,
            name: name.text,
            name_span: name.span,
        })
    }

    fn conditional(
        &mut self,
        branches: Vec<syntax::Branch>,
        otherwise: Vec<syntax::Statement>,
    ) -> Result<Form, Fault> {
        let steerings = self.frame.steerings;
        let mut checked = Vec::new();
        for branch in branches {
            checked.push(Branch {
                condition: self.expr(branch.condition)?,
                body: self.block(branch.body)?,
            });
        }
        Ok(Form::If {
            branches: checked,
            otherwise: self.block(otherwise)?,
            steers: self.frame.steerings > steerings,
        })
    }
}
