//! Exact decimal numbers, as `format: decimal` writes them.

use std::cmp::Ordering;
use std::fmt;

use crate::json::Number;

/// The number `mantissa / 10^scale`, with at most 28 digits and 28 places. `19.9` equals `19.90`.
// With the alignment of an `i128`, every value that the evaluator handles would be larger.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(4))]
pub struct Decimal {
    pub mantissa: i128,
    pub scale: u32,
}

impl Decimal {
    pub const MAX_DIGITS: u32 = 28;

    /// Gives `None` if the number needs more digits or places.
    #[inline]
    pub fn new(mantissa: i128, scale: u32) -> Option<Self> {
        const LIMIT: u128 = 10u128.pow(Decimal::MAX_DIGITS);
        (mantissa.unsigned_abs() < LIMIT && scale <= Self::MAX_DIGITS).then_some(Self { mantissa, scale })
    }

    /// Reads `-?[0-9]+(\.[0-9]+)?`, with at most 28 digits. A lone `0` before the point does not count.
    pub fn parse(text: &str) -> Option<Self> {
        let unsigned = text.strip_prefix('-').unwrap_or(text).as_bytes();
        let (whole, fraction) = match unsigned.iter().position(|byte| *byte == b'.') {
            Some(point) => {
                (&unsigned[..point], Some(&unsigned[point + 1..]).filter(|rest| !rest.is_empty())?)
            }
            None => (unsigned, &[][..]),
        };
        let counted = fraction.len() + if whole == b"0" { 0 } else { whole.len() };
        if whole.is_empty() || counted > Self::MAX_DIGITS as usize {
            return None;
        }
        let append =
            |value: i128, byte: &u8| byte.is_ascii_digit().then(|| value * 10 + i128::from(byte - b'0'));
        let magnitude = whole.iter().chain(fraction).try_fold(0, append)?;
        Self::new(if text.starts_with('-') { -magnitude } else { magnitude }, fraction.len() as u32)
    }

    /// The shortest decimal that gives `number` back, if that has at most 28 digits and places.
    #[inline]
    pub fn exactly(number: Number) -> Option<Self> {
        let Number::Float(double) = number else { return Self::new(number.as_integer()?, 0) };
        // No two decimals of 15 digits give the same double, so the first one that fits is the shortest.
        for (scale, factor) in (0..).zip([1.0, 1e1, 1e2, 1e3, 1e4]) {
            let scaled = double * factor;
            let mantissa = (scaled + 0.5f64.copysign(scaled)) as i64;
            if scaled.abs() < 1e15 && mantissa as f64 / factor == double {
                return Self::new(mantissa.into(), scale);
            }
        }
        Self::parse(&double.to_string())
    }

    /// Compares with a number of any size. A double counts as the shortest decimal that gives it back.
    pub fn compare_with(self, number: Number) -> Ordering {
        // A double that is no decimal is too large, or has more places, so it cannot be equal.
        Self::exactly(number)
            .map_or_else(|| self.to_f64().total_cmp(&number.as_f64()), |other| self.cmp(&other))
    }

    /// The nearest double.
    #[inline]
    pub fn to_f64(self) -> f64 {
        match i64::try_from(self.mantissa) {
            // Both operands are exact as doubles, so the quotient is correctly rounded.
            Ok(small) if small.unsigned_abs() <= Number::MAX_EXACT && self.scale <= 18 => {
                small as f64 / 10i64.pow(self.scale) as f64
            }
            _ => self.to_string().parse().unwrap_or(f64::NAN),
        }
    }
}

impl Ord for Decimal {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let scale = self.scale.max(other.scale);
        // Only one side is scaled up. If that overflows, it is by far the larger in size.
        let aligned = |of: &Self| of.mantissa.saturating_mul(10i128.pow(scale - of.scale));
        aligned(self).cmp(&aligned(other))
    }
}

impl PartialOrd for Decimal {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Decimal {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Decimal {}

/// The shortest spelling, so equal decimals give equal text: `19.9`, `0.5`, `7`.
impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = self.scale as usize;
        let digits = format!("{:0width$}", self.mantissa.unsigned_abs(), width = places + 1);
        let (whole, fraction) = digits.split_at(digits.len() - places);
        let sign = if self.mantissa < 0 { "-" } else { "" };
        f.write_str(format!("{sign}{whole}.{fraction}").trim_end_matches('0').trim_end_matches('.'))
    }
}
