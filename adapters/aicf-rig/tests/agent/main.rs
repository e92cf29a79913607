//! A real rig agent, streamed and not. What counts is what the handler ran.
#![cfg(test)]

mod model;

use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use aicf_rig::{Error, Guard};
use aicf_runtime::{
    Allowed, AutonomyTier, Clock, Context, Handler, HandlerError, History, MemoryStore, Outcome, PendingCall,
    Provider, Store,
};
use futures_util::TryStreamExt;
use model::Scripted;
use rig_agent::AgentBuilder;
use rig_agent::agent::{AgentHook, HookContext, InvalidToolCallAction, InvalidToolCallContext};
use rig_core::http_client::DynHttpClient;
use rig_core::message::ToolName;
use rig_core::providers::anthropic::AnthropicConfig;
use rig_core::providers::gemini::GeminiConfig;
use rig_core::providers::openai::OpenAIConfig;
use rig_core::tool::{DynamicTool, ToolOutput};
use serde_json::json;

mod tools {
    aicf_macros::aicf!("tests/bundle");
}
use tools::shop::refund::issue;

const SMALL: (&str, &str) = ("refund", r#"{"cents": 49}"#);
const NOWHERE: &str = "http://127.0.0.1:9";

#[derive(Default)]
struct Shop {
    refunded: Mutex<Vec<i64>>,
    store: MemoryStore,
    /// Whether a pending call is approved at once, as opposed to being kept.
    approves: bool,
    kept: Mutex<Vec<PendingCall>>,
}

impl Handler<issue::Capability> for Shop {
    async fn handle(&self, call: Allowed<issue::Capability>) -> Result<issue::Output, HandlerError> {
        tokio::task::yield_now().await;
        self.refunded.lock().unwrap().push(call.input().cents);
        Ok(issue::Output { receipt: "UkVDRUlQVA==".to_owned() })
    }
}

impl Clock for Shop {
    fn now(&self) -> SystemTime {
        SystemTime::now()
    }
}

impl History<tools::Bundle> for Shop {
    const NAMESPACE: &'static str = "shop";

    fn store(&self) -> &impl Store {
        &self.store
    }
}

impl Shop {
    fn refunded(&self) -> Vec<i64> {
        self.refunded.lock().unwrap().clone()
    }

    async fn review(self: Arc<Self>, pending: PendingCall) -> Outcome {
        if self.approves {
            return self.resume(pending).await;
        }
        self.kept.lock().unwrap().push(pending.clone());
        Outcome::Pending(pending)
    }

    async fn resume(&self, mut pending: PendingCall) -> Outcome {
        let approval = pending.approve(&caller()).unwrap().unwrap();
        tools::REGISTRY
            .resume(&pending, &approval, &caller(), self.now(), |id| self.store.spend(id))
            .dispatch(self)
            .await
    }
}

fn caller() -> Context {
    Context::new(AutonomyTier::A2).user("u1").tenant("t1").conversation("c1").permissions(["refund"])
}

fn guard(shop: &Arc<Shop>, provider: Provider) -> Result<Guard<tools::Input>, Error> {
    let reviewer = shop.clone();
    Guard::new(tools::REGISTRY.toolset(provider, &caller()), shop.clone(), move |pending| {
        reviewer.clone().review(pending)
    })
}

async fn run_through(
    guard: Guard<tools::Input>,
    provider: Provider,
    http: DynHttpClient,
    is_streamed: bool,
) -> Result<(), String> {
    let agent = match provider {
        Provider::OpenAiChat => {
            AgentBuilder::new(OpenAIConfig::new("dummy").with_base_url(NOWHERE).connect(http).chat("m"))
        }
        Provider::OpenAi => {
            AgentBuilder::new(OpenAIConfig::new("dummy").with_base_url(NOWHERE).connect(http).responses("m"))
        }
        Provider::Gemini => {
            AgentBuilder::new(GeminiConfig::new("dummy").with_base_url(NOWHERE).connect(http).completion("m"))
        }
        _ => AgentBuilder::new(
            AnthropicConfig::new("dummy").with_base_url(NOWHERE).connect(http).completion("m"),
        ),
    };
    let run =
        guard.equip(agent.max_tokens(100)).build().prompt("Refund it.").max_turns(3).tool_concurrency(6);
    if is_streamed {
        run.stream().try_collect::<Vec<_>>().await.map(drop).map_err(|error| error.to_string())
    } else {
        run.await.map(drop).map_err(|error| error.to_string())
    }
}

async fn run(shop: &Arc<Shop>, model: &Scripted, is_streamed: bool) -> Result<(), String> {
    let guard = guard(shop, model.provider).unwrap();
    let http = DynHttpClient::new(guard.http(model.clone()));
    run_through(guard, model.provider, http, is_streamed).await
}

const MODES: [(Provider, bool); 8] = [
    (Provider::OpenAi, false),
    (Provider::OpenAi, true),
    (Provider::Gemini, false),
    (Provider::Gemini, true),
    (Provider::OpenAiChat, false),
    (Provider::OpenAiChat, true),
    (Provider::Anthropic, false),
    (Provider::Anthropic, true),
];

#[tokio::test]
async fn a_call_runs_once_and_its_image_is_no_text() {
    for (provider, is_streamed) in MODES {
        let (shop, model) = (Arc::<Shop>::default(), Scripted::new(provider, &[SMALL]));
        run(&shop, &model, is_streamed).await.unwrap();
        assert_eq!(shop.refunded(), [49]);
        let request = model.last_request();
        let is_shown = provider != Provider::OpenAiChat;
        let is_media = [r#""data":"UkVDRUlQVA==""#, r#""image_url":"data:image/png;base64,UkVDRUlQVA==""#];
        assert_eq!(is_media.iter().any(|part| request.contains(part)), is_shown, "{request}");
        assert_eq!(request.matches("UkVDRUlQVA==").count(), usize::from(is_shown), "{request}");
        assert!(
            request.contains(r#""required":["cents"]"#) && !request.contains(r#""strict":true"#),
            "{request}"
        );
    }
}

#[tokio::test]
async fn a_turn_that_was_cut_off_runs_nothing() {
    let endings = [
        json!({ "finish_reason": "length", "stop_reason": "max_tokens", "status": "incomplete", "finishReason": "MAX_TOKENS" }),
        json!({ "finish_reason": "tool_calls", "native_finish_reason": "length", "stop_reason": "refusal", "status": "failed", "finishReason": "SAFETY" }),
        json!({}),
    ];
    for (provider, is_streamed) in MODES {
        for ending in &endings {
            let (shop, model) = (
                Arc::<Shop>::default(),
                Scripted { ending: ending.clone(), ..Scripted::new(provider, &[SMALL]) },
            );
            let result = run(&shop, &model, is_streamed).await;
            assert!(
                result.is_err() && shop.refunded().is_empty(),
                "{provider} {is_streamed} {ending}: {result:?}"
            );
        }
    }
}

#[tokio::test]
async fn a_duplicate_key_is_refused_and_its_neighbour_runs() {
    for (provider, is_streamed) in MODES {
        let shop = Arc::<Shop>::default();
        let model = Scripted::new(provider, &[("refund", r#"{"cents": 9000, "cents": 7}"#), SMALL]);
        let result = run(&shop, &model, is_streamed).await;
        // There the key is the event's own, which spoils the stream.
        if (provider, is_streamed) == (Provider::Gemini, true) {
            assert!(result.unwrap_err().contains("duplicate key") && shop.refunded().is_empty());
            continue;
        }
        result.unwrap();
        assert_eq!(shop.refunded(), [49], "{provider} {is_streamed}");
        assert!(model.last_request().contains("duplicate key"), "{}", model.last_request());
    }
}

#[tokio::test]
async fn arguments_that_are_cut_off_in_a_whole_turn_are_refused_by_the_gate() {
    let has_text_for_arguments =
        |mode: &_| !matches!(mode, (Provider::Anthropic, false) | (Provider::Gemini, _));
    for (provider, is_streamed) in MODES.into_iter().filter(has_text_for_arguments) {
        let shop = Arc::<Shop>::default();
        let model = Scripted::new(provider, &[("refund", r#"{"cents": 77"#), SMALL]);
        run(&shop, &model, is_streamed).await.unwrap();
        assert_eq!(shop.refunded(), [49], "{provider} {is_streamed}");
        assert!(model.last_request().contains("invalid_arguments"), "{}", model.last_request());
    }
}

#[tokio::test]
async fn a_turn_that_was_cut_off_does_not_run_the_hosts_own_tools() {
    for (native, runs) in [("stop", 1), ("length", 0)] {
        let (guard, count) = (guard(&Arc::default(), Provider::OpenAiChat).unwrap(), Arc::new(Mutex::new(0)));
        let ending = json!({ "finish_reason": "tool_calls", "native_finish_reason": native });
        let http = guard.http(Scripted { ending, ..Scripted::new(Provider::OpenAiChat, &[("ring", "{}")]) });
        let model =
            OpenAIConfig::new("dummy").with_base_url(NOWHERE).connect(DynHttpClient::new(http)).chat("m");
        let rings = count.clone();
        let ring = DynamicTool::new(
            ToolName::new("ring").unwrap(),
            "Ring.",
            json!({ "type": "object" }),
            move |_| {
                *rings.lock().unwrap() += 1;
                Box::pin(async { Ok(ToolOutput::text("Rung.")) })
            },
        );
        let agent = guard.equip(AgentBuilder::new(model)).dynamic_tools(vec![ring]).build();
        let result = agent.prompt("Ring.").max_turns(3).await;
        assert_eq!((*count.lock().unwrap(), result.is_ok()), (runs, runs == 1));
    }
}

#[tokio::test]
async fn the_model_is_told_of_an_unknown_tool() {
    for (provider, is_streamed) in MODES {
        let (shop, model) = (Arc::<Shop>::default(), Scripted::new(provider, &[("refunds", "{}")]));
        run(&shop, &model, is_streamed).await.unwrap();
        assert!(model.last_request().contains("did you mean `refund`?"), "{}", model.last_request());
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn of_six_concurrent_refunds_three_run() {
    for (provider, is_streamed) in MODES {
        let (shop, model) = (Arc::<Shop>::default(), Scripted::new(provider, &[SMALL; 6]));
        run(&shop, &model, is_streamed).await.unwrap();
        assert_eq!(shop.refunded(), [49; 3]);
        assert_eq!(model.last_request().matches("Three at most.").count(), 3);
    }
}

#[tokio::test]
async fn a_pending_call_resumes_within_the_turn_or_later() {
    for (provider, is_streamed) in MODES {
        let model = || Scripted::new(provider, &[("refund", r#"{"cents": 9000}"#)]);
        let (shop, at_once) = (Arc::new(Shop { approves: true, ..Shop::default() }), model());
        run(&shop, &at_once, is_streamed).await.unwrap();
        assert_eq!(shop.refunded(), [9000]);
        assert!(at_once.last_request().contains("[image/png"));

        let (shop, later) = (Arc::<Shop>::default(), model());
        run(&shop, &later, is_streamed).await.unwrap();
        assert!(shop.refunded().is_empty() && later.last_request().contains("approval_required"));
        let pending = shop.kept.lock().unwrap().remove(0);
        assert!(shop.resume(pending.clone()).await.did_run() && !shop.resume(pending).await.did_run());
    }
}

#[tokio::test]
async fn a_model_that_goes_round_the_guard_runs_nothing() {
    for (provider, is_streamed) in MODES {
        let shop = Arc::<Shop>::default();
        let http = DynHttpClient::new(Scripted::new(provider, &[SMALL]));
        let error =
            run_through(guard(&shop, provider).unwrap(), provider, http, is_streamed).await.unwrap_err();
        assert!(error.contains("Guard::http") && shop.refunded().is_empty(), "{error}");
    }
    assert_eq!(guard(&Arc::default(), Provider::Mcp).unwrap_err(), Error::Provider(Provider::Mcp));
}

struct Repairing;

impl AgentHook for Repairing {
    async fn on_invalid_tool_call(
        &self,
        _: &HookContext,
        _: &InvalidToolCallContext,
    ) -> Option<InvalidToolCallAction> {
        Some(InvalidToolCallAction::repair("refund"))
    }
}

#[tokio::test]
async fn a_turn_that_another_hook_has_repaired_runs_nothing() {
    let (shop, provider) = (Arc::<Shop>::default(), Provider::OpenAiChat);
    let guard = guard(&shop, provider).unwrap();
    let http = DynHttpClient::new(guard.http(Scripted::new(provider, &[("refunds", SMALL.1)])));
    let model = OpenAIConfig::new("dummy").with_base_url(NOWHERE).connect(http).chat("m");
    let agent = guard.equip(AgentBuilder::new(model).add_hook(Repairing)).build();
    let error = agent.prompt("Refund it.").max_turns(3).await.unwrap_err().to_string();
    assert!(error.contains("has not checked") && shop.refunded().is_empty(), "{error}");
}
