//! What a call leaves in history. Any change to that can let a later call through.

use aicf_codegen::__private::expression::{Type, Typed};
use aicf_codegen::__private::resolve::{Record, RecordValue};
use aicf_core::text::backticked;

use super::reads::{Read, reads};
use super::terms::{FactNames, Terms};
use crate::Bundle;
use crate::diff::record_uses::RecordUses;
use crate::diff::report::{ChangeClass, Changes};
use crate::diff::version::Version;

/// Each record, with its section of the manifest (`records.before` or `records.after`) and strings that
/// identify the expressions it writes, for comparison with the other version.
fn written<'b>(version: Version<'b>, fact_names: &FactNames) -> Vec<(&'b Record, &'static str, Vec<String>)> {
    let policy = &version.resolved.whole_policy;
    let key = |typed| {
        let terms = Terms { typed, policy, fact_names };
        terms.typed_key(terms.root(), &[])
    };
    let describe = |record: &'b Record, path| {
        let mut keys = match &record.value {
            RecordValue::Scalars(typed) => vec![key(typed)],
            RecordValue::Mapping(members) => {
                members.iter().map(|(name, typed)| format!("{name}={}", key(typed))).collect()
            }
        };
        keys.sort();
        (record, path, keys)
    };
    let before = policy.before.iter().map(|record| describe(record, "records.before"));
    before.chain(policy.after.iter().map(|record| describe(record, "records.after"))).collect()
}

pub(super) fn compare(
    old: Version<'_>,
    new: Version<'_>,
    fact_names: &FactNames,
    uses: &RecordUses<'_>,
    changes: &mut Changes<'_>,
) {
    let mut added = written(new, fact_names);
    let mut gone = written(old, fact_names);
    gone.retain(|(record, path, keys)| {
        let same = added.iter().position(|(other, other_path, other_keys)| {
            (&other.name, other_path, other_keys) == (&record.name, path, keys)
        });
        same.map(|position| added.remove(position)).is_none()
    });
    for (record, path, keys) in gone {
        let successor = added
            .iter()
            .position(|(other, ..)| other.name == record.name)
            .map(|position| added.remove(position));
        // An `after` record that is undecided is not written, so a further member must not be able to be.
        let only_gains_members = successor.as_ref().is_some_and(|(new_record, new_path, new_keys)| {
            let is_sure = |(member, typed): (Option<&str>, _)| {
                let terms = Terms { typed, policy: &new.resolved.whole_policy, fact_names };
                record.members().iter().any(|(known, _)| *known == member)
                    || !terms.can_fail(terms.root()) && !terms.may_be_absent(terms.root())
            };
            *new_path == path
                && keys.iter().all(|key| new_keys.contains(key))
                && (path == "records.before" || new_record.members().into_iter().all(is_sure))
        });
        let is_looser =
            if only_gains_members { uses.more_may_loosen(&record.name) } else { uses.was_read(&record.name) };
        let what = match successor {
            Some((_, new_path, _)) if new_path != path => format!("moved to `{new_path}`"),
            Some((successor, ..)) => {
                let effect = retyping(record, successor).filter(|_| is_looser).unwrap_or_default();
                format!("changed: `{}` → `{}`{effect}", record.value_text(), successor.value_text())
            }
            None => match added.iter().find(|(.., other_keys)| is_looser && *other_keys == keys) {
                Some((renamed, ..)) => {
                    format!("renamed to {}, which resets its limits to nothing", backticked(&renamed.name))
                }
                None => "removed".to_owned(),
            },
        };
        changes.add(
            ChangeClass::loosened_if(is_looser),
            path,
            format!("{} {what}", backticked(&record.name)),
        );
    }
    for (record, path, _) in added {
        report_added(uses, record, path, changes);
    }
}

/// What becomes of the stored entries of `old`, if `new` gives them another type.
fn retyping(old: &Record, new: &Record) -> Option<String> {
    let types = |record: &Record| -> Vec<(Option<String>, String)> {
        let typed = |(member, typed): (Option<&str>, &Typed)| {
            let entry = if let Type::List(item) = typed.ty() { &item.ty } else { typed.ty() };
            (member.map(str::to_owned), entry.to_string())
        };
        record.members().into_iter().map(typed).collect()
    };
    let (old, new) = (types(old), types(new));
    let describe = |members: &[(Option<String>, String)]| {
        let parts = members
            .iter()
            .map(|(name, ty)| name.as_ref().map_or(ty.clone(), |name| format!("{ty} as `{name}`")));
        parts.collect::<Vec<_>>().join(" and ")
    };
    old.iter().any(|member| !new.contains(member)).then(|| {
        format!(
            "; the stored entries hold {} and the new ones {}, so a rule that reads their values blocks calls until they expire",
            describe(&old),
            describe(&new)
        )
    })
}

/// For a newly added capability, reports each record that a rule of the `old` bundle reads. Records that come
/// from an existing shared policy are left out: a rate limit for all tools, say, is meant to count new ones.
pub fn report_new_writer(old: &Bundle, new: Version<'_>, uses: &RecordUses<'_>, changes: &mut Changes<'_>) {
    let is_known =
        |id: &String| old.resolved().shared_policies.iter().any(|shared| shared.manifest.id == *id);
    let policy = &new.resolved.whole_policy;
    for (path, records) in [("records.before", &policy.before), ("records.after", &policy.after)] {
        for record in records {
            if uses.was_read(&record.name) && !record.owner.as_ref().is_some_and(is_known) {
                report_added(uses, record, path, changes);
            }
        }
    }
}

/// A new record can loosen the policy: if a rule requires an earlier step, each capability that writes that
/// step's record is one more way to satisfy the rule.
fn report_added(uses: &RecordUses<'_>, record: &Record, path: &str, changes: &mut Changes<'_>) {
    let is_looser = uses.more_may_loosen(&record.name);
    let note = if is_looser { ", and rules that read it may be met in a new way" } else { "" };
    changes.add(
        ChangeClass::loosened_if(is_looser),
        path,
        format!("{} added{note}", backticked(&record.name)),
    );
}

/// The values that this capability writes to history that some rule reads. If their schema widens, for
/// example to negative amounts, a later call can get through.
pub(super) fn recorded(version: Version<'_>, fact_names: &FactNames) -> Vec<Read> {
    let policy = &version.resolved.whole_policy;
    let read_records = policy.records().filter(|record| !record.lists.is_empty());
    read_records
        .flat_map(Record::expressions)
        .map(|typed| Terms { typed, policy, fact_names })
        .flat_map(|terms| reads(terms, version.schemas(), terms.root()))
        .collect()
}
