//! The tools and the hook of one run.

use std::fmt;
use std::sync::{Arc, Mutex};

use aicf_runtime::{Call, Outcome, PendingCall, Provider, Route, Tool, Toolset};
use futures_util::future::BoxFuture;
use rig_agent::AgentBuilder;
use rig_agent::agent::{
    AgentHook, CompletionCallAction, CompletionCallEvent, DispatchAction, DispatchEvent, HookContext,
    InvalidToolCallAction, InvalidToolCallContext, InvalidToolCallReason, ModelTurnAction, ModelTurnFinished,
    WithBuilderTools,
};
use rig_core::http_client::HttpClientExt;
use rig_core::message::ToolName;
use rig_core::tool::{DynamicTool, ToolExecutionError, ToolOutput};
use serde_json::Value;

use crate::recording::{Recorded, Recording, locked};
use crate::waiting::Waiting;
use crate::{Error, output};

type Run<B> = Box<dyn Fn(Call<'static, B>) -> BoxFuture<'static, Outcome> + Send + Sync>;

/// One caller's toolset in a rig agent. It serves one run at a time, so make one for each request, with the
/// model and the agent.
pub struct Guard<B> {
    shared: Arc<Shared<B>>,
    tools: Vec<DynamicTool>,
}

struct Shared<B> {
    toolset: Toolset<'static, B>,
    run: Run<B>,
    recording: Recording,
    /// The checked calls of the current turn that have not run yet. `None` from the moment a request is sent
    /// to the model until its response has been checked.
    waiting: Mutex<Option<Waiting<B>>>,
}

impl<B: 'static> Guard<B> {
    /// Runs the calls to `toolset` on `host`. The toolset is for the API that the model speaks.
    ///
    /// `review` gets each pending call, and gives the outcome that the model is told: `Outcome::Pending` once
    /// the call is stored, or the outcome of resuming or rejecting it.
    ///
    /// # Errors
    ///
    /// If rig does not speak the toolset's provider, or a tool has no portable schema.
    pub fn new<H, F>(
        toolset: Toolset<'static, B>,
        host: Arc<H>,
        review: impl Fn(PendingCall) -> F + Send + Sync + 'static,
    ) -> Result<Self, Error>
    where
        B: Route<H>,
        H: Send + Sync + 'static,
        F: Future<Output = Outcome> + Send,
    {
        let review = Arc::new(review);
        let run: Run<B> = Box::new(move |call| {
            let (host, review) = (host.clone(), review.clone());
            Box::pin(async move {
                match call.dispatch(&*host).await {
                    Outcome::Pending(pending) => review(pending).await,
                    outcome => outcome,
                }
            })
        });
        Self::running(toolset, run)
    }

    /// Like [`Self::new`], for a bundle that has a journal. A pending call is in the inbox already. `ask` can put it to
    /// the user at once, if they may approve it, or else give `Answer::Later`.
    ///
    /// # Errors
    ///
    /// As for [`Self::new`].
    #[cfg(feature = "journal")]
    pub fn with_inbox<H, F>(
        registry: aicf_runtime::Registry<B>,
        toolset: Toolset<'static, B>,
        host: Arc<H>,
        ask: impl Fn(PendingCall) -> F + Send + Sync + 'static,
    ) -> Result<Self, Error>
    where
        B: Route<H>,
        H: aicf_runtime::Journaled<B::Whole, Journal = aicf_journal::Journal> + Send + 'static,
        F: Future<Output = aicf_journal::Answer> + Send + 'static,
    {
        let (owner, context) = (host.clone(), toolset.context().clone());
        Self::new(toolset, host, move |pending| {
            let (host, context) = (owner.clone(), context.clone());
            let asking = pending.may_be_approved_by(&context).then(|| ask(pending.clone()));
            async move {
                let answer = match asking {
                    Some(asking) => asking.await,
                    None => aicf_journal::Answer::Later,
                };
                if answer == aicf_journal::Answer::Later {
                    return Outcome::Pending(pending);
                }
                // If the answer could not be stored, the call still waits.
                let answered =
                    aicf_journal::Inbox::new(&registry, &*host).answer(&pending, &context, answer).await;
                answered.unwrap_or(Outcome::Pending(pending))
            }
        })
    }

    fn running(toolset: Toolset<'static, B>, run: Run<B>) -> Result<Self, Error> {
        let provider = toolset.provider();
        if ![Provider::OpenAi, Provider::OpenAiChat, Provider::Anthropic, Provider::Gemini]
            .contains(&provider)
        {
            return Err(Error::Provider(provider));
        }
        let shared =
            Arc::new(Shared { toolset, run, recording: Recording::default(), waiting: Mutex::default() });
        let tools = shared.toolset.tools().into_iter().map(|tool| dynamic_tool(tool, shared.clone()));
        Ok(Self { tools: tools.collect::<Result<_, _>>()?, shared })
    }

    /// The HTTP client to connect the model through. It sends with `inner`.
    pub fn http<C: HttpClientExt>(&self, inner: C) -> Recorded<C> {
        Recorded { inner, recording: self.shared.recording.clone() }
    }

    /// Adds the tools, and the hook that checks each turn. Tools of the host's own can follow.
    pub fn equip(self, agent: AgentBuilder) -> AgentBuilder<WithBuilderTools> {
        agent.add_hook(Hook(self.shared)).dynamic_tools(self.tools)
    }
}

