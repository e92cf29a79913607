//! A stream gives what the whole response would, however it is cut into pieces, and nothing before its end.

use aicf_interop_host::toolset;
use aicf_runtime::{Diagnostic, DiagnosticCode, Provider};
use serde_json::{Value, json};

use crate::events::{STREAMED, Sent, chat_delta, events, gemini_part, piece_event};
use crate::shapes::{SEAT, TICKET, call, response, stop_signals};

const TEXT: &str = "Påske ✈ \"27\"";

fn sent() -> [Sent<'static>; 2] {
    [("a", SEAT, json!({ "row": 17 })), ("b", TICKET, json!({ "note": "é\n😀 \"x\" }{" }))]
}

/// The id and the arguments of each call, which are null if it is refused, and the turn.
pub fn fold(provider: Provider, events: &[Value]) -> Result<(Value, Vec<Value>), Diagnostic> {
    let toolset = toolset(provider);
    let mut stream = toolset.stream();
    events.iter().try_for_each(|event| stream.push(&event.to_string()))?;
    let turn = stream.finish()?;
    Ok((
        turn.calls().iter().map(|call| json!([call.id(), call.arguments().ok()])).collect(),
        turn.messages().to_vec(),
    ))
}

pub fn whole(text: &str) -> Vec<String> {
    vec![text.to_owned()]
}

/// Another order or form that a provider may give the same events.
fn vary(provider: Provider, events: &mut Vec<Value>) {
    let mut last = events.pop().unwrap();
    match provider {
        // The items stand in for an empty output.
        Provider::OpenAi => {
            let items = last["response"]["output"].take();
            let done = |(index, item)| json!({ "type": "response.output_item.done", "output_index": index, "item": item });
            events.extend((1..).zip(items.as_array().unwrap()).map(done));
        }
        // The calls take turns.
        Provider::OpenAiChat => {
            let mut seen = [0; 3];
            events.sort_by_cached_key(|event| {
                let index = event["choices"][0]["delta"]["tool_calls"][0]["index"].as_u64().unwrap_or(0);
                seen[index as usize] += 1;
                seen[index as usize]
            });
        }
        _ => {}
    }
    events.push(last);
}

#[test]
fn every_chunking_gives_the_same_turn_and_no_prefix_gives_a_call() {
    let mut random = fastrand::Rng::with_seed(14);
    for provider in STREAMED {
        let expected = fold(provider, &events(provider, TEXT, &sent(), &mut whole)).unwrap();
        assert_eq!(
            expected.0,
            sent().iter().map(|(id, _, arguments)| json!([id, arguments])).collect::<Value>()
        );
        let calls = sent().map(|(id, name, arguments)| call(provider, id, name, &arguments));
        let unstreamed =
            toolset(provider).parse_response(&response(provider, stop_signals(provider)[0], &calls));
        let unstreamed = unstreamed
            .unwrap()
            .iter()
            .map(|call| json!([call.id(), call.arguments().ok()]))
            .collect::<Value>();
        assert_eq!(expected.0, unstreamed);
        // First one cut at each place, and then many at random.
        for round in 0..80 {
            let mut split = |text: &str| {
                let mut pieces = vec![String::new()];
                for (place, character) in text.chars().enumerate() {
                    if if round < 40 { place == round } else { random.u8(..3) == 0 } {
                        pieces.push(String::new());
                    }
                    pieces.last_mut().unwrap().push(character);
                }
                pieces
            };
            let mut events = events(provider, TEXT, &sent(), &mut split);
            if round % 2 == 1 {
                vary(provider, &mut events);
            }
            assert_eq!(fold(provider, &events).unwrap(), expected, "{provider}: {events:?}");
            for end in 0..events.len() {
                let code = fold(provider, &events[..end]).unwrap_err().code;
                assert_eq!(code, DiagnosticCode::IncompleteResponse, "{provider}: {:?}", &events[..end]);
            }
        }
    }
}

#[test]
fn a_host_can_read_the_text_and_the_tools_midway() {
    for provider in STREAMED {
        let toolset = toolset(provider);
        let mut stream = toolset.stream();
        let mut seen = Vec::new();
        for event in events(provider, "Hi", &sent(), &mut |text| text.chars().map(String::from).collect()) {
            stream.push(&event).unwrap();
            seen.push(format!("{} {}", stream.text(), stream.tool_names().join(" ")));
        }
        seen.dedup();
        seen.retain(|state| state != " ");
        assert_eq!(seen, ["H ", "Hi ", &format!("Hi {SEAT}"), &format!("Hi {SEAT} {TICKET}")], "{provider}");
    }
}

