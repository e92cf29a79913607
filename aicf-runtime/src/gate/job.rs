//! The state of one call while it is being decided and run.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::SystemTime;

use aicf_core::json::{Document, Json, canonical};
use aicf_core::tables::{CapabilityInfo, CapabilityStatus, Operation};
use aicf_core::text::{Suggestions, non_blank};

use super::idempotency::derived_key;
use super::{Clock, Gate};
use crate::approval::{Amender, PendingCall, Subject};
use crate::arguments::{Arguments, Refusal, ValidArguments, check_size};
use crate::context::{Context, Options};
use crate::outcome::{Envelope, ShadowVerdict};
use crate::policy::{Caller, Decision};
use crate::{Approval, Request};

/// A call by a model or by the application, valid or not. It is boxed, because each async function that it is
/// passed to would otherwise hold a copy of it.
pub struct Job<'c> {
    pub gate: &'c Gate,
    /// The index into `tables.capabilities`, or `None` if the tool is unknown or was not offered.
    pub(crate) position: Option<usize>,
    pub(crate) arguments: Result<ValidArguments, Refusal>,
    pub context: Context,
    pub(crate) options: Options,
    pub(crate) caller: Caller,
    pub(crate) envelope: Envelope,
    pub idempotency_key: Option<String>,
    /// The key of the failed call that this one retries, which replaces its own. The two differ if `"19.90"` retries
    /// `"19.9"`, and a payment service would take that for a second payment.
    pub inherited_key: OnceLock<String>,
    /// Whether the host supplied `idempotency_key`. Otherwise the key is a hash of arguments, which must be
    /// kept out of logs that may not hold the arguments.
    pub has_hosts_key: bool,
    pub(super) review: Option<Box<EarlierReview>>,
    pub clock: Option<&'c dyn Clock>,
    /// When the gate took the call up. It is noted only if somebody gets the call's event.
    pub(super) arrival: Option<SystemTime>,
    trail: Mutex<Trail>,
}

/// What deciding a call has shown, for its event.
#[derive(Clone, Default)]
pub(super) struct Trail {
    pub facts: Option<serde_json::Value>,
    pub shadow: Vec<ShadowVerdict>,
    pub grants: Vec<String>,
}

/// What is known about a call that has waited for approval before.
#[derive(Default)]
pub(super) struct EarlierReview {
    pub id: String,
    pub reviewers: Vec<String>,
    pub is_amended: bool,
    pub amenders: Vec<Amender>,
    pub deadline: Option<u64>,
    pub reference: Option<String>,
    /// The stored call that is being resumed. It is `None` if the application has instead repeated the call
    /// and attached the approval with `ApplicationCall::approval`.
    pub stored: Option<PendingCall>,
}

impl<'c> Job<'c> {
    pub(crate) fn new(
        gate: &'c Gate,
        position: Option<usize>,
        arguments: Result<ValidArguments, Refusal>,
        context: Context,
        options: Options,
        caller: Caller,
        envelope: Envelope,
    ) -> Box<Self> {
        Box::new(Self {
            gate,
            position,
            arguments,
            context,
            options,
            caller,
            envelope,
            idempotency_key: None,
            inherited_key: OnceLock::new(),
            has_hosts_key: false,
            review: None,
            clock: None,
            arrival: None,
            trail: Mutex::default(),
        })
    }

    /// A call by the application to the capability at `position`.
    pub fn of_application(
        gate: &'c Gate,
        position: usize,
        input: Document<'static>,
        context: Context,
        options: Options,
    ) -> Box<Self> {
        let capability = &gate.tables.capabilities[position];
        let arguments = check_size(input.root().size(), options.max_argument_bytes)
            .and_then(|()| Arguments::from_document(input.into()))
            .and_then(|written| {
                ValidArguments::check(&gate.tables.schemas, capability, written, &Suggestions::default())
            });
        let envelope = Envelope::new(capability.id.clone());
        Self::new(gate, Some(position), arguments, context, options, Caller::Application, envelope)
    }

    /// The time by the host's clock, or else by the system's.
    pub(super) fn now(&self) -> SystemTime {
        let own = self.clock.and_then(|clock| catch_unwind(AssertUnwindSafe(|| clock.now())).ok());
        own.unwrap_or_else(SystemTime::now)
    }

