//! The file formats, as Rust types. The JSON Schema that `schemars` derives from each is what files are
//! checked against, and what editors get, so the doc comments on fields are written for authors.

pub mod accepted;
pub mod capability;
mod common;
pub mod entity;
pub mod eval;
mod format;
pub mod options;
pub mod policy;
pub mod request;
pub mod results;
pub mod scenario;
pub mod scorer;
mod short;

pub use format::FileFormat;
