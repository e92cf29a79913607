//! Finding an example of a loosening: a call that the new policy treats more leniently than the old one. Each
//! example is confirmed by running it through the gate (the runtime's real checks) of both versions.

use std::time::SystemTime;

use aicf_codegen::__private::expression::Typed;
use aicf_codegen::__private::resolve::{Condition, FieldCondition, FieldTest, Rule};
use aicf_core::json::{Document, Number, add_value, build_json};
use aicf_core::tables::Expr;
use aicf_runtime::__private::engine::Job;
use aicf_runtime::{AutonomyTier, Context, Options, Outcome, Provider};
use indexmap::IndexMap;
use serde_json::{Map, Value};

use super::by_value::spelling;
use super::formula::{Case, Source, Variable, VariableId, neighbours};
use super::sampler::Sampler;
use crate::diff::report::Example;
use crate::diff::version::Version;
use crate::scenarios::stage::{Run, Script, Stage};

const MAX_ATTEMPTS: usize = 1000;
/// An attempt costs about one step for each variable, so a large policy gets fewer attempts.
const MAX_VALUES_TRIED: usize = 20_000;
/// One attempt in this many keeps its randomly sampled arguments, and ignores the argument values that the
/// search in `search.rs` found.
const ROUND: usize = 4;
/// How many of the rules' numbers are combined with each other.
const MAX_COMBINED_NUMBERS: usize = 16;
/// A double holds every integer below this.
const MAX_EXACT_NUMBER: f64 = 1e15;

#[derive(PartialEq, PartialOrd)]
enum Strictness {
    Runs,
    Held,
    Denied,
}

/// Looks for a call that the old `rule` catches and the new policy treats more leniently.
///
/// `cases` has the values that the search found, but is not a whole call. It omits arguments that no rule
/// reads, and the operands of opaque terms: for `args.price * args.count > 100` it has only the product.
/// Those are sampled, using the rules' own constants, until running the call confirms the loosening.
pub(super) fn find_example(
    old: Version<'_>,
    new: Version<'_>,
    rule: &Rule,
    variables: &IndexMap<String, Variable>,
    cases: &[(VariableId, Case)],
) -> Option<Example> {
    let mut sampler = sampler(old, new, variables);
    for attempt in 0..(MAX_VALUES_TRIED / variables.len().max(1)).clamp(ROUND, MAX_ATTEMPTS) {
        sampler.is_minimal = attempt == 0;
        let mut arguments = sampler.sample(&vec![vec![new.resolved.input]], 0);
        let mut facts = Value::Object(Map::new());
        for (id, case) in cases {
            match &variables[*id].source {
                // The search's values can clash with what an opaque term needs, so some attempts do without
                // them.
                Source::Argument(path) if attempt % ROUND != ROUND - 1 => sampler.put(
                    &mut arguments,
                    new.resolved.input,
                    path,
                    case,
                    variables[*id].is_any_other_text(case),
                ),
                Source::ValueOf(meaning, path) if attempt % ROUND != ROUND - 1 => {
                    if let Some(text) = spelling(*meaning, case) {
                        sampler.put(&mut arguments, new.resolved.input, path, &Case::Text(text), false);
                    }
                }
                Source::Fact(name, path) => {
                    put(&mut facts, &[std::slice::from_ref(name), path].concat(), case)
                }
                _ => {}
            }
        }
        for facts in
            [None, Some(facts).filter(|facts| facts.as_object().is_some_and(|facts| !facts.is_empty()))]
        {
            let example = Example { arguments: arguments.clone(), facts };
            let Some((before, rules)) = strictness(old, &example) else { break };
            if rules.contains(&rule.name)
                && strictness(new, &example).is_some_and(|(after, _)| after < before)
            {
                return Some(example);
            }
        }
    }
    None
}

