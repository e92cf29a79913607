//! A turn and its reply: ids, the host's own tools, reviews within the turn, media and size.

use std::time::SystemTime;

use aicf_interop_host::{Echo, tools, toolset};
use aicf_runtime::{CacheDuration, DiagnosticCode, Options, Outcome, PendingCall, Provider, Toolset, Turn};
use pollster::block_on;
use serde_json::{Value, json};

use crate::shapes::{SEAT, TICKET, call, response, seat_call, stop_signals};
use crate::{conversational, run};

type Tools = Toolset<'static, tools::Input>;

fn turn_of(toolset: &Tools, calls: &[Value]) -> Turn<'static, tools::Input> {
    let provider = toolset.provider();
    toolset.parse_turn(&response(provider, stop_signals(provider)[0], calls)).unwrap()
}

/// Through JSON, as a host that stores the call has it.
fn stored(outcome: Outcome) -> PendingCall {
    let Outcome::Pending(pending) = outcome else { panic!("not pending: {outcome}") };
    serde_json::from_value(json!(pending)).unwrap()
}

fn resumed(toolset: &Tools, mut pending: PendingCall) -> Outcome {
    let context = toolset.context();
    let approval = pending.approve(context).unwrap().unwrap();
    let resumption =
        tools::REGISTRY.resume(&pending, &approval, context, SystemTime::now(), |_| async { Ok(()) });
    block_on(resumption.dispatch(&Echo))
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("{part} is not in its place in {text}")).1;
    }
}

#[test]
fn a_blank_or_repeated_id_is_fresh_in_the_turn_and_in_the_reply() {
    for provider in conversational().filter(|provider| *provider != Provider::Gemini) {
        let calls = [("", 5), ("same", 6), ("same", 7)].map(|(id, row)| seat_call(provider, id, row));
        let mut turn = turn_of(&toolset(provider), &calls);
        let outcomes: Vec<_> = turn.take_calls().into_iter().map(run).collect();
        let ids: Vec<_> = outcomes.iter().map(|outcome| outcome.call_id().unwrap().to_string()).collect();
        assert!(ids[0].len() == 9 && ids[1] == "same" && ids[2].len() == 9 && ids[0] != ids[2], "{ids:?}");
        for messages in [turn.messages(), &turn.reply(&outcomes)] {
            assert_in_order(&json!(messages).to_string(), &[&ids[0], "same", &ids[2]]);
            assert_eq!(json!(messages).to_string().matches("same").count(), 1, "{provider}");
        }
    }
}

#[test]
fn the_hosts_results_stand_between_aicfs_in_the_order_of_the_calls() {
    for provider in conversational() {
        // A name that is on offer stays aicf's.
        let toolset = toolset(provider).beside(["weather", SEAT]);
        let weather = |id| {
            let mut call = call(provider, id, "weather", &json!({ "town": "Bodø" }));
            if provider == Provider::SemanticKernel {
                call["name"] = "weather".into();
            }
            call
        };
        let mut turn = turn_of(&toolset, &[weather("w1"), seat_call(provider, "s1", 7), weather("w2")]);
        let outcomes: Vec<_> = turn.take_calls().into_iter().map(run).collect();
        let [first, second] = turn.others() else { panic!("{turn:?}") };
        assert_eq!((first.name(), first.arguments()), ("weather", &json!({ "town": "Bodø" })));

        let reply = turn.reply_with(&outcomes, [second.error("No forecast."), first.result(&json!("rain"))]);
        assert_in_order(&json!(reply).to_string(), &["rain", "received", "No forecast."]);
        let is_one_message = ![
            Provider::OpenAi,
            Provider::OpenAiChat,
            Provider::GeminiInteractions,
            Provider::LangChain,
            Provider::SemanticKernel,
        ]
        .contains(&provider);
        assert_eq!(reply.len(), if is_one_message { 1 } else { 3 }, "{provider}");
    }
}

