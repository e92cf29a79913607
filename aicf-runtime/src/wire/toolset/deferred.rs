//! A toolset of which a model sees a few tools, and searches for the rest.

use std::collections::{BTreeSet, HashSet};
use std::marker::PhantomData;

use aicf_core::json::JsonSource;
use aicf_core::tables::{CapabilityInfo, Provider};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

use super::caching::{add_member, edited_list};
use super::offered::{Deferral, Offered};
use super::response;
#[cfg(feature = "streams")]
use super::stream::Stream;
use super::turn::Turn;
use crate::debug_fields::debug_fields;
use crate::diagnostic::Diagnostic;
use crate::wire::provider::{Echo, search_tool};
use crate::wire::selection::Tool;

/// The capabilities that a model has found by searching in one conversation, in the order that it found them.
/// It is plain data for the host to keep: a JSON array of strings. It never adds a tool that is not on offer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Found {
    ids: Vec<String>,
    /// The tool names that a conversation with Anthropic refers to, each with `REFERENCE` in front. They outlast a
    /// capability that is removed from the bundle.
    references: Vec<String>,
}

/// No id has a colon, so the two kinds of string can be stored in one array.
const REFERENCE: &str = "tool:";

impl Found {
    /// Adds what the searches of `turn` have found.
    pub fn add<B>(&mut self, turn: &Turn<'_, B>) {
        for (id, name) in turn.searches.iter().flat_map(|search| &search.found) {
            if !self.ids.contains(id) {
                self.ids.push(id.clone());
                self.references
                    .extend((turn.provider == Provider::Anthropic).then(|| format!("{REFERENCE}{name}")));
            }
        }
    }

    /// The ids.
    pub fn ids(&self) -> &[String] {
        &self.ids
    }
}

impl Serialize for Found {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.ids.iter().chain(&self.references))
    }
}

impl<'de> Deserialize<'de> for Found {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (references, ids) = Vec::<String>::deserialize(deserializer)?
            .into_iter()
            .partition(|text| text.starts_with(REFERENCE));
        Ok(Self { ids, references })
    }
}

/// A toolset that shows a model only its pinned (always visible) tools, and one tool that searches the rest.
/// aicf answers the searches in [`Turn::reply`]. [`Toolset::defer`](super::Toolset::defer) makes one.
///
/// ```
/// use aicf_runtime::serde_json::{Value, json};
/// use aicf_runtime::{Diagnostic, Found, Toolset, Turn};
///
/// fn ask<'c, B>(toolset: Toolset<'c, B>, found: &mut Found, send: fn(Value) -> Value) -> Result<Turn<'c, B>, Diagnostic> {
///     let deferred = toolset.defer(|capability| capability.tags.iter().any(|tag| tag == "common"));
///     let turn = deferred.parse_turn(&send(json!({ "tools": deferred.tools(found) })))?;
///     found.add(&turn);
///     Ok(turn)
/// }
/// ```
pub struct Deferred<'c, B = ()> {
    offered: Offered<'c>,
    bundle: PhantomData<fn() -> B>,
}

impl<'c, B> Deferred<'c, B> {
    pub(super) fn new(mut offered: Offered<'c>, mut is_pinned: impl FnMut(&CapabilityInfo) -> bool) -> Self {
        let mut name = "search_tools".to_owned();
        while offered.gate.tables.position_of_tool(&name).is_some() || offered.beside.contains(&name) {
            name.push('_');
        }
        let pinned = offered
            .tools()
            .iter()
            .filter(|tool| is_pinned(tool.capability()))
            .map(|tool| tool.position)
            .collect();
        offered.deferral = Some(Deferral { name, pinned });
        Self { offered, bundle: PhantomData }
    }

    /// The tool list for the next request. Anthropic and OpenAI Responses get every tool, and hide the
    /// unpinned ones from the model themselves (`defer_loading`). Other providers get the pinned tools, the
    /// search tool and the tools in `found`.
    pub fn tools(&self, found: &Found) -> Box<RawValue> {
        let provider = self.offered.audience.provider;
        let (pinned, others): (Vec<_>, Vec<_>) =
            self.offered.tools().into_iter().partition(|tool| self.offered.is_pinned(tool));
        let entry = |tool: Tool<'c>| (tool.name(), tool.descriptor().to_owned());
        let mut entries: Vec<_> = pinned.into_iter().map(entry).collect();
        let withdrawn = if provider == Provider::Anthropic { self.withdrawn(found) } else { BTreeSet::new() };
        if let Some(deferral) = &self.offered.deferral
            && !(others.is_empty() && withdrawn.is_empty())
        {
            let descriptor = search_tool::descriptor(provider, &deferral.name).to_string();
            entries.push((&deferral.name, descriptor));
        }
        if matches!(provider, Provider::Anthropic | Provider::OpenAi) {
            let stand_ins =
                withdrawn.into_iter().map(|name| (name, search_tool::withdrawn(name).to_string()));
            for (name, mut descriptor) in others.into_iter().map(entry).chain(stand_ins) {
                add_member(&mut descriptor, "defer_loading", "true");
                entries.push((name, descriptor));
            }
        } else {
            // Tools are added in the order that they were found, so that the start of the list does not
            // change and stays in the provider's prompt cache.
            let mut seen = HashSet::new();
            let positions = found.ids.iter().filter_map(|id| self.offered.gate.tables.position(id));
            let places = positions
                .filter_map(|position| others.binary_search_by_key(&position, |tool| tool.position).ok());
            entries.extend(places.filter(|place| seen.insert(*place)).map(|place| entry(others[place])));
        }

        edited_list(provider, &entries)
    }

    /// The names of the tools that the model has found and that are no longer on offer. Anthropic refuses a request whose
    /// messages refer to a tool that it is not sent, so each gets a stand-in. A call to one is refused as usual.
    fn withdrawn<'f>(&self, found: &'f Found) -> BTreeSet<&'f str> {
        let referred = found.references.iter().filter_map(|text| text.strip_prefix(REFERENCE));
        referred.filter(|name| self.offered.tool(name).is_none()).collect()
    }

    /// Like [`Toolset::parse_turn`](super::Toolset::parse_turn).
    ///
    /// # Errors
    ///
    /// The same as those of `Toolset::parse_turn`.
    pub fn parse_turn(&self, response: &(impl JsonSource + ?Sized)) -> Result<Turn<'c, B>, Diagnostic> {
        response::turn(&self.offered, response::read(response)?.root(), Echo::default())
    }

    /// Like [`Toolset::stream`](super::Toolset::stream).
    #[cfg(feature = "streams")]
    pub fn stream(&self) -> Stream<'_, 'c, B> {
        Stream::new(&self.offered)
    }
}

debug_fields!([B] Deferred<'_, B>, |toolset| { audience: toolset.offered.audience });
