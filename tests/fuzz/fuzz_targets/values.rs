//! Any two lines as a value and a place, through the reader of every format and of zones.
#![no_main]

use std::sync::LazyLock;

use aicf_core::format::{Decimal, Host, Uri};
use aicf_runtime::{Arguments, AutonomyTier, Context, Operation, Request};
use aicf_tools::Bundle;
use libfuzzer_sys::fuzz_target;

static BUNDLE: LazyLock<Bundle> =
    LazyLock::new(|| Bundle::load(concat!(env!("CARGO_MANIFEST_DIR"), "/values")).unwrap());

fuzz_target!(|text: &str| {
    let (value, other) = text.split_once('\n').unwrap_or((text, text));
    let written = serde_json::json!({ "a": value, "b": other });
    let arguments = Arguments::parse(&written).unwrap();
    let context = Context::new(AutonomyTier::A1).user("u1").tenant("t1").permissions(["read"]);
    let request = Request::new("any.value.read", Operation::Invoke, &context).arguments(&arguments);
    assert!(BUNDLE.catalog().decide(&request).reasons().all(|reason| reason.rule().is_some()));

    if let Some(decimal) = Decimal::parse(value) {
        assert_eq!(Decimal::parse(&decimal.to_string()), Some(decimal));
        assert_eq!(decimal.to_f64(), value.parse::<f64>().unwrap());
    }
    // Where both read a web address, they must find the same host and port.
    if let (Some(ours), Ok(theirs)) = (Uri::parse(value), url::Url::parse(value))
        && matches!(theirs.scheme(), "http" | "https")
    {
        let host = theirs.host_str().unwrap().trim_matches(['[', ']']);
        assert_eq!(Some(ours.host), Host::address(host).or_else(|| Host::named(host)));
        assert_eq!(ours.port.or(theirs.port_or_known_default()), theirs.port_or_known_default());
    }
});
