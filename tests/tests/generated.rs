//! Generated code against the tables that the command line builds in memory from the same manifests.
#![cfg(test)]

use aicf_runtime::{
    Arguments, AutonomyTier, Catalog, Context, Fact, Operation, Options, Provider, Request, RiskTier, Status,
};
use aicf_tools::Bundle;
use serde_json::{Value, json};

mod desk {
    aicf_runtime::include_aicf!();
}

mod bank {
    aicf_runtime::include_aicf!("bundles/approvals");
}

mod bank_by_macro {
    aicf_macros::aicf!("bundles/approvals");
}

mod golden {
    use aicf_runtime::__private::generated as __aicf;
    include!("../golden/support_desk.rs");
}

const ARGUMENTS: [&str; 12] = [
    "{}",
    r#"{"ticket_id": "TCK-1"}"#,
    r#"{"ticket_id": "1", "other": true}"#,
    r#"{"ticket_id": "TCK-1", "amount_cents": 5000, "reason": "late"}"#,
    r#"{"ticket_id": "TCK-1", "amount_cents": 5001.0, "reason": "late"}"#,
    r#"{"ticket_id": "TCK-1", "amount_cents": 1e19, "reason": "bored"}"#,
    r#"{"case_id": "CASE-1"}"#,
    r#"{"case_id": ""}"#,
    r#"{"account": "A-1"}"#,
    r#"{"account": "A-1", "amount": 100}"#,
    r#"{"account": "A-1", "amount": 100.5, "labels": {"a": [1]}}"#,
    r#"{"account": "A-1", "amount": null, "currency": null}"#,
];

/// Checks that each generated catalog gives the same answers as its bundle does when loaded.
fn assert_agreement(answers: impl Fn(&Catalog) -> Vec<Value>) {
    let generated: [(&str, [&Catalog; 2]); 2] = [
        ("../examples/support-desk/aicf", [&desk::REGISTRY, &golden::REGISTRY]),
        ("bundles/approvals", [&bank::REGISTRY, &bank_by_macro::REGISTRY]),
    ];
    for (path, catalogs) in generated {
        let expected = answers(Bundle::load(path).unwrap().catalog());
        for catalog in catalogs {
            let actual = answers(catalog);
            assert_eq!(actual.len(), expected.len(), "{path}");
            for (actual, expected) in actual.iter().zip(&expected) {
                assert_eq!(actual, expected, "{path}");
            }
        }
    }
}

/// The first of them may call everything.
fn contexts(catalog: &Catalog) -> [Context; 4] {
    let permissions = || catalog.capabilities().iter().flat_map(|capability| capability.permissions.iter());
    let at = |tier| Context::new(tier).user("u1").tenant("t1").permissions(permissions());
    [
        at(AutonomyTier::A0),
        at(AutonomyTier::A2),
        at(AutonomyTier::A5).risk_ceiling(RiskTier::Low),
        Context::new(AutonomyTier::A1),
    ]
}

fn with_restricted() -> Options {
    Options { include_restricted: true, ..Options::default() }
}

#[test]
fn toolsets_agree() {
    assert_agreement(|catalog| {
        let mut toolsets = Vec::new();
        for context in contexts(catalog) {
            for options in
                [Options::default(), with_restricted(), Options { exact_schemas: true, ..with_restricted() }]
            {
                toolsets.extend(Provider::ALL.iter().map(|&provider| {
                    json!(aicf_tools::ToolsetReport(&catalog.untyped_toolset(provider, &context, options)))
                }));
            }
        }
        assert!(toolsets.iter().any(|toolset| toolset["excluded"] == json!([])));
        toolsets
    });
}

#[test]
fn decisions_agree() {
    let facts = |value: bool| ["open_chargeback", "frozen", "flagged"].map(|rule| (rule, Fact::from(value)));
    let (all_true, all_false) = (facts(true), facts(false));
    assert_agreement(|catalog| {
        let mut decisions = Vec::new();
        for (context, capability) in contexts(catalog)
            .iter()
            .flat_map(|context| catalog.capabilities().iter().map(move |capability| (context, capability)))
        {
            for text in ARGUMENTS {
                let arguments = Arguments::parse(text).unwrap();
                for &operation in Operation::ALL {
                    let request = Request::new(&capability.id, operation, context).arguments(&arguments);
                    let approved = request.facts(&all_false).approved("a1").idempotency_key("k1");
                    let requests = [request, request.facts(&all_true), request.facts(&all_false), approved];
                    decisions.extend(requests.iter().map(|request| json!(catalog.decide(request))));
                }
            }
        }
        for status in Status::ALL {
            assert!(
                decisions.iter().any(|decision| decision["status"] == status.as_str()),
                "none is {status}"
            );
        }
        decisions
    });
}

#[test]
fn parsing_agrees() {
    assert_agreement(|catalog| {
        let [context, ..] = contexts(catalog);
        let mut calls = Vec::new();
        for &provider in Provider::ALL {
            let toolset = catalog.untyped_toolset(provider, &context, with_restricted());
            for tool in toolset.tools() {
                calls.extend(ARGUMENTS.map(|text| match toolset.call(tool.name(), text).arguments() {
                    Ok(arguments) => json!({ "valid": arguments }),
                    Err(refusal) => json!({ "refused": refusal.diagnostics() }),
                }));
            }
        }
        assert!(["valid", "refused"].iter().all(|key| calls.iter().any(|call| call.get(key).is_some())));
        calls
    });
}

#[test]
fn two_bundles_in_one_crate_keep_to_their_own_capabilities() {
    let (ticket, account) = (r#"{"ticket_id":"TCK-1"}"#, r#"{"account":"A-1"}"#);
    assert_eq!(json!(desk::Input::parse("support.ticket.get", ticket).unwrap()).to_string(), ticket);
    assert_eq!(json!(bank::Input::parse("bank.account.read", account).unwrap()).to_string(), account);
    assert!(desk::Input::parse("bank.account.read", account).unwrap_err().is_unknown_tool());
    assert!(bank::Input::parse("support.ticket.get", ticket).unwrap_err().is_unknown_tool());
}
