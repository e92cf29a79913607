//! The gate: the steps that every call goes through, from its validated arguments to its outcome.

use std::sync::Arc;

use aicf_core::json::Json;

use super::audit::{event_of, note_facts};
use super::ending::Ending;
use super::finish::finish;
use super::judge::judge;
use super::ledger::{Known, Ledger};
use super::panics::catching_panics;
use super::screen::screen;
use super::{HostParts, Job, Permit, PresentedApproval, Services, trace};
use crate::context::Context;
use crate::expression::Inputs;
use crate::policy::DeclaredFacts;
use crate::typed::Decoded;
use crate::{EventOutcome, HandlerError, Outcome, ReasonCode, Refusal};

/// Collects the host's handler and fact sources for a call, given the capability's index, the normalized
/// arguments and the context. It returns `None` if the host has no handler for the capability.
pub type Bind<'b, 'a> = &'b (dyn Fn(usize, Json<'_>, &Context) -> Option<Decoded<HostParts<'a>>> + Sync);

/// Takes one call through the gate. Whatever happens, the observer gets one event.
pub async fn pass<'a>(
    mut job: Box<Job<'a>>,
    presented: Option<PresentedApproval<'a>>,
    services: Services<'a>,
    bind: Bind<'_, 'a>,
) -> Outcome {
    job.settle_key();
    job.clock = services.clock;
    if job.gate.observer.get().is_some() || services.books.is_some_and(|(_, books)| books.keeps_events()) {
        job.arrival = Some(job.now());
    }
    if let Some(presented) = &presented {
        job.adopt(&presented.approval);
    }
    let span = trace::span_of(&job);
    let watch = DropWatch(&job);
    let books = services.books.zip(services.clock);
    let mut ledger = books.and_then(|((namespace, books), clock)| books.ledger(namespace, clock, &job));
    let steps = take_steps(&job, presented, ledger.as_deref_mut(), bind);
    let (Ok(mut ending) | Err(mut ending)) = trace::within(&span, steps).await;
    if let Some(mut ledger) = ledger.take() {
        ledger.close(&mut ending).await;
    }
    drop(ledger);
    if let Some(keeping) =
        books.and_then(|((namespace, books), clock)| books.keep_event(namespace, clock, &job, &ending))
    {
        keeping.await;
    }
    std::mem::forget(watch);
    trace::record_end(&span, || ending.conclude(job))
}

/// Returns `Err` if the call ended before its handler ran, so that the steps can use `?`.
async fn take_steps<'a>(
    job: &Job<'_>,
    presented: Option<PresentedApproval<'a>>,
    mut ledger: Option<&mut (dyn Ledger + '_)>,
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
    if let Some(ledger) = ledger.as_mut().filter(|_| !host.fact_sources.is_empty()) {
        ledger.screen().await?;
    }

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
    note_facts(job, capability, &declared);
    let mut inputs = Inputs::new(capability, arguments, &job.context, &declared);
    if let Some(clock) = job.clock.filter(|_| policy.reads_now) {
        let now = catching_panics(async { Ok(clock.now()) }).await;
        inputs.now = Some(now.map_err(denied(ReasonCode::FactsUnavailable))?);
    }

    // 3. Decide, and 4. add the `records.before` entries to history, in one transaction.
    let judge =
        |inputs: &Inputs<'_>, grants: &[_]| judge(job, capability, &facts, inputs, approval.as_ref(), grants);
    let step = |known: &Known<'_>| {
        judge(&Inputs { now: Some(known.now), past: Some(known.past), ..inputs }, known.grants)
    };
    let verdict = match &mut ledger {
        Some(ledger) => Some(ledger.reserve(&step).await),
        None => None,
    };
    // If only shadow rules need the store, a call goes on without it.
    let is_shadow = || policy.lists.iter().all(|list| list.is_shadow);
    let verdict = verdict
        .filter(|verdict| !verdict.as_ref().is_err_and(|ending| ending.lacks_history() && is_shadow()));
    let verdict = verdict.or_else(|| judge(&inputs, &[]).map(|(verdict, _)| verdict));
    let decision = verdict.ok_or_else(|| Ending::denied_for(job, ReasonCode::HistoryUnavailable, None))??;

    // 5. Claim the approval, so that no other copy of this call can run.
    let claimed = match claim {
        Some(claim) => catching_panics(claim).await.map_err(denied(ReasonCode::ApprovalNotClaimed)),
        None => Ok(()),
    };
    let cancelled = job.context.is_cancelled().then(|| Ending::denied_for(job, ReasonCode::Cancelled, None));
    if let Some(denial) = claimed.err().or(cancelled) {
        if let Some(ledger) = ledger {
            ledger.release().await;
        }
        return Err(denial);
    }
    if let Some(ledger) = &mut ledger {
        ledger.start().await;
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
    Ok(finish(job, capability, decision, result, &inputs, ledger).await)
}

/// Reports a call whose future is dropped before its end.
struct DropWatch<'j, 'c>(&'j Job<'c>);

impl Drop for DropWatch<'_, '_> {
    fn drop(&mut self) {
        self.0.gate.report(|| event_of(self.0, EventOutcome::Dropped, None, None));
    }
}
