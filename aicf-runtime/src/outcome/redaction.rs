//! As much of a value as a log level allows.

use aicf_core::json::{Json, Kind};
use aicf_core::tables::{Id, LogLevel, Mask, Shape, Tables};
use aicf_core::value::declared_members;
use serde_json::Value;

const REDACTED: &str = "[redacted]";

pub(crate) fn loggable(
    tables: &Tables,
    level: LogLevel,
    shape: &Shape,
    mask: Id,
    value: Json<'_>,
) -> Option<Value> {
    match level {
        LogLevel::None => None,
        LogLevel::Summary => {
            let declared = declared_members(&tables.schemas, shape.layout, value);
            Some(declared.map(|(name, member)| (name, member.types().name())).collect())
        }
        LogLevel::Redacted => Some(redacted(tables, mask, value)),
    }
}

fn redacted(tables: &Tables, mask: Id, value: Json<'_>) -> Value {
    let (shows_scalars, constants, items, properties, others) = match &tables.masks[mask as usize] {
        Mask::Hidden => return REDACTED.into(),
        Mask::Shown => return value.to_value(),
        Mask::Partial { shows_scalars, constants, items, properties, others } => {
            (*shows_scalars, constants, *items, properties.as_deref(), *others)
        }
    };
    match (value.kind(), items, properties) {
        (Kind::Null | Kind::Bool(_), ..) => value.to_value(),
        (Kind::String(_) | Kind::Number(_), ..) if shows_scalars => value.to_value(),
        _ if tables.schemas.is_among(constants, value) => value.to_value(),
        (Kind::Array, Some(items), _) => value.items().map(|item| redacted(tables, items, item)).collect(),
        (Kind::Object, _, Some(properties)) => {
            let shown = value.members().filter_map(|(key, member)| {
                let declared = properties.iter().find(|(name, _)| key.is_text(name)).map(|(_, mask)| *mask);
                Some((key.text(), redacted(tables, declared.or(others)?, member)))
            });
            shown.collect()
        }
        _ => REDACTED.into(),
    }
}
