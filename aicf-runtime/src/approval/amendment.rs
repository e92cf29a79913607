//! What a reviewer may change of a call's arguments.

use aicf_core::json::Json;

/// The dotted path of the first difference between two objects that none of `listed` covers. A listed path covers
/// all that is below it. An object that is absent counts as empty.
pub(super) fn unlisted_change(
    old: Option<Json<'_>>,
    new: Option<Json<'_>>,
    listed: &[&str],
) -> Option<String> {
    let [old, new] = [old, new].map(|object| object.map(Json::sorted_members).unwrap_or_default());
    old.iter().chain(&new).find_map(|(name, _)| {
        let [before, after] = [&old, &new].map(|members| {
            members.binary_search_by_key(name, |(own, _)| own).ok().map(|position| members[position].1)
        });
        if before == after || listed.contains(name) {
            return None;
        }
        let below: Vec<_> =
            listed.iter().filter_map(|path| path.strip_prefix(name)?.strip_prefix('.')).collect();
        if below.is_empty() || !before.into_iter().chain(after).all(Json::is_object) {
            return Some((*name).to_owned());
        }
        unlisted_change(before, after, &below).map(|inner| format!("{name}.{inner}"))
    })
}

/// Someone who amended a call, with the digest of each condition that held the call then. They must not approve a
/// need that their amendment may have brought about.
pub(crate) type Amender = (String, Vec<String>);
