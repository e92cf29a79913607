//! Deriving an idempotency key from a call.

use aicf_core::json::{Json, canonical, quoted};
use aicf_core::tables::CapabilityInfo;
use aicf_core::text::sha256;

use crate::context::Context;

/// The hash of `{"capability":…,"fields":{…},"tenant":…}` in canonical form. Hosts store these keys, so the
/// form never changes. Returns `None` if every field in `key_fields` is absent or null, since all such calls
/// would otherwise share one key.
pub fn derived_key(capability: &CapabilityInfo, arguments: Json<'_>, context: &Context) -> Option<String> {
    let mut fields = Vec::new();
    let mut has_value = false;
    for path in capability.compiled.key_fields.iter() {
        if path.is_empty() {
            // `key_fields: all` gives a key even to a call with no arguments.
            has_value = true;
            fields
                .extend(arguments.members().map(|(name, value)| (name.text().to_owned(), canonical(value))));
        } else if let Some(value) = path.iter().try_fold(arguments, |value, segment| value.child(segment)) {
            has_value |= !value.is_null();
            fields.push((path.join("."), canonical(value)));
        }
    }
    if !has_value {
        return None;
    }
    fields.sort();
    let fields: Vec<_> = fields.iter().map(|(name, value)| format!("{}:{value}", quoted(name))).collect();
    let or_null = |id: Option<&str>| id.map_or_else(|| "null".to_owned(), quoted);

    let mut text = format!(
        r#"{{"capability":{},"fields":{{{}}},"tenant":{}"#,
        quoted(&capability.id),
        fields.join(","),
        or_null(context.tenant_id())
    );
    // A write has one key for the whole tenant, so two users cannot both issue the same refund. A read's key
    // includes the user, so that a result cached under it never reaches another user.
    if capability.is_read_only() {
        text.extend([r#","user":"#, &or_null(context.user_id())]);
    }
    Some(sha256(&(text + "}")))
}
