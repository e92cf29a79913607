//! A host with types of its own, which serves only a part of a bundle of short manifests.
#![cfg(test)]

use std::net::Ipv4Addr;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;

use aicf_runtime::{
    Allowed, AutonomyTier, Context, ErrorCode, FactSource, Handler, HandlerError, Maybe, Only, Outcome,
    Proposed, Provider, Registry,
};
use pollster::block_on;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

mod tools {
    aicf_runtime::include_aicf!("bundles/hosted");
}
use tools::net::host::{check, resolve};

/// `net.host.wipe` has no handler.
static SERVED: Registry<Only<(check::Capability, (resolve::Capability,))>> = tools::REGISTRY.only();

/// Any name but `root`. It has a bug, and panics on `boom`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Label(String);

impl TryFrom<String> for Label {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        assert_ne!(text, "boom");
        if text == "root" { Err("it is reserved") } else { Ok(Self(text)) }
    }
}

#[derive(Default)]
struct App {
    fetches: AtomicUsize,
}

struct Extra(Ipv4Addr);

impl FactSource<check::Capability> for App {
    async fn facts(&self, _: &Proposed<check::Capability>) -> Result<check::Facts, HandlerError> {
        self.fetches.fetch_add(1, SeqCst);
        Ok(check::Facts { blocked: Some(vec![Label("evil".to_owned())]) })
    }
}

impl Handler<check::Capability> for App {
    async fn handle(&self, call: Allowed<check::Capability>) -> Result<check::Output, HandlerError> {
        Ok(serde_json::from_value(json!(call.input()))?)
    }
}

impl Handler<resolve::Capability> for App {
    async fn handle(&self, call: Allowed<resolve::Capability>) -> Result<Vec<Ipv4Addr>, HandlerError> {
        let extra = call.context().attached::<Extra>().map(|extra| extra.0);
        Ok(call.into_input().into_values().chain(extra).collect())
    }
}

fn context() -> Context {
    Context::new(AutonomyTier::A1).permissions(["net.use"])
}

fn run(app: &App, arguments: &Value) -> Outcome {
    block_on(
        SERVED.toolset(Provider::Anthropic, &context()).call("aicf_net_host_check", arguments).dispatch(app),
    )
}

#[test]
fn the_hosts_types_stand_in_every_kind_of_place() {
    let arguments = json!({
        "label": "db", "note": "n", "port": 22, "gateway": null, "peers": ["10.0.0.1"], "ports": { "a": 1, "b": null },
        "socket": ["10.0.0.2", true], "target": 8080, "span": { "start": 1, "end": 9 }, "other": 443,
    });
    let outcome = run(&App::default(), &arguments);
    assert_eq!(serde_json::from_str::<Value>(&outcome.model_text()).unwrap(), arguments);

    let output = outcome.output::<check::Capability>().unwrap().clone();
    let _: (Label, Option<tools::schemas::common::Note>) = (output.label, output.note);
    let peers: Option<Vec<tools::schemas::common::Address>> = output.peers;
    assert_eq!(peers, Some(vec![Ipv4Addr::new(10, 0, 0, 1)]));
    assert_eq!((output.port, output.gateway, output.span), (22u16, Maybe::<Ipv4Addr>::Null, Some(1u8..9)));
    assert_eq!((output.extra["other"], output.target), (443u16, Some(check::Target::Integer(8080u16))));
}

#[test]
fn a_mapping_holds_for_an_enum_a_list_an_untyped_value_and_a_narrowed_reference() {
    let arguments = json!({
        "label": "db", "whole_span": { "start": 1, "end": 2 }, "resolver": "10.0.0.2", "untyped": 53,
        "aliases": ["a"], "mislabelled": ["b"], "stepped": { "step": 2 },
    });
    let input = <check::Capability as aicf_runtime::Capability>::parse(&arguments.to_string()).unwrap();
    assert_eq!((input.whole_span, input.untyped), (Some(1u8..2), Some(53u16)));
    assert_eq!(input.stepped.unwrap().step, Some(2));
    assert_eq!(input.resolver, Some(Ipv4Addr::new(10, 0, 0, 2)));
    assert_eq!(input.aliases, Some(std::collections::BTreeSet::from(["a".to_owned()])));
    assert_eq!(input.mislabelled, Some(vec!["b".to_owned()]));
}

