//! What each provider is told about each capability.

use std::collections::BTreeMap;

use aicf_core::tables::{Offer, Provider};
use aicf_core::text::backticked;

use crate::code::Code;
use crate::diagnostic::Problems;
use crate::provider::{Subject, offers};
use crate::resolve::{Capability, Resolved};

pub(crate) struct Descriptors {
    /// One for each provider, in the order of `Provider::ALL`.
    pub offers: Vec<Offer>,
    /// The input schema as self-contained JSON.
    pub input_schema: String,
}

/// Renders the descriptors of every capability, and warns of each tool that a provider cannot carry.
/// Unlike the rest of this stage it also runs on an invalid bundle, so that one report has all the warnings.
pub(crate) fn render_descriptors(bundle: &Resolved, problems: &mut Problems) -> Vec<Descriptors> {
    let render = |capability: &Capability| {
        let Capability { manifest, input, output, description, .. } = capability;
        let subject =
            Subject::new(&bundle.schemas, manifest, [*input, *output], description, &bundle.options);
        let offers = offers(&subject);
        warn_of_unsupported(capability, &offers, problems);
        Descriptors { offers, input_schema: subject.exact_input_schema() }
    };
    bundle.capabilities.iter().map(render).collect()
}

/// Warns once for each reason why the tool cannot be offered, however many providers share that reason.
fn warn_of_unsupported(capability: &Capability, offers: &[Offer], problems: &mut Problems) {
    let mut by_cause: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    for (provider, offer) in Provider::ALL.iter().zip(offers) {
        if let Offer::Unsupported(cause) = offer {
            by_cause.entry(cause).or_default().push(backticked(provider.as_str()));
        }
    }
    for (cause, providers) in by_cause {
        let message = format!("{} will not be offered this tool: {cause}", providers.join(", "));
        problems
            .add(Code::UnsupportedSchema, &capability.manifest.spot.nearest("input_schema").key(), message)
            .help("change the schema, or list only the `providers` that you use in `aicf.yaml`");
    }
}
