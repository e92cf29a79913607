//! The event that the observer gets for a call.

use aicf_core::tables::{CapabilityInfo, LogLevel};

use super::Job;
use crate::__private::engine::Output;
use crate::outcome::loggable;
use crate::{Decision, Event, EventOutcome, PendingCall};

/// Builds a call's audit event, with only as much of the arguments and output as the log levels allow.
pub(super) fn event_of(
    job: &Job<'_>,
    outcome: EventOutcome,
    decision: Option<&Decision<'_>>,
    output: Option<&Output>,
) -> Event {
    let tables = &*job.gate.tables;
    // If the model called a real tool that it was not offered, the event still names that capability.
    let withheld =
        || tables.position_of_tool(&job.envelope.tool_name).map(|position| &tables.capabilities[position]);
    let capability = job.capability().or_else(withheld);
    let stored = job.stored();
    let past = job.past.as_deref();
    let mut event = Event {
        capability_id: stored
            .map(PendingCall::capability_id)
            .or(capability.map(|known| &*known.id))
            .map(str::to_owned),
        version: stored
            .map(PendingCall::capability_version)
            .or(capability.map(|known| &*known.version))
            .map(str::to_owned),
        operation: capability.map(CapabilityInfo::operation).or(stored.map(PendingCall::operation)),
        outcome,
        user_id: job.context.user_id().map(str::to_owned),
        tenant_id: job.context.tenant_id().map(str::to_owned),
        conversation_id: job.context.conversation_id().map(str::to_owned),
        call_id: job.envelope.call_id.clone(),
        pending_id: past.map(|past| past.id.clone()),
        reviewers: past.map(|past| past.reviewers.clone()).unwrap_or_default(),
        amended: past.is_some_and(|past| past.is_amended),
        rules: decision.map(Decision::deciding_rules).unwrap_or_default(),
        reasons: decision
            .iter()
            .flat_map(|decision| decision.reasons())
            .map(|reason| reason.code())
            .collect(),
        idempotency_key: None,
        input: None,
        output: None,
    };
    if let (Some(capability), Ok(arguments)) = (job.capability(), &job.arguments)
        && outcome != EventOutcome::Refused
    {
        let compiled = &capability.compiled;
        event.input =
            loggable(tables, capability.log_inputs, &compiled.input, compiled.input_mask, arguments.value());
        event.output = output.filter(|output| output.is_real).and_then(|output| {
            loggable(
                tables,
                capability.log_outputs,
                &compiled.output,
                compiled.output_mask,
                output.document.root(),
            )
        });
        if capability.log_inputs != LogLevel::None || job.has_hosts_key {
            event.idempotency_key.clone_from(&job.idempotency_key);
        }
    }
    event
}
