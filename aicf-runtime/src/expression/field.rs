//! Rules that are written with `field` and `operator`.

use aicf_core::tables::{Comparison, FieldTest, Reading, Tables, Text};
use aicf_core::value::has_unfilled_default;

use super::Undecided;
use super::by_value::compare_as;
use super::value::Value;
use super::workspace::Workspace;

pub(super) fn test(
    workspace: &mut Workspace<'_>,
    path: &[Text],
    test: &FieldTest,
) -> Result<bool, Undecided> {
    let Workspace { tables: Tables { schemas: tables, .. }, inputs, .. } = *workspace;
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
        FieldTest::ByValue(meaning, comparison, constants) => {
            let reading = Reading { meaning: *meaning, is_plain: (false, false) };
            let is_negated = *comparison == Comparison::NotEqual;
            let comparison = if is_negated { Comparison::Equal } else { *comparison };
            let first = workspace.unfinished.len();
            workspace.unfinished.extend(constants.iter().map(|id| Value::of_json(tables.constant(*id))));
            let constants = workspace.finish_list(first);
            let holds_for = |workspace: &mut _, constant| {
                compare_as(workspace, reading, comparison, Value::of_json(value), constant)
            };
            workspace.any_item(constants, holds_for)? != is_negated
        }
        FieldTest::NotIn(constants) => !tables.is_among(constants, value),
    })
}
