//! Noticing that a second response has begun in one stream, as after a reconnection.

use crate::wire::provider::Unusable;

#[derive(Default)]
pub(super) struct Responses {
    /// The response's id in the latest event that had one.
    id: String,
    /// Whether the event before had that id too.
    is_id_steady: bool,
    /// Whether the latest chunk of Chat named its speaker.
    had_role: bool,
    /// How many calls there were when a second response began after a whole one.
    calls_of_first: Option<usize>,
}

impl Responses {
    /// Whether a chunk of Chat may begin a response. Some servers repeat the role in every chunk, where it
    /// marks no beginning.
    pub fn is_role_new(&mut self, has_role: bool) -> bool {
        let had_role = std::mem::replace(&mut self.had_role, has_role);
        has_role && !had_role
    }

    /// Whether the event with this `id` begins another response. Some servers give each event an id of its
    /// own, so a new id counts only after a steady one, and in an event that `may_begin` a response.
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

    /// Fails if a second response has added a call, which may be the first one's again. One that only reports
    /// usage does no harm.
    pub fn check_calls(&self, calls: usize) -> Result<(), Unusable> {
        match self.calls_of_first {
            Some(first) if calls > first => Err(Unusable::another_message()),
            _ => Ok(()),
        }
    }
}
