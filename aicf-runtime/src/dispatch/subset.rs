//! Serving only some of a bundle's capabilities.

use std::marker::PhantomData;

use aicf_core::json::Json;
use aicf_core::tables::Tables;

use super::{BindFn, Route, Serves, bind};
use crate::capability::{Bundle, Capability};
use crate::gate::Services;
use crate::typed::Decoded;

/// Some capabilities of one bundle: a [`Capability`], or a tuple of up to twelve subsets.
///
/// ```
/// use aicf_runtime::{Capability, Only, Registry};
///
/// fn only_two<A: Capability, B: Capability<Bundle = A::Bundle>>(
///     all: Registry<A::Bundle>,
/// ) -> Registry<Only<(A, B)>> {
///     all.only()
/// }
/// ```
pub trait Subset: 'static {
    /// The bundle that they belong to.
    type Of: Bundle;

    #[doc(hidden)]
    fn contains(position: usize) -> bool;
}

/// Stands for the subset `S` where a bundle is wanted. [`Registry::only`](crate::Registry::only) gives its
/// registry.
pub struct Only<S>(PhantomData<S>);

/// A subset all of whose capabilities `H` serves.
pub trait ServedBy<H>: Subset {
    fn route(position: usize) -> Option<BindFn<H>>;

    fn lend<'a>(host: &'a H, into: &mut Services<'a>);
}

impl<S: Subset> Bundle for Only<S> {
    type Whole = S::Of;
    const HAS_JOURNAL: bool = S::Of::HAS_JOURNAL;

    fn tables() -> &'static Tables {
        S::Of::tables()
    }

    fn check_types(position: usize, arguments: Json<'_>) -> Decoded<()> {
        S::Of::check_types(position, arguments)
    }

    fn is_served(position: usize) -> bool {
        S::contains(position)
    }
}

impl<H, S: ServedBy<H>> Route<H> for Only<S> {
    fn route(position: usize) -> Option<BindFn<H>> {
        S::route(position)
    }

    fn lend<'a>(host: &'a H, into: &mut Services<'a>) {
        S::lend(host, into);
    }
}

impl<C: Capability> Subset for C {
    type Of = C::Bundle;

    fn contains(position: usize) -> bool {
        position == C::POSITION
    }
}

impl<C: Capability, H: Serves<C>> ServedBy<H> for C {
    fn route(position: usize) -> Option<BindFn<H>> {
        C::contains(position).then_some(bind::<C, H>)
    }

    fn lend<'a>(host: &'a H, into: &mut Services<'a>) {
        host.lend(into);
    }
}

macro_rules! tuples {
    () => {};
    ($first:ident $($other:ident)*) => {
        impl<$first: Subset, $($other: Subset<Of = $first::Of>),*> Subset for ($first, $($other),*) {
            type Of = $first::Of;

            fn contains(position: usize) -> bool {
                $first::contains(position) $(|| $other::contains(position))*
            }
        }

        impl<H, $first: ServedBy<H>, $($other: ServedBy<H, Of = $first::Of>),*> ServedBy<H> for ($first, $($other),*) {
            fn route(position: usize) -> Option<BindFn<H>> {
                $first::route(position) $(.or_else(|| $other::route(position)))*
            }

            fn lend<'a>(host: &'a H, into: &mut Services<'a>) {
                $first::lend(host, into);
                $($other::lend(host, into);)*
            }
        }

        tuples!($($other)*);
    };
}

tuples!(S1 S2 S3 S4 S5 S6 S7 S8 S9 S10 S11 S12);
