//! The impls that tie generated types to the tables and to a host's handlers.

/// Implements [`Capability`](crate::Capability) for the marker in a capability's module.
#[doc(hidden)]
#[macro_export]
macro_rules! __capability {
    ($id:literal, $position:literal, $bundle:ty) => {
        impl $crate::Capability for Capability {
            const ID: &'static str = $id;
            const POSITION: usize = $position;
            type Bundle = $bundle;
            type Input = Input;
            type Output = Output;
            type Facts = Facts;
        }
    };
}

/// Pairs each field of a module's `Facts` with the name of its rule.
#[doc(hidden)]
#[macro_export]
macro_rules! __facts {
    ($($field:ident = $rule:literal),*) => {
        impl $crate::__private::FactSet for Facts {
            #[inline]
            fn into_facts(self) -> ::std::vec::Vec<(&'static str, $crate::Fact)> {
                ::std::vec![$(($rule, self.$field)),*]
            }
        }
    };
}

/// Makes the enum of all inputs, whose variants follow the catalog, stand for its bundle.
#[doc(hidden)]
#[macro_export]
macro_rules! __bundle {
    ($catalog:ident, $input:ident { $($variant:ident),* }) => {
        impl $crate::Bundle for $input {
            #[inline]
            fn catalog() -> &'static $crate::Catalog {
                &$catalog
            }
        }

        #[allow(dead_code)]
        impl $input {
            /// Validates and decodes the arguments of the capability `capability_id`. It authorizes nothing.
            ///
            /// # Errors
            ///
            /// If there is no such capability, or the text is not JSON or breaks its input schema.
            #[inline]
            pub fn parse(capability_id: &str, arguments: &str) -> ::core::result::Result<Self, $crate::Refusal> {
                const DECODERS: &[$crate::__private::Decoder<$input>] = &[$(
                    |json| match $crate::__private::Decode::decode(json) {
                        ::core::result::Result::Ok(input) => ::core::result::Result::Ok($input::$variant(input)),
                        ::core::result::Result::Err(mismatch) => ::core::result::Result::Err(mismatch),
                    }
                ),*];
                $crate::Registry::new().parse(capability_id, arguments, DECODERS)
            }
        }

        impl $crate::__private::Encode for $input {
            #[inline]
            fn encode(&self, out: &mut $crate::__private::Builder<'_>) {
                match self {
                    $(Self::$variant(input) => $crate::__private::Encode::encode(input, out),)*
                }
            }
        }

        impl $crate::__private::Serialize for $input {
            fn serialize<S: $crate::__private::Serializer>(&self, serializer: S) -> ::core::result::Result<S::Ok, S::Error> {
                $crate::__private::serialize(self, serializer)
            }
        }
    };
}

/// Declares `Handlers`, and routes each position in the catalog to its capability's handler.
#[doc(hidden)]
#[macro_export]
macro_rules! __handlers {
    ($input:ident, handlers: [$($position:literal => $capability:ty),*], facts: [$($with_facts:ty),*]) => {
        /// A host that has a handler for every capability that is not disabled, and a fact source for
        /// each whose rules read facts. It is implemented for every such type.
        #[allow(dead_code, unreachable_pub)]
        pub trait Handlers: ::core::marker::Sync $(+ $crate::Handler<$capability>)* $(+ $crate::FactSource<$with_facts>)* {}

        impl<H: ::core::marker::Sync $(+ $crate::Handler<$capability>)* $(+ $crate::FactSource<$with_facts>)*> Handlers for H {}

        impl<H: Handlers> $crate::Route<H> for $input {
            fn route(position: usize) -> ::core::option::Option<$crate::__private::Run<H>> {
                match position {
                    $($position => ::core::option::Option::Some($crate::__private::run::<$capability, H>),)*
                    _ => ::core::option::Option::None,
                }
            }
        }
    };
}
