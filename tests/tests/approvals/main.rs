//! Dispatch and approvals through the public API. What counts is how often a handler ran.
#![cfg(test)]

mod application;
mod bank;
mod binding;
mod concurrency;
mod gate;
mod idempotency;
mod results;
mod resuming;
mod spans;
mod storage;

mod tools {
    aicf_runtime::include_aicf!("bundles/approvals");
}
