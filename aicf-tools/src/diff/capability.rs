//! Classifying the changes to capabilities.

use std::fmt::Display;

use aicf_codegen::__private::manifest::capability::ALL_ARGUMENTS;
use aicf_codegen::__private::resolve::expanded;
use aicf_codegen::__private::schema::{Keyword, Model, Node, NodeId};
use aicf_core::json::{Document, empty_object, parse_json};
use aicf_core::tables::Offer;
use aicf_core::text::backticked;
use aicf_runtime::{CapabilityInfo, CapabilityStatus, LifecycleStep, Operation, Provider};

use super::digest::digest_of;
use super::exposure;
use super::pairs::paired;
use super::policy::{self, Read};
use super::record_uses::RecordUses;
use super::report::ChangeClass::{self, Breaking, Compatible, Loosened};
use super::report::{Change, Changes};
use super::schemas::{Difference, Purpose, Sameness, UNDECLARED_REFUSED, differences, is_within, losses};
use super::version::Version;
use crate::Bundle;
use crate::hidden_fields::places_where;

/// The keys that no decision depends on.
const DESCRIPTIVE_KEYS: [&str; 12] = [
    "open_world",
    "programmatic",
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
    let uses = RecordUses::of(old, new);
    let mut all = Vec::new();
    for (id, (before, now)) in paired(Version::all(old), Version::all(new)) {
        let mut changes = Changes { id, is_announced: false, list: Vec::new() };
        match (before, now) {
            (Some(old), Some(new)) => {
                changes.is_announced = major(&new.info.version) > major(&old.info.version);
                changes.standing(old.info, new.info);
                changes.access(old.info, new.info);
                changes.times(old, new);
                changes.limits(old, new);
                changes.lifecycle(old, new);
                changes.spellings(old, new);
                exposure::compare(old, new, &mut changes);
                let guarded = policy::compare(old, new, &uses, &mut changes);
                changes.schemas(old, new, &guarded);
                changes.offers(old.info, new.info);
                changes.descriptions(old, new);
            }
            (Some(Version { info, .. }), None) => {
                changes.is_announced =
                    matches!(info.status, CapabilityStatus::Deprecated | CapabilityStatus::Disabled);
                changes.add(Breaking, "", format!("removed while {}", info.status));
            }
            (None, Some(new)) => {
                policy::report_new_writer(old, new, &uses, &mut changes);
                changes.addition(new);
            }
            (None, None) => {}
        }
        let is_harmless = is_out_of_use(before, now, &uses);
        for change in &mut changes.list {
            if is_harmless {
                (change.class, change.blocking, change.example) = (Compatible, false, None);
            } else if change.blocking {
                change.digest = digest_of(change, before, now);
            }
        }
        changes.list.sort_by_key(|change| change.class);
        all.append(&mut changes.list);
    }
    all
}

/// Whether the capability is disabled now, or is only a draft that no other capability depends on. Putting it to use
/// later is a loosening, and all its terms are reviewed then.
fn is_out_of_use(old: Option<Version<'_>>, new: Option<Version<'_>>, uses: &RecordUses<'_>) -> bool {
    let is_lone_draft = |version: Version<'_>| {
        let mut records = version.resolved.whole_policy.records();
        version.info.status == CapabilityStatus::Draft
            && !records.any(|record| uses.was_read_by_another(&record.name, &version.info.id))
    };
    new.is_some_and(|new| new.info.status == CapabilityStatus::Disabled)
        || old.into_iter().chain(new).all(is_lone_draft)
}

