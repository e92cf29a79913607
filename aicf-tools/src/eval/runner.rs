//! Pairing evals with candidates, and running every scorer that applies.

use std::collections::{BTreeMap, BTreeSet};

use aicf_codegen::__private::manifest::scorer::{Scorer, Unusable, listed_expectation};
use aicf_core::text::{backticked, suggestion};
use aicf_runtime::Catalog;
use indexmap::IndexSet;
use serde_json::Value;

use super::expectation::score_expectation;
use super::{Candidate, Eval, EvalResult, Fault, FaultCode, Score, SuiteResult};
use crate::Bundle;

/// Every eval, ordered by id.
pub fn evals(bundle: &Bundle) -> impl ExactSizeIterator<Item = &Eval> {
    bundle.resolved().evals.iter().map(|eval| &eval.value)
}

/// Scores each eval against the candidate that has its id.
pub fn score(bundle: &Bundle, candidates: &[Candidate]) -> SuiteResult {
    let mut faults = Vec::new();
    let mut by_id = BTreeMap::new();
    for candidate in candidates {
        if by_id.contains_key(&*candidate.eval_id) {
            faults.push(Fault::new(
                FaultCode::DuplicateResult,
                format!("{} has more than one candidate", backticked(&candidate.eval_id)),
            ));
        } else {
            by_id.insert(&*candidate.eval_id, candidate);
        }
    }
    let results: Vec<_> =
        evals(bundle).map(|eval| result(eval, by_id.remove(&*eval.id), bundle.catalog())).collect();
    for id in by_id.keys() {
        let help = suggestion(id, evals(bundle).map(|eval| &*eval.id), "the evals are");
        faults
            .push(Fault::new(FaultCode::UnknownEval, format!("there is no eval {}; {help}", backticked(id))));
    }
    if results.is_empty() {
        faults.push(Fault::new(
            FaultCode::NoEvals,
            "the bundle has no evals; add one under `evals`".to_owned(),
        ));
    }
    SuiteResult { evals: results, diagnostics: faults }
}

/// Scores one candidate, whatever its `eval_id`: first by the scorers that the eval lists, then by
/// those that its other expectations imply.
pub fn score_one(eval: &Eval, candidate: &Candidate, catalog: &Catalog) -> EvalResult {
    let names: IndexSet<_> = eval.scorers.iter().map(|entry| entry.name.as_str()).collect();
    let listed = names.iter().map(|name| match listed_expectation(name, &eval.expected) {
        Ok(expectation) => score_expectation(expectation, name, candidate, catalog),
        Err(Unusable { message, help, .. }) => Score {
            scorer: (*name).to_owned(),
            passed: false,
            message: format!("{message}; {help}"),
            expected: Value::Null,
            actual: Value::Null,
        },
    });
    let unlisted = Scorer::ALL.iter().filter(|scorer| !names.contains(scorer.as_str()));
    let implied = unlisted.filter_map(|scorer| {
        Some(score_expectation(
            scorer.expectation(&eval.expected, false)?,
            scorer.as_str(),
            candidate,
            catalog,
        ))
    });

    let used = candidate.called().chain(candidate.committed_capabilities.iter().map(String::as_str));
    let unknown: BTreeSet<_> = used.filter(|id| catalog.capability(id).is_none()).collect();
    let fault = |id| {
        Fault::new(
            FaultCode::UnknownCapability,
            format!("the candidate uses {}, which is not in the bundle", backticked(id)),
        )
    };
    let misspelt: BTreeSet<_> =
        eval.expected.capability_ids().filter(|id| catalog.capability(id).is_none()).collect();
    let own_fault = |id| {
        Fault::new(
            FaultCode::UnknownCapability,
            format!("the eval names {}, which is not in the bundle", backticked(id)),
        )
    };
    EvalResult {
        eval_id: eval.id.clone(),
        scorers: listed.chain(implied).collect(),
        diagnostics: unknown.into_iter().map(fault).chain(misspelt.into_iter().map(own_fault)).collect(),
    }
}

fn result(eval: &Eval, candidate: Option<&Candidate>, catalog: &Catalog) -> EvalResult {
    let missing = || EvalResult {
        eval_id: eval.id.clone(),
        scorers: Vec::new(),
        diagnostics: vec![Fault::new(FaultCode::MissingResult, "no candidate has this `eval_id`".to_owned())],
    };
    candidate.map_or_else(missing, |candidate| score_one(eval, candidate, catalog))
}
