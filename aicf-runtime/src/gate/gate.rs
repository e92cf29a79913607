//! What all the calls of one bundle share.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use aicf_core::tables::Tables;

use crate::outcome::{Event, Observer};

/// A bundle's tables, and whoever observes its calls.
pub struct Gate {
    pub(crate) tables: Arc<Tables>,
    pub(crate) observer: OnceLock<Box<dyn Observer>>,
}

impl Gate {
    pub(crate) fn new(tables: Arc<Tables>) -> Self {
        Self { tables, observer: OnceLock::new() }
    }

    /// Gives the observer an event. With no observer, the event is not even made.
    #[inline]
    pub(super) fn report(&self, event: impl FnOnce() -> Event) {
        if let Some(observer) = self.observer.get() {
            let event = event();
            // The call has happened whatever its observer does, and must still get its answer.
            let _ = catch_unwind(AssertUnwindSafe(|| observer.observe(&event)));
        }
    }
}
