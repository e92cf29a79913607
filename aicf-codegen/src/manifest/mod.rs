//! The file formats, as Rust types. The JSON Schema that `schemars` derives from each is what files are
//! checked against, and what editors get, so the doc comments on fields are written for authors.

pub(crate) mod capability;
pub(crate) mod entity;
pub(crate) mod eval;
mod format;
pub(crate) mod options;
pub(crate) mod request;
pub(crate) mod results;

use std::ops::Deref;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use format::FileFormat;

use crate::load::Spot;

const SEMANTIC_VERSION: &str =
    r"^(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)(-[0-9A-Za-z.-]+)?(\+[0-9A-Za-z.-]+)?$";

/// Anything that a team wants to keep in a file. aicf does not read it.
type Extensions = serde_json::Map<String, serde_json::Value>;

/// The version of the file format. Write it in quotes: "1.0".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) enum SchemaVersion {
    #[default]
    #[serde(rename = "1.0")]
    V1,
}

/// A file that passed its format: its typed contents, and its root for placing diagnostics.
#[derive(Clone, Debug)]
pub(crate) struct Manifest<T> {
    pub value: T,
    pub spot: Spot,
}

impl<T> Deref for Manifest<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}
