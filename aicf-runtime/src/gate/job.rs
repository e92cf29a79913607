//! One call at the gate.

use aicf_core::json::{Document, canonical};
use aicf_core::tables::{CapabilityInfo, CapabilityStatus, Operation};
use aicf_core::text::{Suggestions, non_blank};

use super::Gate;
use super::idempotency::derived_key;
use crate::approval::{PendingCall, Subject};
use crate::arguments::{Arguments, Refusal, ValidArguments, check_size};
use crate::context::{Context, Options};
use crate::outcome::Envelope;
use crate::policy::{Caller, Decision};
use crate::{Approval, Request};

/// A call by a model or by the application, valid or not. It is boxed, since each future on its way would copy it.
pub struct Job<'c> {
    pub(crate) gate: &'c Gate,
    /// The capability's position, unless the call names none that it may call.
    pub(crate) position: Option<usize>,
    pub(crate) arguments: Result<ValidArguments, Refusal>,
    pub(crate) context: Context,
    pub(crate) options: Options,
    pub(crate) caller: Caller,
    pub(crate) envelope: Envelope,
    pub(crate) idempotency_key: Option<String>,
    /// Whether the host gave that key. One that is derived is a hash of arguments.
    pub(super) has_hosts_key: bool,
    pub(super) past: Option<Box<EarlierReview>>,
}

/// What a call brings along from its time as a pending call.
#[derive(Default)]
pub(super) struct EarlierReview {
    pub id: String,
    pub reviewers: Vec<String>,
    pub is_amended: bool,
    pub deadline: Option<u64>,
    pub reference: Option<String>,
    /// The call as it was stored, unless the application has made it again.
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
            has_hosts_key: false,
            past: None,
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

    pub fn set_idempotency_key(&mut self, key: impl Into<String>) {
        self.idempotency_key = Some(key.into());
    }

    pub(crate) fn capability(&self) -> Option<&'c CapabilityInfo> {
        self.position.map(|position| &self.gate.tables.capabilities[position])
    }

    /// The canonical text of the one value, if the arguments are valid.
    pub fn canonical_arguments(&self) -> Option<String> {
        self.arguments.as_ref().ok().map(|arguments| canonical(arguments.value()))
    }

    pub(super) fn derived_key(&self) -> Option<String> {
        derived_key(self.capability()?, self.arguments.as_ref().ok()?.value(), &self.context)
    }

    /// Keeps the host's key, or else derives one. A stored call keeps the key that it had, even none.
    pub(super) fn settle_key(&mut self) {
        if self.stored().is_some() {
            return;
        }
        let given = self.idempotency_key.take().and_then(non_blank);
        self.has_hosts_key = given.is_some();
        self.idempotency_key = given.or_else(|| self.derived_key());
    }

    /// The call as an approval is bound to it, with today's capability and context.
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
            idempotency_key: self.idempotency_key.clone(),
            caller: self.caller,
            admitted: others.filter(|status| self.options.admits(*status)).collect(),
        }
    }

    /// Takes over what `approval` knows of the call: its id, reviewers, deadline and conversation.
    pub(super) fn adopt(&mut self, approval: &Approval) {
        if let Some(conversation) = approval.conversation() {
            self.context = self.context.clone().conversation(conversation.unwrap_or_default());
        }
        let past = self.past.get_or_insert_default();
        past.id = approval.id().to_owned();
        past.reviewers = approval.reviewers().to_vec();
        past.is_amended = approval.is_amended();
        past.deadline = past.deadline.into_iter().chain(approval.deadline()).min();
    }

    /// The request that this call's decision answers.
    #[inline]
    pub(super) fn request<'j>(&'j self, capability: &'j CapabilityInfo, operation: Operation) -> Request<'j> {
        Request::new(&capability.id, operation, &self.context).by(self.caller).options(self.options)
    }

    /// `decision` as this call's outcome holds it.
    #[inline]
    pub(super) fn own(&self, decision: Decision<'_>) -> Decision<'static> {
        let capability_id = match self.capability() {
            Some(capability) => capability.id.clone(),
            None => decision.capability_id().to_owned().into(),
        };
        decision.for_outcome(capability_id)
    }

    pub(super) fn stored(&self) -> Option<&PendingCall> {
        self.past.as_ref()?.stored.as_ref()
    }

    /// A decision on this call that nothing speaks against yet.
    pub(super) fn open_decision(&self) -> Decision<'_> {
        let (id, operation) = match (self.capability(), self.stored()) {
            (Some(capability), _) => (&*capability.id, capability.operation()),
            (None, Some(stored)) => (stored.capability_id(), stored.operation()),
            (None, None) => (&*self.envelope.tool_name, Operation::Invoke),
        };
        Decision::new(id, operation, false, self.idempotency_key.as_deref())
    }
}