/// The major version as a sort key. Comparing the length and then the digits gives numeric order, and cannot
/// overflow.
fn major(version: &str) -> (usize, &str) {
    let digits = version.split('.').next().unwrap_or_default();
    (digits.len(), digits)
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
        self.value(ChangeClass::loosened_if(old), path, old, new);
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

    fn addition(&mut self, new: Version<'_>) {
        let info = new.info;
        let is_held = info.approval_required && info.operation() != Operation::Prepare;
        let runs_unreviewed = !info.is_read_only() && !is_held && info.status != CapabilityStatus::Draft;
        let note =
            if runs_unreviewed { "; it has side effects, and not every call needs approval" } else { "" };
        let message =
            format!("added: {}, {}, risk {}{note}", info.status, info.capability_type, info.risk_tier);
        self.add(ChangeClass::loosened_if(runs_unreviewed), "", message);
        for policy in new
            .bundle
            .resolved()
            .shared_policies
            .iter()
            .filter(|policy| policy.manifest.applies_to.excepts(&info.id))
        {
            self.add(
                Loosened,
                "",
                format!("added under the `except` of the policy {}", backticked(&policy.manifest.id)),
            );
        }
    }

    fn limits(&mut self, old: Version<'_>, new: Version<'_>) {
        let [old, new] = [old, new].map(|version| or_none(version.info.compiled.max_result_bytes));
        self.value(Compatible, "max_result_bytes", old, new);
    }

    fn times(&mut self, old: Version<'_>, new: Version<'_>) {
        let is_shorter = new.info.compiled.policy.window < old.info.compiled.policy.window;
        self.value(
            ChangeClass::loosened_if(is_shorter),
            "idempotency.window",
            old.resolved.window(),
            new.resolved.window(),
        );
        self.value(Compatible, "idempotency.lease", old.resolved.lease(), new.resolved.lease());
        let [before, now] =
            [old, new].map(|version| version.resolved.expires_after().map_or(u64::MAX, i64::unsigned_abs));
        let [old, new] =
            [old, new].map(|version| version.resolved.policy.expires_after.as_deref().unwrap_or("7d"));
        self.value(ChangeClass::loosened_if(now > before), "policy.expires_after", old, new);
    }

    fn standing(&mut self, old: &CapabilityInfo, new: &CapabilityInfo) {
        self.value(Compatible, "version", &old.version, &new.version);
        let was_out_of_use = matches!(old.status, CapabilityStatus::Draft | CapabilityStatus::Disabled);
        let is_enabled = new.status == CapabilityStatus::Active || was_out_of_use;
        self.value(ChangeClass::loosened_if(is_enabled), "status", old.status, new.status);
        self.value(Breaking, "capability_type", old.capability_type, new.capability_type);
        self.value(
            ChangeClass::loosened_if(new.risk_tier < old.risk_tier),
            "risk_tier",
            old.risk_tier,
            new.risk_tier,
        );
        self.entries("side_effects", &old.side_effects, &new.side_effects, Compatible, Compatible);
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
            ChangeClass::loosened_if(new.autonomy_tier > old.autonomy_tier),
            "autonomy_tier",
            old.autonomy_tier,
            new.autonomy_tier,
        );
        let (old, new) = (old.max_autonomy_tier, new.max_autonomy_tier);
        let is_raised = old.is_some_and(|old| new.is_none_or(|new| new > old));
        self.value(
            ChangeClass::loosened_if(is_raised),
            "policy.max_autonomy_tier",
            or_none(old),
            or_none(new),
        );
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
                ChangeClass::loosened_if(was_on)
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
        if new == [ALL_ARGUMENTS] && !old.is_empty() {
            return self.value(Loosened, "idempotency.key_fields", old.join(", "), ALL_ARGUMENTS.to_owned());
        }
        self.entries(
            "idempotency.key_fields",
            old,
            new,
            if new.is_empty() { Loosened } else { Breaking },
            ChangeClass::loosened_if(!old.is_empty()),
        );
    }

    /// `format: path` is not enforced, so the schemas' comparison passes over it. But with it, `a//b` repeats `a/b`,
    /// and a grant for one covers the other.
    fn spellings(&mut self, old: Version<'_>, new: Version<'_>) {
        let [before, now] = [old, new].map(|version| {
            let is_path = |node: &Node| {
                node.keywords.iter().any(|own| matches!(own, Keyword::Format(name) if name == "path"))
            };
            places_where(version.schemas(), version.resolved.input, |node| is_path(node).then_some(()))
        });
        let is_under = |place: &str, argument: &String| {
            argument == ALL_ARGUMENTS || is_within(place, &format!(".{argument}"))
        };
        for (place, ()) in before.iter().filter(|place| !now.contains(place)) {
            if new.resolved.key_fields().iter().any(|field| is_under(place, field)) {
                self.add(
                    Loosened,
                    &format!("input{place}"),
                    "no longer a path, so another spelling is no repeat",
                );
            }
        }
        let of_rules = new.resolved.whole_policy.rules().filter_map(|rule| rule.reviewers.as_ref());
        let reviewers = of_rules.chain(&new.resolved.policy.reviewers);
        let remembered: Vec<_> =
            reviewers.filter_map(|own| own.remember.as_ref()).flat_map(|own| &own.by).collect();
        for (place, ()) in now.iter().filter(|place| !before.contains(place)) {
            if remembered.iter().any(|argument| is_under(place, argument)) {
                self.add(Loosened, &format!("input{place}"), "now a path, so a grant covers more spellings");
            }
        }
    }

    /// Compares the input and output schemas. `guarded` are the parts of the input that rules and records read.
    fn schemas(&mut self, old: Version<'_>, new: Version<'_>, guarded: &[Read]) {
        let acts = !new.info.is_read_only() || new.info.operation() == Operation::Prepare;
        let [old_input, new_input] = [old, new].map(|version| (version.schemas(), version.resolved.input));
        self.schema("input", old_input, new_input, Purpose::Calls, |difference| {
            // A read may gain an optional argument, unless a rule reads the object that it goes into.
            let is_harmless = difference.is_new_property()
                && !acts
                && !guarded.iter().any(|read| read.is_reached_by(difference));
            if difference.is_widening { ChangeClass::loosened_if(!is_harmless) } else { Breaking }
        });
        let [old_layout, new_layout] =
            [old, new].map(|version| (&version.bundle.tables().schemas, version.info.compiled.input.layout));
        for (path, gain) in losses(new_layout, old_layout) {
            if gain == UNDECLARED_REFUSED {
                self.add(Loosened, &format!("input{path}"), "widened: undeclared members are now admitted");
            } else if guarded.iter().any(|read| read.covers(&path)) {
                self.add(
                    Loosened,
                    &format!("input{path}"),
                    "widened: its type now holds values that a rule may not catch",
                );
            }
        }
        for (path, loss) in losses(old_layout, new_layout) {
            let path = format!("input{path}");
            if !self.list.iter().any(|change| change.class == Breaking && change.path.starts_with(&path)) {
                self.add(Breaking, &path, loss);
            }
        }
        let (old_output, new_output) =
            ((old.schemas(), old.resolved.output), (new.schemas(), new.resolved.output));
        self.schema("output", old_output, new_output, Purpose::Values, |difference| {
            if difference.is_widening { Breaking } else { Compatible }
        });
    }

    fn schema(
        &mut self,
        root: &str,
        old: (&Model, NodeId),
        new: (&Model, NodeId),
        purpose: Purpose,
        classify: impl Fn(&Difference) -> ChangeClass,
    ) {
        if Sameness::to_the_letter(old.0, new.0).holds(old.1, new.1) {
            return;
        }
        self.add_differences(root, differences(old, new, purpose), classify);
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
        // `aicf-http` sends what this says. With another method, a read deletes; with other parameters, a rule
        // checks the wrong one.
        let [old_request, new_request] = [old, new].map(|manifest| manifest.get("extensions")?.get("http"));
        if old_request.is_some() && old_request != new_request {
            self.add(
                Loosened,
                "extensions.http",
                "changed, so the tool sends another request than the one reviewed",
            );
        }
        for key in DESCRIPTIVE_KEYS.into_iter().filter(|key| old.get(key) != new.get(key)) {
            self.add(Compatible, key, "changed");
        }
    }
}
