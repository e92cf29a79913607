//! A uuid is held in lower case, so the constants that it is compared with are put in lower case too.

use aicf_core::tables::{Arithmetic, Expr, Function, Id};

use super::Type;
use super::checker::{Checker, Operand};

impl Checker<'_> {
    /// The node to compare with a value of the type `other`, in place of `operand`.
    pub fn in_case_of(&mut self, operand: &Operand, other: &Type) -> Id {
        if !other.holds_uuids() {
            return operand.id;
        }
        // The literals of a macro's list may be compared with other things too, so they stay as they are.
        if let Expr::Variable(depth) = *self.expr(operand.id)
            && self.variables.iter().rev().nth(depth as usize).is_some_and(|variable| variable.is_constant)
            && matches!(operand.ty, Type::Text { .. })
        {
            return self.add(Expr::Call(Function::LowerAscii, operand.id), Type::TEXT).id;
        }
        self.lower_literals(operand.id);
        operand.id
    }

    /// Whether the node is made of string literals alone.
    pub fn is_constant(&self, id: Id) -> bool {
        match self.expr(id) {
            Expr::Text(_) => true,
            expr => sources(expr)
                .is_some_and(|sources| sources.into_iter().all(|source| self.is_constant(source))),
        }
    }

    fn lower_literals(&mut self, id: Id) {
        match &mut self.typed.nodes[id as usize].expr {
            Expr::Text(text) => *text = text.to_ascii_lowercase().into(),
            expr => {
                for source in sources(expr).unwrap_or_default() {
                    self.lower_literals(source);
                }
            }
        }
    }
}

/// The operands whose text an expression passes on as it is.
fn sources(expr: &Expr) -> Option<Vec<Id>> {
    match expr {
        Expr::List(items) => Some(items.to_vec()),
        Expr::Choice(_, left, right) | Expr::Arithmetic(Arithmetic::Add, left, right) => {
            Some(vec![*left, *right])
        }
        _ => None,
    }
}
