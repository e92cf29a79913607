//! How a call ended: for the host, for the model, and for the audit log.

mod ending;
mod event;
mod model_error;
mod output;
mod payload;
mod redaction;

pub use ending::{Completed, Denied, Failed, InvalidOutput, Outcome, Refused};
pub(crate) use ending::{EndedCall, Envelope};
pub use event::{Event, EventOutcome, Observer};
pub use model_error::{ErrorCode, ModelError};
pub use output::{Output, Returns};
pub(crate) use redaction::loggable;
