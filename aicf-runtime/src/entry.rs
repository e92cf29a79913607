//! One entry of a list of history.

use std::sync::Arc;
use std::time::SystemTime;

use aicf_core::json::{Document, Json, parse_json};

use crate::debug_fields::debug_fields;
use crate::handler_error::HandlerError;

/// One value that a call recorded.
#[derive(Clone)]
pub struct Entry {
    pub(crate) at: SystemTime,
    pub(crate) document: Arc<Document<'static>>,
}

impl Entry {
    /// An entry as a store kept it.
    ///
    /// # Errors
    ///
    /// If `json` is not JSON.
    pub fn parse(at: SystemTime, json: &str) -> Result<Self, HandlerError> {
        let value = parse_json(json).map_err(|error| format!("a stored entry is not JSON: {error}"))?;
        Ok(Self { at, document: Arc::new(value.into_owned()) })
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
        self.document.root()
    }
}

// `Debug` leaves out its value.
debug_fields!(Entry, |entry| { at: entry.at });