#[test]
fn a_resumed_and_a_rejected_call_are_answered_within_the_turn() {
    for &provider in Provider::ALL {
        let toolset = toolset(provider);
        let calls = ["first", "second"].map(|id| seat_call(provider, id, 1));
        let [first, second] = calls.each_ref().map(|call| stored(run(toolset.parse_call(call))));
        let rejection =
            tools::REGISTRY.reject(&second, toolset.context(), Some("Too dear."), |_| async { Ok(()) });
        let outcomes = [resumed(&toolset, first), block_on(rejection).unwrap()];

        // The same shapes as for calls that never waited.
        let expected = toolset
            .reply(&["first", "second"].map(|id| run(toolset.parse_call(&seat_call(provider, id, 7)))));
        let results = toolset.results(&outcomes);
        assert_eq!(results.len(), expected.len(), "{provider}");
        assert_eq!(
            results[0].as_object().unwrap().keys().collect::<Vec<_>>(),
            expected[0].as_object().unwrap().keys().collect::<Vec<_>>()
        );
        let text = json!(results).to_string();
        assert_in_order(&text, &["received", "Too dear."]);
        assert!(
            text.contains("first") && text.contains("second") && !text.contains("earlier call"),
            "{text}"
        );
        if provider != Provider::Mcp {
            assert_eq!(turn_of(&toolset, &calls).reply(outcomes.iter().rev()), results, "{provider}");
        }
    }
}

#[test]
fn a_fresh_id_lasts_through_a_review() {
    for provider in conversational().filter(|provider| *provider != Provider::Gemini) {
        let toolset = toolset(provider);
        let mut turn = turn_of(&toolset, &[seat_call(provider, "", 1)]);
        let outcome = resumed(&toolset, stored(run(turn.take_calls().remove(0))));
        let id = outcome.call_id().unwrap().to_string();
        let (said, reply) = (json!(turn.messages()).to_string(), json!(turn.reply([&outcome])).to_string());
        assert!(id.len() == 9 && said.contains(&id) && reply.contains(&id), "{said} {reply}");
        assert!(reply.contains("received") && !reply.contains("earlier call"), "{reply}");
    }
}

#[test]
fn a_resumed_call_of_an_earlier_turn_does_not_take_the_place_of_one_with_its_id() {
    let toolset = toolset(Provider::OpenAiChat);
    let earlier =
        resumed(&toolset, stored(run(toolset.parse_call(&seat_call(Provider::OpenAiChat, "call_0", 1)))));
    let mut turn = turn_of(&toolset, &[seat_call(Provider::OpenAiChat, "call_0", 7)]);
    let fresh = run(turn.take_calls().remove(0));
    assert_eq!(turn.reply([&earlier, &fresh]), toolset.reply([&fresh, &earlier]));
}

#[test]
fn a_programs_call_is_answered_to_the_program_after_a_review_too() {
    let toolset = toolset(Provider::OpenAi);
    let mut call = seat_call(Provider::OpenAi, "a", 1);
    call["caller"] = json!({ "type": "program", "caller_id": "p1" });
    let outcome = resumed(&toolset, stored(run(toolset.parse_call(&call))));
    assert_eq!(toolset.result(&outcome)["caller"], call["caller"]);
}

#[test]
fn base64_is_never_text_for_a_model() {
    for &provider in Provider::ALL {
        let toolset = toolset(provider);
        let outcome = run(toolset.call(TICKET, &json!({ "picture": "UElDVFVSRQ==", "note": "Front" })));
        assert_eq!(
            serde_json::from_str::<Value>(&outcome.model_text()).unwrap(),
            json!({ "received": { "picture": "[image/png, which could not be shown]", "note": "Front" } })
        );
        let result = toolset.result(&outcome).to_string();
        let (copies, marker) = match provider {
            Provider::OpenAiChat | Provider::SemanticKernel => (0, "could not be shown"),
            Provider::Mcp => (2, "attachment 1 of this result"),
            _ => (1, "attachment 1 of this result"),
        };
        assert!(result.matches("UElDVFVSRQ==").count() == copies && result.contains(marker), "{result}");
    }
}

