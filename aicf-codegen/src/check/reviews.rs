//! Reports approval settings that do not have the effect they seem to have, such as `reviewers` that no
//! call ever waits for. A rule "holds" a call when it makes the call wait for approval. A "prepare" is a
//! capability that drafts an action, and its "commit" is the capability that carries the action out.

use aicf_core::tables::{CapabilityType, Operation};
use aicf_core::text::backticked;

use crate::code::Code;
use crate::diagnostic::Problems;
use crate::resolve::{Capability, Resolved};
use crate::source::Spot;

pub(super) fn check(bundle: &Resolved, problems: &mut Problems) {
    // A rule that was dropped for an error may be the one that holds the call.
    if !bundle.is_complete {
        return;
    }
    for capability in &bundle.capabilities {
        let stated_flag = capability.manifest.spot.find("policy.approval_required");
        let is_prepare = capability.operation() == Operation::Prepare;
        let reviewers = capability.manifest.spot.find("policy.reviewers");
        match (capability.policy.approval_required, stated_flag, reviewers) {
            (true, Some(flag), _) if is_prepare && !may_wait(capability) && !capability.is_short() => {
                report_unlinked_prepare(capability, &flag, problems);
            }
            (true, None, None) if !is_prepare => check_default_approval(capability, problems),
            (always, _, Some(reviewers)) if !always || is_prepare => {
                check_reviewers(capability, &reviewers, problems)
            }
            _ => {}
        }
    }
}

/// Whether anything can wait for approval: `prepare` itself through a rule, or the commit that it names.
fn may_wait(prepare: &Capability) -> bool {
    prepare.lifecycle.commit_capability_id.is_some() || prepare.holding_rules().next().is_some()
}

fn report_unlinked_prepare(prepare: &Capability, flag: &Spot, problems: &mut Problems) {
    // This case already gets the warning `missing_commit_capability_reference`, which has the same fix.
    if prepare.capability_type == CapabilityType::WritePrepareOnly && prepare.lifecycle.approve {
        return;
    }
    problems
        .add(Code::ApprovalNotEnforced, flag, "`approval_required` never holds up a prepare, and this one names no commit")
        .help("name a commit that needs approval in `lifecycle.commit_capability_id`, or hold the prepare itself with a rule under `approval_required_if`");
}

/// Objects if `approval_required` is true only by default, while one of the capability's own rules names
/// reviewers. The author probably expects the other calls to run at once, or to have reviewers too.
fn check_default_approval(capability: &Capability, problems: &mut Problems) {
    let rules = &capability.whole_policy.approval_required_if;
    if let Some(rule) = rules.iter().find(|rule| rule.owner.is_none() && rule.reviewers.is_some()) {
        let message = format!(
            "`approval_required` is true by default, so a call that {} does not hold waits too, and the requester can approve it alone",
            backticked(&rule.name)
        );
        problems
            .add(Code::MissingReviewers, &capability.manifest.spot.nearest("policy").key(), message)
            .help("state `approval_required: true` if that is meant, or `false` to let the rules decide, or add `policy.reviewers`");
    }
}

/// Checks `policy.reviewers` of a capability whose calls only rules can hold. Objects if no rule uses these
/// reviewers, and to each shared rule with no reviewers, since shared rules do not inherit them.
fn check_reviewers(capability: &Capability, reviewers: &Spot, problems: &mut Problems) {
    let mut defaulted =
        capability.holding_rules().filter(|rule| rule.spot.get("reviewers").is_none()).peekable();
    if defaulted.peek().is_none() {
        problems
            .add(Code::UnusedKey, &reviewers.key(), "nothing holds a call for these reviewers")
            .help("add a rule under `approval_required_if`, set `approval_required: true` unless this is a prepare, or remove `reviewers`");
    }
    for rule in defaulted.filter(|rule| rule.owner.is_some()) {
        let message = format!(
            "these reviewers do not apply to the shared rule {}, so the requester can approve alone a call that it holds",
            backticked(&rule.name)
        );
        problems
            .add(Code::MissingReviewers, &reviewers.key(), message)
            .help("give that rule `reviewers` of its own")
            .also(&rule.spot.nearest("rule"), "has no reviewers");
    }
}
