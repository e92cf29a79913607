//! One call at the gate, and how its end becomes an outcome and an event.

use std::sync::Arc;

use super::Gate;
use super::idempotency::derived_key;
use crate::approval::{Caller, FORMAT_VERSION, Need, PendingCall, Stored, Subject};
use crate::arguments::{Arguments, Refusal, ValidArguments, check_size};
use crate::context::{Context, Options};
use crate::diagnostic::Diagnostic;
use crate::error::HandlerError;
use crate::json::{Document, canonical};
use crate::outcome::{
    Completed, Denied, EndedCall, Envelope, Event, EventOutcome, Failed, InvalidOutput, Outcome, Output,
    Refused, loggable,
};
use crate::policy::{Decision, ReasonCode};
use crate::random::unique_id;
use crate::schema::{Media, find_media};
use crate::tables::{CapabilityInfo, CapabilityStatus, LogLevel, Operation};
use crate::text::{Suggestions, non_blank};

/// A call by a model or by the application, valid or not. It is boxed, since each future on its way would copy it.
pub struct Job<'c> {
    pub(crate) gate: Gate<'c>,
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
    /// What it brings along if it has been pending.
    pub(super) past: Option<Box<PendingPast>>,
}

#[derive(Default)]
pub(super) struct PendingPast {
    pub id: String,
    pub reviewers: Vec<String>,
    pub is_amended: bool,
    pub deadline: Option<u64>,
    pub reference: Option<String>,
    /// The call as it was stored, unless the application has made it again.
    pub stored: Option<PendingCall>,
}

