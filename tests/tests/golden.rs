//! The code generated for the support desk, as a file to review. `EXPECTORATE=overwrite` records it anew.

#[test]
fn the_support_desks_code_is_the_golden_file() {
    let bundle = aicf_codegen::Bundle::load("../examples/support-desk/aicf").unwrap();
    expectorate::assert_contents("golden/support_desk.rs", &bundle.rust().unwrap());
}
