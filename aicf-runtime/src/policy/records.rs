//! What a call's records come to.

use crate::expression::{Evaluator, Undecided};
use crate::json::Document;
use crate::tables::{Record, RecordValue};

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
