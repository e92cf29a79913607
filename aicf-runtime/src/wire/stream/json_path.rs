//! The paths by which Vertex says where a piece of a call's arguments goes, such as
//! `$.lines[0]['unit price']`.

use aicf_core::json::MAX_DEPTH;

use super::part::Part;

/// The value in `root` that `path` names, which is added if it is new. An index past the next free slot of a
/// list, such as `[5]` in a list of two, gives `None`.
pub(super) fn place<'p>(root: &'p mut Part, path: &str) -> Option<&'p mut Part> {
    let mut rest = path.strip_prefix('$')?;
    let mut place = root;
    for _ in 0..MAX_DEPTH {
        if let Some(after_dot) = rest.strip_prefix('.') {
            let end = after_dot.find(['.', '[']).unwrap_or(after_dot.len());
            place = place.member(&after_dot[..end]);
            rest = &after_dot[end..];
        } else if let Some((name, after)) = quoted_name(rest) {
            place = place.member(name);
            rest = after;
        } else {
            let (digits, after) = rest.strip_prefix('[')?.split_once(']')?;
            let position: usize = digits.parse().ok()?;
            let items = place.items();
            if position == items.len() {
                items.push(Part::Null);
            }
            place = items.get_mut(position)?;
            rest = after;
        }
        if rest.is_empty() {
            return Some(place);
        }
    }
    None
}

/// Splits a leading `['name']` or `["name"]` into the name and the rest of the path. A name with a backslash
/// gives `None`, to avoid guessing what its escapes mean.
fn quoted_name(path: &str) -> Option<(&str, &str)> {
    let single = path.strip_prefix("['").and_then(|rest| rest.split_once("']"));
    let double = || path.strip_prefix("[\"").and_then(|rest| rest.split_once("\"]"));
    single.or_else(double).filter(|(name, _)| !name.contains('\\'))
}
