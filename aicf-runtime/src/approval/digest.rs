//! The digest that binds an approval to one call.

use serde::Serialize;

use super::pending::Subject;
use crate::call::CallId;
use crate::catalog::CapabilityStatus;
use crate::dispatch::Caller;
use crate::hash::sha256;

impl Subject {
    /// Stored approvals hold these digests, so the form that is hashed never changes: a JSON array of
    /// the fields below, in this order.
    pub(super) fn digest(&self, rules: &[Option<String>], deadline: Option<u64>) -> String {
        #[derive(Serialize)]
        struct Bound<'a>(
            &'a str,
            &'a str,
            Option<&'a str>,
            Option<&'a str>,
            Option<&'a CallId>,
            &'a str,
            Option<&'a str>,
            &'a [Option<String>],
            Caller,
            &'a [CapabilityStatus],
            Option<u64>,
        );

        let bound = Bound(
            &self.capability_id,
            &self.capability_version,
            self.user_id.as_deref(),
            self.tenant_id.as_deref(),
            self.call_id.as_ref(),
            &self.arguments,
            self.idempotency_key.as_deref(),
            rules,
            self.caller,
            &self.admitted,
            deadline,
        );
        // Strings, integers and arrays always serialize.
        sha256(&serde_json::to_string(&bound).unwrap_or_default())
    }
}
