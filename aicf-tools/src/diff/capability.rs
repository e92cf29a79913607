//! Classifying the changes to capabilities.

use std::fmt::Display;

use aicf_codegen::__private::resolve::expanded;
use aicf_codegen::__private::schema::{Model, NodeId};
use aicf_core::json::{Document, empty_object, parse_json};
use aicf_core::tables::Offer;
use aicf_core::text::backticked;
use aicf_runtime::{CapabilityInfo, CapabilityStatus, LifecycleStep, Provider};

use super::exposure;
use super::pairs::paired;
use super::policy::{self, Read};
use super::report::ChangeClass::{self, Breaking, Compatible, Loosened};
use super::report::{Change, Changes};
use super::schemas::{Purpose, Sameness, differences, losses};
use super::version::Version;
use crate::Bundle;

/// The keys that no decision depends on.
const DESCRIPTIVE_KEYS: [&str; 11] = [
    "open_world",
    "name",
    "summary",
    "model_description",
    "domain",
    "owner",
    "when_to_use",
    "when_not_to_use",
    "tags",
    "evals",
    "extensions",
];

pub fn changes(old: &Bundle, new: &Bundle) -> Vec<Change> {
    let mut all = Vec::new();
    for (id, pair) in paired(Version::all(old), Version::all(new)) {
        let mut changes = Changes { id, is_announced: false, list: Vec::new() };
        match pair {
            (Some(old), Some(new)) => {
                changes.is_announced = major(&new.info.version) > major(&old.info.version);
                changes.standing(old.info, new.info);
                changes.access(old.info, new.info);
                changes.lifecycle(old, new);
                exposure::compare(old, new, &mut changes);
                let guarded = policy::compare(old, new, &mut changes);
                changes.schemas(old, new, &guarded);
                changes.offers(old.info, new.info);
                changes.descriptions(old, new);
            }
            (Some(Version { info, .. }), None) => {
                changes.is_announced =
                    matches!(info.status, CapabilityStatus::Deprecated | CapabilityStatus::Disabled);
                changes.add(Breaking, "", format!("removed while {}", info.status));
            }
            (None, Some(new @ Version { info, .. })) => {
                // A new capability has no earlier version to compare with, so it announces a loosening by
                // having a major version above 1.
                changes.is_announced = major(&info.version) > major("1");
                policy::report_new_writer(old, new, &mut changes);
                changes.add(
                    Compatible,
                    "",
                    format!("added: {}, {}, risk {}", info.status, info.capability_type, info.risk_tier),
                );
            }
            (None, None) => {}
        }
        changes.list.sort_by_key(|change| change.class);
        all.append(&mut changes.list);
    }
    all
}

/// The major version as a sort key. Comparing the length and then the digits gives numeric order, and cannot
/// overflow.
fn major(version: &str) -> (usize, &str) {
    let digits = version.split('.').next().unwrap_or_default();
    (digits.len(), digits)
}

fn loosened_if(is_looser: bool) -> ChangeClass {
    if is_looser { Loosened } else { Compatible }
}

fn or_none(value: Option<impl Display>) -> String {
    value.map_or_else(|| "none".to_owned(), |value| value.to_string())
}

