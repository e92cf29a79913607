//! What must be worked out for calls and approvals of format version 1, which stored less than today's.

use aicf_core::tables::PolicyRow;

use super::subject::Subject;
use crate::policy::Reason;

/// Version 1 gave a call no id. Every copy of the call must get the same one, so it is a hash of the call.
pub(super) fn id_of(call: &Subject) -> String {
    call.digest(&[], None)[..32].to_owned()
}

/// Version 1 did not store whether the host supplied the idempotency key. The host did if the stored key
/// differs from `derived_key`, the key that aicf derives from the arguments.
pub(super) fn is_hosts_key(call: &Subject, derived_key: Option<&str>) -> bool {
    call.idempotency_key.is_some() && call.idempotency_key.as_deref() != derived_key
}

/// aicf lower-cases uuids in arguments, but version 1 hashed them as they were written. If the arguments
/// differ only in letter case, this gives `today` the stored text, so that the digests can match.
pub(super) fn restore_letter_case(stored: &Subject, today: &mut Subject) {
    if stored.arguments.eq_ignore_ascii_case(&today.arguments) {
        today.arguments.clone_from(&stored.arguments);
    }
}

/// Whether a version 1 approval covers `need`. Version 1 kept only the names of the rules that a reviewer was
/// shown, and two rules can share a name. So if two rules named `large` can require approval, `shown_rules`
/// must list `large` twice. A need with `reviewers` is never covered, since version 1 had no such setting.
pub(super) fn covers(shown_rules: &[Option<String>], need: &Reason<'_>, policy: &PolicyRow) -> bool {
    let namesakes = policy.holding_rules().filter(|rule| Some(&*rule.name) == need.rule());
    let shown = shown_rules.iter().filter(|rule| rule.as_deref() == need.rule());
    need.review().is_some_and(|review| review.reviewers.is_none())
        && shown.count() >= namesakes.count().max(1)
}
