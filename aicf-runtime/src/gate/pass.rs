//! The gate: the steps that every call goes through, from its validated arguments to its outcome.

use std::sync::Arc;

use aicf_core::json::Json;

use super::audit::event_of;
use super::ending::Ending;
use super::finish::finish;
use super::judge::judge;
use super::ledger::{Ledger, Moment};
use super::panics::catching_panics;
use super::screen::screen;
use super::{HostParts, Job, Permit, PresentedApproval, trace};
use crate::__private::generated::Decoded;
use crate::context::Context;
use crate::expression::Inputs;
use crate::policy::DeclaredFacts;
use crate::{EventOutcome, HandlerError, Outcome, ReasonCode, Refusal};

/// Collects the host's handler, fact sources, clock and store for a call, given the capability's index, the
/// normalized arguments and the context. It returns `None` if the host has no handler for the capability.
pub type Bind<'b, 'a> = &'b (dyn Fn(usize, Json<'_>, &Context) -> Option<Decoded<HostParts<'a>>> + Sync);

/// Takes one call through the gate. Whatever happens, the observer gets one event.
pub async fn pass<'a>(
    mut job: Box<Job<'_>>,
    presented: Option<PresentedApproval<'a>>,
    bind: Bind<'_, 'a>,
) -> Outcome {
    job.settle_key();
    if let Some(presented) = &presented {
        job.adopt(&presented.approval);
    }
    let span = trace::span_of(job.capability());
    let watch = DropWatch(&job);
    let (Ok(ending) | Err(ending)) = trace::within(&span, take_steps(&job, presented, bind)).await;
    std::mem::forget(watch);
    trace::record_end(&span, || ending.conclude(job))
}

/// Returns `Err` if the call ended before its handler ran, so that the steps can use `?`.
async fn take_steps<'a>(
    job: &Job<'_>,
    presented: Option<PresentedApproval<'a>>,
    bind: Bind<'_, 'a>,
) -> Result<Ending, Ending> {
    let denied = |code| move |error| Ending::denied_for(job, code, Some(error));

    // 1. Screen the arguments, the approval and the caller, before any of the host's code runs.
    let (position, capability, arguments) = screen(job, presented.as_ref())?;
    let host = bind(position, arguments, &job.context)
        .ok_or_else(|| Ending::denied_for(job, ReasonCode::CapabilityNotFound, None))?
        .map_err(|mismatch| Ending::Refused(Refusal::of_mismatch(*mismatch, arguments)))?;
    let (approval, claim) = presented.map(|presented| (presented.approval, presented.claim)).unzip();
    let policy = &capability.compiled.policy;

    // 2. Look up the facts and the time.
    let mut facts = Vec::new();
    let mut typed_facts = Vec::new();
    for source in host.fact_sources {
        let (named, typed) = catching_panics(source).await.map_err(denied(ReasonCode::FactsUnavailable))?;
        facts.extend(named);
        typed_facts.push(typed);
    }
    let declared = DeclaredFacts::check(&job.gate.tables.schemas, &policy.facts, &facts, &job.context)
        .map_err(|invalid| denied(ReasonCode::FactsUnavailable)(HandlerError::new(*invalid)))?;
    let declared = declared.values();
    let mut inputs = Inputs::new(capability, arguments, &job.context, &declared);
    if let Some(clock) = host.clock {
        let now = catching_panics(async { Ok(clock.now()) }).await;
        inputs.now = Some(now.map_err(denied(ReasonCode::FactsUnavailable))?);
    }

    // 3. Decide, and 4. add the `records.before` entries to history. Both happen in one transaction of the
    // store, so that two concurrent calls cannot both take the last of a budget.
    let ledger = Ledger::new(policy, &job.context, host.store, host.clock);
    let judge = |inputs: &Inputs<'_>| judge(job, capability, &facts, inputs, approval.as_ref(), &ledger);
    let decision = if policy.lists.is_empty() {
        judge(&inputs)?.0
    } else {
        let reserved = Box::pin(ledger.transact(Moment::Before, &mut inputs, judge)).await;
        reserved.map_err(denied(ReasonCode::HistoryUnavailable))??
    };

    // 5. Claim the approval, so that no other copy of this call can run.
    if let Some(claim) = claim
        && let Err(error) = catching_panics(claim).await
    {
        ledger.release().await;
        return Err(denied(ReasonCode::ApprovalNotClaimed)(error));
    }

    // 6. Run the handler.
    let permit = Permit {
        context: job.context.clone(),
        decision: Arc::clone(&decision),
        approval,
        facts: typed_facts,
    };
    let handler = host.handler;
    let result = catching_panics(async move { handler(permit).await }).await;

    // 7. Check the output and add the `records.after` entries, or undo step 4 if a write had no effect.
    Ok(finish(job, capability, decision, result, &inputs, &ledger).await)
}

/// Reports a call whose future is dropped before its end.
struct DropWatch<'j, 'c>(&'j Job<'c>);

impl Drop for DropWatch<'_, '_> {
    fn drop(&mut self) {
        self.0.gate.report(|| event_of(self.0, EventOutcome::Dropped, None, None));
    }
}
