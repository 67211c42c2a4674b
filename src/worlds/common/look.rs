use std::sync::Arc;

use crate::figure::{Mark, Role, Shape, Style};

/// More bodies than this are drawn as plain patches of colour, all at once.
pub const OUTLINED: usize = 150;

/// How a lesson asks for a body to be drawn.
#[derive(Clone, Debug)]
pub struct Look {
    pub role: Role,
    pub label: Option<Arc<str>>,
    pub name: Option<Arc<str>>,
}

impl Look {
    pub fn on(&self, shape: Shape) -> Mark {
        Mark {
            label: self.label.clone(),
            name: self.name.clone(),
            ..Mark::plain(shape, Style::of(self.role))
        }
    }
}
