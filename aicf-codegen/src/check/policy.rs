//! Warnings about policies that are valid but probably mistaken, such as a fact that no rule reads.

use std::collections::HashSet;

use aicf_core::json::Types;
use aicf_core::tables::{Expr, Id};
use aicf_core::text::backticked;

use crate::code::Code;
use crate::diagnostic::Problems;
use crate::expression::Typed;
use crate::resolve::{Condition, Policy, Resolved, Rule};
use crate::schema::{Model, NodeId};
use crate::source::Spot;

pub(super) fn check(bundle: &Resolved, problems: &mut Problems) {
    // A shared policy's rules, facts and records are visited once for each capability that it applies to, but
    // each should be warned of only once.
    let mut reported = HashSet::new();
    let mut is_first = |code: Code, spot: &Spot| reported.insert((code, spot.identity()));
    for capability in &bundle.capabilities {
        let policy = &capability.whole_policy;
        for rule in policy.all_rules() {
            check_nulls((&bundle.schemas, capability.input), rule, &mut is_first, problems);
            check_guards(rule, &mut is_first, problems);
            check_patterns(rule, &mut is_first, problems);
            if let (Condition::Flag, Some(value)) = (&rule.condition, rule.spot.get("value"))
                && is_first(Code::UnusedKey, &value)
            {
                let message = format!(
                    "the rule {} has no `field`, so it reads a boolean fact and not this `value`",
                    backticked(rule.own_name())
                );
                problems
                    .add(Code::UnusedKey, &value.key(), message)
                    .help("add `field` and `operator`, or remove `value`");
            }
        }
        if bundle.is_complete {
            check_use(policy, &mut is_first, problems);
        }
    }
}

/// Returns `true` the first time that it is called with a given warning code and place in a file.
type IsFirst<'f> = &'f mut dyn FnMut(Code, &Spot) -> bool;

fn check_guards(rule: &Rule, is_first: IsFirst<'_>, problems: &mut Problems) {
    if let Some(Typed { source, unguarded: Some(span), origins, .. }) = rule.when()
        && !rule.states_missing
        && is_first(Code::UnguardedField, &rule.spot)
    {
        let path = &source[span.clone()];
        let message = format!(
            "{} can be absent, and the rule {} is then undecided",
            backticked(path),
            backticked(rule.own_name())
        );
        problems
            .add(Code::UnguardedField, &rule.spot.nearest("when"), message)
            .within(origins.written(span))
            .help(format!("test for it first, as in `has({path}) && …`, or state `missing_behavior`"));
    }
}

/// `has(args.password)` is false for null, but the handler still gets that null, and an API may clear the field.
fn check_nulls(input: (&Model, NodeId), rule: &Rule, is_first: IsFirst<'_>, problems: &mut Problems) {
    let Some(when) = rule.when() else { return };
    let text_of = |id: usize| &when.source[when.nodes[id].span.clone()];
    for (id, node) in when.nodes.iter().enumerate() {
        let Expr::Has(member) = node.expr else { continue };
        let path = text_of(member as usize);
        // `has(args.n) && args.n > 5` is about the value, and `!has(args.n)` acts on a null.
        let is_guard = (0..when.nodes.len()).any(|other| other != member as usize && text_of(other) == path);
        let is_negated = when.exprs().any(|expr| *expr == Expr::Not(id as Id));
        let schemas = argument_at(input, when, member).filter(|_| !is_guard && !is_negated);
        let keeps_null = schemas.map(|schemas| input.0.merge(&schemas)).is_some_and(|schema| {
            schema.types.overlaps(Types::NULL)
                && !schema.is_untyped()
                && schema.default().is_none_or(|own| !own.json().is_null())
        });
        if keeps_null && is_first(Code::UnseenNull, &rule.spot) {
            problems
                .add(
                    Code::UnseenNull,
                    &rule.spot.nearest("when"),
                    format!("`has({path})` is false for a null, which the handler still gets"),
                )
                .within(when.origins.written(&node.span))
                .help("remove `null` from its type, or give it `default: null`, which leaves a null out");
        }
    }
}

/// The schemas of the argument that the node `id` names, such as `args.body.password`.
fn argument_at(input: (&Model, NodeId), when: &Typed, id: Id) -> Option<Vec<NodeId>> {
    match &when.nodes[id as usize].expr {
        Expr::Argument(name) => input.0.mention(&[input.1], name),
        Expr::Select(object, name) => input.0.mention(&argument_at(input, when, *object)?, name),
        _ => None,
    }
}

fn check_patterns(rule: &Rule, is_first: IsFirst<'_>, problems: &mut Problems) {
    let Some(when) = rule.when() else { return };
    for expr in when.exprs() {
        let Expr::Matches(text, pattern) = expr else { continue };
        let source = &when.patterns[*pattern as usize].source;
        if when.nodes[*text as usize].ty.is_uuid()
            && wants_upper_case_hex(source)
            && is_first(Code::UpperCasePattern, &rule.spot)
        {
            let message = format!(
                "a uuid is held in lower case, so the capitals in {} never match",
                backticked(source)
            );
            problems
                .add(Code::UpperCasePattern, &rule.spot.nearest("when"), message)
                .help("write the pattern in lower case");
        }
    }
}

/// Whether `pattern` has a capital from A to F, outside an escape, and lacks the same letter in lower case.
/// That is true of `[0-9A-F]`, and false of `[0-9a-fA-F]`.
fn wants_upper_case_hex(pattern: &str) -> bool {
    let mut letters = HashSet::new();
    let mut characters = pattern.chars();
    while let Some(character) = characters.next() {
        if character == '\\' {
            characters.next();
        } else {
            letters.insert(character);
        }
    }
    let lacks_twin =
        |capital: char| letters.contains(&capital) && !letters.contains(&capital.to_ascii_lowercase());
    let may_match_lower_case = ["(?i", "a-z", r"\p{", r"\P{"].iter().any(|part| pattern.contains(part));
    !may_match_lower_case && ('A'..='F').any(lacks_twin)
}

fn check_use(policy: &Policy, is_first: IsFirst<'_>, problems: &mut Problems) {
    for (position, fact) in policy.facts.iter().enumerate().filter(|(_, fact)| !fact.is_attribute) {
        if !policy.exprs().any(|expr| *expr == Expr::Fact(position as _))
            && is_first(Code::UnusedFact, &fact.spot)
        {
            let message = format!("no rule or record reads the fact {}", backticked(&fact.name));
            problems
                .add(Code::UnusedFact, &fact.spot.key(), message)
                .help(format!("read it as `facts.{}`, or remove it", fact.name));
        }
    }
    for record in policy.records() {
        if record.lists.is_empty() && is_first(Code::UnusedRecord, &record.spot) {
            let message =
                format!("nothing reads the record {}, so it is not written", backticked(&record.name));
            problems
                .add(Code::UnusedRecord, &record.spot.key(), message)
                .help(format!("read it in a rule, as in `conversation.{}`, or remove it", record.name));
        }
    }
}
