//! Deciding a request as a host or `aicf decide` gives it, with nothing in it checked yet.

use aicf_core::json::empty_object;
use aicf_core::tables::{Operation, Tables};
use aicf_core::text::Suggestions;
use aicf_core::value::{check_input, normalize};

use super::{Decision, DeclaredFacts, Evidence, ReasonCode, Request, decide};
use crate::diagnostic::Diagnostic;
use crate::expression::{Evaluator, Inputs};

/// Finds the capability, checks the arguments and the facts, and then calls [`decide`].
pub(crate) fn decide_unchecked<'a>(
    tables: &'a Tables,
    request: &Request<'a>,
    is_switched_off: impl Fn(usize) -> bool,
) -> Decision<'a> {
    let Some(position) = tables.position(request.capability_id) else {
        let decision =
            Decision::new(request.capability_id, request.operation, false, request.idempotency_key);
        return decision.denied(ReasonCode::CapabilityNotFound);
    };
    let capability = &tables.capabilities[position];
    let request = &request.switched_off(is_switched_off(position));
    let shape = &capability.compiled.input;
    let written = match request.arguments {
        Some(arguments) => &*arguments.document,
        None if request.operation == Operation::Select => {
            return decide(capability, request, Evidence::default());
        }
        None => &empty_object(),
    };

    let mut bad_arguments = request.arguments.is_none().then_some(ReasonCode::MissingArgs);
    let mut diagnostics = Vec::new();
    let suggestions = Suggestions::default();
    let normalized =
        check_input(&tables.schemas, shape, written, &suggestions).unwrap_or_else(|violations| {
            if bad_arguments.is_none() {
                bad_arguments = Some(ReasonCode::SchemaValidationFailed);
                diagnostics = Diagnostic::of_violations(violations);
            }
            // The rules run even on invalid arguments, so that the decision has all its reasons. They expect
            // the schema's defaults to be filled in.
            normalize(&tables.schemas, shape.layout, written.root(), &suggestions).changed.map(Box::new)
        });

    let declared = &capability.compiled.policy.facts;
    let facts = DeclaredFacts::check(&tables.schemas, declared, request.facts, request.context);
    let fact_values = facts.as_ref().ok().map(DeclaredFacts::values);
    let arguments = normalized.as_deref().unwrap_or(written).root();
    let inputs = fact_values.as_ref().map(|facts| Inputs::new(capability, arguments, request.context, facts));
    let mut evaluator = inputs.as_ref().map(|inputs| Evaluator::new(tables, inputs));
    let mut decision = decide(capability, request, Evidence { bad_arguments, evaluator: evaluator.as_mut() });
    decision.set_diagnostics(diagnostics);
    decision
}
