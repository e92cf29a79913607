//! Some servers stream a call twice. It must run once.

use std::collections::HashSet;

use aicf_core::json::{Json, canonical};
use aicf_core::tables::Provider;

use crate::arguments::Arguments;
use crate::wire::provider::{Echo, shapes_of};

/// An echo that leaves out each call of `response` with the id, the name and the arguments of an earlier one. Calls
/// with blank ids are never repeats, since a model may well mean two equal calls.
pub(crate) fn echo_without_repeats(provider: Provider, response: Json<'_>) -> Echo {
    let shapes = shapes_of(provider);
    let entries = (shapes.find_calls)(response).unwrap_or_default();
    let calls = entries.iter().map(|entry| (entry.index(), (shapes.read_call)(*entry)));
    let calls: Vec<_> =
        calls.filter(|(_, call)| call.id.is_some_and(|id| !id.text().trim().is_empty())).collect();
    let mut echo = Echo::default();
    // Most streams have distinct ids, and their arguments need not be parsed here.
    let ids: HashSet<_> = calls.iter().map(|(_, call)| call.id.map(Json::text)).collect();
    if ids.len() == calls.len() {
        return echo;
    }
    let mut seen = HashSet::new();
    for (index, call) in calls {
        let arguments = match Arguments::from_member(call.arguments, usize::MAX) {
            Ok(arguments) => Some(canonical(arguments.document.root())),
            Err(_) => call.arguments.map(Json::to_text),
        };
        if !seen.insert((call.id.map(Json::text), call.name.map(Json::text), call.namespace, arguments)) {
            echo.repeats.insert(index);
        }
    }
    echo
}
