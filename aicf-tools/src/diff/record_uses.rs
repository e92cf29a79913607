//! Who reads each record, and whether more entries in it can let any call through.

use std::collections::{HashMap, HashSet};

use aicf_codegen::__private::expression::Trend;
use aicf_codegen::__private::resolve::{Policy, Reading, Record, Rule, Sign};
use aicf_core::tables::{Id, MissingBehavior};

use crate::Bundle;

/// What both versions of a bundle do with their records.
#[derive(Default)]
pub struct RecordUses<'b> {
    /// For each record, the capabilities that read it in the old version.
    old_readers: HashMap<&'b str, HashSet<&'b str>>,
    /// The amounts, as a record and its member, that some writer may make negative.
    may_fall: HashSet<(&'b str, Option<&'b str>)>,
    /// The records that a rule or another record reads in a way that more entries can loosen.
    may_loosen: HashSet<&'b str>,
}

impl<'b> RecordUses<'b> {
    pub fn of(old: &'b Bundle, new: &'b Bundle) -> Self {
        let mut uses = Self::default();
        for bundle in [old, new].map(|bundle| bundle.resolved()) {
            for capability in &bundle.capabilities {
                for record in capability.whole_policy.records() {
                    for (member, typed) in record.members() {
                        if (Reading { schemas: &bundle.schemas, capability, typed }).sign(typed.root())
                            != Sign::NotNegative
                        {
                            uses.may_fall.insert((&record.name, member));
                        }
                    }
                }
            }
        }
        for capability in &old.resolved().capabilities {
            let policy = &capability.whole_policy;
            for name in policy.exprs().filter_map(|expr| policy.record_read_by(expr)) {
                uses.old_readers.entry(name).or_default().insert(&capability.id);
            }
        }
        for capability in [old, new].into_iter().flat_map(|bundle| &bundle.resolved().capabilities) {
            uses.note_loosenable(&capability.whole_policy);
        }
        uses
    }

    fn note_loosenable(&mut self, policy: &'b Policy) {
        let in_records = policy.records().flat_map(Record::expressions).flat_map(|typed| typed.exprs());
        self.may_loosen.extend(in_records.filter_map(|expr| policy.record_read_by(expr)));
        for (rules, denies) in [(&policy.deny_if, true), (&policy.approval_required_if, false)] {
            for (rule, when) in rules.iter().filter_map(|rule| Some((rule, rule.when()?))) {
                for name in when.exprs().filter_map(|expr| policy.record_read_by(expr)) {
                    if !self.tightens(policy, rule, denies, |id| {
                        policy.record_read_by(when.expr(id)) == Some(name)
                    }) {
                        self.may_loosen.insert(name);
                    }
                }
            }
        }
    }

    /// Whether `rule` catches no fewer calls once the history nodes that `gains` picks have more entries.
    pub fn tightens(&self, policy: &Policy, rule: &Rule, denies: bool, gains: impl Fn(Id) -> bool) -> bool {
        // One more entry can also turn a match into an undecided rule, or the reverse, so both must do the same.
        let on_a_match = if denies { MissingBehavior::Deny } else { MissingBehavior::ApprovalRequired };
        rule.when().filter(|_| rule.missing == on_a_match).is_some_and(|when| {
            let adds_up =
                |list| policy.amount_in(when, list).is_some_and(|amount| !self.may_fall.contains(&amount));
            matches!(when.trend(gains, adds_up), Trend::Rises | Trend::Steady)
        })
    }

    pub fn was_read(&self, record: &str) -> bool {
        self.old_readers.contains_key(record)
    }

    pub fn was_read_by_another(&self, record: &str, capability_id: &str) -> bool {
        self.old_readers
            .get(record)
            .is_some_and(|readers| readers.iter().any(|reader| *reader != capability_id))
    }

    /// Whether more entries in `record` can let through a call that the old version caught.
    pub fn more_may_loosen(&self, record: &str) -> bool {
        self.was_read(record) && self.may_loosen.contains(record)
    }
}