impl Changes<'_> {
    fn value<T: PartialEq + Display>(&mut self, class: ChangeClass, path: &str, old: T, new: T) {
        if old != new {
            self.add(class, path, format!("{old} → {new}"));
        }
    }

    fn safeguard(&mut self, path: &str, old: bool, new: bool) {
        self.value(loosened_if(old), path, old, new);
    }

    fn entries<T: PartialEq + AsRef<str>>(
        &mut self,
        path: &str,
        old: &[T],
        new: &[T],
        removal: ChangeClass,
        addition: ChangeClass,
    ) {
        for (class, verb, from, to) in [(removal, "removed", old, new), (addition, "added", new, old)] {
            for entry in from.iter().filter(|entry| !to.contains(entry)) {
                self.add(class, path, format!("{} {verb}", backticked(entry.as_ref())));
            }
        }
    }

    fn standing(&mut self, old: &CapabilityInfo, new: &CapabilityInfo) {
        self.value(Compatible, "version", &old.version, &new.version);
        let is_enabled = new.status == CapabilityStatus::Active || old.status == CapabilityStatus::Disabled;
        self.value(loosened_if(is_enabled), "status", old.status, new.status);
        self.value(Breaking, "capability_type", old.capability_type, new.capability_type);
        self.value(loosened_if(new.risk_tier < old.risk_tier), "risk_tier", old.risk_tier, new.risk_tier);
        self.entries("side_effects", &old.side_effects, &new.side_effects, Compatible, Loosened);
        if old.is_restricted() && !new.is_restricted() {
            self.add(Loosened, "", "no longer restricted, so ordinary toolsets offer it");
        }
    }

    fn access(&mut self, old: &CapabilityInfo, new: &CapabilityInfo) {
        self.entries("authorization.permissions", &old.permissions, &new.permissions, Loosened, Compatible);
        self.entries("authorization.data_scope", &old.data_scope, &new.data_scope, Loosened, Compatible);
        self.safeguard("authorization.tenant_scoped", old.tenant_scoped, new.tenant_scoped);
        self.safeguard(
            "authorization.requires_user_context",
            old.requires_user_context,
            new.requires_user_context,
        );
        self.safeguard("policy.approval_required", old.approval_required, new.approval_required);
        self.value(
            loosened_if(new.autonomy_tier > old.autonomy_tier),
            "autonomy_tier",
            old.autonomy_tier,
            new.autonomy_tier,
        );
        let (old, new) = (old.max_autonomy_tier, new.max_autonomy_tier);
        let is_raised = old.is_some_and(|old| new.is_none_or(|new| new > old));
        self.value(loosened_if(is_raised), "policy.max_autonomy_tier", or_none(old), or_none(new));
    }

    fn lifecycle(&mut self, old: Version<'_>, new: Version<'_>) {
        for step in LifecycleStep::ALL {
            let path = format!("lifecycle.{step}");
            let was_on = old.info.lifecycle.contains(step);
            // `prepare` and `commit` determine which operation a call is decided as, so changing either is
            // breaking.
            let class = if matches!(step, LifecycleStep::Prepare | LifecycleStep::Commit) {
                Breaking
            } else {
                loosened_if(was_on)
            };
            self.value(class, &path, was_on, new.info.lifecycle.contains(step));
        }
        let (old_commit, new_commit) =
            (old.info.commit_capability_id.as_ref(), new.info.commit_capability_id.as_ref());
        let class = if old_commit.is_some() { Breaking } else { Compatible };
        self.value(class, "lifecycle.commit_capability_id", or_none(old_commit), or_none(new_commit));

        self.safeguard("idempotency.required", old.info.idempotency_required, new.info.idempotency_required);
        // Adding a key field makes fewer calls count as repeats, which loosens. Removing one makes different
        // calls count as repeats, which breaks them.
        let (old, new) = (old.resolved.key_fields(), new.resolved.key_fields());
        self.entries(
            "idempotency.key_fields",
            old,
            new,
            if new.is_empty() { Loosened } else { Breaking },
            loosened_if(!old.is_empty()),
        );
    }

    /// Compares the input and output schemas. Widening the input is a loosening only in the `guarded` parts:
    /// those that are recorded in history, or that a rule reads in a way that the diff cannot follow.
    fn schemas(&mut self, old: Version<'_>, new: Version<'_>, guarded: &[Read]) {
        let (old_input, new_input) =
            ((old.schemas(), old.resolved.input), (new.schemas(), new.resolved.input));
        self.schema("input", old_input, new_input, Purpose::Calls, guarded);
        let [old_layout, new_layout] =
            [old, new].map(|version| (&version.bundle.tables().schemas, version.info.compiled.input.layout));
        for (path, _) in losses(new_layout, old_layout)
            .into_iter()
            .filter(|(path, _)| guarded.iter().any(|read| read.covers(path)))
        {
            self.add(
                Loosened,
                &format!("input{path}"),
                "widened: its type now holds values that a rule may not catch",
            );
        }
        for (path, loss) in losses(old_layout, new_layout) {
            let path = format!("input{path}");
            if !self.list.iter().any(|change| change.class == Breaking && change.path.starts_with(&path)) {
                self.add(Breaking, &path, loss);
            }
        }
        let (old_output, new_output) =
            ((old.schemas(), old.resolved.output), (new.schemas(), new.resolved.output));
        self.schema("output", old_output, new_output, Purpose::Values, &[]);
    }

    fn schema(
        &mut self,
        root: &str,
        old: (&Model, NodeId),
        new: (&Model, NodeId),
        purpose: Purpose,
        guarded: &[Read],
    ) {
        if Sameness::to_the_letter(old.0, new.0).holds(old.1, new.1) {
            return;
        }
        self.add_differences(root, differences(old, new, purpose), |difference| {
            match (purpose, difference.is_widening) {
                (Purpose::Calls, true) => {
                    loosened_if(guarded.iter().any(|read| read.is_reached_by(difference)))
                }
                (Purpose::Calls, false) | (Purpose::Values, true) => Breaking,
                (Purpose::Values, false) => Compatible,
            }
        });
    }

    fn offers(&mut self, old: &CapabilityInfo, new: &CapabilityInfo) {
        fn tools(info: &CapabilityInfo) -> Vec<(Provider, &str)> {
            let offers = Provider::ALL.iter().zip(info.compiled.offers.iter());
            offers
                .filter_map(|(provider, offer)| {
                    if let Offer::Tool { name, .. } = offer { Some((*provider, &**name)) } else { None }
                })
                .collect()
        }
        let pairs = paired(tools(old), tools(new));
        if let Some((old, new)) =
            pairs.values().filter_map(|(old, new)| old.zip(*new)).find(|(old, new)| old != new)
        {
            self.value(Breaking, "tool name", old, new);
        }
        let providers = |info| tools(info).into_iter().map(|(provider, _)| provider).collect::<Vec<_>>();
        self.entries("providers", &providers(old), &providers(new), Breaking, Compatible);
    }

    fn descriptions(&mut self, old: Version<'_>, new: Version<'_>) {
        let [old_template, new_template] = [old, new].map(|version| &version.bundle.resolved().template);
        if old_template != new_template && old.info.description != new.info.description {
            self.add(Compatible, "description", "changed by the description template");
        }
        if old.info.trace_attributes != new.info.trace_attributes {
            self.add(Compatible, "observability.trace_attributes", "changed");
        }
        let [old, new] = [old, new].map(|version| {
            let text =
                expanded(version.resolved.manifest.spot.json(), &version.bundle.resolved().options.defaults);
            parse_json(&text).map_or_else(|_| empty_object(), Document::into_owned)
        });
        let (old, new) = (old.root(), new.root());
        for key in DESCRIPTIVE_KEYS.into_iter().filter(|key| old.get(key) != new.get(key)) {
            self.add(Compatible, key, "changed");
        }
    }
}
