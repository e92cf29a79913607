//! JSON pointers that can be logged, since they hold nothing of the value that they point into.

use aicf_core::tables::{Check, Id, Schemas};

/// `pointer` with `*` for each name that `schema` does not declare: `/people/*/age` for `/people/Kim/age`.
pub(crate) fn declared_pointer(tables: &Schemas, schema: Id, pointer: &str) -> String {
    let (mut places, mut declared) = (vec![schema], String::new());
    for segment in pointer.split('/').skip(1) {
        let name = segment.replace("~1", "/").replace("~0", "~");
        let (mut below, mut is_declared, mut is_in_list, mut is_in_map) = (Vec::new(), false, false, false);
        // The schemas that apply to the same value join `places` as they are met.
        for position in 0.. {
            let Some(place) = places.get(position) else { break };
            let mut beside = Vec::new();
            for check in tables.schemas[*place as usize].checks.iter() {
                match check {
                    Check::Properties(properties) => {
                        let property = properties.declared.iter().find(|property| property.name == name);
                        (is_declared, is_in_map) = (is_declared || property.is_some(), true);
                        below.extend(property.map(|property| property.schema).or(properties.others));
                        below.extend(properties.patterns.iter().map(|(_, schema)| schema));
                    }
                    Check::Items { prefix, rest } => {
                        is_in_list = name.parse::<usize>().is_ok();
                        below.extend(
                            name.parse().ok().and_then(|index: usize| prefix.get(index)).or(rest.as_ref()),
                        );
                    }
                    Check::Also(other) | Check::Dependent(_, other) => beside.push(*other),
                    Check::AnyOf(all) | Check::OneOf(all) => beside.extend(all.iter()),
                    Check::Tagged { cases, .. } => beside.extend(cases.iter().map(|(_, case)| case)),
                    Check::If { then, otherwise, .. } => beside.extend([then, otherwise]),
                    _ => {}
                }
            }
            beside.retain(|other| !places.contains(other));
            places.extend(beside);
        }
        declared.extend(["/", if is_declared || is_in_list && !is_in_map { segment } else { "*" }]);
        below.sort_unstable();
        below.dedup();
        places = below;
    }
    declared
}
