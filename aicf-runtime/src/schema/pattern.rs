//! Matching `pattern`s, which the generator has already checked and translated from ECMA-262.

use std::sync::OnceLock;

use fancy_regex::{Regex, RegexBuilder};

use super::{Id, List, Schemas, Text};

/// The backtracking allowed for a text of up to each length. Short texts get few steps, so that
/// many of them cost time in step with their total size. Long ones get fewer again, since each step
/// may read all of the text.
const STEP_LIMITS: [(usize, usize); 5] =
    [(64, 4_000), (1 << 10, 50_000), (1 << 15, 70_000), (1 << 20, 1_000), (usize::MAX, 16)];

/// One pattern's engine for each of [`STEP_LIMITS`], compiled on first use.
pub(super) type Engines = [OnceLock<Option<Regex>>; STEP_LIMITS.len()];

#[derive(Clone, Debug)]
pub struct Pattern {
    /// As the author wrote it.
    pub source: Text,
    pub matcher: Matcher,
}

#[derive(Clone, Debug)]
pub enum Matcher {
    /// Needs no engine and no start-up. Most patterns are small enough for this.
    Automaton(Automaton),
    /// In `fancy-regex` syntax. Matching is linear unless it has lookaround or a backreference.
    Engine(Text),
}

/// A deterministic automaton over bytes. A state is the offset of its row in `transitions`.
#[derive(Clone, Debug)]
pub struct Automaton {
    /// The column of each byte. Column zero is the end of the text.
    pub columns: List<u8>,
    pub transitions: List<u16>,
    pub start: u16,
}

impl Automaton {
    /// The two states that end a search, which have no rows.
    pub const REJECT: u16 = u16::MAX - 1;
    pub const ACCEPT: u16 = u16::MAX;

    #[inline]
    fn is_match(&self, text: &str) -> bool {
        let (Some(columns), transitions) = (self.columns.first_chunk::<256>(), &*self.transitions) else {
            return false;
        };
        let mut state = usize::from(self.start);
        for byte in text.bytes() {
            match transitions.get(state + usize::from(columns[usize::from(byte)])) {
                Some(next) => state = usize::from(*next),
                None => break,
            }
        }
        transitions.get(state).map_or(state, |last| usize::from(*last)) == usize::from(Self::ACCEPT)
    }
}

impl Matcher {
    /// Compiles `pattern` as the runtime will, so that the generator can report a failure.
    pub fn compile(pattern: &str, step_limit: usize) -> Result<Regex, String> {
        RegexBuilder::new(pattern).backtrack_limit(step_limit).build().map_err(|error| error.to_string())
    }
}

impl Schemas {
    /// Whether `text` matches, or `None` if the step limit cut the search off.
    #[inline]
    pub(super) fn is_match(&self, pattern: Id, text: &str) -> Option<bool> {
        match &self.patterns[pattern as usize].matcher {
            Matcher::Automaton(automaton) => Some(automaton.is_match(text)),
            Matcher::Engine(source) => self.engine(pattern, source, text.len())?.is_match(text).ok(),
        }
    }

    #[inline(never)]
    fn engine(&self, pattern: Id, source: &str, length: usize) -> Option<&Regex> {
        let engines = self.engines.get_or_init(|| self.patterns.iter().map(|_| Engines::default()).collect());
        let (engine, (_, steps)) =
            engines[pattern as usize].iter().zip(STEP_LIMITS).find(|(_, (longest, _))| length <= *longest)?;
        engine.get_or_init(|| Matcher::compile(source, steps).ok()).as_ref()
    }
}
