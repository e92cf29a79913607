//! Taking one scenario, step by step, through the gate (the runtime's real checks on a call).

use std::collections::HashMap;
use std::time::{Duration, SystemTime};

use aicf_codegen::__private::manifest::request::ContextFile;
use aicf_codegen::__private::manifest::scenario::{Caller, Step};
use aicf_codegen::__private::resolve::{Manifest, Scenario};
use aicf_core::json::{Document, Json, empty_object, parse_json, quoted};
use aicf_core::time::Timestamp;
use aicf_journal::{Inbox, InboxError, Journal, Page};
use aicf_runtime::__private::engine::{Job, amend, deny_spent, reject, resumed_job};
use aicf_runtime::{
    Arguments, AutonomyTier, Context, Decision, Outcome, PendingCall, Provider, ReasonCode, ReviewError,
};
use indexmap::IndexMap;

use super::expectations::failure;
use super::stage::{Run, Script, Stage, options, poll_once};
use super::{ScenarioResult, StepOutcome, StepResult};
use crate::Bundle;
use crate::decision_request::{context_of, owned};

pub(super) struct Player<'p> {
    bundle: &'p Bundle,
    scenario: &'p Scenario,
    stage: Stage,
    /// Each call that has been pending, as it now stands, by the position of its step.
    held: HashMap<usize, PendingCall>,
    /// The journal's id of each call that was never pending and has not ended, by the position of its step.
    unended: HashMap<usize, String>,
}

/// What a step came to, and the canonical arguments of its call.
enum Ending {
    Gate(Run, Option<String>),
    PartlyApproved(PendingCall),
    /// The cause's code, and a sentence.
    ReviewRefused(&'static str, String),
    /// A call is settled, or grants are revoked. The error says why that could not be.
    Operated(Result<(), String>),
}

impl From<ReviewError> for Ending {
    fn from(error: ReviewError) -> Self {
        let detail =
            error.refusal().map_or_else(|| error.to_string(), |refusal| format!("{error}: {refusal}"));
        Self::ReviewRefused(error.code(), detail)
    }
}

impl From<InboxError> for Ending {
    fn from(error: InboxError) -> Self {
        match error {
            InboxError::Review(error) => error.into(),
            error => Self::ReviewRefused(error.code(), error.to_string()),
        }
    }
}

impl<'p> Player<'p> {
    pub fn play(bundle: &'p Bundle, provider: Provider, scenario: &'p Scenario) -> ScenarioResult {
        let mut stage = Stage::new(bundle, provider, SystemTime::UNIX_EPOCH);
        stage.journal = bundle.resolved().options.journal.then(Journal::default);
        let mut player = Self { bundle, scenario, stage, held: HashMap::new(), unended: HashMap::new() };
        let mut steps = Vec::new();
        for (position, time) in scenario.times().into_iter().skip(1).enumerate() {
            let now = Timestamp::from_nanos(time).and_then(Timestamp::to_system_time);
            player.stage.now = now.unwrap_or(player.stage.now);
            steps.push(player.step(position, &scenario.steps[position]));
        }
        ScenarioResult {
            name: scenario.manifest.name.clone(),
            path: scenario.manifest.spot.file.relative.clone(),
            steps,
        }
    }

