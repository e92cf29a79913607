//! Which history lists, such as `user.refunds`, each capability reads and writes, and how long their entries
//! are kept.

use std::collections::{BTreeMap, BTreeSet};

use aicf_core::tables::{Expr, HistoryList, Id, Reach, Scope};

use super::{Policy, Record, Rule};
use crate::expression::Typed;

/// The history lists that `policy` reads, and how far back it reads each. `slots` has the scope and the name
/// of each list, at the position by which `Expr::History` refers to it.
pub(super) fn lists_read(policy: &Policy, slots: Vec<(Scope, String)>) -> Vec<HistoryList> {
    let conditions = policy.all_rules().filter_map(Rule::when);
    let before: Vec<_> = conditions.chain(policy.before.iter().flat_map(Record::expressions)).collect();
    let after: Vec<_> = policy.after.iter().flat_map(Record::expressions).collect();
    let list = |(slot, (scope, name)): (usize, (Scope, String))| HistoryList {
        scope,
        name: name.into(),
        read_before: reach(&before, slot as Id),
        read_after: reach(&after, slot as Id),
        retention: Reach::Forever,
        is_shadow: !policy
            .enforced_exprs()
            .any(|expr| matches!(expr, Expr::History(list, _) if *list as usize == slot)),
    };
    slots.into_iter().enumerate().map(list).collect()
}

fn reach(expressions: &[&Typed], slot: Id) -> Option<Reach> {
    let reach_of = |expr: &Expr| match expr {
        Expr::History(list, window) if *list == slot => Some(window.map_or(Reach::Forever, Reach::Nanos)),
        _ => None,
    };
    expressions.iter().flat_map(|typed| typed.exprs()).filter_map(reach_of).max()
}

/// Has each record written to every scope in which some capability reads it. If one rule reads `user.refunds`
/// and another `tenant.refunds`, a `refunds` record goes to both lists. Entries are kept for the longest
/// window that reads them, or forever in a conversation's list.
pub(super) fn connect(policies: &mut [Policy]) {
    let mut retentions: BTreeMap<String, BTreeMap<Scope, Reach>> = BTreeMap::new();
    for list in policies.iter().flat_map(|policy| &policy.lists) {
        let Some(read) = list.read_before.max(list.read_after) else { continue };
        let needed = if list.scope == Scope::Conversation { Reach::Forever } else { read };
        let retention =
            retentions.entry(list.name.to_string()).or_default().entry(list.scope).or_insert(needed);
        *retention = needed.max(*retention);
    }

    let all = policies.iter().flat_map(|policy| &policy.lists);
    let enforced: BTreeSet<_> =
        all.filter(|list| !list.is_shadow).map(|list| (list.name.to_string(), list.scope)).collect();

    for Policy { lists, before, after, .. } in policies {
        for record in before.iter_mut().chain(after) {
            for (&scope, &retention) in retentions.get(&record.name).into_iter().flatten() {
                let position = lists
                    .iter()
                    .position(|list| list.scope == scope && list.name == record.name)
                    .unwrap_or_else(|| {
                        lists.push(HistoryList {
                            scope,
                            name: record.name.clone().into(),
                            read_before: None,
                            read_after: None,
                            retention,
                            is_shadow: true,
                        });
                        lists.len() - 1
                    });
                lists[position].is_shadow &= !enforced.contains(&(record.name.clone(), scope));
                record.lists.push(position as Id);
            }
        }
        for list in lists {
            let retention = retentions.get(&*list.name).and_then(|by_scope| by_scope.get(&list.scope));
            list.retention = retention.copied().unwrap_or(list.retention);
        }
    }
}
