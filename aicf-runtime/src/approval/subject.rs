//! The part of a call that an approval is bound to.

use aicf_core::tables::CapabilityStatus;
use aicf_core::text::sha256;
use serde::Serialize;

use crate::call_id::CallId;
use crate::context::Options;
use crate::policy::Caller;
use crate::serde_object::stored_fields;

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Subject {
    pub capability_id: String,
    pub capability_version: String,
    pub user_id: Option<String>,
    pub tenant_id: Option<String>,
    pub call_id: Option<CallId>,
    /// Text, so that no store can round a number in it.
    pub arguments: String,
    pub idempotency_key: Option<String>,
    pub caller: Caller,
    /// The statuses that the options admitted besides `active`.
    pub admitted: Vec<CapabilityStatus>,
}

stored_fields!(Subject {
    capability_id,
    capability_version,
    user_id,
    tenant_id,
    call_id,
    arguments,
    idempotency_key,
    caller,
    admitted,
});

impl Subject {
    /// Stored approvals hold these digests, so the form that is hashed never changes: a JSON array of the
    /// values below, in this order.
    pub(super) fn digest(&self, rules: &[Option<String>], deadline: Option<u64>) -> String {
        digest_of(&(
            &self.capability_id,
            &self.capability_version,
            &self.user_id,
            &self.tenant_id,
            &self.call_id,
            &self.arguments,
            &self.idempotency_key,
            rules,
            self.caller,
            &self.admitted,
            deadline,
        ))
    }

    pub fn options(&self) -> Options {
        let admits = |status| self.admitted.contains(&status);
        Options {
            include_draft: admits(CapabilityStatus::Draft),
            include_experimental: admits(CapabilityStatus::Experimental),
            include_deprecated: admits(CapabilityStatus::Deprecated),
            include_disabled_for_tests: admits(CapabilityStatus::Disabled),
            // A restricted capability was already admitted when the call was made, or it would not be
            // pending.
            include_restricted: true,
            ..Options::default()
        }
    }
}

pub(super) fn digest_of(parts: &impl Serialize) -> String {
    // Strings, integers and arrays always serialize.
    sha256(&serde_json::to_string(parts).unwrap_or_default())
}

/// A digest of `digest` that only someone who knows `secret` can test a guess against.
pub(super) fn keyed(secret: &str, call_id: &str, digest: &str) -> String {
    digest_of(&(secret, call_id, digest))
}
