//! Whether one capability's type, side effects, risk and lifecycle agree with each other.

use aicf_runtime::__private::text::{backticked, listed};
use aicf_runtime::{CapabilityType, RiskTier, SideEffect};

use crate::code::Code;
use crate::diagnostic::Problems;
use crate::manifest::capability::Capability;
use crate::resolve::Manifest;

pub(super) fn check(manifest: &Manifest<Capability>, problems: &mut Problems) {
    let mut report = |code, path: &str, message: String, help: &str| {
        problems.add(code, &manifest.spot.nearest(path), message).help(help);
    };
    let (kind, lifecycle, risk) = (manifest.capability_type, &manifest.lifecycle, manifest.risk_tier);
    let changes: Vec<_> = manifest.changes().collect();
    let high_impact = changes.iter().find(|effect| effect.is_high_impact());

    if let (CapabilityType::ReadData, Some(first)) = (kind, changes.first()) {
        let message = format!(
            "a `read_data` capability declares {}",
            listed(changes.iter().map(|effect| backticked(effect.as_str())))
        );
        report(
            Code::InvalidReadSideEffects,
            &format!("side_effects.{first}"),
            message,
            "set it to `false`, or choose a type that writes, such as `write_commit`",
        );
    }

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
        report(
            Code::InvalidCapabilityLifecycle,
            path,
            format!("a `{kind}` capability needs `{path}: {value}`"),
            &format!("set it to `{value}`, or choose another `capability_type`"),
        );
    }
    if lifecycle.commit_capability_id.is_some()
        && !lifecycle.prepare
        && demand != Some(("lifecycle.prepare", true))
    {
        let message = "`commit_capability_id` is set, but the capability prepares nothing".to_owned();
        report(
            Code::InvalidCapabilityLifecycle,
            "lifecycle.commit_capability_id",
            message,
            "remove it, or set `prepare: true`",
        );
    }

    if let Some(effect) = high_impact.filter(|_| risk <= RiskTier::Low) {
        report(
            Code::InvalidRiskTier,
            "risk_tier",
            format!("the risk `{risk}` is too low for a capability with `{effect}`"),
            "use `medium`, `high` or `critical`",
        );
    }
    if let Some(effect) = changes.first().filter(|_| !lifecycle.audit) {
        report(
            Code::MissingRequiredAudit,
            "lifecycle.audit",
            format!("a capability with `{effect}` must be audited"),
            "set `audit: true`",
        );
    }
    let cause = high_impact.map(|effect| effect.as_str()).or(lifecycle.commit.then_some("lifecycle.commit"));
    if let Some(cause) = cause.filter(|_| !manifest.requires_idempotency()) {
        let message = format!("a capability with `{cause}` must require an idempotency key");
        report(
            Code::MissingRequiredIdempotency,
            "idempotency.required",
            message,
            "add `idempotency: {required: true}`, with the `key_fields` that make a call unique",
        );
    }

    if risk >= RiskTier::High && !manifest.policy.approval_required {
        report(
            Code::MissingRequiredApprovalPolicy,
            "risk_tier",
            format!("the risk is `{risk}`, but calls do not always need approval"),
            "set `policy.approval_required: true`, or add `allow: [missing_required_approval_policy]` if rules are meant to decide",
        );
    }
    if kind == CapabilityType::WritePrepareOnly
        && lifecycle.approve
        && lifecycle.commit_capability_id.is_none()
    {
        let message = "what this prepares is approved, but no capability is named to commit it".to_owned();
        report(
            Code::MissingCommitCapabilityReference,
            "lifecycle.approve",
            message,
            "add `lifecycle.commit_capability_id`",
        );
    }
}
