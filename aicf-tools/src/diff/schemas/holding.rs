//! Finds values that the new schema still admits, but that the generated Rust types refuse or hold
//! differently. For example, a field that goes from `u64` to `i64` loses the integers from 2^63 up.

use std::collections::HashSet;

use aicf_core::tables::{Guard, Id, Layout, Presence, Rest, Schemas};

pub const UNDECLARED_REFUSED: &str = "undeclared members are now refused";

/// The path of each value that the `new` type refuses or holds differently than the `old`, with a message.
pub fn losses(
    (old_tables, old): (&Schemas, Id),
    (new_tables, new): (&Schemas, Id),
) -> Vec<(String, &'static str)> {
    let mut found = Vec::new();
    let mut seen = HashSet::new();
    let mut pending = vec![(String::new(), old, new)];
    while let Some((path, old, new)) = pending.pop() {
        if !seen.insert((old, new)) {
            continue;
        }
        match (old_tables.layout(old), new_tables.layout(new)) {
            (Layout::Unsigned, Layout::Signed) => found.push((path, "integers from 2^63 up are now refused")),
            (Layout::Verbatim, Layout::Uuid) | (Layout::Uuid, Layout::Verbatim) => {
                found.push((path, "rules and keys now see it in another letter case"));
            }
            (Layout::List(old), Layout::List(new)) => pending.push((format!("{path}[]"), *old, *new)),
            (Layout::Tuple(old), Layout::Tuple(new)) => {
                pending.extend(old.iter().zip(new.iter()).map(|(old, new)| (format!("{path}[]"), *old, *new)))
            }
            (Layout::Union { variants: old, .. }, Layout::Union { variants: new, .. }) => {
                for (position, old) in old.iter().enumerate() {
                    let successor = match old.guard {
                        Guard::Valid(_) => new.get(position),
                        _ => new.iter().find(|new| (new.types, &new.guard) == (old.types, &old.guard)),
                    };
                    pending.extend(successor.map(|new| (path.clone(), old.layout, new.layout)));
                }
            }
            (Layout::Verbatim, Layout::Object { rest: Rest::Refused, .. }) => {
                found.push((path, UNDECLARED_REFUSED))
            }
            (
                Layout::Object { fields: old_fields, rest: old_rest, .. },
                Layout::Object { fields: new_fields, rest: new_rest, .. },
            ) => {
                match (old_rest, new_rest) {
                    (Rest::Declared(old), Rest::Declared(new)) => {
                        pending.push((format!("{path}.*"), *old, *new))
                    }
                    (Rest::Declared(_) | Rest::Overflow(_), Rest::Refused) => {
                        found.push((path.clone(), UNDECLARED_REFUSED))
                    }
                    _ => {}
                }
                for old in old_fields.iter() {
                    let Some(new) = new_fields.iter().find(|new| new.name == old.name) else { continue };
                    let path = format!("{path}.{}", old.name);
                    if let (Presence::Defaulted(_), Presence::Unfilled)
                    | (Presence::Unfilled, Presence::Defaulted(_)) = (old.presence, new.presence)
                    {
                        found.push((path.clone(), "its default is filled in only in one of the versions"));
                    }
                    pending.push((path, old.layout, new.layout));
                }
            }
            _ => {}
        }
    }
    found
}
