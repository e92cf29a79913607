//! Reading and writing the journal's rows, in the same transaction as history.

use std::collections::BTreeSet;
use std::sync::Arc;

use aicf_runtime::__private::engine::{Ending, Job};
use aicf_runtime::__private::storage::{
    Content, Direction, Lists, Position, Row, Scan, Series, digest, spend_in,
};
use aicf_runtime::{Event, HandlerError, ReasonCode};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{CallRow, CallState, Fingerprint, Index, Indexed, Namespace, StoredResult, position_at};

const FORMAT_VERSION: u32 = 1;

/// What the store holds at one position.
#[derive(Serialize, Deserialize)]
struct Versioned<T>(u32, T);

impl<T: Serialize + Send + Sync + 'static> Content for Versioned<T> {
    fn to_json(&self) -> String {
        // Nothing that the journal stores can fail to serialize: every map has strings for keys.
        serde_json::to_string(self).unwrap_or_default()
    }
}

pub fn content_of<T>(row: &Row) -> Result<T, HandlerError>
where
    T: Clone + Serialize + DeserializeOwned + Send + Sync + 'static,
{
    if let Some(kept) = row.kept::<Versioned<T>>() {
        return Ok(kept.1.clone());
    }
    match serde_json::from_str(&row.content.to_json())? {
        Versioned(FORMAT_VERSION, content) => Ok(content),
        Versioned(version, _) => {
            Err(format!("the journal has a row of version {version}; upgrade aicf-journal").into())
        }
    }
}

pub struct Transaction<'t> {
    pub namespace: &'t Namespace<'t>,
    pub lists: Lists<'t>,
    /// When the locks were taken.
    pub now: i64,
    /// The events that the observer gets once they are committed.
    to_report: Vec<Event>,
}

impl<'t> Transaction<'t> {
    /// With no `locks`, the transaction must only read.
    pub async fn begin(namespace: &'t Namespace<'t>, locks: &'t [Arc<str>]) -> Result<Self, HandlerError> {
        let lists = Lists::begin(namespace.storage, locks).await?;
        Ok(Self { namespace, lists, now: namespace.now()?, to_report: Vec::new() })
    }

    pub async fn commit(self) -> Result<(), HandlerError> {
        self.lists.commit().await?;
        self.to_report.into_iter().for_each(|event| self.namespace.gate.report(|| event));
        Ok(())
    }

    fn series_of<T: Indexed>(&self, id: &str) -> Series {
        Series::new(Arc::clone(&self.namespace.owner), format!("{}/{}", T::KIND, digest(id)))
    }

    pub async fn load<T: Indexed>(&mut self, id: &str) -> Result<Option<T>, HandlerError> {
        let series = self.series_of::<T>(id);
        self.lists.transaction.get(&series, Position::default()).await?.as_ref().map(content_of).transpose()
    }

    /// Stores a row whose id is new.
    pub fn insert<T: Indexed>(&mut self, row: T) {
        self.replace(None, Some(row));
    }

    pub async fn save<T: Indexed>(&mut self, row: T) -> Result<(), HandlerError> {
        let old = self.load(row.id()).await?;
        self.replace(old, Some(row));
        Ok(())
    }

    /// Deletes `row`, which must be as it was loaded.
    pub fn delete<T: Indexed>(&mut self, row: T) {
        self.replace(Some(row), None);
    }

    pub fn delete_call(&mut self, row: CallRow) {
        let events = self.namespace.series(Index::Events(row.requester.tenant_id.as_deref()));
        row.events.iter().for_each(|position| self.lists.transaction.delete(&events, *position));
        self.delete(row);
    }

    fn replace<T: Indexed>(&mut self, old: Option<T>, new: Option<T>) {
        let Some(id) = old.as_ref().or(new.as_ref()).map(|row| row.id().to_owned()) else { return };
        let [before, after] = [&old, &new].map(|row| {
            let places = row.iter().flat_map(T::places);
            places.map(|(index, position)| (self.namespace.series(index), position)).collect::<BTreeSet<_>>()
        });
        let own = self.series_of::<T>(&id);
        for (series, position) in before.difference(&after) {
            self.lists.transaction.delete(series, *position);
        }
        for (series, position) in after.difference(&before) {
            self.put(series, *position, id.clone());
        }
        match new {
            Some(row) => self.put(&own, Position::default(), row),
            None => self.lists.transaction.delete(&own, Position::default()),
        }
    }

    fn put(&mut self, series: &Series, position: Position, content: impl Serialize + Send + Sync + 'static) {
        self.lists.transaction.put(series, Row::new(position, Versioned(FORMAT_VERSION, content)));
    }

