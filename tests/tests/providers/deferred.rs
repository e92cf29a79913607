//! Search, and a toolset that a model searches.

use aicf_interop_host::toolset;
use aicf_runtime::{Found, Provider};
use serde_json::{Value, json};

use crate::events::{STREAMED, events};
use crate::shapes::{SEAT, call, response, seat_call, stop_signals};
use crate::{conversational, run};

const FARES: &str = "aicf_trip_fare_search";

fn search_call(provider: Provider, query: &str) -> Value {
    let arguments = json!({ "query": query });
    match provider {
        Provider::OpenAi => {
            json!({ "type": "tool_search_call", "execution": "client", "call_id": "s1", "arguments": arguments, "status": "completed" })
        }
        _ => call(provider, "s1", "search_tools", &arguments),
    }
}

#[test]
fn search_ranks_only_what_is_on_offer_and_an_exact_name_first() {
    let all = toolset(Provider::Mcp);
    assert_eq!(all.search("Searching for FARES", 1)[0].name(), FARES);
    assert!(all.tools().iter().all(|tool| all.search(tool.name(), 1)[0].name() == tool.name()));
    assert!(all.search("qzxjvk the", 5).is_empty());
    let rest = all.filter(|capability| capability.id != "trip.fare.search");
    assert!(rest.search(FARES, 100).iter().all(|tool| tool.name() != FARES));
}

#[test]
fn a_search_is_answered_in_the_turn_and_its_tools_can_be_seen_from_then_on() {
    for provider in conversational() {
        let deferred = toolset(provider).defer(|capability| capability.id == "trip.seat.check");
        let is_native = matches!(provider, Provider::Anthropic | Provider::OpenAi);
        let mut found = Found::default();
        let before = deferred.tools(&found).to_string();
        assert!(
            before.contains(SEAT)
                && before.contains("Find more tools")
                && before.contains(FARES) == is_native
        );
        let deferred_count = if is_native { toolset(provider).tools().len() - 1 } else { 0 };
        assert_eq!(before.matches(r#""defer_loading":true"#).count(), deferred_count);

        let calls = [search_call(provider, "fares"), seat_call(provider, "c1", 7)];
        let mut turn = deferred.parse_turn(&response(provider, stop_signals(provider)[0], &calls)).unwrap();
        found.add(&turn);
        let outcomes: Vec<_> = turn.take_calls().into_iter().map(run).collect();
        assert!(turn.others().is_empty() && outcomes.len() == 1, "{provider}: {turn:?}");
        let reply = json!(turn.reply(&outcomes)).to_string();
        assert!(reply.find(FARES).unwrap() < reply.find("received").unwrap(), "{reply}");
        assert_eq!(reply.contains("tool_reference") || reply.contains("tool_search_output"), is_native);
        assert_eq!(found.ids(), ["trip.fare.search"]);
        let after = deferred.tools(&found).to_string();
        assert!(after.contains(FARES) && (after == before) == is_native, "{provider}");
    }
}

#[test]
fn what_has_been_found_never_widens_the_offer() {
    let found: Found =
        serde_json::from_value(json!(["trip.fare.search", "no.such.id", "trip.clock.now", "trip.clock.now"]))
            .unwrap();
    for provider in conversational() {
        let deferred =
            toolset(provider).filter(|capability| capability.id != "trip.fare.search").defer(|_| false);
        let tools = deferred.tools(&found).to_string();
        assert!(
            !tools.contains(FARES) && tools.matches("\"aicf_trip_clock_now\"").count() == 1,
            "{provider}"
        );
        let calls = [search_call(provider, FARES), call(provider, "c1", FARES, &json!({}))];
        let turn = deferred.parse_turn(&response(provider, stop_signals(provider)[0], &calls)).unwrap();
        assert!(turn.calls()[0].arguments().unwrap_err().is_unknown_tool());
        assert!(!json!(turn.reply([])).to_string().contains(FARES), "{provider}");
    }
}

#[test]
fn a_streamed_search_finds_nothing_until_the_stream_is_whole() {
    for provider in STREAMED.into_iter().filter(|provider| *provider != Provider::OpenAi) {
        let deferred = toolset(provider).defer(|_| false);
        let events =
            events(provider, "", &[("s1", "search_tools", json!({ "query": "fares" }))], &mut |text| {
                vec![text.to_owned()]
            });
        let fold = |events: &[Value]| {
            let mut stream = deferred.stream();
            events.iter().for_each(|event| stream.push(event).unwrap());
            stream.finish()
        };
        assert!(fold(&events[..events.len() - 1]).is_err());
        let turn = fold(&events).unwrap();
        assert!(!turn.is_final() && json!(turn.reply([])).to_string().contains(FARES), "{provider}");
    }
}

#[test]
fn a_conversation_with_anthropic_survives_the_withdrawal_of_a_tool_that_it_found() {
    let provider = Provider::Anthropic;
    let answer = |calls: &[Value]| response(provider, "tool_use", calls);
    let mut found = Found::default();
    found.add(
        &toolset(provider).defer(|_| false).parse_turn(&answer(&[search_call(provider, "fares")])).unwrap(),
    );
    let found: Found = serde_json::from_value(json!(found)).unwrap();

    let deferred = toolset(provider).filter(|_| false).defer(|_| false);
    let tools = json!(deferred.tools(&found));
    assert_eq!((&tools[0]["name"], tools[0].get("defer_loading")), (&json!("search_tools"), None));
    let stand_in = json!({ "name": FARES, "description": "This tool is no longer available.", "input_schema": { "type": "object" }, "defer_loading": true });
    assert_eq!(tools[1], stand_in);
    let turn = deferred.parse_turn(&answer(&[call(provider, "c1", FARES, &json!({}))])).unwrap();
    assert!(turn.calls()[0].arguments().unwrap_err().is_unknown_tool());
}
