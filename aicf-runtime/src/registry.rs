//! The entry point that generated code gives a host.

use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;
use std::time::SystemTime;

use crate::approval::{Approval, Claim, Grant, PendingCall, Resumption};
use crate::call::Refusal;
use crate::catalog::Catalog;
use crate::dispatch::{ApplicationCall, Bundle, Capability};
use crate::json::Json;
use crate::policy::{Context, Options};
use crate::provider::Provider;
use crate::toolset::Toolset;
use crate::typed::Mismatch;
use crate::wording::ticked;

/// A bundle with its generated types: the `REGISTRY` of generated code.
///
/// It dereferences to the bundle's [`Catalog`], which lists capabilities and entities and answers
/// [`decide`](Catalog::decide).
pub struct Registry<B>(PhantomData<fn() -> B>);

/// Makes a `T` from validated arguments.
pub type Decoder<T> = fn(Json<'_>) -> Result<T, Mismatch>;

impl<B: Bundle> Registry<B> {
    #[doc(hidden)]
    pub const fn new() -> Self {
        Self(PhantomData)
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
        Toolset::new(B::catalog(), provider, context, options)
    }

    /// A call by the application itself, to any capability, through the same gate as a model's.
    pub fn call<'a, C: Capability<Bundle = B>>(
        &self,
        input: C::Input,
        context: &Context,
    ) -> ApplicationCall<'a, C> {
        ApplicationCall::new(input, context)
    }

    /// Takes up an approved call again, in any process.
    ///
    /// `context` is the requester's as it is today, not the reviewer's. `now` is checked against the
    /// deadline. `claim` spends the approval, so that the handler runs once however often this is called.
    pub fn resume<'a>(
        &self,
        pending: &PendingCall,
        approval: &Approval,
        context: &Context,
        now: SystemTime,
        claim: impl Claim + 'a,
    ) -> Resumption<'a, B> {
        Resumption {
            pending: pending.clone(),
            grant: Grant::new(approval.clone(), now, claim),
            context: context.clone(),
            bundle: PhantomData,
        }
    }

    /// The generated `Input::parse`, given a decoder for each capability.
    #[doc(hidden)]
    #[inline]
    pub fn parse(&self, capability_id: &str, arguments: &str, decoders: &[Decoder<B>]) -> Result<B, Refusal> {
        let position = self.position(capability_id).ok_or_else(|| {
            Refusal::unknown_tool(format!("no capability has the id {}", ticked(capability_id)))
        })?;
        self.parse_with(position, arguments, decoders[position])
    }
}

impl<B: Bundle> Deref for Registry<B> {
    type Target = Catalog;

    fn deref(&self) -> &Catalog {
        B::catalog()
    }
}

impl<B: Bundle> fmt::Debug for Registry<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.capabilities().iter().map(|capability| &capability.id)).finish()
    }
}
