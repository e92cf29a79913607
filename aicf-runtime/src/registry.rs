//! The entry point that generated code gives a host.

use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::LazyLock;
use std::time::SystemTime;

use aicf_core::json::JsonSource;
use aicf_core::tables::Provider;

use crate::approval::{Approval, PendingCall, ReviewError};
use crate::arguments::{Arguments, Refusal, ValidArguments};
use crate::capability::{Bundle, Capability, InputEnum};
use crate::catalog::Catalog;
use crate::context::{Context, Options};
use crate::debug_fields::debug_fields;
use crate::dispatch::{ApplicationCall, Only, Resumption, Subset};
use crate::gate::{self, Claim, PresentedApproval};
use crate::outcome::Outcome;
use crate::wire::Toolset;

/// A bundle with its generated types: the `REGISTRY` of generated code.
///
/// It dereferences to the bundle's [`Catalog`], which lists capabilities and entities and answers
/// [`decide`](Catalog::decide).
///
/// ```
/// use aicf_runtime::serde_json::Value;
/// use aicf_runtime::{Context, Diagnostic, Provider, Registry, Route};
///
/// /// Runs the calls of one response, and gives the messages that answer them.
/// async fn answer<B: Route<H>, H: Sync>(
///     registry: &Registry<B>,
///     host: &H,
///     context: &Context,
///     response: &str,
/// ) -> Result<Vec<Value>, Diagnostic> {
///     let toolset = registry.toolset(Provider::Anthropic, context);
///     let mut outcomes = Vec::new();
///     for call in toolset.parse_response(response)? {
///         outcomes.push(call.dispatch(host).await);
///     }
///     Ok(toolset.reply(&outcomes))
/// }
/// ```
pub struct Registry<B> {
    catalog: &'static LazyLock<Catalog>,
    bundle: PhantomData<fn() -> B>,
}

impl<B: Bundle> Registry<B> {
    #[doc(hidden)]
    pub const fn new(catalog: &'static LazyLock<Catalog>) -> Self {
        Self { catalog, bundle: PhantomData }
    }

    /// The tools that `context` may be offered on `provider`.
    pub fn toolset(&self, provider: Provider, context: &Context) -> Toolset<'static, B> {
        self.toolset_with(provider, context, Options::default())
    }

    /// Like [`Self::toolset`], with options that also apply to the toolset's calls.
    pub fn toolset_with(
        &self,
        provider: Provider,
        context: &Context,
        options: Options,
    ) -> Toolset<'static, B> {
        self.catalog.toolset_of(provider, context, options, B::is_served)
    }

    /// The registry of only the capabilities `S`, such as `(get::Capability, list::Capability)`. It offers no
    /// other tool, and a host needs no handler for any other.
    pub const fn only<S: Subset<Of = B>>(&self) -> Registry<Only<S>> {
        Registry::new(self.catalog)
    }

    /// A call by the application itself, to any capability, through the same gate as a model's.
    pub fn call<'a, C: Capability<Bundle = B::Whole>>(
        &self,
        input: C::Input,
        context: &Context,
    ) -> ApplicationCall<'a, C> {
        ApplicationCall::new(self.catalog.gate(), input, context)
    }

    /// Takes up an approved call again, in any process.
    ///
    /// `context` is the requester's as it is today, not a reviewer's. `now` is checked against the
    /// deadline. `claim` spends the call's id, so that the handler runs once however often this is called.
    pub fn resume<'a>(
        &self,
        pending: &PendingCall,
        approval: &Approval,
        context: &Context,
        now: SystemTime,
        claim: impl Claim + 'a,
    ) -> Resumption<'a, B> {
        let () = B::NO_JOURNAL;
        let job = gate::resumed_job(self.catalog.gate(), pending, context.clone());
        Resumption::new(job, PresentedApproval::new(approval.clone(), now, claim))
    }

    /// Ends a pending call with a denial, and spends its id so that no approval can run it. The model is
    /// told the `note`.
    ///
    /// # Errors
    ///
    /// If `reviewer` is neither the requester nor qualified for one of the call's needs, or `claim` fails.
    pub async fn reject(
        &self,
        pending: &PendingCall,
        reviewer: &Context,
        note: Option<&str>,
        claim: impl Claim,
    ) -> Result<Outcome, ReviewError> {
        let () = B::NO_JOURNAL;
        gate::reject(self.catalog.gate(), None, pending, reviewer, note, claim).await
    }

    /// Spends a pending call, and gives a new one with `arguments` in place of its own. That has
    /// `reviewer`'s approval and no other; [`PendingCall::approval`] says whether that is enough.
    ///
    /// # Errors
    ///
    /// If `reviewer` may not approve the call or make this change, the arguments are not valid, or `claim`
    /// fails.
    pub fn amend<C: Claim>(
        &self,
        pending: &PendingCall,
        reviewer: &Context,
        arguments: &(impl JsonSource + ?Sized),
        claim: C,
    ) -> impl Future<Output = Result<PendingCall, ReviewError>> + Send {
        let () = B::NO_JOURNAL;
        let arguments = Arguments::parse(arguments).map(Arguments::into_owned);
        gate::amend(self.catalog.gate(), None, pending, reviewer, arguments, B::check_types, claim)
    }

    #[doc(hidden)]
    pub fn catalog(&self) -> &'static Catalog {
        self.catalog
    }

    /// What the generated `Input::parse` does.
    #[doc(hidden)]
    #[inline]
    pub fn parse(&self, capability_id: &str, arguments: &str) -> Result<B, Refusal>
    where
        B: InputEnum,
    {
        let tables = self.catalog.tables();
        let position =
            tables.position(capability_id).ok_or_else(|| Refusal::unknown_capability(capability_id))?;
        let arguments = ValidArguments::parse(&tables.schemas, &tables.capabilities[position], arguments)?;
        arguments.decode(|value| B::decode(position, value))
    }
}

impl<B> Clone for Registry<B> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<B> Copy for Registry<B> {}

impl<B> Deref for Registry<B> {
    type Target = Catalog;

    fn deref(&self) -> &Catalog {
        self.catalog
    }
}

debug_fields!([B] Registry<B>, |registry| { catalog: **registry.catalog });
