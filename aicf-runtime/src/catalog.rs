//! A bundle as data, with no generated types.

use std::fmt;
use std::sync::Arc;

use aicf_core::tables::{CapabilityInfo, EntityInfo, PackedTables, Provider, Tables};

use crate::ReasonCode;
use crate::context::{Context, Options};
use crate::features::REGEX_ENGINE;
use crate::gate::Gate;
use crate::outcome::Observer;
use crate::policy::{Decision, Request, decide_unchecked};
use crate::wire::{Tool, ToolCache, Toolset, all_tools};

/// The capabilities, entities, schemas and descriptors of one bundle.
///
/// Generated code holds a catalog in a static, which is unpacked on first use, and its
/// [`Registry`](crate::Registry) dereferences to that catalog. `aicf-tools` builds a catalog in memory for
/// tools that have no generated types.
///
/// ```
/// use aicf_runtime::{Catalog, Context, Options, Provider};
///
/// /// The ids of the capabilities that a model would be offered for `context`.
/// fn offered<'c>(catalog: &'c Catalog, context: &Context) -> Vec<&'c str> {
///     let toolset = catalog.untyped_toolset(Provider::Mcp, context, Options::default());
///     toolset.tools().iter().map(|tool| &*tool.capability().id).collect()
/// }
/// ```
pub struct Catalog {
    gate: Gate,
    tool_cache: ToolCache,
}

/// A bundle was given a second [`Observer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ObserverAlreadySet;

/// The bundle has no capability with this id.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnknownCapability(pub String);

impl Catalog {
    #[doc(hidden)]
    pub fn new(tables: Arc<Tables>) -> Self {
        Self { gate: Gate::new(Arc::clone(&tables)), tool_cache: ToolCache::new(tables) }
    }

    #[doc(hidden)]
    pub fn unpack(packed: &PackedTables) -> Self {
        Self::new(Arc::new(packed.unpack(REGEX_ENGINE)))
    }

    #[doc(hidden)]
    #[inline]
    pub fn tables(&self) -> &Arc<Tables> {
        &self.gate.tables
    }

    #[doc(hidden)]
    pub fn gate(&self) -> &Gate {
        &self.gate
    }

    /// The tools that `context` may be offered, among those at the positions that `is_served` accepts.
    pub(crate) fn toolset_of<B>(
        &self,
        provider: Provider,
        context: &Context,
        options: Options,
        is_served: fn(usize) -> bool,
    ) -> Toolset<'_, B> {
        Toolset::new(&self.gate, &self.tool_cache, provider, context, options, is_served)
    }

    /// Sets the one observer of this bundle, which from then on gets an [`Event`](crate::Event) for every
    /// call that is dispatched, resumed or rejected.
    ///
    /// # Errors
    ///
    /// If the bundle already has an observer. Replacing it would silently cut off an audit log.
    pub fn set_observer(&self, observer: impl Observer) -> Result<(), ObserverAlreadySet> {
        self.gate.observer.set(Box::new(observer)).map_err(|_| ObserverAlreadySet)
    }

    /// Switches these capabilities off in this process, and all others on again. From now on they are not offered,
    /// and their calls are denied with `switched_off`, also those from an earlier toolset. An approved call keeps its
    /// approval, and can resume once its capability is back.
    ///
    /// # Errors
    ///
    /// If an id is not the bundle's. Nothing changes then.
    pub fn set_disabled(
        &self,
        ids: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<(), UnknownCapability> {
        let position = |id: &str| self.tables().position(id).ok_or_else(|| UnknownCapability(id.to_owned()));
        let positions: Result<Vec<_>, _> = ids.into_iter().map(|id| position(id.as_ref())).collect();
        positions.map(|positions| self.gate.switch_off(&positions))
    }

    /// Every capability, ordered by id.
    pub fn capabilities(&self) -> &[CapabilityInfo] {
        &self.tables().capabilities
    }

    /// The capability with this id.
    pub fn capability(&self, id: &str) -> Option<&CapabilityInfo> {
        self.tables().position(id).map(|position| &self.capabilities()[position])
    }

    /// Every entity, ordered by id.
    pub fn entities(&self) -> &[EntityInfo] {
        &self.tables().entities
    }

    /// The entity with this id.
    pub fn entity(&self, id: &str) -> Option<&EntityInfo> {
        self.entities().iter().find(|entity| entity.id == id)
    }

    /// Decides a request by the capability's policy and lifecycle. It has no clock and no history, so a
    /// rule that reads those is undecided.
    pub fn decide<'a>(&'a self, request: &Request<'a>) -> Decision<'a> {
        decide_unchecked(self.tables(), request, |position| self.gate.is_switched_off(position))
    }

    /// Decides a request by the policy alone.
    pub fn evaluate_policy<'a>(&'a self, request: &Request<'a>) -> Decision<'a> {
        self.decide(request).retain(|code| code != ReasonCode::LifecycleNotSupported)
    }

    /// Decides only whether the capability exists and supports the request's operation, such as `Prepare`.
    pub fn evaluate_lifecycle<'a>(&'a self, request: &Request<'a>) -> Decision<'a> {
        self.decide(request)
            .retain(|code| matches!(code, ReasonCode::LifecycleNotSupported | ReasonCode::CapabilityNotFound))
    }

    /// The tools that `context` may be offered, for inspection. A host that dispatches calls asks its
    /// [`Registry`](crate::Registry) instead.
    pub fn untyped_toolset(&self, provider: Provider, context: &Context, options: Options) -> Toolset<'_> {
        self.toolset_of(provider, context, options, |_| true)
    }

    /// Every tool whose schema can be sent to `provider`, regardless of the caller and of the tool's status.
    pub fn all_tools(&self, provider: Provider) -> Vec<Tool<'_>> {
        all_tools(&self.tool_cache, provider)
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

impl fmt::Display for UnknownCapability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the bundle has no capability {}", aicf_core::text::backticked(&self.0))
    }
}

impl std::error::Error for UnknownCapability {}
