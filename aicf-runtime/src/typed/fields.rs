//! From an object to the fields of a struct.

use std::collections::BTreeMap;

use aicf_core::json::Json;
use aicf_core::schema::{Violation, position_from};
use aicf_core::tables::{FieldLayout, Id, Presence, Schemas};
use aicf_core::text::backticked;

use super::decode::{decode_members, decode_part};
use super::{Decode, Decoded, mismatch};

/// The members of a JSON object, matched to the `N` fields of a generated struct.
///
/// Generated code decodes the fields in tuples. A statement for each field would add an early return for each
/// field, and checking all those paths would slow rustc down.
pub struct Fields<'a, const N: usize> {
    object: Json<'a>,
    members: [Option<Json<'a>>; N],
    /// How many have been decoded.
    done: usize,
    /// The error, if `object` is no object or lacks a required property. The first [`Self::decode`] returns
    /// it.
    mismatch: Option<Box<Violation>>,
}

impl<'a, const N: usize> Fields<'a, N> {
    #[inline(always)]
    pub fn of(tables: &Schemas, layout: Id, object: Json<'a>) -> Self {
        let mut members = [None; N];
        let mismatch = find_members(tables.struct_layout(layout).0, object, &mut members).err();
        Self { object, members, done: 0, mismatch }
    }

    /// Decodes the next `G::LENGTH` fields as a tuple.
    #[inline(always)]
    pub fn decode<G: Group>(&mut self) -> Decoded<G> {
        if let Some(mismatch) = self.mismatch.take() {
            return Err(mismatch);
        }
        let start = self.done;
        self.done += G::LENGTH;
        G::decode(&self.members[start..self.done], self.object)
    }
}

#[inline]
fn find_members<'a>(
    fields: &[FieldLayout],
    object: Json<'a>,
    members: &mut [Option<Json<'a>>],
) -> Decoded<()> {
    let mut next = 0;
    let mut found = 0;
    for (key, value) in object.members() {
        if let Some(position) = position_from(fields, next, key, |field| &field.name) {
            members[position] = Some(value);
            next = position + 1;
            found += 1;
        }
    }
    if object.is_object() && found == fields.len() { Ok(()) } else { check_required(fields, object, members) }
}

fn check_required(fields: &[FieldLayout], object: Json<'_>, members: &[Option<Json<'_>>]) -> Decoded<()> {
    if !object.is_object() {
        return Err(mismatch(object, "an object"));
    }
    for (field, member) in fields.iter().zip(members) {
        if member.is_none() && field.presence == Presence::Required {
            return Err(mismatch(object, &format!("the property {}", backticked(&field.name))));
        }
    }
    Ok(())
}

/// The members of `object` that the struct `layout` has no field for.
pub fn decode_rest<T: Decode>(
    tables: &Schemas,
    layout: Id,
    object: Json<'_>,
) -> Decoded<BTreeMap<String, T>> {
    let (fields, fixed) = tables.struct_layout(layout);
    decode_members(object, &|name| {
        !fields.iter().any(|field| field.name == name) && !fixed.iter().any(|(known, _)| known == name)
    })
}

/// A tuple of up to [`MAX_GROUP`] fields in a row.
pub trait Group: Sized {
    const LENGTH: usize;

    fn decode(members: &[Option<Json<'_>>], object: Json<'_>) -> Decoded<Self>;
}

impl Group for () {
    const LENGTH: usize = 0;

    #[inline(always)]
    fn decode(_: &[Option<Json<'_>>], _: Json<'_>) -> Decoded<Self> {
        Ok(())
    }
}

macro_rules! groups {
    ($($length:literal: $($field:ident $position:literal)+;)*) => {$(
        impl<$($field: Decode),+> Group for ($($field,)+) {
            const LENGTH: usize = $length;

            #[inline(always)]
            fn decode(members: &[Option<Json<'_>>], object: Json<'_>) -> Decoded<Self> {
                Ok(($(decode_part::<$field>(members[$position], object)?,)+))
            }
        }
    )*};
}

groups! {
    1: A 0;
    2: A 0 B 1;
    3: A 0 B 1 C 2;
    4: A 0 B 1 C 2 D 3;
    5: A 0 B 1 C 2 D 3 E 4;
    6: A 0 B 1 C 2 D 3 E 4 F 5;
    7: A 0 B 1 C 2 D 3 E 4 F 5 G 6;
    8: A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7;
}
