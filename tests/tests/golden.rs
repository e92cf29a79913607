//! The code generated for two bundles, as files to review. `EXPECTORATE=overwrite` records them anew.

#[test]
fn the_support_desks_code_is_the_golden_file() {
    let bundle = aicf_codegen::Bundle::load("../examples/support-desk/aicf").unwrap();
    expectorate::assert_contents("golden/support_desk.rs", &bundle.rust().unwrap());
}

/// Without its tables, which the other file shows the form of.
#[test]
fn the_awkward_bundles_types_are_the_golden_file() {
    let code = aicf_codegen::Bundle::load("bundles/awkward").unwrap().rust().unwrap();
    let (types, _) = code.split_once("mod __tables").unwrap();
    expectorate::assert_contents("golden/awkward_types.rs", &types[..types.rfind("#[allow").unwrap()]);
}
