//! Evaluates a manifest's `records`, such as `refunds: args.cents`, into values to add to history.

use aicf_core::json::Document;
use aicf_core::tables::{Record, RecordValue};

use crate::expression::{Evaluator, Undecided};

/// The values of the entries that `record` adds to each of its lists.
pub(crate) fn entries_of(
    record: &Record,
    evaluator: &mut Evaluator<'_>,
) -> Result<Vec<Document<'static>>, Undecided> {
    match &record.value {
        RecordValue::Scalars(expression) => evaluator.scalars(*expression),
        RecordValue::Mapping(members) => {
            let members = members.iter().map(|(name, expression)| (&**name, *expression));
            evaluator.mapping(members).map(|entry| vec![entry])
        }
    }
}
