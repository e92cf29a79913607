//! Which entries of history a call accounts for.

use std::sync::Arc;

use aicf_runtime::__private::storage::{Lists, Release, Taken};
use aicf_runtime::HandlerError;
use serde::{Deserialize, Serialize};

/// A call's `before` entries, and those of the failed attempt that it retries. History has one of the two sets at
/// any time. The other set is kept here, since a late result can reverse which of them counts.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Entries {
    own: Vec<InList>,
    earlier: Vec<InList>,
    has_own_in_history: bool,
    set_aside: Vec<Taken>,
}

/// The entries that one attempt added to one list.
#[derive(Clone, Serialize, Deserialize)]
struct InList {
    owner: String,
    name: String,
    at: Option<i64>,
    attempt: u64,
}

impl Entries {
    /// For a call that has no entries yet. `retried` are those of the attempt that it retries.
    pub fn after(retried: Option<&Self>) -> Self {
        Self { earlier: retried.map(|retried| retried.own.clone()).unwrap_or_default(), ..Self::default() }
    }

    pub fn set_own(&mut self, releases: &[Release]) {
        let in_list = |Release { owner, name, at, attempt }: &Release| InList {
            owner: owner.to_string(),
            name: name.to_string(),
            at: *at,
            attempt: *attempt,
        };
        self.own = releases.iter().map(in_list).collect();
    }

    /// The locks that `count_own` needs.
    pub fn locks(&self) -> impl Iterator<Item = Arc<str>> {
        self.own.iter().chain(&self.earlier).map(|list| list.owner.as_str().into())
    }

    /// Makes history hold the call's own entries, or else those of the earlier attempt.
    pub async fn count_own(&mut self, lists: &mut Lists<'_>, counts: bool) -> Result<(), HandlerError> {
        if self.has_own_in_history == counts {
            return Ok(());
        }
        let mut taken = Vec::new();
        for InList { owner, name, at, attempt } in if counts { &self.earlier } else { &self.own } {
            let release = Release {
                owner: owner.as_str().into(),
                name: name.as_str().into(),
                at: *at,
                attempt: *attempt,
            };
            taken.extend(lists.take(&release).await?);
        }
        lists.put_back(&self.set_aside).await?;
        (self.set_aside, self.has_own_in_history) = (taken, counts);
        Ok(())
    }
}
