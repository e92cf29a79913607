//! Scoring what a model did against a bundle's evals.
//!
//! aicf never calls a model. A host runs each of [`evals`] its own way,
//! describes what happened as a [`Candidate`], and gives those to [`score`].
//!
//! ```no_run
//! use aicf_tools::Bundle;
//! use aicf_tools::eval::{self, Candidate};
//! # fn run_agent(_: &str) -> (Vec<aicf_runtime::Outcome>, String) { (Vec::new(), String::new()) }
//!
//! let bundle = Bundle::load("aicf")?;
//! let mut candidates = Vec::new();
//! for eval in eval::evals(&bundle) {
//!     let (outcomes, answer) = run_agent(&eval.input.user_message);
//!     candidates.push(Candidate::from_outcomes(&eval.id, bundle.catalog(), &outcomes).with_response(answer));
//! }
//! let suite = eval::score(&bundle, &candidates);
//! assert!(suite.passed(), "{suite}");
//! # Ok::<(), aicf_tools::Error>(())
//! ```

mod arguments;
mod candidate;
mod expectation;
mod report;
mod runner;

pub use aicf_codegen::__private::manifest::eval::{
    Eval, Expected, ExpectedCall, ExpectedRefusal, ExpectedResponse, ForbiddenCall, Input, ScorerEntry,
    Selection, Turn,
};
pub use aicf_codegen::__private::manifest::results::{
    ActionState, CandidateCall, CandidateEntry, CandidateRefusal, CandidateResponse,
};
pub use candidate::Candidate;
pub use report::{EvalResult, Fault, FaultCode, Score, SuiteResult};
pub use runner::{evals, score, score_one};
