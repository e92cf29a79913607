//! A running count or sum, which entries can join and leave in any order.

use aicf_core::format::Decimal;
use aicf_core::json::{Json, Kind, Number};
use aicf_core::tables::Function;
use aicf_core::text::named_enum;

use super::index::part_of;
use crate::expression::Undecided;
use crate::expression::money::{self, Unrounded};
use crate::serde_object::stored_fields;
use crate::storage::Position;

named_enum! {
    /// What each entry adds to a total.
    pub enum Summand {
        One = "one",
        Integer = "integer",
        Double = "double",
        Decimal = "decimal",
    }
}

impl Summand {
    pub fn of(function: Function) -> Self {
        match function {
            Function::Sum => Self::Integer,
            Function::SumOfDoubles => Self::Double,
            Function::SumOfDecimals => Self::Decimal,
            _ => Self::One,
        }
    }

    /// Reads `value` just as the evaluator's sums do, if it is exact in 28 digits.
    fn read(self, value: Json<'_>) -> Option<Decimal> {
        match (self, value.kind()) {
            (Self::One, _) => Decimal::new(1, 0),
            (Self::Integer, Kind::Number(number)) => Decimal::new(number.as_integer()?, 0),
            (Self::Double, Kind::Number(number)) => Decimal::exactly(Number::Float(number.as_f64())),
            (Self::Decimal, Kind::Number(number)) => money::decimal_of(number),
            (Self::Decimal, Kind::String(text)) => Decimal::parse(text),
            _ => None,
        }
    }
}

/// The total of all the entries from one position on.
#[derive(Clone)]
pub struct Total {
    pub summand: Summand,
    pub member: Option<String>,
    /// The length of its rolling window in nanoseconds. A total for a calendar period has none, and does not move.
    pub length: Option<i64>,
    pub from: Position,
    /// The start of the window that it was last moved to, or is on its way to.
    pub goal: i64,
    /// None of its entries is older, so a window can move up to this time without a read.
    pub oldest: i64,
    pub count: i64,
    pub sum: Unrounded,
    /// How many entries lack the member.
    pub absent: i64,
    /// How many entries `Summand::read` cannot read.
    pub misfits: i64,
}

stored_fields!(Total { summand, member, length, from, goal, oldest, count, sum, absent, misfits });

impl Total {
    /// A total that covers no entry yet.
    pub fn new(summand: Summand, member: Option<String>, length: Option<i64>) -> Self {
        let (from, sum) = (Position::LAST, Unrounded::default());
        Self {
            summand,
            member,
            length,
            from,
            goal: 0,
            oldest: i64::MAX,
            count: 0,
            sum,
            absent: 0,
            misfits: 0,
        }
    }

    /// Adds an entry if `sign` is 1, and takes it off if `sign` is -1.
    pub fn count(&mut self, at: i64, entry: Json<'_>, sign: i64) {
        self.count += sign;
        self.oldest = self.oldest.min(at);
        match part_of(entry, self.member.as_deref()).map(|value| self.summand.read(value)) {
            Some(Some(Decimal { mantissa, scale })) => {
                self.sum = self.sum.plus(Decimal { mantissa: mantissa * i128::from(sign), scale });
            }
            None if entry.is_object() => self.absent += sign,
            _ => self.misfits += sign,
        }
    }

    /// The count or the sum. `None` means that the total is not exact, so the caller must read the entries and add
    /// them up itself.
    pub fn value(&self) -> Result<Option<Decimal>, Undecided> {
        match self.sum.round() {
            _ if self.misfits > 0 => Ok(None),
            _ if self.absent > 0 => Err(Undecided::ABSENT),
            // Doubles that do not add up exactly are added one by one, in the order of their list.
            Some((_, false)) | None if self.summand == Summand::Double => Ok(None),
            rounded => rounded.map(|(sum, _)| Some(sum)).ok_or(Undecided::ERROR),
        }
    }
}

/// A sum is stored as its digits and its number of decimal places: `["1990", 2]`.
impl serde::Serialize for Unrounded {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.mantissa.to_string(), self.scale).serialize(serializer)
    }
}

impl<'de> serde::Deserialize<'de> for Unrounded {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (digits, scale): (String, u32) = serde::Deserialize::deserialize(deserializer)?;
        Ok(Self { mantissa: digits.parse().map_err(serde::de::Error::custom)?, scale })
    }
}
