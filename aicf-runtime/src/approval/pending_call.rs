//! A call that waits for approval, as plain data.

use std::ops::Not;
use std::time::{Duration, SystemTime};

use aicf_core::json::Json;
use aicf_core::tables::Operation;
use aicf_core::text::non_blank;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::amendment::{Amender, unlisted_change};
use super::approval::Reviewed;
use super::need::Role;
use super::review_error::Unqualified;
use super::subject::keyed;
use super::version::{FORMAT_VERSION, deserialize_known};
use super::{Approval, Need, ReviewError, ReviewErrorKind, Subject, version_1};
use crate::call_id::CallId;
use crate::context::Context;
use crate::debug_fields::debug_fields;
use crate::policy::{Decision, Reason, ReasonCode};
use crate::serde_object::stored_fields;

/// A call that needs approval and has not run.
///
/// With a journal it is in the inbox already. Otherwise it is plain data with a format version: the host stores it with serde, has reviewers
/// [approve](Self::approve) it, and [resumes](crate::Registry::resume) it in any process. aicf stores
/// nothing itself.
///
/// ```
/// use aicf_runtime::{Approval, Context, PendingCall, ReviewError};
///
/// /// Gives the approval once this review is the last that the call needs. Store the call again either way.
/// fn review(pending: &mut PendingCall, reviewer: &Context) -> Result<Option<Approval>, ReviewError> {
///     for need in pending.needs() {
///         println!("{} wants {}: {}", pending.capability_id(), pending.arguments(), need.reason);
///     }
///     pending.approve(reviewer)
/// }
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct PendingCall(pub(crate) Box<Stored>);

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Stored {
    pub format_version: u64,
    pub id: String,
    pub call: Subject,
    pub conversation_id: Option<String>,
    pub operation: Operation,
    /// A digest of the capability's operation, risk and side effects. Version 1 has none.
    pub terms: Option<String>,
    pub tool_name: String,
    pub needs: Vec<Need>,
    /// The capability's permissions, which a reviewer needs unless a need names one. Versions 1 and 2 have none.
    pub permissions: Vec<String>,
    pub amenders: Vec<Amender>,
    /// See `PendingCall::with_secret`.
    pub secret: Option<String>,
    /// Seconds since the Unix epoch.
    pub deadline: Option<u64>,
    pub reference: Option<String>,
    pub amended: bool,
    /// Whether the host supplied the idempotency key. Otherwise the key is a hash of arguments, which must be
    /// kept out of logs that may not hold the arguments.
    pub has_hosts_key: bool,
    /// Whether the call was resumed and then needed approval again. The model has then already been told that
    /// the call is waiting.
    pub was_resumed: bool,
    /// See `PendingCall::is_repeat`.
    pub is_repeat: bool,
    /// Opaque data that the provider sent with the call and expects back in its result. aicf never reads it.
    pub issuer: Option<Box<serde_json::Value>>,
    /// The `Options::max_result_bytes` that the call was made with, unless that is the default.
    pub max_result_bytes: Option<usize>,
}

stored_fields!(Stored {
    format_version,
    id => or String::new(),
    call,
    conversation_id,
    operation,
    terms,
    tool_name,
    needs,
    permissions; unless Vec::is_empty => or Vec::new(),
    amenders; unless Vec::is_empty => or Vec::new(),
    secret; unless is_never_stored,
    deadline,
    reference,
    amended => or false,
    has_hosts_key; unless Not::not => or false,
    was_resumed,
    is_repeat; unless is_never_stored => or false,
    issuer; unless Option::is_none,
    max_result_bytes; unless Option::is_none,
});

fn is_never_stored<T>(_: &T) -> bool {
    true
}

impl PendingCall {
    /// The call's own id, which no other call has, however alike. It is what a [`Claim`](crate::Claim)
    /// spends, so the call runs at most once however often it is copied or approved.
    pub fn id(&self) -> &str {
        &self.0.id
    }

    /// The capability that was called.
    pub fn capability_id(&self) -> &str {
        &self.0.call.capability_id
    }

    /// The capability's version at the time. Any other version denies the call.
    pub fn capability_version(&self) -> &str {
        &self.0.call.capability_version
    }

    /// The operation that the call would perform: prepare, commit or invoke.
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