#[test]
fn defaults_are_filled_in_before_the_hosts_type_reads_a_value() {
    let outcome = run(&App::default(), &json!({ "label": "db", "span": { "start": 2 } }));
    let output = outcome.output::<check::Capability>().unwrap();
    assert_eq!((output.port, output.span.clone()), (80, Some(2..9)));
}

#[test]
fn a_value_that_the_type_refuses_is_invalid_at_its_path_before_any_rule() {
    for (arguments, start) in [
        (json!({ "label": "root" }), "/label: `\"root\"` is not accepted: it is reserved"),
        (json!({ "label": "boom" }), "/label: `\"boom\"` is not accepted"),
        (json!({ "label": "evil", "port": 70000 }), "/port: "),
        (json!({ "label": "db", "ports": { "a": -1 } }), "/ports/a: "),
        (json!({ "label": "db", "other": -1 }), "/other: "),
        (json!({ "label": "db", "span": { "start": 300 } }), "/span: "),
        // The type would take these.
        (json!({ "label": "much too long" }), "/label: expected at most 8"),
        (json!({ "label": "db", "span": { "start": 1, "step": 2 } }), "/span: unknown property"),
    ] {
        let app = App::default();
        let error = run(&app, &arguments).model_error().unwrap();
        assert!(error.code == ErrorCode::InvalidArguments && error.message.starts_with(start), "{error:?}");
        assert_eq!(app.fetches.load(SeqCst), 0);
    }
    assert_eq!(
        run(&App::default(), &json!({ "label": "evil" })).model_error().unwrap().code,
        ErrorCode::Denied
    );
}

#[test]
fn a_subset_offers_nothing_else() {
    let toolset = SERVED.toolset(Provider::Anthropic, &context());
    assert_eq!(
        toolset.tools().iter().map(|tool| tool.name()).collect::<Vec<_>>(),
        ["aicf_net_host_check", "Resolve-Hosts"]
    );
    assert!(tools::REGISTRY.toolset(Provider::Anthropic, &context()).tool("aicf_net_host_wipe").is_some());
    let outcome = block_on(toolset.call("aicf_net_host_wipe", "{}").dispatch(&App::default()));
    assert_eq!(outcome.model_error().unwrap().code, ErrorCode::UnknownTool);
}

#[test]
fn an_attached_value_reaches_the_handler_of_its_call_alone() {
    let toolset = SERVED.toolset(Provider::Anthropic, &context());
    let call = || toolset.call("Resolve-Hosts", r#"{"a": "10.0.0.1"}"#);
    let app = App::default();
    let attached = call().attach(Extra(Ipv4Addr::BROADCAST)).attach(Extra(Ipv4Addr::LOCALHOST));
    assert_eq!(block_on(attached.dispatch(&app)).model_text(), r#"["10.0.0.1","127.0.0.1"]"#);
    assert_eq!(block_on(call().dispatch(&app)).model_text(), r#"["10.0.0.1"]"#);

    let input = [("a".to_owned(), Ipv4Addr::BROADCAST)].into();
    let own =
        tools::REGISTRY.call::<resolve::Capability>(input, &context().attach(Extra(Ipv4Addr::LOCALHOST)));
    assert_eq!(block_on(own.run(&app)).unwrap(), [Ipv4Addr::BROADCAST, Ipv4Addr::LOCALHOST]);
}

#[test]
fn an_amendment_that_the_hosts_type_refuses_spends_nothing() {
    let requester = context().user("ada");
    let toolset = SERVED.toolset(Provider::Anthropic, &requester);
    let outcome =
        block_on(toolset.call("aicf_net_host_check", r#"{"label": "held"}"#).dispatch(&App::default()));
    let Outcome::Pending(pending) = outcome else { panic!("{outcome:?}") };
    let (reviewer, spent) = (context().user("bo"), AtomicUsize::new(0));
    for (label, is_taken) in [("root", false), ("db", true)] {
        let claim = |_| async {
            spent.fetch_add(1, SeqCst);
            Ok(())
        };
        let amended = block_on(SERVED.amend(&pending, &reviewer, &json!({ "label": label }), claim));
        assert_eq!((amended.is_ok(), spent.load(SeqCst)), (is_taken, usize::from(is_taken)), "{amended:?}");
    }
}
