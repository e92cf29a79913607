//! What a call's rules have asked about history, and what the store has answered so far.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use aicf_core::format::Decimal;
use aicf_core::tables::{Function, Reading};

use super::index::Index;
use super::total::Summand;
use crate::entry::Entry;
use crate::expression::{Key, MAX_ENTRIES, Past, Undecided, Window};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Question {
    Newest(usize),
    Total(Summand, Option<String>),
    WithLabel(Index, String),
}

pub(super) enum Answer {
    Entries(Vec<Entry>),
    Total(Result<Option<Decimal>, Undecided>),
}

/// The rules run against this until they ask nothing new. A key can depend on another answer, so that can take
/// several rounds.
pub(super) struct Answers<'a> {
    /// The owner of each of the capability's lists. If the context lacks its id, the list is undecided.
    owners: &'a [Option<Arc<str>>],
    known: HashMap<(Window, Question), Answer>,
    open: Mutex<HashSet<(Window, Question)>>,
    has_overflowed: AtomicBool,
}

impl<'a> Answers<'a> {
    pub fn new(owners: &'a [Option<Arc<str>>]) -> Self {
        Self { owners, known: HashMap::new(), open: Mutex::default(), has_overflowed: false.into() }
    }

    fn open(&self) -> MutexGuard<'_, HashSet<(Window, Question)>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts the next round, and gives what the last one lacked.
    pub fn take_open(&mut self) -> HashSet<(Window, Question)> {
        self.has_overflowed = false.into();
        std::mem::take(&mut self.open())
    }

    pub fn add(&mut self, asked: (Window, Question), answer: Answer) {
        self.known.insert(asked, answer);
    }

    fn ask(&self, window: Window, question: Question) -> Result<&Answer, Undecided> {
        let asked = (window, question);
        let answer = self.known.get(&asked);
        if answer.is_none() && self.owners[window.list as usize].is_some() {
            self.open().insert(asked);
        }
        answer.ok_or(Undecided::ERROR)
    }

    fn ask_entries(&self, window: Window, question: Question) -> Result<&[Entry], Undecided> {
        let Answer::Entries(entries) = self.ask(window, question)? else { return Err(Undecided::ERROR) };
        Ok(entries)
    }
}

impl Past for Answers<'_> {
    fn entries(&self, window: Window, newest: usize) -> Result<&[Entry], Undecided> {
        let entries = self.ask_entries(window, Question::Newest(newest.min(MAX_ENTRIES + 1)))?;
        if entries.len() > MAX_ENTRIES {
            self.has_overflowed.store(true, Relaxed);
            return Err(Undecided::ERROR);
        }
        Ok(entries)
    }

    fn with_key(
        &self,
        window: Window,
        member: Option<&str>,
        reading: Option<Reading>,
        key: Key<'_>,
    ) -> Result<(&[Entry], bool), Undecided> {
        let (index, label, is_complete) = Index::for_key(member, reading, key);
        Ok((self.ask_entries(window, Question::WithLabel(index, label))?, is_complete))
    }

    fn total(
        &self,
        window: Window,
        function: Function,
        member: Option<&str>,
    ) -> Result<Option<Decimal>, Undecided> {
        let question = Question::Total(Summand::of(function), member.map(str::to_owned));
        let Answer::Total(total) = self.ask(window, question)? else { return Err(Undecided::ERROR) };
        *total
    }

    fn has_open_questions(&self) -> bool {
        !self.open().is_empty()
    }

    fn has_overflowed(&self) -> bool {
        self.has_overflowed.load(Relaxed)
    }

    fn size(&self) -> usize {
        let size =
            |answer: &Answer| if let Answer::Entries(entries) = answer { size_of_all(entries) } else { 0 };
        self.known.values().map(size).sum()
    }
}

/// About how many bytes `entries` have as JSON.
pub(super) fn size_of_all(entries: &[Entry]) -> usize {
    entries.iter().map(Entry::value).map(|value| value.size() + value.end() - value.index()).sum()
}
