//! The name of one list of history.

use std::sync::Arc;

use aicf_core::tables::Scope;

use crate::storage::digest;

/// Identifies one list of history, such as the `refunds` of tenant `t1`. Ids that differ in any field name
/// separate lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ListId<'a> {
    /// The bundle's [`History::NAMESPACE`](crate::History::NAMESPACE).
    pub namespace: &'a str,
    /// The tenant, or the empty string for a caller who has none.
    pub tenant: &'a str,
    /// Whether the list belongs to a conversation, a user or a tenant.
    pub scope: Scope,
    /// The id of the conversation, the user or the tenant.
    pub owner: &'a str,
    /// The record's name.
    pub name: &'a str,
}

impl ListId<'_> {
    /// A key that all the lists of this conversation, user or tenant share, and that no other list has.
    /// Stores persist it, so its form never changes.
    pub fn owner_key(&self) -> String {
        let mut key = String::with_capacity(64);
        for part in [self.namespace, self.tenant, self.scope.as_str(), self.owner] {
            key.extend([itoa::Buffer::new().format(part.len()), ":", part]);
        }
        key
    }

    /// The owner of the list's rows, which is also the name of their lock.
    pub(super) fn row_owner(&self) -> Arc<str> {
        digest(&self.owner_key()).into()
    }
}
