//! Rules that are written with `field` and `operator`.

use aicf_core::tables::{FieldTest, Schemas, Text};
use aicf_core::value::has_unfilled_default;

use super::{Inputs, Undecided};

pub(super) fn test(
    tables: &Schemas,
    inputs: &Inputs<'_>,
    path: &[Text],
    test: &FieldTest,
) -> Result<bool, Undecided> {
    let found = path.iter().try_fold(inputs.arguments, |value, segment| value.child(segment));
    let Some(value) = found.filter(|value| !value.is_null()) else {
        if has_unfilled_default(tables, inputs.layout, inputs.arguments, path) {
            return Err(Undecided::UNFILLED);
        }
        return if matches!(test, FieldTest::Exists) { Ok(false) } else { Err(Undecided::ABSENT) };
    };
    Ok(match test {
        FieldTest::Exists => true,
        // A value that is not a number matches the rule, so that sending `"5000"` as a string does not get
        // past a limit.
        FieldTest::Compare(bound, limit) => {
            value.as_number().is_none_or(|number| bound.admits(number.cmp(limit)))
        }
        FieldTest::In { constants, matches_containers } => {
            *matches_containers && (value.is_array() || value.is_object())
                || tables.is_among(constants, value)
        }
        FieldTest::NotIn(constants) => !tables.is_among(constants, value),
    })
}
