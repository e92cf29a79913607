//! What each provider is told about each capability.

use std::collections::BTreeMap;

use aicf_core::tables::{Offer, Provider};
use aicf_core::text::backticked;

use crate::code::Code;
use crate::diagnostic::Problems;
use crate::dialect::is_anthropic_name;
use crate::provider::{Subject, offers};
use crate::resolve::{Capability, Resolved};

/// Azure, and some other servers of Chat Completions, refuse a longer description.
const MAX_CHAT_DESCRIPTION_CHARACTERS: usize = 1024;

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
        let is_offered = |provider: Provider| matches!(offers[provider as usize], Offer::Tool { .. });
        if is_offered(Provider::OpenAiChat) {
            warn_of_long_description(capability, problems);
        }
        if is_offered(Provider::Mcp) {
            warn_of_unportable_names(bundle, capability, problems);
        }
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

fn warn_of_long_description(capability: &Capability, problems: &mut Problems) {
    let length = capability.description.chars().count();
    if length > MAX_CHAT_DESCRIPTION_CHARACTERS {
        let message = format!(
            "the description has {length} characters, and some servers of `openai-chat` refuse more than {MAX_CHAT_DESCRIPTION_CHARACTERS}"
        );
        problems
            .add(Code::LongDescription, &capability.manifest.spot.nearest("model_description").key(), message)
            .help("shorten it, or leave `openai-chat` out of the `providers` in `aicf.yaml`");
    }
}

/// MCP takes any name, but a client passes the tool on to its model's API.
fn warn_of_unportable_names(bundle: &Resolved, capability: &Capability, problems: &mut Problems) {
    let arguments = bundle.schemas.merge(&[capability.input]);
    for name in arguments.properties().keys().filter(|name| !is_anthropic_name(name, true)) {
        let message =
            format!("MCP clients that use Anthropic's models refuse the property name {}", backticked(name));
        problems
            .add(Code::UnportableName, &capability.manifest.spot.nearest("input_schema").key(), message)
            .help("use up to 64 letters, digits, `_`, `.` and `-`");
    }
}
