//! The error of writing Rust source.

/// Why code could not be generated, which is a bug in aicf.
pub(crate) type Failure = Box<dyn std::error::Error + Send + Sync>;
