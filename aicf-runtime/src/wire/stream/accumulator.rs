//! What a stream has said so far.

use std::collections::{BTreeMap, HashMap};

use aicf_core::json::{Json, Number, build_json};

use super::part::Part;
use super::responses::Responses;
use crate::wire::provider::Unusable;
use crate::wire::provider::members::field;
use crate::wire::provider::stop::require_stop;

#[derive(Default)]
pub(super) struct Accumulator {
    /// The alternative answers, by their index. Most providers have one.
    pub choices: BTreeMap<Index, Choice>,
    /// The visible text of the first choice.
    pub text: String,
    pub tool_names: Vec<String>,
    pub responses: Responses,
}

/// The number that a provider's events give to a choice or a block. It is only a lookup key, and is never
/// used to index a `Vec`.
pub(super) type Index = Option<Number>;

/// The piece of a call's argument text under `key`. A value that is not a string is an error, because
/// skipping it would lose arguments.
pub(super) fn argument_text<'a>(holder: Json<'a>, key: &str) -> Result<Option<Json<'a>>, Unusable> {
    match field(holder, &[key]) {
        Some(piece) if piece.as_str().is_none() => {
            Err(Unusable::Invalid("a piece of a call's arguments is not text".to_owned()))
        }
        piece => Ok(piece),
    }
}

fn second_start() -> Unusable {
    Unusable::Stopped("a second start of the same call".to_owned())
}

pub(super) fn index_of(object: Json<'_>, key: &str) -> Index {
    field(object, &[key]).and_then(Json::as_number)
}

/// One of a response's alternative answers, such as an entry of Chat's `choices`.
#[derive(Default)]
pub(super) struct Choice {
    /// The members of the message that are not in `blocks`, such as Chat's `role` and `content`.
    pub message: Part,
    /// Its blocks, items, parts or calls, in the order that they began.
    pub blocks: Vec<Block>,
    by_index: BTreeMap<Index, usize>,
    pub by_id: HashMap<String, usize>,
    /// The positions of each two blocks that began with one id under one index. They must end up equal, or else the
    /// second may be a revision of the first, and both would run.
    restarts: Vec<[usize; 2]>,
    /// The stop signal, such as `finish_reason`. A reader clears it if a call begins or grows afterwards, so
    /// that the stream needs another one.
    pub stop: Option<Part>,
    /// Tool names that arrived right after a call with no arguments, with no new index or id. Each may begin
    /// another call, or be the rest of that call's name, as `_all` after `delete`. `Fold::finish` fails
    /// unless each is the name of a tool.
    pub doubtful_names: Vec<String>,
    /// Why this choice is incomplete, such as a `length` stop signal. A later normal stop signal does not
    /// clear it.
    pub failure: Option<Unusable>,
}

pub(super) struct Block {
    pub index: Index,
    pub value: Part,
    pub state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Open,
    Closed,
    /// The provider has marked the block as incomplete, so it is left out of the response.
    Withdrawn,
}

impl Accumulator {
    pub fn choice(&mut self, index: Index) -> &mut Choice {
        self.choices.entry(index.or(Some(Number::Signed(0)))).or_default()
    }

    /// The single choice, for providers that have no alternative answers.
    pub fn only(&mut self) -> &mut Choice {
        self.choice(None)
    }

    /// Records an event's response id, and fails if a second response begins after the first made a call but
    /// before it stopped. `may_begin` says whether this kind of event can begin a response.
    pub fn identify(&mut self, response_id: &str, may_begin: bool) -> Result<(), Unusable> {
        let is_another = self.responses.is_another(response_id, may_begin);
        if is_another && !self.tool_names.is_empty() && !self.responses.has_first_ended() {
            if self.choices.values().any(|choice| choice.stop.is_none()) {
                return Err(Unusable::another_message());
            }
            self.responses.end_first(self.tool_names.len());
        }
        Ok(())
    }

    pub fn say(&mut self, choice: Index, piece: &str) {
        if choice.is_none_or(|index| index == Number::Signed(0)) {
            self.text.push_str(piece);
        }
    }
}

impl Choice {
    /// Begins a block and returns its position. Later events with this `index` refer to the new block.
    pub fn open(&mut self, index: Index, value: Part) -> usize {
        // A piece with no index goes on with the latest block, and not with an earlier one that had none.
        self.by_index.remove(&None);
        self.by_index.insert(index, self.blocks.len());
        self.blocks.push(Block { index, value, state: State::Open });
        self.blocks.len() - 1
    }

    /// Like [`Self::open`], for the call `id`. It fails if that call is still open under the same index, since nothing
    /// would say which of the two a later piece belongs to.
    pub fn open_call(&mut self, index: Index, id: &str, value: Part) -> Result<usize, Unusable> {
        let earlier = self.by_id.get(id).copied().filter(|_| !id.is_empty() && index.is_some());
        if let Some(earlier) = earlier.filter(|earlier| Some(*earlier) == self.position(index)) {
            if self.blocks[earlier].state != State::Closed {
                return Err(second_start());
            }
            self.restarts.push([earlier, self.blocks.len()]);
        }
        self.by_id.insert(id.to_owned(), self.blocks.len());
        Ok(self.open(index, value))
    }

    pub fn position(&self, index: Index) -> Option<usize> {
        self.by_index.get(&index).copied()
    }

    /// The position of the block that a piece with this `index` and `id` belongs to. Both are needed, because
    /// some servers give several calls one index, and some give them one id.
    pub fn addressed(&mut self, index: Index, id: &str) -> Option<usize> {
        let by_id = self.by_id.get(id).copied().filter(|_| !id.is_empty());
        if let Some(position) = by_id
            && (index.is_none() || self.blocks[position].index == index)
        {
            // Pieces with no id go on with the call that was named last.
            self.by_index.insert(index, position);
        }
        self.position(index)
    }

    pub fn block(&mut self, index: Index) -> Option<&mut Block> {
        self.blocks.get_mut(*self.by_index.get(&index)?)
    }

    /// Records a stop signal. One that is not among the normal `endings` fails the choice, even if a normal
    /// one follows.
    pub fn stop_with(&mut self, signal: Option<Json<'_>>, endings: &[&str]) {
        let Some(signal) = signal.filter(|signal| signal.as_str() != Some("")) else { return };
        self.stop = Some(signal.into());
        self.fail_on(require_stop(Some(signal), "", endings));
    }

    pub fn fail_on(&mut self, verdict: Result<(), Unusable>) {
        self.failure = self.failure.take().or(verdict.err());
    }

    pub fn take_stop(&mut self) -> Result<Part, Unusable> {
        if let Some(failure) = self.failure.take() {
            return Err(failure);
        }
        self.stop.take().ok_or(Unusable::Lacks("stop signal"))
    }

    /// Takes the blocks that were not withdrawn. It fails if a block for which `is_call` is true is still
    /// open.
    pub fn take_blocks(&mut self, is_call: fn(&Part) -> bool) -> Result<Part, Unusable> {
        if self.blocks.iter().any(|block| block.state == State::Open && is_call(&block.value)) {
            return Err(Unusable::Lacks("end to one of its calls"));
        }
        let whole = |position: usize| build_json(|out| self.blocks[position].value.write(out));
        if self.restarts.iter().any(|[first, second]| whole(*first).root() != whole(*second).root()) {
            return Err(second_start());
        }
        let standing = self.blocks.drain(..).filter(|block| block.state != State::Withdrawn);
        Ok(Part::List(standing.map(|block| block.value).collect()))
    }
}
