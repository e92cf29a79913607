//! What servers, routers and frameworks send beside each API's plain form.

use aicf_interop_host::{tools, toolset};
use aicf_runtime::{AutonomyTier, Context, DiagnosticCode, Options, Provider};
use serde_json::{Value, json};

use crate::events::{STREAMED, chat_delta, events, gemini_part};
use crate::shapes::{SEAT, TICKET, call, response, seat_call};
use crate::streams::fold;

/// The arguments of each call, which are null if it is refused.
fn calls_in(provider: Provider, response: &Value) -> Result<Value, DiagnosticCode> {
    let calls = toolset(provider).parse_response(response).map_err(|error| error.code)?;
    Ok(calls.iter().map(|call| json!(call.arguments().ok())).collect())
}

fn seat_response(provider: Provider, stop: &str) -> Value {
    response(provider, stop, &[seat_call(provider, "a", 49)])
}

fn with(mut value: Value, pointer: &str, key: &str, member: Value) -> Value {
    value.pointer_mut(pointer).unwrap()[key] = member;
    value
}

#[test]
fn each_normal_ending_gives_its_calls() {
    let endings = [
        (Provider::OpenAiChat, "tool_call"),
        (Provider::OpenAiChat, "eos"),
        (Provider::OpenAiChat, "eos_token"),
        (Provider::OpenAiChat, ""),
        (Provider::Anthropic, "compaction"),
        (Provider::LangChain, "tool_callstool_calls"),
    ];
    let numbered = with(seat_response(Provider::Gemini, ""), "/candidates/0", "finishReason", json!(1));
    let responses = endings.map(|(provider, stop)| (provider, seat_response(provider, stop)));
    for (provider, response) in responses.into_iter().chain([(Provider::Gemini, numbered)]) {
        assert_eq!(calls_in(provider, &response), Ok(json!([{ "row": 49 }])), "{response}");
    }
}