    fn step(&mut self, position: usize, step: &'p Manifest<Step>) -> StepResult {
        let origin = step.references().next().map_or(position, |(_, number)| number - 1);
        let call = &self.scenario.steps[origin];
        let [file, scenario] = self.scenario.layers();
        let context = context(&[file.json(), scenario.json(), call.spot.json(), step.spot.json()]);
        let own_or_inherited = |key| step.spot.json().get(key).or(call.spot.json().get(key));
        let replaces_handler = step.handler.is_some() || step.spot.get("output").is_some();
        let capability_id = call.call.clone().unwrap_or_default();
        let facts = self.facts(
            &capability_id,
            [file.json().get("facts"), scenario.json().get("facts"), own_or_inherited("facts")],
        );
        let script = Script {
            facts: Some(facts.root()),
            output: own_or_inherited("output"),
            handler: if replaces_handler { step.handler } else { call.handler },
        };

        let is_review = step.approve.or(step.reject).is_some();
        let ending = match self.held.get(&origin).cloned() {
            _ if origin == position => self.run(self.job(origin, &context), None, script),
            _ if !is_review => Ending::Operated(self.operate(step, origin, &context)),
            None => Ending::Gate(Run::Ended(deny_spent(self.job(origin, &context))), None),
            Some(mut pending) => {
                let id = pending.id().to_owned();
                let ending = match self.stage.inbox(script) {
                    Some(inbox) => self.review_in(&inbox, step, &mut pending, &context),
                    None => self.review(step, &mut pending, &context, script).unwrap_or_else(Ending::from),
                };
                // A step that repeated this call is the same call, also once it is amended.
                self.held
                    .values_mut()
                    .filter(|held| held.id() == id)
                    .for_each(|held| *held = pending.clone());
                ending
            }
        };
        if let Ending::Gate(Run::Ended(Outcome::Pending(pending)), _) = &ending {
            self.held.insert(origin, pending.clone());
        }
        let refusal = if let Ending::Operated(Err(cause)) = &ending { Some(cause.clone()) } else { None };
        let mut result = self.result(ending, &context);
        result.capability_id = capability_id;
        if result.outcome == StepOutcome::NotOffered {
            let excluded = self.stage.toolset(&context).excluded();
            let exclusion = excluded.iter().find(|exclusion| exclusion.capability.id == result.capability_id);
            result.detail = exclusion.map(ToString::to_string).or(result.detail);
        }
        if matches!(result.outcome, StepOutcome::Running | StepOutcome::Unknown) {
            self.unended.extend(self.last_started(&context).map(|id| (origin, id)));
        }
        result.failure = if is_review && !self.held.contains_key(&origin) {
            Some(format!("step {} was never pending", origin + 1))
        } else {
            refusal.or_else(|| failure(self.bundle, step, facts.root(), &result))
        };
        result
    }

