//! Keeping values a sane size, since shared definitions can double a struct at each level.

use std::collections::HashSet;

use super::{Body, Plan, Type};

/// A field that holds more scalars than this in place is boxed.
const MAX_INLINE_SCALARS: usize = 128;
/// What a `String` or a `Vec` takes in place.
const BYTES_PER_SCALAR: usize = 24;

pub(super) fn settle(plan: &mut Plan) {
    let mut sizes = vec![None; plan.definitions.len()];
    for position in 0..plan.definitions.len() {
        let scalars = size_of(plan, &Type::Named(position), &mut sizes, 0);
        plan.definitions[position].size =
            u32::try_from(scalars.saturating_mul(BYTES_PER_SCALAR)).unwrap_or(u32::MAX);
    }
    (0..plan.definitions.len()).for_each(|position| box_cycles_across_modules(plan, position));
}

/// How many scalars `ty` holds in place, after boxing the fields that hold too many.
fn size_of(plan: &mut Plan, ty: &Type, sizes: &mut [Option<usize>], depth: usize) -> usize {
    let definition = match ty {
        Type::Named(definition) => *definition,
        Type::Nullable(_) | Type::Tuple(_) => {
            return ty
                .parts()
                .iter()
                .fold(0, |size: usize, part| size.saturating_add(size_of(plan, part, sizes, depth)));
        }
        _ => return 1,
    };
    if let Some(size) = sizes[definition] {
        return size;
    }
    if depth > MAX_INLINE_SCALARS {
        return depth;
    }
    // A type that holds itself does so through a box.
    sizes[definition] = Some(1);
    let mut body = std::mem::take(&mut plan.definitions[definition].body);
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

/// typify sees one module at a time, so it breaks only the cycles inside one. Each of the others has a step
/// from a later module to an earlier one, which is boxed here.
fn box_cycles_across_modules(plan: &mut Plan, position: usize) {
    let module = plan.definitions[position].module;
    let closes_cycle = |ty: &Type| {
        ty.held_in_place()
            .into_iter()
            .any(|inner| plan.definitions[inner].module < module && holds_in_place(plan, inner, position))
    };
    let closing: Vec<_> = plan.definitions[position].body.types().map(closes_cycle).collect();
    let flags: Vec<_> = match &mut plan.definitions[position].body {
        Body::Strings(_) => Vec::new(),
        Body::Struct { fields, .. } => fields.iter_mut().map(|field| &mut field.is_boxed).collect(),
        Body::Union(variants) => variants.iter_mut().map(|variant| &mut variant.is_boxed).collect(),
    };
    flags.into_iter().zip(closing).for_each(|(is_boxed, closes)| *is_boxed |= closes);
}

fn holds_in_place(plan: &Plan, outer: usize, wanted: usize) -> bool {
    let mut seen = HashSet::from([outer]);
    let mut pending = vec![outer];
    while let Some(position) = pending.pop() {
        let inner = plan.definitions[position].body.types().flat_map(Type::held_in_place);
        pending.extend(inner.filter(|inner| seen.insert(*inner)));
    }
    seen.contains(&wanted)
}
