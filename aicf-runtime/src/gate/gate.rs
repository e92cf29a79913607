//! What all the calls of one bundle share.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use aicf_core::tables::Tables;

use crate::outcome::{Event, Observer};

/// A bundle's compiled manifests (`tables`), and the observer that gets an audit event for each call.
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
            // A panic in the observer is ignored: the call has already ended, and must still be answered.
            let _ = catch_unwind(AssertUnwindSafe(|| observer.observe(&event)));
        }
    }
}
