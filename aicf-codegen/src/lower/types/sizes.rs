//! Keeping values a sane size: shared definitions can double a struct at each level, and a default can
//! call for more defaults without end.

use aicf_runtime::__private::Json;

use super::{Body, Plan, Presence, Type};

/// A field that holds more scalars than this in place is boxed.
const MAX_INLINE_SCALARS: usize = 128;
/// A default that grows past this many values, once its own defaults are filled, is not filled in.
const MAX_DEFAULT_VALUES: usize = 256;

pub(super) fn settle(plan: &mut Plan) {
    let mut sizes = vec![None; plan.definitions.len()];
    for definition in 0..plan.definitions.len() {
        drop_endless_defaults(plan, definition);
        size_of(plan, &Type::Named(definition), &mut sizes, 0);
    }
}

fn drop_endless_defaults(plan: &mut Plan, definition: usize) {
    let Body::Struct { fields, .. } = &plan.definitions[definition].body else { return };
    let is_endless = |field: &super::Field| matches!(&field.presence, Presence::Defaulted(value) if fill(plan, &field.ty, value.json(), &mut MAX_DEFAULT_VALUES.clone()).is_none());
    let endless: Vec<_> = fields.iter().map(is_endless).collect();
    let Body::Struct { fields, .. } = &mut plan.definitions[definition].body else { return };
    for (field, _) in fields.iter_mut().zip(endless).filter(|(_, is_endless)| *is_endless) {
        field.presence =
            if matches!(field.ty, Type::Nullable(_)) { Presence::ThreeState } else { Presence::Optional };
    }
}

/// Walks `value` as filling would, and gives up when `fuel` runs out.
fn fill(plan: &Plan, ty: &Type, value: Json<'_>, fuel: &mut usize) -> Option<()> {
    let mut children = value.items().chain(value.members().map(|(_, member)| member));
    match ty {
        Type::Nullable(inner) => fill(plan, inner, value, fuel),
        Type::List(inner) | Type::Map(inner) => children.try_for_each(|child| fill(plan, inner, child, fuel)),
        Type::Tuple(items) => {
            items.iter().zip(children).try_for_each(|(item, child)| fill(plan, item, child, fuel))
        }
        Type::Named(definition) if value.is_object() || value.is_array() => {
            *fuel = fuel.checked_sub(1)?;
            match &plan.definitions[*definition].body {
                Body::Strings(_) => Some(()),
                Body::Union(variants) => {
                    variants.iter().try_for_each(|variant| fill(plan, &variant.ty, value, fuel))
                }
                Body::Struct { fields, rest, .. } => {
                    fields.iter().try_for_each(|field| {
                        match (value.get(&field.wire_name), &field.presence) {
                            (Some(member), _) => fill(plan, &field.ty, member, fuel),
                            (None, Presence::Defaulted(default)) => {
                                fill(plan, &field.ty, default.json(), fuel)
                            }
                            (None, _) => Some(()),
                        }
                    })?;
                    children.try_for_each(|child| {
                        rest.as_ref().map_or(Some(()), |(_, ty)| fill(plan, ty, child, fuel))
                    })
                }
            }
        }
        _ => Some(()),
    }
}

/// How many scalars `ty` holds in place, after boxing the fields that hold too many.
fn size_of(plan: &mut Plan, ty: &Type, sizes: &mut [Option<usize>], depth: usize) -> usize {
    let definition = match ty {
        Type::Named(definition) => *definition,
        Type::Nullable(inner) => return size_of(plan, inner, sizes, depth),
        Type::Tuple(items) => {
            return items
                .iter()
                .fold(0, |size: usize, item| size.saturating_add(size_of(plan, item, sizes, depth)));
        }
        _ => return 1,
    };
    if let Some(size) = sizes[definition].or((depth > MAX_INLINE_SCALARS).then_some(depth)) {
        return size;
    }
    // A type that holds itself does so through a box.
    sizes[definition] = Some(1);
    let mut body = std::mem::replace(&mut plan.definitions[definition].body, Body::Strings(Vec::new()));
    let size = match &mut body {
        Body::Strings(_) => 1,
        Body::Union(variants) => {
            variants.iter().map(|variant| size_of(plan, &variant.ty, sizes, depth + 1)).max().unwrap_or(1)
        }
        Body::Struct { fields, .. } => fields.iter_mut().fold(1, |total, field| {
            let size = size_of(plan, &field.ty, sizes, depth + 1);
            field.is_boxed = size > MAX_INLINE_SCALARS;
            total + if field.is_boxed { 1 } else { size }
        }),
    };
    plan.definitions[definition].body = body;
    *sizes[definition].insert(size)
}
