//! What a model said in one response.

use std::collections::{HashMap, VecDeque};
use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::reply;
use crate::dispatch::Call;
use crate::json::Document;
use crate::outcome::Outcome;
use crate::provider::{Answer, CallId, wire};
use crate::serde_object::serialize_object;
use crate::tables::Provider;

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
    pub(super) places: Vec<(Option<CallId>, String, usize)>,
    pub(super) searches: Vec<Searched>,
}

/// The answer to a call to a deferred toolset's search tool.
#[cfg_attr(not(feature = "search"), expect(dead_code, reason = "only that feature defers"))]
pub(super) struct Searched {
    pub result: OtherResult,
    /// The ids of the capabilities that it names.
    pub found: Vec<String>,
}

impl<'c, B> Turn<'c, B> {
    /// The messages or items to append to the conversation, with their text, thinking and signatures. A call
    /// whose id was blank or repeated has a fresh one, here and in the reply.
    pub fn messages(&self) -> &[Value] {
        &self.messages
    }

    /// The calls that have not been taken, in order. One bad call does not spoil its neighbours.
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

    /// Whether the model called no tool, so that the turn needs no reply.
    pub fn is_final(&self) -> bool {
        self.places.is_empty() && self.others.is_empty() && self.searches.is_empty()
    }

    /// The messages that answer this turn's calls, in the order of the calls.
    ///
    /// A call that was resumed or rejected meanwhile gets its result like any other. A resumed call of an
    /// earlier turn was answered then, so its outcome becomes a new message after the results.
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
        // Ids can be absent, or the same in every turn. A resumed call is of this turn only if a call is left for it.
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

/// Without what was said.
impl<B> fmt::Debug for Turn<'_, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Turn")
            .field("calls", &self.calls)
            .field("others", &self.others)
            .finish_non_exhaustive()
    }
}

/// A call to a tool of the host's own. Nothing of it has been checked. It serializes as its name and its id.
#[derive(Clone)]
pub struct OtherCall {
    pub(super) name: String,
    pub(super) namespace: Option<String>,
    pub(super) call_id: Option<CallId>,
    pub(super) arguments: Value,
    pub(super) issuer: Option<Value>,
    pub(super) provider: Provider,
    pub(super) position: usize,
}

impl OtherCall {
    /// The name of the tool that was called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its namespace on Responses, or its plugin on Semantic Kernel. With one, its name may also be that of a
    /// tool of the bundle, and it is still not a call to that tool.
    pub fn namespace(&self) -> Option<&str> {
        self.namespace.as_deref()
    }

    /// The id, as the turn's messages have it.
    pub fn id(&self) -> Option<&CallId> {
        self.call_id.as_ref()
    }

    /// The arguments: an object if they are one, and else whatever the model wrote.
    pub fn arguments(&self) -> &Value {
        &self.arguments
    }

    /// The result of a function that gave `output`.
    pub fn result(&self, output: &Value) -> OtherResult {
        self.answer(output, false)
    }

    /// The result of a function that failed. The model reads `message`.
    pub fn error(&self, message: &str) -> OtherResult {
        self.answer(&json!({ "error": { "code": "handler_failed", "message": message } }), true)
    }

    /// A result that the host has put into the provider's form itself, as a custom tool's must be.
    pub fn native_result(&self, result: Value) -> OtherResult {
        OtherResult { position: self.position, result }
    }

    fn answer(&self, payload: &Value, is_error: bool) -> OtherResult {
        let payload = Document::build(|out| out.value(payload));
        self.native_result((wire(self.provider).result)(Answer {
            id: self.id(),
            name: &self.name,
            namespace: self.namespace(),
            issuer: self.issuer.as_ref(),
            payload: payload.root(),
            media_parts: Vec::new(),
            output: (!is_error).then(|| payload.root()),
            is_error,
            is_unknown_tool: false,
        }))
    }
}

impl Serialize for OtherCall {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_object!(serializer, "OtherCall", {
            "name" => self.name,
            "callId" => self.call_id; unless self.call_id.is_none(),
        })
    }
}

/// Without the arguments.
impl fmt::Debug for OtherCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OtherCall")
            .field("name", &self.name)
            .field("id", &self.call_id)
            .finish_non_exhaustive()
    }
}

/// The answer to an [`OtherCall`], for [`Turn::reply_with`].
#[derive(Clone)]
pub struct OtherResult {
    position: usize,
    result: Value,
}

/// Without the output.
impl fmt::Debug for OtherResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OtherResult").field("position", &self.position).finish_non_exhaustive()
    }
}
