//! What is stored about a list beside its entries.

use aicf_core::tables::Scope;

use super::index::Index;
use super::total::Total;
use crate::serde_object::stored_fields;
use crate::storage::{Content, Position};

/// Whoever adds or removes an entry updates every total and index that is here, whichever version of a bundle made
/// it. So each always agrees with the entries.
#[derive(Clone, Default)]
pub struct Summary {
    /// The `seq` of the next entry.
    pub next: i64,
    /// The `seq` of the list's row among those that are due for a sweep.
    pub ticket: i64,
    /// No entry is older. It is `None` if there are no entries.
    pub oldest: Option<i64>,
    /// For how many nanoseconds an entry is kept. With `None`, it is kept for good.
    pub keep: Option<i64>,
    /// About when a bundle last needed entries to be kept that long.
    pub claimed: i64,
    pub scope: Option<Scope>,
    pub totals: Vec<Total>,
    pub indexes: Vec<Filing>,
}

stored_fields!(Summary { next, ticket, oldest, keep, claimed, scope, totals => or Vec::new(), indexes => or Vec::new() });

impl Summary {
    /// When the oldest entry expires.
    pub fn due(&self) -> Option<Position> {
        Some(Position { at: self.oldest?.saturating_add(self.keep?), seq: self.ticket })
    }
}

impl Content for Summary {
    fn to_json(&self) -> String {
        // Strings, integers and lists always serialize.
        serde_json::to_string(self).unwrap_or_default()
    }
}

/// An index that has all the entries from one position on.
#[derive(Clone)]
pub struct Filing {
    pub index: Index,
    pub from: Position,
    /// How many of those entries are doubtful.
    pub doubtful: i64,
}

stored_fields!(Filing { index, from, doubtful });
