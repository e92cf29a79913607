//! Expressions see a uuid in lower case, so the string literals that it is compared with are put in lower
//! case too. Otherwise `args.id == 'ABCD…'` could never be true.

use aicf_core::tables::{Arithmetic, Expr, Function, Id};

use super::Type;
use super::checker::{Checker, Operand};

impl Checker<'_> {
    /// The node to use for `operand` when it is compared with a value of the type `other`. If `other` is a
    /// uuid or a list of uuids, the string literals in `operand` are put in lower case.
    pub fn in_case_of(&mut self, operand: &Operand, other: &Type) -> Id {
        if !other.holds_uuids() {
            return operand.id;
        }
        // In `['AB…'].exists(x, x == args.id)`, the body may also compare `x` with a string that is no uuid.
        // So the list stays as it is, and only this use of `x` is put in lower case.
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

/// The operands whose text ends up unchanged in the result of `expr`: a list's items, the branches of `? :`,
/// or the sides of `+`. `None` for any other kind of expression.
fn sources(expr: &Expr) -> Option<Vec<Id>> {
    match expr {
        Expr::List(items) => Some(items.to_vec()),
        Expr::Choice(_, left, right) | Expr::Arithmetic(Arithmetic::Add, left, right) => {
            Some(vec![*left, *right])
        }
        _ => None,
    }
}
