//! What a host may loosen or tighten for one toolset, call or decision.

use aicf_core::tables::CapabilityStatus;

use crate::arguments::DEFAULT_MAX_BYTES;

/// Choices that apply to a toolset and its calls, to an application's call, or to a decision.
/// The defaults admit only active capabilities, and offer no restricted one to a model.
///
/// ```
/// let options = aicf_runtime::Options { include_draft: true, ..Default::default() };
/// assert!(!options.include_restricted);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// Admits capabilities whose status is `draft`.
    pub include_draft: bool,
    /// Admits capabilities whose status is `experimental`.
    pub include_experimental: bool,
    /// Admits capabilities whose status is `deprecated`.
    pub include_deprecated: bool,
    /// Admits capabilities whose status is `disabled` to decisions and toolsets. They have no
    /// handler, so a call to one is still denied.
    pub include_disabled_for_tests: bool,
    /// Offers restricted capabilities to a model whose own tier may call them.
    pub include_restricted: bool,
    /// Leaves a tool out if the provider's schema format cannot express one of its constraints, which would
    /// otherwise be described to the model in words.
    pub exact_schemas: bool,
    /// The largest arguments that one call may have. The default is 8 MiB.
    pub max_argument_bytes: usize,
    /// The most text that one result may give a model, media aside. A larger output ends as
    /// [`Outcome::InvalidOutput`](crate::Outcome::InvalidOutput). The default is 8 MiB.
    pub max_result_bytes: usize,
    /// Treats `{"note": null}` as `{}` if `note` is optional and its schema does not allow null. It is for
    /// clients that write such nulls. OpenAI's strict mode needs no option for this.
    pub null_is_absent: bool,
}

impl Options {
    /// Whether a capability with `status` can be used.
    #[inline]
    pub(crate) fn admits(&self, status: CapabilityStatus) -> bool {
        match status {
            CapabilityStatus::Active => true,
            CapabilityStatus::Draft => self.include_draft,
            CapabilityStatus::Experimental => self.include_experimental,
            CapabilityStatus::Deprecated => self.include_deprecated,
            CapabilityStatus::Disabled => self.include_disabled_for_tests,
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            include_draft: false,
            include_experimental: false,
            include_deprecated: false,
            include_disabled_for_tests: false,
            include_restricted: false,
            exact_schemas: false,
            max_argument_bytes: DEFAULT_MAX_BYTES,
            max_result_bytes: DEFAULT_MAX_BYTES,
            null_is_absent: false,
        }
    }
}
