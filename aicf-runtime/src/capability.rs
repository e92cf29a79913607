//! The traits that link generated Rust types to the tables, which are the compiled form of the manifests.

use aicf_core::json::{Builder, Json};
use aicf_core::tables::{CapabilityInfo, Tables};

use crate::arguments::{Refusal, ValidArguments};
use crate::typed::{Codec, Decoded, Encode};

/// A bundle of capabilities. Its generated `Input` enum stands for it.
pub trait Bundle: 'static {
    /// The bundle itself, or for a subset the bundle that it is taken from.
    #[doc(hidden)]
    type Whole: Bundle;

    #[doc(hidden)]
    const HAS_JOURNAL: bool;

    /// Naming this fails the build of a host that handles approvals by hand, although its bundle has a journal.
    #[doc(hidden)]
    const NO_JOURNAL: () = assert!(
        !Self::HAS_JOURNAL,
        "the bundle has `journal: true`, so its calls are reviewed and resumed through `aicf_journal::Inbox`"
    );

    #[doc(hidden)]
    fn tables() -> &'static Tables;

    /// Whether the input type of the capability at `position` takes these valid arguments.
    #[doc(hidden)]
    fn check_types(position: usize, arguments: Json<'_>) -> Decoded<()>;

    #[doc(hidden)]
    #[inline]
    fn is_served(_position: usize) -> bool {
        true
    }
}

/// The enum of all of a bundle's inputs.
pub trait InputEnum: Sized {
    /// Decodes the validated, normalized arguments of a call to the capability at `position`.
    fn decode(position: usize, arguments: Json<'_>) -> Decoded<Self>;
}

#[inline]
pub fn decode_input<C: Capability>(
    arguments: Json<'_>,
    variant: fn(C::Input) -> C::Bundle,
) -> Decoded<C::Bundle> {
    C::InputCodec::decode(arguments).map(variant)
}

#[inline]
pub fn encode_input<C: Capability>(input: &C::Input, out: &mut Builder<'_>) {
    C::InputCodec::wrap(input).encode(out);
}

/// The generated marker type of one capability, which ties its types to its manifest.
pub trait Capability: Sized + 'static {
    /// The id in the manifest.
    const ID: &'static str;
    #[doc(hidden)]
    const POSITION: usize;

    /// The bundle that it belongs to.
    type Bundle: Bundle;
    /// Its arguments.
    type Input: Send + Sync + 'static;
    /// What its handler returns.
    type Output: Send + Sync + 'static;
    /// The facts that its own rules read, or [`NoFacts`].
    type Facts: Send + Sync + 'static;
    /// What the host must supply besides a handler, as a list of types in nested pairs, such as
    /// `(NeedsFacts<Self>, (NeedsClock, ()))`.
    #[doc(hidden)]
    type Needs;
    #[doc(hidden)]
    type InputCodec: Codec<Self::Input>;
    #[doc(hidden)]
    type OutputCodec: Codec<Self::Output>;

    /// What its manifest says.
    fn info() -> &'static CapabilityInfo {
        &Self::Bundle::tables().capabilities[Self::POSITION]
    }

    /// Validates and decodes arguments. It authorizes nothing.
    ///
    /// # Errors
    ///
    /// If the text is not JSON, or breaks the input schema.
    #[inline]
    fn parse(arguments: &str) -> Result<Self::Input, Refusal> {
        ValidArguments::parse(&Self::Bundle::tables().schemas, Self::info(), arguments)?
            .decode(Self::InputCodec::decode)
    }
}

/// What can have a [`FactSource`](crate::FactSource): a [`Capability`], or the generated marker type of a
/// shared policy.
pub trait FactOwner: Sized + 'static {
    /// What the fact source is given: all the arguments, or those that the policy's `applies_to` names.
    type Arguments: Send + Sync + 'static;
    /// The struct of facts that the fact source returns.
    type Found: Send + Sync + 'static;
    #[doc(hidden)]
    type ArgumentsCodec: Codec<Self::Arguments>;
}

impl<C: Capability> FactOwner for C {
    type Arguments = C::Input;
    type Found = C::Facts;
    type ArgumentsCodec = C::InputCodec;
}

/// The facts of a capability whose own rules read none. It needs no [`FactSource`](crate::FactSource).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NoFacts;
