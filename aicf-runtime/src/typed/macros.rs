//! The impls of generated types. They only pair Rust fields and variants with a row of the layout
//! table, which costs a host far less build time than serde's derives would. Their
//! functions are `#[inline]` so that, like generic ones, they are compiled only where they are used.
//!
//! Every generated module has `__aicf` and `__schemas` in scope. Short paths save rustc time and memory.

/// Implements `Decode`, `Encode` and serde's traits for a generated struct. The fields are listed in the
/// order of row `$layout` of the layout table, in bracketed groups of up to `MAX_GROUP`.
#[doc(hidden)]
#[macro_export]
macro_rules! __struct {
    ($layout:literal, $type:ident, $count:literal $([$($field:ident $(as $codec:ty)?),*])+ $(, $rest:ident $(as $rest_codec:ty)?)?) => {
        impl __aicf::Decode for $type {
            #[inline]
            fn decode(json: __aicf::Json<'_>) -> __aicf::Decoded<Self> {
                let mut fields = __aicf::Fields::<$count>::of(__schemas(), $layout, json);
                $(let ($($field,)*) = match fields.decode() {
                    __aicf::Ok(group) => group,
                    __aicf::Err(mismatch) => return __aicf::Err(mismatch),
                };)+
                __aicf::Ok(Self {
                    $($($field: $(<$codec as __aicf::Codec<_>>::unwrap)?($field),)*)+
                    $($rest: $(<$rest_codec as __aicf::Codec<_>>::unwrap)?(__aicf::decode_rest(__schemas(), $layout, json)?),)?
                })
            }
        }

        impl __aicf::Encode for $type {
            #[inline]
            fn encode(&self, out: &mut __aicf::Builder<'_>) {
                __aicf::encode_struct(__schemas(), $layout, &[$($($(&<$codec as __aicf::Codec<_>>::wrap)?(&self.$field),)*)+], &[$($(&<$rest_codec>::members)?(&self.$rest))?], out);
            }
        }

        $crate::__serde!($layout, $type);
    };
}

/// Implements `Decode`, `Encode` and serde's traits for a generated enum whose variants each hold one value.
/// `$position` is a variant's index in row `$layout` of the layout table.
#[doc(hidden)]
#[macro_export]
macro_rules! __union {
    ($layout:literal, $type:ident { $($variant:ident = $position:literal $(as $codec:ty)?),* }) => {
        impl __aicf::Decode for $type {
            #[inline]
            fn decode(json: __aicf::Json<'_>) -> __aicf::Decoded<Self> {
                match __aicf::variant(__schemas(), $layout, json) {
                    $(__aicf::Some($position) => __aicf::Decode::decode(json)$(.map(<$codec as __aicf::Codec<_>>::unwrap))?.map(Self::$variant),)*
                    _ => __aicf::Err(__aicf::mismatch(json, "one of the allowed forms")),
                }
            }
        }

        impl __aicf::Encode for $type {
            #[inline]
            fn encode(&self, out: &mut __aicf::Builder<'_>) {
                match self {
                    $(Self::$variant(value) => __aicf::Encode::encode($(&<$codec as __aicf::Codec<_>>::wrap)?(value), out),)*
                }
            }
        }

        $crate::__serde!($layout, $type);
    };
}

/// Implements `Decode`, `Encode` and the conversions to and from names for a generated enum of strings.
#[doc(hidden)]
#[macro_export]
macro_rules! __strings {
    ($type:ident { $($variant:ident = $name:literal),* }) => {
        __aicf::impl_names!($type { $($variant = $name),* });

        impl __aicf::Decode for $type {
            #[inline]
            fn decode(json: __aicf::Json<'_>) -> __aicf::Decoded<Self> {
                __aicf::decode_name(json, Self::ALL, Self::NAMES)
            }
        }

        impl __aicf::Encode for $type {
            #[inline]
            fn encode(&self, out: &mut __aicf::Builder<'_>) {
                out.string(self.as_str());
            }
        }
    };
}

/// Implements `Default` for a struct with no required property: the value that `{}` decodes to.
#[doc(hidden)]
#[macro_export]
macro_rules! __default {
    ($layout:literal, $type:ident) => {
        impl ::core::default::Default for $type {
            #[inline]
            fn default() -> Self {
                match __aicf::default_of(__schemas(), $layout) {
                    __aicf::Some(value) => value,
                    // No field is required, and the generator has validated each default against its schema.
                    __aicf::None => {
                        ::core::unreachable!("a type of `types` in aicf.yaml refuses its schema's default")
                    }
                }
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __serde {
    ($layout:literal, $type:ident) => {
        impl __aicf::Serialize for $type {
            fn serialize<S: __aicf::Serializer>(&self, serializer: S) -> __aicf::Result<S::Ok, S::Error> {
                __aicf::serialize(self, serializer)
            }
        }

        impl<'de> __aicf::Deserialize<'de> for $type {
            fn deserialize<D: __aicf::Deserializer<'de>>(deserializer: D) -> __aicf::Result<Self, D::Error> {
                __aicf::deserialize(__schemas(), $layout, deserializer)
            }
        }
    };
}
