//! Runs the Rust blocks of the documentation as doctests. The other tests are in `tests/`.

#[cfg(doctest)]
#[doc = include_str!("../../docs/approvals.md")]
mod approvals {}
