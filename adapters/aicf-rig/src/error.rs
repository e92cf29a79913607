//! Why a toolset cannot be given to rig.

use std::fmt;

use aicf_runtime::Provider;

/// Why a toolset cannot be given to rig.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The toolset's provider is not one that rig speaks over HTTP.
    Provider(Provider),
    /// The capability with this id has no schema for the `langchain` provider. rig is given that schema
    /// because it does not depend on a provider's `strict` mode.
    NoPortableSchema(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Provider(provider) => write!(
                f,
                "rig's responses are not those of `{provider}`; make the toolset for the model's own API: `openai`, `openai-chat`, `anthropic` or `gemini`"
            ),
            Self::NoPortableSchema(id) => write!(
                f,
                "`{id}` has no portable schema; add `langchain` to `providers` in `aicf.yaml`, or filter the tool out"
            ),
        }
    }
}

impl std::error::Error for Error {}
