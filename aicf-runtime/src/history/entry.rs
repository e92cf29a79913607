//! One entry, and the name of the list that it is in.

use std::fmt::{self, Write};
use std::time::SystemTime;

use crate::error::HandlerError;
use crate::json::{Document, Json};
use crate::tables::Scope;

/// One value that a call recorded.
#[derive(Clone)]
pub struct Entry {
    at: SystemTime,
    value: Document<'static>,
}

impl Entry {
    /// An entry as a store kept it.
    ///
    /// # Errors
    ///
    /// If `json` is not JSON.
    pub fn parse(at: SystemTime, json: &str) -> Result<Self, HandlerError> {
        let value = Document::parse(json).map_err(|error| format!("a stored entry is not JSON: {error}"))?;
        Ok(Self::new(at, value.into_owned()))
    }

    pub(crate) fn new(at: SystemTime, value: Document<'static>) -> Self {
        Self { at, value }
    }

    /// The time of the decision that let its call run.
    pub fn at(&self) -> SystemTime {
        self.at
    }

    /// Its value as JSON text, to store. Keep it as text, so that no number in it is rounded.
    pub fn json(&self) -> String {
        self.value().to_text()
    }

    #[inline]
    pub(crate) fn value(&self) -> Json<'_> {
        self.value.root()
    }
}

/// Without its value.
impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entry").field("at", &self.at).finish_non_exhaustive()
    }
}

/// Which list of entries is meant. Lists that differ in any field are apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ListId<'a> {
    /// The bundle's [`History::NAMESPACE`](crate::History::NAMESPACE).
    pub namespace: &'a str,
    /// The tenant, or the empty string for a caller who has none.
    pub tenant: &'a str,
    /// What `owner` is the id of.
    pub scope: Scope,
    /// The id of the conversation, the user or the tenant.
    pub owner: &'a str,
    /// The record's name.
    pub name: &'a str,
}

impl ListId<'_> {
    /// One text for all the lists of this conversation, user or tenant, and for no others. Stores keep
    /// it, so its form never changes.
    pub fn owner_key(&self) -> String {
        let mut key = String::new();
        for part in [self.namespace, self.tenant, self.scope.as_str(), self.owner] {
            let _ = write!(key, "{}:{part}", part.len());
        }
        key
    }
}
