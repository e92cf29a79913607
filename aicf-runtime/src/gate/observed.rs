//! A bundle's tables together with whoever observes its calls.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;

use crate::outcome::{Event, Observer};
use crate::tables::Tables;

#[derive(Clone, Copy)]
pub struct Gate<'c> {
    pub tables: &'c Tables,
    pub observer: &'c OnceLock<Box<dyn Observer>>,
}

impl Gate<'_> {
    /// Makes the event only if it is wanted.
    #[inline]
    pub(super) fn report(self, event: impl FnOnce() -> Event) {
        if let Some(observer) = self.observer.get() {
            let event = event();
            // The call has happened whatever its observer does, and must still get its answer.
            let _ = catch_unwind(AssertUnwindSafe(|| observer.observe(&event)));
        }
    }
}
