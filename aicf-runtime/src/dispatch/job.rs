//! One valid call on its way through the gate: all of dispatch that needs no generated type.

use super::outcome::{AnyOutput, Output};
use super::{Completed, Denied, Failed, HandlerError, InvalidOutput, Outcome, Record};
use crate::approval::{Approval, Grant, PendingCall};
use crate::call::{Arguments, CallId, Refusal};
use crate::catalog::{CapabilityInfo, Catalog};
use crate::json::Document;
use crate::named::named_enum;
use crate::policy::{Context, Decision, Fact, Options, ReasonCode, Request, given};
use crate::typed::{Mismatch, Seen};

named_enum! {
    /// Who made a call, which settles the tier that it is decided at.
    pub(crate) enum Caller {
        Model = "model",
        Application = "application",
    }
}

/// What a result needs of the call that it answers.
#[derive(Clone, Debug)]
pub(crate) struct Envelope {
    pub call_id: Option<CallId>,
    pub tool_name: String,
    /// A resumed call was answered when it became pending, and cannot be answered again.
    pub is_resumed: bool,
}

pub struct Job<'a> {
    pub(crate) catalog: &'static Catalog,
    pub(crate) capability: &'static CapabilityInfo,
    /// Already validated.
    pub(crate) arguments: Arguments<'static>,
    pub(crate) context: Context,
    pub(crate) options: Options,
    pub(crate) caller: Caller,
    pub(crate) envelope: Envelope,
    pub(crate) idempotency_key: Option<String>,
    pub(crate) grant: Option<Grant<'a>>,
}

/// An allowed decision, and the approval that has been claimed for it.
type Permit = (Decision<'static>, Option<Approval>);

impl Job<'_> {
    pub(crate) fn seen_arguments(&self) -> Seen<'_> {
        Seen::new(
            &self.catalog.schemas,
            self.capability.compiled.input.layout,
            self.arguments.document.root(),
        )
    }

    fn request(&self) -> Request<'_> {
        let tier = match self.caller {
            Caller::Model => self.capability.tier_for_model(self.context.autonomy_tier()),
            Caller::Application => self.context.autonomy_tier(),
        };
        let request = Request::new(&self.capability.id, self.capability.operation(), &self.context);
        request
            .at_tier(tier)
            .options(self.options)
            .valid_arguments(&self.arguments)
            .idempotency_key(self.idempotency_key.as_deref().unwrap_or_default())
    }

    /// Ends the call if its approval or its caller rules it out, so that the host never looks up facts
    /// for someone who may not ask.
    pub fn screen(&mut self) -> Result<(), Box<Outcome>> {
        self.idempotency_key =
            self.idempotency_key.take().and_then(given).or_else(|| self.derived_idempotency_key());
        if let Some(code) = self.grant.as_ref().and_then(|grant| grant.objection_to(self)) {
            return Err(self.denial(code, None).into());
        }
        let decision = self.request().decide_caller(self.capability);
        if decision.is_allowed() { Ok(()) } else { Err(self.denied(decision, None).into()) }
    }

    /// Decides the call, and spends its approval if it has one. Anything but a permit ends the call.
    pub async fn authorize(
        &mut self,
        facts: Result<Vec<(&'static str, Fact)>, HandlerError>,
    ) -> Result<Permit, Box<Outcome>> {
        let grant = self.grant.take();
        let decision = self.decide(facts, grant.as_ref())?;
        let Some(Grant { approval, claim, .. }) = grant else { return Ok((decision, None)) };
        match claim(approval.id().to_owned()).await {
            Ok(()) => Ok((decision, Some(approval))),
            Err(error) => Err(self.denial(ReasonCode::ApprovalNotClaimed, Some(error)).into()),
        }
    }

    fn decide(
        &self,
        facts: Result<Vec<(&'static str, Fact)>, HandlerError>,
        grant: Option<&Grant<'_>>,
    ) -> Result<Decision<'static>, Box<Outcome>> {
        let facts = facts.map_err(|error| self.denial(ReasonCode::FactsUnavailable, Some(error)))?;
        let request = self.request().facts(&facts);
        // Unapproved first: only that decision lists every need that an approval must cover.
        let mut decision = self.catalog.decide_for(self.capability, &request);
        if let Some(needs) = decision.awaited_approvals().map(Vec::from_iter) {
            let Some(grant) = grant.filter(|grant| needs.iter().all(|need| grant.approval.covers(need)))
            else {
                let deadline = grant.and_then(|grant| grant.deadline);
                return Err(Outcome::Pending(PendingCall::new(self, &needs, deadline)).into());
            };
            decision = self.catalog.decide_for(self.capability, &request.approved(grant.approval.id()));
        }
        if decision.is_allowed() {
            Ok(decision.into_owned())
        } else {
            Err(self.denied(decision, None).into())
        }
    }

    pub(super) fn denial(&self, code: ReasonCode, error: Option<HandlerError>) -> Outcome {
        self.denied(self.request().undecided().denied(code), error)
    }

    fn denied(&self, decision: Decision<'_>, error: Option<HandlerError>) -> Outcome {
        Outcome::Denied(Denied {
            record: Record::new(self.envelope.clone(), decision, Some(self.arguments.clone())),
            error,
        })
    }

    pub fn undecodable(self: Box<Self>, mismatch: Mismatch) -> Outcome {
        Outcome::refused(
            self.envelope,
            Some(self.capability),
            Refusal::of_mismatch(mismatch, self.arguments.document.root()),
        )
    }

    /// The outcome of a call whose handler has run.
    pub fn finish(
        self: Box<Self>,
        decision: Decision<'static>,
        result: Result<Box<dyn AnyOutput>, HandlerError>,
    ) -> Outcome {
        let record = Record::new(self.envelope, decision, Some(self.arguments));
        let value = match result {
            Ok(value) => value,
            Err(error) => return Outcome::Failed(Failed { record, error }),
        };
        let output = Box::new(Output { document: Document::of(&*value), value });
        match self.catalog.check_shape(self.capability.compiled.output, &output.document) {
            Ok(()) => Outcome::Completed(Completed { record, output }),
            Err(diagnostics) => Outcome::InvalidOutput(InvalidOutput { record, output, diagnostics }),
        }
    }
}
