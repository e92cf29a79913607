//! Dispatch through the public API. What counts is how often a handler ran.
#![cfg(test)]

mod bank;

mod calls {
    pub mod application;
    mod gate;
    mod idempotency;
    mod results;
}

mod reviews {
    mod binding;
    mod concurrency;
    mod edits;
    mod once;
    mod refusals;
    mod resuming;
}

mod audit {
    mod events;
    mod secrets;
    mod spans;
}

mod storage {
    mod formats;
}

mod facts;
mod safe;

#[path = "../scratch/mod.rs"]
mod scratch;

mod tools {
    aicf_runtime::include_aicf!("bundles/approvals");
}
