//! The impls of generated types. They only pair Rust fields and variants with a row of the layout
//! table, which costs a host far less build time than serde's derives would. Their
//! functions are `#[inline]` so that, like generic ones, they are compiled only where they are used.

/// Makes a struct, whose fields follow its layout, convertible.
#[doc(hidden)]
#[macro_export]
macro_rules! __struct {
    ($tables:ident[$layout:literal], $type:ident { $($field:ident $(as $codec:ty)?),* } $(, $rest:ident $(as $rest_codec:ty)?)?) => {
        impl $crate::__private::generated::Decode for $type {
            #[inline]
            fn decode(json: $crate::__private::generated::Json<'_>) -> ::core::result::Result<Self, $crate::__private::generated::Mismatch> {
                let mut slots = [::core::option::Option::None; _];
                if let ::core::result::Result::Err(mismatch) = $crate::__private::generated::fields(&$tables.tables.schemas, $layout, json, &mut slots) {
                    return ::core::result::Result::Err(mismatch);
                }
                let [$($field),*] = slots;
                ::core::result::Result::Ok(Self {
                    $($field: match $crate::__private::generated::decode_field($field, json) {
                        ::core::result::Result::Ok(value) => $(<$codec as $crate::__private::generated::Codec<_>>::unwrap)?(value),
                        ::core::result::Result::Err(mismatch) => return ::core::result::Result::Err(mismatch),
                    },)*
                    $($rest: $(<$rest_codec as $crate::__private::generated::Codec<_>>::unwrap)?($crate::__private::generated::decode_rest(&$tables.tables.schemas, $layout, json)?),)?
                })
            }
        }

        impl $crate::__private::generated::Encode for $type {
            #[inline]
            fn encode(&self, out: &mut $crate::__private::generated::Builder<'_>) {
                $crate::__private::generated::encode_struct(&$tables.tables.schemas, $layout, &[$($(&<$codec as $crate::__private::generated::Codec<_>>::wrap)?(&self.$field)),*], &[$($(&<$rest_codec>::members)?(&self.$rest))?], out);
            }
        }

        $crate::__serde!($tables[$layout], $type);
    };
}

/// Makes an enum, whose variants follow its layout and each hold one value, convertible.
#[doc(hidden)]
#[macro_export]
macro_rules! __union {
    ($tables:ident[$layout:literal], $type:ident { $($variant:ident = $position:literal $(as $codec:ty)?),* }) => {
        impl $crate::__private::generated::Decode for $type {
            #[inline]
            fn decode(json: $crate::__private::generated::Json<'_>) -> ::core::result::Result<Self, $crate::__private::generated::Mismatch> {
                match $crate::__private::generated::variant(&$tables.tables.schemas, $layout, json) {
                    $(::core::option::Option::Some($position) => $crate::__private::generated::Decode::decode(json)$(.map(<$codec as $crate::__private::generated::Codec<_>>::unwrap))?.map(Self::$variant),)*
                    _ => ::core::result::Result::Err($crate::__private::generated::Mismatch::new(json, "one of the allowed forms")),
                }
            }
        }

        impl $crate::__private::generated::Encode for $type {
            #[inline]
            fn encode(&self, out: &mut $crate::__private::generated::Builder<'_>) {
                match self {
                    $(Self::$variant(value) => $crate::__private::generated::Encode::encode($(&<$codec as $crate::__private::generated::Codec<_>>::wrap)?(value), out),)*
                }
            }
        }

        $crate::__serde!($tables[$layout], $type);
    };
}

/// Makes an enum of strings convertible.
#[doc(hidden)]
#[macro_export]
macro_rules! __strings {
    ($type:ident { $($variant:ident = $name:literal),* }) => {
        $crate::__names!($type { $($variant = $name),* });

        impl $crate::__private::generated::Decode for $type {
            #[inline]
            fn decode(json: $crate::__private::generated::Json<'_>) -> ::core::result::Result<Self, $crate::__private::generated::Mismatch> {
                match json.as_str().map(::core::str::FromStr::from_str) {
                    ::core::option::Option::Some(::core::result::Result::Ok(variant)) => ::core::result::Result::Ok(variant),
                    _ => ::core::result::Result::Err($crate::__private::generated::Mismatch::new(json, "one of the allowed strings")),
                }
            }
        }

        impl $crate::__private::generated::Encode for $type {
            #[inline]
            fn encode(&self, out: &mut $crate::__private::generated::Builder<'_>) {
                out.string(self.as_str());
            }
        }
    };
}

/// Implements `Default` for a struct with no required property: the value that `{}` decodes to.
#[doc(hidden)]
#[macro_export]
macro_rules! __default {
    ($tables:ident[$layout:literal], $type:ident) => {
        impl ::core::default::Default for $type {
            #[inline]
            fn default() -> Self {
                match $crate::__private::generated::default_of(&$tables.tables.schemas, $layout) {
                    ::core::option::Option::Some(value) => value,
                    // No field is required, and the generator has validated each default against its schema.
                    ::core::option::Option::None => {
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
    ($tables:ident[$layout:literal], $type:ident) => {
        impl $crate::__private::generated::Serialize for $type {
            fn serialize<S: $crate::__private::generated::Serializer>(
                &self,
                serializer: S,
            ) -> ::core::result::Result<S::Ok, S::Error> {
                $crate::__private::generated::serialize(self, serializer)
            }
        }

        impl<'de> $crate::__private::generated::Deserialize<'de> for $type {
            fn deserialize<D: $crate::__private::generated::Deserializer<'de>>(
                deserializer: D,
            ) -> ::core::result::Result<Self, D::Error> {
                $crate::__private::generated::deserialize(&$tables.tables.schemas, $layout, deserializer)
            }
        }
    };
}
