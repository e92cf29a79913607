//! Seeded tests of hidden fields and shortened results, on random output schemas.
#![cfg(test)]

#[expect(dead_code, reason = "only the folder is needed here")]
mod scratch;

use std::future::ready;
use std::time::SystemTime;

use aicf_core::json::parse_json;
use aicf_journal::{Inbox, Journal};
use aicf_runtime::__private::engine::{HostParts, Job, Output, PresentedApproval, Services, pass};
use aicf_runtime::{AutonomyTier, Clock, Context, Options, Outcome, Provider, Toolset};
use aicf_tools::Bundle;
use fastrand::Rng;
use pollster::block_on;
use serde_json::{Map, Value, json};

/// Makes a schema and a value of it together.
struct Maker {
    random: Rng,
    definitions: Map<String, Value>,
    /// The most items in a list, and the most characters in a string.
    sizes: (usize, usize),
}

type Make = Box<dyn Fn(&mut Rng) -> Value>;

impl Maker {
    /// Each string below a hidden property starts with `SECRET`, and each other with `open`.
    fn any(&mut self, depth: u8, is_hidden: bool) -> (Value, Make) {
        let (most_items, longest) = self.sizes;
        let kind = if depth == 0 { 0 } else { self.random.u8(..9) };
        if kind < 2 {
            let start = if is_hidden { "SECRET" } else { "open" };
            let extras =
                [json!({}), json!({}), json!({ "minLength": 4 }), json!({ "pattern": format!("^{start}") })];
            let mut schema = self.random.choice(extras).unwrap();
            schema["type"] = "string".into();
            let letter = |random: &mut Rng| random.choice(['a', 'é', '😀', '"', '\n']).unwrap();
            let make = move |random: &mut Rng| {
                format!("{start}{}", (0..random.usize(..longest)).map(|_| letter(random)).collect::<String>())
                    .into()
            };
            return (schema, Box::new(make));
        }
        let (inner, make) =
            if kind == 2 { self.any(depth - 1, is_hidden) } else { self.object(depth - 1, is_hidden) };
        match kind {
            2 | 3 => {
                let least = self.random.usize(..2);
                let schema = json!({ "type": "array", "items": inner, "minItems": least });
                (
                    schema,
                    Box::new(move |random| (0..random.usize(1..=most_items)).map(|_| make(random)).collect()),
                )
            }
            4 => (
                json!({ "type": "object", "additionalProperties": inner }),
                Box::new(move |random| json!({ "key": make(random) })),
            ),
            5 => (
                json!({ self.random.choice(["anyOf", "oneOf"]).unwrap(): [{ "type": "integer" }, inner] }),
                make,
            ),
            6 => (json!({ "allOf": [{ "type": "object" }, inner] }), make),
            7 => {
                let name = format!("D{}", self.definitions.len());
                self.definitions.insert(name.clone(), inner);
                (json!({ "$ref": format!("#/$defs/{name}") }), make)
            }
            _ => (inner, make),
        }
    }

    fn object(&mut self, depth: u8, is_hidden: bool) -> (Value, Make) {
        let (mut properties, mut makers) = (Map::new(), Vec::new());
        for name in ["a", "b", "c"] {
            let hides = self.random.u8(..4) == 0;
            let (mut schema, make) = self.any(depth, is_hidden || hides);
            if hides {
                schema["x-permission"] = "secrets".into();
            }
            properties.insert(name.to_owned(), schema);
            makers.push((name.to_owned(), make));
        }
        let make = move |random: &mut Rng| {
            Value::Object(makers.iter().map(|(name, make)| (name.clone(), make(random))).collect())
        };
        (json!({ "type": "object", "properties": properties }), Box::new(make))
    }
}

struct Case {
    bundle: Bundle,
    schema: Value,
    output: Value,
    journal: Journal,
}

impl Clock for Case {
    fn now(&self) -> SystemTime {
        SystemTime::UNIX_EPOCH
    }
}

impl Case {
    fn new(seed: u64, sizes: (usize, usize), limit: usize) -> Self {
        let mut maker = Maker { random: Rng::with_seed(seed), definitions: Map::new(), sizes };
        let (mut schema, make) = maker.object(2, false);
        schema["$defs"] = maker.definitions.into();
        let manifest = json!({
            "id": "vault.item.take", "capability_type": "write_commit", "model_description": "Take it.",
            "authorization": { "permissions": ["take"] }, "idempotency": { "key_fields": "all" },
            "input_schema": { "type": "object" }, "output_schema": schema, "max_result_bytes": limit,
        });
        let folder = scratch::folder([
            ("aicf.yaml", "journal: true".to_owned()),
            ("capabilities/take.json", manifest.to_string()),
        ]);
        let bundle = Bundle::load(folder.path()).unwrap_or_else(|error| panic!("{error}"));
        Self { bundle, schema, output: make(&mut maker.random), journal: Journal::default() }
    }

