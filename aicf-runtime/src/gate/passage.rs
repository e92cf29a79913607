//! The steps from a valid call to its end.

use std::sync::Arc;
use std::time::SystemTime;

use super::host::catching_panics;
use super::job::Ending;
use super::ledger::{Ledger, Lists, Moment};
use super::{Grant, Host, Job, Permit, trace};
use crate::approval::{Approval, Caller, Need};
use crate::arguments::{Refusal, check_output};
use crate::context::{Context, Fact};
use crate::diagnostic::{Diagnostic, DiagnosticCode};
use crate::error::HandlerError;
use crate::expression::{Evaluator, Inputs};
use crate::history::Append;
use crate::json::Json;
use crate::outcome::{EventOutcome, Outcome, Output};
use crate::policy::{
    Decision, DeclaredFacts, Reason, ReasonCode, Request, check_caller, check_lifecycle, check_rules,
    new_decision,
};
use crate::schema::find_media;
use crate::tables::{CapabilityInfo, CapabilityStatus};
use crate::text::Suggestions;
use crate::typed::{Mismatch, normalize};

/// Gives the host's part in a call, given the capability's position, the one value and the context. A
/// capability that the host does not serve has none.
pub type Bind<'b, 'a> =
    &'b mut (dyn FnMut(usize, Json<'_>, &Context) -> Option<Result<Host<'a>, Mismatch>> + Send);

/// Takes one call through the gate. Whatever happens, the observer gets one event.
pub async fn pass<'a>(mut job: Box<Job<'_>>, grant: Option<Grant<'a>>, bind: Bind<'_, 'a>) -> Outcome {
    match &grant {
        Some(grant) => adopt(&mut job, &grant.approval),
        None => job.settle_key(),
    }
    trace::traced(job.capability(), async move {
        let mut watch = DropWatch(Some(&job));
        let ending = match proceed(&job, grant, bind).await {
            Ok(ending) | Err(ending) => ending,
        };
        watch.0 = None;
        drop(watch);
        job.end(ending)
    })
    .await
}

/// Reports a call whose future is dropped before its end.
struct DropWatch<'j, 'c>(Option<&'j Job<'c>>);

impl Drop for DropWatch<'_, '_> {
    fn drop(&mut self) {
        if let Some(job) = self.0 {
            job.gate.report(|| job.event(EventOutcome::Dropped, None, None));
        }
    }
}

/// Gives a job what its approval knows of its past.
fn adopt(job: &mut Job<'_>, approval: &Approval) {
    // A stored call keeps the key that it had, even none.
    if job.stored().is_none() {
        job.settle_key();
    }
    if let Some(conversation) = approval.conversation() {
        job.context = job.context.clone().conversation(conversation.unwrap_or_default());
    }
    let past = job.past.get_or_insert_default();
    past.id = approval.id().to_owned();
    past.reviewers = approval.reviewers().to_vec();
    past.is_amended = approval.is_amended();
    past.deadline = past.deadline.into_iter().chain(approval.deadline()).min();
}

/// An `Err` is an end before the handler ran.
async fn proceed<'a>(job: &Job<'_>, grant: Option<Grant<'a>>, bind: Bind<'_, 'a>) -> Result<Ending, Ending> {
    let (position, capability, arguments) = screen(job, grant.as_ref())?;
    let host = bind(position, arguments, &job.context)
        .ok_or_else(|| job.denial(ReasonCode::CapabilityNotFound, None))?;
    let Host { fact_sources, known_facts: mut facts, clock, store, handler } =
        host.map_err(|mismatch| Ending::Refused(Refusal::of_mismatch(mismatch, arguments)))?;
    let policy = &capability.compiled.policy;

    let unavailable = |error| job.denial(ReasonCode::FactsUnavailable, Some(error));
    let mut typed_facts = Vec::new();
    for source in fact_sources {
        let fetched = catching_panics(source).await.map_err(unavailable)?;
        facts.extend(fetched.named);
        typed_facts.push(fetched.typed);
    }
    let declared = DeclaredFacts::check(&job.gate.tables.schemas, &policy.facts, &facts, &job.context)
        .map_err(|cause| unavailable(HandlerError::new(*cause)))?;
    let declared = declared.values();
    let arrived_at =
        catching_panics(async { Ok(clock.map(|clock| clock.now())) }).await.map_err(unavailable)?;

    let (approval, claim) = grant.map(|grant| (grant.approval, grant.claim)).unzip();
    let ledger = Ledger::new(policy, &job.context, store);
    let mut case = Case {
        job,
        capability,
        arguments,
        facts: &facts,
        declared: &declared,
        ledger: &ledger,
        now: arrived_at,
    };
    let decide = |lists: &Lists<'_>| {
        // Dated from their arrival, calls that queued at a slow store could each miss the others' entries.
        if !lists.is_empty() {
            case.now = clock.map(|clock| clock.now()).max(arrived_at);
        }
        case.decide(lists, approval.as_ref())
    };
    let verdict = ledger.transact(Moment::Before, arrived_at, decide).await;
    let decision = verdict.map_err(|error| job.denial(ReasonCode::HistoryUnavailable, Some(error)))??;

    if let Some(claim) = claim
        && let Err(error) = catching_panics(claim).await
    {
        ledger.release().await;
        return Err(job.denial(ReasonCode::ApprovalNotClaimed, Some(error)));
    }

    let permit = Permit {
        context: job.context.clone(),
        decision: Arc::clone(&decision),
        approval,
        facts: typed_facts,
    };
    match catching_panics(async move { handler(permit).await }).await {
        Ok(output) => Ok(case.finish(decision, output).await),
        Err(error) => {
            // Whatever a read's error says, the model may have seen what it read.
            if error.had_no_effect() && !capability.is_read_only() {
                ledger.release().await;
            }
            Ok(Ending::Failed(decision, error))
        }
    }
}

