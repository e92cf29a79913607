//! The regex engine, for the patterns that are no automaton.

use std::sync::OnceLock;

use fancy_regex::{Regex, RegexBuilder};

/// The backtracking allowed for a text of up to each length. Short texts get few steps, so that
/// many of them cost time in step with their total size. Long ones get fewer again, since each step
/// may read all of the text.
const STEP_LIMITS: [(usize, usize); 5] =
    [(64, 4_000), (1 << 10, 50_000), (1 << 15, 70_000), (1 << 20, 1_000), (usize::MAX, 16)];

/// One pattern's engine for each of [`STEP_LIMITS`], compiled on first use.
#[derive(Debug, Default)]
pub(super) struct Engines([OnceLock<Option<Regex>>; STEP_LIMITS.len()]);

impl Engines {
    #[inline(never)]
    pub fn is_match(&self, source: &str, text: &str) -> Option<bool> {
        let (engine, (_, steps)) =
            self.0.iter().zip(STEP_LIMITS).find(|(_, (longest, _))| text.len() <= *longest)?;
        engine.get_or_init(|| compile_pattern(source, steps).ok()).as_ref()?.is_match(text).ok()
    }
}

/// Compiles `pattern` as the runtime will, so that the generator can report a failure.
pub fn compile_pattern(pattern: &str, step_limit: usize) -> Result<Regex, String> {
    RegexBuilder::new(pattern).backtrack_limit(step_limit).build().map_err(|error| error.to_string())
}

/// Generated code names this if its bundle has such a pattern.
#[doc(hidden)]
#[macro_export]
macro_rules! __needs_engine {
    ($pattern:literal) => {};
}
