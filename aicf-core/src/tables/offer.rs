//! How one capability is offered to one provider. A descriptor is the JSON that describes a tool in a
//! request, and is built at compile time.

use super::{List, Text};

#[derive(Clone, Debug)]
pub enum Offer {
    /// `providers` in `aicf.yaml` leaves the provider out.
    NotEnabled,
    /// Why the provider cannot carry the tool.
    Unsupported(Text),
    /// The tool is offered. `strict` is sent in place of `descriptor` if the request's `StrictBudget` has
    /// room for it.
    Tool { name: Text, descriptor: Descriptor, strict: Option<Strict> },
}

impl Offer {
    /// The tool's name, if the provider is offered the tool.
    #[inline]
    pub fn name(&self) -> Option<&str> {
        if let Self::Tool { name, .. } = self { Some(name) } else { None }
    }
}

#[derive(Clone, Debug)]
pub struct Descriptor {
    pub json: Text,
    pub schema: Excerpt,
    /// Whether the descriptor says `strict: true`.
    pub is_strict: bool,
    /// The constraints that this descriptor's schema cannot express as keywords, and states only in words.
    pub omissions: List<Text>,
}

/// Where a descriptor's input schema is.
#[derive(Clone, Debug)]
pub enum Excerpt {
    /// At this range of the descriptor's JSON.
    Within(u32, u32),
    /// The schema's own text, for a descriptor that holds the schema in pieces or not at all.
    Apart(Text),
}

/// A descriptor in Anthropic's strict form, with the counts that it takes from a `StrictBudget`.
#[derive(Clone, Debug)]
pub struct Strict {
    pub descriptor: Descriptor,
    pub optional_properties: u32,
    pub unions: u32,
}

/// What is left of Anthropic's limits over all strict tools of one request.
pub struct StrictBudget {
    tools: u32,
    optional_properties: u32,
    unions: u32,
}

impl StrictBudget {
    const MAX_OPTIONAL_PROPERTIES: u32 = 24;
    const MAX_UNIONS: u32 = 16;

    pub fn new(tools: u32) -> Self {
        Self { tools, optional_properties: Self::MAX_OPTIONAL_PROPERTIES, unions: Self::MAX_UNIONS }
    }

    /// The descriptor to send for `offer`: the strict one while the budget lasts, and else the ordinary one.
    /// With `exact_schemas`, a strict descriptor that leaves a constraint out is never chosen.
    #[inline]
    pub fn choose<'o>(&mut self, offer: &'o Offer, exact_schemas: bool) -> Option<&'o Descriptor> {
        let Offer::Tool { descriptor, strict, .. } = offer else { return None };
        let usable =
            strict.as_ref().filter(|strict| !exact_schemas || strict.descriptor.omissions.is_empty());
        Some(usable.filter(|strict| self.spend(strict)).map_or(descriptor, |strict| &strict.descriptor))
    }

    /// Subtracts the cost of `strict` from the budget, if all of the cost fits. Returns whether it did.
    pub fn spend(&mut self, strict: &Strict) -> bool {
        let fits = self.tools > 0
            && self.optional_properties >= strict.optional_properties
            && self.unions >= strict.unions;
        if fits {
            self.tools -= 1;
            self.optional_properties -= strict.optional_properties;
            self.unions -= strict.unions;
        }
        fits
    }
}

impl Descriptor {
    pub fn input_schema(&self) -> &str {
        match &self.schema {
            Excerpt::Within(start, end) => &self.json[*start as usize..*end as usize],
            Excerpt::Apart(schema) => schema,
        }
    }
}
