//! Comparing calls by value, so that `"19.90"` repeats `"19.9"`.

use std::collections::HashMap;

use aicf_core::json::{Document, build_json, canonical};
use aicf_core::tables::{Check, Format, Meaning};
use aicf_runtime::__private::engine::{Job, derived_key, for_each_passing};
use aicf_runtime::__private::storage::normal_text;
use serde::{Deserialize, Serialize};

use super::index::digest_of;

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint {
    /// Calls with the same key can repeat each other.
    pub key: String,
    pub arguments: String,
    /// Whether the call is a write with an idempotency key. Any other call repeats only one that has not started.
    pub is_keyed: bool,
}

impl Fingerprint {
    /// It is `None` if the tool is unknown or the arguments are not valid.
    pub fn of(job: &Job<'_>) -> Option<Self> {
        let (capability, context, values) = (job.capability()?, &job.context, normal_arguments(job)?);
        let arguments = digest_of(&canonical(values.root()));
        let idempotency_key = match &job.idempotency_key {
            Some(_) if capability.is_read_only() => None,
            Some(_) if !job.has_hosts_key => derived_key(capability, values.root(), context),
            given => given.clone(),
        };
        let (id, tenant, user) = (&*capability.id, context.tenant_id(), context.user_id());
        let key = match &idempotency_key {
            Some(key) => digest_of(&(id, tenant, user.filter(|_| tenant.is_none()), key)),
            None => digest_of(&(id, tenant, user, context.conversation_id(), &arguments)),
        };
        Some(Self { key, arguments, is_keyed: idempotency_key.is_some() })
    }
}

/// The arguments, with each string that has a format in the one spelling of its value.
pub(super) fn normal_arguments(job: &Job<'_>) -> Option<Document<'static>> {
    let (schema, arguments) = (job.capability()?.compiled.input.schema, job.valid_arguments()?);
    let mut meanings = HashMap::new();
    for_each_passing(&job.gate.tables.schemas, schema, arguments, &mut |check, value| {
        meanings.extend(meaning_of(check).map(|meaning| (value.index(), meaning)));
    });
    Some(build_json(|out| {
        out.copy_replacing(arguments, &mut |value| {
            let meaning = *meanings.get(&value.index())?;
            // The prefix keeps a normal form apart from a doubtful string, which stays as it is.
            Some(format!("\0{}", normal_text(meaning, value.as_str()?).ok()?))
        });
    }))
}

fn meaning_of(check: &Check) -> Option<Meaning> {
    Some(match check {
        Check::Format(Format::Decimal) => Meaning::Decimal,
        Check::Format(Format::DateTime) => Meaning::DateTime,
        Check::Format(Format::Uuid) => Meaning::Uuid,
        Check::Format(Format::Email) => Meaning::Email,
        Check::Format(Format::Hostname) => Meaning::Hostname,
        Check::Format(Format::Ipv4 | Format::Ipv6) => Meaning::Ip,
        Check::Format(Format::Uri) => Meaning::Uri,
        Check::Path => Meaning::Path,
        _ => return None,
    })
}
