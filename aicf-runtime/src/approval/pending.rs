//! A call that waits for approval, as plain data.

use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::Approval;
use super::version::{FORMAT_VERSION, deserialize_current};
use crate::call::{Arguments, CallId, Refusal};
use crate::catalog::CapabilityStatus;
use crate::dispatch::{Caller, Denied, Envelope, Job, Outcome, Record};
use crate::policy::{Decision, Operation, Options, Reason, ReasonCode};

/// A call that needs approval and has not run.
///
/// It is plain data with a format version. The host stores it with serde, shows it to a reviewer, and
/// later [resumes](crate::Registry::resume) it in any process. aicf stores nothing itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PendingCall(#[serde(deserialize_with = "deserialize_current")] pub(super) Box<Stored>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Stored {
    format_version: u64,
    pub call: Subject,
    operation: Operation,
    tool_name: String,
    needs: Vec<Need>,
    /// Seconds since the Unix epoch.
    pub deadline: Option<u64>,
    /// Whether it became pending again on resuming, so that the model's call already has its answer.
    was_resumed: bool,
}

/// Everything about a call that an approval is bound to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Subject {
    pub capability_id: String,
    pub capability_version: String,
    pub user_id: Option<String>,
    pub tenant_id: Option<String>,
    pub call_id: Option<CallId>,
    /// Text, so that no store can round a number in it.
    pub arguments: String,
    pub idempotency_key: Option<String>,
    pub caller: Caller,
    /// The statuses that the options admitted besides `active`.
    pub admitted: Vec<CapabilityStatus>,
}

impl Subject {
    pub fn of(job: &Job<'_>) -> Self {
        let is_admitted = |status: &CapabilityStatus| {
            *status != CapabilityStatus::Active && job.options.refusal_of(*status).is_none()
        };
        Self {
            capability_id: job.capability.id.to_string(),
            capability_version: job.capability.version.to_string(),
            user_id: job.context.user_id().map(str::to_owned),
            tenant_id: job.context.tenant_id().map(str::to_owned),
            call_id: job.envelope.call_id.clone(),
            arguments: job.seen_arguments().canonical(),
            idempotency_key: job.idempotency_key.clone(),
            caller: job.caller,
            admitted: CapabilityStatus::ALL.iter().copied().filter(is_admitted).collect(),
        }
    }
}

/// One reason why a call needs approval.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Need {
    /// The rule's name, or `None` for the manifest's blanket `approval_required`.
    pub rule: Option<String>,
    /// The rule's `reason`.
    pub reason: String,
    /// The reason that the host's fact gave. It is for the reviewer, and never reaches a model.
    pub detail: Option<String>,
}

