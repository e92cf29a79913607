//! One entry of a list of history.

use std::time::SystemTime;

use aicf_core::json::{Document, Json, parse_json};

use crate::debug_fields::debug_fields;
use crate::handler_error::HandlerError;

/// One value that a call recorded.
#[derive(Clone)]
pub struct Entry {
    at: SystemTime,
    value: Document<'static>,
}

impl Entry {
    /// An entry as a store kept it.
    ///
    /// # Errors
    ///
    /// If `json` is not JSON.
    pub fn parse(at: SystemTime, json: &str) -> Result<Self, HandlerError> {
        let value = parse_json(json).map_err(|error| format!("a stored entry is not JSON: {error}"))?;
        Ok(Self::new(at, value.into_owned()))
    }

    pub(crate) fn new(at: SystemTime, value: Document<'static>) -> Self {
        Self { at, value }
    }

    /// The time of the decision that let its call run.
    pub fn at(&self) -> SystemTime {
        self.at
    }

    /// Its value as JSON text, to store. Keep it as text, so that no number in it is rounded.
    pub fn json(&self) -> String {
        self.value().to_text()
    }

    #[inline]
    pub(crate) fn value(&self) -> Json<'_> {
        self.value.root()
    }
}

// `Debug` leaves out its value.
debug_fields!(Entry, |entry| { at: entry.at });