fn dynamic_tool<B: 'static>(tool: Tool<'static>, shared: Arc<Shared<B>>) -> Result<DynamicTool, Error> {
    // rig sets `strict` for all tools or for none, so use the LangChain schema, which does not depend on
    // `strict`.
    let schema =
        tool.on(Provider::LangChain).and_then(|portable| serde_json::from_str(portable.input_schema()).ok());
    let (name, schema) = ToolName::new(tool.name())
        .ok()
        .zip(schema)
        .ok_or_else(|| Error::NoPortableSchema(tool.capability().id.to_string()))?;
    Ok(DynamicTool::new(name, tool.description(), schema, move |arguments| {
        Box::pin(execute(shared.clone(), tool.name(), arguments))
    }))
}

async fn execute<B>(
    shared: Arc<Shared<B>>,
    name: &str,
    arguments: Value,
) -> Result<ToolOutput, ToolExecutionError> {
    let call = locked(&shared.waiting).as_mut().and_then(|waiting| waiting.take(name, &arguments));
    let call = call.ok_or_else(|| {
        ToolExecutionError::refused("The model's response has no such call, so it did not run.")
    })?;
    output::of_outcome(&(shared.run)(call).await, &shared.toolset)
}

struct Hook<B>(Arc<Shared<B>>);

impl<B> AgentHook for Hook<B> {
    async fn on_completion_call(&self, _: &HookContext, _: CompletionCallEvent<'_>) -> CompletionCallAction {
        *locked(&self.0.waiting) = None;
        CompletionCallAction::Continue
    }

    /// Stops the run if a tool is about to be called in a turn that aicf has not checked. That can happen
    /// because rig skips `on_model_turn_finished` for a turn that another hook has repaired.
    async fn on_dispatch(&self, _: &HookContext, event: DispatchEvent<'_>) -> DispatchAction {
        if event.call_id.is_some() && locked(&self.0.waiting).is_none() {
            return DispatchAction::stop("aicf has not checked this turn, so none of its calls may run");
        }
        DispatchAction::Proceed
    }

    async fn on_model_turn_finished(&self, _: &HookContext, turn: ModelTurnFinished<'_>) -> ModelTurnAction {
        let Shared { toolset, recording, waiting, .. } = &*self.0;
        let (calls, action) = match Waiting::of_turn(toolset, recording.take(), turn.content) {
            Ok(calls) => (Some(calls), ModelTurnAction::Continue),
            Err(reason) => (None, ModelTurnAction::Stop(reason)),
        };
        *locked(waiting) = calls;
        action
    }

    /// Lets aicf answer and audit calls that rig finds invalid. By default, rig ends the run when a model
    /// names an unknown tool, and answers unreadable arguments with no audit event.
    async fn on_invalid_tool_call(
        &self,
        _: &HookContext,
        invalid: &InvalidToolCallContext,
    ) -> Option<InvalidToolCallAction> {
        let call = self.0.toolset.call(&invalid.tool_name, invalid.args.as_deref().unwrap_or("{}"));
        // The turn has not been checked at this point, so dispatch the call only if aicf is sure to refuse
        // it.
        let is_refused = match invalid.reason {
            InvalidToolCallReason::UnknownTool => call.capability().is_none(),
            InvalidToolCallReason::MalformedArguments { .. } => {
                call.capability().is_some() && call.arguments().is_err()
            }
            _ => false,
        };
        if !is_refused {
            return None;
        }
        Some(InvalidToolCallAction::skip((self.0.run)(call).await.model_text()))
    }
}

impl<B> fmt::Debug for Guard<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Guard").field(&self.shared.toolset).finish()
    }
}
