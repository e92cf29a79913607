//! Noticing that a second response has begun in one stream, as after a reconnection.

use crate::wire::provider::Unusable;

#[derive(Default)]
pub(super) struct Responses {
    /// The response's id in the latest event that had one.
    id: String,
    /// Whether the last two events with an id had the same one.
    is_id_steady: bool,
    /// Whether the latest Chat Completions chunk had a `role`.
    had_role: bool,
    /// The number of calls in the first response. It is set when a second response begins after the first has
    /// ended normally.
    calls_of_first: Option<usize>,
}

impl Responses {
    /// Whether a Chat Completions chunk may begin a response: it has a `role`, and the chunk before had none.
    /// Some servers repeat the role in every chunk, so a role alone is not enough.
    pub fn is_role_new(&mut self, has_role: bool) -> bool {
        let had_role = std::mem::replace(&mut self.had_role, has_role);
        has_role && !had_role
    }

    /// Whether the event with this `id` begins another response. Some servers give each event a different id,
    /// so a new id counts only if the two events before shared one, and only if `may_begin` is true.
    pub fn is_another(&mut self, id: &str, may_begin: bool) -> bool {
        if id.is_empty() {
            return false;
        }
        let is_same = id == self.id;
        let was_steady = std::mem::replace(&mut self.is_id_steady, is_same);
        if !is_same {
            id.clone_into(&mut self.id);
        }
        may_begin && was_steady && !is_same
    }

    pub fn has_first_ended(&self) -> bool {
        self.calls_of_first.is_some()
    }

    pub fn end_first(&mut self, calls: usize) {
        self.calls_of_first = Some(calls);
    }

    /// Fails if a second response has added a call, which may be a repeat of a call of the first response. A
    /// second response that only reports token usage is accepted.
    pub fn check_calls(&self, calls: usize) -> Result<(), Unusable> {
        match self.calls_of_first {
            Some(first) if calls > first => Err(Unusable::another_message()),
            _ => Ok(()),
        }
    }
}
