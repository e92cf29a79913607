//! Whether one capability's type, side effects, risk and lifecycle agree with each other.

use aicf_core::tables::{CapabilityType, RiskTier, SideEffect};
use aicf_core::text::{backticked, listed};

use crate::code::Code;
use crate::diagnostic::Problems;
use crate::manifest::capability::Capability;
use crate::resolve::Manifest;

pub(super) fn check(manifest: &Manifest<Capability>, problems: &mut Problems) {
    let mut checker = Checker { manifest, problems };
    checker.reads_only();
    checker.lifecycle();
    checker.safeguards();
    checker.approval();
}

struct Checker<'c> {
    manifest: &'c Manifest<Capability>,
    problems: &'c mut Problems,
}

impl Checker<'_> {
    fn report(&mut self, code: Code, path: &str, message: impl Into<String>, help: impl Into<String>) {
        self.problems.add(code, &self.manifest.spot.nearest(path), message).help(help);
    }

    fn reads_only(&mut self) {
        let changes: Vec<_> = self.manifest.changes().collect();
        if let (CapabilityType::ReadData, Some(first)) = (self.manifest.capability_type, changes.first()) {
            let declared = listed(changes.iter().map(|effect| backticked(effect.as_str())));
            self.report(
                Code::InvalidReadSideEffects,
                &format!("side_effects.{first}"),
                format!("a `read_data` capability declares {declared}"),
                "set it to `false`, or choose a type that writes, such as `write_commit`",
            );
        }
    }

    fn lifecycle(&mut self) {
        let manifest = self.manifest;
        let kind = manifest.capability_type;
        let lifecycle = &manifest.lifecycle;
        let demand = match kind {
            CapabilityType::WritePrepareOnly if !lifecycle.prepare => Some(("lifecycle.prepare", true)),
            CapabilityType::WritePrepareOnly if lifecycle.commit => Some(("lifecycle.commit", false)),
            CapabilityType::WriteCommit if !lifecycle.commit => Some(("lifecycle.commit", true)),
            CapabilityType::ExternalMessageSend if !manifest.has(SideEffect::SendsExternalMessages) => {
                Some(("side_effects.sends_external_messages", true))
            }
            CapabilityType::WorkflowStart if !manifest.has(SideEffect::TriggersExternalWorkflow) => {
                Some(("side_effects.triggers_external_workflow", true))
            }
            _ => None,
        };
        if let Some((path, value)) = demand {
            self.report(
                Code::InvalidCapabilityLifecycle,
                path,
                format!("a `{kind}` capability needs `{path}: {value}`"),
                format!("set it to `{value}`, or choose another `capability_type`"),
            );
        }
        // For a `write_prepare_only` capability, the missing `prepare: true` was reported just above.
        if lifecycle.commit_capability_id.is_some()
            && !lifecycle.prepare
            && kind != CapabilityType::WritePrepareOnly
        {
            self.report(
                Code::InvalidCapabilityLifecycle,
                "lifecycle.commit_capability_id",
                "`commit_capability_id` is set, but the capability prepares nothing",
                "remove it, or set `prepare: true`",
            );
        }
    }

    /// Checks that the risk tier, `lifecycle.audit` and `idempotency` are what the side effects require.
    fn safeguards(&mut self) {
        let manifest = self.manifest;
        let high_impact = manifest.changes().find(|effect| effect.is_high_impact());
        if let Some(effect) = high_impact
            && manifest.risk_tier <= RiskTier::Low
        {
            self.report(
                Code::InvalidRiskTier,
                "risk_tier",
                format!("the risk `{}` is too low for a capability with `{effect}`", manifest.risk_tier),
                "use `medium`, `high` or `critical`",
            );
        }
        if let Some(effect) = manifest.changes().next()
            && !manifest.lifecycle.audit
        {
            self.report(
                Code::MissingRequiredAudit,
                "lifecycle.audit",
                format!("a capability with `{effect}` must be audited"),
                "set `audit: true`",
            );
        }
        if (high_impact.is_some() || manifest.lifecycle.commit) && !manifest.requires_idempotency() {
            let cause = high_impact.map_or("lifecycle.commit", |effect| effect.as_str());
            self.report(
                Code::MissingRequiredIdempotency,
                "idempotency.required",
                format!("a capability with `{cause}` must require an idempotency key"),
                "add `idempotency: {required: true, key_fields: [...]}` with the arguments that make two calls the same action; with no `key_fields`, a call is denied unless the host gives it a key",
            );
        }
    }

    fn approval(&mut self) {
        let manifest = self.manifest;
        if manifest.risk_tier >= RiskTier::High && !manifest.policy.approval_required {
            self.report(
                Code::MissingRequiredApprovalPolicy,
                "risk_tier",
                format!("the risk is `{}`, but calls do not always need approval", manifest.risk_tier),
                "set `policy.approval_required: true`, or add `allow: [missing_required_approval_policy]` if rules are meant to decide",
            );
        }
        if manifest.capability_type == CapabilityType::WritePrepareOnly
            && manifest.lifecycle.approve
            && manifest.lifecycle.commit_capability_id.is_none()
        {
            self.report(
                Code::MissingCommitCapabilityReference,
                "lifecycle.approve",
                "what this prepares is approved, but no capability is named to commit it",
                "add `lifecycle.commit_capability_id`",
            );
        }
    }
}
