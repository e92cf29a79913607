//! Matching `pattern`s, which the generator has already checked and translated from ECMA-262.

use super::{List, Text};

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
    /// Like `Engine`, but the text is first translated into the symbols of the `Alphabet`, and the regex is
    /// written in those symbols. A huge class such as `\p{L}` is then one symbol or a few, so `\p{L}{1,5000}`
    /// stays small enough to compile.
    Abridged(Alphabet, Text),
}

/// Gives one ASCII symbol to each group of characters that a pattern does not tell apart.
#[derive(Clone, Debug)]
pub struct Alphabet {
    /// The first code point of each range, in order, starting at zero.
    pub starts: List<u32>,
    /// The symbol of each range.
    pub symbols: List<u8>,
}

impl Alphabet {
    fn translate(&self, text: &str) -> String {
        let symbol = |character: char| {
            let range = self.starts.partition_point(|start| *start <= u32::from(character)) - 1;
            char::from(self.symbols[range])
        };
        text.chars().map(symbol).collect()
    }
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
    fn is_match(&self, text: &[u8]) -> bool {
        let (Some(columns), transitions) = (self.columns.first_chunk::<256>(), &*self.transitions) else {
            return false;
        };
        let mut state = usize::from(self.start);
        for &byte in text {
            match transitions.get(state + usize::from(columns[usize::from(byte)])) {
                Some(next) => state = usize::from(*next),
                None => break,
            }
        }
        transitions.get(state).map_or(state, |last| usize::from(*last)) == usize::from(Self::ACCEPT)
    }
}

impl Matcher {
    /// Whether this is an automaton, and `text` matches it.
    #[inline]
    pub(super) fn matches_by_table(&self, text: &[u8]) -> bool {
        matches!(self, Self::Automaton(automaton) if automaton.is_match(text))
    }

    /// Whether `text` matches, or `None` if the step limit cut the search off. Unless this is an automaton,
    /// `by_engine` does the search, given the regex and the text.
    #[inline]
    pub(super) fn is_match(
        &self,
        text: &str,
        by_engine: impl FnOnce(&str, &str) -> Option<bool>,
    ) -> Option<bool> {
        match self {
            Self::Automaton(automaton) => Some(automaton.is_match(text.as_bytes())),
            Self::Engine(source) => by_engine(source, text),
            Self::Abridged(alphabet, source) => by_engine(source, &alphabet.translate(text)),
        }
    }
}
