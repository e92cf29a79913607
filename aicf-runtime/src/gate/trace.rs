//! A span for each call, with the `tracing` feature. It never records argument or output values.

use tracing::field::Empty;
use tracing::{Instrument, Span};

use super::Job;
use crate::outcome::Outcome;

/// The name of an unknown tool is the model's own text, so it stays out of the span.
pub fn span_of(job: &Job<'_>) -> Span {
    let name = || {
        job.capability()
            .map_or("execute_tool".to_owned(), |_| format!("execute_tool {}", job.envelope.tool_name))
    };
    let span = tracing::info_span!(
        target: "aicf",
        "aicf.call",
        capability = Empty,
        operation = Empty,
        status = Empty,
        outcome = Empty,
        attributes = Empty,
        otel.name = name(),
        gen_ai.operation.name = "execute_tool",
        gen_ai.tool.name = Empty,
        gen_ai.tool.call.id = job.envelope.call_id.as_ref().map(tracing::field::display),
        gen_ai.conversation.id = job.context.conversation_id(),
        "error.type" = Empty
    );
    if let Some(capability) = job.capability().filter(|_| !span.is_disabled()) {
        span.record("gen_ai.tool.name", &*job.envelope.tool_name);
        span.record("capability", &*capability.id);
        span.record("operation", capability.operation().as_str());
        span.record("attributes", &*capability.trace_attributes);
    }
    span
}

pub fn within<F: Future>(span: &Span, work: F) -> impl Future<Output = F::Output> + use<F> {
    work.instrument(span.clone())
}

/// Runs `conclude`, and with it the observer, inside the span.
pub fn record_end(span: &Span, conclude: impl FnOnce() -> Outcome) -> Outcome {
    let outcome = span.in_scope(conclude);
    if !span.is_disabled() {
        span.record("status", outcome.decision().status().as_str());
        let code = outcome.model_error().map(|error| error.code.as_str());
        span.record("outcome", code.unwrap_or("completed"));
        // Waiting for a person is no failure.
        span.record("error.type", code.filter(|_| !matches!(outcome, Outcome::Pending(_))));
    }
    outcome
}
