//! Rules that are written with `field`, `operator` and `value`.

use aicf_core::json::{Types, shown};
use aicf_core::tables::Bound;
use aicf_core::text::backticked;

use super::field_paths::{self, FieldPath, WrongPath};
use super::written::{Objection, fault};
use super::{FieldCondition, FieldTest};
use crate::manifest::policy::Operator;
use crate::schema::{Model, NodeId};
use crate::source::Spot;
use crate::tables::TableBuilder;

pub(super) struct FieldRule<'r> {
    pub schemas: &'r Model,
    pub tables: &'r TableBuilder,
    pub input: NodeId,
    pub spot: &'r Spot,
}

impl FieldRule<'_> {
    pub fn resolve(&self, name: &str, operator: Operator) -> Result<FieldCondition, Objection> {
        let wrong_path =
            |wrong: WrongPath| Objection::new(&self.spot.nearest("field"), wrong.message, wrong.help);
        let mut field = field_paths::resolve(self.schemas, self.input, name).map_err(wrong_path)?;
        if let Some(doubt) = field.doubt.take() {
            return Err(wrong_path(doubt));
        }
        let value = self.spot.get("value");
        let test = self.test(&field, operator, value.as_ref())?;
        let mut text = format!("{} {operator}", field.path.join("."));
        if let Some(value) = value
            && operator != Operator::Exists
        {
            text = format!("{text} {}", value.json().to_text());
        }
        Ok(FieldCondition { path: field.path, test, steps: field.steps, text })
    }

    fn test(
        &self,
        field: &FieldPath,
        operator: Operator,
        value: Option<&Spot>,
    ) -> Result<FieldTest, Objection> {
        let constants =
            |list: &Spot| list.items().map(|value| self.constant(field, value)).collect::<Result<_, _>>();
        match (operator, value) {
            (Operator::Exists, Some(value)) if value.json().as_bool() != Some(true) => fault(
                value,
                format!("`exists` takes no `value` but `true`, found {}", shown(value.json())),
                "remove `value`; to act on an absent field, use another operator with `missing_behavior`",
            ),
            (Operator::Exists, _) => Ok(FieldTest::Exists),
            (_, None) => {
                fault(self.spot, format!("`{operator}` has no `value` to compare with"), "add `value`")
            }
            (Operator::Gt, Some(value)) => self.comparison(Bound::Above, field, value),
            (Operator::Gte, Some(value)) => self.comparison(Bound::AtLeast, field, value),
            (Operator::Lt, Some(value)) => self.comparison(Bound::Below, field, value),
            (Operator::Lte, Some(value)) => self.comparison(Bound::AtMost, field, value),
            (Operator::Eq, Some(value)) => Ok(FieldTest::In(vec![self.constant(field, value.clone())?])),
            (Operator::Neq, Some(value)) => Ok(FieldTest::NotIn(vec![self.constant(field, value.clone())?])),
            (Operator::In | Operator::NotIn, Some(value)) if value.items().next().is_none() => fault(
                value,
                format!("`{operator}` takes a list of one or more values, found {}", shown(value.json())),
                "write the values in brackets",
            ),
            (Operator::In, Some(list)) => constants(list).map(FieldTest::In),
            (Operator::NotIn, Some(list)) => constants(list).map(FieldTest::NotIn),
        }
    }

    fn comparison(&self, bound: Bound, field: &FieldPath, value: &Spot) -> Result<FieldTest, Objection> {
        let Some(limit) = value.json().as_number() else {
            let message = format!("{} is not a number", shown(value.json()));
            return fault(value, message, "write a plain number, with no quotes or separators");
        };
        if !field.places.iter().any(|place| self.schemas.merge(place).types.overlaps(Types::NUMBER)) {
            let message = format!("{} is never a number", backticked(&field.path.join(".")));
            return fault(
                &self.spot.nearest("field"),
                message,
                "compare a numeric field, or use `eq` or `in`",
            );
        }
        Ok(FieldTest::Compare(bound, limit))
    }

    /// Returns `value`, or fails if the field could never equal it: the value is null, or breaks the field's
    /// schema.
    fn constant(&self, field: &FieldPath, value: Spot) -> Result<Spot, Objection> {
        if value.json().is_null() {
            let help = "use `missing_behavior` for a field that is null or absent";
            return fault(&value, "a null field counts as missing, so it equals nothing", help);
        }
        let violation_at = |place: &Vec<NodeId>| {
            place.iter().find_map(|schema| self.tables.violation(*schema, value.json()))
        };
        match field.places.iter().map(violation_at).collect::<Option<Vec<_>>>().as_deref() {
            Some([violation, ..]) => {
                let message =
                    format!("{} is never {}", backticked(&field.path.join(".")), shown(value.json()));
                fault(&value, message, violation.to_string())
            }
            _ => Ok(value),
        }
    }
}
