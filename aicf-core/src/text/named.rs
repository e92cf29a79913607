//! Enums whose variants each have one name on the wire.

use std::fmt;

use super::suggestions::suggestion;
use super::wording::backticked;

/// A string that names no variant of an enum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName {
    name: String,
    known: &'static [&'static str],
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let help = suggestion(&self.name, self.known.iter().copied(), "the names are");
        write!(f, "unknown name {}; {help}", backticked(&self.name))
    }
}

impl std::error::Error for UnknownName {}

/// Gives an enum of unit variants its names: `ALL`, `as_str`, `Display`, `FromStr` and serde.
#[doc(hidden)]
#[macro_export]
macro_rules! __names {
    ($type:ident { $($variant:ident = $name:literal),* $(,)? }) => {
        impl $type {
            /// Every variant, in order.
            #[allow(dead_code, reason = "a private enum may not need it")]
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];
            /// The name of every variant, in order.
            pub const NAMES: &'static [&'static str] = &[$($name),*];

            /// The name as JSON and manifests write it.
            #[must_use]
            #[inline]
            pub const fn as_str(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }

        impl ::core::convert::AsRef<str> for $type {
            #[inline]
            fn as_ref(&self) -> &str {
                self.as_str()
            }
        }

        impl ::core::fmt::Display for $type {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl ::core::str::FromStr for $type {
            type Err = $crate::text::UnknownName;

            #[inline]
            fn from_str(name: &str) -> ::core::result::Result<Self, $crate::text::UnknownName> {
                $crate::text::parse_name(name, Self::ALL, Self::NAMES)
            }
        }

        impl $crate::text::serde::Serialize for $type {
            fn serialize<S: $crate::text::serde::Serializer>(&self, serializer: S) -> ::core::result::Result<S::Ok, S::Error> {
                serializer.serialize_str(self.as_str())
            }
        }

        impl<'de> $crate::text::serde::Deserialize<'de> for $type {
            fn deserialize<D: $crate::text::serde::Deserializer<'de>>(deserializer: D) -> ::core::result::Result<Self, D::Error> {
                $crate::text::deserialize_name(deserializer)
            }
        }
    };
}

/// Declares an enum together with each variant's name in JSON and manifests, as in `Low = "low"`. The name is
/// put at the start of the variant's documentation.
#[doc(hidden)]
#[macro_export]
macro_rules! __named_enum {
    ($(#[$attribute:meta])* $visibility:vis enum $type:ident { $($(#[$doc:meta])* $variant:ident = $name:literal,)* }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility enum $type {
            $(#[doc = concat!("`", $name, "`.")] $(#[$doc])* $variant,)*
        }

        $crate::__names!($type { $($variant = $name),* });
    };
}

pub use __named_enum as named_enum;

/// `FromStr` for an enum, given its variants and their names.
#[inline]
pub fn parse_name<T: Copy>(
    name: &str,
    variants: &[T],
    names: &'static [&'static str],
) -> Result<T, UnknownName> {
    Ok(variants[position_of(name, names)?])
}

fn position_of(name: &str, known: &'static [&'static str]) -> Result<usize, UnknownName> {
    known.iter().position(|other| *other == name).ok_or_else(|| UnknownName { name: name.to_owned(), known })
}

/// `Deserialize` for an enum of names.
pub fn deserialize_name<'de, T, D>(deserializer: D) -> Result<T, D::Error>
where
    T: std::str::FromStr<Err = UnknownName>,
    D: serde::Deserializer<'de>,
{
    <String as serde::Deserialize>::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
}
