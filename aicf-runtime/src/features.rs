//! What generated code gets from this crate's optional features, and the errors for those that are off.

use aicf_core::tables::RegexEngine;

#[cfg(feature = "regex-engine")]
pub(crate) const REGEX_ENGINE: Option<RegexEngine> = Some(|pattern, step_limit| {
    let regex = fancy_regex::RegexBuilder::new(pattern).backtrack_limit(step_limit).build().ok()?;
    Some(Box::new(move |text| regex.is_match(text).ok()))
});

/// Without the feature, a bundle that needs the regex engine fails to compile. Should one get here anyway,
/// its patterns match no value, so validation fails closed.
#[cfg(not(feature = "regex-engine"))]
pub(crate) const REGEX_ENGINE: Option<RegexEngine> = None;

/// Generated code invokes this for a pattern that could not be compiled to tables at build time, such as one
/// with lookaround. Without the `regex-engine` feature, it expands to a compile error.
#[cfg(feature = "regex-engine")]
#[doc(hidden)]
#[macro_export]
macro_rules! __needs_engine {
    ($pattern:literal) => {};
}

#[cfg(not(feature = "regex-engine"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __needs_engine {
    ($pattern:literal) => {
        ::core::compile_error!(::core::concat!(
            "the pattern `",
            $pattern,
            "` needs the feature `regex-engine` of aicf-runtime: turn it on in Cargo.toml"
        ));
    };
}

/// Keeps an item of generated code only if this crate has streams.
#[cfg(feature = "streams")]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_streams {
    ($item:item) => {
        $item
    };
}

#[cfg(not(feature = "streams"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_streams {
    ($item:item) => {};
}

/// Generated code names this if one of its rules can need a named time zone.
#[cfg(feature = "time-zones")]
#[doc(hidden)]
#[macro_export]
macro_rules! __needs_time_zones {
    () => {};
}

#[cfg(not(feature = "time-zones"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __needs_time_zones {
    () => {
        ::core::compile_error!(
            "a rule can need a named time zone: turn on the feature `time-zones` of aicf-runtime in Cargo.toml"
        );
    };
}

/// Generated code names this if its bundle reads history.
#[cfg(feature = "history")]
#[doc(hidden)]
#[macro_export]
macro_rules! __needs_history {
    () => {};
}

#[cfg(not(feature = "history"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __needs_history {
    () => {
        ::core::compile_error!(
            "the bundle keeps history: turn on the feature `history` of aicf-runtime in Cargo.toml"
        );
    };
}

/// Generated code names this if its bundle hides or shortens outputs.
#[cfg(feature = "outputs")]
#[doc(hidden)]
#[macro_export]
macro_rules! __needs_outputs {
    () => {};
}

#[cfg(not(feature = "outputs"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __needs_outputs {
    () => {
        ::core::compile_error!(
            "the bundle has `x-permission` or `max_result_bytes`: turn on the feature `outputs` of aicf-runtime in Cargo.toml"
        );
    };
}
