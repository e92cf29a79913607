//! What every provider's descriptor is made from.

use std::cell::OnceCell;

use aicf_core::json::quoted;
use aicf_core::tables::{Descriptor, Excerpt, Strict, Text, is_restricted};

use crate::dialect::{Dialect, Object, References, Rendered, render};
use crate::manifest::capability::Capability;
use crate::manifest::options::BundleOptions;
use crate::schema::{Model, NodeId};

/// A provider's descriptor, or the reason why the provider cannot take the tool. The `Strict` is a second
/// descriptor in strict mode, which the runtime sends instead while a request stays within Anthropic's limits
/// on strict tools.
pub(super) type Described = Result<(Descriptor, Option<Strict>), String>;

/// One capability as the providers' files see it. Each dialect is rendered once, for all that use it.
pub(crate) struct Subject<'a> {
    pub(super) model: &'a Model,
    pub(super) capability: &'a Capability,
    pub(super) input: NodeId,
    pub(super) output: NodeId,
    pub(super) description: &'a str,
    pub(super) description_json: String,
    pub(super) options: &'a BundleOptions,
    pub(super) references: References,
    rendered: [OnceCell<Result<Rendered, String>>; Dialect::ALL.len()],
}

impl<'a> Subject<'a> {
    pub fn new(
        model: &'a Model,
        capability: &'a Capability,
        [input, output]: [NodeId; 2],
        description: &'a str,
        options: &'a BundleOptions,
    ) -> Self {
        let references = References::new(model, input);
        Self {
            model,
            capability,
            input,
            output,
            description,
            description_json: quoted(description),
            options,
            references,
            rendered: Default::default(),
        }
    }

    pub fn exact_input_schema(&self) -> String {
        self.schema(Dialect::Exact).map(|schema| schema.json.clone()).unwrap_or_default()
    }

    pub(super) fn schema(&self, dialect: Dialect) -> Result<&Rendered, String> {
        self.rendered[dialect as usize]
            .get_or_init(|| render(self.model, &self.references, dialect))
            .as_ref()
            .map_err(String::clone)
    }

    /// `object` with `name` and `description` added, which nearly every descriptor starts with.
    pub(super) fn headed(&self, object: Object, name: &str) -> Object {
        object.with_text("name", name).with("description", &self.description_json)
    }

    /// The capability's id, type and tiers as JSON, which frameworks such as LangChain pass to a host's
    /// hooks.
    pub(super) fn metadata(&self) -> String {
        let capability = self.capability;
        let kind = capability.capability_type;
        let is_restricted = is_restricted(
            kind,
            capability.autonomy_tier,
            capability.lifecycle.commit,
            capability.side_effects(),
        );
        Object::default()
            .with_text("capabilityId", &capability.id)
            .with_text("capabilityType", kind.as_str())
            .with_text("autonomyTier", capability.autonomy_tier.as_str())
            .with_text("riskTier", capability.risk_tier.as_str())
            .with("restricted", is_restricted)
            .to_json()
    }
}

/// The descriptor `object` as the runtime's tables store it. If the text of `schema` is inside `object`, only
/// its byte range is stored.
pub(super) fn descriptor(object: &Object, schema: &Rendered, is_strict: bool) -> Descriptor {
    let json = object.to_json();
    let excerpt = match json.rfind(&schema.json) {
        Some(start) => Excerpt::Within(start as u32, (start + schema.json.len()) as u32),
        None => Excerpt::Apart(schema.json.clone().into()),
    };
    Descriptor {
        json: json.into(),
        schema: excerpt,
        is_strict,
        omissions: schema.omissions.iter().cloned().map(Text::Owned).collect(),
    }
}

/// A strict descriptor, with the numbers of optional properties and unions in the schema `counted`. Anthropic
/// limits both across the strict tools of one request.
pub(super) fn budgeted(descriptor: Descriptor, counted: &Rendered) -> Strict {
    Strict { descriptor, optional_properties: counted.optional_properties, unions: counted.unions }
}