    /// The facts of `layers` that the capability takes. A later layer's fact replaces an earlier one's.
    fn facts(&self, capability_id: &str, layers: [Option<Json<'_>>; 3]) -> Document<'static> {
        let policy =
            self.bundle.resolved().capability(capability_id).map(|capability| &capability.whole_policy);
        let named =
            layers.into_iter().flatten().flat_map(Json::members).map(|(name, value)| (name.text(), value));
        let taken: IndexMap<_, _> =
            named.filter(|(name, _)| policy.is_some_and(|policy| policy.takes_fact(name))).collect();
        let members: Vec<_> =
            taken.iter().map(|(name, value)| format!("{}:{}", quoted(name), value.to_text())).collect();
        parse_json(&format!("{{{}}}", members.join(",")))
            .map_or_else(|_| empty_object(), Document::into_owned)
    }

    /// The call of the step at `position`.
    fn job(&self, position: usize, context: &Context) -> Box<Job<'_>> {
        let step = &self.scenario.steps[position];
        // Loading the bundle has checked the id.
        let capability =
            step.call.as_deref().and_then(|id| self.bundle.tables().position(id)).unwrap_or_default();
        let arguments = step.spot.json().get("args").map_or_else(empty_object, owned);
        match step.caller {
            Some(Caller::Application) => Job::of_application(
                self.stage.catalog.gate(),
                capability,
                arguments,
                context.clone(),
                options(),
            ),
            _ => self.stage.model_job(
                capability,
                &arguments.root().to_text(),
                context,
                &format!("call_{}", position + 1),
            ),
        }
    }

    fn run(&self, job: Box<Job<'_>>, approval: Option<aicf_runtime::Approval>, script: Script<'_>) -> Ending {
        let arguments = job.canonical_arguments();
        self.stage.run(job, approval, script).map_or_else(stalled, |run| Ending::Gate(run, arguments))
    }

    fn review(
        &self,
        step: &Manifest<Step>,
        pending: &mut PendingCall,
        context: &Context,
        script: Script<'_>,
    ) -> Result<Ending, ReviewError> {
        let gate = self.stage.catalog.gate();
        if self.stage.is_spent(pending.id()) {
            return Ok(self.spent(pending, context));
        }
        if pending.deadline().is_some_and(|deadline| self.stage.now >= deadline) {
            return Ok(InboxError::Expired.into());
        }
        let (reviewer, clock) = (reviewer_of(step, pending), Some(&self.stage as _));
        if step.reject.is_some() {
            let outcome =
                poll_once(reject(gate, clock, pending, &reviewer, step.note.as_deref(), self.stage.claim()))
                    .transpose()?;
            return Ok(outcome.map_or_else(stalled, |outcome| Ending::Gate(Run::Ended(outcome), None)));
        }
        let approval = match step.spot.get("args") {
            None => pending.approve(&reviewer)?,
            Some(arguments) => {
                let text = arguments.json().to_text();
                let arguments = Arguments::parse(&text).map(Arguments::into_owned);
                let Some(amended) = poll_once(amend(
                    gate,
                    clock,
                    pending,
                    &reviewer,
                    arguments,
                    |_, _| Ok(()),
                    self.stage.claim(),
                )) else {
                    return Ok(stalled());
                };
                *pending = amended?;
                pending.approval()
            }
        };
        Ok(match approval {
            None => Ending::PartlyApproved(pending.clone()),
            approval => self.run(resumed_job(gate, pending, context.clone()), approval, script),
        })
    }

    fn spent(&self, pending: &PendingCall, context: &Context) -> Ending {
        let mut job = resumed_job(self.stage.catalog.gate(), pending, context.clone());
        job.clock = Some(&self.stage);
        Ending::Gate(Run::Ended(deny_spent(job)), None)
    }

    /// Like `review`, for a bundle with a journal. An approved call runs at once.
    fn review_in(
        &self,
        inbox: &Inbox<'_>,
        step: &Manifest<Step>,
        pending: &mut PendingCall,
        context: &Context,
    ) -> Ending {
        let (id, reviewer) = (pending.id().to_owned(), reviewer_of(step, pending));
        let arguments = step.spot.get("args").map(|arguments| arguments.json().to_text());
        let reviewing = async {
            if step.reject.is_some() {
                return Ok(Ending::Gate(
                    Run::Ended(inbox.reject(&id, &reviewer, step.note.as_deref()).await?),
                    None,
                ));
            }
            let call = match (&arguments, step.remember) {
                (None, false) => inbox.approve(&id, &reviewer).await?,
                (None, true) => inbox.approve_and_remember(&id, &reviewer).await?,
                (Some(arguments), false) => inbox.amend(&id, &reviewer, arguments).await?,
                (Some(arguments), true) => inbox.amend_and_remember(&id, &reviewer, arguments).await?,
            };
            *pending = call.into_pending();
            let Some(ready) = inbox.next_approved().await? else {
                return Ok(Ending::PartlyApproved(pending.clone()));
            };
            let arguments = pending.arguments().to_owned();
            Ok(self
                .stage
                .run_to_end(ready.run(context))
                .map_or_else(stalled, |run| Ending::Gate(run, Some(arguments))))
        };
        match poll_once(reviewing) {
            Some(Err(InboxError::NotWaiting)) => self.spent(pending, context),
            Some(reviewed) => reviewed.unwrap_or_else(Ending::from),
            None => stalled(),
        }
    }

    /// The journal's id of the call that started last.
    fn last_started(&self, context: &Context) -> Option<String> {
        let (inbox, now) = (self.stage.inbox(Script::default())?, self.stage.now);
        let events = inbox.events(
            context.tenant_id(),
            now..now + Duration::from_nanos(1),
            Page::default().size(usize::MAX),
        );
        let start = poll_once(events)?.ok()?.into_iter().rfind(|event| event["outcome"] == "started")?;
        Some(start["pendingId"].as_str()?.to_owned())
    }

    /// Settles the call of the step at `origin`, or revokes its grants.
    fn operate(&self, step: &Step, origin: usize, context: &Context) -> Result<(), String> {
        let inbox = self.stage.inbox(Script::default()).ok_or("the bundle has no journal")?;
        let id =
            self.held.get(&origin).map(PendingCall::id).or(self.unended.get(&origin).map(String::as_str));
        let operator = context.clone().user("operator");
        let operating = async {
            if step.settle.is_some() {
                return inbox.settle(id?, &operator, step.ran == Some(true)).await.ok();
            }
            let grants = inbox.grants(context.tenant_id(), Page::default().size(usize::MAX)).await.ok()?;
            let mut revoked = None;
            for grant in grants.iter().filter(|grant| Some(grant.call_id()) == id) {
                revoked = inbox.revoke(grant.id(), &operator).await.ok();
            }
            revoked
        };
        let lacking = if step.settle.is_some() { "call with an unknown outcome" } else { "grant" };
        poll_once(operating).flatten().ok_or_else(|| format!("step {} has no {lacking}", origin + 1))
    }

    fn result(&self, ending: Ending, context: &Context) -> StepResult {
        let event = self.stage.take_event();
        match ending {
            Ending::ReviewRefused(code, cause) => StepResult {
                causes: vec![code],
                detail: Some(cause),
                ..StepResult::new(StepOutcome::ReviewRefused)
            },
            Ending::Operated(Ok(())) => StepResult::new(StepOutcome::Completed),
            Ending::Operated(Err(_)) => StepResult::new(StepOutcome::Failed),
            Ending::PartlyApproved(pending) => {
                let arguments = pending.arguments().to_owned();
                // No rule is evaluated until the last approval.
                StepResult {
                    undecided: Vec::new(),
                    ..decided(StepOutcome::Pending, &Outcome::Pending(pending).decision(), Some(arguments))
                }
            }
            Ending::Gate(Run::Running(decision), arguments) => {
                // The call has not ended, so its event is the one that says that its future was dropped.
                let shadow =
                    event.into_iter().flat_map(|event| event.shadow).map(|verdict| verdict.rule).collect();
                StepResult { shadow, ..decided(StepOutcome::Running, &decision, arguments) }
            }
            Ending::Gate(Run::Ended(outcome), arguments) => {
                let (kind, arguments) = match &outcome {
                    Outcome::Completed(_) => (StepOutcome::Completed, arguments),
                    Outcome::Pending(pending) => (StepOutcome::Pending, Some(pending.arguments().to_owned())),
                    Outcome::Failed(failed) if failed.error().is_panic() && self.stage.journal.is_some() => {
                        (StepOutcome::Unknown, arguments)
                    }
                    Outcome::Failed(_) => (StepOutcome::Failed, arguments),
                    Outcome::InvalidOutput(_) => (StepOutcome::InvalidOutput, arguments),
                    Outcome::Denied(_) => (StepOutcome::Denied, None),
                    Outcome::Refused(_) if outcome.decision().has_reason(ReasonCode::CapabilityNotFound) => {
                        (StepOutcome::NotOffered, None)
                    }
                    Outcome::Refused(_) => (StepOutcome::Refused, None),
                };
                let detail = if let Outcome::Refused(refused) = &outcome {
                    Some(refused.refusal().to_string())
                } else {
                    None
                };
                let result = Some(self.stage.toolset(context).result(&outcome));
                StepResult {
                    shadow: event
                        .iter()
                        .flat_map(|event| &event.shadow)
                        .map(|verdict| verdict.rule.clone())
                        .collect(),
                    audit: event,
                    result,
                    detail,
                    told: outcome.model_text(),
                    ..decided(kind, &outcome.decision(), arguments)
                }
            }
        }
    }
}

fn reviewer_of(step: &Manifest<Step>, pending: &PendingCall) -> Context {
    let mut reviewer = Context::new(AutonomyTier::A0);
    if let Some(written) = &step.reviewer {
        let states_tenant = step.spot.find("reviewer.tenantId").is_some();
        let tenant = if states_tenant { written.tenant_id.as_deref() } else { pending.tenant_id() };
        reviewer = reviewer
            .user(written.user_id.as_deref().unwrap_or_default())
            .tenant(tenant.unwrap_or_default())
            .permissions(&written.permissions);
    }
    reviewer
}

fn stalled() -> Ending {
    Ending::ReviewRefused("stalled", "the gate waited for something, which is a bug in aicf".to_owned())
}

/// The result of a step that reached a decision. `arguments` is `Some` only for a call that ran or is
/// pending.
fn decided(outcome: StepOutcome, decision: &Decision<'_>, arguments: Option<String>) -> StepResult {
    let arguments =
        arguments.and_then(|text| parse_json(&text).ok().map(|document| document.root().to_value()));
    StepResult {
        rules: decision.deciding_rules(),
        undecided: decision
            .reasons()
            .filter(|reason| reason.is_undecided())
            .filter_map(|reason| reason.rule().map(str::to_owned))
            .collect(),
        reasons: decision.reasons().map(|reason| reason.code()).collect(),
        causes: decision.reasons().map(|reason| reason.code().as_str()).collect(),
        idempotency_key: arguments.as_ref().and(decision.idempotency_key()).map(str::to_owned),
        arguments,
        ..StepResult::new(outcome)
    }
}

/// Merges the `context` objects of `holders`: the file, the scenario, the step that made the call, and the current
/// step. A later key replaces an earlier one, and a null removes it.
fn context(holders: &[Json<'_>]) -> Context {
    let layers = holders.iter().filter_map(|holder| holder.get("context"));
    let mut keys: IndexMap<_, _> =
        layers.flat_map(Json::members).map(|(key, value)| (key.text(), value)).collect();
    keys.retain(|_, value| !value.is_null());
    let mut members: serde_json::Map<_, _> =
        keys.iter().map(|(key, value)| (key.to_string(), value.to_value())).collect();
    members.entry("permissions").or_insert_with(|| serde_json::json!([]));
    // Each `context` was validated when the bundle loaded. If the merged one still fails to parse, fall back
    // to a caller with no permissions.
    match serde_json::from_value::<ContextFile>(members.into()) {
        Ok(file) => context_of(&file, keys.get("attributes").copied()),
        Err(_) => Context::new(AutonomyTier::A0),
    }
}