fn put(target: &mut Value, path: &[String], case: &Case) {
    let Some(value) = super::sampler::value_of(case) else { return };
    let slot = path.iter().try_fold(target, |slot, name| {
        (slot.is_object() || slot.is_null()).then(|| &mut slot[name.as_str()])
    });
    slot.into_iter().for_each(|slot| *slot = value.clone());
}

fn sampler<'b>(old: Version<'b>, new: Version<'b>, variables: &IndexMap<String, Variable>) -> Sampler<'b> {
    let mut numbers = vec![Number::Signed(0), Number::Signed(1)];
    let mut texts = Vec::new();
    let rules = old.resolved.whole_policy.rules().chain(new.resolved.whole_policy.rules());
    for expr in rules.filter_map(Rule::when).flat_map(Typed::exprs) {
        match expr {
            Expr::Int(value) => numbers.push(Number::Signed(*value)),
            Expr::Decimal(mantissa, scale) => {
                numbers.push(Number::from_f64(*mantissa as f64 / 10f64.powi(*scale as i32)))
            }
            // A place such as `*.example.com` gives a host that is within it.
            Expr::Text(text) => texts.push(text.replace("*.", "x.")),
            _ => {}
        }
    }
    for rule in old.resolved.whole_policy.rules().chain(new.resolved.whole_policy.rules()) {
        if let Condition::Field(FieldCondition { test: FieldTest::ByValue(_, _, values), .. }) =
            &rule.condition
        {
            texts.extend(values.iter().map(|value| value.json().text().to_owned()));
        }
    }
    for constant in variables.values().flat_map(|variable| &variable.constants) {
        match constant {
            Case::Number(number) => numbers.push(*number),
            Case::Text(text) => texts.push(text.clone()),
            _ => {}
        }
    }
    // Combine the constants in pairs to reach the limits of arithmetic: `args.count * 20 > 1000` needs a
    // `count` near 1000 / 20.
    let mut scaled = Vec::new();
    for (limit, factor) in numbers.iter().take(MAX_COMBINED_NUMBERS).flat_map(|limit| {
        numbers.iter().take(MAX_COMBINED_NUMBERS).map(move |factor| (limit.as_f64(), factor.as_f64()))
    }) {
        scaled.extend(
            [(limit / factor).floor(), limit * factor, limit - factor]
                .into_iter()
                .filter(|value| value.abs() < MAX_EXACT_NUMBER)
                .map(Number::from_f64),
        );
    }
    numbers.extend(scaled);
    numbers.extend(numbers.clone().into_iter().flat_map(neighbours));
    numbers.sort();
    numbers.dedup();
    Sampler::new(new.schemas(), numbers, texts)
}

/// How strictly `version` treats the example call, with the rules that decided. `None` if the call is
/// invalid.
fn strictness(version: Version<'_>, example: &Example) -> Option<(Strictness, Vec<String>)> {
    let stage = Stage::new(version.bundle, Provider::Mcp, SystemTime::UNIX_EPOCH);
    let context = Context::new(AutonomyTier::A0)
        .user("user")
        .tenant("tenant")
        .conversation("conversation")
        .permissions(version.info.permissions.iter());
    let options = Options {
        include_draft: true,
        include_experimental: true,
        include_deprecated: true,
        include_disabled_for_tests: true,
        ..Options::default()
    };
    let arguments = build_json(|out| add_value(out, &example.arguments));
    let facts = example.facts.as_ref().map(|facts| build_json(|out| add_value(out, facts)));
    let mut job = Job::of_application(stage.catalog.gate(), version.position, arguments, context, options);
    job.idempotency_key = Some("example".into());
    let script = Script { facts: facts.as_ref().map(Document::root), ..Script::default() };
    let Run::Ended(outcome) = stage.run(job, None, script)? else { return None };
    let level = match outcome {
        Outcome::Refused(_) => return None,
        Outcome::Denied(_) => Strictness::Denied,
        Outcome::Pending(_) => Strictness::Held,
        _ => Strictness::Runs,
    };
    Some((level, outcome.decision().deciding_rules()))
}
