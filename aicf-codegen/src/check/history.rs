//! Warnings about records that would break a count or a budget: a call that is recorded twice, an amount that
//! can be negative, or a list of unlimited length.

use std::collections::BTreeSet;

use aicf_core::json::{Number, Types};
use aicf_core::tables::{Arithmetic, Bound, Expr, Function, Id, Macro, Meaning};
use aicf_core::text::backticked;

use crate::code::Code;
use crate::diagnostic::Problems;
use crate::expression::{Type, Typed};
use crate::resolve::{Capability, Policy, Record, RecordValue, Resolved, Rule};
use crate::schema::{Applicator, Count, EcmaPattern, Keyword, Merged, Model, NodeId, Places};

/// What a rule sums: a record's name, and the member if its entries are mappings.
/// `user.refunds.map(r, r.cents).sum()` gives `("refunds", Some("cents"))`.
type Amount<'b> = (&'b str, Option<&'b str>);

pub(super) fn check(bundle: &Resolved, problems: &mut Problems) {
    let summed: BTreeSet<_> =
        bundle.capabilities.iter().flat_map(|capability| summed_by(&capability.whole_policy)).collect();
    for capability in &bundle.capabilities {
        let written: Vec<_> =
            capability.whole_policy.records().filter(|record| !record.lists.is_empty()).collect();
        for (position, record) in written.iter().enumerate() {
            check_values(&bundle.schemas, capability, record, &summed, problems);
            if let Some(first) = written[..position].iter().find(|other| {
                other.name == record.name && other.owner != record.owner && has_same_value(other, record)
            }) {
                let message = format!(
                    "each call of `{}` is recorded in {} twice",
                    capability.id,
                    backticked(&record.name)
                );
                problems
                    .add(Code::DuplicateRecord, &first.spot.key(), message)
                    .help("remove one of the two records")
                    .also(&record.spot.key(), "records it too");
            }
        }
    }
}

/// Two records of one name that give different values, such as `args.to` and `args.cc`, are meant to add up.
fn has_same_value(first: &Record, second: &Record) -> bool {
    first
        .expressions()
        .into_iter()
        .flat_map(Typed::exprs)
        .eq(second.expressions().into_iter().flat_map(Typed::exprs))
}

fn check_values(
    schemas: &Model,
    capability: &Capability,
    record: &Record,
    summed: &BTreeSet<Amount<'_>>,
    problems: &mut Problems,
) {
    let values = match &record.value {
        RecordValue::Scalars(typed) => vec![(None, typed)],
        RecordValue::Mapping(members) => {
            members.iter().map(|(name, typed)| (Some(name.as_str()), typed)).collect()
        }
    };
    let id = &capability.id;
    let name = backticked(&record.name);
    for (member, typed) in values {
        let value = Value { schemas, input: capability.input, typed };
        let root = typed.nodes.len() as Id - 1;
        if summed.contains(&(&record.name, member)) && value.may_be_negative(root) {
            let message =
                format!("a call of `{id}` can record a negative amount in {name}, which lowers its sum");
            problems
                .add(Code::NegativeAmount, &record.spot.key(), message)
                .help("give the argument a `minimum` of 0 or more");
        }
        if matches!(typed.ty(), Type::List(_)) && value.is_unbounded(root) {
            let message = format!(
                "one call of `{id}` can record any number of entries in {name}, and past 100,000 every call that reads it is denied"
            );
            problems
                .add(Code::UnboundedRecord, &record.spot.key(), message)
                .help("give the list in the arguments a `maxItems`");
        }
    }
}

