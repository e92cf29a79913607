//! A span for each call, with the `tracing` feature. It never records argument or output values.

pub(crate) use spans::{finished, running};

#[cfg(feature = "tracing")]
mod spans {
    use tracing::field::Empty;
    use tracing::{Instrument, Span};

    use crate::catalog::CapabilityInfo;
    use crate::dispatch::{BoxFuture, ErrorCode, Outcome};

    fn span() -> Span {
        tracing::info_span!(target: "aicf", "aicf.call", capability = Empty, operation = Empty, status = Empty, outcome = Empty, attributes = Empty)
    }

    fn record_end(span: &Span, outcome: &Outcome) {
        if !span.is_disabled() {
            span.record("status", outcome.decision().status().as_str());
            span.record(
                "outcome",
                outcome.model_error().map(|error| error.code).map_or("completed", ErrorCode::as_str),
            );
        }
    }

    /// Traces a call while its facts are fetched and its handler runs.
    pub async fn running(capability: &CapabilityInfo, call: BoxFuture<'_, Outcome>) -> Outcome {
        let span = span_of(capability);
        let outcome = call.instrument(span.clone()).await;
        record_end(&span, &outcome);
        outcome
    }

    fn span_of(capability: &CapabilityInfo) -> Span {
        let span = span();
        span.record("capability", &*capability.id);
        span.record("operation", capability.operation().as_str());
        span.record("attributes", &*capability.trace_attributes);
        span
    }

    /// Traces a call that ended before the gate. An unknown name is the model's text, so it stays out.
    pub fn finished(capability: Option<&CapabilityInfo>, outcome: Outcome) -> Outcome {
        record_end(&capability.map_or_else(span, span_of), &outcome);
        outcome
    }
}

#[cfg(not(feature = "tracing"))]
mod spans {
    use crate::catalog::CapabilityInfo;
    use crate::dispatch::{BoxFuture, Outcome};

    pub fn running<'a>(_: &CapabilityInfo, call: BoxFuture<'a, Outcome>) -> BoxFuture<'a, Outcome> {
        call
    }

    pub fn finished(_: Option<&CapabilityInfo>, outcome: Outcome) -> Outcome {
        outcome
    }
}
