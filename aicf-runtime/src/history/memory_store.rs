//! A store in this process's memory.

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use aicf_core::tables::Scope;
use smallvec::SmallVec;

use super::{Access, Append, Decide, Entry, ListId, Store};
use crate::debug_fields::debug_fields;
use crate::handler_error::HandlerError;

/// Tenants are spread over this many locks. A transaction touches one tenant, so it takes one lock and cannot
/// deadlock.
const SHARDS: usize = 16;

/// A [`Store`] for one process. A restart forgets its history and its spent approvals.
///
/// It drops expired entries as it goes. A conversation's entries stay until the conversation is
/// [forgotten](Store::forget_conversation).
///
/// ```
/// use aicf_runtime::{MemoryStore, Store};
///
/// # pollster::block_on(async {
/// let store = MemoryStore::default();
/// assert!(store.spend("a-pending-id".to_owned()).await.is_ok());
/// assert!(store.spend("a-pending-id".to_owned()).await.is_err());
/// # })
/// ```
#[derive(Default)]
pub struct MemoryStore {
    shards: [Mutex<Shard>; SHARDS],
    spent: Mutex<HashSet<String>>,
}

#[derive(Default)]
struct Shard {
    /// The lists of each conversation, user and tenant.
    owners: HashMap<String, Vec<NamedList>>,
    appends_since_sweep: usize,
    size_at_sweep: usize,
}

struct NamedList {
    name: String,
    /// Oldest first.
    entries: Vec<Entry>,
    /// For each of `entries`, its `Append::attempt` and its `Append::expires`.
    marks: Vec<(u64, Option<SystemTime>)>,
}

impl NamedList {
    fn retain(&mut self, keep: impl Fn(&(u64, Option<SystemTime>)) -> bool) {
        let mut marks = self.marks.iter();
        self.entries.retain(|_| marks.next().is_some_and(&keep));
        self.marks.retain(keep);
    }
}

impl Shard {
    fn decide(&mut self, lists: &[Access<'_>], decide: Decide<'_>) -> Vec<Append> {
        let mut read: SmallVec<[&[Entry]; 4]> = SmallVec::new();
        for access in lists {
            let mut entries = &[][..];
            if access.is_read {
                let mut owned = self.owners.get(&access.list.owner_key()).into_iter().flatten();
                entries =
                    owned.find(|list| list.name == access.list.name).map_or(entries, |list| &list.entries);
            }
            read.push(&entries[entries.partition_point(|entry| Some(entry.at()) <= access.after)..]);
        }
        decide(&read)
    }

    fn append(&mut self, id: &ListId<'_>, append: Append) {
        let lists = self.owners.entry(id.owner_key()).or_default();
        let list = match lists.iter().position(|list| list.name == id.name) {
            Some(position) => &mut lists[position],
            None => {
                lists.push_mut(NamedList { name: id.name.to_owned(), entries: Vec::new(), marks: Vec::new() })
            }
        };
        // An entry written after its handler ran is dated from the call's decision, so it can be older than
        // the last entry of the list.
        let position = list.entries.partition_point(|entry| entry.at() <= append.entry.at());
        list.entries.insert(position, append.entry);
        list.marks.insert(position, (append.attempt, append.expires));
        self.appends_since_sweep += 1;
    }

    /// Drops what has expired, once the shard may have doubled. That spreads the cost over the appends.
    fn sweep_if_due(&mut self, now: SystemTime) {
        if self.appends_since_sweep <= self.size_at_sweep.max(64) {
            return;
        }
        self.owners.retain(|_, lists| {
            lists
                .iter_mut()
                .for_each(|list| list.retain(|(_, expires)| expires.is_none_or(|expires| expires > now)));
            lists.retain(|list| !list.entries.is_empty());
            !lists.is_empty()
        });
        self.size_at_sweep = self.owners.values().flatten().map(|list| list.entries.len()).sum();
        self.appends_since_sweep = 0;
    }
}

impl MemoryStore {
    fn shard(&self, tenant: &str) -> MutexGuard<'_, Shard> {
        let hash = tenant.bytes().fold(0usize, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
        // Nothing is changed while `decide` runs, so a panic in it leaves the shard whole.
        self.shards[hash % SHARDS].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Store for MemoryStore {
    async fn transact(
        &self,
        now: SystemTime,
        lists: &[Access<'_>],
        decide: Decide<'_>,
    ) -> Result<(), HandlerError> {
        let mut shard = self.shard(lists.first().map_or("", |access| access.list.tenant));
        for append in shard.decide(lists, decide) {
            shard.append(&lists[append.list].list, append);
        }
        shard.sweep_if_due(now);
        Ok(())
    }

    async fn release(&self, lists: &[ListId<'_>], attempt: u64) -> Result<(), HandlerError> {
        for id in lists {
            let shard = &mut *self.shard(id.tenant);
            for list in shard
                .owners
                .get_mut(&id.owner_key())
                .into_iter()
                .flatten()
                .filter(|list| list.name == id.name)
            {
                list.retain(|(added_by, _)| *added_by != attempt);
            }
        }
        Ok(())
    }

    async fn spend(&self, id: String) -> Result<(), HandlerError> {
        let is_new = self.spent.lock().unwrap_or_else(PoisonError::into_inner).insert(id);
        if is_new { Ok(()) } else { Err(HandlerError::new("the id has been spent already")) }
    }

    async fn forget_conversation(
        &self,
        namespace: &str,
        tenant: Option<&str>,
        conversation: &str,
    ) -> Result<(), HandlerError> {
        let tenant = tenant.unwrap_or_default();
        let any_list =
            ListId { namespace, tenant, scope: Scope::Conversation, owner: conversation, name: "" };
        self.shard(tenant).owners.remove(&any_list.owner_key());
        Ok(())
    }
}

debug_fields!(MemoryStore, |_| {});

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn expired_entries_and_their_owners_are_dropped() {
        let store = MemoryStore::default();
        for second in 0..5000 {
            let now = SystemTime::UNIX_EPOCH + Duration::from_secs(second);
            let owner = &second.to_string();
            let list = ListId { namespace: "n", tenant: "t", scope: Scope::User, owner, name: "paid" };
            let entry = Entry::parse(now, "1").unwrap();
            let append =
                Append { list: 0, entry, expires: Some(now + Duration::from_secs(10)), attempt: second };
            let lists = [Access { list, is_read: false, after: None }];
            pollster::block_on(store.transact(now, &lists, &mut |_| vec![append.clone()])).unwrap();
        }
        assert!((10..100).contains(&store.shard("t").owners.len()));
    }
}
