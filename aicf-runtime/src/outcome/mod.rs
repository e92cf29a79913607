//! How a call ended: for the host, for the model, and for the audit log.

mod envelope;
mod event;
mod model_error;
mod outcome;
mod output;
mod payload;
mod redaction;

pub(crate) use envelope::Envelope;
pub use event::{Event, EventOutcome, Observer, ShadowVerdict};
pub use model_error::{Addendum, ErrorCode, ModelError};
pub(crate) use outcome::EndedCall;
pub use outcome::{Completed, Denied, Failed, InvalidOutput, Outcome, Refused};
pub use output::Output;
pub(crate) use redaction::loggable;
