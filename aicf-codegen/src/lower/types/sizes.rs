//! Estimating the size of each type, and boxing large fields. A struct that holds one shared definition twice
//! doubles in size, and that can repeat at each level of nesting.

use super::{Body, Plan, Type};

/// A field that stores more scalars than this inline is boxed.
const MAX_INLINE_SCALARS: usize = 128;
/// The `size_of` a `String` or a `Vec`, which is the estimate for every scalar.
const BYTES_PER_SCALAR: usize = 24;

pub(super) fn settle(plan: &mut Plan) {
    let mut sizes = vec![None; plan.definitions.len()];
    for position in 0..plan.definitions.len() {
        let scalars = size_of(plan, &Type::Named(position), &mut sizes, 0);
        plan.definitions[position].size =
            u32::try_from(scalars.saturating_mul(BYTES_PER_SCALAR)).unwrap_or(u32::MAX);
    }
}

/// How many scalars `ty` stores inline, after boxing the fields that store too many.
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
    // A recursive type holds itself through a `Box`, so count that inner use as one scalar.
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
