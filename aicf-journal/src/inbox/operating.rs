//! What operators do: adopt and settle calls, revoke grants, read events, and delete what is old.

use std::ops::Range;
use std::sync::Arc;

use aicf_runtime::__private::engine::event_of;
use aicf_runtime::__private::storage::{Position, nanos_of};
use aicf_runtime::{Context, EventOutcome, HandlerError, PendingCall, ReviewErrorKind};
use serde_json::Value;

use super::listing::{Listing, Page, expire, list, peek};
use crate::InboxError;
use crate::rows::{
    CallRow, CallState, Fingerprint, Grant, Index, Indexed, Namespace, Requester, StoredResult, Transaction,
    content_of,
};

/// How many rows one round of deleting reads.
const ROUND: usize = 256;

pub(super) async fn adopt(namespace: &Namespace<'_>, call: PendingCall) -> Result<(), InboxError> {
    // `Store::spend` locks the id, so a process that still resumes calls by hand cannot run this one meanwhile.
    let locks = [namespace.lock_of(&Requester::of_call(&call)), call.id().into()];
    let mut transaction = Transaction::begin(namespace, &locks).await?;
    let is_adopted = transaction.load::<CallRow>(call.id()).await?.is_some();
    let is_unspent = transaction.spend(call.id()).await?;
    if is_unspent {
        let job = namespace.job_of(&call);
        let window = job.capability().map_or(0, |capability| capability.compiled.policy.window);
        let mut row = CallRow::new(call.clone(), window, transaction.now);
        if let Some(fingerprint) = Fingerprint::of(&job) {
            transaction.add_fingerprint(&mut row, fingerprint).await?;
        }
        row.times_held = 1;
        transaction.add_event(&mut row, event_of(&job, EventOutcome::Pending, Some(&call.decision()), None));
        row.set_votes(call, transaction.now);
        transaction.insert(row);
    }
    transaction.commit().await?;
    if is_unspent || is_adopted { Ok(()) } else { Err(InboxError::Spent) }
}

/// The row `id` and its lock, if `person` has a user and is in the row's tenant.
async fn find_for<R: Indexed>(
    namespace: &Namespace<'_>,
    id: &str,
    person: &Context,
) -> Result<(R, Arc<str>), InboxError> {
    let row: R = peek(namespace, id).await?.ok_or(InboxError::NotFound)?;
    person.user_id().ok_or(ReviewErrorKind::NoUser)?;
    if row.requester().tenant_id.as_deref().is_some_and(|tenant| Some(tenant) != person.tenant_id()) {
        return Err(ReviewErrorKind::OtherTenant.into());
    }
    let lock = namespace.lock_of(row.requester());
    Ok((row, lock))
}

pub(super) async fn settle(
    namespace: &Namespace<'_>,
    id: &str,
    operator: &Context,
    ran: bool,
) -> Result<(), InboxError> {
    let (seen, lock) = find_for::<CallRow>(namespace, id, operator).await?;
    let locks: Vec<_> = std::iter::once(lock).chain(seen.entries.locks()).collect();
    let mut transaction = Transaction::begin(namespace, &locks).await?;
    let now = transaction.now;
    let row = transaction.load::<CallRow>(id).await?;
    let row = row.filter(|row| {
        row.state_at(now) == CallState::Unknown && row.entries.locks().all(|own| locks.contains(&own))
    });
    let Some((call, mut row)) = row.and_then(|row| Some((row.call.clone()?, row))) else {
        transaction.commit().await?;
        return Err(InboxError::NotUnknown);
    };
    row.entries.count_own(&mut transaction.lists, ran).await?;
    row.enter(if ran { CallState::Completed } else { CallState::Failed }, now);
    row.had_no_effect = !ran;
    row.result =
        (!ran).then(|| StoredResult::Failure("The call was interrupted, and did not run.".to_owned()));
    row.drop_needless_result(now);
    let mut event = event_of(&namespace.job_of(&call), EventOutcome::Settled, None, None);
    (event.reviewers, event.ran) = (operator.user_id().map(str::to_owned).into_iter().collect(), Some(ran));
    transaction.add_event(&mut row, event);
    transaction.save(row).await?;
    Ok(transaction.commit().await?)
}

pub(super) async fn revoke(namespace: &Namespace<'_>, id: &str, person: &Context) -> Result<(), InboxError> {
    let locks = [find_for::<Grant>(namespace, id, person).await?.1];
    let mut transaction = Transaction::begin(namespace, &locks).await?;
    let revoked = transaction.load::<Grant>(id).await?.map(|grant| transaction.delete(grant));
    transaction.commit().await?;
    revoked.ok_or(InboxError::NotFound)
}

pub(super) async fn events_of(namespace: &Namespace<'_>, id: &str) -> Result<Vec<Value>, InboxError> {
    let row: CallRow = peek(namespace, id).await?.ok_or(InboxError::NotFound)?;
    let series = namespace.series(Index::Events(row.requester.tenant_id.as_deref()));
    let mut transaction = Transaction::begin(namespace, &[]).await?;
    let mut events = Vec::new();
    for position in row.events {
        events.extend(
            transaction
                .lists
                .transaction
                .get(&series, position)
                .await?
                .as_ref()
                .map(content_of::<Value>)
                .transpose()?,
        );
    }
    transaction.commit().await?;
    Ok(events)
}

