//! What is wrong with a bundle, and where.

mod collector;
mod mistake;
mod report;

pub use collector::Problems;
pub use mistake::Diagnostic;
pub use report::Report;
