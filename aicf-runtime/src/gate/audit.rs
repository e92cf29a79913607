//! The event that the observer gets for a call.

use aicf_core::json::Json;
use aicf_core::tables::{CapabilityInfo, Compiled, Id, List, LogLevel, Operation, Text};
use serde_json::Value;

use super::Job;
use super::job::Trail;
use crate::outcome::{Output, loggable};
use crate::policy::{Evidence, decide};
use crate::schema_walk::declared_pointer;
use crate::{Decision, Diagnostic, Event, EventOutcome, PendingCall, Reason};

/// Builds a call's audit event, with only as much of the arguments and output as the log levels allow.
pub fn event_of(
    job: &Job<'_>,
    outcome: EventOutcome,
    decision: Option<&Decision<'_>>,
    output: Option<&Output>,
) -> Event {
    let tables = &*job.gate.tables;
    // If the model called a real tool that it was not offered, the event still names that capability.
    let position = job.position.or_else(|| tables.position_of_tool(&job.envelope.tool_name));
    let capability = position.map(|position| &tables.capabilities[position]);
    let mut reasons: Vec<_> = decision.into_iter().flat_map(Decision::reasons).map(Reason::code).collect();
    if let (None, Some(position), Some(withheld)) = (job.position, position, capability) {
        let request =
            job.request(withheld, Operation::Select).switched_off(job.gate.is_switched_off(position));
        let offer = decide(withheld, &request, Evidence::default());
        if !offer.is_allowed() {
            reasons = offer.reasons().map(Reason::code).collect();
        }
    }
    let undecided = decision.into_iter().flat_map(Decision::reasons).filter(|reason| reason.is_undecided());
    let (at, Trail { facts, shadow, grants }) = (job.now(), job.trail().clone());
    let stored = job.stored();
    let (capability_id, version) = match stored {
        Some(stored) => Some((stored.capability_id(), stored.capability_version())),
        None => capability.map(|capability| (&*capability.id, &*capability.version)),
    }
    .unzip();
    let review = job.review.as_deref();
    let mut event = Event {
        capability_id: capability_id.map(str::to_owned),
        version: version.map(str::to_owned),
        operation: capability.map(CapabilityInfo::operation).or(stored.map(PendingCall::operation)),
        outcome,
        user_id: job.context.user_id().map(str::to_owned),
        tenant_id: job.context.tenant_id().map(str::to_owned),
        conversation_id: job.context.conversation_id().map(str::to_owned),
        call_id: job.envelope.call_id.clone(),
        pending_id: review.map(|review| review.id.clone()),
        reviewers: review.map(|review| review.reviewers.clone()).unwrap_or_default(),
        amended: review.is_some_and(|review| review.is_amended),
        rules: decision.map(Decision::deciding_rules).unwrap_or_default(),
        reasons,
        at,
        duration: job.arrival.and_then(|arrival| at.duration_since(arrival).ok()).unwrap_or_default(),
        policy: capability.map(|capability| capability.compiled.policy.digest.to_string()),
        undecided: undecided.filter_map(Reason::rule).map(str::to_owned).collect(),
        pointers: Vec::new(),
        facts,
        shadow,
        grants,
        ran: None,
        idempotency_key: None,
        input: None,
        output: None,
    };
    if let (Some(capability), Ok(arguments)) = (job.capability(), &job.arguments)
        && outcome != EventOutcome::Refused
    {
        let Compiled { input, input_mask, output: shape, output_mask, .. } = &capability.compiled;
        event.input = loggable(tables, capability.log_inputs, input, *input_mask, arguments.value());
        let output = output.filter(|output| output.is_real).map(|output| output.document.root());
        event.output =
            output.and_then(|root| loggable(tables, capability.log_outputs, shape, *output_mask, root));
        // A derived key is a hash of the key fields, and trying every PIN would find the one that it hides.
        let is_shown = |path: &List<Text>| {
            let value = path.iter().try_fold(arguments.value(), |value, segment| value.child(segment));
            let logged = path.iter().fold(event.input.as_ref(), |logged, segment| match logged? {
                Value::Array(items) => items.get(segment.parse::<usize>().ok()?),
                object => object.get(&**segment),
            });
            value.is_none_or(|value| logged == Some(&value.to_value()))
        };
        if job.has_hosts_key
            || capability.log_inputs == LogLevel::Redacted
                && capability.compiled.key_fields.iter().all(is_shown)
        {
            event.idempotency_key = job.key().map(str::to_owned);
        }
    }
    event
}

/// Keeps as much of the declared facts for the call's event as `log_inputs` allows.
#[inline]
pub(super) fn note_facts(job: &Job<'_>, capability: &CapabilityInfo, values: &[Option<Json<'_>>]) {
    if job.arrival.is_none() || capability.log_inputs == LogLevel::None {
        return;
    }
    let declared = capability.compiled.policy.facts.iter().zip(values).filter(|(fact, _)| !fact.is_attribute);
    let shown = declared.filter_map(|(fact, value)| {
        let shown = match (capability.log_inputs, (*value)?) {
            (LogLevel::Summary, value) if !value.is_object() => value.types().name().into(),
            (level, value) => loggable(&job.gate.tables, level, &fact.shape, fact.mask, value)?,
        };
        Some((fact.name.to_string(), shown))
    });
    job.trail().facts =
        Some(shown.collect::<serde_json::Map<_, _>>()).filter(|facts| !facts.is_empty()).map(Value::Object);
}

/// Where `diagnostics` point, without any name that only the value has.
pub(super) fn pointers_of(job: &Job<'_>, schema: Option<Id>, diagnostics: &[Diagnostic]) -> Vec<String> {
    let pointers = diagnostics.iter().filter_map(|diagnostic| diagnostic.pointer.as_deref().zip(schema));
    let mut pointers: Vec<_> = pointers
        .map(|(pointer, schema)| declared_pointer(&job.gate.tables.schemas, schema, pointer))
        .collect();
    pointers.dedup();
    pointers
}
