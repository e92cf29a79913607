//! What all the calls of one bundle share.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use aicf_core::tables::Tables;

use crate::outcome::{Event, Observer};

/// A bundle's compiled manifests (`tables`), and the observer that gets an audit event for each call.
pub struct Gate {
    pub tables: Arc<Tables>,
    pub(crate) observer: OnceLock<Box<dyn Observer>>,
    /// Whether each capability is switched off.
    switches: Box<[AtomicBool]>,
    switching: Mutex<()>,
}

impl Gate {
    pub(crate) fn new(tables: Arc<Tables>) -> Self {
        let switches = tables.capabilities.iter().map(|_| false.into()).collect();
        Self { tables, observer: OnceLock::new(), switches, switching: Mutex::new(()) }
    }

    #[inline]
    pub(crate) fn is_switched_off(&self, position: usize) -> bool {
        self.switches[position].load(Ordering::Acquire)
    }

    /// Switches off the capabilities at `positions`, and all others on.
    pub(crate) fn switch_off(&self, positions: &[usize]) {
        let _one_at_a_time = self.switching.lock();
        for (position, switch) in self.switches.iter().enumerate() {
            switch.store(positions.contains(&position), Ordering::Release);
        }
    }

    /// Gives the observer an event. With no observer, the event is not even made.
    #[inline]
    pub fn report(&self, event: impl FnOnce() -> Event) {
        if let Some(observer) = self.observer.get() {
            let event = event();
            // A panic in the observer is ignored: the call has already ended, and must still be answered.
            let _ = catch_unwind(AssertUnwindSafe(|| observer.observe(&event)));
        }
    }
}
