//! The regex engine that the validator uses at build time, for example to check a `default`.

use aicf_core::tables::RegexSearch;
use fancy_regex::{Regex, RegexBuilder};

/// Compiles `pattern` as the runtime will, so that a failure is reported at build time.
pub fn compile_regex(pattern: &str, step_limit: usize) -> Result<Regex, String> {
    RegexBuilder::new(pattern).backtrack_limit(step_limit).build().map_err(|error| error.to_string())
}

pub fn regex_engine(pattern: &str, step_limit: usize) -> Option<RegexSearch> {
    let regex = compile_regex(pattern, step_limit).ok()?;
    Some(Box::new(move |text| regex.is_match(text).ok()))
}
