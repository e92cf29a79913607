//! A bundle at a glance.

use std::collections::BTreeMap;
use std::fmt;

use aicf_codegen::__private::resolve::Capability;
use aicf_codegen::Diagnostic;
use aicf_core::text::printable;
use serde::Serialize;

use super::PolicyView;
use crate::{Bundle, template};

/// What `aicf inspect` shows. It displays as that text, and serializes as its JSON.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Summary<'b> {
    /// How many manifests there are of all kinds.
    pub manifest_count: usize,
    /// The ids of the capabilities.
    pub capabilities: Vec<&'b str>,
    /// The ids of the entities.
    pub entities: Vec<&'b str>,
    /// The ids of the evals.
    pub evals: Vec<&'b str>,
    /// The capabilities of each type that has any.
    pub capabilities_by_type: BTreeMap<&'static str, Vec<&'b str>>,
    /// The capabilities of each risk tier that has any.
    pub capabilities_by_risk: BTreeMap<&'static str, Vec<&'b str>>,
    /// How many evals each capability names.
    pub eval_coverage: Vec<Coverage<'b>>,
    /// Each capability's whole policy.
    pub policies: Vec<PolicyView<'b>>,
    /// The digest that each capability's events have under `policy`.
    pub policy_digests: BTreeMap<&'b str, &'b str>,
    /// The capabilities that each shared policy applies to.
    pub shared_policies: BTreeMap<&'b str, Vec<&'b str>>,
    /// The bundle's warnings.
    pub warnings: &'b [Diagnostic],
}

/// How many evals one capability names.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Coverage<'b> {
    /// The capability.
    pub capability_id: &'b str,
    /// Evals of ordinary use.
    pub golden: usize,
    /// Evals of misuse.
    pub red_team: usize,
}

/// Counts, capabilities by type and by risk, entities, eval coverage, warnings and policies.
pub fn summary(bundle: &Bundle) -> Summary<'_> {
    let resolved = bundle.resolved();
    let grouped = |key: fn(&Capability) -> &'static str| {
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        resolved
            .capabilities
            .iter()
            .for_each(|capability| groups.entry(key(capability)).or_default().push(capability.id.as_str()));
        groups
    };
    let coverage = resolved.capabilities.iter().map(|capability| Coverage {
        capability_id: &capability.id,
        golden: capability.evals.golden.len(),
        red_team: capability.evals.red_team.len(),
    });
    let shared_policies = resolved.shared_policies.iter().map(|policy| {
        let selected = policy.selected.iter().map(|position| resolved.capabilities[*position].id.as_str());
        (policy.manifest.id.as_str(), selected.collect())
    });
    Summary {
        shared_policies: shared_policies.collect(),
        policy_digests: bundle
            .catalog()
            .capabilities()
            .iter()
            .map(|info| (&*info.id, &*info.compiled.policy.digest))
            .collect(),
        manifest_count: bundle.manifest_count(),
        capabilities: resolved.capabilities.iter().map(|capability| capability.id.as_str()).collect(),
        entities: resolved.entities.iter().map(|entity| entity.id.as_str()).collect(),
        evals: resolved.evals.iter().map(|eval| eval.id.as_str()).collect(),
        capabilities_by_type: grouped(|capability| capability.capability_type.as_str()),
        capabilities_by_risk: grouped(|capability| capability.risk_tier.as_str()),
        eval_coverage: coverage.collect(),
        warnings: bundle.warnings(),
        policies: resolved.capabilities.iter().map(PolicyView::of).collect(),
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = template::render_text(aicf_templates::SUMMARY, self).map_err(|_| fmt::Error)?;
        // A rule's name or condition can hold characters that steer a terminal.
        f.write_str(&text.trim_end().lines().map(printable).collect::<Vec<_>>().join("\n"))
    }
}