#[test]
fn too_much_text_is_withheld_and_media_does_not_count() {
    assert_eq!(Options::default().max_result_bytes, 8 << 20);
    let options = Options { max_result_bytes: 100, ..Options::default() };
    let toolset =
        tools::REGISTRY.toolset_with(Provider::Anthropic, toolset(Provider::Anthropic).context(), options);
    let fitting = 100 - r#"{"received":{"note":""}}"#.len();
    let show = |key: &str, length| run(toolset.call(TICKET, &json!({ key: "A".repeat(length) })));
    assert!(matches!(show("note", fitting), Outcome::Completed(_)));
    assert!(matches!(show("picture", 4000), Outcome::Completed(_)));

    let outcome = show("note", fitting + 1);
    let Outcome::InvalidOutput(withheld) = &outcome else { panic!("{outcome}") };
    assert_eq!(withheld.diagnostics()[0].code, DiagnosticCode::ResultTooLarge);
    assert_eq!(withheld.output_json()["received"]["note"], "A".repeat(fitting + 1));
    assert!(outcome.model_text().contains("did run") && !outcome.model_text().contains("AAA"));

    let tight = Options { max_result_bytes: 5, ..options };
    let toolset = tools::REGISTRY.toolset_with(Provider::Anthropic, toolset.context(), tight);
    let outcome = resumed(&toolset, stored(run(toolset.call(SEAT, r#"{"row": 1}"#))));
    assert!(matches!(outcome, Outcome::InvalidOutput(_)), "{outcome}");
}

#[test]
fn a_cache_mark_and_a_tool_choice_change_nothing_else() {
    for &provider in Provider::ALL {
        let toolset = toolset(provider);
        let mut expected = json!(toolset.tools());
        match (provider, expected.as_array_mut()) {
            (Provider::Anthropic, Some(list)) => {
                list.last_mut().unwrap()["cache_control"] = json!({ "type": "ephemeral", "ttl": "1h" })
            }
            (Provider::Bedrock, Some(list)) => {
                list.push(json!({ "cachePoint": { "type": "default", "ttl": "1h" } }))
            }
            _ => {}
        }
        assert_eq!(
            serde_json::from_str::<Value>(toolset.cached_tools(CacheDuration::Hour).get()).unwrap(),
            expected
        );
        assert_eq!(toolset.force_tool("aicf_trip_seat_sell"), None);
        assert_eq!(toolset.allow_tools(|_| false), None);
    }
    assert_eq!(toolset(Provider::Anthropic).force_tool(SEAT), Some(json!({ "type": "tool", "name": SEAT })));
    assert_eq!(
        toolset(Provider::OpenAi).allow_tools(|capability| capability.id == "trip.seat.check"),
        Some(
            json!({ "type": "allowed_tools", "mode": "auto", "tools": [{ "type": "function", "name": SEAT }] })
        )
    );
}

#[test]
fn a_tool_that_the_caller_is_not_offered_is_never_the_hosts() {
    let nobody = aicf_runtime::Context::new(aicf_runtime::AutonomyTier::A0);
    for provider in conversational().filter(|provider| *provider != Provider::SemanticKernel) {
        let toolset = tools::REGISTRY.toolset(provider, &nobody).beside([SEAT]);
        let turn = turn_of(&toolset, &[seat_call(provider, "s1", 7)]);
        assert!(turn.others().is_empty() && turn.calls()[0].arguments().is_err(), "{provider}");
    }
}

#[test]
fn a_result_as_text_is_the_same_result() {
    for &provider in Provider::ALL {
        let toolset = toolset(provider);
        for sent in [seat_call(provider, "a", 7), call(provider, "b", "nothing", &json!({}))] {
            let outcome = run(toolset.parse_call(&sent));
            let written: serde_json::Value = serde_json::from_str(&toolset.result_text(&outcome)).unwrap();
            assert_eq!(written, toolset.result(&outcome));
        }
    }
}

#[test]
fn a_call_to_a_namesake_elsewhere_says_where_it_belongs() {
    for (provider, key) in [(Provider::OpenAi, "namespace"), (Provider::SemanticKernel, "plugin_name")] {
        let mut foreign = call(provider, "a", SEAT, &json!({ "row": 17 }));
        foreign[key] = "theatre".into();
        let turn = turn_of(&toolset(provider), &[foreign]);
        let other = &turn.others()[0];
        assert_eq!((turn.calls().len(), other.namespace()), (0, Some("theatre")), "{provider}");
        if provider == Provider::SemanticKernel {
            assert_eq!(turn.reply_with(&[], [other.result(&json!({}))])[0]["items"][0][key], "theatre");
        }
    }
}

#[test]
fn an_ai_sdk_result_without_a_type_answers_its_call() {
    let call = json!({ "toolCallId": "a", "toolName": SEAT, "input": { "row": 17 } });
    let mut result = call.clone();
    result["output"] = json!({});
    let count = |step: Value| toolset(Provider::AiSdk).parse_response(&step).unwrap().len();
    assert_eq!(count(json!({ "toolCalls": [call], "toolResults": [result] })), 0);
    assert_eq!(count(json!({ "toolCalls": [result] })), 1);
}
