//! One capability's metadata and compiled policy.

use super::{
    AutonomyTier, CapabilityStatus, CapabilityType, Id, LifecycleStep, List, LogLevel, Offer, Operation,
    PolicyRow, RiskTier, Shape, SideEffect, Text,
};

/// What a capability's manifest says. Each field has the value of the manifest key of its name.
#[derive(Clone, Debug)]
pub struct CapabilityInfo {
    /// Such as `support.ticket.get`.
    pub id: Text,
    /// A semantic version. An approval holds for one version only.
    pub version: Text,
    /// Whether the capability is in use, such as `active` or `deprecated`.
    pub status: CapabilityStatus,
    /// A title for people.
    pub name: Text,
    /// What it does, for people.
    pub summary: Text,
    /// The description that models get, rendered from the bundle's template.
    pub description: Text,
    /// The business area.
    pub domain: Option<Text>,
    /// Free labels, for narrowing a toolset.
    pub tags: List<Text>,
    /// What kind of work it does.
    pub capability_type: CapabilityType,
    /// The highest autonomy tier that a caller of the capability may have.
    pub autonomy_tier: AutonomyTier,
    /// The policy's own cap on the caller's tier.
    pub max_autonomy_tier: Option<AutonomyTier>,
    /// How much harm it can do.
    pub risk_tier: RiskTier,
    /// The side effects that the manifest sets to `true`.
    pub side_effects: List<SideEffect>,
    /// The lifecycle steps that the manifest sets to `true`.
    pub lifecycle: List<LifecycleStep>,
    /// The capability that commits what this one prepares.
    pub commit_capability_id: Option<Text>,
    /// A caller needs all of these.
    pub permissions: List<Text>,
    /// Whether a caller needs a tenant.
    pub tenant_scoped: bool,
    /// Whether a caller needs a user.
    pub requires_user_context: bool,
    /// The data that the handler should keep to. The host enforces it.
    pub data_scope: List<Text>,
    /// Whether every commit or invocation needs approval.
    pub approval_required: bool,
    /// Whether every commit or invocation needs an idempotency key.
    pub idempotency_required: bool,
    /// How much of the input an audit event holds.
    pub log_inputs: LogLevel,
    /// How much of the output an audit event holds.
    pub log_outputs: LogLevel,
    /// `observability.trace_attributes`, as the text of a JSON object.
    pub trace_attributes: Text,
    /// `extensions`, as the text of a JSON object.
    pub extensions: Text,
    /// The input schema as self-contained JSON Schema 2020-12 text.
    pub input_schema: Text,
    #[doc(hidden)]
    pub compiled: Compiled,
}

#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Compiled {
    /// The manifest's path in its bundle.
    pub path: Text,
    pub input: Shape,
    pub output: Shape,
    pub policy: PolicyRow,
    /// The row of `Tables::masks` that says which parts of the input an audit event shows at the log level
    /// `redacted`.
    pub input_mask: Id,
    pub output_mask: Id,
    /// The path of each of `idempotency.key_fields`. `all` is one empty path.
    pub key_fields: List<List<Text>>,
    /// Each permission that an `x-permission` in the output schema names.
    pub hiding_permissions: List<Text>,
    /// The `max_result_bytes` that the bundle states for it.
    pub max_result_bytes: Option<u32>,
    /// How the tool is described to each provider, in the order of `Provider::ALL`.
    pub offers: List<Offer>,
}

impl CapabilityInfo {
    /// Whether the capability has no side effect but reading.
    pub fn is_read_only(&self) -> bool {
        self.side_effects.iter().all(|effect| *effect == SideEffect::ReadsData)
    }

    /// Whether the capability stays out of toolsets unless `Options::include_restricted` is set.
    pub fn is_restricted(&self) -> bool {
        let commits = self.lifecycle.contains(&LifecycleStep::Commit);
        is_restricted(self.capability_type, self.autonomy_tier, commits, self.side_effects.iter().copied())
    }

    /// The operation that a call to this capability counts as: `Commit` if its lifecycle has that step, else
    /// `Prepare` if it has that one, else `Invoke`.
    pub fn operation(&self) -> Operation {
        Operation::of_call(
            self.lifecycle.contains(&LifecycleStep::Prepare),
            self.lifecycle.contains(&LifecycleStep::Commit),
        )
    }

    /// The autonomy tier that is used to decide a model's call, when the context has `tier`. For an
    /// unrestricted capability, `tier` is lowered to the capability's own, so that an `A3` agent may use an
    /// `A1` tool. For a restricted capability it is not lowered.
    #[doc(hidden)]
    pub fn tier_for_model(&self, tier: AutonomyTier) -> AutonomyTier {
        if self.is_restricted() { tier } else { tier.min(self.autonomy_tier) }
    }
}

/// The rule behind [`CapabilityInfo::is_restricted`], which the generator needs before there is a catalog.
pub fn is_restricted(
    kind: CapabilityType,
    tier: AutonomyTier,
    commits: bool,
    mut effects: impl Iterator<Item = SideEffect>,
) -> bool {
    use CapabilityType::{ExternalMessageSend, WorkflowStart, WriteCommit};
    commits
        || tier == AutonomyTier::A0
        || matches!(kind, WriteCommit | ExternalMessageSend | WorkflowStart)
        || effects.any(SideEffect::is_high_impact)
}
