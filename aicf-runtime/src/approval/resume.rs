//! Taking up a pending call again.

use std::marker::PhantomData;

use super::{Grant, PendingCall};

use crate::dispatch::{Job, Outcome, Route, trace};
use crate::policy::{Context, ReasonCode};

/// An approved call, ready to be dispatched. [`Registry::resume`](crate::Registry::resume) makes one.
#[must_use = "nothing happens until it is dispatched"]
pub struct Resumption<'a, B> {
    pub(crate) pending: PendingCall,
    pub(crate) grant: Grant<'a>,
    pub(crate) context: Context,
    pub(crate) bundle: PhantomData<fn() -> B>,
}

impl<'a, B> Resumption<'a, B> {
    /// Validates the arguments again, checks the approval, fetches fresh facts and decides again. If
    /// that allows the call, it claims the approval and runs the handler on `host`.
    pub async fn dispatch<H: Sync>(self, host: &'a H) -> Outcome
    where
        B: Route<H>,
    {
        let Self { pending, mut grant, context, .. } = self;
        let catalog = B::catalog();
        let Some(position) = catalog.position(pending.capability_id()) else {
            return trace::finished(None, pending.denial(ReasonCode::CapabilityNotFound));
        };
        let capability = &catalog.capabilities()[position];
        if capability.version != pending.capability_version() {
            return trace::finished(Some(capability), pending.denial(ReasonCode::ApprovalMismatch));
        }
        let checked = pending.parsed_arguments().and_then(|arguments| {
            catalog.check_arguments(capability, &arguments.document)?;
            Ok(arguments)
        });
        let envelope = pending.resumed_envelope();
        let arguments = match checked {
            Ok(arguments) => arguments,
            Err(refusal) => return Outcome::refused_before_gate(envelope, Some(capability), refusal),
        };
        grant.deadline = grant.deadline.into_iter().chain(pending.0.deadline).min();
        let (options, call) = (pending.options(), pending.0.call);
        let job = Job {
            catalog,
            capability,
            arguments,
            context,
            options,
            caller: call.caller,
            envelope,
            idempotency_key: call.idempotency_key,
            grant: Some(grant),
        };
        job.dispatch(host, B::route(position)).await
    }
}