    fn toolset(&self, provider: Provider, context: &Context) -> Toolset<'_> {
        self.bundle.catalog().untyped_toolset(
            provider,
            context,
            Options { include_restricted: true, ..Options::default() },
        )
    }

    async fn pass<'a>(&'a self, job: Box<Job<'a>>, presented: Option<PresentedApproval<'a>>) -> Outcome {
        let output = || Output::new(parse_json(&self.output.to_string()).unwrap().into_owned());
        let host = || HostParts {
            fact_sources: Vec::new(),
            handler: Box::new(move |_| Box::pin(ready(Ok(output())))),
        };
        let services = Services { clock: Some(self), books: Some(("vault", &self.journal)) };
        pass(job, presented, services, &|_, _, _| Some(Ok(host()))).await
    }

    fn call(&self, context: &Context) -> Outcome {
        block_on(self.pass(
            self.toolset(Provider::Mcp, context).call("aicf_vault_item_take", "{}").with_id("1").into_job(),
            None,
        ))
    }

    fn inbox(&self) -> Inbox<'_> {
        let dispatch = Box::new(move |job, presented| Box::pin(self.pass(job, Some(presented))) as _);
        Inbox::untyped(&self.journal, "vault", self.bundle.catalog().gate(), self, dispatch)
    }

    fn run(&self, context: &Context) -> Outcome {
        let Outcome::Pending(call) = self.call(context) else { panic!() };
        block_on(self.inbox().approve_and_run(call.id(), context, context)).unwrap()
    }
}

fn outsider() -> Context {
    Context::new(AutonomyTier::A2).user("u1").tenant("t1").permissions(["take"])
}

#[test]
fn no_secret_reaches_a_caller_who_lacks_its_permission() {
    let insider = outsider().permissions(["secrets"]);
    let mut planted = 0;
    for seed in 0..60 {
        // The caller loses the permission either before the call runs or after it.
        let (case, runner) =
            (Case::new(seed, (2, 3), 1_000_000), if seed % 2 == 0 { outsider() } else { insider.clone() });
        let [secrets, open] = ["SECRET", "open"].map(|word| case.output.to_string().matches(word).count());
        planted += secrets;
        let (first, repeat) = (case.run(&runner), case.call(&outsider()));
        let news = block_on(case.inbox().news(&outsider())).unwrap();
        for outcome in [&repeat, &news[0]].into_iter().chain((seed % 2 == 0).then_some(&first)) {
            assert_eq!(outcome.model_text().matches("open").count(), open, "seed {seed}");
            for provider in Provider::ALL {
                let toolset = case.toolset(*provider, &outsider());
                let sent = json!([toolset.result(outcome), toolset.reply([outcome])]).to_string();
                assert!(!sent.contains("SECRET"), "seed {seed}, {provider}: {sent}");
            }
        }
        assert_eq!(case.call(&insider).model_text().matches("SECRET").count(), secrets, "seed {seed}");
    }
    assert!(planted > 300, "{planted}");
}

#[test]
fn a_shortened_output_fits_and_passes_its_schema() {
    let mut shortened = 0;
    for seed in 0..120 {
        let (limit, insider) = (Rng::with_seed(seed).usize(300..4000), outsider().permissions(["secrets"]));
        let case = Case::new(seed, (5, 120), limit);
        let outcome = case.run(&insider);
        if matches!(outcome, Outcome::InvalidOutput(_)) {
            assert!(case.output.to_string().len() > limit, "seed {seed}");
            continue;
        }
        let result = case.toolset(Provider::Mcp, &insider).result(&outcome);
        let left = &result["result"]["structuredContent"];
        assert!(
            left.to_string().len() <= limit && jsonschema::is_valid(&case.schema, left),
            "seed {seed}: {left}"
        );
        assert_eq!(*left == case.output, case.output.to_string().len() <= limit, "seed {seed}");
        shortened += usize::from(*left != case.output);
    }
    assert!(shortened > 40, "{shortened}");
}
