//! What is wrong with a bundle, and where.

mod diagnostic;
mod problems;
mod report;

pub use diagnostic::Diagnostic;
pub use problems::Problems;
pub use report::Report;
