//! A bundle as data, with no generated types.

use std::fmt;
use std::sync::OnceLock;

use crate::context::{Context, Options};
use crate::gate::Gate;
use crate::outcome::Observer;
use crate::policy::{Decision, Half, Past, Request};
use crate::selection::{Tool, spend_strict_budget};
use crate::tables::{CapabilityInfo, EntityInfo, Provider, Tables};
use crate::toolset::Toolset;

/// The capabilities, entities, schemas and descriptors of one bundle.
///
/// Generated code holds one in a static, which is unpacked on first use, and its [`Registry`](crate::Registry) dereferences to
/// it. `aicf-codegen` builds the same thing in memory for tools that have no generated types.
///
/// ```
/// use aicf_runtime::{Catalog, Context, Operation, Request};
///
/// /// What `context` could be offered.
/// fn selectable<'c>(catalog: &'c Catalog, context: &Context) -> Vec<&'c str> {
///     let ids = catalog.capabilities().iter().map(|capability| &*capability.id);
///     ids.filter(|id| catalog.decide(&Request::new(id, Operation::Select, context)).is_allowed()).collect()
/// }
/// ```
pub struct Catalog {
    #[doc(hidden)]
    pub tables: Tables,
    observer: OnceLock<Box<dyn Observer>>,
}

/// A bundle was given a second [`Observer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ObserverAlreadySet;

impl Catalog {
    #[doc(hidden)]
    pub fn new(tables: Tables) -> Self {
        Self { tables, observer: OnceLock::new() }
    }

    pub(crate) fn gate(&self) -> Gate<'_> {
        Gate { tables: &self.tables, observer: &self.observer }
    }

    /// Sets the one observer of this bundle, which from then on gets an [`Event`](crate::Event) for every
    /// call that is dispatched, resumed or rejected.
    ///
    /// # Errors
    ///
    /// If it has one already. An audit log is not replaced in silence.
    pub fn set_observer(&self, observer: impl Observer) -> Result<(), ObserverAlreadySet> {
        self.observer.set(Box::new(observer)).map_err(|_| ObserverAlreadySet)
    }

    /// Every capability, ordered by id.
    pub fn capabilities(&self) -> &[CapabilityInfo] {
        &self.tables.capabilities
    }

    /// The capability with this id.
    pub fn capability(&self, id: &str) -> Option<&CapabilityInfo> {
        self.tables.position(id).map(|position| &self.capabilities()[position])
    }

    /// Every entity, ordered by id.
    pub fn entities(&self) -> &[EntityInfo] {
        &self.tables.entities
    }

    /// The entity with this id.
    pub fn entity(&self, id: &str) -> Option<&EntityInfo> {
        self.entities().iter().find(|entity| entity.id == id)
    }

    /// Decides a request by the capability's policy and lifecycle. It has no clock and no history, so a
    /// rule that reads those is undecided.
    pub fn decide<'a>(&'a self, request: &Request<'a>) -> Decision<'a> {
        Half::Both.decide(&self.tables, request, Past::default())
    }

    /// Decides a request by the policy alone.
    pub fn evaluate_policy<'a>(&'a self, request: &Request<'a>) -> Decision<'a> {
        Half::Policy.decide(&self.tables, request, Past::default())
    }

    /// Decides a request by the lifecycle alone.
    pub fn evaluate_lifecycle<'a>(&'a self, request: &Request<'a>) -> Decision<'a> {
        Half::Lifecycle.decide(&self.tables, request, Past::default())
    }

    /// The tools that `context` may be offered, for inspection. A host that dispatches calls asks its
    /// [`Registry`](crate::Registry) instead.
    pub fn untyped_toolset(&self, provider: Provider, context: &Context, options: Options) -> Toolset<'_> {
        Toolset::new(self.gate(), provider, context, options, |_| true)
    }

    /// The tools that `provider` can carry, whoever asks and whatever their status.
    pub fn all_tools(&self, provider: Provider) -> Vec<Tool<'_>> {
        let positions = 0..self.capabilities().len();
        let mut tools: Vec<_> =
            positions.filter_map(|position| Tool::new(&self.tables, provider, position)).collect();
        spend_strict_budget(&self.tables, &mut tools, false);
        tools
    }
}

impl fmt::Debug for Catalog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.capabilities().iter().map(|capability| &capability.id)).finish()
    }
}

impl fmt::Display for ObserverAlreadySet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the bundle has an observer already")
    }
}

impl std::error::Error for ObserverAlreadySet {}
