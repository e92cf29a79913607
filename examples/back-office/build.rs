//! Checks the bundle, and generates its code.

fn main() -> Result<(), aicf_codegen::Error> {
    aicf_codegen::compile("aicf")
}
