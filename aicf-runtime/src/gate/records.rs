//! Evaluating `records.before` and `records.after` into the entries to add.

use std::sync::Arc;

use aicf_core::tables::{PolicyRow, Record, Scope};

use super::ledger::NewEntry;
use crate::context::Context;
use crate::expression::{Evaluator, Undecided};

/// The id of the conversation, the user or the tenant whose list a rule means by `scope`.
pub fn owner_in(context: &Context, scope: Scope) -> Option<&str> {
    match scope {
        Scope::Conversation => context.conversation_id(),
        Scope::User => context.user_id(),
        Scope::Tenant => context.tenant_id(),
    }
}

/// Whether the context has an id for every list that the call writes to. For example, writing to a conversation's
/// list needs a conversation id.
#[inline]
pub(super) fn has_every_owner(policy: &PolicyRow, context: &Context) -> bool {
    let written = policy.before.iter().chain(policy.after.iter()).flat_map(|record| record.lists.iter());
    written
        .map(|list| &policy.lists[*list as usize])
        .all(|list| list.is_shadow || owner_in(context, list.scope).is_some())
}

/// Whether only shadow rules read what `record` writes.
pub(super) fn is_for_shadows(policy: &PolicyRow, record: &Record) -> bool {
    record.lists.iter().all(|list| policy.lists[*list as usize].is_shadow)
}

#[inline]
pub(super) fn entries_of<'r>(
    policy: &PolicyRow,
    records: impl Iterator<Item = &'r Record>,
    evaluator: &mut Evaluator<'_>,
) -> Result<Vec<NewEntry>, Undecided> {
    let mut entries = Vec::new();
    for record in records {
        // A write that only shadow rules need must not stop a call, by failing or by using up its steps.
        let values = if is_for_shadows(policy, record) {
            evaluator.with_own_budget().entries(&record.value).unwrap_or_default()
        } else {
            evaluator.entries(&record.value)?
        };
        for value in values.into_iter().map(Arc::new) {
            entries.extend(record.lists.iter().map(|list| (*list as usize, Arc::clone(&value))));
        }
    }
    Ok(entries)
}
