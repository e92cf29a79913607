//! Deriving an idempotency key from a call.

use super::Job;
use crate::hash::sha256;
use crate::json::quoted;

impl Job<'_> {
    /// The hash of `{"capability":…,"fields":{…},"tenant":…}` in canonical form. Hosts store these
    /// keys, so the form never changes.
    pub(super) fn derived_idempotency_key(&self) -> Option<String> {
        let paths = &self.capability.compiled.key_fields;
        if paths.is_empty() {
            return None;
        }
        let arguments = self.seen_arguments();
        let mut fields: Vec<_> = paths
            .iter()
            .filter_map(|path| Some((path.join("."), arguments.follow(path)?.canonical())))
            .collect();
        fields.sort();
        let fields: Vec<_> = fields.iter().map(|(name, value)| format!("{}:{value}", quoted(name))).collect();
        let or_null = |id: Option<&str>| id.map_or_else(|| "null".to_owned(), quoted);
        // Users of one tenant share an action, but must not share what each is allowed to read.
        let user = if self.capability.is_read_only() {
            format!(r#","user":{}"#, or_null(self.context.user_id()))
        } else {
            String::new()
        };
        let (id, tenant) = (quoted(&self.capability.id), or_null(self.context.tenant_id()));
        Some(sha256(&format!(
            r#"{{"capability":{id},"fields":{{{}}},"tenant":{tenant}{user}}}"#,
            fields.join(",")
        )))
    }
}
