//! The application: notebooks in memory.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use aicf_rmcp::Approvals;
use aicf_runtime::{Allowed, FactSource, Handler, HandlerError, MemoryStore, PendingCall, Proposed, Store};

use crate::tools::notes::note::{add, search};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Note {
    notebook: String,
    text: String,
}

pub struct Notes {
    notes: Mutex<BTreeSet<Note>>,
    archived_notebooks: Vec<String>,
    spent: MemoryStore,
}

impl Notes {
    pub fn sample() -> Self {
        let notes = [("ops", "Backups run at 02:00."), ("launch", "The launch went out on a Tuesday.")]
            .map(|(notebook, text)| Note { notebook: notebook.to_owned(), text: text.to_owned() });
        Self {
            notes: Mutex::new(notes.into()),
            archived_notebooks: vec!["launch".to_owned()],
            spent: MemoryStore::default(),
        }
    }

    fn notes(&self) -> MutexGuard<'_, BTreeSet<Note>> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Handler<search::Capability> for Notes {
    async fn handle(&self, call: Allowed<search::Capability>) -> Result<search::Output, HandlerError> {
        let wanted = call.input().text.to_lowercase();
        let notes = self.notes();
        let found = notes.iter().filter(|note| note.text.to_lowercase().contains(&wanted));
        let lines = found.map(|note| format!("{}: {}", note.notebook, note.text));
        Ok(search::Output { notes: lines.take(call.input().limit.try_into()?).collect() })
    }
}

impl FactSource<add::Capability> for Notes {
    async fn facts(&self, call: &Proposed<add::Capability>) -> Result<add::Facts, HandlerError> {
        let is_archived = self.archived_notebooks.contains(&call.input().notebook);
        Ok(add::Facts { notebook_is_archived: is_archived.into() })
    }
}

impl Handler<add::Capability> for Notes {
    async fn handle(&self, call: Allowed<add::Capability>) -> Result<add::Output, HandlerError> {
        // The set is keyed by the manifest's `key_fields`, so a repeated call adds nothing.
        let add::Input { notebook, text } = call.into_input();
        Ok(add::Output { is_new: self.notes().insert(Note { notebook, text }) })
    }
}

impl Approvals for Notes {
    async fn spend(&self, id: String) -> Result<(), HandlerError> {
        self.spent.spend(id).await
    }

    async fn enqueue(&self, _: &mut PendingCall) -> Result<(), HandlerError> {
        Err(HandlerError::new("one user's notes have no other reviewer"))
    }
}