#[test]
fn a_failure_stands_even_if_the_host_ignores_it() {
    let error = r#"{"type": "error", "error": {"message": "Overloaded."}}"#;
    for provider in STREAMED {
        for bad in [error, r#"{"choices": [], "choices": []}"#, "{\"cut"] {
            let toolset = toolset(provider);
            let mut stream = toolset.stream();
            assert!(stream.push(bad).is_err(), "{provider}: {bad}");
            for event in events(provider, TEXT, &sent(), &mut whole) {
                let _ = stream.push(&event);
            }
            assert!(stream.finish().is_err(), "{provider}: {bad}");
        }
    }
}

#[test]
fn a_piece_of_a_call_after_the_stop_signal_needs_another() {
    for provider in
        [Provider::OpenAiChat, Provider::Anthropic, Provider::Bedrock, Provider::GeminiInteractions]
    {
        let mut events = events(provider, TEXT, &sent(), &mut whole);
        events.push(piece_event(provider, 2, " "));
        assert_eq!(
            fold(provider, &events).unwrap_err().code,
            DiagnosticCode::IncompleteResponse,
            "{provider}"
        );
    }
}

#[test]
fn what_a_whole_call_is_refused_for_is_refused_in_a_stream() {
    let is_refused = |provider, events: [String; 2]| {
        let toolset = toolset(provider);
        let mut stream = toolset.stream();
        events.iter().for_each(|event| stream.push(event).unwrap());
        stream.finish().unwrap().calls()[0].arguments().is_err()
    };
    let stop =
        json!({ "choices": [{ "finish_reason": "stop" }], "candidates": [{ "finishReason": "STOP" }] });
    for (note, is_flawed) in [(r#""a""#, false), (r#""\ud83d""#, true), ("1e999", true)] {
        let arguments = json!({ "note": "HERE" });
        let chat = chat_delta(
            json!({ "tool_calls": [{ "id": "a", "function": { "name": TICKET, "arguments": arguments } }] }),
        );
        let gemini = gemini_part(json!({ "functionCall": { "name": TICKET, "args": arguments } }));
        for (provider, event) in [(Provider::OpenAiChat, chat), (Provider::Gemini, gemini)] {
            let events = [event.to_string().replace("\"HERE\"", note), stop.to_string()];
            assert_eq!(is_refused(provider, events), is_flawed, "{provider}: {note}");
        }
    }
}

#[test]
fn a_framework_has_no_stream() {
    let message = toolset(Provider::LangChain).stream().finish().unwrap_err().message;
    assert_eq!(message, "`langchain` has no stream of its own; parse its finished message");
}

fn seat_events(provider: Provider) -> Vec<Value> {
    events(provider, "", &sent()[..1], &mut whole)
}

#[test]
fn a_normal_stop_signal_does_not_undo_a_cut() {
    for provider in [Provider::OpenAi, Provider::OpenAiChat, Provider::Anthropic, Provider::Bedrock] {
        let mut events = seat_events(provider);
        let [normal, cut] = [0, 1].map(|which| format!("\"{}\"", stop_signals(provider)[which]));
        let stop = events.last().unwrap().to_string();
        events.insert(events.len() - 1, serde_json::from_str(&stop.replace(&normal, &cut)).unwrap());
        assert_eq!(
            fold(provider, &events).unwrap_err().code,
            DiagnosticCode::IncompleteResponse,
            "{provider}"
        );
    }
}

#[test]
fn a_second_response_does_not_finish_the_call_of_the_first() {
    let with_id = |provider, mut event: Value, id: &str| {
        event[if provider == Provider::Gemini { "responseId" } else { "id" }] = id.into();
        event
    };
    for (provider, start) in [
        (Provider::OpenAiChat, chat_delta(json!({ "role": "assistant" }))),
        (Provider::Gemini, gemini_part(json!({ "text": "" }))),
        (Provider::OpenAi, json!({ "type": "response.created" })),
    ] {
        let mut events: Vec<_> =
            seat_events(provider).into_iter().map(|event| with_id(provider, event, "first")).collect();
        let stop = events.pop().unwrap();
        events.extend([start, stop].map(|event| with_id(provider, event, "second")));
        assert!(fold(provider, &events).unwrap_err().message.contains("another message"), "{provider}");
    }

    let mut events = seat_events(Provider::OpenAiChat);
    for (number, event) in events.iter_mut().enumerate() {
        event["id"] = format!("clock-{}", number / 2).into();
        event["choices"][0]["delta"]["role"] = "assistant".into();
    }
    assert_eq!(fold(Provider::OpenAiChat, &events).unwrap().0, json!([["a", { "row": 17 }]]));
}

#[test]
fn after_a_whole_response_another_id_may_report_usage_but_not_repeat_a_call() {
    let with_id = |id: &'static str| {
        move |mut event: Value| {
            event["id"] = id.into();
            event
        }
    };
    let mut events: Vec<_> = seat_events(Provider::OpenAiChat).into_iter().map(with_id("first")).collect();
    events.push(with_id("second")(chat_delta(json!({ "role": "assistant" }))));
    assert_eq!(fold(Provider::OpenAiChat, &events).unwrap().0, json!([["a", { "row": 17 }]]));
    let again =
        crate::events::events(Provider::OpenAiChat, "", &[("z", SEAT, json!({ "row": 17 }))], &mut whole);
    events.extend(again.into_iter().map(with_id("second")));
    assert!(fold(Provider::OpenAiChat, &events).unwrap_err().message.contains("another message"));
}

