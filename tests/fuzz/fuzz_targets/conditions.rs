//! Any text as a `when`: it gives a diagnostic inside the text, or a condition that can be decided.
#![no_main]

use std::sync::LazyLock;

use aicf_codegen::__private::expression::{Environment, NamedValues, Slots, Type, Visible, check};
use aicf_codegen::Bundle;
use aicf_core::json::parse_json;
use aicf_core::tables::{Schemas, Tables};
use aicf_runtime::__private::engine::{Evaluator, Inputs};
use aicf_runtime::{AutonomyTier, Context};
use libfuzzer_sys::fuzz_target;

const ARGUMENTS: &str = r#"{"customer_id":"c1","currency":"JPY","total":1.5,"lines":[{"quantity":9223372036854775807},{"quantity":0}],"id":"3f2b8c1e-5a4d-4e7f-9b6a-0c1d2e3f4a5b","labels":{"a":"b"},"payee":{"kind":"bank","iban":"x"},"any":[null,{}]}"#;

static BUNDLE: LazyLock<Bundle> =
    LazyLock::new(|| Bundle::load(concat!(env!("CARGO_MANIFEST_DIR"), "/conditions")).unwrap());

thread_local! {
    static NAMES: NamedValues<'static> = {
        let capability = BUNDLE.resolved().capability("shop.order.place").unwrap();
        let constant = |name: &str| (name.to_owned(), capability.manifest.spot.nearest(&format!("constants.{name}")));
        let mut names = NamedValues { outer: None, constants: ["limits", "sites"].map(constant).into(), variables: [].into() };
        for (name, source) in [("double", "args.total + args.total"), ("nested", "args.lines.map(x, variables.double) // sum")] {
            let parsed = names.parse(source).unwrap();
            names.variables.insert(name.to_owned(), Some(parsed));
        }
        names
    };
}

fuzz_target!(|source: &str| {
    let resolved = BUNDLE.resolved();
    let capability = resolved.capability("shop.order.place").unwrap();
    let facts: Vec<_> = capability
        .whole_policy
        .facts
        .iter()
        .map(|fact| Visible { name: &fact.name, schema: fact.schema })
        .collect();
    let environment = Environment {
        schemas: &resolved.schemas,
        input: capability.input,
        output: Some(capability.output),
        facts: &facts[..2],
        first_fact: 0,
        attributes: &facts[2..],
        first_attribute: 2,
        entries: &[("paid".to_owned(), Type::Int)].into(),
        keeps_unknown_members: false,
    };
    let typed = match NAMES
        .with(|names| names.parse(source))
        .and_then(|parsed| check(&parsed, false, environment, &mut Slots::default()))
    {
        Ok(typed) => typed,
        Err(mistake) => return assert!(source.get(mistake.span.clone()).is_some(), "{mistake:?}"),
    };
    // Patterns have rows of their own, and a target of their own.
    if typed.patterns.is_empty() {
        let expressions = vec![typed.exprs().cloned().collect()].into();
        let tables = Tables {
            capabilities: Default::default(),
            entities: Default::default(),
            tool_names: Default::default(),
            schemas: Schemas::default(),
            expressions,
            masks: Default::default(),
            anthropic_strict_tools: 0,
        };
        let (arguments, context) =
            (parse_json(ARGUMENTS).unwrap(), Context::new(AutonomyTier::A2).user("u1").said(["c1 é"]));
        let arguments = arguments.root();
        let facts = [arguments.get("total"), None, arguments.get("currency")];
        let now = Some(std::time::SystemTime::UNIX_EPOCH);
        let inputs = Inputs {
            arguments,
            layout: 0,
            output: Some(arguments),
            context: &context,
            facts: &facts,
            now,
            past: None,
        };
        let _ = Evaluator::new(&tables, &inputs).condition(0);
    }
});
