//! One call in the journal.

use aicf_runtime::__private::storage::{Position, nanos_of};
use aicf_runtime::PendingCall;
use serde::{Deserialize, Serialize};

use super::{Entries, Fingerprint, Index, Indexed, Requester, StoredResult, position_at};

/// Where a call stands.
///
/// ```text
/// waiting ─▶ approved ─▶ running ─▶ completed | failed
///    │          │           └─▶ unknown ─▶ completed | failed
///    └──────────┴─▶ rejected | expired | replaced | denied
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CallState {
    /// It needs more approvals.
    Waiting,
    /// It has its approvals, and has not started.
    Approved,
    /// Its handler has started.
    Running,
    /// Its handler panicked or outlasted its lease, so it may have run.
    Unknown,
    /// Its handler succeeded, or an operator has found that it ran.
    Completed,
    /// Its handler failed, or an operator has found that it did not run.
    Failed,
    /// A reviewer or its requester said no.
    Rejected,
    /// It did not start before its deadline.
    Expired,
    /// An amendment, or a new call with its key, took its place.
    Replaced,
    /// It was approved, and then the policy denied it.
    Denied,
}

impl CallState {
    pub(crate) fn is_held(self) -> bool {
        matches!(self, Self::Waiting | Self::Approved)
    }

    pub(crate) fn has_ended(self) -> bool {
        !self.is_held() && !matches!(self, Self::Running | Self::Unknown)
    }
}

/// Times are nanoseconds since 1970.
#[derive(Clone, Serialize, Deserialize)]
pub struct CallRow {
    pub id: String,
    pub capability_id: String,
    pub capability_version: String,
    pub requester: Requester,
    pub made: Position,
    pub state: CallState,
    /// When it came into its state.
    pub since: i64,
    /// For an approved call, until when a worker has it. For a running one, the end of its lease.
    pub until: Option<i64>,
    /// The call with its arguments and votes. It becomes `None` when a call that never waited for approval ends.
    pub call: Option<PendingCall>,
    /// How many times it has come to wait.
    pub times_held: u32,
    /// One for each set of arguments that it has had, the present one last. With each comes the call's rank among
    /// those of that key. Ranks are used in place of times, since two machines' clocks can disagree on which is newer.
    pub fingerprints: Vec<(Fingerprint, i64)>,
    pub window: i64,
    /// The id of the failed call that this one retries.
    pub retries: Option<String>,
    /// The key that its handler got, for a retry to get too.
    pub idempotency_key: Option<String>,
    /// The grants to make when it starts: the condition of each need, and the reviewer who asked for it.
    pub to_remember: Vec<(String, String)>,
    /// The mark of the dispatch that wrote the row, until that dispatch has stored how it ended.
    pub attempt: Option<u64>,
    pub entries: Entries,
    pub had_no_effect: bool,
    pub rejection: Option<Rejection>,
    pub result: Option<StoredResult>,
    /// The last state that the model has been told.
    pub told: Option<CallState>,
    /// Where its events are in `Index::Events`.
    pub events: Vec<Position>,
}

/// A rejection by someone other than the requester.
#[derive(Clone, Serialize, Deserialize)]
pub struct Rejection {
    pub note: Option<String>,
}

impl CallRow {
    /// A row for `call`, which is to be held or started next.
    pub fn new(call: PendingCall, window: i64, now: i64) -> Self {
        Self {
            id: call.id().to_owned(),
            capability_id: call.capability_id().to_owned(),
            capability_version: call.capability_version().to_owned(),
            requester: Requester::of_call(&call),
            made: position_at(now),
            state: CallState::Waiting,
            since: now,
            until: None,
            call: Some(call),
            times_held: 0,
            fingerprints: Vec::new(),
            window,
            retries: None,
            idempotency_key: None,
            to_remember: Vec::new(),
            attempt: None,
            entries: Entries::default(),
            had_no_effect: false,
            rejection: None,
            result: None,
            told: None,
            events: Vec::new(),
        }
    }

