//! The schemas behind the values that an expression reads, and what follows from them about amounts.

use aicf_core::json::{Number, Types};
use aicf_core::tables::{Arithmetic, Bound, Expr, Function, Id, Macro, Meaning, Name};

use super::{Capability, Policy};
use crate::expression::{Type, Typed};
use crate::schema::{EcmaPattern, Keyword, Merged, Model, Places};

/// One expression of a capability's rules or records.
#[derive(Clone, Copy)]
pub struct Reading<'r> {
    pub schemas: &'r Model,
    pub capability: &'r Capability,
    pub typed: &'r Typed,
}

/// What is known of the sign of a number, or of a list's items. Later variants are worse.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    NotNegative,
    Unknown,
    /// It comes from an argument that the model may make negative.
    UpToTheModel,
}

impl Reading<'_> {
    /// The value that the node `id` is a part of: `args.lines` for `line.cents` in `args.lines.all(line, …)`.
    fn container(&self, id: Id) -> Option<Id> {
        match self.typed.expr(id) {
            Expr::Select(outer, _)
            | Expr::Index(outer, _)
            | Expr::Call(Function::Last, outer)
            | Expr::Macro(Macro::Filter, outer, _) => Some(*outer),
            Expr::Variable(_) => self.typed.nodes[id as usize].ranges_over,
            _ => None,
        }
    }

    /// Whether the node `id` is an argument, or an item or a member of one.
    pub fn is_argument(&self, id: Id) -> bool {
        matches!(self.typed.expr(id), Expr::Argument(_) | Expr::Name(Name::Args))
            || self.container(id).is_some_and(|container| self.is_argument(container))
    }

    /// The schemas of the value of the node `id`, or none if that value is computed.
    pub fn places(&self, id: Id) -> Places {
        let Self { schemas, capability, typed } = self;
        let outer = self.container(id).map(|container| self.places(container)).unwrap_or_default();
        match typed.expr(id) {
            Expr::Name(Name::Args) => vec![vec![capability.input]],
            Expr::Name(Name::Output) => vec![vec![capability.output]],
            Expr::Fact(position) | Expr::Attribute(position) => {
                vec![vec![capability.whole_policy.facts[*position as usize].schema]]
            }
            Expr::Argument(name) => schemas.property(&vec![vec![capability.input]], name, true).places,
            Expr::Select(_, name) => schemas.property(&outer, name, false).places,
            Expr::Macro(Macro::Filter, ..) => outer,
            Expr::Index(..) => [schemas.items(&outer), schemas.any_member(&outer)].concat(),
            _ => schemas.items(&outer),
        }
    }

    pub fn sign(&self, id: Id) -> Sign {
        let worst = |ids: &[Id]| ids.iter().map(|id| self.sign(*id)).max().unwrap_or(Sign::NotNegative);
        if let Some(number) = self.typed.literal_number(id) {
            return if number < 0.0 { Sign::Unknown } else { Sign::NotNegative };
        }
        match self.typed.expr(id) {
            Expr::Call(Function::Size, _) => Sign::NotNegative,
            Expr::Call(
                Function::Double
                | Function::Int
                | Function::Sum
                | Function::SumOfDoubles
                | Function::SumOfDecimals
                | Function::Read(_),
                inner,
            )
            | Expr::Macro(Macro::Map, _, inner) => self.sign(*inner),
            Expr::Arithmetic(operator, left, right) | Expr::DecimalArithmetic(operator, left, right)
                if *operator != Arithmetic::Subtract =>
            {
                worst(&[*left, *right])
            }
            Expr::List(items) | Expr::Lookup(_, _, items) => worst(items),
            // The condition may be what keeps negative amounts out, as in `filter(n, n > 0)`.
            Expr::Choice(_, then, otherwise) => worst(&[*then, *otherwise]).min(Sign::Unknown),
            Expr::Macro(Macro::Filter, list, _) => self.sign(*list).min(Sign::Unknown),
            _ => {
                let mut places = self.places(id);
                places.extend(self.schemas.items(&places));
                let forms = self.schemas.forms(&places);
                let is_amount = |ty: &Type| ty.is_number() || ty.is_decimal();
                match forms.iter().any(admits_negative) {
                    true if self.is_argument(id) => Sign::UpToTheModel,
                    false if !forms.is_empty() && is_amount(self.typed.nodes[id as usize].ty.innermost()) => {
                        Sign::NotNegative
                    }
                    _ => Sign::Unknown,
                }
            }
        }
    }
}

/// A record's name, and the member if its entries are mappings.
pub type Amount<'p> = (&'p str, Option<&'p str>);

impl Policy {
    /// The recorded amounts in the list `id`. `user.refunds.map(r, r.cents)` has `("refunds", Some("cents"))`.
    pub fn amount_in<'p>(&'p self, typed: &'p Typed, mut list: Id) -> Option<Amount<'p>> {
        let mut member = None;
        if let Expr::Macro(Macro::Map, entries, body) = typed.expr(list) {
            let body = if let Expr::Call(Function::Double, inner) = typed.expr(*body) { inner } else { body };
            match typed.expr(*body) {
                Expr::Select(entry, name) if *typed.expr(*entry) == Expr::Variable(0) => {
                    member = Some(&**name)
                }
                Expr::Variable(0) => {}
                _ => return None,
            }
            list = *entries;
        }
        while let Expr::Macro(Macro::Filter, entries, _) = typed.expr(list) {
            list = *entries;
        }
        if let Expr::Calendar(_, operands) = typed.expr(list) {
            list = operands[0];
        }
        Some((self.record_read_by(typed.expr(list))?, member))
    }

    /// The name of the record, if `expr` is a list of history.
    pub fn record_read_by(&self, expr: &Expr) -> Option<&str> {
        if let Expr::History(slot, _) = expr { Some(&self.lists[*slot as usize].name) } else { None }
    }
}

fn admits_negative(form: &Merged<'_>) -> bool {
    let zero = Number::Signed(0);
    let is_whole = !form.types.overlaps(Types::FRACTION | Types::STRING);
    let rules_out = |keyword: &Keyword| match keyword {
        Keyword::Bound(Bound::Above, limit) if is_whole => *limit >= Number::Signed(-1),
        Keyword::Bound(Bound::AtLeast | Bound::Above, limit) => *limit >= zero,
        Keyword::Pattern(pattern) if form.types == Types::STRING => allows_no_sign(pattern),
        _ => false,
    };
    let is_negative = |value: Number| value < zero;
    (form.types.overlaps(Types::NUMBER)
        || form.types.overlaps(Types::STRING) && form.meaning() == Some(Meaning::Decimal))
        && !form.each_keyword().any(rules_out)
        && form.values().is_none_or(|values| {
            values
                .iter()
                .any(|value| value.as_number().is_some_and(is_negative) || value.text().starts_with('-'))
        })
}

/// Whether a decimal's `pattern` keeps out a minus sign, as `^[0-9]+$` does.
fn allows_no_sign(pattern: &EcmaPattern) -> bool {
    let names_a_sign = pattern.source.replace("-9", "").contains('-');
    !names_a_sign && ["-1", "-1.0", "-1.00"].iter().all(|negative| pattern.matches(negative) == Some(false))
}
