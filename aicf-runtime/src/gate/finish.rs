//! What is left to do once the handler has returned.

use std::sync::Arc;

use aicf_core::tables::{CapabilityInfo, CapabilityType};
use aicf_core::text::Suggestions;
use aicf_core::value::{check_output, normalize};

use super::Job;
use super::ending::Ending;
use super::ledger::{Known, Ledger};
use super::records::{entries_of, is_for_shadows};
use crate::diagnostic::{Diagnostic, DiagnosticCode};
use crate::expression::{Evaluator, Inputs};
use crate::outcome::Output;
use crate::policy::Caller;
use crate::schema_walk::find_media;
use crate::{Decision, HandlerError};

pub(super) async fn finish(
    job: &Job<'_>,
    capability: &CapabilityInfo,
    decision: Arc<Decision<'static>>,
    result: Result<Box<Output>, HandlerError>,
    inputs: &Inputs<'_>,
    ledger: Option<&mut (dyn Ledger + '_)>,
) -> Ending {
    let mut output = match result {
        Ok(output) => output,
        Err(error) if error.is_after_effect() => {
            let diagnostic = Diagnostic::new(DiagnosticCode::UnreadableOutput, error.to_string());
            return Ending::InvalidOutput(decision, Output::unspecified(), vec![diagnostic]);
        }
        Err(error) => {
            // A call that had no effect gets its `before` history entries removed. A read keeps
            // them, because its error message may have shown the model what was read.
            let is_read = matches!(
                capability.capability_type,
                CapabilityType::ReadData | CapabilityType::RetrieveDocuments | CapabilityType::Compute
            );
            if let Some(ledger) = ledger.filter(|_| error.had_no_effect() && !is_read) {
                ledger.release().await;
            }
            return Ending::Failed(decision, error);
        }
    };
    let policy = &capability.compiled.policy;
    if let Err(diagnostics) = present(job, capability, &mut output) {
        return Ending::InvalidOutput(decision, output, diagnostics);
    }
    if let Some(ledger) = ledger.filter(|_| !policy.after.is_empty())
        && let Err(cause) = Box::pin(record(job, capability, &output, inputs, ledger)).await
        && !policy.after.iter().all(|record| is_for_shadows(policy, record))
    {
        return Ending::InvalidOutput(
            decision,
            output,
            vec![Diagnostic::new(DiagnosticCode::NotRecorded, cause)],
        );
    }
    Ending::Completed(decision, output)
}

/// Validates the output, and works out what a model gets of it: with no hidden field, with its media found, and
/// within the limits on its size.
pub fn present(
    job: &Job<'_>,
    capability: &CapabilityInfo,
    output: &mut Output,
) -> Result<(), Vec<Diagnostic>> {
    let schemas = &job.gate.tables.schemas;
    let shape = &capability.compiled.output;
    if output.is_real {
        check_output(schemas, shape, &output.document).map_err(Diagnostic::of_violations)?;
    }
    #[cfg(feature = "outputs")]
    if output.is_real {
        crate::trimming::trim(schemas, capability, &job.context, job.caller == Caller::Model, output);
    }
    if shape.has_media && output.shown.is_none() {
        output.media = find_media(schemas, shape.schema, output.document.root());
    }
    let limit =
        job.options.max_result_bytes.min(capability.compiled.max_result_bytes.unwrap_or(u32::MAX) as usize);
    if job.caller == Caller::Model && output.has_more_text_than(limit) {
        let message = format!(
            "the output has more text than the limit of {limit} bytes; return less, or raise `max_result_bytes`"
        );
        return Err(vec![Diagnostic::new(DiagnosticCode::ResultTooLarge, message)]);
    }
    Ok(())
}

/// Adds the manifest's `records.after` entries to history, or says why they could not be written.
async fn record(
    job: &Job<'_>,
    capability: &CapabilityInfo,
    output: &Output,
    inputs: &Inputs<'_>,
    ledger: &mut dyn Ledger,
) -> Result<(), String> {
    let tables = &job.gate.tables;
    // The output is normalized as arguments are, so that a uuid recorded from it equals the same uuid in a
    // later call's arguments, whatever its letter case.
    let layout = capability.compiled.output.layout;
    let normalized =
        normalize(&tables.schemas, layout, output.document.root(), &Suggestions::default()).changed;
    let root = normalized.as_ref().unwrap_or(&output.document).root();
    let entries = |known: &Known<'_>| {
        let inputs = Inputs { output: Some(root), now: Some(known.now), past: Some(known.past), ..*inputs };
        let records = capability.compiled.policy.after.iter();
        let records = records.filter(|record| output.is_real || !record.reads_output);
        match entries_of(&capability.compiled.policy, records, &mut Evaluator::new(tables, &inputs)) {
            _ if known.past.has_open_questions() => None,
            Ok(entries) => Some((Ok(()), entries)),
            Err(_) => Some((Err("one has no value for this call".into()), Vec::new())),
        }
    };
    ledger
        .record(&entries)
        .await
        .map_err(|error| format!("the `after` records could not be written: {error}"))
}
