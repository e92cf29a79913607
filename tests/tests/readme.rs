//! The README's first screen: its manifest, its compile error and its scenario.
#![cfg(test)]

#[expect(dead_code, reason = "only the folder is needed here")]
mod scratch;

use aicf_codegen::Error;
use aicf_runtime::Provider;
use aicf_tools::Bundle;

const README: &str = include_str!("../../README.md");

fn blocks(language: &str) -> Vec<&'static str> {
    README.split("```").filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

fn load(manifest: &str) -> Result<Bundle, Error> {
    let files =
        [("aicf/capabilities/refund.yaml", manifest), ("aicf/scenarios/budget.yaml", blocks("yaml")[1])];
    Bundle::load(
        scratch::folder(files.map(|(path, text)| (path.to_owned(), text.to_owned()))).path().join("aicf"),
    )
}

#[test]
fn the_manifest_is_short_and_its_scenario_passes() {
    let manifest = blocks("yaml")[0];
    assert!(manifest.lines().count() <= 18 && manifest.lines().all(|line| line.len() <= 110));
    let bundle = load(manifest).unwrap();
    assert!(bundle.warnings().is_empty(), "{:?}", bundle.warnings());
    let report = aicf_tools::scenarios::run(&bundle, Provider::Mcp);
    assert!(report.passed(), "{report}");
}

#[test]
fn the_error_is_the_one_that_a_slip_gives() {
    let Err(Error::Invalid(report)) = load(&blocks("yaml")[0].replace("+ args.cents", "+ args.cent")) else {
        panic!()
    };
    let rendered = report.render(false);
    for line in blocks("text")[0].lines() {
        assert!(rendered.contains(line.trim_start_matches("  --> ")), "{line}\nis not in\n{rendered}");
    }
}

#[test]
fn getting_started_shows_the_manifest_that_its_doctests_are_built_from() {
    let manifest = include_str!("../bundles/greeting/capabilities/greet.yaml");
    assert!(include_str!("../../docs/getting-started.md").contains(&format!("```yaml\n{manifest}```")));
    let shown = aicf_tools::Bundle::load("bundles/greeting").unwrap();
    let described = |catalog: &aicf_runtime::Catalog| format!("{:?}", catalog.capabilities());
    assert_eq!(described(shown.catalog()), described(&aicf_tests::greeting::REGISTRY));
}
