//! What a team does with a bundle apart from building it: test its policy, score a model against it, compare
//! two versions, show it to a reviewer, and write its first files. The `aicf` command is a thin layer over this.
//!
//! ```no_run
//! use aicf_runtime::Provider;
//! use aicf_tools::{Bundle, scenarios};
//!
//! let report = scenarios::run(&Bundle::load("aicf")?, Provider::Mcp);
//! assert!(report.passed(), "{report}");
//! # Ok::<(), aicf_tools::Error>(())
//! ```

pub mod authoring;
pub mod diff;
mod error;
pub mod eval;
mod request;
pub mod review;
pub mod scenarios;
mod template;

pub use aicf_codegen::Bundle;
pub use error::Error;
pub use request::{DecisionRequest, parse_context};
