//! What aicf's generator and its runtime share: JSON documents, the tables of a bundle, and the validator.
//!
//! This crate has no API of its own, and anything in it can change in any release. Depend on `aicf-runtime`,
//! which re-exports the types that a host needs.
#![allow(missing_docs, reason = "only aicf's own crates use these items")]

// The modules are in order of dependency: each imports only from those listed above it.
pub mod text;
pub mod time;

pub mod json;

pub mod tables;

pub mod format;

pub mod schema;

pub mod value;
