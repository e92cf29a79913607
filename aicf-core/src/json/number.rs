//! Numbers that compare by value, however they were spelt.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

/// A JSON number. Each value has one form: `4`, `4.0` and `4e0` are all `Signed(4)`.
#[derive(Clone, Copy, Debug)]
pub enum Number {
    /// An integer in the range of `i64`.
    Signed(i64),
    /// An integer above `i64::MAX`, in the range of `u64`.
    Unsigned(u64),
    /// Any other number, rounded to the nearest finite `f64`.
    Float(f64),
}

impl Number {
    /// Up to this size, an `f64` holds every integer exactly.
    pub const MAX_EXACT: u64 = 1 << 53;

    pub fn from_integer(value: i128) -> Option<Self> {
        let signed = i64::try_from(value).map(Self::Signed);
        signed.or_else(|_| u64::try_from(value).map(Self::Unsigned)).ok()
    }

    pub fn from_f64(value: f64) -> Self {
        let integer = (value.fract() == 0.0).then(|| Self::from_integer(value as i128));
        integer.flatten().unwrap_or(Self::Float(value))
    }

    #[inline]
    pub fn as_f64(self) -> f64 {
        match self {
            Self::Signed(value) => value as f64,
            Self::Unsigned(value) => value as f64,
            Self::Float(value) => value,
        }
    }

    #[inline]
    pub fn as_integer(self) -> Option<i128> {
        match self {
            Self::Signed(value) => Some(value.into()),
            Self::Unsigned(value) => Some(value.into()),
            Self::Float(_) => None,
        }
    }

    /// Divides in decimal, as the author of a schema means it: 19.99 is a multiple of 0.01.
    pub fn is_multiple_of(self, divisor: Self) -> bool {
        self.digits().is_multiple_of(&divisor.digits())
    }

    /// Like [`Self::is_multiple_of`], for a decimal such as `"19.90"` that is a multiple of this number.
    pub fn divides(self, decimal: &str) -> bool {
        Digits::read(decimal).is_multiple_of(&self.digits())
    }

    fn digits(self) -> Digits {
        let Some(integer) = self.as_integer() else {
            return Digits::read(&format!("{:e}", self.as_f64()));
        };
        let mut decimal = Digits { digits: integer.unsigned_abs(), exponent: 0, length: 0 };
        while decimal.digits != 0 && decimal.digits.is_multiple_of(10) {
            decimal.digits /= 10;
            decimal.exponent += 1;
        }
        decimal
    }
}

/// The magnitude of a number as `digits × 10^exponent`, where `digits` ends in no zero.
pub(super) struct Digits {
    /// Saturates at `u128::MAX`. No 64-bit integer and no `f64` has enough digits for that.
    pub digits: u128,
    pub exponent: i64,
    /// How many significant digits were written.
    pub length: usize,
}

impl Digits {
    /// Reads a literal that follows JSON's grammar.
    pub fn read(literal: &str) -> Self {
        let (mantissa, exponent) = literal.split_once(['e', 'E']).unwrap_or((literal, "0"));
        let far = if exponent.starts_with('-') { i32::MIN } else { i32::MAX };
        let exponent = exponent.parse().unwrap_or(far);
        let mut decimal = Self { digits: 0, exponent: exponent.into(), length: 0 };
        let mut zeros = 0;
        let mut after_point = false;
        for byte in mantissa.bytes() {
            after_point |= byte == b'.';
            if !byte.is_ascii_digit() {
                continue;
            }
            decimal.exponent -= i64::from(after_point);
            if byte == b'0' {
                zeros += u32::from(decimal.digits != 0);
                continue;
            }
            let shifted = decimal.digits.saturating_mul(10u128.saturating_pow(zeros + 1));
            decimal.digits = shifted.saturating_add((byte - b'0').into());
            decimal.length += zeros as usize + 1;
            zeros = 0;
        }
        decimal.exponent = if decimal.digits == 0 { 0 } else { decimal.exponent + i64::from(zeros) };
        decimal
    }

    fn is_multiple_of(&self, divisor: &Self) -> bool {
        if self.digits == 0 || divisor.digits == 0 {
            return self.digits == 0;
        }
        // The divisor has fewer than 128 factors of 2 or 5, so more zeros than that cannot make it divide.
        let places = (self.exponent - divisor.exponent).min(128);
        let remainder = (0..places).fold(self.digits % divisor.digits, |r, _| r * 10 % divisor.digits);
        places >= 0 && remainder == 0
    }

    pub fn as_integer(&self) -> Option<i128> {
        let scale = 10i128.checked_pow(self.exponent.try_into().ok()?)?;
        i128::try_from(self.digits).ok()?.checked_mul(scale)
    }
}

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if let (Self::Signed(left), Self::Signed(right)) = (self, other) {
            return left.cmp(right);
        }
        // Rounding keeps the order of unequal values, so only a tie needs the exact comparison.
        match self.as_f64().partial_cmp(&other.as_f64()) {
            Some(Ordering::Equal) | None => break_tie(*self, *other),
            Some(order) => order,
        }
    }
}

/// Orders two numbers that round to the same `f64`.
#[inline(never)]
fn break_tie(left: Number, right: Number) -> Ordering {
    let exact = |number: Number| number.as_integer().unwrap_or_else(|| number.as_f64() as i128);
    exact(left).cmp(&exact(right))
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Number {}

impl Hash for Number {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match Self::from_f64(self.as_f64()) {
            Self::Float(value) if self.as_integer().is_none() => value.to_bits().hash(state),
            whole => self.as_integer().or(whole.as_integer()).hash(state),
        }
    }
}

/// The canonical spelling. Stored digests depend on it, so it never changes.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Signed(value) => write!(f, "{value}"),
            Self::Unsigned(value) => write!(f, "{value}"),
            Self::Float(0.0) => f.write_str("0"),
            Self::Float(value) if (1e-6..1e16).contains(&value.abs()) => write!(f, "{value}"),
            Self::Float(value) => write!(f, "{value:e}"),
        }
    }
}
