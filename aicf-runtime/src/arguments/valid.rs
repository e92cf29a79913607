//! Arguments that have passed every check.

use super::{Arguments, Refusal, check_input};
use crate::json::{Document, Json};
use crate::tables::{CapabilityInfo, Schemas};
use crate::text::Suggestions;

/// A call's arguments as they were written, and the one value that they stand for.
#[derive(Clone)]
pub struct ValidArguments {
    written: Arguments<'static>,
    /// `None` where nothing had to change.
    normalized: Option<Box<Document<'static>>>,
}

impl ValidArguments {
    pub(crate) fn check(
        tables: &Schemas,
        capability: &CapabilityInfo,
        written: Arguments<'static>,
        suggestions: &Suggestions,
    ) -> Result<Self, Refusal> {
        let normalized = check_input(tables, &capability.compiled.input, &written.document, suggestions);
        Ok(Self { normalized: normalized.map_err(Refusal::invalid)?, written })
    }

    pub fn written(&self) -> &Arguments<'static> {
        &self.written
    }

    /// All that rules, records, reviewers, digests, keys and the handler see.
    #[inline]
    pub fn value(&self) -> Json<'_> {
        self.normalized.as_deref().unwrap_or(&self.written.document).root()
    }
}
