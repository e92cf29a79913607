//! The ordered lists through which rows are found.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use aicf_runtime::__private::engine::random_bits;
use aicf_runtime::__private::storage::{Position, digest};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Requester;

/// Each index lists ids in order of a time, which its comment names. A tenant of `None` stands for callers with none.
#[derive(Clone, Copy)]
pub enum Index<'i> {
    /// A tenant's waiting calls, by when they were made.
    Waiting(Option<&'i str>),
    /// Approved calls that no worker has taken, by when they were approved.
    Approved,
    /// Approved calls that a worker has taken, by when another worker may.
    Taken,
    /// Running and unknown calls, by when they count as unknown.
    Running,
    /// The calls that a new call with this key could repeat, in the order in which they were made.
    Key(&'i str),
    /// A conversation's held calls whose end the model has not been told, by when they were made.
    Untold(&'i Requester),
    /// Calls by their end, or by their deadline if they still wait.
    Ended,
    /// Calls whose result is kept only for repeats, by the end of their window.
    Results,
    /// A tenant's events, by their time. This one holds the events themselves.
    Events(Option<&'i str>),
    /// The tenants of the events that belong to no row, at the same positions as those events.
    LooseEvents,
    /// A tenant's grants, by when they were made.
    Grants(Option<&'i str>),
    /// The grants that cover the same calls, by their end.
    GrantKey(&'i str),
    /// All grants, by their end.
    GrantEnds,
}

impl Index<'_> {
    /// The name of its series, which is part of the stored format.
    pub fn name(self) -> String {
        match self {
            Self::Waiting(tenant) => format!("waiting/{}", digest_of(&tenant)),
            Self::Approved => "approved".to_owned(),
            Self::Taken => "taken".to_owned(),
            Self::Running => "running".to_owned(),
            Self::Key(key) => format!("key/{key}"),
            Self::Untold(Requester { user_id, tenant_id, conversation_id }) => {
                format!("untold/{}", digest_of(&(tenant_id, user_id, conversation_id)))
            }
            Self::Ended => "ended".to_owned(),
            Self::Results => "results".to_owned(),
            Self::Events(tenant) => format!("events/{}", digest_of(&tenant)),
            Self::LooseEvents => "loose-events".to_owned(),
            Self::Grants(tenant) => format!("grants/{}", digest_of(&tenant)),
            Self::GrantKey(key) => format!("grant-key/{key}"),
            Self::GrantEnds => "grant-ends".to_owned(),
        }
    }
}

/// A call or a grant. Saving one updates every index that lists it, so no index can fall out of step.
pub trait Indexed: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Starts the name of the series that holds the row itself.
    const KIND: &'static str;

    fn id(&self) -> &str;

    fn requester(&self) -> &Requester;

    /// The indexes that list it in its present state, and where.
    fn places(&self) -> Vec<(Index<'_>, Position)>;
}

pub(super) fn digest_of(parts: &impl Serialize) -> String {
    digest(&serde_json::json!(parts).to_string())
}

/// A position at the time `at` that no other row has. Those that one process makes for one instant are in order.
pub fn position_at(at: i64) -> Position {
    const RANDOM_BITS: u32 = 32;
    static COUNTER: AtomicU64 = AtomicU64::new(0);
    let count = COUNTER.fetch_add(1, Relaxed) % (1 << (63 - RANDOM_BITS));
    Position { at, seq: (count << RANDOM_BITS | random_bits() >> (64 - RANDOM_BITS)) as i64 }
}
