//! What a host prints by accident holds no argument, output, fact or word of the user's.

use aicf_runtime::{Fact, Outcome};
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
            if let Outcome::Pending(held) = outcome {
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
