//! What of Anthropic's and Bedrock's content goes into the turn.

use aicf_interop_host::toolset;
use aicf_runtime::{Provider, Turn};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::shapes::{SEAT, response, seat_call};
use crate::streams::fold;

fn turn(stop: &str, content: &[Value]) -> Turn<'static, aicf_interop_host::tools::Bundle> {
    toolset(Provider::Anthropic).parse_turn(&response(Provider::Anthropic, stop, content)).unwrap()
}

#[test]
fn a_call_into_a_toolset_is_the_hosts_whatever_its_name() {
    let mut call = seat_call(Provider::Anthropic, "a", 1);
    call["toolset_name"] = "browser".into();
    let turn = turn("tool_use", &[call]);
    let [other] = turn.others() else { panic!("{turn:?}") };
    assert_eq!((turn.calls().len(), other.name(), other.namespace()), (0, SEAT, Some("browser")));
    assert_eq!(turn.reply_with([], [other.result(&json!({}))])[0]["content"][0]["toolset_name"], "browser");
}

#[test]
fn a_paused_turn_is_not_final() {
    let is_final = ["end_turn", "pause_turn", "compaction"].map(|stop| turn(stop, &[]).is_final());
    assert_eq!(is_final, [true, false, false]);
}

#[test]
fn blank_text_and_what_a_fallback_has_voided_are_left_out() {
    let search = |id| json!({ "type": "server_tool_use", "id": id, "input": {} });
    let content = [
        json!({ "type": "thinking", "thinking": "Hm." }),
        search("answered"),
        json!({ "type": "web_search_tool_result", "tool_use_id": "answered" }),
        search("cut"),
        json!({ "type": "fallback" }),
        json!({ "type": "text", "text": " \n" }),
        json!({ "type": "thinking", "thinking": "" }),
    ];
    let standing = [1, 2, 4, 6].map(|position| &content[position]);
    assert_eq!(turn("end_turn", &content).messages()[0]["content"], json!(standing));
}

#[test]
fn the_pieces_of_an_image_are_joined_as_bytes() {
    let bytes: Vec<u8> = (0..=255).collect();
    for size in [1, 2, 3, 100] {
        let delta = |piece| json!({ "image": { "source": { "bytes": BASE64_STANDARD.encode(piece) } } });
        let deltas = bytes
            .chunks(size)
            .map(|piece| json!({ "contentBlockDelta": { "contentBlockIndex": 0, "delta": delta(piece) } }));
        let events: Vec<_> = deltas.chain([json!({ "messageStop": { "stopReason": "end_turn" } })]).collect();
        let turn = fold(Provider::Bedrock, &events).unwrap().1;
        assert_eq!(turn[0]["content"][0]["image"]["source"]["bytes"], BASE64_STANDARD.encode(&bytes));
    }
}
