//! What a team does with a bundle apart from building it: test its policy, score a model against it, compare
//! two versions, show it to a reviewer, and write its first files. The `aicf` command is a thin layer over
//! this.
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
mod bundle;
mod decision_request;
pub mod diff;
mod error;
pub mod eval;
mod hidden_fields;
pub mod review;
pub mod scenarios;
mod template;
mod toolset_report;

pub use bundle::Bundle;
pub use decision_request::{DecisionRequest, parse_context};
pub use error::Error;
pub use toolset_report::ToolsetReport;
