//! Rows as text, which is how generated code holds them.
//!
//! rustc takes about 6 ms to check one capability's rows as Rust expressions, and almost no time to check a
//! string. A number is packed as its digits and a space. A text is its length in bytes, as a number, followed
//! by the text, so `abc` becomes `3 abc`. A list is its length and its items, and an enum is its variant's
//! position and its fields.

use std::borrow::Cow;
use std::fmt::Write;

use super::{List, Text};

/// A row, or a part of one, that can be packed into text. Only the generator calls `pack`, so the
/// implementations are `#[inline]`, which spares this crate's own build from compiling them.
pub trait Packed: Sized {
    fn pack(&self, out: &mut String);

    fn unpack(row: &mut Unpacker) -> Self;
}

/// What is left to read of one row. Texts are borrowed from it.
pub struct Unpacker(&'static str);

impl Unpacker {
    pub(super) fn table<T: Packed + Clone>(rows: &[&'static str]) -> List<T> {
        let mut table = Vec::with_capacity(rows.len());
        for row in rows {
            let mut row = Self(row);
            table.push(T::unpack(&mut row));
            if !row.0.is_empty() {
                edited();
            }
        }
        Cow::Owned(table)
    }

    pub(super) fn number(&mut self) -> u64 {
        let mut number = 0u64;
        for (position, byte) in self.0.bytes().enumerate() {
            match byte {
                b'0'..=b'9' => number = number.wrapping_mul(10).wrapping_add((byte - b'0').into()),
                b' ' if position > 0 => {
                    self.0 = &self.0[position + 1..];
                    return number;
                }
                _ => break,
            }
        }
        edited()
    }

    fn text(&mut self) -> &'static str {
        let length = self.number() as usize;
        let Some((text, rest)) = self.0.split_at_checked(length) else { edited() };
        self.0 = rest;
        text
    }
}

/// Panics on a row that cannot be unpacked. The build has checked that the generator packed the rows in this
/// crate's format, so such a row must have been edited since.
#[cold]
#[expect(clippy::panic, reason = "no call may be decided by damaged tables")]
pub(super) fn edited() -> ! {
    panic!("the tables in aicf's generated code have been edited: generate the code again")
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Packed for $type {
            #[inline]
            fn pack(&self, out: &mut String) {
                let _ = write!(out, "{} ", *self as u64);
            }

            fn unpack(row: &mut Unpacker) -> Self {
                row.number() as Self
            }
        }
    )*};
}

integers!(u8, u16, u32, u64, i64, usize);

impl Packed for bool {
    #[inline]
    fn pack(&self, out: &mut String) {
        u8::from(*self).pack(out);
    }

    fn unpack(row: &mut Unpacker) -> Self {
        row.number() != 0
    }
}

impl Packed for f64 {
    #[inline]
    fn pack(&self, out: &mut String) {
        self.to_bits().pack(out);
    }

    fn unpack(row: &mut Unpacker) -> Self {
        Self::from_bits(row.number())
    }
}

impl Packed for Text {
    #[inline]
    fn pack(&self, out: &mut String) {
        self.len().pack(out);
        out.push_str(self);
    }

    fn unpack(row: &mut Unpacker) -> Self {
        Cow::Borrowed(row.text())
    }
}

impl<T: Packed + Clone> Packed for List<T> {
    fn pack(&self, out: &mut String) {
        self.len().pack(out);
        self.iter().for_each(|item| item.pack(out));
    }

    fn unpack(row: &mut Unpacker) -> Self {
        let length = row.number() as usize;
        let mut items = Vec::with_capacity(length.min(row.0.len()));
        while items.len() < length {
            items.push(T::unpack(row));
        }
        Cow::Owned(items)
    }
}

impl<T: Packed> Packed for Option<T> {
    fn pack(&self, out: &mut String) {
        self.is_some().pack(out);
        self.iter().for_each(|value| value.pack(out));
    }

    fn unpack(row: &mut Unpacker) -> Self {
        if bool::unpack(row) { Some(T::unpack(row)) } else { None }
    }
}

impl<A: Packed, B: Packed> Packed for (A, B) {
    fn pack(&self, out: &mut String) {
        self.0.pack(out);
        self.1.pack(out);
    }

    fn unpack(row: &mut Unpacker) -> Self {
        (A::unpack(row), B::unpack(row))
    }
}

#[cfg(test)]
mod tests {
    use std::panic::catch_unwind;

    use super::*;

    type Row = (List<Text>, (Option<i64>, f64));

    #[test]
    fn a_row_comes_back_whole_and_an_edited_one_is_not_used() {
        let row: Row = (vec!["12 é\n\"".into(), "".into()].into(), (Some(i64::MIN), -0.1));
        let mut packed = String::new();
        row.pack(&mut packed);
        let packed: &str = packed.leak();
        assert_eq!(*Unpacker::table::<Row>(&[packed]), [row]);
        for edited in [packed.replace('é', "e"), packed.trim_end().to_owned(), format!("{packed}0 ")] {
            let edited: &str = edited.leak();
            assert!(catch_unwind(|| Unpacker::table::<Row>(&[edited])).is_err(), "{edited}");
        }
    }
}
