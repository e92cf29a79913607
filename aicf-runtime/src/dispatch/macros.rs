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
    () => {
        impl $crate::FactOwner for Policy {
            type Arguments = Input;
            type Found = Facts;
            type ArgumentsCodec = __aicf::Direct;
        }
    };
}

/// Implements `FactSet` for a generated `Facts` or `Attributes` struct. The first list has the boolean facts,
/// each named after its rule. The second has the facts that are declared with a schema.
#[doc(hidden)]
#[macro_export]
macro_rules! __facts {
    ($type:ident, [$($flag:ident = $rule:literal),*], [$($field:ident = $name:literal $(as $codec:ty)?),*]) => {
        impl $crate::FactSet for $type {
            #[inline]
            fn to_facts(&self) -> ::std::vec::Vec<(&'static str, $crate::Fact)> {
                ::std::vec![
                    $(($rule, ::core::clone::Clone::clone(&self.$flag)),)*
                    $(($name, $crate::Fact::of_field($(&<$codec as __aicf::Codec<_>>::wrap)?(&self.$field))),)*
                ]
            }

            fn unknown() -> __aicf::Option<Self> {
                __aicf::Some(Self { $($flag: $crate::Fact::UNKNOWN,)* $($field: __aicf::None,)* })
            }
        }

        impl __aicf::Serialize for $type {
            fn serialize<S: __aicf::Serializer>(&self, serializer: S) -> __aicf::Result<S::Ok, S::Error> {
                __aicf::serialize_facts(&$crate::FactSet::to_facts(self), serializer)
            }
        }
    };
}

/// Implements `Bundle` for the generated `Input` enum, which has one variant for each capability.
#[doc(hidden)]
#[macro_export]
macro_rules! __bundle {
    ($catalog:ident, $has_journal:literal, $input:ident { $($position:literal => $variant:ident = $capability:ty),* }) => {
        impl $crate::Bundle for $input {
            type Whole = Self;
            const HAS_JOURNAL: bool = $has_journal;

            #[inline]
            fn tables() -> &'static __aicf::Tables {
                $catalog.tables()
            }

            #[inline]
            fn check_types(
                position: usize,
                arguments: __aicf::Json<'_>,
            ) -> __aicf::Decoded<()> {
                <Self as __aicf::InputEnum>::decode(position, arguments).map(|_| ())
            }
        }

        impl __aicf::InputEnum for $input {
            #[inline]
            fn decode(
                position: usize,
                json: __aicf::Json<'_>,
            ) -> __aicf::Decoded<Self> {
                match position {
                    $($position => __aicf::decode_input::<$capability>(json, Self::$variant),)*
                    _ => __aicf::Err(__aicf::mismatch(json, "a call to a capability")),
                }
            }
        }

        impl __aicf::Encode for $input {
            #[inline]
            fn encode(&self, out: &mut __aicf::Builder<'_>) {
                match self {
                    $(Self::$variant(input) => __aicf::encode_input::<$capability>(input, out),)*
                }
            }
        }

        impl __aicf::Serialize for $input {
            fn serialize<S: __aicf::Serializer>(&self, serializer: S) -> __aicf::Result<S::Ok, S::Error> {
                __aicf::serialize(self, serializer)
            }
        }
    };
}

/// Routes each position in the catalog to its capability's handler, for any host with the trait `$handlers`.
#[doc(hidden)]
#[macro_export]
macro_rules! __routes {
    ($bundle:ident, $handlers:ident, $shared:ty, [$($position:literal => $capability:ty),*]) => {
        impl<H: $handlers> $crate::Route<H> for $bundle {
            fn route(position: usize) -> __aicf::Option<__aicf::BindFn<H>> {
                match position {
                    $($position => __aicf::Some(__aicf::bind::<$capability, H>),)*
                    _ => __aicf::None,
                }
            }

            fn lend<'a>(host: &'a H, into: &mut __aicf::Services<'a>) {
                <$shared as __aicf::Supplied<H>>::lend(host, into);
            }
        }
    };
}
