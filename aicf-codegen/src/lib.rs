//! The build-time half of aicf: it checks a folder of capability manifests, and generates Rust types,
//! policy tables and tool descriptors from it.
//!
//! A host calls [`compile`] from `build.rs`. Tools and tests use [`Bundle`], which does all that the
//! `aicf` command does.
//!
//! ```
//! use aicf_codegen::{Bundle, Code, Error};
//!
//! let Err(Error::Invalid(report)) = Bundle::load("no/such/folder") else { unreachable!() };
//! assert_eq!(report.errors()[0].code, Code::EmptyBundle);
//! ```

// The stages, in the order that data flows through them.
mod load;

mod check;

mod lower;

mod emit;

// What the stages work with.
mod diagnostic;
mod dialect;
mod manifest;
mod names;
mod provider;
mod schema;
mod tables;
mod template;

// What users call.
pub mod authoring;
mod build_script;
mod bundle;
mod error;
pub mod eval;
pub mod review;

pub use build_script::compile;
pub use bundle::Bundle;
pub use diagnostic::{Code, Diagnostic, Report};
pub use error::Error;
pub use manifest::FileFormat;
pub use manifest::request::{DecisionRequest, parse_context};
