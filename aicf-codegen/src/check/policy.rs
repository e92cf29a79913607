//! What a policy may do but probably does not mean.

use std::collections::HashSet;

use aicf_runtime::__private::tables::Expr;
use aicf_runtime::__private::text::backticked;

use crate::code::Code;
use crate::diagnostic::Problems;
use crate::resolve::Resolved;

pub(super) fn check(bundle: &Resolved, problems: &mut Problems) {
    // A shared policy's parts come up once for each capability.
    let mut reported = HashSet::new();
    for policy in bundle.capabilities.iter().map(|capability| &capability.whole_policy) {
        for rule in policy.rules().filter(|rule| !rule.states_missing) {
            let Some((when, span)) = rule.when().and_then(|when| Some((when, when.unguarded.clone()?)))
            else {
                continue;
            };
            if reported.insert(rule.spot.identity()) {
                let path = &when.source[span.clone()];
                let message = format!(
                    "{} can be absent, and the rule {} is then undecided",
                    backticked(path),
                    backticked(rule.own_name())
                );
                problems.add(Code::UnguardedField, &rule.spot.nearest("when"), message).within(span).help(
                    format!("test for it first, as in `has({path}) && …`, or state `missing_behavior`"),
                );
            }
        }
        if !bundle.is_complete {
            continue;
        }
        for (position, fact) in policy.facts.iter().enumerate().filter(|(_, fact)| !fact.is_attribute) {
            if !policy.exprs().any(|expr| *expr == Expr::Fact(position as _))
                && reported.insert(fact.spot.identity())
            {
                problems
                    .add(
                        Code::UnusedFact,
                        &fact.spot.key(),
                        format!("no rule or record reads the fact {}", backticked(&fact.name)),
                    )
                    .help(format!("read it as `facts.{}`, or remove it", fact.name));
            }
        }
        for record in policy.records() {
            if record.lists.is_empty() && reported.insert(record.spot.identity()) {
                problems
                    .add(
                        Code::UnusedRecord,
                        &record.spot.key(),
                        format!(
                            "nothing reads the record {}, so it is not written",
                            backticked(&record.name)
                        ),
                    )
                    .help(format!("read it in a rule, as in `conversation.{}`, or remove it", record.name));
            }
        }
    }
}
