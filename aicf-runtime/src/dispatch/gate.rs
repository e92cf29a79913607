//! The one way to a handler. Models' calls, the application's and resumed ones all pass through it.

use super::outcome::AnyOutput;
use super::{
    Allowed, BoxFuture, Caller, Capability, Envelope, FactSet, FactSource, Handler, HandlerError, Job,
    NoFacts, Outcome, Proposed, Route, trace,
};
use crate::call::{Call, Refusal};
use crate::policy::{Fact, ReasonCode};
use crate::typed::Decode;

/// [`run`] for one capability and one host.
pub type Run<H> = for<'a> fn(&'a H, Box<Job<'a>>) -> BoxFuture<'a, Outcome>;

type Facts = Result<Vec<(&'static str, Fact)>, HandlerError>;

/// How the facts of `C` are had from the host `H`.
pub trait Gather<C: Capability, H> {
    fn gather(host: &H, call: &Proposed<C>) -> impl Future<Output = Facts> + Send;
}

impl<C: Capability, H> Gather<C, H> for NoFacts {
    fn gather(_: &H, _: &Proposed<C>) -> impl Future<Output = Facts> + Send {
        std::future::ready(Ok(Vec::new()))
    }
}

impl<C: Capability<Facts = F>, H: FactSource<C>, F: FactSet> Gather<C, H> for F {
    async fn gather(host: &H, call: &Proposed<C>) -> Facts {
        host.facts(call).await.map(F::into_facts)
    }
}

/// Screens the caller, decodes, fetches facts, decides, and only then makes the [`Allowed`] that the handler needs.
///
/// This is compiled once for each capability, so all that it can leave to the job is left there.
pub fn run<'a, C, H>(host: &'a H, mut job: Box<Job<'a>>) -> BoxFuture<'a, Outcome>
where
    C: Capability<Facts: Gather<C, H>>,
    H: Handler<C>,
{
    Box::pin(async move {
        if let Err(outcome) = job.screen() {
            return *outcome;
        }
        let call = match C::Input::decode(job.arguments.document.root()) {
            Ok(input) => Proposed { input, context: job.context.clone() },
            Err(mismatch) => return job.undecodable(mismatch),
        };
        let facts = C::Facts::gather(host, &call).await;
        let (decision, approval) = match job.authorize(facts).await {
            Ok(permit) => permit,
            Err(outcome) => return *outcome,
        };
        let allowed = Allowed::new(call, decision.clone(), approval);
        let result = match host.handle(allowed).await {
            Ok(output) => Ok(Box::new(output) as Box<dyn AnyOutput>),
            Err(error) => Err(error),
        };
        job.finish(decision, result)
    })
}

impl<'a> Job<'a> {
    /// Runs the job, unless its capability has no handler.
    pub(crate) async fn dispatch<H>(self, host: &'a H, run: Option<Run<H>>) -> Outcome {
        let Some(run) = run else {
            return trace::finished(Some(self.capability), self.denial(ReasonCode::StatusDisabled, None));
        };
        trace::running(self.capability, run(host, Box::new(self))).await
    }
}

impl<B> Call<'static, B> {
    /// Decides the call and, if it is allowed, runs its handler on `host`.
    ///
    /// The call is decided with the context and the tier that offered the tool. The future is `Send`
    /// and needs no particular async runtime.
    pub async fn dispatch<H: Sync>(self, host: &H) -> Outcome
    where
        B: Route<H>,
    {
        let envelope = Envelope { call_id: self.id, tool_name: self.tool_name, is_resumed: false };
        let (tool, arguments) = match (self.tool, self.arguments) {
            (Some(tool), Ok(arguments)) => (tool, arguments),
            (tool, arguments) => {
                let refusal = arguments.err().unwrap_or_else(|| Refusal::invalid(Vec::new()));
                let capability = tool.map(|tool| tool.capability());
                return Outcome::refused_before_gate(envelope, capability, refusal);
            }
        };
        let job = Job {
            catalog: B::catalog(),
            capability: tool.capability(),
            arguments,
            context: self.context,
            options: self.options,
            caller: Caller::Model,
            envelope,
            idempotency_key: self.idempotency_key,
            grant: None,
        };
        job.dispatch(host, B::route(tool.position)).await
    }
}