    pub(super) fn trail(&self) -> MutexGuard<'_, Trail> {
        self.trail.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The normalized arguments, if they are valid.
    pub fn valid_arguments(&self) -> Option<Json<'_>> {
        self.arguments.as_ref().ok().map(ValidArguments::value)
    }

    /// This call repeats the pending call `earlier`. Returns `earlier` marked as a repeat, with this call's id and
    /// tool name, so that the reply pairs with this call.
    pub fn repeating(&self, mut earlier: PendingCall) -> PendingCall {
        let (stored, envelope) = (&mut *earlier.0, self.envelope.clone());
        (stored.call.call_id, stored.tool_name) = (envelope.call_id, envelope.tool_name.to_string());
        (stored.issuer, stored.was_resumed, stored.is_repeat) = (envelope.issuer, false, true);
        earlier
    }

    pub fn capability(&self) -> Option<&'c CapabilityInfo> {
        self.position.map(|position| &self.gate.tables.capabilities[position])
    }

    /// The normalized arguments as canonical JSON text, if they are valid.
    pub fn canonical_arguments(&self) -> Option<String> {
        self.valid_arguments().map(canonical)
    }

    /// Chooses the idempotency key: the host's if it supplied one, or else one derived from the arguments. A
    /// resumed call keeps the key that it was stored with, even if that is `None`.
    pub(super) fn settle_key(&mut self) {
        if self.stored().is_some() {
            return;
        }
        let given = self.idempotency_key.take().and_then(non_blank);
        self.has_hosts_key = given.is_some();
        self.idempotency_key = given.or_else(|| self.derived_key());
    }

    /// The idempotency key that the handler gets.
    pub fn key(&self) -> Option<&str> {
        self.inherited_key.get().or(self.idempotency_key.as_ref()).map(String::as_str)
    }

    /// The parts of the call that an approval's digest covers, taken from the current capability and context.
    pub(super) fn subject(&self, capability: &CapabilityInfo) -> Subject {
        let others =
            CapabilityStatus::ALL.iter().copied().filter(|status| *status != CapabilityStatus::Active);
        Subject {
            capability_id: capability.id.to_string(),
            capability_version: capability.version.to_string(),
            user_id: self.context.user_id().map(str::to_owned),
            tenant_id: self.context.tenant_id().map(str::to_owned),
            call_id: self.envelope.call_id.clone(),
            arguments: self.canonical_arguments().unwrap_or_default(),
            idempotency_key: self.key().map(str::to_owned),
            caller: self.caller,
            admitted: others.filter(|status| self.options.admits(*status)).collect(),
        }
    }

    /// Copies the pending call's id, reviewers, deadline and conversation from `approval` into this job.
    pub(super) fn adopt(&mut self, approval: &Approval) {
        if let Some(conversation) = approval.conversation() {
            self.context = self.context.clone().conversation(conversation.unwrap_or_default());
        }
        let review = self.review.get_or_insert_default();
        review.id = approval.id().to_owned();
        review.reviewers = approval.reviewers().to_vec();
        review.is_amended = approval.is_amended();
        review.amenders = approval.amenders().to_vec();
        review.deadline = review.deadline.into_iter().chain(approval.deadline()).min();
    }

    /// The request that this call's decision answers.
    #[inline]
    pub(super) fn request<'j>(&'j self, capability: &'j CapabilityInfo, operation: Operation) -> Request<'j> {
        let is_switched_off = self.position.is_some_and(|position| self.gate.is_switched_off(position));
        Request::new(&capability.id, operation, &self.context)
            .by(self.caller)
            .options(self.options)
            .switched_off(is_switched_off)
    }

    /// Makes `decision` fit for an `Outcome`: it borrows nothing, and serializes without sensitive values.
    #[inline]
    pub fn own(&self, decision: Decision<'_>) -> Arc<Decision<'static>> {
        let capability_id = match self.capability() {
            Some(capability) => capability.id.clone(),
            None => decision.capability_id().to_owned().into(),
        };
        Arc::new(decision.for_outcome(capability_id))
    }

    /// The key that `idempotency.key_fields` gives for this call, if any.
    pub(super) fn derived_key(&self) -> Option<String> {
        derived_key(self.capability()?, self.valid_arguments()?, &self.context)
    }

    /// The id of the pending call that this job resumes.
    pub fn pending_id(&self) -> Option<&str> {
        self.review.as_ref().map(|review| &*review.id)
    }

    pub fn stored(&self) -> Option<&PendingCall> {
        self.review.as_ref()?.stored.as_ref()
    }

    /// A decision on this call with no reasons yet. It counts as allowed until one is added.
    pub fn open_decision(&self) -> Decision<'_> {
        let (id, operation) = match (self.capability(), self.stored()) {
            (Some(capability), _) => (&*capability.id, capability.operation()),
            (None, Some(stored)) => (stored.capability_id(), stored.operation()),
            (None, None) => (&*self.envelope.tool_name, Operation::Invoke),
        };
        Decision::new(id, operation, false, self.key())
    }
}