pub(super) async fn events(
    namespace: &Namespace<'_>,
    tenant: Option<&str>,
    times: Range<i64>,
    page: Page,
) -> Result<Listing<Value>, HandlerError> {
    let mut transaction = Transaction::begin(namespace, &[]).await?;
    let mut scan = transaction.scan(Index::Events(tenant), page.from.max(Position::start_of(times.start)));
    let mut found = Vec::new();
    while found.len() <= page.size
        && let Some(row) = transaction.next(&mut scan).await?.filter(|row| row.position.at < times.end)
    {
        found.push((row.position, content_of(&row)?));
    }
    transaction.commit().await.map(|()| Listing::of(found, page))
}

/// Returns how many calls it deleted.
pub(super) async fn delete_before(namespace: &Namespace<'_>, time: i64) -> Result<u64, HandlerError> {
    let transaction = Transaction::begin(namespace, &[]).await?;
    // One machine whose clock runs ahead must not delete what the others still need.
    let now = transaction.lists.transaction.trusted(transaction.now);
    transaction.commit().await?;
    let until = time.saturating_sub(1).min(now);
    let window_of = |row: &CallRow| {
        namespace.capability_of(row).map_or(0, |own| own.compiled.policy.window).max(row.window)
    };

    let (mut deleted, mut page) = (0, Some(Page::default().size(ROUND)));
    while let Some(round) = page {
        let due = list(namespace, &[Index::Ended], (round, until), |row: CallRow, _| Some(row)).await?;
        page = due.next_page();
        expire(namespace, due.iter().filter(|row| row.state.is_held()).cloned().collect()).await?;
        change_each(namespace, &due, |transaction, mut row| {
            // No process has ended a held call whose tool is gone. Its deadline is its end.
            let end = row.deadline().filter(|_| row.state.is_held()).unwrap_or(row.since);
            if row.state_at(now).has_ended() && end <= until && end.saturating_add(window_of(&row)) <= now {
                transaction.delete_call(row);
                deleted += 1;
                return None;
            }
            row.drop_needless_result(now);
            Some(row)
        })
        .await?;
    }
    change_all(namespace, Index::Results, now, |_, mut row: CallRow| {
        row.drop_needless_result(now);
        Some(row)
    })
    .await?;
    change_all(namespace, Index::GrantEnds, until, |transaction, grant: Grant| {
        (nanos_of(grant.end()) <= until).then(|| transaction.delete(grant));
        None
    })
    .await?;
    delete_loose_events(namespace, until).await.map(|()| deleted)
}

/// Calls `change` under its lock with each row that `index` lists up to the time `until`, and saves what it returns.
async fn change_all<R: Indexed>(
    namespace: &Namespace<'_>,
    index: Index<'_>,
    until: i64,
    mut change: impl FnMut(&mut Transaction<'_>, R) -> Option<R> + Send,
) -> Result<(), HandlerError> {
    let (indexes, mut page) = ([index], Some(Page::default().size(ROUND)));
    while let Some(round) = page {
        let due = list(namespace, &indexes, (round, until), |row: R, _| Some(row)).await?;
        page = due.next_page();
        change_each(namespace, &due, &mut change).await?;
    }
    Ok(())
}

async fn change_each<R: Indexed>(
    namespace: &Namespace<'_>,
    seen: &[R],
    mut change: impl FnMut(&mut Transaction<'_>, R) -> Option<R> + Send,
) -> Result<(), HandlerError> {
    let mut ids: Vec<_> = seen.iter().map(|row| (namespace.lock_of(row.requester()), row.id())).collect();
    ids.sort();
    for alike in ids.chunk_by(|a, b| a.0 == b.0) {
        let locks = [Arc::clone(&alike[0].0)];
        let mut transaction = Transaction::begin(namespace, &locks).await?;
        for (_, id) in alike {
            if let Some(row) = transaction.load(id).await?.and_then(|row| change(&mut transaction, row)) {
                transaction.save(row).await?;
            }
        }
        transaction.commit().await?;
    }
    Ok(())
}

async fn delete_loose_events(namespace: &Namespace<'_>, until: i64) -> Result<(), HandlerError> {
    // No one else changes these rows, so any lock will do.
    let (locks, loose) = ([Arc::clone(&namespace.owner)], namespace.series(Index::LooseEvents));
    loop {
        let mut transaction = Transaction::begin(namespace, &locks).await?;
        let (mut scan, mut count) = (transaction.scan(Index::LooseEvents, Position::FIRST), 0);
        while count < ROUND
            && let Some(row) = transaction.next(&mut scan).await?.filter(|row| row.position.at <= until)
        {
            let events = namespace.series(Index::Events(content_of::<Option<String>>(&row)?.as_deref()));
            [&events, &loose]
                .into_iter()
                .for_each(|series| transaction.lists.transaction.delete(series, row.position));
            count += 1;
        }
        transaction.commit().await?;
        if count < ROUND {
            return Ok(());
        }
    }
}
