//! What stands for the regex engine in a build without it.

#[derive(Debug, Default)]
pub(super) struct Engines(());

impl Engines {
    /// No bundle that gets here compiles. If one did, its value would be refused.
    pub fn is_match(&self, _: &str, _: &str) -> Option<bool> {
        None
    }
}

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
