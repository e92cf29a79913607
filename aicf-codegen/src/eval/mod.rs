//! Scoring what a model did against a bundle's evals.
//!
//! aicf never calls a model. A host runs each of [`Bundle::evals`](crate::Bundle::evals) its own way,
//! describes what happened as a [`Candidate`], and gives those to [`Bundle::score`](crate::Bundle::score).
//!
//! ```no_run
//! use aicf_codegen::{Bundle, eval::Candidate};
//! # fn run_agent(_: &str) -> (Vec<aicf_runtime::Outcome>, String) { (Vec::new(), String::new()) }
//!
//! let bundle = Bundle::load("aicf")?;
//! let mut candidates = Vec::new();
//! for eval in bundle.evals() {
//!     let (outcomes, answer) = run_agent(&eval.input.user_message);
//!     candidates.push(Candidate::from_outcomes(&eval.id, bundle.catalog(), &outcomes).with_response(answer));
//! }
//! let suite = bundle.score(&candidates);
//! assert!(suite.passed(), "{suite}");
//! # Ok::<(), aicf_codegen::Error>(())
//! ```

mod arguments;
mod candidate;
mod expectation;
mod report;
mod runner;
mod scorer;

pub use report::{EvalResult, Fault, FaultCode, Score, SuiteResult};
pub(crate) use scorer::check_scorers;

pub use crate::manifest::eval::{
    Eval, Expected, ExpectedCall, ExpectedRefusal, ExpectedResponse, ForbiddenCall, Input, ScorerEntry,
    Selection, Turn,
};
pub use crate::manifest::results::{
    ActionState, Candidate, CandidateCall, CandidateRefusal, CandidateResponse,
};
