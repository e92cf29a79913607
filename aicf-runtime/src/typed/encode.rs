//! From Rust values to a document.

use std::collections::BTreeMap;

use aicf_core::json::{Builder, Document, Number, add_value, build_json};
use aicf_core::tables::{Id, Presence, Schemas};
use serde_json::Value;

use super::Maybe;

/// A type that can be written as JSON, and so can be a field of a generated type.
pub trait Encode {
    fn encode(&self, out: &mut Builder<'_>);

    /// Whether an optional field with this value is left out.
    fn is_absent(&self) -> bool {
        false
    }
}

/// A map, whose entries join the members of an object.
pub trait Members {
    fn encode_members(&self, out: &mut Builder<'_>);
}

pub fn document_of(value: &dyn Encode) -> Document<'static> {
    build_json(|out| value.encode(out))
}

/// Encodes a struct, given the value of each field of its `layout`.
pub fn encode_struct(
    tables: &Schemas,
    layout: Id,
    values: &[&dyn Encode],
    rest: &[&dyn Members],
    out: &mut Builder<'_>,
) {
    let (fields, fixed) = tables.struct_layout(layout);
    out.object(|out| {
        for (name, value) in fixed {
            out.key(name);
            out.string(value);
        }
        for (field, value) in fields.iter().zip(values) {
            let is_always_written = matches!(field.presence, Presence::Required | Presence::Defaulted(_));
            if is_always_written || !value.is_absent() {
                out.key(&field.name);
                value.encode(out);
            }
        }
        rest.iter().for_each(|rest| rest.encode_members(out));
    });
}

macro_rules! encode_scalars {
    ($($type:ty, |$value:pat_param, $out:ident| $write:expr;)*) => {$(
        impl Encode for $type {
            fn encode(&self, $out: &mut Builder<'_>) {
                let $value = self;
                $write;
            }
        }
    )*};
}

encode_scalars! {
    (), |(), out| out.null();
    bool, |value, out| out.bool(*value);
    i64, |value, out| out.number(Number::Signed(*value));
    u64, |value, out| out.number(i64::try_from(*value).map_or(Number::Unsigned(*value), Number::Signed));
    f64, |value, out| out.number(Number::from_f64(*value));
    String, |value, out| out.string(value);
    Value, |value, out| add_value(out, value);
}

impl<T: Encode> Encode for Option<T> {
    fn encode(&self, out: &mut Builder<'_>) {
        match self {
            Some(value) => value.encode(out),
            None => out.null(),
        }
    }

    fn is_absent(&self) -> bool {
        self.is_none()
    }
}

impl<T: Encode> Encode for Maybe<T> {
    fn encode(&self, out: &mut Builder<'_>) {
        match self {
            Self::Value(value) => value.encode(out),
            Self::Absent | Self::Null => out.null(),
        }
    }

    fn is_absent(&self) -> bool {
        matches!(self, Self::Absent)
    }
}

impl<T: Encode> Encode for &T {
    fn encode(&self, out: &mut Builder<'_>) {
        T::encode(self, out);
    }

    fn is_absent(&self) -> bool {
        T::is_absent(self)
    }
}

impl<T: Encode> Encode for Box<T> {
    fn encode(&self, out: &mut Builder<'_>) {
        T::encode(self, out);
    }

    fn is_absent(&self) -> bool {
        T::is_absent(self)
    }
}

impl<T: Encode> Encode for Vec<T> {
    fn encode(&self, out: &mut Builder<'_>) {
        out.array(|out| {
            for item in self {
                item.encode(out);
            }
        });
    }
}

impl<T: Encode> Members for BTreeMap<String, T> {
    fn encode_members(&self, out: &mut Builder<'_>) {
        for (name, value) in self {
            out.key(name);
            value.encode(out);
        }
    }
}

impl<T: Encode> Encode for BTreeMap<String, T> {
    fn encode(&self, out: &mut Builder<'_>) {
        out.object(|out| self.encode_members(out));
    }
}

macro_rules! encode_tuples {
    ($($($item:ident $position:tt)+;)*) => {$(
        impl<$($item: Encode),+> Encode for ($($item,)+) {
            fn encode(&self, out: &mut Builder<'_>) {
                out.array(|out| { $(self.$position.encode(out);)+ });
            }
        }
    )*};
}

encode_tuples! { A 0 B 1; A 0 B 1 C 2; A 0 B 1 C 2 D 3; A 0 B 1 C 2 D 3 E 4; A 0 B 1 C 2 D 3 E 4 F 5; }
