//! What stands for `trace.rs` without the `tracing` feature.

use super::Job;
use crate::outcome::Outcome;

pub struct Span;

pub fn span_of(_: &Job<'_>) -> Span {
    Span
}

pub fn within<F>(_: &Span, work: F) -> F {
    work
}

pub fn record_end(_: &Span, conclude: impl FnOnce() -> Outcome) -> Outcome {
    conclude()
}