impl PendingCall {
    pub(crate) fn new(job: &Job<'_>, needs: &[&Reason<'_>], deadline: Option<u64>) -> Self {
        let need = |reason: &&Reason<'_>| Need {
            rule: reason.rule().map(str::to_owned),
            reason: reason.manifest_text().to_owned(),
            detail: reason.detail().map(str::to_owned),
        };
        Self(Box::new(Stored {
            format_version: FORMAT_VERSION,
            call: Subject::of(job),
            operation: job.capability.operation(),
            tool_name: job.envelope.tool_name.clone(),
            needs: needs.iter().map(need).collect(),
            deadline,
            was_resumed: job.envelope.is_resumed,
        }))
    }

    /// The capability that was called.
    pub fn capability_id(&self) -> &str {
        &self.0.call.capability_id
    }

    /// The capability's version at the time. Any other version denies the call.
    pub fn capability_version(&self) -> &str {
        &self.0.call.capability_version
    }

    /// What the call would do.
    pub fn operation(&self) -> Operation {
        self.0.operation
    }

    /// The user who asked.
    pub fn user_id(&self) -> Option<&str> {
        self.0.call.user_id.as_deref()
    }

    /// The tenant that they asked in.
    pub fn tenant_id(&self) -> Option<&str> {
        self.0.call.tenant_id.as_deref()
    }

    /// The provider's id of the call.
    pub fn call_id(&self) -> Option<&CallId> {
        self.0.call.call_id.as_ref()
    }

    /// The arguments as the handler would get them: canonical JSON text, with defaults filled in.
    pub fn arguments(&self) -> &str {
        &self.0.call.arguments
    }

    /// The idempotency key that the handler would get.
    pub fn idempotency_key(&self) -> Option<&str> {
        self.0.call.idempotency_key.as_deref()
    }

    /// Why it needs approval.
    pub fn needs(&self) -> &[Need] {
        &self.0.needs
    }

    /// The time from which it can no longer be resumed.
    pub fn deadline(&self) -> Option<SystemTime> {
        self.0.deadline.and_then(|seconds| SystemTime::UNIX_EPOCH.checked_add(Duration::from_secs(seconds)))
    }

    /// Sets the deadline, rounded down to a whole second. Set it before the call is approved: an
    /// approval is bound to the deadline too.
    #[must_use]
    pub fn with_deadline(mut self, deadline: SystemTime) -> Self {
        self.0.deadline = Some(unix_seconds(deadline));
        self
    }

    /// Approves this one call, as it stands. `id` is the host's own, unique to this approval; it is
    /// what the [`Claim`](super::Claim) spends.
    pub fn approve(&self, id: impl Into<String>) -> Approval {
        let rules: Vec<_> = self.needs().iter().map(|need| need.rule.clone()).collect();
        Approval::new(id.into(), self.0.call.digest(&rules, self.0.deadline), rules, self.0.deadline)
    }

    /// Ends the call with a denial, for the audit log and for telling the model. The host also removes
    /// it from its store, or marks it there, so that nobody approves it later.
    pub fn reject(self) -> Outcome {
        self.denial(ReasonCode::ApprovalRejected)
    }

    pub(super) fn denial(&self, code: ReasonCode) -> Outcome {
        let record =
            Record::new(self.resumed_envelope(), self.undecided().denied(code), self.parsed_arguments().ok());
        Outcome::Denied(Denied { record, error: None })
    }

    fn undecided(&self) -> Decision<'_> {
        Decision::new(self.capability_id(), self.operation(), false, self.idempotency_key())
    }

    pub(crate) fn decision(&self) -> Decision<'_> {
        let mut decision = self.undecided();
        for need in self.needs() {
            let reason = Reason::new(ReasonCode::ApprovalRequired).with_detail(need.detail.as_deref());
            decision.need_approval(match &need.rule {
                Some(rule) => reason.by_rule(rule, &need.reason),
                None => reason,
            });
        }
        decision
    }

    /// The size was checked when the call was made; filling in defaults may have added to it.
    pub(crate) fn parsed_arguments(&self) -> Result<Arguments<'static>, Refusal> {
        Arguments::from_text(self.arguments(), usize::MAX).map(Arguments::into_owned)
    }

    pub(super) fn options(&self) -> Options {
        let admits = |status| self.0.call.admitted.contains(&status);
        Options {
            include_draft: admits(CapabilityStatus::Draft),
            include_experimental: admits(CapabilityStatus::Experimental),
            include_deprecated: admits(CapabilityStatus::Deprecated),
            include_disabled_for_tests: admits(CapabilityStatus::Disabled),
            ..Options::default()
        }
    }

    pub(crate) fn envelope(&self) -> Envelope {
        Envelope {
            call_id: self.call_id().cloned(),
            tool_name: self.0.tool_name.clone(),
            is_resumed: self.0.was_resumed,
        }
    }

    pub(super) fn resumed_envelope(&self) -> Envelope {
        Envelope { is_resumed: true, ..self.envelope() }
    }
}

pub(super) fn unix_seconds(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |elapsed| elapsed.as_secs())
}
