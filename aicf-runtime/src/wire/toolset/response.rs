//! From a whole response to its calls and its turn.

use std::collections::HashSet;

use aicf_core::json::{Document, Flaw, Json, JsonSource};
use aicf_core::tables::Provider;
use serde_json::Value;

use super::call_reader::CallReader;
use super::offered::Offered;
use super::other_call::OtherCall;
use super::turn::Turn;
use crate::arguments::Arguments;
use crate::call_id::CallId;
use crate::diagnostic::{Diagnostic, DiagnosticCode};
use crate::dispatch::Call;
use crate::gate::Job;
use crate::random::short_id;
use crate::wire::provider::stop::is_paused;
use crate::wire::provider::{Echo, RawCall, Unusable, shapes_of};

const MAX_CALLS: usize = 1024;

pub(super) fn read(response: &(impl JsonSource + ?Sized)) -> Result<Document<'_>, Diagnostic> {
    response.read().map_err(|error| Diagnostic::invalid_call(format!("the response is not JSON: {error}")))
}

pub(super) fn explain(unusable: Unusable, provider: Provider) -> Diagnostic {
    let message = match unusable {
        Unusable::Lacks(what) => {
            format!("the response has no {what}, so it is unfinished or is not from `{provider}`")
        }
        Unusable::Stopped(signal) => {
            format!("the response ended with {signal}, so none of its calls may run")
        }
        Unusable::Invalid(message) => return Diagnostic::invalid_call(message),
    };
    Diagnostic::new(DiagnosticCode::IncompleteResponse, message)
}

/// The entries of `response` that are calls. It fails if the response is incomplete or has too many calls.
fn entries(provider: Provider, response: Json<'_>) -> Result<Vec<Json<'_>>, Diagnostic> {
    let entries =
        (shapes_of(provider).find_calls)(response).map_err(|unusable| explain(unusable, provider))?;
    if entries.len() > MAX_CALLS {
        let count = entries.len();
        let message =
            format!("the response has {count} calls, and the limit is {MAX_CALLS}, so none of them may run");
        return Err(Diagnostic::invalid_call(message));
    }
    if let Some(key) = duplicate_key_outside(response, &entries) {
        let message = format!("the response has the {}", Flaw::DuplicateKey.describe(key.text()));
        return Err(Diagnostic::invalid_call(message));
    }
    Ok(entries)
}

/// The calls in `response`, except those to the host's own tools. Unlike `turn`, this replaces no ids.
pub(super) fn jobs<'c>(offered: &Offered<'c>, response: Json<'_>) -> Result<Vec<Box<Job<'c>>>, Diagnostic> {
    let provider = offered.audience.provider;
    let reader = CallReader::new(offered);
    let calls =
        entries(provider, response)?.into_iter().map(|entry| (entry, (shapes_of(provider).read_call)(entry)));
    Ok(calls
        .filter(|(_, call)| !offered.is_hosts_own(call))
        .map(|(entry, call)| reader.read(entry, call))
        .collect())
}

pub(super) fn turn<'c, B>(
    offered: &Offered<'c>,
    response: Json<'_>,
    mut echo: Echo,
) -> Result<Turn<'c, B>, Diagnostic> {
    let provider = offered.audience.provider;
    let shapes = shapes_of(provider);
    let reader = CallReader::new(offered);
    let mut turn = Turn {
        provider,
        calls: Vec::new(),
        others: Vec::new(),
        messages: Vec::new(),
        places: Vec::new(),
        searches: Vec::new(),
        is_paused: is_paused(response),
    };
    let mut used_ids = HashSet::new();
    let mut entries = entries(provider, response)?;
    entries.retain(|entry| !echo.repeats.contains(&entry.index()));
    for (position, entry) in entries.into_iter().enumerate() {
        let call = (shapes.read_call)(entry);
        let mut call_id = call.id.and_then(CallId::read);
        let is_usable = call.id.is_some_and(|id| !id.text().trim().is_empty() && used_ids.insert(id.text()));
        if let Some(place) = call.id_place
            && shapes.needs_ids
            && !is_usable
        {
            let fresh = short_id();
            call_id = Some(fresh.as_str().into());
            echo.set_id(place, fresh);
        }
        let as_other = || OtherCall {
            name: call.built_in.unwrap_or(call.name.map_or("", Json::text)).to_owned(),
            namespace: call.namespace.map(str::to_owned),
            call_id: call_id.clone(),
            arguments: hosts_arguments(&call, &echo),
            issuer: call.issuer.map(|issuer| echo.copy(issuer)),
            provider,
            position,
        };
        #[cfg(feature = "search")]
        if offered.is_search(&call) {
            turn.searches.push(super::search_answer::answer_search(offered, &as_other()));
            continue;
        }
        if offered.is_hosts_own(&call) {
            turn.others.push(as_other());
        } else {
            let mut job = reader.read(entry, call);
            job.envelope.call_id.clone_from(&call_id);
            turn.places.push((call_id, job.envelope.tool_name.clone(), position));
            turn.calls.push(Call::new(job));
        }
    }
    turn.messages = (shapes.turn)(response, &echo);
    Ok(turn)
}

fn hosts_arguments(call: &RawCall<'_>, echo: &Echo) -> Value {
    match Arguments::from_member(call.arguments, usize::MAX) {
        Ok(arguments) => arguments.document.root().to_value(),
        Err(_) => call.arguments.map(|written| echo.copy(written)).unwrap_or_default(),
    }
}

/// Finds a repeated object key outside all `calls`. Such a key could hide a stop signal, as a second
/// `finish_reason` would.
fn duplicate_key_outside<'a>(response: Json<'a>, calls: &[Json<'a>]) -> Option<Json<'a>> {
    let mut duplicates =
        response.flaws().filter(|(flaw, _)| *flaw == Flaw::DuplicateKey).map(|(_, key)| key).peekable();
    duplicates.peek()?;
    let mut spans: Vec<_> = calls.iter().map(|call| call.index()..call.end()).collect();
    spans.sort_by_key(|span| span.start);
    duplicates.find(|key| {
        let span = spans.get(spans.partition_point(|span| span.end <= key.index()));
        !span.is_some_and(|span| span.contains(&key.index()))
    })
}
