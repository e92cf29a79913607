//! What a model said in one response.

use std::collections::{HashMap, VecDeque};

use aicf_core::tables::{Provider, Text};
use serde_json::Value;

use super::reply;
use crate::call_id::CallId;
use crate::debug_fields::debug_fields;
use crate::dispatch::Call;
use crate::outcome::Outcome;
use crate::{OtherCall, OtherResult};

/// The model's turn, from a response that is whole: the messages to append, the calls to dispatch, and the
/// calls to the host's own tools.
///
/// ```
/// use aicf_runtime::serde_json::{Value, json};
/// use aicf_runtime::{Route, Turn};
///
/// async fn answer<B: Route<App>, App: Sync>(mut turn: Turn<'static, B>, app: &App) -> Vec<Value> {
///     let mut outcomes = Vec::new();
///     for call in turn.take_calls() {
///         outcomes.push(call.dispatch(app).await);
///     }
///     let own = turn.others().iter().map(|call| call.result(&json!({ "weather": "rain" })));
///     [turn.messages(), &turn.reply_with(&outcomes, own)].concat()
/// }
/// ```
#[must_use = "its messages must be appended, and its calls answered"]
pub struct Turn<'c, B = ()> {
    pub(super) provider: Provider,
    pub(super) calls: Vec<Call<'c, B>>,
    pub(super) others: Vec<OtherCall>,
    pub(super) messages: Vec<Value>,
    /// The id and the tool of each of aicf's calls, with its position among all the calls.
    pub(super) places: Vec<(Option<CallId>, Text, usize)>,
    pub(super) searches: Vec<Searched>,
    pub(super) is_paused: bool,
}

/// The answer to a call to a deferred toolset's search tool.
#[cfg_attr(not(feature = "search"), expect(dead_code, reason = "only that feature defers"))]
pub(super) struct Searched {
    pub result: OtherResult,
    /// The capability id and the name of each tool that the search found.
    pub found: Vec<(String, String)>,
}

impl<'c, B> Turn<'c, B> {
    /// The messages or items to append to the conversation, with their text, thinking and signatures. A call
    /// whose id was blank or repeated has a fresh one, here and in the reply.
    pub fn messages(&self) -> &[Value] {
        &self.messages
    }

    /// The calls that have not been taken, in order. An invalid call is refused alone, and the others can
    /// still run.
    pub fn calls(&self) -> &[Call<'c, B>] {
        &self.calls
    }

    /// Takes the calls, to dispatch them.
    pub fn take_calls(&mut self) -> Vec<Call<'c, B>> {
        std::mem::take(&mut self.calls)
    }

    /// The calls to the host's own tools, which aicf neither runs nor answers.
    pub fn others(&self) -> &[OtherCall] {
        &self.others
    }

    /// Whether the model has finished: it called no tool, and the provider has not merely paused the turn, as Anthropic
    /// does with `pause_turn`. If not, append the messages and the reply, and send another request.
    pub fn is_final(&self) -> bool {
        self.places.is_empty() && self.others.is_empty() && self.searches.is_empty() && !self.is_paused
    }

    /// The messages that answer this turn's calls, in the order of the calls.
    ///
    /// If a call of this turn waited for approval and has since been resumed or rejected, its outcome is an
    /// ordinary result. A resumed call of an earlier turn already got "pending" as its result, so its outcome
    /// becomes a new message after the results.
    pub fn reply<'o>(&self, outcomes: impl IntoIterator<Item = &'o Outcome>) -> Vec<Value> {
        self.reply_with(outcomes, [])
    }

    /// Like [`Self::reply`], with the results of the host's own tools in their places. Most providers want
    /// all the calls of a turn answered in one message.
    pub fn reply_with<'o>(
        &self,
        outcomes: impl IntoIterator<Item = &'o Outcome>,
        own_results: impl IntoIterator<Item = OtherResult>,
    ) -> Vec<Value> {
        let mut open: HashMap<_, VecDeque<usize>> = HashMap::new();
        for (id, name, position) in &self.places {
            open.entry((id.clone(), name.clone())).or_default().push_back(*position);
        }
        // Ids can be absent, or repeat from turn to turn, so an id does not show which turn a resumed outcome
        // belongs to. `spare` counts this turn's calls, by id and tool, that no fresh outcome answers. A
        // resumed outcome belongs to this turn only if such a call remains.
        let outcomes: Vec<_> = outcomes.into_iter().collect();
        let key = |outcome: &Outcome| (outcome.call_id().cloned(), outcome.envelope().tool_name.clone());
        let mut spare: HashMap<_, _> =
            open.iter().map(|(key, positions)| (key.clone(), positions.len())).collect();
        for fresh in outcomes.iter().filter(|outcome| !outcome.envelope().is_resumed) {
            spare.entry(key(fresh)).and_modify(|count| *count = count.saturating_sub(1));
        }

        let searches = self.searches.iter().map(|search| search.result.clone());
        let mut results: Vec<_> =
            own_results.into_iter().chain(searches).map(|own| (own.position, own.result)).collect();
        let mut earlier = Vec::new();
        for outcome in outcomes {
            let key = key(outcome);
            if outcome.envelope().is_resumed {
                let Some(count @ 1..) = spare.get_mut(&key) else {
                    earlier.push(outcome);
                    continue;
                };
                *count -= 1;
            }
            let position = open.get_mut(&key).and_then(VecDeque::pop_front).unwrap_or(usize::MAX);
            results.push((position, reply::result(self.provider, outcome)));
        }
        results.sort_by_key(|(position, _)| *position);
        reply::messages(self.provider, results.into_iter().map(|(_, result)| result).collect(), &earlier)
    }
}

// `Debug` leaves out what was said.
debug_fields!([B] Turn<'_, B>, |turn| { calls: turn.calls, others: turn.others });