    /// The conversation that they asked in.
    pub fn conversation_id(&self) -> Option<&str> {
        self.0.conversation_id.as_deref()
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

    /// Why it needs approval, and who has approved so far.
    pub fn needs(&self) -> &[Need] {
        &self.0.needs
    }

    /// Whether a reviewer changed the arguments.
    pub fn is_amended(&self) -> bool {
        self.0.amended
    }

    /// Whether the call that gave this outcome only repeated one that was in the journal's inbox already.
    pub fn is_repeat(&self) -> bool {
        self.0.is_repeat
    }

    /// The time from which it can no longer be resumed.
    pub fn deadline(&self) -> Option<SystemTime> {
        self.0.deadline.and_then(|seconds| SystemTime::UNIX_EPOCH.checked_add(Duration::from_secs(seconds)))
    }

    /// Replaces the deadline that `policy.expires_after` gave, rounded down to a whole second. Set it before the call is approved: an
    /// approval is bound to the deadline too.
    #[must_use]
    pub fn with_deadline(mut self, deadline: SystemTime) -> Self {
        self.0.deadline = Some(unix_seconds(deadline));
        self
    }

    /// Removes each need's `detail` and `facts`, which are meant for reviewers only. The call can still be approved
    /// and resumed, so a digest of the facts stays. Where the requester can read the call, use [`Self::concealed`].
    #[must_use]
    pub fn without_details(mut self) -> Self {
        for need in &mut self.0.needs {
            (need.detail, need.facts) = (None, Vec::new());
        }
        self
    }

    /// Like [`Self::without_details`], with the digest keyed by `secret`, so that nobody who reads the call can find a
    /// fact by guessing. Give the call [`Self::with_secret`] before resuming it, or it pends again.
    #[must_use]
    pub fn concealed(self, secret: &str) -> Self {
        let mut call = self.without_details();
        let Stored { id, needs, secret: earlier, .. } = &mut *call.0;
        for grounds in needs.iter_mut().filter(|_| earlier.is_none()).flat_map(|need| &mut need.grounds) {
            *grounds = keyed(secret, id, grounds);
        }
        call.with_secret(secret)
    }

    /// Gives a [concealed](Self::concealed) call its secret again. The secret is never serialized.
    #[must_use]
    pub fn with_secret(mut self, secret: &str) -> Self {
        self.0.secret = Some(secret.to_owned());
        self
    }

    /// The ticket number or link that `set_reference` set, with which the user can track the call.
    pub fn reference(&self) -> Option<&str> {
        self.0.reference.as_deref()
    }

    /// Sets a ticket number or a link, which the model is told in the call's answer.
    pub fn set_reference(&mut self, reference: impl Into<String>) {
        self.0.reference = non_blank(reference.into());
    }

    /// Adds `reviewer`'s approval to each need that they qualify for. Once every need is met, it gives
    /// the approval to [resume](crate::Registry::resume) with.
    ///
    /// # Errors
    ///
    /// If the reviewer has no user, is in another tenant, has approved already, or qualifies for no need
    /// that is still open.
    pub fn approve(&mut self, reviewer: &Context) -> Result<Option<Approval>, ReviewError> {
        let user = self.check_may_approve(reviewer)?;
        for position in 0..self.needs().len() {
            if self.admits(&self.needs()[position], reviewer, user).is_ok() {
                self.0.needs[position].approved_by.push(user.to_owned());
            }
        }
        Ok(self.approval())
    }

    /// Whether [`Self::approve`] would accept `reviewer`.
    pub fn may_be_approved_by(&self, reviewer: &Context) -> bool {
        self.check_may_approve(reviewer).is_ok()
    }

    /// The approval, if every need is met.
    pub fn approval(&self) -> Option<Approval> {
        let needs = self.needs();
        if needs.is_empty() || !needs.iter().all(Need::is_met) {
            return None;
        }
        let review = Reviewed {
            terms: self.0.terms.clone(),
            conditions: needs.iter().filter_map(|need| need.condition.clone()).collect(),
            reviewers: self.reviewers(),
            amended: self.0.amended,
            conversation_id: self.0.conversation_id.clone(),
            grounds: needs.iter().filter_map(|need| need.grounds.clone()).collect(),
            amenders: self.0.amenders.clone(),
        };
        Some(Approval::new(self.0.format_version, self.id(), &self.0.call, needs, self.0.deadline, review))
    }

    /// Whether `stored` waits for the same reasons as this copy of the call, and on the same facts.
    #[doc(hidden)]
    pub fn has_grounds_of(&self, stored: &Self) -> bool {
        let stored =
            self.0.secret.as_ref().map_or_else(|| stored.clone(), |secret| stored.clone().concealed(secret));
        self.needs().iter().map(|need| &need.grounds).eq(stored.needs().iter().map(|need| &need.grounds))
    }

    fn dates_from_version_1(&self) -> bool {
        self.0.terms.is_none()
    }

    /// Whether the host supplied the idempotency key. Format version 1 did not store that, so for such a call
    /// the stored key is compared with `derive_key()`, the key that aicf derives from the arguments.
    pub(crate) fn has_hosts_key(&self, derive_key: impl FnOnce() -> Option<String>) -> bool {
        self.0.has_hosts_key
            || self.dates_from_version_1() && version_1::is_hosts_key(&self.0.call, derive_key().as_deref())
    }

    /// Whether `approval` was given for this call. `today` is the call as it would be stored now.
    pub(crate) fn is_approved_by(&self, approval: &Approval, mut today: Subject) -> bool {
        if self.dates_from_version_1() {
            version_1::restore_letter_case(&self.0.call, &mut today);
        }
        approval.fits_id(self.id()) && approval.is_for(&today)
    }

    /// The users who have approved so far.
    pub fn reviewers(&self) -> Vec<String> {
        let mut reviewers: Vec<_> = self.needs().iter().flat_map(|need| &need.approved_by).cloned().collect();
        reviewers.sort_unstable();
        reviewers.dedup();
        reviewers
    }

    /// The reviewer's user, if they are in the call's tenant.
    fn identify<'r>(&self, reviewer: &'r Context) -> Result<&'r str, ReviewErrorKind> {
        let user = reviewer.user_id().ok_or(ReviewErrorKind::NoUser)?;
        if self.tenant_id().is_some() && self.tenant_id() != reviewer.tenant_id() {
            return Err(ReviewErrorKind::OtherTenant);
        }
        Ok(user)
    }

    fn admits(&self, need: &Need, reviewer: &Context, user: &str) -> Result<(), Unqualified> {
        let came_after = |(amender, earlier): &Amender| {
            amender == user && need.condition.as_ref().is_some_and(|own| !earlier.contains(own))
        };
        let role = if self.user_id() == Some(user) {
            Role::Requester
        } else if self.0.amenders.iter().any(came_after) {
            Role::Amender
        } else {
            Role::Other
        };
        need.admits(reviewer, role, &self.0.permissions)
    }

    pub(crate) fn check_may_approve<'r>(&self, reviewer: &'r Context) -> Result<&'r str, ReviewError> {
        let user = self.identify(reviewer)?;
        if self.needs().iter().any(|need| need.approved_by.iter().any(|known| known == user)) {
            return Err(ReviewErrorKind::AlreadyApproved.into());
        }
        let open = self.needs().iter().filter(|need| !need.is_met());
        any_admits(open.map(|need| self.admits(need, reviewer, user))).map(|()| user)
    }

    pub(crate) fn check_may_reject<'r>(&self, reviewer: &'r Context) -> Result<&'r str, ReviewError> {
        let user = self.identify(reviewer)?;
        if self.user_id() != Some(user) {
            any_admits(
                self.needs().iter().map(|need| need.admits(reviewer, Role::Other, &self.0.permissions)),
            )?;
        }
        Ok(user)
    }

    /// Checks that every need lists each difference between the arguments `old` and `new` under `amend`.
    pub(crate) fn check_amendable(&self, old: Json<'_>, new: Json<'_>) -> Result<(), ReviewError> {
        let unlisted = self.needs().iter().find_map(|need| {
            let listed: Vec<_> =
                need.reviewers.iter().flat_map(|rule| &rule.amend).map(String::as_str).collect();
            unlisted_change(Some(old), Some(new), &listed)
        });
        unlisted.map_or(Ok(()), |property| Err(ReviewError::not_amendable(property)))
    }

    /// Makes this a new call, which `user` has amended and nobody has approved.
    pub(crate) fn start_amendment(&mut self, id: String, user: &str) {
        let conditions = self.needs().iter().filter_map(|need| need.condition.clone()).collect();
        (self.0.format_version, self.0.id, self.0.amended) = (FORMAT_VERSION, id, true);
        self.0.amenders.push((user.to_owned(), conditions));
        self.0.needs.iter_mut().for_each(|need| need.approved_by.clear());
    }

    #[doc(hidden)]
    pub fn decision(&self) -> Decision<'_> {
        let mut decision =
            Decision::new(self.capability_id(), self.operation(), false, self.idempotency_key());
        for need in self.needs() {
            let reason = Reason::new(ReasonCode::ApprovalRequired)
                .with_detail(need.detail.as_deref())
                .undecided(need.undecided);
            decision.add(match &need.rule {
                Some(rule) => reason.named(rule, &need.reason),
                None => reason,
            });
        }
        decision
    }
}

/// Succeeds if one of the needs' `answers` does, and otherwise gives the first one's cause.
fn any_admits(answers: impl Iterator<Item = Result<(), Unqualified>>) -> Result<(), ReviewError> {
    answers
        .reduce(|first, next| next.or(first))
        .unwrap_or(Err(Unqualified::MissingPermission))
        .map_err(ReviewError::unqualified)
}

impl Serialize for PendingCall {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for PendingCall {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut stored: Box<Stored> = deserialize_known(deserializer)?;
        if stored.format_version == 1 {
            stored.id = version_1::id_of(&stored.call);
            stored.format_version = 2;
        }
        Ok(Self(stored))
    }
}

// `Debug` leaves out the arguments and the idempotency key.
debug_fields!(PendingCall, |call| {
    id: call.id(),
    capability_id: call.capability_id(),
    user_id: call.user_id(),
    tenant_id: call.tenant_id(),
    needs: call.needs(),
});

pub(crate) fn unix_seconds(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |elapsed| elapsed.as_secs())
}
