//! The impls of generated types. They only pair Rust fields and variants with a row of the layout
//! table, which costs a host far less build time than serde's derives would. Their
//! functions are `#[inline]` so that, like generic ones, they are compiled only where they are used.

/// Makes a struct, whose fields follow its layout, convertible.
#[doc(hidden)]
#[macro_export]
macro_rules! __struct {
    ($tables:ident[$layout:literal], $type:ident { $($field:ident),* } $(, $rest:ident)?) => {
        impl $crate::__private::Decode for $type {
            #[inline]
            fn decode(json: $crate::__private::Json<'_>) -> ::core::result::Result<Self, $crate::__private::Mismatch> {
                let mut slots = [::core::option::Option::None; _];
                if let ::core::result::Result::Err(mismatch) = $tables.schemas.fields($layout, json, &mut slots) {
                    return ::core::result::Result::Err(mismatch);
                }
                let [$($field),*] = slots;
                ::core::result::Result::Ok(Self {
                    $($field: match $crate::__private::decode_field($field, json) {
                        ::core::result::Result::Ok(value) => value,
                        ::core::result::Result::Err(mismatch) => return ::core::result::Result::Err(mismatch),
                    },)*
                    $($rest: $tables.schemas.rest($layout, json)?,)?
                })
            }
        }

        impl $crate::__private::Encode for $type {
            #[inline]
            fn encode(&self, out: &mut $crate::__private::Builder<'_>) {
                $tables.schemas.encode_struct($layout, &[$(&self.$field),*], &[$(&self.$rest)?], out);
            }
        }

        $crate::__serde!($type);
    };
}

/// Makes an enum, whose variants follow its layout and each hold one value, convertible.
#[doc(hidden)]
#[macro_export]
macro_rules! __union {
    ($tables:ident[$layout:literal], $type:ident { $($variant:ident = $position:literal),* }) => {
        impl $crate::__private::Decode for $type {
            #[inline]
            fn decode(json: $crate::__private::Json<'_>) -> ::core::result::Result<Self, $crate::__private::Mismatch> {
                match $tables.schemas.variant($layout, json) {
                    $(::core::option::Option::Some($position) => $crate::__private::Decode::decode(json).map(Self::$variant),)*
                    _ => ::core::result::Result::Err($crate::__private::Mismatch::new(json, "one of the allowed forms")),
                }
            }
        }

        impl $crate::__private::Encode for $type {
            #[inline]
            fn encode(&self, out: &mut $crate::__private::Builder<'_>) {
                match self {
                    $(Self::$variant(value) => $crate::__private::Encode::encode(value, out),)*
                }
            }
        }

        $crate::__serde!($type);
    };
}

/// Makes an enum of strings convertible.
#[doc(hidden)]
#[macro_export]
macro_rules! __strings {
    ($type:ident { $($variant:ident = $name:literal),* }) => {
        $crate::__names!($type { $($variant = $name),* });

        impl $crate::__private::Decode for $type {
            #[inline]
            fn decode(json: $crate::__private::Json<'_>) -> ::core::result::Result<Self, $crate::__private::Mismatch> {
                match json.as_str().map(::core::str::FromStr::from_str) {
                    ::core::option::Option::Some(::core::result::Result::Ok(variant)) => ::core::result::Result::Ok(variant),
                    _ => ::core::result::Result::Err($crate::__private::Mismatch::new(json, "one of the allowed strings")),
                }
            }
        }

        impl $crate::__private::Encode for $type {
            #[inline]
            fn encode(&self, out: &mut $crate::__private::Builder<'_>) {
                out.string(self.as_str());
            }
        }
    };
}

/// Implements `Default` for a struct with no required property: the value that `{}` decodes to.
#[doc(hidden)]
#[macro_export]
macro_rules! __default {
    ($type:ident) => {
        impl ::core::default::Default for $type {
            #[inline]
            fn default() -> Self {
                match $crate::__private::Decode::decode($crate::__private::Document::empty_object().root()) {
                    ::core::result::Result::Ok(value) => value,
                    // INVARIANT: no field is required, and the generator has validated each default.
                    ::core::result::Result::Err(_) => ::core::unreachable!(),
                }
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __serde {
    ($type:ident) => {
        impl $crate::__private::Serialize for $type {
            fn serialize<S: $crate::__private::Serializer>(
                &self,
                serializer: S,
            ) -> ::core::result::Result<S::Ok, S::Error> {
                $crate::__private::serialize(self, serializer)
            }
        }

        impl<'de> $crate::__private::Deserialize<'de> for $type {
            fn deserialize<D: $crate::__private::Deserializer<'de>>(
                deserializer: D,
            ) -> ::core::result::Result<Self, D::Error> {
                $crate::__private::deserialize(deserializer)
            }
        }
    };
}
