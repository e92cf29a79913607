//! Finding the defaults that cannot be filled in: those that call for more defaults without end, and those
//! with a member that their type has no place for.

use aicf_core::json::Json;

use super::{Body, Field, Plan, Presence, Rest, Type};

/// A default that grows past this many values, once its own defaults are filled, is not filled in.
const MAX_DEFAULT_VALUES: usize = 256;

pub(super) fn drop_unfillable(plan: &mut Plan) {
    for definition in 0..plan.definitions.len() {
        let is_unfillable = |field: &Field| {
            let Presence::Defaulted(value) = &field.presence else { return false };
            let mut fuel = MAX_DEFAULT_VALUES;
            fill(plan, &field.ty, value.json(), &mut fuel) != Some(true)
        };
        let unfillable: Vec<_> =
            plan.definitions[definition].body.fields().iter().map(is_unfillable).collect();
        let Body::Struct { fields, .. } = &mut plan.definitions[definition].body else { continue };
        for (field, is_unfillable) in fields.iter_mut().zip(unfillable) {
            if is_unfillable {
                field.presence = if matches!(field.ty, Type::Nullable(_)) {
                    Presence::ThreeState
                } else {
                    Presence::Optional
                };
                field.has_unfilled_default = true;
            }
        }
    }
}

/// Walks the default `value` as the runtime would when it fills in defaults. Returns whether `ty` has a place
/// for every member, or `None` if `fuel` runs out, as when defaults nest without end.
fn fill(plan: &Plan, ty: &Type, value: Json<'_>, fuel: &mut usize) -> Option<bool> {
    let children = value.items().chain(value.members().map(|(_, member)| member));
    let parts: Vec<_> = match ty {
        Type::Nullable(inner) | Type::Host(_, inner) => vec![(&**inner, value)],
        Type::List(inner) | Type::Map(inner) => children.map(|child| (&**inner, child)).collect(),
        Type::Tuple(items) => items.iter().zip(children).collect(),
        Type::Named(definition) if value.is_object() || value.is_array() => {
            *fuel = fuel.checked_sub(1)?;
            return fill_body(plan, &plan.definitions[*definition].body, value, fuel);
        }
        _ => Vec::new(),
    };
    parts.into_iter().try_fold(true, |all, (ty, part)| Some(fill(plan, ty, part, fuel)? && all))
}

fn fill_body(plan: &Plan, body: &Body, value: Json<'_>, fuel: &mut usize) -> Option<bool> {
    match body {
        Body::Strings(_) => Some(true),
        Body::Union(variants) => {
            let mut fitting = variants.iter().filter(|variant| variant.types.overlaps(value.types()));
            fitting.try_fold(false, |any, variant| Some(fill(plan, &variant.ty, value, fuel)? || any))
        }
        Body::Struct { fields, fixed, rest } => {
            let mut has_places = true;
            for (key, member) in value.members() {
                let name = key.text();
                has_places &= match (fields.iter().find(|field| field.wire_name == name), rest) {
                    (Some(Field { ty, .. }), _) | (None, Rest::Declared(_, ty)) => {
                        fill(plan, ty, member, fuel)?
                    }
                    (None, _) if fixed.iter().any(|(known, _)| known == name) => true,
                    (None, Rest::Overflow(_, names)) => {
                        names.as_ref().is_none_or(|names| names.iter().any(|known| known == name))
                    }
                    (None, Rest::Closed | Rest::Refused) => false,
                };
            }
            for field in fields.iter().filter(|field| value.get(&field.wire_name).is_none()) {
                if let Presence::Defaulted(default) = &field.presence {
                    fill(plan, &field.ty, default.json(), fuel)?;
                }
            }
            Some(has_places)
        }
    }
}
