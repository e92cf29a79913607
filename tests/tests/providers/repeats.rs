//! A call that is sent twice, or sent again from an earlier turn, runs once.

use aicf_interop_host::toolset;
use aicf_runtime::Provider;
use serde_json::{Value, json};

use crate::events::{STREAMED, chat_delta, events};
use crate::shapes::{SEAT, response, seat_call};
use crate::streams::{fold, whole};

fn seats(provider: Provider, rows: &[(&str, i64)]) -> Vec<Value> {
    let calls: Vec<_> = rows.iter().map(|(id, row)| (*id, SEAT, json!({ "row": row }))).collect();
    events(provider, "", &calls, &mut whole)
}

#[test]
fn only_the_same_id_with_the_same_arguments_is_a_repeat() {
    for provider in STREAMED {
        let (calls, turn) =
            fold(provider, &seats(provider, &[("a", 1), ("b", 1), ("a", 2), ("a", 1)])).unwrap();
        let rows: Vec<_> = calls.as_array().unwrap().iter().map(|call| &call[1]["row"]).collect();
        assert_eq!(rows, [1, 1, 2], "{provider}");
        assert_eq!(json!(turn).to_string().matches(SEAT).count(), 3, "{provider}");
    }
}

#[test]
fn a_block_that_starts_again_under_its_index_must_be_equal() {
    for provider in [Provider::Anthropic, Provider::Bedrock, Provider::GeminiInteractions] {
        let again = |row| {
            let (mut first, second) = (seats(provider, &[("a", 1)]), seats(provider, &[("a", row)]));
            first.pop();
            // The call's start, its one piece and its stop, and then the stop signal.
            first.extend_from_slice(&second[second.len() - 4..]);
            fold(provider, &first).map(|(calls, _)| calls).ok()
        };
        assert_eq!([again(1), again(2)], [Some(json!([["a", { "row": 1 }]])), None], "{provider}");
    }
}

#[test]
fn a_chat_piece_may_repeat_the_whole_call() {
    let mut events = seats(Provider::OpenAiChat, &[("a", 1)]);
    let piece = json!({ "index": 1, "id": "a", "function": { "name": SEAT, "arguments": r#"{"row": 1}"# } });
    events.insert(events.len() - 1, chat_delta(json!({ "tool_calls": [piece] })));
    assert_eq!(fold(Provider::OpenAiChat, &events).unwrap().0, json!([["a", { "row": 1 }]]));
}

#[test]
fn an_interaction_may_repeat_earlier_turns() {
    let provider = Provider::GeminiInteractions;
    let steps =
        [seat_call(provider, "old", 1), json!({ "type": "user_input" }), seat_call(provider, "new", 2)];
    let turn = toolset(provider).parse_turn(&response(provider, "requires_action", &steps)).unwrap();
    assert_eq!((turn.calls().len(), turn.messages()), (1, &steps[2..]));
}
