//! The methods of [`Store`], once for all of aicf's own stores.

use std::sync::Arc;
use std::time::SystemTime;

use aicf_core::tables::Scope;

use super::lists::Lists;
use super::plan::in_range;
use super::sweep::{COST_OF_A_LIST, sweep_if_due};
use super::{Access, Decide, ListId, Store};
use crate::HandlerError;
use crate::expression::MAX_ENTRIES;
use crate::storage::{Position, Release, Row, Series, Storage, Transaction, nanos_of};

/// Marks `id` as spent, and says whether it was still unspent. The transaction must have a lock that all who spend
/// this id take, such as the id itself.
pub async fn spend_in(transaction: &mut Transaction<'_>, id: &str) -> Result<bool, HandlerError> {
    let series = Series::new("spent", id);
    let is_unspent = transaction.get(&series, Position::default()).await?.is_none();
    if is_unspent {
        transaction.put(&series, Row::new(Position::default(), "true".to_owned()));
    }
    Ok(is_unspent)
}

#[diagnostic::do_not_recommend]
impl<S: Storage> Store for S {
    async fn transact(
        &self,
        now: SystemTime,
        accesses: &[Access<'_>],
        decide: Decide<'_>,
    ) -> Result<(), HandlerError> {
        let now = in_range(now)?;
        sweep_if_due(self, None, now).await;
        let owners: Vec<_> = accesses.iter().map(|access| access.list.row_owner()).collect();
        let mut lists = Lists::begin(self, &owners).await?;
        let mut read = Vec::new();
        for (access, owner) in accesses.iter().zip(&owners) {
            let (list, transaction) = lists.list(owner, access.list.name).await?;
            let from = access.after.map_or(i64::MIN, |after| nanos_of(after).saturating_add(1));
            read.push(
                list.newest(transaction, from, if access.is_read { MAX_ENTRIES + 1 } else { 0 }).await?,
            );
        }
        let appends = decide(&read.iter().map(Vec::as_slice).collect::<Vec<_>>());
        self.upkeep().grow(appends.len().min(COST_OF_A_LIST * 256));
        for append in appends {
            let (id, at) = (accesses[append.list].list, in_range(append.entry.at)?);
            let (list, transaction) = lists.list(&owners[append.list], id.name).await?;
            let keep = append.expires.map(|expires| nanos_of(expires).saturating_sub(at));
            list.claim(Some(id.scope), keep, transaction.trusted(now));
            list.append(transaction, at, append.attempt, append.entry.document)?;
        }
        lists.commit().await
    }

    async fn release(&self, lists: &[ListId<'_>], attempt: u64) -> Result<(), HandlerError> {
        let release =
            |id: &ListId<'_>| Release { owner: id.row_owner(), name: id.name.into(), at: None, attempt };
        Lists::release(self, lists.iter().map(release).collect()).await
    }

    async fn spend(&self, id: String) -> Result<(), HandlerError> {
        let locks = [Arc::from(&*id)];
        let mut transaction = Transaction::begin(self, &locks).await?;
        let was_unspent = spend_in(&mut transaction, &id).await?;
        transaction.commit().await?;
        if was_unspent { Ok(()) } else { Err(HandlerError::new("the id has been spent already")) }
    }

    async fn forget_conversation(
        &self,
        namespace: &str,
        tenant: Option<&str>,
        conversation: &str,
    ) -> Result<(), HandlerError> {
        let tenant = tenant.unwrap_or_default();
        let locks = [ListId { namespace, tenant, scope: Scope::Conversation, owner: conversation, name: "" }
            .row_owner()];
        let mut transaction = Transaction::begin(self, &locks).await?;
        transaction.clear(Arc::clone(&locks[0]));
        transaction.commit().await
    }

    fn storage(&self) -> Option<&dyn Storage> {
        Some(self)
    }
}
