//! What stands for `trace.rs` without the `tracing` feature.

use aicf_core::tables::CapabilityInfo;

use crate::outcome::Outcome;

pub struct Span;

pub fn span_of(_: Option<&CapabilityInfo>) -> Span {
    Span
}

pub fn within<F>(_: &Span, work: F) -> F {
    work
}

pub fn record_end(_: &Span, conclude: impl FnOnce() -> Outcome) -> Outcome {
    conclude()
}
