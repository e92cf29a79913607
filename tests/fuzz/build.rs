//! `aicf/` links to the awkward bundle without its options, so that every provider is enabled.

fn main() -> Result<(), aicf_codegen::Error> {
    aicf_codegen::compile("aicf")
}
