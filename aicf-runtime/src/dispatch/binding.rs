//! Turns a host's `Handler`, `FactSource`, `Clock` and `History` impls into `HostParts`: the type-erased form
//! used by the gate, which decides and runs every call.

use std::marker::PhantomData;

use aicf_core::json::Json;

use super::{Allowed, FactSource, Handler, Proposed};
use crate::capability::{Bundle, Capability, FactOwner};
use crate::context::{Context, FactSet};
use crate::gate::{Clock, HostParts, Job, PresentedApproval, Services, catching_panics, pass};
#[cfg(feature = "history")]
use crate::history::{History, Journaled};
use crate::outcome::{Outcome, Output};
use crate::typed::{Codec, Decoded};

/// A host that has all that the capability `C` needs: its [`Handler`], a [`FactSource`] for it and for each
/// shared policy that reads facts, and a [`Clock`] or a [`History`] if its rules read those. Every such type
/// has this trait.
#[diagnostic::on_unimplemented(
    message = "`{Self}` lacks something that `{C}` needs",
    label = "a handler, a fact source, a clock or a store is missing",
    note = "implement the trait that is named here: `Handler` with `async fn handle`, `FactSource` with `async fn facts`, `Clock` with `fn now`, or `History` with a `NAMESPACE` and `fn store`"
)]
pub trait Serves<C: Capability>: Handler<C> {
    #[doc(hidden)]
    fn supply<'a>(&'a self, call: &Binding<'_>, into: &mut HostParts<'a>) -> Decoded<()>;

    #[doc(hidden)]
    fn lend<'a>(&'a self, into: &mut Services<'a>);
}

impl<C: Capability<Needs: Supplied<H>>, H: Handler<C>> Serves<C> for H {
    #[inline]
    fn supply<'a>(&'a self, call: &Binding<'_>, into: &mut HostParts<'a>) -> Decoded<()> {
        C::Needs::supply(self, call, into)
    }

    #[inline]
    fn lend<'a>(&'a self, into: &mut Services<'a>) {
        C::Needs::lend(self, into);
    }
}

/// A bundle all of whose capabilities `H` serves. The generated `Handlers` trait implies it.
pub trait Route<H>: Bundle {
    /// How to bind the capability at `position`. A disabled one has no handler.
    #[doc(hidden)]
    fn route(position: usize) -> Option<BindFn<H>>;

    #[doc(hidden)]
    fn lend<'a>(host: &'a H, into: &mut Services<'a>);
}

/// Takes `job` through the gate, with all that `host` has for the bundle `B`.
pub fn pass_to<'a, B: Route<H>, H: Sync>(
    job: Box<Job<'a>>,
    presented: Option<PresentedApproval<'a>>,
    host: &'a H,
) -> impl Future<Output = Outcome> + Send {
    let mut services = Services::default();
    B::lend(host, &mut services);
    async move {
        let bind = |position, arguments: Json<'_>, context: &Context| {
            Some(B::route(position)?(host, arguments, context))
        };
        pass(job, presented, services, &bind).await
    }
}

/// [`bind`] for one capability and one host.
pub type BindFn<H> = for<'a> fn(&'a H, Json<'_>, &Context) -> Decoded<HostParts<'a>>;

/// Decodes the validated arguments, and collects the host's handler and fact sources for one
/// call, without running them. The rest of dispatch is not generic, so only this is compiled per capability.
pub fn bind<'a, C: Capability, H: Serves<C>>(
    host: &'a H,
    arguments: Json<'_>,
    context: &Context,
) -> Decoded<HostParts<'a>> {
    let input = C::InputCodec::decode(arguments)?;
    let mut bound = HostParts {
        fact_sources: Vec::new(),
        handler: Box::new(move |permit| {
            Box::pin(async move {
                host.handle(Allowed::new(input, permit)).await.map(Output::with_codec::<_, C::OutputCodec>)
            })
        }),
    };
    host.supply(&Binding { capability_id: C::ID, arguments, context }, &mut bound)?;
    Ok(bound)
}

/// The call that is being bound.
pub struct Binding<'c> {
    capability_id: &'static str,
    arguments: Json<'c>,
    context: &'c Context,
}

/// Implemented by a `Capability::Needs` list, such as `(NeedsClock, ())`, if the host `H` has all of it.
pub trait Supplied<H> {
    #[inline]
    fn supply<'a>(_: &'a H, _: &Binding<'_>, _: &mut HostParts<'a>) -> Decoded<()> {
        Ok(())
    }

    #[inline]
    fn lend<'a>(_: &'a H, _: &mut Services<'a>) {}
}

pub struct NeedsFacts<O, const IS_SHADOW: bool>(PhantomData<O>);
pub struct NeedsClock;
pub struct NeedsJournal<B>(PhantomData<B>);
pub struct NeedsHistory<B>(PhantomData<B>);

impl<H> Supplied<H> for () {}

impl<H, First: Supplied<H>, Others: Supplied<H>> Supplied<H> for (First, Others) {
    #[inline]
    fn supply<'a>(host: &'a H, call: &Binding<'_>, into: &mut HostParts<'a>) -> Decoded<()> {
        First::supply(host, call, into)?;
        Others::supply(host, call, into)
    }

    #[inline]
    fn lend<'a>(host: &'a H, into: &mut Services<'a>) {
        First::lend(host, into);
        Others::lend(host, into);
    }
}

impl<O: FactOwner<Found: FactSet>, H: FactSource<O>, const IS_SHADOW: bool> Supplied<H>
    for NeedsFacts<O, IS_SHADOW>
{
    fn supply<'a>(host: &'a H, call: &Binding<'_>, into: &mut HostParts<'a>) -> Decoded<()> {
        let proposed = Proposed::new(
            call.capability_id,
            O::ArgumentsCodec::decode(call.arguments)?,
            call.context.clone(),
        );
        into.fact_sources.push(Box::pin(async move {
            // A lookup that only shadow rules need must not stop a call.
            let found = catching_panics(async { host.facts(&proposed).await }).await;
            let found = found.or_else(|error| O::Found::unknown().filter(|_| IS_SHADOW).ok_or(error))?;
            Ok((found.to_facts(), Box::new(found) as _))
        }));
        Ok(())
    }
}

impl<H: Clock> Supplied<H> for NeedsClock {
    fn lend<'a>(host: &'a H, into: &mut Services<'a>) {
        into.clock = Some(host);
    }
}

#[cfg(feature = "history")]
impl<B: Bundle, H: History<B>> Supplied<H> for NeedsHistory<B> {
    fn lend<'a>(host: &'a H, into: &mut Services<'a>) {
        *into = Services { clock: Some(host), books: Some((H::NAMESPACE, host.store())) };
    }
}

#[cfg(feature = "history")]
impl<B: Bundle, H: Journaled<B>> Supplied<H> for NeedsJournal<B> {
    fn lend<'a>(host: &'a H, into: &mut Services<'a>) {
        *into = Services { clock: Some(host), books: Some((H::NAMESPACE, host.journal())) };
    }
}