    pub fn enter(&mut self, state: CallState, at: i64) {
        (self.state, self.since, self.until) = (state, at, None);
        if state.has_ended() && self.times_held == 0 {
            self.call = None;
        }
    }

    /// Stores `call` with its votes. It is approved if they are enough, and waits otherwise.
    pub fn set_votes(&mut self, call: PendingCall, now: i64) {
        self.enter(if call.approval().is_some() { CallState::Approved } else { CallState::Waiting }, now);
        self.call = Some(call);
    }

    pub fn deadline(&self) -> Option<i64> {
        self.call.as_ref()?.deadline().map(nanos_of)
    }

    /// The state once deadlines and leases are counted. No timer changes a row, so `state` can be behind.
    pub fn state_at(&self, now: i64) -> CallState {
        let has_passed = |time: Option<i64>| time.is_some_and(|time| time <= now);
        match self.state {
            state if state.is_held() && has_passed(self.deadline()) => CallState::Expired,
            CallState::Running if has_passed(self.until) => CallState::Unknown,
            state => state,
        }
    }

    pub fn is_past(&self, window: i64, now: i64) -> bool {
        self.state.has_ended() && self.since.saturating_add(window) <= now
    }

    /// Whether a later call could repeat this one.
    fn can_be_repeated(&self) -> bool {
        let is_keyed = self.fingerprints.iter().any(|(fingerprint, _)| fingerprint.is_keyed);
        let is_remembered = is_keyed && self.window > 0;
        match self.state {
            CallState::Waiting | CallState::Approved => true,
            CallState::Running | CallState::Unknown => is_keyed,
            CallState::Completed => is_remembered,
            CallState::Failed => is_remembered && !self.had_no_effect,
            CallState::Rejected => is_remembered && self.rejection.is_some(),
            CallState::Expired | CallState::Replaced | CallState::Denied => false,
        }
    }

    /// Whether the model that heard "this call waits" has yet to hear how it ended.
    fn is_untold(&self) -> bool {
        let has_heard_the_end = self.state.has_ended() && self.told == Some(self.state);
        self.times_held > 0 && !has_heard_the_end && !self.requester.is_anonymous()
    }

    /// Lets go of the result, unless news or a repeat can still need it.
    pub fn drop_needless_result(&mut self, now: i64) {
        if !self.is_untold() && (!self.can_be_repeated() || self.is_past(self.window, now)) {
            self.result = None;
        }
    }
}

impl Indexed for CallRow {
    const KIND: &'static str = "call";

    fn id(&self) -> &str {
        &self.id
    }

    fn requester(&self) -> &Requester {
        &self.requester
    }

    fn places(&self) -> Vec<(Index<'_>, Position)> {
        let mut places = match (self.state, self.until) {
            (CallState::Waiting, _) => {
                vec![(Index::Waiting(self.requester.tenant_id.as_deref()), self.made.at)]
            }
            (CallState::Approved, None) => vec![(Index::Approved, self.since)],
            (CallState::Approved, Some(until)) => vec![(Index::Taken, until)],
            (CallState::Running | CallState::Unknown, until) => {
                vec![(Index::Running, until.unwrap_or(self.since))]
            }
            _ => vec![(Index::Ended, self.since)],
        };
        if self.state.is_held() {
            places.extend(self.deadline().map(|deadline| (Index::Ended, deadline)));
        }
        if self.can_be_repeated() {
            places.extend(
                self.fingerprints.iter().map(|(fingerprint, rank)| (Index::Key(&fingerprint.key), *rank)),
            );
        }
        if self.is_untold() {
            places.push((Index::Untold(&self.requester), self.made.at));
        } else if self.result.is_some() {
            places.push((Index::Results, self.since.saturating_add(self.window)));
        }
        places.into_iter().map(|(index, at)| (index, Position { at, ..self.made })).collect()
    }
}