#[test]
fn a_replayed_item_is_not_a_second_call() {
    let mut events = seat_events(Provider::OpenAi);
    let start = events.iter().position(|event| event["type"] == "response.output_item.added").unwrap();
    events.insert(start, events[start].clone());
    let mut last = events.pop().unwrap();
    let item = last["response"]["output"].take()[0].take();
    let done = json!({ "type": "response.output_item.done", "output_index": 1, "item": item });
    events.extend([done.clone(), done, last]);
    assert_eq!(fold(Provider::OpenAi, &events).unwrap().0, json!([["a", { "row": 17 }]]));
}

#[test]
fn arguments_are_never_lost_from_a_call_that_is_valid_without_them() {
    let optional = [("b", TICKET, json!({ "note": "x" }))];
    for provider in [Provider::Anthropic, Provider::Bedrock] {
        let as_object = |event: Value| event.to_string().replace(r#""{\"note\":\"x\"}""#, r#"{"note":"x"}"#);
        let events = events(provider, "", &optional, &mut whole).into_iter().map(as_object);
        let events: Vec<Value> = events.map(|event| serde_json::from_str(&event).unwrap()).collect();
        assert!(fold(provider, &events).unwrap_err().message.contains("not text"), "{provider}");
    }

    let chat = |second: Value| {
        let pieces = [json!({ "index": 0, "id": "b", "function": { "name": TICKET } }), second];
        let mut events = pieces.map(|piece| chat_delta(json!({ "tool_calls": [piece] }))).to_vec();
        events.extend(seat_events(Provider::OpenAiChat).pop());
        fold(Provider::OpenAiChat, &events).map(|(calls, _)| calls).ok()
    };
    let arguments = r#"{"note":"x"}"#;
    assert_eq!(chat(json!({ "index": 1, "id": "b", "function": { "arguments": arguments } })), None);
    assert_eq!(chat(json!({ "index": 1, "function": { "arguments": arguments } })), None);
    let named = |name| json!({ "index": 0, "function": { "name": name, "arguments": arguments } });
    assert_eq!(chat(named("_preview")), None);
    assert_eq!(chat(named(SEAT)).unwrap()[0], json!(["b", {}]));
    let of_its_own = chat(json!({ "index": 1, "id": "c", "function": { "arguments": arguments } }));
    assert_eq!(of_its_own, Some(json!([["b", {}], ["c", null]])));
}

#[test]
fn a_call_that_anthropic_withdraws_stays_withdrawn() {
    let mut events = seat_events(Provider::Anthropic);
    let end = events.len() - 2;
    events.insert(end, json!({ "type": "content_block_stop", "index": 1, "incomplete": true }));
    assert_eq!(fold(Provider::Anthropic, &events).unwrap().0, json!([]));
}
