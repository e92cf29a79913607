//! From a normalized document to Rust values.

use std::collections::BTreeMap;

use aicf_core::json::{Json, Number, shown};
use aicf_core::schema::{Violation, position_from};
use aicf_core::text::{printable, shorten};
use serde_json::Value;

use super::Maybe;

/// A decoded value, or why the JSON does not fit its type. JSON that passed validation can fail only in a
/// type that the host chose, such as `uuid::Uuid`.
pub type Decoded<T> = Result<T, Box<Violation>>;

#[cold]
pub fn mismatch(found: Json<'_>, expected: &str) -> Box<Violation> {
    Box::new(Violation::new(found, format!("expected {expected}, found {}", shown(found)), None))
}

/// The error of a type of the host's own, such as `uuid::Uuid`, that refuses a valid value.
#[cold]
pub(super) fn not_accepted(found: Json<'_>, cause: &str) -> Box<Violation> {
    let message = format!("{} is not accepted: {}", shown(found), printable(&shorten(cause, 300)));
    Box::new(Violation::new(found, message, None))
}

/// A type that can be read from JSON, and so can be a field of a generated type. Decoding checks the shape of
/// the JSON, but not constraints such as `minimum`.
pub trait Decode: Sized {
    /// Whether null is one of the type's own values, which an `Option` of it must then keep.
    const HOLDS_NULL: bool = false;

    fn decode(json: Json<'_>) -> Decoded<Self>;

    /// The value of a field whose property is left out.
    fn absent() -> Option<Self> {
        None
    }
}

/// Decodes a member or an item of `parent`, which may be left out.
#[inline(always)]
pub(super) fn decode_part<T: Decode>(part: Option<Json<'_>>, parent: Json<'_>) -> Decoded<T> {
    match part {
        Some(json) => T::decode(json),
        None => T::absent().ok_or_else(|| mismatch(parent, "every required property")),
    }
}

/// Decodes an enum of strings, given its variants and their names.
#[inline]
pub fn decode_name<T: Copy>(json: Json<'_>, variants: &[T], names: &[&str]) -> Decoded<T> {
    position_of_name(json, names).map(|position| variants[position])
}

fn position_of_name(json: Json<'_>, names: &[&str]) -> Decoded<usize> {
    position_from(names, 0, json, |name| name).ok_or_else(|| mismatch(json, "one of the allowed strings"))
}

pub(super) fn decode_members<T: Decode>(
    object: Json<'_>,
    wanted: &dyn Fn(&str) -> bool,
) -> Decoded<BTreeMap<String, T>> {
    let mut map = BTreeMap::new();
    for (key, value) in object.members() {
        if wanted(key.text()) {
            map.insert(key.text().to_owned(), T::decode(value)?);
        }
    }
    Ok(map)
}

macro_rules! decode_scalars {
    ($($type:ty, $expected:literal, |$json:ident| $read:expr;)*) => {$(
        impl Decode for $type {
            #[inline(always)]
            fn decode($json: Json<'_>) -> Decoded<Self> {
                $read.ok_or_else(|| mismatch($json, $expected))
            }
        }
    )*};
}

decode_scalars! {
    (), "null", |json| json.is_null().then_some(());
    bool, "a boolean", |json| json.as_bool();
    i64, "a signed 64-bit integer", |json| json.as_number().and_then(|number| number.as_integer()?.try_into().ok());
    u64, "an unsigned 64-bit integer", |json| json.as_number().and_then(|number| number.as_integer()?.try_into().ok());
    f64, "a number", |json| json.as_number().map(Number::as_f64);
    String, "a string", |json| json.as_str().map(str::to_owned);
}

impl Decode for Value {
    const HOLDS_NULL: bool = true;

    fn decode(json: Json<'_>) -> Decoded<Self> {
        Ok(json.to_value())
    }
}

impl<T: Decode> Decode for Option<T> {
    #[inline]
    fn decode(json: Json<'_>) -> Decoded<Self> {
        if json.is_null() && !T::HOLDS_NULL {
            return Ok(None);
        }
        T::decode(json).map(Some)
    }

    #[inline]
    fn absent() -> Option<Self> {
        Some(None)
    }
}

impl<T: Decode> Decode for Maybe<T> {
    #[inline]
    fn decode(json: Json<'_>) -> Decoded<Self> {
        if json.is_null() { Ok(Self::Null) } else { T::decode(json).map(Self::Value) }
    }

    #[inline]
    fn absent() -> Option<Self> {
        Some(Self::Absent)
    }
}

impl<T: Decode> Decode for Box<T> {
    fn decode(json: Json<'_>) -> Decoded<Self> {
        T::decode(json).map(Box::new)
    }

    fn absent() -> Option<Self> {
        T::absent().map(Box::new)
    }
}

impl<T: Decode> Decode for Vec<T> {
    fn decode(json: Json<'_>) -> Decoded<Self> {
        if !json.is_array() {
            return Err(mismatch(json, "an array"));
        }
        let mut items = Vec::with_capacity(json.count());
        for item in json.items() {
            items.push(T::decode(item)?);
        }
        Ok(items)
    }
}

impl<T: Decode> Decode for BTreeMap<String, T> {
    fn decode(json: Json<'_>) -> Decoded<Self> {
        if json.is_object() { decode_members(json, &|_| true) } else { Err(mismatch(json, "an object")) }
    }
}

macro_rules! decode_tuples {
    ($($length:literal: $($item:ident)+;)*) => {$(
        impl<$($item: Decode),+> Decode for ($($item,)+) {
            fn decode(json: Json<'_>) -> Decoded<Self> {
                let mut items = json.items();
                if items.len() != $length {
                    return Err(mismatch(json, concat!("an array of ", $length, " items")));
                }
                Ok(($(decode_part::<$item>(items.next(), json)?,)+))
            }
        }
    )*};
}

decode_tuples! { 2: A B; 3: A B C; 4: A B C D; 5: A B C D E; 6: A B C D E F; }
