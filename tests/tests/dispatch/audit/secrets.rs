//! What a host prints by accident holds no argument, output, fact or word of the user's.

use aicf_runtime::{Arguments, Fact, Operation, Outcome, Provider, Request};
use pollster::block_on;
use serde_json::json;

use crate::bank::*;

#[track_caller]
fn assert_silent(printed: &str) {
    assert!(!printed.contains(SECRET), "{printed}");
}

#[test]
fn no_debug_or_display_holds_a_planted_secret() {
    let context = model().said([SECRET]).attribute("role", Fact::json(&json!(SECRET)));
    assert_silent(&format!(
        "{context:?} {:?} {:?}",
        Fact::json(&json!(SECRET)),
        Fact::from(true).because(SECRET)
    ));
    let texts = [
        json!({ "account": SECRET, "amount": 5 }).to_string(),
        json!({ "account": SECRET, "amount": 500, "labels": { SECRET: 1 } }).to_string(),
        json!({ "account": "A-1", "amount": SECRET }).to_string(),
        json!({ "account": "A-1", SECRET: 1 }).to_string(),
        format!(r#"{{"account": "{SECRET}"#),
    ];
    let faults = [
        Fault::None,
        Fault::FactsFail,
        Fault::FactsUnknown,
        Fault::HandlerFails,
        Fault::HandlerPanics,
        Fault::OutputIsSecret,
        Fault::OutputTooLong,
        Fault::OutputNotFinite,
    ];
    for arguments in &texts {
        for bank in faults.map(Bank::with).into_iter().chain([Bank::frozen(), Bank::flagged()]) {
            let call = call(&context, PREPARE, arguments);
            assert_silent(&format!("{call:?}"));
            let outcome = block_on(call.dispatch(&bank));
            assert_silent(&format!(
                "{outcome} {outcome:?} {:?} {}",
                outcome.decision(),
                json!(outcome.decision())
            ));
            assert_silent(&bank.printed.lock().unwrap());
            if let Outcome::Pending(held) = outcome {
                assert_silent(&format!(
                    "{:?}",
                    REGISTRY.resume(&held, &held.approved(), &context, now(), granted)
                ));
                let error =
                    block_on(REGISTRY.amend(&held, &reviewer("r1"), &json!({ "amount": SECRET }), granted))
                        .unwrap_err();
                assert_silent(&format!(
                    "{held:?} {:?} {:?} {error} {error:?}",
                    held.approved(),
                    held.needs()
                ));
            }
        }
    }
}

#[test]
fn neither_does_the_error_of_an_applications_call() {
    let call = REGISTRY.call::<commit::Capability>(
        commit::Input { account: SECRET.to_owned(), amount: 5.0 },
        &application(),
    );
    assert_silent(&format!("{call:?}"));
    let error = block_on(call.run(&Bank::default())).unwrap_err();
    assert_silent(&format!("{error} {error:?}"));
    assert!(error.pending().unwrap().arguments().contains(SECRET));
}

#[test]
fn neither_does_a_stream_a_turn_or_a_request() {
    let (context, arguments) = (model(), json!({ "account": SECRET }));
    let toolset = REGISTRY.toolset(Provider::Anthropic, &context).beside(["weather"]);
    let call = |name| json!({ "type": "tool_use", "id": name, "name": name, "input": arguments });
    let content = [json!({ "type": "text", "text": SECRET }), call(PREPARE), call("weather")];
    let mut stream = toolset.stream();
    stream
        .push(
            &json!({ "type": "message_start", "message": { "content": content, "stop_reason": "tool_use" } }),
        )
        .unwrap();
    assert_silent(&format!("{stream:?}"));
    let turn = stream.finish().unwrap();
    assert_silent(&format!("{turn:?} {:?}", turn.others()[0].result(&arguments)));

    let (arguments, facts) =
        (Arguments::parse(&arguments).unwrap(), [("frozen", Fact::json(&json!(SECRET)))]);
    let request = Request::new("bank.transfer.prepare", Operation::Prepare, &context);
    assert_silent(&format!("{:?}", request.arguments(&arguments).facts(&facts)));
}