/// What the policy's rules add up, as in `user.spent.sum()` or `user.refunds.map(r, r.cents).sum()`.
fn summed_by(policy: &Policy) -> Vec<Amount<'_>> {
    let mut amounts = Vec::new();
    for when in policy.rules().filter_map(Rule::when) {
        let expr = |id: Id| &when.nodes[id as usize].expr;
        for sum in when.exprs() {
            let Expr::Call(Function::Sum | Function::SumOfDoubles | Function::SumOfDecimals, operand) = sum
            else {
                continue;
            };
            let mut list = *operand;
            let mut member = None;
            if let Expr::Macro(Macro::Map, entries, body) = expr(list) {
                let body = if let Expr::Call(Function::Double, inner) = expr(*body) { inner } else { body };
                match expr(*body) {
                    Expr::Select(_, name) => member = Some(&**name),
                    Expr::Variable(0) => {}
                    _ => continue,
                }
                list = *entries;
            }
            while let Expr::Macro(Macro::Filter, entries, _) = expr(list) {
                list = *entries;
            }
            if let Expr::Calendar(_, operands) = expr(list) {
                list = operands[0];
            }
            if let Expr::History(slot, _) = expr(list) {
                amounts.push((&*policy.lists[*slot as usize].name, member));
            }
        }
    }
    amounts
}

/// One expression of a record. Only values that come from the arguments are checked, since a model chooses
/// those.
struct Value<'v> {
    schemas: &'v Model,
    input: NodeId,
    typed: &'v Typed,
}

impl Value<'_> {
    fn expr(&self, id: Id) -> &Expr {
        &self.typed.nodes[id as usize].expr
    }

    /// The schemas of the argument that the node `id` reads, or none if it reads no argument. `item` has the
    /// schemas of the enclosing macro's variable, such as `line` in `args.lines.map(line, line.cents)`.
    fn places(&self, id: Id, item: &Places) -> Places {
        match self.expr(id) {
            Expr::Argument(name) => self.schemas.property(&vec![vec![self.input]], name, true).places,
            Expr::Select(object, name) => {
                self.schemas.property(&self.places(*object, item), name, false).places
            }
            Expr::Macro(Macro::Filter, list, _) => self.places(*list, item),
            Expr::Variable(0) => item.clone(),
            _ => Places::new(),
        }
    }

    fn items(&self, lists: &Places) -> Places {
        let forms = self.schemas.forms(lists);
        forms.iter().filter(|form| form.types == Types::ARRAY).flat_map(Merged::item_places).collect()
    }

    fn may_be_negative(&self, root: Id) -> bool {
        let mut pending = vec![(root, Places::new())];
        while let Some((id, item)) = pending.pop() {
            match self.expr(id) {
                Expr::Call(
                    Function::Double
                    | Function::Int
                    | Function::Sum
                    | Function::SumOfDoubles
                    | Function::SumOfDecimals
                    | Function::Read(_),
                    inner,
                ) => pending.push((*inner, item)),
                Expr::Arithmetic(operator, left, right) | Expr::DecimalArithmetic(operator, left, right)
                    if matches!(operator, Arithmetic::Add | Arithmetic::Multiply | Arithmetic::Divide) =>
                {
                    pending.extend([(*left, item.clone()), (*right, item)]);
                }
                // The filter may be what removes the negative amounts, as in `filter(n, n > 0)`.
                Expr::Macro(Macro::Filter, ..) => {}
                Expr::Macro(Macro::Map, list, body) => {
                    pending.push((*body, self.items(&self.places(*list, &item))))
                }
                _ => {
                    let mut places = self.places(id, &item);
                    places.extend(self.items(&places));
                    if self.schemas.forms(&places).iter().any(admits_negative) {
                        return true;
                    }
                }
            }
        }
        false
    }

    fn has_last_item(&self, list: &Merged<'_>) -> bool {
        let item = self.schemas.merge(&list.applied(Applicator::Items));
        let is_unique = list.each_keyword().any(|keyword| matches!(keyword, Keyword::UniqueItems));
        list.count(Count::MaxItems).is_some()
            || item.types == Types::NONE
            || is_unique && item.values().is_some()
    }

    fn is_unbounded(&self, list: Id) -> bool {
        match self.expr(list) {
            Expr::Macro(Macro::Map | Macro::Filter, inner, _) => self.is_unbounded(*inner),
            Expr::Arithmetic(_, left, right) | Expr::Choice(_, left, right) => {
                self.is_unbounded(*left) || self.is_unbounded(*right)
            }
            _ => {
                let has_no_end = |form: &Merged<'_>| form.types == Types::ARRAY && !self.has_last_item(form);
                self.schemas.forms(&self.places(list, &Places::new())).iter().any(has_no_end)
            }
        }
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
