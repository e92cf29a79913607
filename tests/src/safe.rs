//! A host of the bundle `safe`, which counts its handlers' runs.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicUsize};
use std::time::SystemTime;

use aicf_runtime::{
    Allowed, AutonomyTier, Capability, Clock, Context, FactSource, Handler, HandlerError, History,
    MemoryStore, Proposed, Store,
};
use tools::safe::door::open;

/// The generated code.
pub mod tools {
    aicf_runtime::include_aicf!("bundles/safe");
}

/// The host.
#[derive(Default)]
pub struct Safe {
    /// While it is on, opening needs a guard's approval too.
    pub alarm: AtomicBool,
    /// A fact that the reviewers of an opening are shown.
    pub gold: AtomicI64,
    /// Its history and its spent ids.
    pub store: MemoryStore,
    runs: AtomicUsize,
}

/// A caller who may do everything but review as a guard.
pub fn owner() -> Context {
    Context::new(AutonomyTier::A1).user("u1").tenant("t1").conversation("c1").permissions(["safe"])
}

impl Safe {
    /// How often a handler has run.
    pub fn runs(&self) -> usize {
        self.runs.load(SeqCst)
    }
}

impl<C: Capability<Output: Default>> Handler<C> for Safe {
    async fn handle(&self, _: Allowed<C>) -> Result<C::Output, HandlerError> {
        self.runs.fetch_add(1, SeqCst);
        Ok(C::Output::default())
    }
}

impl FactSource<open::Capability> for Safe {
    async fn facts(&self, _: &Proposed<open::Capability>) -> Result<open::Facts, HandlerError> {
        Ok(open::Facts { alarm: self.alarm.load(SeqCst).into(), gold: Some(self.gold.load(SeqCst)) })
    }
}

impl Clock for Safe {
    fn now(&self) -> SystemTime {
        SystemTime::now()
    }
}

impl History<tools::Bundle> for Safe {
    const NAMESPACE: &'static str = "safe";

    fn store(&self) -> &impl Store {
        &self.store
    }
}
