//! A uuid is held in lower case, so whatever it is compared with is put in lower case too.

use aicf_runtime::__private::tables::{Expr, Function, Id, Macro};

use super::Type;
use super::checker::{Checker, Operand};

impl Checker<'_> {
    /// The node to compare with a value of the type `other`, in place of `operand`.
    pub fn in_case_of(&mut self, operand: &Operand, other: &Type) -> Id {
        match (&operand.ty, other) {
            (own, _) if needs_lowering(own, other) => self.lowered_text(operand.id),
            // Leaving out a null would make two different lists equal.
            (Type::List(own), Type::List(other))
                if needs_lowering(&own.ty, &other.ty) && !own.is_optional =>
            {
                self.lowered_items(operand.id)
            }
            _ => operand.id,
        }
    }

    /// The nodes for the two sides of `item in container`.
    pub fn membership_in_one_case(&mut self, item: &Operand, container: &Operand) -> (Id, Id) {
        let (member, may_hold_null) = match &container.ty {
            Type::List(member) => (&member.ty, member.is_optional),
            // The keys of a map, or the items of what may be a list.
            ty => (&Type::TEXT, ty.is_open()),
        };
        if !needs_lowering(member, &item.ty) {
            return (self.in_case_of(item, member), container.id);
        }
        let mut members = container.id;
        if may_hold_null {
            let each = self.add(Expr::Variable(0), Type::TEXT);
            let is_there = self.add(Expr::Has(each.id), Type::Bool);
            members =
                self.add(Expr::Macro(Macro::Filter, members, is_there.id), Type::list_of(Type::TEXT)).id;
        }
        (item.id, self.lowered_items(members))
    }

    fn lowered_text(&mut self, text: Id) -> Id {
        if self.lower_literals(text) {
            text
        } else {
            self.add(Expr::Call(Function::LowerAscii, text), Type::TEXT).id
        }
    }

    fn lowered_items(&mut self, list: Id) -> Id {
        if self.lower_literals(list) {
            return list;
        }
        let each = self.add(Expr::Variable(0), Type::TEXT);
        let lowered = self.lowered_text(each.id);
        self.add(Expr::Macro(Macro::Map, list, lowered), Type::list_of(Type::TEXT)).id
    }

    /// Rewrites the literals that the node can give, and says whether it can give nothing else.
    fn lower_literals(&mut self, id: Id) -> bool {
        let parts = match &mut self.typed.nodes[id as usize].expr {
            Expr::Text(text) => {
                *text = text.to_ascii_lowercase().into();
                return true;
            }
            Expr::List(items) => items.to_vec(),
            Expr::Choice(_, then, otherwise) => vec![*then, *otherwise],
            _ => return false,
        };
        parts.into_iter().all(|part| self.lower_literals(part))
    }
}

fn needs_lowering(own: &Type, other: &Type) -> bool {
    other.is_uuid() && own.may_be_text() && !own.is_uuid()
}
