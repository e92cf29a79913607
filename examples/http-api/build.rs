//! Generates the tools from the manifests in `aicf/`.

fn main() -> Result<(), aicf_codegen::Error> {
    aicf_codegen::compile("aicf")
}