    pub fn scan(&self, index: Index<'_>, from: Position) -> Scan {
        Scan::new(&self.namespace.series(index), from, Direction::Forward)
    }

    pub fn scan_back(&self, index: Index<'_>) -> Scan {
        Scan::new(&self.namespace.series(index), Position::LAST, Direction::Backward)
    }

    pub async fn next(&mut self, scan: &mut Scan) -> Result<Option<Row>, HandlerError> {
        scan.next(&mut self.lists.transaction).await
    }

    /// The next call or grant that `scan` lists at or before the time `until`, with its position in the index.
    pub async fn next_listed<T: Indexed>(
        &mut self,
        scan: &mut Scan,
        until: i64,
    ) -> Result<Option<(Position, T)>, HandlerError> {
        while let Some(listed) = self.next(scan).await?.filter(|listed| listed.position.at <= until) {
            // Without a lock, another process can delete the row between these two reads.
            if let Some(row) = self.load(&content_of::<String>(&listed)?).await? {
                return Ok(Some((listed.position, row)));
            }
        }
        Ok(None)
    }

    /// Makes `row` the newest call with the key of `fingerprint`.
    pub async fn add_fingerprint(
        &mut self,
        row: &mut CallRow,
        fingerprint: Fingerprint,
    ) -> Result<(), HandlerError> {
        let own_rank =
            row.fingerprints.iter().find(|(own, _)| own.key == fingerprint.key).map(|(_, rank)| *rank);
        let mut newest_first = self.scan_back(Index::Key(&fingerprint.key));
        let next_rank = self.next(&mut newest_first).await?.map_or(0, |newest| newest.position.at + 1);
        row.fingerprints.push((fingerprint, own_rank.unwrap_or(next_rank)));
        Ok(())
    }

    /// Spends the id of a call that comes into the inbox, and says whether it was unspent. From then on only its row
    /// can let it run, so no copy that a host has kept can be resumed or adopted.
    pub async fn spend(&mut self, id: &str) -> Result<bool, HandlerError> {
        spend_in(&mut self.lists.transaction, id).await
    }

    /// Stores an event of `row`. Save the row afterwards.
    pub fn add_event(&mut self, row: &mut CallRow, mut event: Event) {
        event.pending_id = Some(row.id.clone());
        row.events.push(self.put_event(&event));
    }

    /// Like `add_event`, for the end of a call that no dispatch is going to report.
    pub fn add_last_event(&mut self, row: &mut CallRow, event: Event) {
        self.add_event(row, event.clone());
        self.to_report.push(event);
    }

    pub fn add_loose_event(&mut self, event: &Event) {
        let position = self.put_event(event);
        self.put(&self.namespace.series(Index::LooseEvents), position, event.tenant_id.clone());
    }

    fn put_event(&mut self, event: &Event) -> Position {
        let (position, events) =
            (position_at(self.now), self.namespace.series(Index::Events(event.tenant_id.as_deref())));
        // As text it takes a fraction of the memory, should the store keep it there.
        self.lists
            .transaction
            .put(&events, Row::new(position, json!(Versioned(FORMAT_VERSION, event)).to_string()));
        position
    }

    /// Ends a held call with `denial`, and saves it. The observer gets its event.
    pub async fn end_held(
        &mut self,
        mut row: CallRow,
        state: CallState,
        job: &Job<'_>,
        denial: &Ending,
    ) -> Result<(), HandlerError> {
        let at = row
            .deadline()
            .filter(|_| state == CallState::Expired)
            .map_or(self.now, |deadline| deadline.min(self.now));
        row.enter(state, at);
        row.result = StoredResult::of(job, denial);
        self.add_last_event(&mut row, denial.event(job));
        self.save(row).await
    }

    /// Ends a held call as expired or as replaced.
    pub async fn withdraw(&mut self, row: CallRow, state: CallState) -> Result<(), HandlerError> {
        let job = self.namespace.job_of(row.call.as_ref().ok_or("a held call has lost its arguments")?);
        let reason =
            if state == CallState::Expired { ReasonCode::ApprovalExpired } else { ReasonCode::Replaced };
        self.end_held(row, state, &job, &Ending::denied_for(&job, reason, None)).await
    }

    /// Whether the row's deadline has passed and this process is one to store that.
    pub fn is_to_expire(&self, row: &CallRow) -> bool {
        row.state.is_held()
            && row.state_at(self.now) == CallState::Expired
            && self.namespace.capability_of(row).is_some()
    }
}
