//! Storing how a dispatch ended, now or as soon as the store is back.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use aicf_runtime::__private::engine::catching_panics;
use aicf_runtime::{Event, HandlerError};

use crate::rows::{CallRow, CallState, Namespace, StoredResult, Transaction};

/// What a dispatch has to add to the row that it wrote.
pub(super) struct Conclusion {
    /// The owner of its namespace's rows.
    pub owner: Arc<str>,
    pub locks: Vec<Arc<str>>,
    pub id: String,
    pub attempt: u64,
    /// It is `None` if the handler never started, and the row may or may not have been committed.
    pub run: Option<Run>,
}

pub(super) struct Run {
    pub state: CallState,
    pub had_no_effect: bool,
    pub keeps_entries: bool,
    pub result: Option<StoredResult>,
    pub event: Event,
}

/// The conclusions that no transaction has committed yet, since the store failed or a future was dropped.
#[derive(Default)]
pub struct Owed(Mutex<Vec<Conclusion>>);

impl Owed {
    fn list(&self) -> MutexGuard<'_, Vec<Conclusion>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Stores what is owed to `namespace`, until the store fails.
    pub async fn make_up(&self, namespace: &Namespace<'_>) {
        while namespace.storage.upkeep().is_healthy() {
            let next = self.list().extract_if(.., |owed| owed.owner == namespace.owner).next();
            if next.is_none() || !(Debt { owed: self, conclusion: next }).pay(namespace).await {
                return;
            }
        }
    }
}

/// Holds a call's end until it is stored. If this is dropped first, the end is queued in `owed`, and a later call
/// stores it.
pub(super) struct Debt<'a> {
    pub owed: &'a Owed,
    pub conclusion: Option<Conclusion>,
}

impl Debt<'_> {
    /// Stores the conclusion, and says whether that worked.
    pub async fn pay(&mut self, namespace: &Namespace<'_>) -> bool {
        let Some(conclusion) = &self.conclusion else { return true };
        let stored = catching_panics(store(namespace, conclusion)).await;
        self.conclusion.take_if(|_| stored.is_ok());
        namespace.storage.upkeep().report("storing the end of a call", stored);
        self.conclusion.is_none()
    }
}

impl Drop for Debt<'_> {
    fn drop(&mut self) {
        if let Some(conclusion) = self.conclusion.take() {
            self.owed.list().push(conclusion);
        }
    }
}

async fn store(namespace: &Namespace<'_>, conclusion: &Conclusion) -> Result<(), HandlerError> {
    let mut transaction = Transaction::begin(namespace, &conclusion.locks).await?;
    let row = transaction.load::<CallRow>(&conclusion.id).await?;
    if let Some(row) = row.filter(|row| row.attempt == Some(conclusion.attempt)) {
        match &conclusion.run {
            Some(run) => store_run(&mut transaction, row, run).await?,
            None => undo(&mut transaction, row).await?,
        }
    }
    transaction.commit().await
}

/// The handler knows best, so this also overrules an operator who has settled the call meanwhile.
async fn store_run(
    transaction: &mut Transaction<'_>,
    mut row: CallRow,
    run: &Run,
) -> Result<(), HandlerError> {
    row.attempt = None;
    // A panic leaves the outcome unknown, so it must not overwrite an operator's settlement.
    if run.state != CallState::Unknown || !row.state.has_ended() {
        row.entries.count_own(&mut transaction.lists, run.keeps_entries).await?;
        row.enter(run.state, transaction.now);
        (row.had_no_effect, row.result) = (run.had_no_effect, run.result.clone());
        row.drop_needless_result(transaction.now);
    }
    transaction.add_event(&mut row, run.event.clone());
    transaction.save(row).await
}

/// An approved call goes back to the workers. Any other call leaves nothing, since its caller was told that it was
/// denied, or was told nothing.
async fn undo(transaction: &mut Transaction<'_>, mut row: CallRow) -> Result<(), HandlerError> {
    match row.state {
        CallState::Waiting => transaction.delete_call(row),
        CallState::Running => {
            row.entries.count_own(&mut transaction.lists, false).await?;
            if row.times_held == 0 {
                transaction.delete_call(row);
            } else {
                row.attempt = None;
                row.enter(CallState::Approved, transaction.now);
                transaction.save(row).await?;
            }
        }
        _ => {}
    }
    Ok(())
}
