//! `Serialize` and `Deserialize` for plain structs. serde's derive would make every host build a procedural
//! macro and syn.

use serde::de::{DeserializeOwned, Error};
use serde_json::{Map, Value};

/// Serializes values as one object. A member with `unless` is left out if that holds.
macro_rules! serialize_object {
    ($serializer:expr, $name:expr, { $($key:expr => $value:expr $(; unless $is_left_out:expr)?),* $(,)? }) => {{
        use serde::ser::SerializeStruct;
        let length = 0 $(+ usize::from(true $(&& !$is_left_out)?))*;
        let mut object = $serializer.serialize_struct($name, length)?;
        $(if true $(&& !$is_left_out)? {
            object.serialize_field($key, &$value)?;
        })*
        object.end()
    }};
}

/// Implements `Serialize`, given the key of each field. A field with `unless Option::is_none`, for example,
/// is left out when that function returns true. One with `=> f` is serialized as what `f` makes of it.
macro_rules! serialize_fields {
    ($type:ident $(<$lifetime:lifetime>)? { $($field:ident: $key:expr $(=> $convert:path)? $(; unless $is_left_out:path)?),* $(,)? }) => {
        impl serde::Serialize for $type $(<$lifetime>)? {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let Self { $($field),* } = self;
                $crate::serde_object::serialize_object!(serializer, stringify!($type), {
                    $($key => $($convert)?($field) $(; unless $is_left_out($field))?),*
                })
            }
        }
    };
}

/// Implements `Serialize` and `Deserialize` for a struct that hosts store, with the field names as keys.
/// `amended => or false` reads a missing key as `false`. An `Option` field needs no `or`: it becomes `None`.
macro_rules! stored_fields {
    ($type:ident { $($field:ident $(; unless $is_left_out:path)? $(=> or $default:expr)?),* $(,)? }) => {
        $crate::serde_object::serialize_fields!($type { $($field: stringify!($field) $(; unless $is_left_out)?),* });

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let mut members = serde_json::Map::deserialize(deserializer)?;
                Ok(Self {$(
                    $field: $crate::serde_object::take(&mut members, stringify!($field), None$(.or(Some($default)))?)?
                ),*})
            }
        }
    };
}

pub(crate) use serialize_fields;
pub(crate) use serialize_object;
pub(crate) use stored_fields;

pub(crate) fn take<T: DeserializeOwned, E: Error>(
    members: &mut Map<String, Value>,
    key: &'static str,
    default: Option<T>,
) -> Result<T, E> {
    match (members.remove(key), default) {
        (Some(member), _) => {
            T::deserialize(member).map_err(|cause| E::custom(format_args!("`{key}`: {cause}")))
        }
        (None, Some(default)) => Ok(default),
        (None, None) => T::deserialize(Value::Null).map_err(|_| E::missing_field(key)),
    }
}
