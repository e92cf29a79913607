//! A tool call's id, name and arguments, read out of the provider's own JSON form.

use aicf_core::json::Json;

use super::members::{field, has_type};

/// A call with nothing checked yet.
#[derive(Clone, Copy, Default)]
pub(crate) struct RawCall<'a> {
    pub id: Option<Json<'a>>,
    /// The object and the key where the id stands, or would stand.
    pub id_place: Option<(Json<'a>, &'static str)>,
    pub name: Option<Json<'a>>,
    /// The call's namespace (OpenAI Responses), toolset (Anthropic) or plugin (Semantic Kernel), unless that is aicf's own.
    pub namespace: Option<&'a str>,
    pub arguments: Option<Json<'a>>,
    /// The call's `caller` on OpenAI Responses: the program that made the call. The result must repeat it.
    pub issuer: Option<Json<'a>>,
    /// Why the call must not run, whatever its name and arguments are. For example, "it is not complete".
    pub objection: Option<&'static str>,
    /// Whether the call's form shows that it is for one of the host's own tools and not for aicf's. A call to
    /// a custom tool or into another namespace is an example.
    pub is_foreign: bool,
    /// The provider's built-in tool that is called, such as `shell`. Such a call has no `name`.
    pub built_in: Option<&'static str>,
}

pub(super) const TOOL_SEARCH: &str = "tool_search";

impl<'a> RawCall<'a> {
    /// Reads the id, the name and the arguments from these keys of `object`.
    pub fn from_keys(object: Option<Json<'a>>, [id, name, arguments]: [&'static str; 3]) -> Self {
        let call =
            Self { name: field(object, &[name]), arguments: field(object, &[arguments]), ..Self::default() };
        object.map_or(call, |object| call.with_id_at(object, id))
    }

    #[cfg(feature = "search")]
    pub fn is_search(&self) -> bool {
        self.built_in == Some(TOOL_SEARCH)
    }

    pub fn with_id_at(self, object: Json<'a>, key: &'static str) -> Self {
        Self { id: field(object, &[key]), id_place: Some((object, key)), ..self }
    }

    pub fn unless(self, is_objectionable: bool, objection: &'static str) -> Self {
        Self { objection: self.objection.or(is_objectionable.then_some(objection)), ..self }
    }

    pub fn foreign_if(self, is_foreign: bool, objection: &'static str) -> Self {
        Self { is_foreign: self.is_foreign || is_foreign, ..self.unless(is_foreign, objection) }
    }

    /// Marks the call as foreign if it has a namespace other than `ours`.
    pub fn in_namespace(self, namespace: &'a str, ours: &str, objection: &'static str) -> Self {
        let namespace = Some(namespace).filter(|namespace| !namespace.is_empty() && *namespace != ours);
        Self { namespace, ..self.foreign_if(namespace.is_some(), objection) }
    }

    /// Objects to a call whose `type` is stated and is not `expected`.
    pub fn of_type(self, call: Json<'_>, expected: &str) -> Self {
        self.unless(
            field(call, &["type"]).is_some() && !has_type(call, expected),
            "it is not a function call for the host to run",
        )
    }
}
