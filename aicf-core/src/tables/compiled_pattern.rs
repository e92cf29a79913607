//! Running a regex engine within a step limit, for the patterns that did not become an automaton.
//!
//! This crate does not depend on a regex engine, so a host whose patterns all became automata does not
//! compile one. The caller passes the engine in as a `RegexEngine`.

use std::fmt;
use std::sync::OnceLock;

/// Compiles a pattern, given its source and the most backtracking steps that one search may take.
pub type RegexEngine = fn(&str, usize) -> Option<RegexSearch>;

/// Says whether a text matches, or gives `None` if the step limit cut the search off.
pub type RegexSearch =
    Box<dyn Fn(&str) -> Option<bool> + Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>;

/// Pairs of a text length and the backtracking steps allowed for texts up to that length. Short texts get few
/// steps, so that the time for many short texts is proportional to their total size. Very long texts get few
/// too, since each step may read the whole text.
const STEP_LIMITS: [(usize, usize); 5] =
    [(64, 4_000), (1 << 10, 50_000), (1 << 15, 70_000), (1 << 20, 1_000), (usize::MAX, 16)];

/// One pattern, compiled on first use for each of [`STEP_LIMITS`].
#[derive(Default)]
pub(super) struct CompiledPattern([OnceLock<Option<RegexSearch>>; STEP_LIMITS.len()]);

impl CompiledPattern {
    #[inline(never)]
    pub fn is_match(&self, engine: RegexEngine, source: &str, text: &str) -> Option<bool> {
        let (search, (_, steps)) =
            self.0.iter().zip(STEP_LIMITS).find(|(_, (longest, _))| text.len() <= *longest)?;
        search.get_or_init(|| engine(source, steps)).as_ref()?(text)
    }
}

impl fmt::Debug for CompiledPattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CompiledPattern").finish_non_exhaustive()
    }
}
