//! The rules for operators, from the loosest to the tightest.

use super::{Parser, Rule};
use crate::script::Fault;
use crate::script::cursor::Newlines;
use crate::script::error::SyntaxError;
use crate::script::operators::{Binary, Unary};
use crate::script::syntax::{Expr, Form, Operation};

impl Parser {
    pub(super) fn expression(&mut self) -> Result<Expr, Fault> {
        self.chain(&[Binary::Or], Self::conjunction)
    }

    fn conjunction(&mut self) -> Result<Expr, Fault> {
        self.chain(&[Binary::And], Self::negation)
    }

    fn negation(&mut self) -> Result<Expr, Fault> {
        if self.tokens.eat("not") {
            return self.unary(Unary::Not, Self::negation);
        }
        self.comparison()
    }

    fn comparison(&mut self) -> Result<Expr, Fault> {
        self.chain(&Binary::COMPARISONS, Self::sum)
    }

    fn sum(&mut self) -> Result<Expr, Fault> {
        self.chain(&[Binary::Add, Binary::Subtract], Self::product)
    }

    fn product(&mut self) -> Result<Expr, Fault> {
        let operators = [Binary::Multiply, Binary::Divide, Binary::Remainder];
        self.chain(&operators, Self::signed)
    }

    fn signed(&mut self) -> Result<Expr, Fault> {
        if self.tokens.eat("-") {
            return self.unary(Unary::Minus, Self::signed);
        }
        if self.tokens.eat("+") {
            return self.nested(Self::signed);
        }
        self.power()
    }

    fn power(&mut self) -> Result<Expr, Fault> {
        let base = self.postfix()?;
        if !self.tokens.eat("^") {
            return Ok(base);
        }
        // Going back up to `signed` allows `2^-1`, and groups `a^b^c` as `a^(b^c)`.
        let raise = Operation {
            operator: Binary::Power,
            operand: self.nested(Self::signed)?,
        };
        let start = base.span;
        let form = Form::Chain {
            first: Box::new(base),
            rest: vec![raise],
        };
        Ok(self.expr_from(start, form))
    }

    fn postfix(&mut self) -> Result<Expr, Fault> {
        let outer_depth = self.depth;
        let start = self.tokens.peek_span();
        let primary = self.primary()?;
        let mut expr = self.expr_from(start, primary);
        loop {
            let form = if self.tokens.eat(".") {
                Form::Field {
                    of: Box::new(expr),
                    name: self.name()?,
                }
            } else if self.tokens.eat("[") {
                let index = self.enclosed("]", Newlines::Ignored, Self::expression)?;
                Form::Index {
                    list: Box::new(expr),
                    index: Box::new(index),
                }
            } else {
                self.depth = outer_depth;
                return Ok(expr);
            };
            expr = self.expr_from(start, form);
            // Each `.x` or `[i]` wraps all that came before it, so the tree deepens though the parser only loops.
            self.descend()?;
        }
    }

    /// Operands with any of `operators`, which all have one precedence, between them.
    fn chain(&mut self, operators: &[Binary], operand_rule: Rule<Expr>) -> Result<Expr, Fault> {
        let first = operand_rule(self)?;
        let mut rest = Vec::new();
        while let Some(operator) = self.eat_operator(operators) {
            // `a < b < c` would compare true or false with `c`, which nobody means.
            if operator.compares() && !rest.is_empty() {
                let fault = Fault::new(self.tokens.previous, SyntaxError::ChainedComparison);
                return Err(fault.help("write `a < b and b < c`"));
            }
            let operand = operand_rule(self)?;
            rest.push(Operation { operator, operand });
        }
        if rest.is_empty() {
            return Ok(first);
        }
        let start = first.span;
        let first = Box::new(first);
        Ok(self.expr_from(start, Form::Chain { first, rest }))
    }

    fn eat_operator(&mut self, operators: &[Binary]) -> Option<Binary> {
        let next = self.tokens.peek();
        let operator = operators
            .iter()
            .find(|operator| next.is(operator.symbol()))?;
        self.tokens.advance();
        Some(*operator)
    }

    /// What follows `operator`, which has just been taken.
    fn unary(&mut self, operator: Unary, operand_rule: Rule<Expr>) -> Result<Expr, Fault> {
        let start = self.tokens.previous;
        let operand = self.nested(operand_rule)?;
        Ok(self.expr_from(start, Form::Unary(operator, Box::new(operand))))
    }
}
