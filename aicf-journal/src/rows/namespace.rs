//! One bundle's part of a store.

use std::sync::Arc;

use aicf_runtime::__private::engine::{Gate, Job, stored_job};
use aicf_runtime::__private::storage::{Plan, Series, Storage, digest};
use aicf_runtime::{CapabilityInfo, Clock, HandlerError, PendingCall};

use super::index::digest_of;
use super::{CallRow, Index, Requester};

pub struct Namespace<'a> {
    pub storage: &'a dyn Storage,
    pub gate: &'a Gate,
    pub clock: &'a dyn Clock,
    /// The owner of all its rows.
    pub owner: Arc<str>,
    /// Whether this process has a handler for the capability at a position.
    pub serves: fn(usize) -> bool,
}

impl<'a> Namespace<'a> {
    pub fn new(storage: &'a dyn Storage, name: &str, gate: &'a Gate, clock: &'a dyn Clock) -> Self {
        Self { storage, gate, clock, owner: format!("journal/{}", digest(name)).into(), serves: |_| true }
    }

    pub fn now(&self) -> Result<i64, HandlerError> {
        Plan::time_on(self.clock)
    }

    pub fn series(&self, index: Index<'_>) -> Series {
        Series::new(Arc::clone(&self.owner), index.name())
    }

    /// The lock for changing any row of `requester`. Calls can repeat each other only within a tenant, or with no
    /// tenant within a user, so one lock for each of those is enough.
    pub fn lock_of(&self, requester: &Requester) -> Arc<str> {
        let user = requester.user_id.as_ref().filter(|_| requester.tenant_id.is_none());
        digest_of(&(&*self.owner, &requester.tenant_id, user)).into()
    }

    /// The row's capability, unless this process lacks the tool or has another version of it.
    pub fn capability_of(&self, row: &CallRow) -> Option<&'a CapabilityInfo> {
        let position =
            self.gate.tables.position(&row.capability_id).filter(|position| (self.serves)(*position))?;
        Some(&self.gate.tables.capabilities[position]).filter(|own| own.version == row.capability_version)
    }

    /// The job of a stored call that is not about to run, from which its events are made.
    pub fn job_of(&self, call: &PendingCall) -> Box<Job<'a>> {
        let mut job = stored_job(self.gate, call);
        job.clock = Some(self.clock);
        job
    }
}
