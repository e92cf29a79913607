//! A span for each call, with the `tracing` feature. It never records argument or output values.

use aicf_core::tables::CapabilityInfo;
use tracing::field::Empty;
use tracing::{Instrument, Span};

use crate::outcome::Outcome;

/// The name of an unknown tool is the model's own text, so it stays out of the span.
pub fn span_of(capability: Option<&CapabilityInfo>) -> Span {
    let span = tracing::info_span!(
        target: "aicf",
        "aicf.call",
        capability = Empty,
        operation = Empty,
        status = Empty,
        outcome = Empty,
        attributes = Empty
    );
    if let Some(capability) = capability {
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
        span.record("outcome", outcome.model_error().map_or("completed", |error| error.code.as_str()));
    }
    outcome
}