#[test]
fn a_cut_counts_wherever_it_is_reported() {
    let chunks = json!([{ "id": "a", "name": SEAT, "args": r#"{"row": 49"# }]);
    let cases = [
        (Provider::OpenAiChat, "/choices/0", "native_finish_reason", json!("MAX_TOKENS")),
        (Provider::OpenAiChat, "/choices/0", "error", json!({ "code": 502 })),
        (Provider::OpenAiChat, "/choices/0", "finish_reason", Value::Null),
        (Provider::LangChain, "/response_metadata", "messageStop", json!({ "stopReason": "max_tokens" })),
        (Provider::LangChain, "/response_metadata", "incomplete_details", json!({ "reason": "steered" })),
        (Provider::LangChain, "", "tool_call_chunks", chunks),
        (Provider::AiSdk, "", "rawFinishReason", json!("length")),
        (Provider::AiSdk, "", "finishReason", json!({ "unified": "tool-calls", "raw": "max_tokens" })),
    ];
    for (provider, pointer, key, member) in cases {
        let response = with(seat_response(provider, "tool_calls"), pointer, key, member);
        assert_eq!(calls_in(provider, &response), Err(DiagnosticCode::IncompleteResponse), "{response}");
    }
    let whole = json!([{ "args": r#"{"row": 49}"# }, { "args": "" }, { "args": "{\"a\": \"\n\"}" }]);
    let response = with(seat_response(Provider::LangChain, "tool_calls"), "", "tool_call_chunks", whole);
    assert_eq!(calls_in(Provider::LangChain, &response), Ok(json!([{ "row": 49 }])));
}

#[test]
fn calls_before_a_fallback_are_left_out_of_the_calls_and_of_the_turn() {
    let provider = Provider::Anthropic;
    let blocks = [seat_call(provider, "cut", 49), json!({ "type": "fallback" }), seat_call(provider, "b", 7)];
    let response = response(provider, "tool_use", &blocks);
    assert_eq!(calls_in(provider, &response), Ok(json!([{ "row": 7 }])));
    assert!(!json!(toolset(provider).parse_turn(&response).unwrap().messages()).to_string().contains("cut"));
}

#[test]
fn chat_loses_no_call_in_silence() {
    let provider = Provider::OpenAiChat;
    let seat = |row| seat_call(provider, "a", row);
    let choice = |message: Value| json!({ "finish_reason": "stop", "message": message });
    let calls = |choices: &[Value]| calls_in(provider, &json!({ "choices": choices })).ok();
    let (text, called) = (choice(json!({ "content": "Hi" })), choice(json!({ "tool_calls": [seat(7)] })));

    assert_eq!(calls(&[text.clone(), called]), Some(json!([{ "row": 7 }])));
    assert_eq!(calls(&[choice(json!({ "tool_calls": [] }))]), Some(json!([])));
    assert_eq!(calls(&[choice(json!({ "tool_calls": seat(7) }))]), None);
    assert_eq!(calls(&[with(text, "", "delta", json!({ "tool_calls": [seat(7)] }))]), None);
    let beside_legacy =
        |row| calls(&[choice(json!({ "tool_calls": [seat(7)], "function_call": seat(row)["function"] }))]);
    assert_eq!([beside_legacy(7), beside_legacy(8)], [Some(json!([{ "row": 7 }])), None]);

    let mirrored = json!({ "name": SEAT, "arguments": r#"{ "row": 7.0 }"# });
    assert!(calls(&[choice(json!({ "tool_calls": [seat(7)], "function_call": mirrored }))]).is_some());

    let in_message = json!({ "choices": [choice(json!({ "tool_calls": [seat(7)] }))] });
    assert!(fold(provider, &[in_message]).is_err());
    assert!(fold(provider, &chat_stream([json!({ "tool_calls": seat(7) })])).is_err());
}

#[test]
fn openais_own_tools_are_handed_back_unless_it_ran_them() {
    let shell = |id| json!({ "type": "shell_call", "call_id": id, "status": "in_progress", "action": { "commands": ["ls"] } });
    let items =
        [shell("hosted"), json!({ "type": "shell_call_output", "call_id": "hosted" }), shell("local")];
    let turn =
        toolset(Provider::OpenAi).parse_turn(&response(Provider::OpenAi, "completed", &items)).unwrap();
    let [other] = turn.others() else { panic!("{turn:?}") };
    assert_eq!((other.name(), other.id()), ("shell", Some(&"local".into())));
    assert_eq!(other.arguments(), &json!({ "commands": ["ls"] }));
    assert!(turn.calls().is_empty() && !turn.is_final());
    let cut_off = [with(shell("local"), "", "status", json!("incomplete"))];
    assert!(calls_in(Provider::OpenAi, &response(Provider::OpenAi, "completed", &cut_off)).is_err());
}

#[test]
fn an_ai_sdk_result_answers_only_a_call_to_its_tool() {
    let provider = Provider::AiSdk;
    let result = json!({ "type": "tool-result", "toolCallId": "call_0", "toolName": "weather", "output": 1 });
    let content = [call(provider, "call_0", "weather", &json!({})), result, seat_call(provider, "call_0", 7)];
    assert_eq!(calls_in(provider, &json!({ "content": content })), Ok(json!([{ "row": 7 }])));
}

#[test]
fn null_is_absent_only_on_request_and_an_empty_toolset_says_so() {
    let (provider, arguments) = (Provider::Anthropic, json!({ "note": null }));
    let strict = toolset(provider);
    assert!(strict.call(TICKET, &arguments).arguments().unwrap_err().to_string().contains("leave it out"));
    let options = Options { null_is_absent: true, ..Options::default() };
    let lenient = tools::REGISTRY.toolset_with(provider, strict.context(), options);
    assert_eq!(json!(lenient.call(TICKET, &arguments).arguments().unwrap()), json!({}));

    let empty = tools::REGISTRY.toolset(provider, &Context::new(AutonomyTier::A0));
    assert!(empty.diagnostics().iter().any(|diagnostic| diagnostic.code == DiagnosticCode::NoTools));
}

#[test]
fn a_response_may_have_1024_calls() {
    let count = |count| {
        let calls = vec![seat_call(Provider::Anthropic, "a", 7); count];
        calls_in(Provider::Anthropic, &response(Provider::Anthropic, "tool_use", &calls)).map(drop)
    };
    assert_eq!([count(1024), count(1025)], [Ok(()), Err(DiagnosticCode::InvalidToolCall)]);
}

fn chat_stream(deltas: impl IntoIterator<Item = Value>) -> Vec<Value> {
    let stop = json!({ "choices": [{ "finish_reason": "tool_calls" }] });
    deltas.into_iter().map(chat_delta).chain([stop]).collect()
}

#[test]
fn chats_pieces_go_to_the_call_that_they_name() {
    let start = |index: Option<u8>, id| json!({ "index": index, "id": id, "function": { "name": TICKET } });
    let piece = |id, text| json!({ "index": 0, "id": id, "function": { "arguments": text } });
    let whole = |text| json!({ "function": { "name": TICKET, "arguments": text } });
    let (x, y) = (r#"{"note":"x"}"#, r#"{"note":"y"}"#);
    let cases = [
        (
            json!([[start(Some(0), "a")], [start(Some(0), "b")], [piece("a", x)]]),
            json!([{ "note": "x" }, {}]),
        ),
        (
            json!([
                [start(Some(0), "a"), start(Some(0), "b")],
                [piece("a", &x[..9]), piece("b", &y[..10])],
                [piece("a", "x"), piece("", &x[10..]), piece("b", &y[10..])]
            ]),
            json!([{ "note": "x" }, { "note": "y" }]),
        ),
        (json!([[start(None, "a")], [piece("", x)]]), json!([{ "note": "x" }])),
        (json!([[start(None, "a")], [start(Some(0), "a")], [piece("", x)]]), json!([{ "note": "x" }])),
        (
            json!([[start(None, "a")], [start(Some(1), "b")], [{ "function": { "arguments": x } }]]),
            json!([{}, { "note": "x" }]),
        ),
        (json!([[whole(x), whole(y)]]), json!([{ "note": "x" }, { "note": "y" }])),
        // A server that sends a call again looks the same as one that sends two.
        (json!([[whole(x)], [whole(x)]]), json!([null])),
    ];
    for (chunks, expected) in cases {
        let deltas = chunks.as_array().unwrap().iter().map(|pieces| json!({ "tool_calls": pieces }));
        let (calls, _) = fold(Provider::OpenAiChat, &chat_stream(deltas)).unwrap();
        let arguments: Value = calls.as_array().unwrap().iter().map(|call| call[1].clone()).collect();
        assert_eq!(arguments, expected, "{chunks}");
    }
}

#[test]
fn a_streamed_turn_keeps_its_signatures_and_reasoning() {
    let signed = json!({ "google": { "thought_signature": "c2ln" } });
    let detail = |text| json!([{ "type": "reasoning.text", "index": 0, "text": text }]);
    let first = json!({ "index": 0, "id": "a", "function": { "name": TICKET }, "extra_content": signed });
    let deltas = [
        json!({ "name": "bot", "extra_content": signed, "reasoning_details": detail("H"), "audio": { "transcript": "H" }, "tool_calls": [first] }),
        json!({ "name": "bot", "extra_content": { "google": { "thought": true } }, "reasoning_details": detail("m."), "audio": { "transcript": "i" }, "tool_calls": [{ "index": 0, "extra_content": {} }] }),
    ];
    let message = &fold(Provider::OpenAiChat, &chat_stream(deltas)).unwrap().1[0];
    assert_eq!(
        message["extra_content"],
        json!({ "google": { "thought_signature": "c2ln", "thought": true } })
    );
    assert_eq!(message["tool_calls"][0]["extra_content"], signed);
    assert_eq!(message["reasoning_details"], detail("Hm."));
    assert_eq!((&message["name"], &message["audio"]["transcript"]), (&json!("bot"), &json!("Hi")));

    let parts =
        [seat_call(Provider::Gemini, "a", 7), json!({ "functionCall": {}, "thoughtSignature": "c2ln" })];
    let stop = json!({ "candidates": [{ "finishReason": "STOP" }] });
    let events: Vec<_> = parts.into_iter().map(gemini_part).chain([stop]).collect();
    assert_eq!(fold(Provider::Gemini, &events).unwrap().1[0]["parts"][0]["thoughtSignature"], "c2ln");

    let redacted = json!({ "reasoningContent": { "redactedContent": "aGlk" } });
    let events = [
        json!({ "contentBlockDelta": { "contentBlockIndex": 0, "delta": redacted } }),
        json!({ "messageStop": { "stopReason": "end_turn" } }),
    ];
    assert_eq!(fold(Provider::Bedrock, &events).unwrap().1[0]["content"][0], redacted);
}

#[test]
fn a_responses_stream_loses_no_call_in_silence() {
    let provider = Provider::OpenAi;
    let done = |id, row| json!({ "type": "response.output_item.done", "output_index": 0, "item": seat_call(provider, id, row) });
    let last = |items: &[Value]| json!({ "type": "response.completed", "response": response(provider, "completed", items) });
    let calls = |events: &[Value]| fold(provider, events).map(|(calls, _)| calls).ok();
    let added = |id| with(done(id, 7), "", "type", json!("response.output_item.added"));
    let unnumbered = |event| with(event, "", "output_index", Value::Null);
    let once = Some(json!([["a", { "row": 7 }]]));
    assert_eq!(calls(&[done("a", 7), done("a", 7), last(&[])]), once);
    assert_eq!(calls(&[unnumbered(done("a", 7)), unnumbered(done("a", 7)), last(&[])]), once);
    assert_eq!(calls(&[added("a"), done("a", 7), done("b", 7), last(&[seat_call(provider, "a", 7)])]), once);
    for doubtful in [done("b", 7), done("a", 8), with(done("a", 7), "", "item", json!({ "type": "message" }))]
    {
        assert_eq!(calls(&[added("a"), done("a", 7), doubtful, last(&[])]), None);
    }
    assert_eq!(calls(&[added("a"), done("b", 7), last(&[])]), None);
    assert_eq!(calls(&[added("a"), last(&[json!({ "type": "message" })])]), None);
    assert_eq!(calls(&[done("a", 7), last(&[json!({ "type": "message" })])]), None);
    let piece = json!({ "type": "response.function_call_arguments.delta", "output_index": 0, "delta": "{}" });
    assert_eq!(calls(&[piece, last(&[])]), None);
}

#[test]
fn any_form_of_error_counts_after_the_stop_signal() {
    let errors = [
        json!({ "type": "error", "message": "Failed." }),
        json!({ "type": "server_error", "error": { "message": "Failed." } }),
        json!({ "object": "error", "message": "Failed." }),
        json!({ "error": { "message": "Failed." } }),
    ];
    for provider in STREAMED {
        for error in &errors {
            let mut events =
                events(provider, "", &[("a", SEAT, json!({ "row": 7 }))], &mut |text| vec![text.to_owned()]);
            events.push(error.clone());
            assert!(fold(provider, &events).unwrap_err().message.contains("Failed."), "{provider}: {error}");
        }
    }
}
