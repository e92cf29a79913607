//! The impls that tie generated types to the tables and to a host's handlers.

/// Implements [`Capability`](crate::Capability) for the marker in a capability's module.
#[doc(hidden)]
#[macro_export]
macro_rules! __capability {
    ($id:literal, $position:literal, $bundle:ty, $needs:ty, $input_codec:ty, $output_codec:ty) => {
        impl $crate::Capability for Capability {
            const ID: &'static str = $id;
            const POSITION: usize = $position;
            type Bundle = $bundle;
            type Input = Input;
            type Output = Output;
            type Facts = Facts;
            type Needs = $needs;
            type InputCodec = $input_codec;
            type OutputCodec = $output_codec;
        }
    };
}

/// Implements [`FactOwner`](crate::FactOwner) for the marker in a shared policy's module.
#[doc(hidden)]
#[macro_export]
macro_rules! __shared_policy {
    ($id:literal) => {
        impl $crate::FactOwner for Policy {
            const OWNER_ID: &'static str = $id;
            type Arguments = Input;
            type Found = Facts;
            type ArgumentsCodec = $crate::__private::generated::Direct;
        }
    };
}

/// Pairs each field of a `Facts` or an `Attributes` with its name: first the boolean facts, then the
/// declared ones.
#[doc(hidden)]
#[macro_export]
macro_rules! __facts {
    ($type:ident, [$($flag:ident = $rule:literal),*], [$($field:ident = $name:literal $(as $codec:ty)?),*]) => {
        impl $crate::FactSet for $type {
            #[inline]
            fn to_facts(&self) -> ::std::vec::Vec<(&'static str, $crate::Fact)> {
                ::std::vec![
                    $(($rule, ::core::clone::Clone::clone(&self.$flag)),)*
                    $(($name, $crate::Fact::of_field($(&<$codec as $crate::__private::generated::Codec<_>>::wrap)?(&self.$field))),)*
                ]
            }
        }
    };
}

/// Makes the enum of all inputs, whose variants follow the catalog, stand for its bundle.
#[doc(hidden)]
#[macro_export]
macro_rules! __bundle {
    ($catalog:ident, $input:ident { $($variant:ident = $capability:ty),* }) => {
        impl $crate::Bundle for $input {
            #[inline]
            fn tables() -> &'static $crate::__private::tables::Tables {
                &$catalog.tables
            }

            #[inline]
            fn check_types(
                position: usize,
                arguments: $crate::__private::json::Json<'_>,
            ) -> ::core::result::Result<(), $crate::__private::generated::Mismatch> {
                <Self as $crate::__private::generated::Decoders>::DECODERS[position](arguments).map(|_| ())
            }
        }

        impl $crate::__private::generated::Decoders for $input {
            const DECODERS: &'static [$crate::__private::generated::Decoder<Self>] = &[$(
                |json| match <<$capability as $crate::Capability>::InputCodec as $crate::__private::generated::Codec<_>>::decode(json) {
                    ::core::result::Result::Ok(input) => ::core::result::Result::Ok($input::$variant(input)),
                    ::core::result::Result::Err(mismatch) => ::core::result::Result::Err(mismatch),
                }
            ),*];
        }

        impl $crate::__private::generated::Encode for $input {
            #[inline]
            fn encode(&self, out: &mut $crate::__private::generated::Builder<'_>) {
                match self {
                    $(Self::$variant(input) => $crate::__private::generated::Encode::encode(&<<$capability as $crate::Capability>::InputCodec as $crate::__private::generated::Codec<_>>::wrap(input), out),)*
                }
            }
        }

        impl $crate::__private::generated::Serialize for $input {
            fn serialize<S: $crate::__private::generated::Serializer>(&self, serializer: S) -> ::core::result::Result<S::Ok, S::Error> {
                $crate::__private::generated::serialize(self, serializer)
            }
        }
    };
}

/// Routes each position in the catalog to its capability's handler, for any host with the trait `$handlers`.
#[doc(hidden)]
#[macro_export]
macro_rules! __routes {
    ($bundle:ident, $handlers:ident, [$($position:literal => $capability:ty),*]) => {
        impl<H: $handlers> $crate::Route<H> for $bundle {
            fn route(position: usize) -> ::core::option::Option<$crate::__private::generated::BindFn<H>> {
                match position {
                    $($position => ::core::option::Option::Some($crate::__private::generated::bind::<$capability, H>),)*
                    _ => ::core::option::Option::None,
                }
            }
        }
    };
}
