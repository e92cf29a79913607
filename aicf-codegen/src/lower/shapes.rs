//! Working out which steps the runtime can skip for an input, an output or a fact. For example, a type with
//! no default and no uuid rarely needs normalizing.

use std::collections::HashSet;

use aicf_core::json::Types;
use aicf_core::tables::Shape;

use super::Layouts;
use super::types::{Body, Plan, Presence, Rest, Type};
use crate::schema::{Applicator, Combinator, Count, Keyword, Model, Node, NodeId};
use crate::tables::TableBuilder;

pub(super) fn shape(
    schemas: &Model,
    plan: &Plan,
    layouts: &Layouts,
    tables: &TableBuilder,
    root: NodeId,
) -> Shape {
    let mut is_verbatim = true;
    let mut is_closed = true;
    let mut largest = 0;
    let mut seen = HashSet::new();
    let mut pending = vec![&plan.roots[&root]];
    while let Some(ty) = pending.pop() {
        is_verbatim &= *ty != Type::Uuid;
        pending.extend(ty.parts());
        if let Type::Named(position) = ty
            && seen.insert(position)
        {
            let definition = &plan.definitions[*position];
            if let Body::Struct { fields, rest, .. } = &definition.body {
                is_closed &= matches!(rest, Rest::Closed | Rest::Declared(..));
                is_verbatim &= !fields
                    .iter()
                    .any(|field| matches!(field.presence, Presence::Defaulted(_) | Presence::NullByDefault));
            }
            largest = largest.max(definition.size);
            pending.extend(definition.body.types());
        }
    }
    let reachable = schemas.reachable(&[root], Node::children);
    let stays_valid = reachable.iter().all(|id| is_local(schemas, &schemas[*id]));
    let has_media = reachable.iter().any(|id| schemas[*id].describes_content());
    Shape {
        schema: tables.row(root),
        layout: layouts.roots[&root],
        is_verbatim,
        is_closed,
        stays_valid,
        has_media,
        largest,
    }
}

/// Whether `node` checks each part of a value on its own, and against a single schema. Filling in a valid
/// default then cannot make the value invalid, as it could under `maxProperties` or `oneOf`.
fn is_local(schemas: &Model, node: &Node) -> bool {
    let assertions: Vec<_> = node
        .keywords
        .iter()
        .filter(|keyword| !keyword.is_annotation() && !matches!(keyword, Keyword::Type(_)))
        .collect();
    let is_simple = |keyword: &&Keyword| match keyword {
        Keyword::Enum(_) | Keyword::Const(_) => !node.types.overlaps(Types::OBJECT | Types::ARRAY),
        Keyword::Count(count, _) => !matches!(count, Count::MinProperties | Count::MaxProperties),
        Keyword::Apply(applicator, _) => {
            matches!(applicator, Applicator::Items | Applicator::AdditionalProperties)
        }
        Keyword::Bound(..) | Keyword::MultipleOf(_) | Keyword::Pattern(_) | Keyword::Format(_) => true,
        Keyword::OfDecimal(_) | Keyword::Required(_) | Keyword::Properties(_) => true,
        _ => false,
    };
    match assertions[..] {
        [Keyword::Ref(_)] => true,
        [Keyword::Combine(Combinator::AnyOf, branches)] => {
            branches.iter().filter(|id| schemas[**id].types != Types::NULL).count() == 1
        }
        _ => assertions.iter().all(is_simple),
    }
}
