//! What users stored with a release still opens. Stored calls are in `dispatch/storage`.
#![cfg(test)]

use aicf_runtime::Provider;
use aicf_tools::Bundle;

#[test]
fn the_bundles_of_0_1_0_open_whole() {
    let load = |name: &str| Bundle::load(format!("releases/0.1.0/{name}")).unwrap();
    let ids = |bundle: &Bundle| {
        Vec::from_iter(bundle.catalog().capabilities().iter().map(|capability| capability.id.to_string()))
    };
    let desk = load("support-desk");
    assert_eq!(
        ids(&desk),
        ["support.refund.commit_case", "support.refund.prepare_case", "support.ticket.get"]
    );
    assert_eq!((desk.catalog().entities().len(), aicf_tools::eval::evals(&desk).len()), (1, 5));
    assert!(desk.catalog().capabilities()[0].approval_required);

    let awkward = load("awkward");
    assert_eq!(awkward.manifest_count(), 6);
    assert_eq!(awkward.providers(), [Provider::OpenAi, Provider::OpenAiChat, Provider::Mcp]);
    assert!(desk.rust().is_ok() && awkward.rust().is_ok());
}
