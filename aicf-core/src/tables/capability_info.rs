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
    /// Whether it is in use.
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
    /// The highest tier that may call it.
    pub autonomy_tier: AutonomyTier,
    /// The policy's own cap on the caller's tier.
    pub max_autonomy_tier: Option<AutonomyTier>,
    /// How much harm it can do.
    pub risk_tier: RiskTier,
    /// The side effects that are true.
    pub side_effects: List<SideEffect>,
    /// The lifecycle flags that are true.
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
    /// The row that says what `redacted` shows of the input.
    pub input_mask: Id,
    pub output_mask: Id,
    /// The path of each of `idempotency.key_fields`.
    pub key_fields: List<List<Text>>,
    /// One for each provider, in the order of `Provider::ALL`.
    pub offers: List<Offer>,
}

impl CapabilityInfo {
    /// Whether it has no side effect but reading.
    pub fn is_read_only(&self) -> bool {
        self.side_effects.iter().all(|effect| *effect == SideEffect::ReadsData)
    }

    /// Whether it stays out of toolsets unless `Options::include_restricted` is set.
    pub fn is_restricted(&self) -> bool {
        let commits = self.lifecycle.contains(&LifecycleStep::Commit);
        is_restricted(self.capability_type, self.autonomy_tier, commits, self.side_effects.iter().copied())
    }

    /// The operation that a call to it is decided as.
    pub fn operation(&self) -> Operation {
        Operation::of_call(
            self.lifecycle.contains(&LifecycleStep::Prepare),
            self.lifecycle.contains(&LifecycleStep::Commit),
        )
    }

    /// The tier at which a model is judged. A more trusted agent may still use an ordinary tool, but
    /// gains nothing on a restricted one.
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
