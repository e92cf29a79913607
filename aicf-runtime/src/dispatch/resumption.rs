//! Running a pending call once it has been approved.

use std::marker::PhantomData;

use super::{Route, pass_to};
use crate::debug_fields::debug_fields;
use crate::gate::{Job, PresentedApproval};
use crate::outcome::Outcome;

/// An approved call, ready to be dispatched. [`Registry::resume`](crate::Registry::resume) makes one.
#[must_use = "nothing happens until it is dispatched"]
pub struct Resumption<'a, B> {
    job: Box<Job<'static>>,
    presented: PresentedApproval<'a>,
    bundle: PhantomData<fn() -> B>,
}

impl<'a, B> Resumption<'a, B> {
    pub(crate) fn new(job: Box<Job<'static>>, presented: PresentedApproval<'a>) -> Self {
        Self { job, presented, bundle: PhantomData }
    }

    /// Validates the arguments again, checks the approval, fetches fresh facts and decides again. If
    /// that allows the call, it claims the call's id and runs the handler on `host`.
    pub async fn dispatch<H: Sync>(self, host: &'a H) -> Outcome
    where
        B: Route<H>,
    {
        pass_to::<B, H>(self.job, Some(self.presented), host).await
    }
}

debug_fields!([B] Resumption<'_, B>, |resumption| { tool_name: resumption.job.envelope.tool_name });
