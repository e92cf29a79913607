//! The id that pairs a call with its result.

use std::fmt;

use aicf_core::json::{Json, Kind, Number};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

/// A provider's id of one call. MCP's may be a number, and is answered as one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum CallId {
    /// The usual form.
    Text(String),
    /// A JSON-RPC request's integer id.
    Number(i64),
}

impl CallId {
    pub(crate) fn read(json: Json<'_>) -> Option<Self> {
        match json.kind() {
            Kind::String(text) => Some(text.into()),
            Kind::Number(Number::Signed(number)) => Some(number.into()),
            _ => None,
        }
    }
}

impl From<String> for CallId {
    fn from(id: String) -> Self {
        Self::Text(id)
    }
}

impl From<&str> for CallId {
    fn from(id: &str) -> Self {
        Self::Text(id.to_owned())
    }
}

impl From<i64> for CallId {
    fn from(id: i64) -> Self {
        Self::Number(id)
    }
}

impl fmt::Display for CallId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(id) => id.fmt(f),
            Self::Number(id) => id.fmt(f),
        }
    }
}

impl Serialize for CallId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Text(id) => id.serialize(serializer),
            Self::Number(id) => id.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for CallId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::String(id) => Ok(Self::Text(id)),
            other => other
                .as_i64()
                .map(Self::Number)
                .ok_or_else(|| serde::de::Error::custom("a call id is a string or an integer")),
        }
    }
}
