//! Checks the manifests in `aicf/` and generates their code.

fn main() -> Result<(), aicf_codegen::Error> {
    aicf_codegen::compile("aicf")
}
