//! Compiling a pattern at build time into the transition table of a DFA, if that table is small. The runtime
//! can then match the pattern without a regex engine.

use aicf_core::tables::{Automaton, Matcher};
use indexmap::IndexSet;
use regex_automata::dfa::{Automaton as _, StartKind, dense};
use regex_automata::nfa::thompson;
use regex_automata::util::start;

use crate::schema::EcmaPattern;

/// A larger table costs more to build and to compile than a regex engine costs to start at run time.
const MAX_TRANSITIONS: usize = 4096;

pub(super) fn matcher(pattern: &EcmaPattern) -> Matcher {
    let is_regular = !pattern.has_lookaround && !pattern.has_backtracking;
    let automaton =
        (is_regular && !pattern.has_unicode_escape).then(|| automaton(&pattern.translated)).flatten();
    match (automaton, pattern.abridged.clone()) {
        (Some(automaton), _) => Matcher::Automaton(automaton),
        (None, Some((alphabet, abridged))) => Matcher::Abridged(alphabet, abridged.into()),
        (None, None) => Matcher::Engine(pattern.translated.clone().into()),
    }
}

fn automaton(pattern: &str) -> Option<Automaton> {
    let config = dense::Config::new()
        .start_kind(StartKind::Unanchored)
        .accelerate(false)
        .dfa_size_limit(Some(16 * MAX_TRANSITIONS));
    let nfa_config = thompson::Config::new().nfa_size_limit(Some(64 * MAX_TRANSITIONS));
    let dfa = dense::Builder::new().configure(config).thompson(nfa_config).build(pattern).ok()?;
    let classes = dfa.byte_classes();
    let bytes: Vec<u8> = classes.representatives(..).filter_map(|unit| unit.as_u8()).collect();
    let width = bytes.len() + 1;

    let mut states = IndexSet::new();
    let offset_of = |state, states: &mut IndexSet<_>| match state {
        _ if dfa.is_match_state(state) => Some(Automaton::ACCEPT),
        _ if dfa.is_dead_state(state) => Some(Automaton::REJECT),
        _ => u16::try_from(states.insert_full(state).0 * width)
            .ok()
            .filter(|offset| usize::from(*offset) < MAX_TRANSITIONS),
    };
    let start = offset_of(dfa.start_state(&start::Config::new()).ok()?, &mut states)?;
    let mut transitions = Vec::new();
    while let Some(state) = states.get_index(transitions.len() / width).copied() {
        transitions.push(if dfa.is_match_state(dfa.next_eoi_state(state)) {
            Automaton::ACCEPT
        } else {
            Automaton::REJECT
        });
        for byte in &bytes {
            transitions.push(offset_of(dfa.next_state(state, *byte), &mut states)?);
        }
    }
    let columns = (0..=u8::MAX).map(|byte| classes.get(byte).checked_add(1)).collect::<Option<_>>()?;
    Some(Automaton { columns, transitions: transitions.into(), start })
}
