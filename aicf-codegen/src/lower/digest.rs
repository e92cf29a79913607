//! The digest of all that decides a capability's calls. Wording is no part of it.

use std::fmt::Write;

use aicf_core::json::canonical;
use aicf_core::tables::PolicyRow;

use crate::resolve::{Capability, Record, Resolved};
use crate::schema::{Keyword, Model, NodeId};

/// The annotations that have an effect.
const EFFECTIVE: [&str; 5] = ["default", "format", "x-log", "x-permission", "x-volatile"];

/// The text that the digest is made from. `row` has the digest of each rule's condition and reviewers.
pub(super) fn policy_terms(bundle: &Resolved, capability: &Capability, row: &PolicyRow) -> String {
    let Capability { manifest, whole_policy: policy, .. } = capability;
    let access = &manifest.authorization;
    let mut permissions: Vec<_> = access.permissions.iter().collect();
    permissions.sort();
    permissions.dedup();
    let enforced = row.deny_if.iter().chain(row.approval_required_if.iter()).map(|rule| (false, rule));
    let rules = enforced.chain(row.shadow.iter().map(|(_, rule)| (true, rule)));
    let mut rules: Vec<_> = rules.map(|(is_shadow, rule)| (is_shadow, &rule.review.condition)).collect();
    rules.sort();
    let spelt = |record: &Record| {
        let members = record
            .members()
            .into_iter()
            .map(|(name, typed)| (name.map(str::to_owned), typed.spelling.clone()));
        (record.name.clone(), members.collect::<Vec<_>>())
    };
    let records =
        [&policy.before, &policy.after].map(|records| records.iter().map(spelt).collect::<Vec<_>>());
    let who = (permissions, access.tenant_scoped, access.requires_user_context);
    let tiers = (
        manifest.status,
        manifest.capability_type,
        manifest.autonomy_tier,
        manifest.policy.max_autonomy_tier,
    );
    let review = (manifest.policy.approval_required, &row.blanket.condition, row.expires_after, &row.terms);
    let repeats = (
        bundle.options.journal,
        manifest.requires_idempotency(),
        manifest.key_fields(),
        row.window,
        row.lease,
    );
    let settings = (who, tiers, review, repeats, bundle.options.unknown_arguments, rules, records);
    // Strings, integers and lists always serialize.
    let mut terms = serde_json::to_string(&settings).unwrap_or_default();
    terms += &schema_terms(&bundle.schemas, capability.input);
    terms += &schema_terms(&bundle.schemas, capability.output);
    for fact in &policy.facts {
        terms.extend([fact.full_name(), schema_terms(&bundle.schemas, fact.schema)]);
    }
    terms
}

/// Each keyword that has an effect, in `root` and all that it leads to. Schemas are numbered as they are met, so
/// that the result does not depend on the rest of the bundle.
pub fn schema_terms(model: &Model, root: NodeId) -> String {
    let mut met = indexmap::IndexSet::from([root]);
    let mut terms = String::new();
    for position in 0.. {
        let Some(node) = met.get_index(position).map(|id| &model[*id]) else { break };
        let has_effect = |keyword: &&Keyword| !keyword.is_annotation() || EFFECTIVE.contains(&keyword.name());
        let mut keywords: Vec<_> = node.keywords.iter().filter(has_effect).collect();
        keywords.sort_by_key(|keyword| keyword.name());
        for keyword in keywords {
            let (written, children) = (node.spot.json().get(keyword.name()), keyword.children());
            terms.extend([" ", keyword.name()]);
            let is_keyed = matches!(
                keyword,
                Keyword::Properties(_) | Keyword::PatternProperties(_) | Keyword::DependentSchemas(_)
            );
            match written {
                Some(named) if is_keyed => terms.extend(named.members().map(|(name, _)| name.to_text())),
                Some(value) if children.is_empty() => terms += &canonical(value),
                _ => {}
            }
            for child in children {
                let _ = write!(terms, "#{}", met.insert_full(child).0);
            }
        }
        terms.push_str(if node.is_never() { "!;" } else { ";" });
    }
    terms
}