/// Ends a call that its arguments, its approval or its caller rule out, so that the host never looks up
/// facts for someone who may not ask.
fn screen<'j>(
    job: &'j Job<'_>,
    grant: Option<&Grant<'_>>,
) -> Result<(usize, &'j CapabilityInfo, Json<'j>), Ending> {
    match (job.stored(), job.capability()) {
        (Some(_), None) => return Err(job.denial(ReasonCode::CapabilityNotFound, None)),
        (Some(stored), Some(capability)) if capability.version != stored.capability_version() => {
            return Err(job.denial(ReasonCode::ApprovalMismatch, None));
        }
        _ => {}
    }
    let arguments = job.arguments.as_ref().map_err(|refusal| Ending::Refused(refusal.clone()))?;
    let (position, capability) =
        job.position.zip(job.capability()).ok_or_else(|| job.denial(ReasonCode::CapabilityNotFound, None))?;

    if let Some(grant) = grant {
        let mut subject = job.subject(capability);
        // Version 1 kept the letter case of a uuid, and its digest is of that text.
        if let Some(stored) = job.stored()
            && stored.dates_from_version_1()
            && stored.arguments().eq_ignore_ascii_case(&subject.arguments)
        {
            subject.arguments = stored.arguments().to_owned();
        }
        let fits_id = job.stored().is_none_or(|stored| grant.approval.fits_id(stored.id()));
        if !fits_id || !grant.approval.is_for(&subject) {
            return Err(job.denial(ReasonCode::ApprovalMismatch, None));
        }
        if job.past.as_ref().and_then(|past| past.deadline).is_some_and(|deadline| grant.now >= deadline) {
            return Err(job.denial(ReasonCode::ApprovalExpired, None));
        }
    }

    let request = request_of(job, capability);
    let mut decision = new_decision(&request);
    check_caller(capability, &request, &mut decision);
    if !decision.is_allowed() {
        return Err(denied(decision));
    }
    // An option for tests lets it be offered and decided, but never run.
    if capability.status == CapabilityStatus::Disabled {
        return Err(job.denial(ReasonCode::StatusDisabled, None));
    }
    Ok((position, capability, arguments.value()))
}

fn request_of<'j>(job: &'j Job<'_>, capability: &'j CapabilityInfo) -> Request<'j> {
    let tier = match job.caller {
        Caller::Model => capability.tier_for_model(job.context.autonomy_tier()),
        Caller::Application => job.context.autonomy_tier(),
    };
    Request::new(&capability.id, capability.operation(), &job.context)
        .at_tier(tier)
        .options(job.options)
        .idempotency_key(job.idempotency_key.as_deref().unwrap_or_default())
}

fn denied(decision: Decision<'_>) -> Ending {
    Ending::Denied { decision: decision.for_outcome(), error: None, note: None }
}

/// A screened call, with all that its rules and records read but history.
struct Case<'j> {
    job: &'j Job<'j>,
    capability: &'j CapabilityInfo,
    arguments: Json<'j>,
    facts: &'j [(&'j str, Fact)],
    declared: &'j [Option<Json<'j>>],
    ledger: &'j Ledger<'j>,
    /// The time of the decision, which every entry of the call dates from.
    now: Option<SystemTime>,
}

