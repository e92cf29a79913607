//! Rules that are written with `field`, `operator` and `value`.

use aicf_core::format::{Unreadable, read};
use aicf_core::json::{Types, shown};
use aicf_core::tables::{Bound, Comparison, Meaning};
use aicf_core::text::{backticked, suggestion};

use super::field_paths::{self, FieldPath, WrongPath};
use super::objection::{Objection, object};
use super::{FieldCondition, FieldTest};
use crate::expression::{Type, example_of, is_ordered};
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
        // A uuid that is held in lower case needs no more than its constants in lower case.
        let ty = field.steps.last().map(|step| &step.ty).filter(|ty| !ty.is_uuid());
        let test = match (ty.and_then(Type::meaning), comparison_of(operator), &value) {
            (Some(meaning), Some(comparison), Some(value))
                if is_ordered(meaning) || !matches!(comparison, Comparison::Order(_)) =>
            {
                FieldTest::ByValue(meaning, comparison, values_of(meaning, operator, value, ty)?)
            }
            _ => self.test(&field, operator, value.as_ref())?,
        };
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
        let constants = |list: &Spot| {
            items_of(operator, list)?
                .into_iter()
                .map(|value| self.constant(field, value))
                .collect::<Result<_, _>>()
        };
        match (operator, value) {
            (Operator::Exists, Some(value)) if value.json().as_bool() != Some(true) => object(
                value,
                format!("`exists` takes no `value` but `true`, found {}", shown(value.json())),
                "remove `value`; to act on an absent field, use another operator with `missing_behavior`",
            ),
            (Operator::Exists, _) => Ok(FieldTest::Exists),
            (_, None) => {
                object(self.spot, format!("`{operator}` has no `value` to compare with"), "add `value`")
            }
            (Operator::Gt, Some(value)) => self.comparison(Bound::Above, field, value),
            (Operator::Gte, Some(value)) => self.comparison(Bound::AtLeast, field, value),
            (Operator::Lt, Some(value)) => self.comparison(Bound::Below, field, value),
            (Operator::Lte, Some(value)) => self.comparison(Bound::AtMost, field, value),
            (Operator::Eq, Some(value)) => Ok(FieldTest::In(vec![self.constant(field, value.clone())?])),
            (Operator::Neq, Some(value)) => Ok(FieldTest::NotIn(vec![self.constant(field, value.clone())?])),
            (Operator::In, Some(list)) => constants(list).map(FieldTest::In),
            (Operator::NotIn, Some(list)) => constants(list).map(FieldTest::NotIn),
        }
    }

    fn comparison(&self, bound: Bound, field: &FieldPath, value: &Spot) -> Result<FieldTest, Objection> {
        let Some(limit) = value.json().as_number() else {
            let message = format!("{} is not a number", shown(value.json()));
            return object(value, message, "write a plain number, with no quotes or separators");
        };
        if !field.places.iter().any(|place| self.schemas.merge(place).types.overlaps(Types::NUMBER)) {
            let message = format!("{} is never a number", backticked(&field.path.join(".")));
            return object(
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
            return object(&value, "a null field counts as missing, so it equals nothing", help);
        }
        let violation_at = |place: &Vec<NodeId>| {
            place.iter().find_map(|schema| self.tables.violation(*schema, value.json()))
        };
        match field.places.iter().map(violation_at).collect::<Option<Vec<_>>>().as_deref() {
            Some([violation, ..]) => {
                let message =
                    format!("{} is never {}", backticked(&field.path.join(".")), shown(value.json()));
                object(&value, message, violation.to_string())
            }
            _ => Ok(value),
        }
    }
}

fn comparison_of(operator: Operator) -> Option<Comparison> {
    Some(match operator {
        Operator::Eq | Operator::In => Comparison::Equal,
        Operator::Neq | Operator::NotIn => Comparison::NotEqual,
        Operator::Gt => Comparison::Order(Bound::Above),
        Operator::Gte => Comparison::Order(Bound::AtLeast),
        Operator::Lt => Comparison::Order(Bound::Below),
        Operator::Lte => Comparison::Order(Bound::AtMost),
        Operator::Exists => return None,
    })
}

fn items_of(operator: Operator, list: &Spot) -> Result<Vec<Spot>, Objection> {
    let items: Vec<_> = list.items().collect();
    if items.is_empty() {
        let message =
            format!("`{operator}` takes a list of one or more values, found {}", shown(list.json()));
        return object(list, message, "write the values in brackets");
    }
    Ok(items)
}

/// The rule's `value`, or its items, each of which must stand for a value of `meaning` that the field can have.
fn values_of(
    meaning: Meaning,
    operator: Operator,
    value: &Spot,
    field: Option<&Type>,
) -> Result<Vec<Spot>, Objection> {
    let is_list = matches!(operator, Operator::In | Operator::NotIn);
    let values = if is_list { items_of(operator, value)? } else { vec![value.clone()] };
    for value in &values {
        let json = value.json();
        if meaning == Meaning::Decimal && json.as_number().is_some() {
            continue;
        }
        let normal = json.as_str().map_or(Err(Unreadable::Malformed), |text| read(meaning, text));
        if normal == Err(Unreadable::Malformed) {
            let message = format!("{} is not {}", shown(json), Type::text_of(meaning));
            return object(value, message, format!("write it as in {}", example_of(meaning)));
        }
        if let Some(Type::Text { allowed: Some(allowed), .. }) = field
            && (is_list || matches!(operator, Operator::Eq | Operator::Neq))
            && !allowed.iter().any(|known| read(meaning, known) == normal)
        {
            let help = suggestion(json.text(), allowed.iter().map(String::as_str), "its values are");
            return object(value, format!("the field is never {}", shown(json)), help);
        }
    }
    Ok(values)
}
