//! A call as the inbox shows it.

use std::ops::Deref;
use std::time::SystemTime;

use aicf_runtime::__private::storage::time_of;
use aicf_runtime::PendingCall;

use crate::rows::{CallRow, CallState, Requester};

/// A call in the journal. It dereferences to a [`PendingCall`], which has its id, tool, arguments and deadline, and
/// its needs with their reasons, facts and votes.
#[derive(Clone, Debug)]
pub struct StoredCall {
    call: PendingCall,
    requester: Requester,
    state: CallState,
    made: SystemTime,
    times_held: u32,
}

impl StoredCall {
    pub(super) fn of(row: CallRow, now: i64) -> Option<Self> {
        let (state, made) = (row.state_at(now), time_of(row.made.at));
        Some(Self { call: row.call?, requester: row.requester, state, made, times_held: row.times_held })
    }

    /// An id that stands for the call as it is shown now. Give this to [`Inbox::approve`](crate::Inbox::approve), and
    /// the review is refused if the call has come to wait on other facts since. The plain id skips that check.
    pub fn review_id(&self) -> String {
        format!("{}~{}", self.call.id(), self.times_held)
    }

    /// Who made it.
    pub fn requester(&self) -> &Requester {
        &self.requester
    }

    /// Where it stands.
    pub fn state(&self) -> CallState {
        self.state
    }

    /// When it was made.
    pub fn made(&self) -> SystemTime {
        self.made
    }

    /// The call alone.
    pub fn into_pending(self) -> PendingCall {
        self.call
    }
}

impl Deref for StoredCall {
    type Target = PendingCall;

    fn deref(&self) -> &PendingCall {
        &self.call
    }
}

/// The call's id, and how many times it had been held if `id` is a review id.
pub(super) fn split_review_id(id: &str) -> (&str, Option<u32>) {
    id.rsplit_once('~').and_then(|(id, times)| Some((id, Some(times.parse().ok()?)))).unwrap_or((id, None))
}
