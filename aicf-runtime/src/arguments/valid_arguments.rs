//! Arguments that have passed every check.

use aicf_core::json::{Document, Json};
use aicf_core::tables::{CapabilityInfo, Schemas};
use aicf_core::text::Suggestions;
use aicf_core::value::check_input;

use super::{Arguments, DEFAULT_MAX_BYTES, Refusal};
use crate::typed::Decoded;

/// A call's arguments, both as written and normalized (with defaults filled in, for example).
#[derive(Clone)]
pub struct ValidArguments {
    written: Arguments<'static>,
    /// `None` if normalizing changed nothing, so that `written` serves as both.
    normalized: Option<Box<Document<'static>>>,
}

impl ValidArguments {
    #[inline]
    pub(crate) fn check(
        tables: &Schemas,
        capability: &CapabilityInfo,
        written: Arguments<'static>,
        suggestions: &Suggestions,
    ) -> Result<Self, Refusal> {
        let normalized = check_input(tables, &capability.compiled.input, &written.document, suggestions);
        Ok(Self { normalized: normalized.map_err(Refusal::invalid)?, written })
    }

    /// Reads and checks argument text, in the same steps as a model's call takes.
    pub(crate) fn parse(tables: &Schemas, capability: &CapabilityInfo, text: &str) -> Result<Self, Refusal> {
        let written = Arguments::from_text(text, DEFAULT_MAX_BYTES)?;
        Self::check(tables, capability, written, &Suggestions::default())
    }

    /// Passes the normalized arguments to `decode`, which makes a Rust value of them or says why it cannot.
    #[inline]
    pub(crate) fn decode<T>(&self, decode: impl FnOnce(Json<'_>) -> Decoded<T>) -> Result<T, Refusal> {
        decode(self.value()).map_err(|mismatch| Refusal::of_mismatch(*mismatch, self.value()))
    }

    pub fn written(&self) -> &Arguments<'static> {
        &self.written
    }

    /// The normalized arguments. Rules, history records, reviewers, approval digests, idempotency keys and
    /// the handler all use this value, so they cannot disagree about what was asked.
    #[inline]
    pub fn value(&self) -> Json<'_> {
        self.normalized.as_deref().unwrap_or(&self.written.document).root()
    }
}
