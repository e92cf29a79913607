//! Each step that a host takes at run time, in bundles of three sizes.
//!
//! With the argument `first` and a size, it times only the first call after the program starts.

mod responses;

use std::error::Error;
use std::hint::black_box;
use std::time::{Instant, SystemTime};

use aicf_runtime::{
    Allowed, AutonomyTier, Capability, Context, FactSource, Handler, HandlerError, Outcome, Proposed,
    Provider, Registry, Route,
};
use pollster::block_on;
use responses::response;
use serde_json::{Value, json};
use stopwatch::Race;

const REFUND: &str = "aicf_shop_refund_prepare";
const QUERY: &str = "find the newest invoices of a project that match the filters";

struct Shop;

impl<C: Capability<Output: Default>> Handler<C> for Shop {
    async fn handle(&self, _: Allowed<C>) -> Result<C::Output, HandlerError> {
        Ok(C::Output::default())
    }
}

macro_rules! bundle {
    ($name:ident, $file:literal) => {
        mod $name {
            include!($file);
        }

        impl FactSource<$name::shop::refund::prepare::Capability> for Shop {
            async fn facts(
                &self,
                _: &Proposed<$name::shop::refund::prepare::Capability>,
            ) -> Result<$name::shop::refund::prepare::Facts, HandlerError> {
                Ok($name::shop::refund::prepare::Facts { disputed: false.into() })
            }
        }
    };
}

bundle!(small, "../../target/generated/wide_10.rs");
bundle!(medium, "../../target/generated/wide_100.rs");
bundle!(large, "../../target/generated/wide_1000.rs");

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match arguments.join(" ").as_str() {
        "first 10" => first_call(&small::REGISTRY),
        "first 100" => first_call(&medium::REGISTRY),
        "first 1000" => first_call(&large::REGISTRY),
        "" => {
            let mut race = Race::default();
            enter(&mut race, &small::REGISTRY)?;
            enter(&mut race, &medium::REGISTRY)?;
            enter(&mut race, &large::REGISTRY)?;
            race.run();
            Ok(())
        }
        other => {
            Err(format!("unknown arguments `{other}`; give none, or `first` and 10, 100 or 1000").into())
        }
    }
}

fn context() -> Context {
    Context::new(AutonomyTier::A2).user("u1").tenant("acme").permissions([
        "use",
        "order.read",
        "refund.create",
    ])
}

fn refund(amount: i64) -> Value {
    json!({ "order_id": "ORD-20417", "amount": amount })
}

fn check(holds: bool, step: &str) -> Result<(), Box<dyn Error>> {
    if holds { Ok(()) } else { Err(format!("{step} did not end as it should").into()) }
}

fn first_call<B: Route<Shop>>(registry: &Registry<B>) -> Result<(), Box<dyn Error>> {
    let arguments = refund(120).to_string();
    let start = Instant::now();
    let toolset = registry.toolset(Provider::Anthropic, &context());
    black_box(serde_json::to_vec(&toolset.tools())?);
    let outcome = block_on(toolset.call(REFUND, &arguments).dispatch(&Shop));
    black_box(toolset.reply([&outcome]));
    let (size, elapsed) = (registry.capabilities().len(), start.elapsed().as_nanos());
    println!("first tool list, call and reply\t{size}\t{elapsed}");
    check(outcome.did_run(), "the first call")
}

fn enter<B: Route<Shop>>(race: &mut Race<'_>, registry: &'static Registry<B>) -> Result<(), Box<dyn Error>> {
    let size = &registry.capabilities().len().to_string();
    for &provider in Provider::ALL {
        let toolset = registry.toolset(provider, &context());
        let body = response(provider, REFUND, &refund(120)).to_string();
        let step = format!("response, {provider}");
        let calls = toolset.parse_response(&body).unwrap_or_default();
        check(!calls.is_empty() && calls.iter().all(|call| call.arguments().is_ok()), &step)?;
        race.enter(&step, size, move || toolset.parse_response(black_box(&body)));
    }

    let context = context();
    let toolset = registry.toolset(Provider::Anthropic, &context);
    for (step, name, amount, should_run) in [
        ("call, dispatch and reply", REFUND, 120, true),
        ("refuse bad arguments and reply", REFUND, -1, false),
        ("refuse an unknown tool and reply", "aicf_shop_refund_prepar", 120, false),
        ("hold a call for approval and reply", REFUND, 900, false),
    ] {
        let (toolset, arguments) = (toolset.clone(), refund(amount).to_string());
        let answer = move || {
            let outcome = block_on(toolset.call(name, black_box(&arguments)).dispatch(&Shop));
            (toolset.reply([&outcome]), outcome.did_run())
        };
        check(answer().1 == should_run, step)?;
        race.enter(step, size, answer);
    }

    let Outcome::Pending(pending) = block_on(toolset.call(REFUND, &refund(900)).dispatch(&Shop)) else {
        return Err("a large refund did not wait for approval".into());
    };
    let (approval, now, requester) = (
        pending.clone().approve(&context)?.ok_or("one reviewer is enough")?,
        SystemTime::now(),
        context.clone(),
    );
    let resume = move || {
        block_on(registry.resume(&pending, &approval, &requester, now, |_| async { Ok(()) }).dispatch(&Shop))
    };
    check(resume().did_run(), "resume")?;
    race.enter("resume", size, resume);

    check(toolset.search(QUERY, 5).len() == 5, "search")?;
    race.enter("search", size, move || toolset.search(black_box(QUERY), 5));

    race.enter("toolset to request bytes", size, move || {
        serde_json::to_vec(&registry.toolset(Provider::Anthropic, black_box(&context)).tools())
    });
    Ok(())
}
