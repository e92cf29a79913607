//! Converting values that hold the host's own types.
//!
//! The orphan rule stops generated code from implementing `Decode` or `Encode` for a type such as `Uuid`. So
//! it names a codec: a marker type with the same shape as the value's type, such as `Option<Vec<BySerde>>`
//! for an `Option<Vec<Uuid>>`.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind};

use aicf_core::json::{Builder, Json, Number, add_value};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::decode::not_accepted;
use super::encode::Members;
use super::{Decode, Decoded, Encode, Maybe};

pub trait Codec<T> {
    /// What is decoded in the place of a `T`.
    type StandIn: Decode;

    fn unwrap(decoded: Self::StandIn) -> T;

    /// What is encoded in the place of a `T`.
    fn wrap(value: &T) -> impl Encode;

    #[inline]
    fn decode(json: Json<'_>) -> Decoded<T> {
        Self::StandIn::decode(json).map(Self::unwrap)
    }
}

/// The codec of a type that implements `Decode` and `Encode` itself, such as `String` or a generated struct.
pub struct Direct;

impl<T: Decode + Encode> Codec<T> for Direct {
    type StandIn = T;

    #[inline]
    fn unwrap(decoded: T) -> T {
        decoded
    }

    #[inline]
    fn wrap(value: &T) -> impl Encode {
        value
    }

    #[inline(always)]
    fn decode(json: Json<'_>) -> Decoded<T> {
        T::decode(json)
    }
}

/// The codec of a type that the host chose, such as `Uuid`, which is converted through serde.
pub struct BySerde;

pub struct Hosted<T>(T);

impl<T: DeserializeOwned> Decode for Hosted<T> {
    fn decode(json: Json<'_>) -> Decoded<Self> {
        // A model chooses the value, so it could make the host's `Deserialize` panic. The call must still be
        // answered.
        match catch_unwind(AssertUnwindSafe(|| serde_json::from_value(json.to_value()))) {
            Ok(Ok(value)) => Ok(Self(value)),
            Ok(Err(error)) => Err(not_accepted(json, &error.to_string())),
            Err(_) => Err(not_accepted(json, "it could not be read")),
        }
    }
}

impl<T: Serialize> Encode for Hosted<&T> {
    fn encode(&self, out: &mut Builder<'_>) {
        match serde_json::to_value(self.0) {
            Ok(value) => add_value(out, &value),
            // The value could not be serialized. NaN stands in for it, because NaN fails all validation.
            Err(_) => out.number(Number::Float(f64::NAN)),
        }
    }
}

impl<T: Serialize + DeserializeOwned> Codec<T> for BySerde {
    type StandIn = Hosted<T>;

    fn unwrap(decoded: Hosted<T>) -> T {
        decoded.0
    }

    fn wrap(value: &T) -> impl Encode {
        Hosted(value)
    }
}

impl<T, C: Codec<T>> Codec<Option<T>> for Option<C> {
    type StandIn = Option<C::StandIn>;

    fn unwrap(decoded: Self::StandIn) -> Option<T> {
        decoded.map(C::unwrap)
    }

    fn wrap(value: &Option<T>) -> impl Encode {
        value.as_ref().map(C::wrap)
    }
}

impl<T, C: Codec<T>> Codec<Maybe<T>> for Maybe<C> {
    type StandIn = Maybe<C::StandIn>;

    fn unwrap(decoded: Self::StandIn) -> Maybe<T> {
        decoded.map(C::unwrap)
    }

    fn wrap(value: &Maybe<T>) -> impl Encode {
        value.as_ref().map(C::wrap)
    }
}

impl<T, C: Codec<T>> Codec<Box<T>> for Box<C> {
    type StandIn = C::StandIn;

    fn unwrap(decoded: Self::StandIn) -> Box<T> {
        Box::new(C::unwrap(decoded))
    }

    fn wrap(value: &Box<T>) -> impl Encode {
        C::wrap(value)
    }
}

impl<T, C: Codec<T>> Codec<Vec<T>> for Vec<C> {
    type StandIn = Vec<C::StandIn>;

    fn unwrap(decoded: Self::StandIn) -> Vec<T> {
        decoded.into_iter().map(C::unwrap).collect()
    }

    fn wrap(value: &Vec<T>) -> impl Encode {
        value.iter().map(C::wrap).collect::<Vec<_>>()
    }
}

/// For a map whose values have the codec `C`.
pub struct MapOf<C>(PhantomData<C>);

impl<C> MapOf<C> {
    pub fn members<T>(map: &BTreeMap<String, T>) -> impl Members + Encode
    where
        C: Codec<T>,
    {
        map.iter().map(|(name, value)| (name.clone(), C::wrap(value))).collect::<BTreeMap<_, _>>()
    }
}

impl<T, C: Codec<T>> Codec<BTreeMap<String, T>> for MapOf<C> {
    type StandIn = BTreeMap<String, C::StandIn>;

    fn unwrap(decoded: Self::StandIn) -> BTreeMap<String, T> {
        decoded.into_iter().map(|(name, value)| (name, C::unwrap(value))).collect()
    }

    fn wrap(value: &BTreeMap<String, T>) -> impl Encode {
        Self::members(value)
    }
}

macro_rules! tuple_codecs {
    ($($($codec:ident $item:ident $position:tt)+;)*) => {$(
        impl<$($item, $codec: Codec<$item>),+> Codec<($($item,)+)> for ($($codec,)+) {
            type StandIn = ($($codec::StandIn,)+);

            fn unwrap(decoded: Self::StandIn) -> ($($item,)+) {
                ($($codec::unwrap(decoded.$position),)+)
            }

            fn wrap(value: &($($item,)+)) -> impl Encode {
                ($($codec::wrap(&value.$position),)+)
            }
        }
    )*};
}

tuple_codecs! {
    C0 T0 0 C1 T1 1;
    C0 T0 0 C1 T1 1 C2 T2 2;
    C0 T0 0 C1 T1 1 C2 T2 2 C3 T3 3;
    C0 T0 0 C1 T1 1 C2 T2 2 C3 T3 3 C4 T4 4;
    C0 T0 0 C1 T1 1 C2 T2 2 C3 T3 3 C4 T4 4 C5 T5 5;
}
