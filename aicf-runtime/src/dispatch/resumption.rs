//! An approved call on its way back through the gate.

use std::fmt;
use std::marker::PhantomData;

use super::Route;
use crate::gate::{Grant, Job, pass};
use crate::outcome::Outcome;

/// An approved call, ready to be dispatched. [`Registry::resume`](crate::Registry::resume) makes one.
#[must_use = "nothing happens until it is dispatched"]
pub struct Resumption<'a, B> {
    job: Box<Job<'static>>,
    grant: Grant<'a>,
    bundle: PhantomData<fn() -> B>,
}

impl<'a, B> Resumption<'a, B> {
    pub(crate) fn new(job: Box<Job<'static>>, grant: Grant<'a>) -> Self {
        Self { job, grant, bundle: PhantomData }
    }

    /// Validates the arguments again, checks the approval, fetches fresh facts and decides again. If
    /// that allows the call, it claims the call's id and runs the handler on `host`.
    pub async fn dispatch<H: Sync>(self, host: &'a H) -> Outcome
    where
        B: Route<H>,
    {
        let grant = Some(self.grant);
        pass(self.job, grant, &mut |position, arguments, context| {
            Some(B::route(position)?(host, arguments, context))
        })
        .await
    }
}

impl<B> fmt::Debug for Resumption<'_, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Resumption").field("tool_name", &self.job.envelope.tool_name).finish_non_exhaustive()
    }
}
