//! Any bytes as each provider's response, call, or stream with an event on each line: every call in them can be dispatched and answered.
#![no_main]

use std::sync::LazyLock;

use aicf_fuzz::tools::{Input, REGISTRY};
use aicf_runtime::{Allowed, Capability, Handler, HandlerError, Outcome, Provider, Toolset};

static TOOLSETS: LazyLock<Vec<Toolset<'static, Input>>> = LazyLock::new(|| {
    Provider::ALL.iter().map(|provider| REGISTRY.toolset(*provider, &aicf_fuzz::context())).collect()
});

struct Failing;

impl<C: Capability> Handler<C> for Failing {
    async fn handle(&self, _: Allowed<C>) -> Result<C::Output, HandlerError> {
        Err(std::fmt::Error.into())
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for toolset in TOOLSETS.iter() {
        let mut calls = toolset.parse_response(bytes).unwrap_or_default();
        calls.push(toolset.parse_call(bytes));
        let mut stream = toolset.stream();
        let has_failed =
            bytes.split(|byte| *byte == b'\n').filter(|event| stream.push(*event).is_err()).count() > 0;
        let streamed = stream.finish();
        assert!(!has_failed || streamed.is_err());
        for mut turn in [streamed, toolset.parse_turn(bytes)].into_iter().flatten() {
            let own = turn.others().iter().map(|call| call.result(call.arguments()));
            assert_eq!(turn.reply_with([], own).is_empty(), turn.others().is_empty());
            calls.extend(turn.take_calls());
        }
        let dispatch = |call: aicf_runtime::Call<'static, Input>| {
            let is_valid = call.arguments().is_ok();
            let outcome = pollster::block_on(call.dispatch(&Failing));
            assert_eq!(outcome.did_run(), is_valid, "{outcome:?}");
            outcome
        };
        let outcomes: Vec<Outcome> = calls.into_iter().map(dispatch).collect();
        assert!(!toolset.reply(&outcomes).is_empty());
    }
});
