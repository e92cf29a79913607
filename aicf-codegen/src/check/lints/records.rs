//! Records that would break a count or a budget: a call that is recorded twice or too late, an amount that can be
//! negative, or a list of unlimited length.

use std::collections::BTreeSet;

use aicf_core::json::Types;
use aicf_core::tables::{Expr, Function, Id, Macro};
use aicf_core::text::backticked;

use crate::code::Code;
use crate::diagnostic::Problems;
use crate::expression::{Trend, Type, Typed};
use crate::resolve::{Amount, Capability, Policy, Reading, Record, Resolved, Rule, Sign};
use crate::schema::{Applicator, Count, Keyword, Merged, Model};

pub(super) fn check(bundle: &Resolved, problems: &mut Problems) {
    let summed: BTreeSet<_> =
        bundle.capabilities.iter().flat_map(|capability| summed_by(&capability.whole_policy)).collect();
    for capability in &bundle.capabilities {
        check_races(capability, problems);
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
    let id = &capability.id;
    let name = backticked(&record.name);
    for (member, typed) in record.members() {
        let value = Reading { schemas, capability, typed };
        let root = typed.root();
        if summed.contains(&(&record.name, member)) && value.sign(root) == Sign::UpToTheModel {
            let message =
                format!("a call of `{id}` can record a negative amount in {name}, which lowers its sum");
            problems
                .add(Code::NegativeAmount, &record.spot.key(), message)
                .help("give the argument a `minimum` of 0 or more");
        }
        if matches!(typed.ty(), Type::List(_)) && is_unbounded(value, root) {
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
fn summed_by(policy: &Policy) -> impl Iterator<Item = Amount<'_>> {
    policy.rules().filter_map(Rule::when).flat_map(move |when| {
        when.exprs().filter_map(move |expr| match expr {
            Expr::Call(Function::Sum | Function::SumOfDoubles | Function::SumOfDecimals, list) => {
                policy.amount_in(when, *list)
            }
            _ => None,
        })
    })
}

fn has_last_item(schemas: &Model, list: &Merged<'_>) -> bool {
    let item = schemas.merge(&list.applied(Applicator::Items));
    let is_unique = list.each_keyword().any(|keyword| matches!(keyword, Keyword::UniqueItems));
    list.count(Count::MaxItems).is_some() || item.types == Types::NONE || is_unique && item.values().is_some()
}

/// Whether the model can make the node `list` as long as it likes.
fn is_unbounded(value: Reading<'_>, list: Id) -> bool {
    match value.typed.expr(list) {
        Expr::Macro(Macro::Map | Macro::Filter, inner, _) => is_unbounded(value, *inner),
        Expr::Arithmetic(_, left, right) | Expr::Choice(_, left, right) => {
            is_unbounded(value, *left) || is_unbounded(value, *right)
        }
        _ => {
            let has_no_end =
                |form: &Merged<'_>| form.types == Types::ARRAY && !has_last_item(value.schemas, form);
            value.is_argument(list) && value.schemas.forms(&value.places(list)).iter().any(has_no_end)
        }
    }
}

/// Reports each rule that limits what its own capability records only after the handler. Calls that race would
/// all be decided before any of them is recorded.
fn check_races(capability: &Capability, problems: &mut Problems) {
    let policy = &capability.whole_policy;
    for record in policy.after.iter().filter(|late| policy.before.iter().all(|early| early.name != late.name))
    {
        for (rule, when) in policy.rules().filter_map(|rule| Some((rule, rule.when()?))) {
            let gains = |id| policy.record_read_by(when.expr(id)) == Some(&record.name);
            if when.trend(gains, |_| true) == Trend::Rises {
                let message = format!(
                    "{} is written only after the handler, so racing calls would all pass the rule {}",
                    backticked(&record.name),
                    backticked(rule.own_name())
                );
                problems.add(Code::RacyRecord, &record.spot.key(), message).help("write it under `records.before`; a handler's error can give the entry back with `.without_effect()`");
            }
        }
    }
}
