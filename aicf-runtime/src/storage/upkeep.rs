//! The chores that one call leaves to a store's later calls.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::HandlerError;

/// Entries that must not count, since their call never started or had no effect.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Release {
    pub owner: Arc<str>,
    pub name: Arc<str>,
    /// The entries' time. Without it, the whole list is searched.
    pub at: Option<i64>,
    pub attempt: u64,
}

type Report = Box<dyn Fn(&HandlerError) + Send + Sync>;

pub struct Upkeep {
    releases: Mutex<Vec<Release>>,
    /// How much has been stored since the last sweep.
    growth: AtomicUsize,
    is_healthy: AtomicBool,
    report: Mutex<Option<Report>>,
}

impl Default for Upkeep {
    fn default() -> Self {
        Self {
            releases: Mutex::default(),
            // A sweep is due at once, so that even a short-lived process deletes expired entries.
            growth: Self::GROWTH_PER_SWEEP.into(),
            is_healthy: true.into(),
            report: Mutex::default(),
        }
    }
}

impl Upkeep {
    const GROWTH_PER_SWEEP: usize = 256;

    /// The releases that no transaction has committed yet.
    pub fn releases(&self) -> MutexGuard<'_, Vec<Release>> {
        self.releases.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn grow(&self, amount: usize) {
        self.growth.fetch_add(amount, Relaxed);
    }

    /// If it is time to delete expired entries, returns how many may go: twice as many as were added since the last
    /// time. Deleting then outpaces growth, without delaying one call for long.
    pub fn take_sweep(&self) -> Option<usize> {
        let due = self
            .growth
            .fetch_update(Relaxed, Relaxed, |growth| (growth >= Self::GROWTH_PER_SWEEP).then_some(0));
        due.ok().map(|growth| 2 * growth)
    }

    /// Whether the last transaction could begin. If not, chores would only make a call wait twice for its denial.
    pub fn is_healthy(&self) -> bool {
        self.is_healthy.load(Relaxed)
    }

    pub(super) fn set_healthy(&self, is_healthy: bool) {
        self.is_healthy.store(is_healthy, Relaxed);
    }

    pub fn on_error(&self, report: Report) {
        *self.report.lock().unwrap_or_else(PoisonError::into_inner) = Some(report);
    }

    /// Tells the host of a failure that no call's outcome shows.
    pub fn report<T>(&self, chore: &str, result: Result<T, HandlerError>) {
        if let Err(error) = result
            && let Some(report) = &*self.report.lock().unwrap_or_else(PoisonError::into_inner)
        {
            report(&HandlerError::new(format!("{chore} failed: {error}")));
        }
    }
}