impl Case<'_> {
    fn evaluate<T>(
        &self,
        history: &Lists<'_>,
        output: Option<Json<'_>>,
        work: impl FnOnce(&mut Evaluator<'_>) -> T,
    ) -> T {
        let inputs = Inputs {
            arguments: self.arguments,
            layout: self.capability.compiled.input.layout,
            output,
            context: &self.job.context,
            facts: self.declared,
            now: self.now,
            history,
        };
        work(&mut Evaluator::new(self.job.gate.tables, &inputs))
    }

    /// The decision that lets the call run and its `before` entries, or else its end and no entries.
    fn decide(
        &self,
        history: &Lists<'_>,
        approval: Option<&Approval>,
    ) -> (Result<Arc<Decision<'static>>, Ending>, Vec<Append>) {
        // Unapproved first: only that decision lists every need that an approval must cover.
        let request = request_of(self.job, self.capability).facts(self.facts);
        let mut decision = new_decision(&request);
        let entries = self.evaluate(history, None, |evaluator| {
            check_rules(self.capability, &request, evaluator, &mut decision);
            self.ledger.entries(Moment::Before, evaluator, false, self.now)
        });
        check_lifecycle(self.capability, &mut decision);
        let is_recordable = self.job.caller == Caller::Application || self.ledger.has_every_owner();
        let entries = match entries {
            Ok(entries) if is_recordable => entries,
            _ => return (Err(denied(decision.denied(ReasonCode::RecordUndecided))), Vec::new()),
        };
        if !decision.is_allowed() && !decision.only_awaits_approval() {
            return (Err(denied(decision)), Vec::new());
        }
        if let Some(needs) = self.unmet_needs(&decision, approval) {
            return (Err(self.job.pend(self.capability, needs)), Vec::new());
        }
        if approval.is_some() {
            decision.approve();
        }
        (Ok(decision.for_outcome()), entries)
    }

    /// What the call must wait for, given a decision whose reasons are all needs for approval.
    fn unmet_needs(&self, decision: &Decision<'_>, approval: Option<&Approval>) -> Option<Vec<Need>> {
        let policy = &self.capability.compiled.policy;
        let is_same_operation =
            self.job.stored().is_none_or(|stored| stored.operation() == self.capability.operation());
        let may_run = match approval {
            None => decision.is_allowed(),
            Some(approval) => {
                is_same_operation
                    && approval.was_given_under(policy)
                    && decision.reasons().all(|need| approval.covers(need, policy))
            }
        };
        if may_run {
            return None;
        }
        let mut needs: Vec<_> = decision.reasons().map(Need::of).collect();
        if needs.is_empty() {
            // No rule holds it now, but it is no longer what its reviewers agreed to.
            let mut need = Need::of(&Reason::new(ReasonCode::ApprovalRequired).met_by(&policy.blanket));
            need.reason = "The capability has changed since the call was approved.".to_owned();
            needs.push(need);
        }
        Some(needs)
    }

    /// Checks the output, and writes the `after` entries.
    async fn finish(&self, decision: Arc<Decision<'static>>, mut output: Box<Output>) -> Ending {
        let schemas = &self.job.gate.tables.schemas;
        let compiled = &self.capability.compiled;
        if output.is_real
            && let Err(diagnostics) = check_output(schemas, &compiled.output, &output.document)
        {
            return Ending::InvalidOutput(decision, output, diagnostics);
        }
        if compiled.output.has_media {
            output.media = find_media(schemas, compiled.output.schema, output.document.root());
        }
        if let Some(diagnostic) = self.excess_of(&output) {
            return Ending::InvalidOutput(decision, output, vec![diagnostic]);
        }
        if compiled.policy.after.is_empty() {
            return Ending::Completed(decision, output);
        }

        // A uuid from the output must equal the same one in later arguments.
        let normalized =
            normalize(schemas, compiled.output.layout, output.document.root(), &Suggestions::default())
                .changed;
        let value = normalized.as_ref().unwrap_or(&output.document).root();
        let written = self.ledger.transact(Moment::After, self.now, |history| {
            match self.evaluate(history, Some(value), |evaluator| {
                self.ledger.entries(Moment::After, evaluator, output.is_real, self.now)
            }) {
                Ok(entries) => (true, entries),
                Err(_) => (false, Vec::new()),
            }
        });
        let fault = match written.await {
            Ok(true) => return Ending::Completed(decision, output),
            Ok(false) => "an `after` record has no value for this call".to_owned(),
            Err(error) => format!("the `after` records could not be written: {error}"),
        };
        Ending::InvalidOutput(decision, output, vec![Diagnostic::new(DiagnosticCode::NotRecorded, fault)])
    }

    fn excess_of(&self, output: &Output) -> Option<Diagnostic> {
        let limit = self.job.options.max_result_bytes;
        if self.job.caller != Caller::Model || !output.has_more_text_than(limit) {
            return None;
        }
        let message = format!(
            "the output has more text than the limit of {limit} bytes; return less, or raise `max_result_bytes`"
        );
        Some(Diagnostic::new(DiagnosticCode::ResultTooLarge, message))
    }
}
