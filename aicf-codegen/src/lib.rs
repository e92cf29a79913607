//! The build-time half of aicf: it checks a folder of capability manifests, and generates Rust types,
//! policy tables and tool descriptors from it.
//!
//! A host calls [`compile`] from `build.rs`. Tests use [`Bundle`], and so does `aicf-tools`, which has
//! scenarios, evals, the diff and the review page.
//!
//! ```
//! use aicf_codegen::{Bundle, Code, Error};
//!
//! let Err(Error::Invalid(report)) = Bundle::load("no/such/folder") else { unreachable!() };
//! assert_eq!(report.errors()[0].code, Code::EmptyBundle);
//! ```

// The stages, in the order that data flows through them.
#[allow(missing_docs, reason = "public only for the tools")]
mod load;

#[allow(missing_docs, reason = "public only for the tools")]
mod resolve;

#[allow(missing_docs, reason = "public only for the tools")]
mod check;

mod lower;

mod emit;

// What the stages work with.
mod code;
#[allow(missing_docs, reason = "public only for the tools")]
mod diagnostic;
mod dialect;
#[allow(missing_docs, reason = "public only for the tools")]
mod expression;
#[allow(missing_docs, reason = "public only for the tools")]
mod manifest;
#[allow(missing_docs, reason = "public only for the tools")]
mod names;
mod provider;
#[allow(missing_docs, reason = "public only for the tools")]
mod schema;
#[allow(missing_docs, reason = "public only for the tools")]
mod source;
mod spelling;
#[allow(missing_docs, reason = "public only for the tools")]
mod tables;
mod yaml;

// What users call.
mod build_script;
mod bundle;
mod duration;
mod error;

pub use build_script::compile;
pub use bundle::Bundle;
pub use code::Code;
pub use diagnostic::{Diagnostic, Report};
pub use error::Error;
pub use manifest::FileFormat;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;
