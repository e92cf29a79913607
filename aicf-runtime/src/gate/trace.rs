//! A span for each call, with the `tracing` feature. It never records argument or output values.

use crate::outcome::Outcome;
use crate::tables::CapabilityInfo;

/// Traces a call while its facts are fetched and its handler runs. An unknown tool's name is the model's
/// text, so it stays out.
#[cfg(feature = "tracing")]
pub(super) async fn traced(
    capability: Option<&CapabilityInfo>,
    call: impl Future<Output = Outcome>,
) -> Outcome {
    use tracing::Instrument;
    use tracing::field::Empty;

    let span = tracing::info_span!(target: "aicf", "aicf.call", capability = Empty, operation = Empty, status = Empty, outcome = Empty, attributes = Empty);
    if let Some(capability) = capability {
        span.record("capability", &*capability.id);
        span.record("operation", capability.operation().as_str());
        span.record("attributes", &*capability.trace_attributes);
    }
    let outcome = call.instrument(span.clone()).await;
    if !span.is_disabled() {
        span.record("status", outcome.decision().status().as_str());
        span.record("outcome", outcome.model_error().map_or("completed", |error| error.code.as_str()));
    }
    outcome
}

#[cfg(not(feature = "tracing"))]
pub(super) fn traced<F: Future<Output = Outcome>>(_: Option<&CapabilityInfo>, call: F) -> F {
    call
}
