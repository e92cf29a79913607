//! Which ledger a call gets from a store.

use std::time::SystemTime;

use super::Store;
use super::plan::Plan;
use super::reservation::Reservation;
use super::whole_lists::WholeLists;
use crate::gate::{Books, Clock, Job, Ledger};

impl<S: Store> Books for S {
    fn ledger<'a>(
        &'a self,
        namespace: &'a str,
        clock: &'a dyn Clock,
        job: &'a Job<'_>,
    ) -> Option<Box<dyn Ledger + 'a>> {
        let policy = Some(&job.capability()?.compiled.policy).filter(|policy| !policy.lists.is_empty())?;
        let plan = Plan::new(&job.gate.tables, policy, namespace, &job.context);
        Some(match self.storage() {
            Some(storage) => Box::new(Reservation::new(storage, clock, job, plan)),
            None => {
                Box::new(WholeLists { store: self, clock, job, plan, decided_at: SystemTime::UNIX_EPOCH })
            }
        })
    }
}