/// How a job ends.
pub(super) enum Ending {
    Refused(Refusal),
    Denied { decision: Arc<Decision<'static>>, error: Option<HandlerError>, note: Option<String> },
    Pending(PendingCall),
    Failed(Arc<Decision<'static>>, HandlerError),
    Completed(Arc<Decision<'static>>, Box<Output>),
    InvalidOutput(Arc<Decision<'static>>, Box<Output>, Vec<Diagnostic>),
}

impl<'c> Job<'c> {
    pub(crate) fn new(
        gate: Gate<'c>,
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
        gate: Gate<'c>,
        position: usize,
        input: Document<'static>,
        context: Context,
        options: Options,
    ) -> Box<Self> {
        let capability = &gate.tables.capabilities[position];
        let arguments = check_size(input.root().size(), options.max_argument_bytes)
            .and_then(|()| Arguments::from_document(input))
            .and_then(|written| {
                ValidArguments::check(&gate.tables.schemas, capability, written, &Suggestions::default())
            });
        let envelope = Envelope::new(capability.id.to_string());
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

    /// Keeps the host's key, or else derives one.
    pub(super) fn settle_key(&mut self) {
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

    pub(super) fn denial(&self, code: ReasonCode, error: Option<HandlerError>) -> Ending {
        Ending::Denied { decision: self.open_decision().denied(code).for_outcome(), error, note: None }
    }

    /// Reports the end to the observer, and gives it to the host.
    pub(super) fn end(self: Box<Self>, ending: Ending) -> Outcome {
        match ending {
            Ending::Refused(refusal) => {
                let mut decision = self.open_decision();
                match self.position {
                    Some(_) => decision.deny_arguments(refusal.diagnostics().to_vec()),
                    None => decision = decision.denied(ReasonCode::CapabilityNotFound),
                }
                let decision = decision.for_outcome();
                Outcome::Refused(Refused {
                    record: self.close(EventOutcome::Refused, decision, None),
                    refusal,
                })
            }
            Ending::Denied { decision, error, note } => Outcome::Denied(Denied {
                record: self.close(EventOutcome::Denied, decision, None),
                error,
                note,
            }),
            Ending::Pending(pending) => {
                self.gate.report(|| {
                    let event = self.event(EventOutcome::Pending, Some(&pending.decision()), None);
                    Event { pending_id: Some(pending.id().to_owned()), reviewers: Vec::new(), ..event }
                });
                Outcome::Pending(pending)
            }
            Ending::Failed(decision, error) => {
                Outcome::Failed(Failed { record: self.close(EventOutcome::Failed, decision, None), error })
            }
            Ending::Completed(decision, output) => {
                let record = self.close(EventOutcome::Completed, decision, Some(&output));
                Outcome::Completed(Completed { record, output })
            }
            Ending::InvalidOutput(decision, output, diagnostics) => {
                let record = self.close(EventOutcome::InvalidOutput, decision, None);
                Outcome::InvalidOutput(InvalidOutput { record, output, diagnostics })
            }
        }
    }

    fn close(
        self: Box<Self>,
        outcome: EventOutcome,
        decision: Arc<Decision<'static>>,
        output: Option<&Output>,
    ) -> Box<EndedCall> {
        self.gate.report(|| self.event(outcome, Some(&decision), output));
        let is_amended = self.past.as_ref().is_some_and(|past| past.is_amended);
        let amended_media = if is_amended { self.media_in_arguments() } else { None };
        let arguments = if outcome == EventOutcome::Refused { None } else { self.arguments.ok() };
        Box::new(EndedCall { envelope: self.envelope, decision, arguments, amended_media })
    }

    fn media_in_arguments(&self) -> Option<Vec<Media>> {
        let schema = self.capability()?.compiled.input.schema;
        Some(find_media(&self.gate.tables.schemas, schema, self.arguments.as_ref().ok()?.value()))
    }

    /// A call that pends again keeps its id, its deadline and its reference, and loses its reviews.
    pub(super) fn pend(&self, capability: &CapabilityInfo, needs: Vec<Need>) -> Ending {
        let past = self.past.as_deref();
        Ending::Pending(PendingCall(Box::new(Stored {
            format_version: FORMAT_VERSION,
            id: past.map_or_else(unique_id, |past| past.id.clone()),
            call: self.subject(capability),
            conversation_id: self.context.conversation_id().map(str::to_owned),
            operation: capability.operation(),
            terms: Some(capability.compiled.policy.terms.to_string()),
            tool_name: self.envelope.tool_name.clone(),
            needs,
            deadline: past.and_then(|past| past.deadline),
            reference: past.and_then(|past| past.reference.clone()),
            amended: past.is_some_and(|past| past.is_amended),
            has_hosts_key: self.has_hosts_key,
            was_resumed: self.envelope.is_resumed,
            issuer: self.envelope.issuer.clone(),
            max_result_bytes: Some(self.options.max_result_bytes)
                .filter(|limit| *limit != Options::default().max_result_bytes),
        })))
    }

    pub(super) fn event(
        &self,
        outcome: EventOutcome,
        decision: Option<&Decision<'_>>,
        output: Option<&Output>,
    ) -> Event {
        let tables = self.gate.tables;
        // A tool that was not on offer is still worth naming.
        let withheld = || {
            tables.position_of_tool(&self.envelope.tool_name).map(|position| &tables.capabilities[position])
        };
        let capability = self.capability().or_else(withheld);
        let stored = self.stored();
        let past = self.past.as_deref();
        let mut event = Event {
            capability_id: stored
                .map(PendingCall::capability_id)
                .or(capability.map(|known| &*known.id))
                .map(str::to_owned),
            version: stored
                .map(PendingCall::capability_version)
                .or(capability.map(|known| &*known.version))
                .map(str::to_owned),
            operation: capability.map(CapabilityInfo::operation).or(stored.map(PendingCall::operation)),
            outcome,
            user_id: self.context.user_id().map(str::to_owned),
            tenant_id: self.context.tenant_id().map(str::to_owned),
            conversation_id: self.context.conversation_id().map(str::to_owned),
            call_id: self.envelope.call_id.clone(),
            pending_id: past.map(|past| past.id.clone()),
            reviewers: past.map(|past| past.reviewers.clone()).unwrap_or_default(),
            amended: past.is_some_and(|past| past.is_amended),
            rules: decision.map(Decision::deciding_rules).unwrap_or_default(),
            reasons: decision
                .iter()
                .flat_map(|decision| decision.reasons())
                .map(|reason| reason.code())
                .collect(),
            idempotency_key: None,
            input: None,
            output: None,
        };
        if let (Some(capability), Ok(arguments)) = (self.capability(), &self.arguments)
            && outcome != EventOutcome::Refused
        {
            let compiled = &capability.compiled;
            event.input = loggable(
                tables,
                capability.log_inputs,
                &compiled.input,
                compiled.input_mask,
                arguments.value(),
            );
            event.output = output.filter(|output| output.is_real).and_then(|output| {
                loggable(
                    tables,
                    capability.log_outputs,
                    &compiled.output,
                    compiled.output_mask,
                    output.document.root(),
                )
            });
            if capability.log_inputs != LogLevel::None || self.has_hosts_key {
                event.idempotency_key.clone_from(&self.idempotency_key);
            }
        }
        event
    }
}
